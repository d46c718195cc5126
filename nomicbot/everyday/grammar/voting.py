"""Ballots, majorities and quorum."""

from fractions import Fraction

from nomicbot.everyday.clauses import AddVotes, DefaultVote, Majority, Provision, Quorum, Quota, Weight
from nomicbot.everyday.drafts import HAVING_VOTED, OR, Faculty, Items, Remark
from nomicbot.everyday.grammar.amounts import MARGIN, part_of
from nomicbot.everyday.grammar.events import UNANIMOUS
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    AGAINST,
    AUTHOR,
    CAST,
    EACH,
    FOR,
    Amount,
    Cast,
    Choice,
    Compare,
    Condition,
    Count,
    Not,
    Number,
    Op,
    Pair,
    Quorate,
    Rounded,
    Rounding,
    Scaled,
    Variable,
    Votes,
    Who,
)

HALF = Fraction(1, 2)
SIMPLE = Compare(FOR, ">", AGAINST)
VOTERS = Count(Who("each", (Cast("any"),)))

# What a voter can do

g.means("eir vote", True, "(eir [own] | a | the | any) vote|ballot [[<that>] e has cast | once cast] [on <a proposal>]")
g.means(
    "ballots",
    (Faculty("vote"),),
    "[either] (for or against | for , against | yes or no)",
    "[either] for it or against it",
)
g.means("ballots", (Faculty("vote"), OR, Faculty("abstain")), "[either] for [or] against (or|and | ,) <abstention>")
g.means("change", (Faculty("vote"),), "(vote~ | cast a [single] vote | cast one vote) [on <a proposal>]")
g.same("change", "(vote | cast (a [single] | one) vote) [once] [on <a proposal>] [of] {ballots} [[on] <a proposal>]")
g.means(
    "change",
    lambda choice="any": (Faculty("vote", choice, own=True),),
    "(vote~ | cast a vote) (on | {choice}) <own proposal>",
)
g.means(
    "change",
    (Faculty("abstain"),),
    "[instead] (abstain [from voting] | (vote | cast a vote of | cast a) <abstention> [vote]) [on|from <a proposal>] [<besides>]",
)
g.means("change", (Faculty("abstain"),), "abstain [on|from <a proposal>] by voting <abstention>")
g.means(
    "besides",
    True,
    "(instead of | rather than | as well as | in addition to | besides) [voting] for or|and against [it]",
    "instead [of voting]",
)
g.means("alter", True, "change~|alter~|switch~|revise~|amend~|replace~|update~")
g.means(
    "change",
    (Faculty("change vote"),),
    "<alter> <eir vote> [by (voting again | (casting|sending a new | casting another) vote|one)]",
)
g.means(
    "change",
    (Faculty("retract vote"),),
    "<withdraw> <eir vote> [and [can] [then] (vote again | cast (a new | another) [one|vote])]",
)
g.means(
    "change",
    (Faculty("change vote"), OR, Faculty("retract vote")),
    "(<alter> or|and <withdraw> | <withdraw> or|and <alter>) <eir vote>",
)
g.means("a vote", True, "[a|the|all|any|each | a player 's | eir] vote|ballot [on <a proposal>] [once cast]")
g.means("revised", (Faculty("change vote"),), "<alter>")
g.means("revised", (Faculty("retract vote"),), "<withdraw>")
g.means(
    "revisions",
    lambda revised, more=None: (*revised, OR, *more) if more else revised,
    "{revised} [or|and {more:revised}]",
)
g.joins("clause", "{who:any voter} [once cast] <a vote> {modal} is {revisions} {after:adjunct}*")
g.means("any voter", EACH, "")
g.means(
    "provision",
    (Provision("may change vote", False), Provision("may retract vote", False)),
    "(<a vote> | a vote that has been cast) is final",
)
g.means("provision", (Provision("may change vote"),), "<a vote> is (not final | changeable)")
g.means(
    "last vote",
    True,
    "[only] (the | eir | a|each|the player 's) (last|latest|final | most recent) [valid] vote|one|ballot [cast | e cast] [on <a proposal>] [<window>]",
)
g.means(
    "provision",
    (Provision("may change vote"),),
    "[if a player votes (more than once | twice | again) [on <a proposal>]] <last vote> (count|stand | is counted | is the one that counts)",
    "(a | the | eir) later|new|latest|last vote replaces|supersedes|overrides (a|the|any|eir earlier|old|previous|first) [vote|one]",
)
g.means(
    "provision",
    (Provision("may abstain"),),
    "<abstention> is [also] a [valid|legal|third] vote|option|choice",
    "abstention|abstaining is allowed|permitted",
)
g.means(
    "abstentions",
    True,
    "[a|the|such] <abstention> [vote]",
    "[a] vote of <abstention>",
    "abstaining",
    "such [a] vote",
    "it|this|which|e",
    "a player who abstains",
)
g.means("to quorum", True, "(towards|for|to|in [the] | for the purpose of) quorum")
g.means(
    "no side",
    True,
    "(not | neither) [as | towards] [a vote] (for or|nor [as] against [<a proposal>] | the majority|result|outcome)",
    "not otherwise",
)
g.means(
    "no side",
    True,
    "(is | count [as]) neither [a vote] for nor against [<a proposal>]",
    "[otherwise] has no [other] effect [on the outcome|result]",
)
g.means(
    "no side",
    True,
    "(does not count | is not counted) (as|towards [a vote] | [a vote]) (for or against [<a proposal>] | the majority|result|outcome | either side)",
    "does not affect the outcome|result",
)
g.means(
    "provision",
    (Provision("abstentions count"),),
    "<abstentions> (count | is counted) [only] <to quorum> [only] [(but|and | ,) <no side>]",
)
g.means(
    "provision", (Provision("abstentions count", False),), "<abstentions> (does not count | is not counted) <to quorum>"
)
g.means("provision", (Remark("Provision"),), "<abstentions> [count] <no side>")
g.means(
    "provision",
    (Remark("Provision"),),
    "a retracted|withdrawn vote (does not count | is not counted)",
    "(e | a player who <withdraw> <eir vote>) can [then] (vote again | cast (a new | another) vote|one)",
)

g.means(
    "channel",
    "public votes",
    "publicly",
    "in public",
    "(on|to|in|via) the (public forum | [mailing] list)",
    "by announcement",
)
g.means("channel", "private votes", "privately|secretly", "in private|secret", "by private message")
g.means("sent", True, "is cast|sent|made|submitted [to the speaker]")
g.means(
    "provision",
    lambda channel: (Provision(channel),),
    "<a vote> (shall | can only) <sent> [only] {channel} [to the speaker]",
    "<a vote> [can] <sent> only {channel}",
)
g.means(
    "provision",
    lambda channel: (Provision(channel),),
    "[a|each|all] player (shall | can only) (vote | cast eir vote) {channel}",
    "<a vote> (count | is valid) only if [it|e] [is] cast|sent {channel}",
)
g.means(
    "provision",
    (Provision("public votes"),),
    "<a vote> shall is public",
    "private|secret vote|voting (is not allowed|permitted|counted|valid | does not count | is invalid)",
    "only public vote (count | is valid|counted)",
)
g.means(
    "provision",
    (Provision("public votes"),),
    "(<a vote> can not <sent> | [a] player can not vote) (privately | in private)",
)
g.means("provision", (Provision("private votes"),), "<a vote> shall is private|secret")

# Votes that need no casting, and votes that weigh more

g.means(
    "unless e votes",
    True,
    "(unless|until e [explicitly|actually] (vote|say|state|specify) (otherwise | against [it] | differently | [on it] [emself]))",
)
g.means(
    "unless e votes",
    True,
    "if e (does not | has not) (vote~ | cast a vote) [on it] [otherwise]",
    "by default|automatically",
    "if e cast no [other] vote [on it]",
    "unless e cast (a|another [different] vote [on it] | a vote against [it])",
)
g.means(
    "deemed to vote",
    True,
    "<deemed> (to (vote | has voted | is voting | has cast a vote) | as (voting | having voted | a vote))",
)
g.means(
    "deemed to vote",
    True,
    "count as (voting | having voted | a vote)",
    "(automatically|always|implicitly) (vote | cast a vote)",
    "is automatically counted",
)
g.means("role author", True, "(the | a | its | each | the|a|each proposal 's) author|proposer [<of it>]", "authors")
g.means("on the proposal", True, "[on] (<a proposal> | <own proposal>)")
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "[<unless e votes>] [when a proposal is distributed|submitted] <role author> <deemed to vote> {choice} [<on the proposal>] <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "[<unless e votes>] ([a|each] player|e <deemed to vote> {choice} <own proposal> | <role author> vote {choice} <on the proposal> <unless e votes>) <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "(if <role author> does not vote [<on the proposal>] | when a player <submit> a proposal | unless <role author> votes otherwise) e <deemed to vote> {choice} [<on the proposal>] <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "(<role author> who does not vote [<on the proposal>] <deemed to vote> | <submit> a proposal [automatically] count as (voting | a vote)) {choice} [<on the proposal>] <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "<a proposal> [automatically] (receive|get|has | start|begin with) (a [automatic] | one) (vote {choice} [it] | {choice} vote) from its author <unless e votes>*",
)
g.means(
    "provision",
    lambda choice: (DefaultVote(AUTHOR, choice),),
    "(the | a) author 's vote [<on the proposal>] (is automatically | default to | is by default) {choice} <unless e votes>*",
)
g.means("default", lambda choice: choice, "<deemed to vote> {choice} [<on the proposal>]")
g.means(
    "provision",
    lambda who, default: (
        (DefaultVote(Who("each", who.tests[:-1]), default),) if who.tests[-1:] == (Not((Cast("any"),)),) else None
    ),
    "{who} {default}",
)


def _weight(who: Who, count: int, extra: bool = False) -> Items | None:
    return (
        (Weight(Who("each", who.tests) if who.role == "some" else who, Number(count), extra),)
        if who.role in ("each", "some", "author")
        else None
    )


g.means(
    "weighs",
    lambda count: count,
    "(count | is counted | is worth) [as] {count} [vote|time]",
    "has a weight of {count}",
    "count {count:times}",
)
g.means("weighs", 2, "(count | is counted | is worth) double", "is counted twice", "is doubled")
g.means(
    "provision",
    _weight,
    "({who:owner} vote | the vote of {who}) [on <a proposal>] {count:weighs}",
    "{who} has|get|cast {count} vote [on <a proposal>] [instead of one]",
)
g.means(
    "provision",
    lambda who, count: _weight(who, count, True),
    "{who} has|get {count} extra|additional vote [on <a proposal>]",
)

# Majorities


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
    "[all] [the|its] [total] [valid] (vote|ballot [<cast>] | voter | those [who] vote~ | player who vote~ | voting player) [on <it>]",
)
g.means("electorate", CAST, "[all] [the] vote [cast] for and|or against [it]")
g.means("electorate", Count(), "[all] [the] [current|registered] player")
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
    "[{op}] a {share} [{op:or more}] <majority> [of {electorate}] [<in favour>]",
    "a <majority> of [{op}] {share} [of {electorate}]",
)
g.means("bar", _share, "vote for [it] from [{op}] {share} of {electorate}", "[{op}] {share} {electorate}")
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
g.means("bar", _counted, "[{op}] {count} [{op:or more}] {votes}", "[{op}] {count} {votes} {op:or more}")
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
g.means("tally", _ratio, "[the|its] <for votes> outnumber [the|its|those] <against> by [{op}] {multiple:proportion}")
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
g.means("terms", (UNANIMOUS,), "(the vote | it) is unanimous", "(nobody | no player) vote~ against [it|em]")
g.means(
    "terms",
    lambda op, number, choice=None: (Compare(Votes(choice) if choice else VOTERS, op, Number(number)),),
    "{op} {number} player [has] vote~ (on | {choice}) <it>",
)
g.means(
    "to pass",
    True,
    "[in order] (to (is <adopted> | pass|succeed) | for adoption|passage | for <a proposal> to (is <adopted> | pass))",
)
g.means(
    "else rejected",
    True,
    "[and] (otherwise it (is rejected | fails) | is otherwise rejected | all other proposal is rejected | or [else] it (is rejected | fails))",
)
g.means("requires", True, "[only] need|require [only]", "(shall | need|has to) <get>")
g.means(
    "provision",
    _needs,
    "<a proposal> <requires> {needs} <to pass> [<else rejected>]",
    "<to pass> <a proposal> <requires> {needs}",
    "<a proposal> need|require {needs}",
)
g.means(
    "provision",
    _needs,
    "([the] adoption [of <a proposal>] | adopting|passing <a proposal>) need|require {needs}",
    "{needs} is required|needed (<to pass> | to adopt|pass <a proposal>)",
    "it takes {needs} to adopt|pass <a proposal>",
)
g.means(
    "provision",
    _needs,
    "<a proposal> (([shall|can] <passes> | can pass) (only | if and only) | (is only <adopted> | [can] only <passes>)) (if|when {needs:terms} | with|by {needs}) [<else rejected>]",
)
g.means(
    "provision",
    _needs,
    "(<a proposal> ([shall] <fails> | can|shall not (is <adopted> | pass)) | no proposal [can|shall] <passes>) (unless {needs:terms} | without {needs})",
)
g.means("provision", _needs, "<to pass> {needs:shall tally}")
g.means(
    "shall tally",
    lambda share, electorate, op=None: (_share(share, electorate, op),),
    "[{op}] {share} of {electorate} shall <in favour>",
)
g.means("provision", _needs, "{needs:shall tally} <to pass>")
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
    "<a proposal> (<that> (tie | is tied) | (with | <that> <get>) (equal vote | as many vote | a equal number of vote) for and|as against)",
)
g.means(
    "provision",
    (Provision("ties pass"),),
    "<tie> (<passes> | count as <adopted>)",
    "(if|when (<a proposal> | the vote [on <a proposal>]) (is tied | is a tie | ties) | in (the event|case | case) of a tie) <a proposal> <passes>",
)


def _fails_with(bar: Compare) -> Items | None:
    opposites: dict[Op, Op] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    return (Majority((Compare(bar.left, opposites[bar.op], bar.right),)),) if bar.op != "=" else None


g.means(
    "provision",
    _fails_with,
    "<a proposal> (<that> <get> | with) {bar} <fails>",
    "<a proposal> <fails> if (<it> <get> {bar} | {bar:tally})",
)


# Quorum

AT_OPENING, AT_CLOSE = Variable("players at the opening"), Variable("players at the close")


def _of_players(share: Fraction, roll: Amount, op: Op | None = None, rounded: Rounding | None = None) -> Amount | None:
    amount = part_of(share, roll)
    if op == ">":
        return Pair("plus", Rounded(amount, "down"), Number(1))
    return None if op not in (None, ">=") else Rounded(amount, rounded) if rounded else amount


g.means(
    "roll call",
    AT_OPENING,
    "(at <start> of <voting period> | when (<voting period> <starts> | <it> is distributed) | at [the time of] [its] distribution)",
)
g.means(
    "roll call",
    AT_CLOSE,
    "(at <end> of <voting period> | when (<voting period> <ends> | <it> is resolved) | at [the time of] [its] resolution | at the close)",
)
g.means(
    "roll",
    lambda when=AT_OPENING: when,
    "[all] [the] [total] [number of] [all] [current|registered] player [in the game] [[[that] there is] {when:roll call}]",
)
g.means("roll", lambda noun: Count(Who("each", noun)) if noun else None, "[all] [the] [number of] {noun}")
g.means("quota of voters", lambda number: Number(number), "{number} [player|vote|voter|ballot]")
g.means("quota of voters", _of_players, "[{op}] {share} [{rounded}] [of] {roll} [{rounded}]")
g.means(
    "quota of voters", lambda share, rounded=None: _of_players(share, AT_OPENING, None, rounded), "{share} [{rounded}]"
)
g.means("quota of voters", lambda roll: _of_players(HALF, roll, ">"), "a [simple] majority of {roll}")
g.same("quota of voters", "{roll}")
g.same("voters", "{amount:quota of voters}")
g.means("voters", lambda left, plus, number: Pair(plus, left, Number(number)), "{left:quota of voters} {plus} {number}")
g.means(
    "voters", lambda number, left: Pair("minus", left, Number(number)), "{number} fewer than {left:quota of voters}"
)
g.means("greater", "greater", "greater|larger|higher|more|bigger|maximum")
g.means("greater", "lesser", "lesser|smaller|lower|fewer|minimum")
g.means(
    "voters",
    lambda left, right, greater: Pair(greater, left, right),
    "{left:quota of voters} or {right:quota of voters} whichever is [the] {greater}",
    "the {greater} of {left:quota of voters} and|or {right:quota of voters}",
)
g.means(
    "voters",
    lambda left, bound: Pair(
        "greater" if bound[1] is None else "lesser", left, Number(bound[0] if bound[1] is None else bound[1])
    ),
    "{left:quota of voters} {bound} [player|vote|voter]",
)
g.means("quorum", True, "[the|a] quorum [on|for|of <a proposal>]", "a|the|each proposal 's quorum")
g.means(
    "is defined",
    True,
    "[shall] is [always|now|instead] [defined (to be | as) | set at|to | equal to | fixed at]",
    "equals|requires",
)
g.means("provision", lambda voters: (Quorum(voters),), "<quorum> <is defined> {voters}")
g.means(
    "provision",
    lambda voters: (Quorum(voters),),
    "(<a proposal> <reach> quorum | <quorum> is <reach>) [only] if|when [at least] {voters} [has] (vote~ | is cast) [on <it>]",
    "<a proposal> need|require [at least] {voters} (for | to <reach>) quorum",
    "[at least] {voters} shall (vote | is cast) [on <a proposal>] (for <a proposal> to <reach> quorum | for quorum [to is <reach>] | to <reach> quorum)",
)
g.means(
    "provision",
    lambda number: (Quorum(Number(number), "least"),),
    "<quorum> ([shall] is [always] at least | (is never | can|shall <not> is) (fewer|lower than | below)) {number} [player|vote|voter]",
)
g.means(
    "provision",
    lambda number: (Quorum(Number(number), "most"),),
    "<quorum> ([shall] is at most | (is never | can|shall <not> is) (more|higher|greater than | above) | (can <not> | never) exceed) {number} [player|vote|voter]",
)
g.means(
    "provision",
    (Quorum(Number(0)),),
    "there is no quorum [requirement]",
    "<a proposal> (does not need|require [a] | need no) quorum",
)
g.means(
    "provision",
    (Majority((UNANIMOUS,)),),
    "<a proposal> shall is <adopted> unanimously",
    "a single <against vote> (rejects|defeats <a proposal> | is enough to reject|defeat <a proposal>)",
)
g.means("adjunct", (), "(and | after which) [e] [can] [then] (vote again | cast (a new | another) vote|one)")
g.means("change", (Faculty("abstain"),), "instead vote <abstention> [on <a proposal>]")
g.means(
    "shall tally",
    lambda number, choice=None: (Compare(Votes(choice) if choice else VOTERS, ">=", Number(number)),),
    "at least {number} player shall vote (on | {choice}) <a proposal>",
)
g.means(
    "provision",
    (Provision("may change vote"),),
    "([a|each] player | e) can (vote again | revote | cast (a new | another) vote) [on <a proposal>] [<window>] (in which case | and | ,) <supersedes>",
)
g.means(
    "supersedes",
    True,
    "<last vote> (count|stand | is counted | replaces|supersedes|overrides (the|any|eir earlier|old|previous|first) [vote|one])",
    "replacing eir earlier|previous|old vote",
)
g.means(
    "change",
    lambda weighs: (AddVotes(Number(weighs - 1)), Quota(1, "proposal")) if weighs > 1 else None,
    "has|make eir vote [<on a proposal>] {weighs}",
)
g.means("change", (AddVotes(Number(1)), Quota(1, "proposal")), "double eir vote [<on a proposal>]")
g.means("adjunct", (HAVING_VOTED,), "after (voting | casting a|eir vote) [on <a proposal>]")
g.means("no side", True, "[for] nothing else", "for no other purpose")
