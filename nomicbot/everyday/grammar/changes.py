"""What happens to a holding: the verbs of gaining, losing, giving, trading and setting."""

from fractions import Fraction

from nomicbot.everyday.clauses import Gain, Give, Leave, Roll, Set, Spend
from nomicbot.everyday.drafts import (
    BOUGHT,
    IT,
    OBJECT,
    RESUME,
    SAME,
    WILLING,
    Items,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.amounts import part_of
from nomicbot.everyday.grammar.players import OTHER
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
    Who,
    scaled,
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


def for_player(who: Who, changes: Items | None) -> Items | None:
    return changes and (who, *changes)


def done_to(who: Who, changes: Items | None) -> Items | None:
    """Done to someone other than the subject."""
    return changes and (OBJECT, who, *changes, RESUME)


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
g.means("gain", True, "gain|get|earn|receive|score|win|obtain|acquire|accrue|collect|gaining|receiving|earning|getting")
g.means(
    "gain",
    True,
    "(is | get) (awarded|given|granted|paid|issued|credited|rewarded|compensated|allotted|refunded) [with]",
)
g.means("lose", True, "lose|losing|forfeit|forfeiting|drop|surrender|incur|suffer", "give up")
g.means("lose", True, "(is | get) (fined|penalised|docked|charged|taxed|debited|deducted) [by]", "is stripped of")
g.means("bank", True, "the bank|speaker|game|house")
g.means("change", gains, "<gain> {quantities} [from <bank>] [as a <payment>] [each | apiece]")
g.means("change", losses, "<lose> {quantities} [as a <payment>] [each | apiece]")
g.means(
    "change",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "claim~|take|draw|mint|create|request {quantity} [from <bank> | for emself]",
)
g.means(
    "change",
    lambda quantity: (items := gain(quantity)) and (*items, WILLING),
    "(award|grant|give emself | collect) {quantity}",
)

g.means(
    "spend", True, "spend~|pay~|destroy~|burn~|sacrifice~|discard~|expend~|use~|redeem~", "cash~|turn~|hand~|trade~ in"
)
g.means("change", spend, "<spend> {quantity} [to <bank> | in tax | as a <payment>]")
g.means("give", True, "give~|transfer~|pay~|send~|donate~|gift~|pass~|hand~|tip~")
g.means(
    "change",
    give,
    "<give> [away] {quantity} to {who}",
    "give|transfer|send|donate|gift [away] {quantity} [away]",
    "<give> {who} {quantity}",
    "<give> to {who} {quantity}",
)
g.means("change", lambda quantity, who: give(quantity, who), "lose|forfeit {quantity} to {who}")
g.means(
    "change",
    lambda quantity: give(quantity),
    "transfer|trade {quantity} (between|among emself | with (each other | one another))",
)
g.means(
    "change",
    lambda quantity, who: give(quantity, who, True),
    "take~|steal~|collect~|receive~|get~ {quantity} [away] from {who}",
)
g.means("change", lambda quantity, who: give(quantity, who, True), "rob {who} of {quantity}")
g.means(
    "change",
    lambda who, quantity: done_to(who, gain(quantity)),
    "award~|grant~ ({who} {quantity} | {quantity} to {who})",
    "reward {who} with {quantity}",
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


def exchange(quantity: Quantity, other: Quantity) -> Items | None:
    return (items := gain(other)) and (*spend(quantity), *items)


def _at_rate(sold: Quantity, asset: str, rate: tuple[Quantity, Quantity]) -> Items | None:
    """In whole lots, as many as the player likes."""
    prices = {quantity.asset: quantity.amount for quantity in rate}
    if sold != Quantity(sold.asset, CHOSEN) or set(prices) != {sold.asset, asset} or asset == sold.asset:
        return None
    lots = {name: scaled(CHOSEN, price.value) for name, price in prices.items() if isinstance(price, Number)}
    return (Spend(sold.asset, lots[sold.asset]), Gain(asset, lots[asset]), Range())


def _bought_singly(quantity: Quantity, price: Quantity) -> Items | None:
    if not isinstance(price.amount, Number):
        return None
    items = gain(quantity)
    return items and (Spend(price.asset, scaled(quantity.amount, price.amount.value)), *items)


def _sold_singly(quantity: Quantity, price: Quantity) -> Items | None:
    if not isinstance(price.amount, Number):
        return None
    return (*spend(quantity), Gain(price.asset, scaled(quantity.amount, price.amount.value)))


g.means("exchange", True, "exchange~|trade~|convert~|swap|redeem~|sell|sold|turn~", "trade|cash|turn in")
g.means("for", True, "for|into|to", "in exchange|return for")
g.means("at a price", True, "for|with|at", "at|for a|the cost|price of")
g.means("singly", True, "each|apiece", "per <asset>")
g.joins("rate", "(at a|the rate of | at) {one:plain quantity} (per | for [each] | to) {other:unit}")
g.same("unit", "{quantity:plain quantity}")
g.means("unit", lambda asset: Quantity(asset, Number(1)), "{asset}")
g.means(
    "change",
    exchange,
    "<exchange> {quantity} [back] <for> {other:quantity}",
    "buy|purchase {other:quantity} <at a price> {quantity}",
)
g.means("change", exchange, "spend|pay {quantity} (for|on | in exchange|return for) {other:quantity}")
g.means("change", lambda quantity: (items := gain(quantity)) and (*items, BOUGHT), "buy|purchase {quantity}")
g.means(
    "change",
    _at_rate,
    "<exchange> {sold:quantity} <for> {asset} {rate}",
    "buy|purchase {asset} with {sold:quantity} {rate}",
)
g.means("change", _bought_singly, "buy|purchase {quantity} <at a price> {price:plain quantity} <singly>")
g.means("change", _sold_singly, "sell|redeem {quantity} [back] <at a price> {price:plain quantity} <singly>")

g.means("way", False, "change|changed|adjusted|increase~|raise~|rise~|grow~|increment~", "go~ up")
g.means("way", True, "decrease~|reduce~|lower~|drop~|fall~|shrink~|decrement~|cut", "go~ down")
g.means("factor", Fraction(1, 2), "halve~", "cut in half")
g.means("factor", Fraction(2), "double~")
g.means("factor", Fraction(3), "triple~")
g.same("factor", "multiplied by {decimal}")
g.means("factor", lambda number: Fraction(1, number) if number else None, "divided by {number}")
g.means("set to", True, "set|reset|changed|restored|returned|raised|lowered|reduced [back] (to|at | equal to)")
g.means(
    "fortune",
    setting,
    "{balance} [<adverb>] ([is [<adverb>]] <set to> | become|return|revert|drop|go|rise [back] [to]) {value}",
)
g.means(
    "fortune",
    lambda balance: setting(balance, Number(0)),
    "{balance} [<adverb>] [is] (reset | wiped [out] | destroyed|zeroed|lost)",
)
g.means("fortune", multiplied, "{balance} [<adverb>] [is] {factor} [{rounded}]")
g.means("fortune", adjusted, "{balance} [<adverb>] [is] {loss:way} by ({value} | {value:share} [{rounded}])")
g.same("change", "has eir {fortune}")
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
    "(it | e) [shall] (is [<adverb>] <set to> | become) {value}",
)
g.means("change", lambda dice: (Roll(dice),), "roll~|throw {dice}")
g.means(
    "change",
    lambda quantity, time, who: (*give(quantity, who), time),
    "<give> {quantity} {time} to {who}",
    "<give> {quantity} {time:quota} to {who}",
)
g.means("change", lambda value: None if isinstance(value, Number) else (Gain(POINTS, value),), "score {value}")
