"""The verbs of buying, selling and exchanging."""

from nomicbot.everyday.clauses import Gain, Spend
from nomicbot.everyday.drafts import (
    BOUGHT,
    OR,
    Items,
    Quantity,
    Range,
)
from nomicbot.everyday.grammar.changes import gain, spend
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import (
    CHOSEN,
    Number,
    scaled,
)


def exchange(quantity: Quantity, other: Quantity) -> Items | None:
    return (items := gain(other)) and (*spend(quantity), *items)


def _either_way(quantity: Quantity, other: Quantity, back: Quantity, again: Quantity) -> Items | None:
    there, home = exchange(quantity, other), exchange(back, again)
    return there and home and (*there, OR, *home)


def at_rate(sold: Quantity, asset: str, rate: tuple[Quantity, Quantity]) -> Items | None:
    """In whole lots, as many as the player likes."""
    prices = {quantity.asset: quantity.amount for quantity in rate}
    if sold != Quantity(sold.asset, CHOSEN) or set(prices) != {sold.asset, asset} or asset == sold.asset:
        return None
    lots = {name: scaled(CHOSEN, price.value) for name, price in prices.items() if isinstance(price, Number)}
    return (Spend(sold.asset, lots[sold.asset]), Gain(asset, lots[asset]), Range())


def bought_singly(quantity: Quantity, price: Quantity) -> Items | None:
    if not isinstance(price.amount, Number) or price.asset == quantity.asset:
        return None
    items = gain(quantity)
    return items and (Spend(price.asset, scaled(quantity.amount, price.amount.value)), *items)


def sold_singly(quantity: Quantity, price: Quantity) -> Items | None:
    if not isinstance(price.amount, Number):
        return None
    return (*spend(quantity), Gain(price.asset, scaled(quantity.amount, price.amount.value)))


g.means("exchange", True, "exchange~|trade~|convert~|swap|redeem~|sell|sold|turn~|barter", "trade|cash|turn|hand in")
g.means("for", True, "for|into|to", "in exchange|return for")
g.means("at a price", True, "for|with|at", "at|for a|the cost|price of")
g.means("singly", True, "each|apiece", "per <asset>", "a piece")
g.joins("rate", "(at a|the rate of | at) {one:plain quantity} (per | for [each] | to) {other:unit}")
g.means(
    "change",
    lambda sold, asset: at_rate(sold, asset, (Quantity(sold.asset, Number(1)), Quantity(asset, Number(1)))),
    "<exchange> {sold:quantity} <for> {asset} [at a rate of] one for|to one",
)
g.same("unit", "{quantity:plain quantity}")
g.means("unit", lambda asset: Quantity(asset, Number(1)), "{asset}")
g.means(
    "change",
    exchange,
    "<exchange> {quantity} [back] [to <bank>] <for> {other:quantity}",
    "buy|purchase {other:quantity} [from <bank>] <at a price> {quantity}",
)
g.means(
    "change",
    exchange,
    "spend|pay {quantity} (for|on | in exchange|return for) {other:quantity}",
    "(give up | forfeit|surrender|sacrifice|discard|destroy) {quantity} [in exchange|return] for {other:quantity}",
)
g.means(
    "change",
    _either_way,
    "<exchange> {quantity:plain quantity} <for> {other:plain quantity} or|and {back:plain quantity} [back] <for> "
    "{again:plain quantity}",
)
g.means(
    "change",
    lambda quantity, other: _either_way(quantity, other, other, quantity),
    "<exchange> {quantity:plain quantity} <for> {other:plain quantity} or|and "
    "(vice versa | back [again] | the other way round|around)",
)
g.means("change", lambda quantity: (items := gain(quantity)) and (*items, BOUGHT), "buy|purchase {quantity}")
g.means(
    "change",
    at_rate,
    "<exchange> {sold:quantity} [<announced>] <for> {asset} [<announced>] {rate}",
    "spend {sold:quantity} [<announced>] (to gain|buy|get | for|on) {asset} [<announced>] {rate}",
    "buy|purchase {asset} with {sold:quantity} {rate}",
)
g.means(
    "change",
    bought_singly,
    "buy|purchase {quantity} [from <bank>] [<announced>] <at a price> {price:plain quantity} <singly>",
)
g.means(
    "change",
    sold_singly,
    "sell|redeem {quantity} [back] [to <bank>] [<announced>] <at a price> {price:plain quantity} <singly>",
)
