"""Proposing, invoking judgement, and the limits and prices that a rule puts on them."""

from nomicbot import times
from nomicbot.everyday.clauses import Length, Period, Provision, Quota, Restriction, Spend
from nomicbot.everyday.drafts import CAN, MORE_THAN, ONLY_IF, Faculty, Items, Quantity
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import EACH, PRONOUN, Exists, Number, Op, Who, narrowed

PROPOSE, INVOKE, JUDGE_A_CASE = Faculty("propose"), Faculty("invoke"), Faculty("be Judge")

g.means("faculty", PROPOSE, "<submit> [a|any] [new] proposal", "propose~", "<about proposals> submit one")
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
    "(is~|become~ | is~ made|named | serve~|act~ as | is~ selected|chosen|assigned|picked|drawn|appointed "
    "[as | to be]) [a|the] judge "
    "[of|on|for|in <case>]",
)
g.means(
    "faculty",
    JUDGE_A_CASE,
    "[is~ selected|chosen|assigned|picked|drawn|appointed to] judge~ [<case>]",
    "is~ assigned [to] <case>",
    "sit as [a|the] judge",
    "is eligible (as | to (is | serve as | is selected|chosen as)) [a|the] judge",
)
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
    "open for voting",
    "awaiting resolution",
    "in (play | progress)",
)
g.means(
    "change",
    lambda many, per: _cap(many[0], per, op=many[1]),
    "<submit> {many:so many} [new] proposal [each] {per} [and no more]",
)
g.means(
    "clause",
    lambda who, count, period: (who, CAN, PROPOSE, Quota(count, period)) if not who.tests else None,
    "{who} can <not> <submit> (a | another | a new|further) proposal if e has [already] <submit> {count} [proposal] "
    "[or more] [already] {period:this period}",
    "{who:simple who} who has [already] <submit> {count} proposal ({period:this period} | in a {period}) can <not> "
    "<submit> (another | any more) [proposal] [<this period> | until the next <period>]",
)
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
    "{who} (is limited|restricted to [<at most>] | only get | has a limit|cap|quota of | "
    "is allowed|permitted [only | <at most>] | "
    "get [only | <at most>]) {count} [new] proposal {per} [[and] no more]",
)
g.means(
    "provision",
    lambda count, per: (Restriction("propose", EACH, (Quota(count, per),)),),
    "(there is a limit|cap|maximum of | <at most> | only) {count} proposal [can is <submit>] "
    "(per|each player {per} | {per} per|each player | by each|any [one] player {per}) "
    "[is allowed|permitted | can is <submit>]",
    "[limit] {count} proposal (per player {per} | {per} per player | each {per} | {per} each) [only|max | at most]",
    "proposal is capped|limited at|to {count} (per player {per} | {per} per player | {per} for each player)",
    "the maximum number of proposal [<that>] a|each|any player can <submit> {per} is {count}",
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
g.means(
    "priced",
    PROPOSE,
    "[a|each|all] [new] proposal [submission | [<that>] (a player | e) <submit> | submitted|made]",
    "[the] submission of a proposal",
)
g.means("priced", INVOKE, "[a|each] (call for judgement | cfj | invocation of judgement)")
g.means(
    "paid by",
    True,
    "[which is | to is] (paid|payable|due | deducted|taken|charged|subtracted)",
    "((by|from | charged to) its|the author|proposer|submitter | from (eir | its|the author|proposer 's) <balance>)",
    "(on|at | at the time|moment of) submission",
    "(when | as soon as | at the time) (<it> is <submit> | e <submit> it)",
    "up front",
    "<either way>",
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
    "a [<kind of payment>] fee|charge of {quantity:sized} (is charged|due|payable|levied | applies) "
    "(for|on|to {faculty:priced} | to {faculty}) <paid by>*",
    "there is a {quantity:fee} (for|on {faculty:priced} | to {faculty}) <paid by>*",
    "{faculty:priced} (carry|incur | is subject to) {quantity:plain quantity} <paid by>*",
    "(there is a | the) [<kind of payment>] fee|cost|price|charge "
    "(of {quantity:sized} (for|on|per {faculty:priced} | to {faculty}) | (of|for {faculty:priced} | to {faculty}) is "
    "{quantity:sized}) <paid by>*",
)
g.means("fee", lambda number, asset: Quantity(asset, Number(number)), "{number} {asset} [<kind of payment>] fee|charge")
g.means(
    "provision",
    _price,
    "[in order] to {faculty} {who} shall [first] <spend> {quantity:sized} [to <bank>]",
    "{who} shall <spend> {quantity:sized} (for each {faculty:own priced} | (when | each time) e {faculty})",
    "{who} pay|spend {quantity:sized} [in order] to {faculty}",
    "{who:head} who {faculty} [shall] [first] pay|spend {quantity:sized} [in order] to does so",
)
g.means(
    "provision",
    lambda quantity: _price(PROPOSE, quantity),
    "proposal is (no longer | not) free , each [one] cost {quantity:sized} <paid by>*",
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
g.means("bear", True, "has|include|carry|bear|contain")
g.means("lacking", True, "[submitted] without|lacking", "<that> (lacks | does not <bear>)")
g.means("no title", True, "<lacking> (one | [a] title)", "(with | <that> <bear>) (no title | none)")
g.means(
    "untitled",
    True,
    "[a|any] untitled proposal",
    "(<a proposal> | [a|any] submission|document|message | anything | one|those) <no title>",
    "one|those without",
)
g.means(
    "is refused",
    True,
    "[shall] is [automatically] (invalid|void|refused|ineffective|ignored|discarded|disallowed | null and void | "
    "not (accepted|allowed|permitted|valid|distributed | [a] [valid] proposal [at all]))",
    "can|shall not is (<submit> | accepted|distributed)",
    "has no effect",
    "does not count [as a proposal]",
)
g.means(
    "provision",
    (Provision("titles"),),
    "<a proposal> (shall (<bear> | is given | is submitted with) | need|require | is required to has) "
    "[a] title [by its author | of its own] [[in order] to is valid|submitted|accepted | when [it is] submitted] "
    "[(or [else] | otherwise | failing which) it <is refused>]",
    "<a proposal> shall is titled|named",
    "no proposal ([shall] is valid|accepted | can is <submit>) (unless it <bear> | without) a title",
    "([a] player can not | no player can | nobody can | e can not) <submit> a proposal without giving it a title",
    "the speaker [shall] (refuse|ignore|discard | not accept) <untitled>",
    "when <submit> a proposal (a player | e | its|the author) shall give it a title",
    "a submission|document|message (is | count as) a [valid] proposal only if it <bear> a title",
    "<untitled> <is refused>",
    "<a proposal> (<is refused> (unless it <bear> | without) | (can is <submit> | is valid|accepted) only "
    "(if it <bear> | with)) a title",
    "([a] player can not | no player can) <submit> (<untitled> | a proposal unless it <bear> a title)",
    "([a|each|all] player | e | <role author>) shall (give (<own proposal> | it) a title | title <own proposal> | "
    "give a title to <own proposal>)",
    "[a] title is required|mandatory (for|on <a proposal>)",
)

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
g.means(
    "unresolved",
    True,
    "<that> (has not [yet] been | is not [yet]) resolved",
    "<that> is [still] (pending|open|unresolved|outstanding | awaiting resolution | being voted on)",
    "(up for | awaiting [a]) vote",
    "being voted on",
    "under consideration",
    "on the table",
)
g.means(
    "unresolved ones",
    lambda count: count,
    "{count} [or more] [other] (<unresolved> [proposal|one] | [proposal] [of eir own] [still] <unresolved>)",
)
g.means(
    "unresolved ones", 1, "another (<unresolved> [proposal] | [proposal|one] [still] <unresolved>)", "one <unresolved>"
)
g.means(
    "clause",
    lambda who, count=1: (who, CAN, PROPOSE, Quota(count, "time")) if not who.tests else None,
    "({who} can <not> | {who:nobody} can) <submit> (a [new] | another | a second|further) proposal "
    "((while|if|when | as long as) (e [already|still] has {count:unresolved ones} | (another|one of eir proposal | eir "
    "previous|last (one|proposal)) (is [still] <unresolved> | has not [yet] been resolved)) | until eir previous|last "
    "(one|proposal) (is | has been) resolved)",
    "{who:simple who} (who [already] has | with) {count:unresolved ones} can <not> <submit> (another | a new) "
    "[one|proposal]",
)
