"""Proposing, judging, and the limits and prices that a rule puts on them."""

from nomicbot import times
from nomicbot.everyday.clauses import Bench, Length, Period, Provision, Quota, Restriction, Spend
from nomicbot.everyday.drafts import CAN, CANNOT, MORE_THAN, ONLY, ONLY_IF, Faculty, Items, Quantity, Remark
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import EACH, PRONOUN, Exists, Op, Test, Who, narrowed, negated

PROPOSE, INVOKE, JUDGE_A_CASE = Faculty("propose"), Faculty("invoke"), Faculty("be Judge")

g.means("faculty", PROPOSE, "<submit> [a|any] [new] proposal", "propose~")
g.means(
    "faculty",
    INVOKE,
    "invoke~|request~ [a] judgement",
    "call~ for [a] judgement",
    "submit~|make~ [a] (statement|call for judgement | cfj)",
)
g.means(
    "faculty",
    JUDGE_A_CASE,
    "(is~|become~ | serve~|act~ as | is~ selected|chosen|assigned|picked|drawn|appointed [as | to be]) [a|the] judge "
    "[of|on|for|in <case>]",
)
g.means("faculty", JUDGE_A_CASE, "[is~ selected|chosen|assigned to] judge~ [<case>]")
g.means("faculty", Faculty("forfeit"), "forfeit~", "leave~ the game")
g.joins("change", "{faculty}")


def _cap(count: int, per: Period, faculty: Faculty = PROPOSE, op: Op | None = None) -> Items | None:
    """ "Cannot make more than 2" and "can make at most 2" both come to a quota."""
    marks = {None: (), "<=": (), ">": (MORE_THAN,)}
    return (faculty, Quota(count, per), *marks[op]) if op in marks else None


g.means("so many", lambda count, op=None: (count, op), "[only | {op}] {count}")
g.means("at a time", "time", "at (a | any [one|given] | one | the same) time", "at once", "simultaneously")
g.means(
    "unresolved",
    True,
    "pending|open|unresolved|outstanding|active",
    "pending or open",
    "awaiting resolution",
    "in (play | progress)",
)
g.means("change", lambda many, per: _cap(many[0], per, op=many[1]), "<submit> {many:so many} [new] proposal {per}")
g.means(
    "change",
    lambda many, per: _cap(many[0], per, INVOKE, many[1]),
    "(invoke|request {many:so many} judgement | make|submit {many:so many} (call|statement for judgement | cfj)) {per}",
)
g.means(
    "change",
    lambda many: _cap(many[0], "time", op=many[1]),
    "has {many:so many} (<unresolved> proposal | proposal <unresolved>) [<at a time>]",
)
g.means("change", lambda many: _cap(many[0], "time", op=many[1]), "has {many:so many} proposal <at a time>")
g.means("adjunct", lambda times, per: (Quota(times, per), MORE_THAN), "more than {times} ({per} | {per:per proposal})")
g.means("adjunct", lambda times: (Quota(times, "game"), MORE_THAN), "more than {times}")
g.means(
    "clause",
    lambda who, count, per: (who, CAN, PROPOSE, Quota(count, per)),
    "{who} is limited|restricted to {count} proposal {per}",
)
g.means(
    "provision",
    lambda count, per: (Restriction("propose", EACH, (Quota(count, per),)),),
    "(there is a limit|cap|maximum of | <at most> | only) {count} proposal [can is <submit>] "
    "(per|each player {per} | {per} per|each player | by each|any [one] player {per})",
)
g.means(
    "provision",
    lambda count, per: (Restriction("propose", EACH, (Quota(count, per, shared=True),)),),
    "(<at most> | only) {count} proposal can is <submit> in total {per}",
)


def _price(faculty: Faculty, quantity: Quantity, who: Who = EACH) -> Items | None:
    if faculty == JUDGE_A_CASE or who.role not in ("each", "some", "e", "author", "invoker"):
        return None
    return (Restriction(faculty.name, Who("each", who.tests), price=Spend(quantity.asset, quantity.amount)),)


g.same("priced", "<ing> {faculty}")
g.means("priced", PROPOSE, "[a|each|all] [new] proposal [submission | [<that>] a player <submit>]")
g.means("priced", INVOKE, "[a|each] (call for judgement | cfj | invocation of judgement)")
g.means(
    "paid by",
    True,
    "[which is] (paid|payable | deducted|taken) "
    "(by|from (its|the author|proposer) | on|at|upon submission | when it is <submit>)",
    "to <submit>",
)
g.means(
    "provision",
    _price,
    "{faculty:priced} cost [{who}] {quantity:sized} [each] <paid by>*",
    "it cost [{who}] {quantity:sized} to {faculty}",
)
g.means(
    "provision",
    _price,
    "(there is a | the) fee|cost|price|charge "
    "(of {quantity:sized} (for|on {faculty:priced} | to {faculty}) | (of|for {faculty:priced} | to {faculty}) is "
    "{quantity:sized})",
)
g.means(
    "provision",
    _price,
    "[in order] to {faculty} {who} shall [first] <spend> {quantity:sized}",
    "{who} shall <spend> {quantity:sized} for each {faculty:own priced}",
)
g.means("own priced", PROPOSE, "proposal [<that>] e <submit>")
g.means(
    "clause",
    lambda who, holding, change: (who, CAN, *change, ONLY_IF, Exists(narrowed(PRONOUN, holding))),
    "{who} (shall has|hold | need) {holding} [in order] to {change}",
    "[in order] to {change} {who} (shall has|hold | need) {holding}",
)
g.means(
    "clause",
    lambda who, being, change: (who, CAN, *change, ONLY_IF, Exists(narrowed(PRONOUN, being))),
    "{who} shall is {being} [in order] to {change}",
    "[in order] to {change} {who} shall is {being}",
)
g.means(
    "provision",
    (Remark("Spend"),),
    "(a player who can not (pay|afford) [it | this | the fee|cost|price] | if (e | a|the player) can not "
    "(pay|afford) [it | this | the fee|cost|price] e) can not (<faculty> | does so | <submit> one|it)",
)

g.means(
    "untitled",
    True,
    "(a|any untitled proposal | untitled proposal | <a proposal> "
    "(without a | with no | <that> (lacks a | has no | does not has a)) title | one without [a title])",
)
g.means(
    "is refused",
    True,
    "is (invalid|void|refused|ineffective | not (accepted|allowed|valid|distributed | a proposal))",
    "can not is <submit>",
    "has no effect",
)
g.means(
    "provision",
    (Provision("titles"),),
    "<a proposal> (shall (has|include|carry|bear | is given | is submitted with) | need|require | is required to "
    "has) a title [to is valid|submitted|accepted | when [it is] submitted] [(or|otherwise) it <is refused>]",
    "<a proposal> shall is titled",
    "a submission|document|message (is | count as) a [valid] proposal only if it has|include a title",
    "<untitled> <is refused>",
    "<a proposal> (<is refused> (unless it has | without) | (can is <submit> | is valid|accepted) only "
    "(if it has | with)) a title",
    "([a] player can not | no player can) <submit> (<untitled> | a proposal unless it has a title)",
    "(a|each player | the author) shall (give <own proposal> a title | give a title to <own proposal>)",
    "[a] title is required|mandatory (for|on <a proposal>)",
)

# Judges


def _bench(who: Who, which: str = "all", exception: tuple[Test, ...] = ()) -> Items | None:
    if who.role == "e":
        return None
    if who.role == "some" and who.tests and not who.random:
        # "The Judge must be a player with 5 points" is a qualification, and leaves the draw as it was.
        return (Restriction(JUDGE_A_CASE.name, Who("each", (negated(*who.tests),))),) if which == "all" else None
    others = Who("each" if who.role == "some" else who.role, (*exception, *who.tests))
    return (Bench(others, which),)  # type: ignore[arg-type]


g.means("for a case", True, "(of|for|on|in | [to be] selected to judge) <case>")
g.means("which judge", "all", "(the | a | each) judge [<for a case>]", "judges", "a|the|each case|statement 's judge")
g.means("which judge", "first", "(the | a|the|each case|statement 's) first judge [<for a case>]")
g.means(
    "which judge",
    "later",
    "(a|any|each | the) (later|subsequent|replacement|further|new) judge [<for a case>]",
    "later|subsequent judge",
)
g.means("drawn from", True, "[randomly] chosen|selected|picked|drawn [at random | randomly] (from [among] | among)")
g.means(
    "tie break",
    True,
    "(with ties broken | ties (is|being) broken | breaking ties) (at random | randomly)",
    "chosen (at random | randomly) (if there is a tie | among ties | in case of a tie)",
)
g.means("provision", _bench, "{which:which judge} [shall] [always] is [always] [<drawn from>] {who} [<tie break>]")
g.means(
    "provision",
    _bench,
    "{who:simple who} [shall] (is [always] [selected|chosen as] {which:which judge} | judge each|all case|statement) "
    "[<tie break>]",
)
g.means(
    "provision",
    _bench,
    "when judgement is invoked ({who} (is|become) [selected as] [the] judge | the speaker [shall] select {who} as "
    "[the] judge)",
)
g.means(
    "provision",
    (Remark("Bench"),),
    "(ties is broken | (if there is a tie | in (case | the event) of a tie) "
    "(one [of (em | the tied player)] | the judge) is chosen|selected|picked|drawn) (at random | randomly) "
    "[from|among (em | the tied player)]",
)
g.means(
    "clause",
    lambda who: (who, CANNOT, JUDGE_A_CASE),
    "{who} is (never selected|chosen [as] [a|the] judge | (ineligible | not eligible) "
    "(as [a] judge | for selection as [a] judge) | never [a|the] judge)",
)
g.means("clause", lambda traits: (ONLY, Who("each", traits), CAN, JUDGE_A_CASE), "(the | a) judge shall {traits}")
g.means("clause", lambda who: (who, CANNOT, JUDGE_A_CASE), "(the | a) judge (can|shall <not> is | is never) {who}")
g.means("modal", CAN, "is eligible to")

# Lengths of time

for _unit, _seconds in times.UNITS.items():
    g.means("length", lambda count, seconds=_seconds: (count * seconds, 0), f"{{count}} {_unit}")
g.means("length", lambda count: (0, count), "{count} cycle")
g.means("lasts", True, "[shall] (last [for] | <is defined>)")
g.means(
    "provision",
    lambda length: (Length("cycle", *length),) if length[0] else None,
    "a|each|the|one cycle <lasts> {length} [long]",
)
g.means(
    "provision",
    lambda length: (Length("voting period", *length),) if any(length) else None,
    "(<voting period> | each voting period) <lasts> {length} [long]",
)
g.means(
    "provision",
    lambda count, per: (Restriction("propose", EACH, (Quota(count, per),)),),
    "(<at most> | only) {count} proposal can is <submit> by a [single] player {per}",
)
g.means("provision", _price, "{faculty:priced} require ([a|the] payment|fee of | paying|spending) {quantity:sized}")
