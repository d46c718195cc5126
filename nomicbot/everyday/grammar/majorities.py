"""What a proposal needs in order to be adopted."""

from fractions import Fraction

from nomicbot.everyday.clauses import Majority, Provision
from nomicbot.everyday.drafts import Items, Remark
from nomicbot.everyday.grammar.amounts import MARGIN, part_of
from nomicbot.everyday.grammar.events import UNANIMOUS
from nomicbot.everyday.grammar.voting import HALF, SIMPLE, VOTERS
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    AGAINST,
    CAST,
    FOR,
    Amount,
    Choice,
    Compare,
    Condition,
    Count,
    Number,
    Op,
    Pair,
    Quorate,
    Scaled,
    Votes,
    find,
)


def _at(op: Op | None, amount: Amount, choice: Choice = "for") -> Condition:
    return Compare(Votes(choice), op or ">=", amount)


def _share(share: Fraction, electorate: Amount = CAST, op: Op | None = None, choice: Choice = "for") -> Condition:
    return _at(op, part_of(share, electorate), choice)


def _ratio(multiple: Fraction, op: Op | None = None) -> Condition:
    return _at(op, part_of(multiple, AGAINST))


def _counted(count: int, votes: Amount, op: Op | None = None) -> Condition:
    return Compare(votes, op or (">=" if count else "="), Number(count))


g.means(
    "electorate",
    CAST,
    "[all] [the|its] [total] [valid] "
    "(vote|ballot [<cast>] | voter | those [who] vote~ | player who vote~ | voting player) [on (<it> | a proposal)]",
)
g.means("electorate", CAST, "[all] [the] vote [cast] for and|or against [it]")
g.means(
    "electorate",
    Count(),
    "[all] [the] [current|registered] player [in the game] [[and] not just|only [of] (those [who] vote~ | the voter)]",
)
g.means(
    "in favour",
    True,
    "[to] [is] [cast] (for | in favour [of]) [<it>]",
    "[to] (vote~ (for | in favour [of]) | support~|approve~) [<it>]",
    "in its favour",
)
g.means("proportion", lambda ratio: ratio[1] if ratio[0] == ":" else None, "{ratio}")
g.means("proportion", lambda one, other: Fraction(one, other) if other else None, "{one:number} to {other:number}")
g.means("majority", True, "majority|supermajority|vote|approval|support", "super majority")
g.means(
    "bar",
    _share,
    "[the <majority> of] [{op}] {share} [{op:or more}] of {electorate} [<in favour>]",
    "[{op}] {share} [{op:or more}] (approval|support | for vote | <in favour>)",
)
g.means(
    "bar",
    _share,
    "[{op}] a {share} [{op:or more}] <majority> [of {electorate}] [<in favour>] [or better|more]",
    "a <majority> of [{op}] {share} [of {electorate}]",
)
g.means("bar", _share, "<for votes> from [{op}] {share} of {electorate}", "[{op}] {share} {electorate}")
g.means(
    "bar",
    lambda electorate=CAST: SIMPLE if electorate == CAST else _share(HALF, electorate, ">"),
    "a [simple|strict] majority [of {electorate}] [<in favour>]",
    "(the <majority> of | vote for [it] from) a majority of {electorate}",
)
g.means("bar", _share(HALF, Count(), ">"), "a absolute majority")
g.means("against", True, "[vote] against [it]", "against [vote]", "it has|receive~ [vote] against [it]")
g.means("for votes", True, "vote (for | in favour [of]) [it]", "for vote")
g.means(
    "bar",
    _ratio,
    "[{op}] {multiple} as many <for votes> as <against>",
    "[{op}] a {multiple:proportion} (<majority> | ratio|margin) [of <for votes> to <against>]",
)
g.means(
    "bar",
    _ratio,
    "a (<majority> | ratio|margin) of [{op}] {multiple:proportion}",
    "[{op}] {multiple:decimal} <for votes> for each [one] <against>",
)
g.means("bar", _ratio(Fraction(1)), "at least as many <for votes> as <against>", "no fewer <for votes> than <against>")
g.means("bar", SIMPLE, "[strictly] more <for votes> than <against>")
g.means("bar", Compare(AGAINST, ">", FOR), "more <against vote> than (for [it] | <for votes>)")
g.means(
    "bar",
    lambda count, op=None: Compare(MARGIN, op or ">=", Number(count)),
    "[{op}] {count} more <for votes> than <against>",
    "a margin of [{op}] {count} [vote] [{op:or more}]",
)
# "3 votes" alone could be votes for it or votes on it.
g.means("which votes", lambda votes: None if votes == CAST else votes, "{votes}")
g.means("which votes", CAST, "ballot [cast] [on <it>]", "vote (cast [on <it>] | on <it> | in total|all | either way)")
g.means(
    "bar",
    _counted,
    "[{op}] {count} [{op:or more}] {votes:which votes}",
    "[{op}] {count} {votes:which votes} {op:or more}",
)
g.means("bar", lambda votes: _counted(0, votes), "no {votes}")
g.means(
    "bar",
    UNANIMOUS,
    "[a] unanimous (support|approval|vote|consent)",
    "unanimity",
    "no opposition|dissent",
    "no dissenting|opposing vote",
)
g.means("tally", _share, "[{op}] {share} [{op:or more}] [of] {electorate} <in favour>")
g.means(
    "tally",
    lambda electorate: _share(HALF, electorate, ">"),
    "(a|the majority of | most [of]) {electorate} <in favour>",
)
g.means(
    "tally",
    lambda electorate: UNANIMOUS if electorate == CAST else _share(Fraction(1), electorate),
    "(each | all [of]) {electorate} <in favour>",
)
g.means("tally", _ratio, "the ratio of <for votes> to <against> is [{op}] ({multiple:decimal} | {multiple:proportion})")
g.means("tally", _ratio, "[the|its] <for votes> outnumber [the|its|those] <against> [by] [{op}] {multiple:proportion}")
g.means(
    "tally",
    lambda total, op, value: Compare(total, op, value),
    "{total} (is|number {op} | {op:exceeds}) {value:exact value}",
)
g.means(
    "tally",
    lambda total, op, count: Compare(Pair("minus", total, AGAINST), op, Number(count)),
    "{total} exceed|outnumber [the|its|those] [number of] <against> by {op} {count}",
)
g.means(
    "tally", lambda count, op, choice: _counted(count, Votes(choice), op), "{op} {count} vote is cast {choice} [<it>]"
)
g.means("exceeds", ">", "exceed|outnumber")
g.means(
    "tally",
    _share,
    "[the|its] <for votes> (make up | amount|come to | account for | constitute|form) [{op}] {share} [{op:or more}] "
    "of {electorate}",
)
g.same("tally", "{turnout:head count} [has] (vote~ [on <it>] | take~ part [in the vote] | cast [a] vote [on <it>])")
g.means(
    "head count",
    lambda op, number: Compare(VOTERS, op, Number(number)),
    "{op} {number} [different] player",
    "{number} {op:or more} player",
)
g.means(
    "head count",
    lambda share, op=None: Compare(VOTERS, op or ">=", part_of(share, Count())),
    "[{op}] {share} [of] [all] [the] [current|registered] player",
)
g.means(
    "tally",
    lambda op, number, choice: _counted(number, Votes(choice), op),
    "{op} {number} [different] player [has] vote~ {choice} [<it>]",
)


def is_higher(condition: Condition) -> bool:
    """Whether meeting it means having more votes for than against."""
    match condition:
        case Compare(Votes("for"), ">" | ">=" as op, Scaled(Votes("any") | Count(), times, over)):
            return 2 * times > over or (2 * times == over and op == ">")
        case Compare(Votes("for"), ">" | ">=", Scaled(Votes("against"), times, over)):
            return times > over
        case Compare(Pair("minus", Votes("for"), Votes("against")), ">" | ">=", Number(margin)):
            return margin > 0
    return condition in (SIMPLE, Compare(FOR, ">=", Count()))


def _is_lower(condition: Condition) -> bool:
    """A share of the votes that a tie would meet can only be meant in place of the usual majority."""
    match condition:
        case Compare(Votes("for"), ">" | ">=", Scaled(Votes()) | Votes("against")):
            return not is_higher(condition)
    return False


def _needs(needs: tuple[Condition, ...], enough: bool = False) -> Items | None:
    bars = tuple(condition for condition in needs if condition != Quorate())
    if not all(isinstance(bar, Compare) for bar in bars) or (enough and bars == (UNANIMOUS,)):
        return None
    instead = any(map(_is_lower, bars)) or (enough and not any(map(is_higher, bars)))
    return (*([Majority(bars, instead)] if bars else []), *([Provision("needs quorum")] if bars != needs else []))


g.same("need", "[<get>] {bar}")
g.same("need", "is approved|supported|backed by {bar}")
g.means("need", Quorate(), "[<reach>] [a] quorum")
g.joins("needs", "{need} {more:and need}*")
g.same("and need", "(and | as well as) {need}")
g.joins(
    "terms",
    "[if] <it> {needs}",
    "[if] e {needs}",
    "{tally} [and (<it> {needs} | {more:tally})]",
    "<it> {needs} and {tally}",
    "there is {bar}",
)
g.means(
    "terms",
    (UNANIMOUS,),
    "(the vote [cast] [on it] | it) is unanimous [in [its] favour]",
    "the vote [cast] [on it] is (unanimously|all) (for [it] | in [its] favour)",
    "it is <adopted> unanimously",
    "(nobody | no player) vote~ against [it|em]",
    "everyone who vote~ [on it] <in favour>",
)
g.means(
    "to pass",
    True,
    "[in order] (to (is <adopted> | pass|succeed) | for adoption|passage | for <a proposal> to (is <adopted> | pass))",
)
g.means(
    "else rejected",
    True,
    "[and] (otherwise it (is rejected | fails) | is otherwise rejected | all other proposal is rejected | or [else] "
    "it (is rejected | fails))",
)
g.means("requires", True, "[shall] [only|now|also] need|require [only]", "[also] shall [also|now] <get>")
g.means(
    "provision",
    _needs,
    "[<to pass>] <a proposal> shall [also] is (approved|supported|backed | voted for) by {needs} [<to pass>]",
)
g.means("provision", _needs, "<a proposal> shall (is <adopted> | pass) by|with {needs}")
g.means(
    "sentence",
    lambda provision: (provision,) if find(Majority, provision) else None,
    "a simple majority is (no longer | not) enough|sufficient [<to pass> | to adopt|pass <a proposal>] , {provision}",
)
g.means(
    "provision",
    _needs,
    "<a proposal> <requires> {needs} <to pass> [<else rejected>]",
    "<a proposal> [shall] [now|also] need|require {needs}",
    "<to pass> <a proposal> <requires> {needs}",
)
g.means(
    "provision",
    _needs,
    "([the] adoption [of <a proposal>] | adopting|passing <a proposal>) [shall|now] need|require|take {needs}",
    "{needs} is required|needed (<to pass> | to adopt|pass <a proposal>)",
    "it takes {needs} to adopt|pass <a proposal>",
)
g.means(
    "provision",
    _needs,
    "<a proposal> (([shall|can] <passes> | can pass) (only | if and only) | "
    "(is only <adopted> | [can] only <passes>)) (if|when {needs:terms} | with|by {needs}) [<else rejected>]",
)
g.means(
    "provision",
    _needs,
    "(<a proposal> ([shall] <fails> | can|shall not (is <adopted> | pass)) | no proposal [can|shall] <passes>) "
    "(unless {needs:terms} | without {needs})",
)
g.means("provision", _needs, "<to pass> {needs:shall tally}", "unless {needs:terms} <it> <fails>")
g.means(
    "shall tally",
    lambda share, electorate, op=None: (_share(share, electorate, op),),
    "[{op}] {share} of {electorate} shall <in favour>",
)
g.means("provision", _needs, "{needs:shall tally} (<to pass> | <else rejected>)")
g.means(
    "shall tally",
    lambda total, op, value: (Compare(total, op, value),),
    "{total} shall (is|number {op} | {op:exceeds}) {value:exact value}",
)
g.means(
    "shall tally",
    lambda op, count: (Compare(MARGIN, op, Number(count)),),
    "[the|its] [number of] (<for votes> | vote for <a proposal>) shall exceed|outnumber [the|its|those] [number of] "
    "<against> by {op} {count} [vote]",
)
g.means(
    "shall tally",
    lambda multiple, op=None: (_ratio(multiple, op),),
    "[the|its] <for votes> shall outnumber [the|its|those] <against> [by] [{op}] {multiple:proportion}",
)
g.means("shall tally", lambda bar: (bar,), "there shall is {bar}")
g.means(
    "provision",
    lambda needs: _needs(needs, True),
    "<a proposal> [shall] <passes> (if|when {needs:terms} | by {needs}) [<else rejected>]",
    "<a proposal> <that> {needs} <passes> [<else rejected>]",
)
g.means(
    "tie",
    True,
    "(a tie|tied vote|proposal | ties | a tie) [on <a proposal>]",
    "<a proposal> (<that> (tie | is tied) | (with | <that> <get>) "
    "(equal vote | as many vote | a equal number of vote) for and|as against)",
)
g.means(
    "provision",
    (Provision("ties pass"),),
    "<tie> (<passes> | count as <adopted>)",
    "(if|when (<a proposal> | the vote [on <a proposal>]) (is tied | is a tie | ties) | in (the event|case | case) "
    "of a tie) <a proposal> <passes>",
)


def _fails_with(bar: Compare) -> Items | None:
    opposites: dict[Op, Op] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    return (Majority((Compare(bar.left, opposites[bar.op], bar.right),)),) if bar.op != "=" else None


g.means(
    "provision",
    _fails_with,
    "<a proposal> (<that> <get> | with) {bar} [shall] [automatically] <fails>",
    "<a proposal> ([shall] [automatically] <fails> | can not (is <adopted> | pass)) if "
    "(<it> <get> {bar} | {bar:tally})",
    "if (<a proposal> <get> {bar} | {bar:tally}) it [automatically] <fails>",
    "(no proposal can|shall | <a proposal> can|shall not) (is <adopted> | pass) with {bar}",
)
g.means(
    "provision",
    (Majority((UNANIMOUS,)),),
    "<a proposal> shall is <adopted> unanimously",
    "<a proposal> (with | <that> <get>) (any | a [single] | even one) <against vote> <fails>",
    "a single <against vote> (rejects|defeats <a proposal> | is enough to reject|defeat <a proposal>)",
)
g.means(
    "shall tally",
    lambda number, choice=None: (Compare(Votes(choice) if choice else VOTERS, ">=", Number(number)),),
    "at least {number} player shall vote (on | {choice}) <a proposal>",
)
g.means(
    "provision",
    (Majority((UNANIMOUS,)),),
    "<a proposal> <fails> if (it <get> (any | a [single]) <against vote> | (anyone | any player) vote against it)",
)
g.means(
    "provision",
    lambda share, op=None: _needs((_share(share, CAST, op),)),
    "the (majority|threshold|share required|needed | required majority | threshold|bar) "
    "(<to pass> | to adopt|pass <a proposal> | for [adopting|passing] <a proposal>) is [now | raised to] [{op}] "
    "{share} [of the vote [cast]]",
)
g.means("provision", _needs, "<a proposal> <that> (does not | fail~ to) {needs} [shall] <fails>")
g.means(
    "provision",
    (Remark("Majority"),),
    "otherwise it <fails>",
    "(all|any other proposal | anything fewer) <fails>",
    "if it does not it <fails>",
)
