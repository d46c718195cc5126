"""Sentences that only add a limit, a price or an exception to the one before."""

from nomicbot.everyday.clauses import Quota
from nomicbot.everyday.drafts import VACANT, Qualifier, Quantity, Range, Remark
from nomicbot.everyday.grammar.changes import spend
from nomicbot.everyday.grammar.players import tests_of
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import Number, Who, negated

g.means("anyone", True, "e", "a player who has done so", "[a|each|any|the] player", "everyone")
g.means(
    "so",
    True,
    "does (so|this|that|it)",
    "use this (ability|power|action|rule)",
    "take|perform this action",
    "make (such a | this) claim|gift|transfer|purchase|exchange",
    "claim|collect (em | these <asset>)",
)
g.means(
    "so",
    True,
    "claim|give|transfer|buy|roll|spend|collect|receive "
    "[it | this [<payment>] | the <payment> | this way | in this way]",
    "<known verb>",
)
g.means(
    "this",
    True,
    "this|that|it",
    "(this|that|the | such [a] | each [such]) "
    "(action|ability|power|claim|gift|transfer|purchase|exchange|conversion|donation | <payment>)",
    "doing so|this",
)
g.means(
    "done", True, "is done|used|performed|made|taken|claimed|given|awarded|paid|received|earned", "happen|occur|apply"
)


def _limit(quota: Quota) -> Qualifier:
    return Qualifier("limit", (quota,))


def _at_most(quantity: Quantity) -> Qualifier | None:
    return Qualifier("limit", (Range(None, quantity.amount.value),)) if isinstance(quantity.amount, Number) else None


def _total(quantity: Quantity, per: str) -> Qualifier | None:
    if not isinstance(quantity.amount, Number):
        return None
    return Qualifier("limit", (Quota(quantity.amount.value, per, total=True), quantity))  # type: ignore[arg-type]


g.means("too often", lambda times, per="game": Quota(times, per), "more than {times} [{per} | {per:per proposal}]")
g.means("too often", lambda per: Quota(1, per), "(twice | again) ({per} | until the next {per:period})")
g.means(
    "rider",
    _limit,
    "[<anyone>] can [only] <so> {quota}",
    "<this> [can] [only] <done> {quota}",
    "<this> is limited to {quota}",
    "{quota:strict quota}",
    "[the] limit [is] {quota}",
)
g.means(
    "rider",
    _limit,
    "([<anyone>] can|shall <not> | (no player | nobody) can|shall) <so> {quota:too often}",
    "<this> can|shall <not> <done> {quota:too often}",
)
g.means(
    "rider",
    lambda count, per: _limit(Quota(count, per)),
    "([<anyone>] can [only] make (only | <at most>) | [<anyone>] can only make | "
    "([<anyone>] can <not> | no player can) "
    "make more than) {count} [such] claim|gift|transfer|purchase|exchange {per}",
)
g.means(
    "rider",
    lambda count, per: _limit(Quota(count, per)),
    "(only | <at most>) {count} [such] claim|gift|transfer|purchase|exchange (is allowed|permitted | can is made) "
    "(per player "
    "{per} | {per} per player)",
)
g.means(
    "rider",
    lambda count, per: _limit(Quota(count, per, total=True)),
    "(([<anyone>] can|shall <not> | (no player | nobody) can|shall) buy|purchase|cast more than | [<anyone>] can "
    "(only buy|purchase|cast | buy|purchase|cast (only | <at most>))) {count} extra|additional vote "
    "({per} | {per:per proposal})",
    "(only | <at most>) {count} extra|additional vote can is bought|purchased (per player | by a|each player) "
    "({per} | {per:per proposal})",
)
g.same("strict quota", "<limited ahead> {quota}")
g.means("limited ahead", True, "[but] (only | <at most>)")
g.means("a gift", True, "gift|transfer|claim|payment|donation")
g.means("in this way", True, "[in] this way|manner", "under this rule", "in total|all")
g.means(
    "rider",
    _total,
    "(([<anyone>] can|shall <not> | (no player | nobody) can|shall) gain|earn|receive more than | [<anyone>] can "
    "gain|earn|receive <at most>) {quantity:plain quantity} (<in this way> {per} | {per} <in this way>)",
)
g.means(
    "rider",
    _at_most,
    "(no [single] <a gift> can|shall (exceed | is [for|of] more|larger than) | "
    "(a|each [single] <a gift> | <this>) (is (limited to | capped at) | [can|shall] is <at most> | "
    "can|shall not (exceed | is more|larger than))) "
    "{quantity:plain quantity}",
)
g.means(
    "rider",
    lambda quantity: Qualifier("limit", spend(quantity)),
    "<this> cost [em | the player] {quantity:plain quantity}",
    "it cost {quantity:plain quantity} to <so>",
    "to <so> <anyone> shall <spend> {quantity:plain quantity}",
)
g.means(
    "rider",
    lambda conditions: Qualifier("limit", conditions) if VACANT not in conditions else None,
    "[<anyone>] can (<so> only | only <so>) (<if> | when) {conditions}",
)


def _except(who: Who) -> Qualifier:
    return Qualifier("except", (negated(*tests_of(who)),))


g.means(
    "rider",
    _except,
    "this [rule | <payment>] does not apply to {who}",
    "{who} is exempt|excluded|excepted [from this [rule | <payment>]]",
    "{who} can|shall <not> does so|this",
)
g.means(
    "rider",
    lambda who: Qualifier("except", tests_of(who)),
    "this [rule | <payment>] (applies only | only applies) to {who}",
    "only {who} can does so|this",
)
g.means(
    "rider",
    lambda rounding: Qualifier("rounding", rounding=rounding),
    "([all|any] fraction | the result|amount|average | <this> | [all] result|amount) is [always] {rounding:rounded}",
    "{rounding:rounded}",
)
g.means("rider", Qualifier("rounding", rounding="towards zero"), "[all|any] fraction is ignored|dropped|discarded")
g.means(
    "rider",
    lambda signed=0: Qualifier("floor", (Number(signed),)),
    "(<this> | this rule) (can|shall|does <not> | never) (take|reduce|bring|put|drop|push|lower) "
    "(a player ['s <balance>] | eir <balance> | em | anyone ['s <balance>] | a <balance>) below {signed} [<asset>]",
    "(<this> | this rule) (can|shall|does <not> | never) make (a player 's | eir | a) <balance> negative",
)
g.means(
    "adjunct",
    (Qualifier("floor", (Number(0),)),),
    "or (all [of] eir <balance> | (as many as | whatever | all) e has [left]) if "
    "(e has fewer [than <number> | than that] | that is fewer)",
    "without <falls> (below 0|zero | negative)",
    "stopping at 0|zero",
)
g.means(
    "rider",
    Qualifier("no loss"),
    "if (this|that|the) [number|amount|difference|result] is negative "
    "(e gains|gets|receives (nothing | no <asset>) | it (is treated | counts) as 0|zero | nothing happens)",
)
g.means(
    "in a tie",
    True,
    "if there is a tie [for (first|last [place] | [the] <most> [<balance>])]",
    "(in [the] case|event of | on) a tie",
    "in a tie",
    "if tied",
    "ties :",
    "if (several | two or more | multiple | more than one) player (tie | is tied) "
    "[for (first|last [place] | [the] <most> [<balance>])]",
)
g.means(
    "tied",
    True,
    "(all|each [of]) [the] (tied player | em | those|such player | player who (tie | is tied) | those tied)",
    "e all|each",
    "[the] tied player [all|each]",
    "all who tie",
)
g.means(
    "likewise",
    True,
    "does [so]",
    "(gain|get|receive|lose|pay) (it | em | one | that [many|amount] | "
    "the [full|same] (<payment> | amount | <asset>)) [each | in full]",
    "is awarded|given|paid (it | em | one | the [full|same] (<payment> | amount | <asset>))",
    "(become|hold) (it | one | <the status>) [jointly]",
    "qualify|benefit|pay|score|collect",
    "win [jointly]",
    "share the win|victory|title",
    "is affected|paid|included|fined|taxed|rewarded|penalised",
    "count",
)
g.means(
    "rider",
    (Remark("Extreme"),),
    "[<in a tie>] <tied> <likewise>",
    "ties [all] (is [all] included|paid | count)",
    "<in a tie> (this [rule] | it) applies to <tied>",
)
g.means(
    "rider",
    lambda quantity: Qualifier("given", (quantity,)),
    "[<in a tie>] <tied> (<gain> | <lose>) {quantity:plain quantity}",
)
g.means(
    "rider",
    Qualifier("no ties"),
    "<in a tie> ((nobody | no player | none of em) (<likewise> | (gain|get|receive|lose) (anything | [any] <asset>)) "
    "| nothing happens | no <asset> is awarded|lost|given)",
)
g.means("adjunct", (), "(including ties | (jointly | all|each of em) <in a tie> | ties included)")
g.means("adjunct", (Qualifier("no ties"),), "unless there is a tie", "if there is no tie")

g.means(
    "rider",
    Qualifier("ousting"),
    "<incumbent> [then|thereby] (cease to (is | hold) (<status> | <the status>) | lose <the status> | is replaced | "
    "stop being <status> | is no longer <status>)",
    "(this | doing so | e) replace|oust|displace <incumbent>",
)
g.means(
    "rider",
    Qualifier("other"),
    "([<anyone>] can|shall <not> | (no player | nobody) can|shall) (<give> | award) [<asset> to] emself [<asset>]",
    "the recipient shall is (another | a different) player",
)
g.means(
    "rider",
    lambda number, per: _limit(Quota(number, per, total=True)),
    "([<anyone>] can|shall <not> | (no player | nobody) can|shall) give|transfer|send [away] more than {number} "
    "[in total] {per}",
)
