"""Passives of what a player can do, such as "points can be given"."""

from nomicbot.everyday.clauses import Leave, Withdraw
from nomicbot.everyday.drafts import (
    CAN,
    CANNOT,
    SAME,
    TO,
    UNTIL_RESOLVED,
    WHILE_OPEN,
    WHILE_PENDING,
    Items,
    Mark,
    Quantity,
)
from nomicbot.everyday.grammar.changes import ANOTHER, give, spend
from nomicbot.everyday.grammar.moves import extra_votes, priced_votes
from nomicbot.everyday.grammar.trades import at_rate, bought_singly, exchange, sold_singly
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.terms import AUTHOR, CHOSEN, EACH, Who

g.joins("clause", "{movable} {after:adjunct}*")
g.same("what moves", "{quantity}")
g.means("what moves", Quantity(SAME, CHOSEN), "e|it|which")
g.means(
    "movable",
    lambda quantity, modal, who=ANOTHER: _moved(quantity, modal, who),
    "{quantity:what moves} {modal} [<adverb>] is [<adverb>] given|transferred|traded|gifted|sent|passed|donated "
    "[away | [from one player] to {who} | between|among player | from player to player | from one player to another]",
)
g.means(
    "movable",
    lambda quantity: _moved(quantity, CAN, ANOTHER),
    "{quantity:what moves} is [freely] transferable|transferrable|tradable|tradeable [between|among player]",
)
g.means(
    "movable",
    lambda quantity: _moved(quantity, CANNOT, ANOTHER),
    "{quantity:what moves} is (not|non transferable|transferrable|tradable|tradeable | untransferable)",
)


def _moved(quantity: Quantity, modal: Mark, who: Who) -> Items | None:
    return (EACH, modal, *give(quantity, who)) if modal in (CAN, CANNOT) else None


def _able(changes: Items | None, who: Who = EACH) -> Items | None:
    return changes and (who, CAN, *changes)


g.means(
    "movable",
    lambda quantity, other: _able(exchange(quantity, other)),
    "{quantity} can is (<exchange> <for> | spent (to gain|buy | for)) {other:quantity}",
    "{other:quantity} can is bought|purchased <at a price> {quantity:plain quantity}",
)
g.means(
    "movable",
    lambda sold, asset, rate: _able(at_rate(sold, asset, rate)),
    "({sold:quantity} can is <exchange> [<announced>] <for> {asset} | {asset} can is bought|purchased with "
    "{sold:quantity}) [<announced>] {rate}",
)
g.means(
    "movable",
    lambda quantity, price: _able(bought_singly(quantity, price)),
    "{quantity} can is bought|purchased <at a price> {price:plain quantity} <singly>",
)
g.means(
    "movable",
    lambda votes, price, singly=None: _able(priced_votes(votes, price, singly)),
    "{votes:extra votes} can is bought|purchased|cast [<announced>] <at a price> {price:plain quantity} "
    "[{singly:per vote}]",
    "{votes:extra votes} cost {price:plain quantity} [{singly:per vote}] and [e|it] can is bought|purchased",
)
g.means(
    "movable",
    (AUTHOR, CAN, Withdraw()),
    "<a proposal> can [only] is <withdraw> [only] by (its|the|eir author|proposer | the player who <submit> it)",
)


g.means(
    "movable",
    lambda quantity, change, announced=None: (
        EACH,
        CAN,
        *spend(quantity),
        *([announced] if announced else []),
        TO,
        *change,
    ),
    "{quantity} can is <spend> [{announced}] [by a|its owner|holder|player] to {change}",
)
g.means(
    "movable",
    lambda status: (EACH, CAN, Leave(status)),
    "{status} can is (given up | renounced|resigned|dropped|relinquished)",
)
g.means(
    "movable",
    (AUTHOR, CAN, Withdraw()),
    "(the|a|any player who | whoever) <submit> a proposal can [later|then] <withdraw> it",
    "if e change eir mind about <own proposal> e can <withdraw> it",
)
g.means(
    "movable",
    _moved(Quantity(SAME, CHOSEN), CAN, ANOTHER),
    "that|which player can [freely] (give|transfer|send to | trade with) (each other | one another | other player)",
)
g.means(
    "movable",
    lambda quantity, other: _able(exchange(quantity, other)),
    "(spending|paying {quantity} [<announced>] gain|earn|get|give|buy (a player | e)) {other:quantity}",
    "{other:plain quantity} cost {quantity:plain quantity} and can is bought|purchased",
    "{quantity:plain quantity} [can|shall] buy [e | a player] {other:plain quantity}",
)
g.means(
    "movable",
    lambda quantity, price: _able(bought_singly(quantity, price)),
    "{quantity} cost {price:plain quantity} <singly> and can is bought|purchased",
)
g.means(
    "movable",
    _moved(Quantity(SAME, CHOSEN), CAN, ANOTHER),
    "that|which player can hold|own and [freely] give|transfer|trade [away]",
)
g.means(
    "movable",
    lambda votes, price: _able(priced_votes(votes, price, True)),
    "((each|a|one {votes:one extra vote} cost | the price|cost of a|one|each {votes:one extra vote} is) "
    "{price:plain quantity} | {votes:extra votes} cost {price:plain quantity} <per vote>) [to buy|cast]",
)
g.means("one extra vote", extra_votes(), "extra|additional vote [<on a proposal>]")
g.means(
    "movable",
    lambda asset, price: _able(bought_singly(Quantity(asset, CHOSEN), price)),
    "<about buying> ((each|a|one {asset} cost | the price|cost of a|one|each {asset} is) {price:plain quantity} | "
    "{asset} cost {price:plain quantity} <singly>)",
)
g.means(
    "movable",
    lambda quantity, other: _able(exchange(quantity, other)),
    "a|any player who <spend> {quantity:plain quantity} <announced> <gain> {other:plain quantity}",
    "for each {quantity:plain quantity} [<that>] a player <spend> [<announced>] e <gain> {other:plain quantity}",
)
g.means(
    "movable",
    lambda quantity: _moved(quantity, CAN, ANOTHER),
    "gift|transfer of {quantity} (between player is allowed|permitted | is allowed|permitted [between player])",
)
g.means(
    "movable",
    lambda votes, price: _able(priced_votes(votes, price, True)),
    "{votes:extra votes} is (available | for sale) <at a price> {price:plain quantity} <per vote>",
)
g.means(
    "movable",
    lambda window: (AUTHOR, CAN, Withdraw(), window),
    "<a proposal> {window} can is <withdraw> by its|the|eir author|proposer",
)
g.means(
    "movable",
    lambda asset, price: _able(sold_singly(Quantity(asset, CHOSEN), price)),
    "each {asset} can is sold|redeemed|exchanged|traded [back] [to <bank>] for {price:plain quantity}",
    "{asset} can is sold|redeemed|exchanged|traded [back] [to <bank>] <at a price> {price:plain quantity} <singly>",
)
g.means(
    "movable",
    lambda asset, price: _able(bought_singly(Quantity(asset, CHOSEN), price)),
    "each {asset} can is bought|purchased <at a price> {price:plain quantity}",
)
g.means(
    "movable",
    lambda window: (AUTHOR, CAN, Withdraw(), window),
    "the author|proposer of a {window:stage} proposal can <withdraw> it",
)
g.means("stage", UNTIL_RESOLVED, "unresolved")
g.means("stage", WHILE_OPEN, "open")
g.means("stage", WHILE_PENDING, "undistributed")
g.joins("moved", "{moving} {adjunct}*")
g.means(
    "moving",
    lambda modal, who=ANOTHER: _moved(Quantity(SAME, CHOSEN), modal, who),
    "{modal} [<adverb>] is [<adverb>] given|transferred|traded|gifted [away | to {who} | between|among player]",
)
g.means(
    "moving",
    _moved(Quantity(SAME, CHOSEN), CAN, ANOTHER),
    "is [freely] transferable|tradable|tradeable [between|among player]",
)
