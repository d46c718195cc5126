"""What happens to a holding: the verbs of gaining, losing, giving and setting."""

from fractions import Fraction

from nomicbot.everyday.clauses import Gain, Give, Leave, Roll, Set, Spend
from nomicbot.everyday.drafts import (
    IT,
    OBJECT,
    RESUME,
    SAME,
    WILLING,
    Event,
    Items,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.amounts import holding_of, part_of
from nomicbot.everyday.grammar.players import OTHER
from nomicbot.everyday.grammar.quantities import for_each
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    CHOSEN,
    POINTS,
    PRONOUN,
    Amount,
    Holding,
    Number,
    Pair,
    Rounded,
    Rounding,
    Statistic,
    Who,
)

ANOTHER = Who("some", (OTHER,))
LEAVE_IT = Leave(IT)


def _bounded(quantity: Quantity) -> Amount:
    amount = quantity.amount
    if quantity.least is not None:
        amount = Pair("greater", amount, Number(quantity.least))
    return amount if quantity.most is None else Pair("lesser", amount, Number(quantity.most))


def _amount(quantity: Quantity) -> tuple[Amount, Items]:
    if quantity.amount == CHOSEN:
        return CHOSEN, (Range(quantity.least, quantity.most, quantity.ceiling),)
    return _bounded(quantity), ()


def gain(quantity: Quantity, loss: bool = False) -> Items | None:
    """A bound on a fixed amount must be meant for the holding, as must "to a minimum of 0" on any loss."""
    bound, fixed = quantity.least if loss else quantity.most, isinstance(quantity.amount, Number)
    if bound is not None and quantity.amount != CHOSEN and (fixed or (loss and bound == 0)):
        return (Gain(quantity.asset, quantity.amount, loss, bound),)
    amount, choice = _amount(quantity)
    return None if fixed and amount != quantity.amount else (Gain(quantity.asset, amount, loss), *choice)


def gains(quantities: tuple[Quantity, ...], loss: bool = False) -> Items | None:
    gains = [gain(quantity, loss) for quantity in quantities]
    return tuple(item for items in gains for item in items or ()) if all(gains) else None


def losses(quantities: tuple[Quantity, ...]) -> Items | None:
    return gains(quantities, True)


def spend(quantity: Quantity) -> Items:
    amount, choice = _amount(quantity)
    return (Spend(quantity.asset, amount), *choice)


def give(quantity: Quantity, who: Who = ANOTHER, taking: bool = False) -> Items:
    amount, choice = _amount(quantity)
    return (Give(quantity.asset, amount, who, taking), *choice)


def _any_of(who: Who) -> Who | None:
    return Who("some", who.tests) if who.role == "each" and not who.random else None


def for_player(who: Who, changes: Items | None) -> Items | None:
    return changes and (who, *changes)


def done_to(who: Who, changes: Items | None) -> Items | None:
    """Done to someone other than the subject."""
    return changes and (OBJECT, who, *changes, RESUME)


def _award(who: Who, quantity: Quantity) -> Items | None:
    """Nobody is meant to create a currency without limit, so "can award Hats" may be a gift of eir own."""
    return None if quantity.amount == CHOSEN and quantity.most is None else done_to(who, gain(quantity))


def setting(balance: str, value: Amount) -> Items:
    return (Set(balance, value),)


def multiplied(balance: str, factor: Fraction, rounded: Rounding | None = None) -> Items:
    amount = part_of(factor, Holding(balance, "e"))
    return setting(balance, Rounded(amount, rounded) if rounded else amount)


def adjusted(balance: str, loss: bool, value: Amount | Fraction, rounded: Rounding | None = None) -> Items:
    amount = part_of(value, Holding(balance, "e")) if isinstance(value, Fraction) else value
    return (Gain(balance, Rounded(amount, rounded) if rounded else amount, loss),)


g.joins("quantities", "{quantity} {more:and quantity}*")
g.same("and quantity", "(and | plus | as well as | ,) {quantity}")
g.means(
    "gain",
    True,
    "gain|get|earn|receive|score|win|obtain|acquire|accrue|collect|gaining|receiving|earning|getting|net|pocket|reap",
    "pick up",
    "regain",
    "is welcomed|greeted with",
)
g.means(
    "gain",
    True,
    "(is | get) (awarded|given|granted|paid|issued|credited|rewarded|compensated|allotted|refunded|gifted|handed|"
    "dealt|presented|provided|allocated) [with]",
)
g.means("lose", True, "lose|losing|forfeit|forfeiting|drop|surrender|incur|suffer", "give up")
g.means(
    "lose",
    True,
    "(is | get) (fined|penalised|docked|charged|taxed|debited|deducted|assessed) [by|at]",
    "is stripped of",
)
g.means("bank", True, "the bank|speaker|game|house|treasury|void")
g.means(
    "change",
    gains,
    "<gain> {quantities} [from|by <bank> | to eir score] [each | apiece]",
    "add {quantities} to eir [own] <balance>",
    "has {quantities} added|credited to eir <balance>",
)
g.means(
    "change",
    losses,
    "<lose> {quantities} [from eir <balance> | to <bank>] [each | apiece]",
    "subtract|deduct {quantities} from eir [own] <balance>",
    "has {quantities} <deducted> [from eir <balance>]",
)

# With the unit left unsaid

g.means("bare", lambda number: Quantity(SAME, Number(number)), "[a <bonus> | another] {number} [<bonus>]")
g.means("bare", for_each, "{quantity:bare number} (for each | per) {counted}")
g.means("bare number", lambda number: Quantity(SAME, Number(number)), "{number} [<bonus>]")
g.means("bare", lambda value: Quantity(POINTS, value), "<only points> ({value:rolled} | {value:chance})")
g.means("change", lambda bare: gain(bare), "<gain> {bare} [each | apiece]", "add {bare} to eir [own] score")
g.means(
    "change",
    lambda bare: gain(bare, True),
    "<lose> {bare} [each | apiece]",
    "subtract|deduct {bare} from eir [own] score",
)
g.means(
    "change",
    lambda share, rounded=None: adjusted(POINTS, True, share, rounded),
    "<only points> is taxed [at] {share} [{rounded}]",
)
g.means(
    "change",
    lambda who=ANOTHER: give(Quantity(SAME, CHOSEN), who),
    "give|transfer|send|donate|gift|trade em [away | to|with {who}]",
)

g.means(
    "change",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "claim~|take|draw|mint|create|request|gather|harvest|mine {quantity} [from <bank> | for emself]",
)
g.means(
    "change",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "(award|grant|give|pay emself | collect | help emself to) {quantity}",
)

g.means(
    "spend",
    True,
    "spend~|pay~|destroy~|burn~|sacrifice~|discard~|expend~|use~|redeem~|eat~|consume~",
    "cash~|turn~|hand~|trade~ in",
)
g.means("change", spend, "<spend> {quantity} [to <bank>]")
g.means(
    "give",
    True,
    "give~|transfer~|pay~|send~|donate~|gift~|pass~|hand~|tip~",
    "hand~ over",
    "pass~ on",
    "make|announce a gift|donation|transfer of",
)
g.means(
    "change",
    give,
    "<give> [away] {quantity} [(from | out of) (eir [own] (<balance> | supply|stock|holding) | emself)] to {who}",
    "give|transfer|send|donate|gift [away] {quantity} [away]",
    "<give> {who} {quantity}",
    "<give> to {who} {quantity}",
    "move|transfer {quantity} from eir [own] <balance> to {who} ['s [<balance>]]",
)
g.means(
    "change",
    lambda quantity, who: give(quantity, who) if quantity.amount == CHOSEN else None,
    "<give> [away] {quantity} to {who:any of several}",
    "share {quantity} with ({who} | {who:any of several})",
)
g.means("any of several", _any_of, "<unquantified> {who}")
g.means("change", lambda quantity, who: give(quantity, who), "lose|forfeit {quantity} to {who}")
g.means(
    "change",
    lambda quantity: give(quantity),
    "transfer|trade {quantity} (between|among emself | with (each other | one another | other player) | freely)",
)
g.means("change", lambda asset: give(Quantity(asset, CHOSEN)), "trade [eir [own]] {asset} <not for>")
g.means(
    "change",
    lambda quantity, who: give(quantity, who, True),
    "take~|steal~|collect~|receive~|get~ {quantity} [away] from {who}",
    "is paid|given {quantity} by {who}",
)
g.means("change", lambda quantity, who: give(quantity, who, True), "rob {who} of {quantity}")
g.means(
    "change",
    lambda who, quantity, own=False: give(quantity, who) if own else _award(who, quantity),
    "award~|grant~ ({who} {own:whose} {quantity} | {own:whose} {quantity} to {who})",
    "reward {who} with {own:whose} {quantity}",
)
g.means(
    "change",
    lambda who, quantity: done_to(who, gain(quantity, True)),
    "fine|penalise|dock {who} {quantity}",
    "deduct|remove|subtract {quantity} from {who} ['s score]",
)
g.means("change", lambda who, change: done_to(who, change), "(make~|has~ {who} | cause~|force~ {who} to) {change}")
g.means(
    "change",
    lambda who, balance, way, value: done_to(who, adjusted(balance, way, value)),
    "{way} {who:owner} {balance} by {value}",
)


g.means("way", False, "change|changed|adjusted|modified|altered|increase~|raise~|rise~|grow~|increment~", "go~ up")
g.means("way", True, "decrease~|reduce~|lower~|drop~|fall~|shrink~|decrement~|cut", "go~ down")
g.means("factor", Fraction(1, 2), "halve~", "cut in half")
g.means("factor", Fraction(2), "double~")
g.means("factor", Fraction(3), "triple~")
g.same("factor", "multiplied by {decimal}")
g.means("factor", lambda number: Fraction(1, number) if number else None, "divided by {number}")
g.means(
    "set to",
    True,
    "set|reset|initialised|changed|restored|returned|raised|lowered|reduced|brought|increased|decreased|cut|bumped|"
    "topped|knocked|put [back] [up|down] (to|at | equal to | to match|equal)",
)
g.means(
    "fortune",
    setting,
    "{balance} [<adverb>] ([is [<adverb>]] <set to> | become|return|revert|drop|go|rise|reset [back] [up|down] "
    "[to|equal] [to]) {value}",
)
g.means(
    "fortune",
    lambda balance: setting(balance, Number(0)),
    "{balance} [<adverb>] [is] (reset | wiped [out] | destroyed|zeroed|lost)",
)
g.means("fortune", multiplied, "{balance} [<adverb>] [is] {factor} [{rounded}]")
g.means("fortune", adjusted, "{balance} [<adverb>] [is] {loss:way} by ({value} | {value:share} [{rounded}])")
g.same("change", "has eir|that {fortune}")
g.means(
    "change",
    lambda share, balance, rounded=None: multiplied(balance, share, rounded),
    "keep only {share} [of] eir {balance} [{rounded}]",
)
g.means("change", lambda value: setting(value.asset, value), "is <set to> the {value:statistic}")
g.means("change", setting(POINTS, Statistic("average", POINTS)), "<only points> is <set to> the average")
g.means(
    "change",
    lambda quantity: gain(quantity) if isinstance(quantity.amount, Pair) and quantity.amount.how == "minus" else None,
    "gain or lose {quantity}",
)
g.means("change", setting, "(set|reset|raise|lower|change eir [own] {balance} to) {value}")
g.means("change", multiplied, "{factor} eir [own] {balance} [{rounded}]")
g.means("change", adjusted, "{loss:way} eir [own] {balance} by {value}")
g.means(
    "change",
    lambda quantity: setting(quantity.asset, quantity.amount),
    "(is <set to> | go|return|drop|revert back to) {quantity:sized}",
)
g.means(
    "passive",
    lambda value: (PRONOUN, *setting(SAME, value)),
    "(it | e) [shall] [instead] (is [<adverb> | instead] <set to> | become | reset|return|go [back] to | "
    "stay|stop at) {value} [instead]",
)
g.means(
    "fortune",
    lambda balance, who: (value := holding_of(who, balance)) and setting(balance, value),
    "{balance} is set to match|equal {who}",
)
g.means("change", lambda value: setting(SAME, value), "has it|em <set to> {value}")
g.means("change", lambda signed: setting(SAME, Number(signed)), "is <set to> {signed}")
g.means("change", lambda dice: (Roll(dice),), "roll~|throw {dice}")
g.means(
    "change",
    lambda quantity, period: (items := gain(quantity)) and (*items, period),
    "<gain> a {period:recurring} [<kind of payment>] <payment> of {quantity}",
)
g.means(
    "change",
    lambda quantity, period: (items := gain(quantity)) and (*items, period, WILLING),
    "claim|collect|draw|take a|eir {period:recurring} [<kind of payment>] <payment> of {quantity}",
)
g.means(
    "change",
    lambda quantity, period: (*spend(quantity), period),
    "pay a {period:recurring} [<kind of payment>] <payment> of {quantity}",
)
g.means("recurring", Event("week start", loose=True), "weekly")
g.means("recurring", Event("cycle start", loose=True), "per cycle")
g.means("recurring", Event("day start", loose=True), "daily")
g.means(
    "change",
    lambda quantity, time, who: (*give(quantity, who), time),
    "<give> [away] {quantity} {time} to {who}",
    "<give> [away] {quantity} {time:quota} to {who}",
)
g.means("change", lambda value: None if isinstance(value, Number) else (Gain(POINTS, value),), "score {value}")
g.means(
    "change",
    lambda one, other: (*spend(one), *spend(other)) if one.asset != other.asset else None,
    "<spend> {one:plain quantity} and {other:plain quantity}",
)
g.means("change", lambda value: setting(SAME, value), "set|reset|raise it|em [back] to {value}")
g.means(
    "change",
    lambda quantity, period, who=ANOTHER: (
        (*give(quantity, who), Event(f"{period} start", loose=True)) if quantity.amount == CHOSEN else None  # type: ignore[arg-type]
    ),
    "<give> [away] {quantity} [to {who}] in|during|within (a | any [one] | one) {period}",
)
