"""How much of what: a value of some currency, or a number that a player chooses."""

import re
from collections.abc import Iterator
from fractions import Fraction

from nomicbot.everyday.drafts import SAME, Quantity
from nomicbot.everyday.grammar.amounts import MARGIN, holding_of, part_of, pool
from nomicbot.everyday.grammar.words import g
from nomicbot.everyday.parsing import Parser
from nomicbot.everyday.terms import (
    AGAINST,
    CHOSEN,
    FOR,
    POINTS,
    ROLLED,
    Amount,
    Count,
    Holding,
    Number,
    Pair,
    Rounded,
    Rounding,
    Statistic,
    Votes,
    Who,
    find,
    scaled,
)

g.means("bonus", True, "extra|additional|further|more|bonus|new|free")
g.means("sum", True, "a|the [<bonus> | one time|off | <kind of payment>] <payment> of")
g.means(
    "kind of payment",
    True,
    "basic|flat|small|modest|welcome|welcoming|signing|starting|starter|joining|consolation|participation|voting|"
    "judging|judicial|filing|submission|wealth|income|upkeep|maintenance|welfare|universal|regular|fixed",
    "universal basic",
    "catch|sign up",
)
g.means(
    "payment", True, "bonus|award|reward|fine|penalty|fee|tax|income|salary|stipend|allowance|wage|grant|prize|gift"
)
g.means(
    "payment",
    True,
    "total|sum|cost|price|dividend|pension|payment|tithe|bounty|charge|levy|subsidy|handout|rent|upkeep|toll|"
    "honorarium|boost",
)
g.means(
    "plain quantity",
    lambda asset, count: Quantity(asset, Number(count)),
    "[<sum> | a <bonus> | another | exactly | a flat] {count} [<bonus>] [<bonus> | consolation|participation|penalty] "
    "{asset} [more|extra]",
    "a [<bonus>] {count:number} {asset} [<kind of payment>] <payment>",
)
g.means("plain quantity", lambda asset: Quantity(asset, Number(0)), "no {asset}")
g.means(
    "sized",
    lambda asset, value: Quantity(asset, value),
    "[<sum>] {value:chance} [<bonus>] {asset}",
    "{value:total} {asset}",
)
g.same("sized", "{quantity:plain quantity}")
g.means(
    "sized",
    lambda asset, value: Quantity(asset, value),
    "[a number|amount|quantity of | a <payment> of|in] [<bonus>] {asset} "
    "(equal|equivalent [in number] to | determined|given by | equalling|matching) {value}",
    "(as many | the same number of) {asset} as {value}",
    "a (random | randomly chosen|selected|generated) [whole] number|amount of {asset} {value:span}",
    "a [whole] number|amount of {asset} (<drawn> {value:span} | {value:span} <drawn>)",
    "[anywhere] {value:span} {asset} <drawn>",
    "({value:dice} | {value:throw}) 's worth of {asset}",
)
g.means(
    "sized",
    lambda asset, value: None if isinstance(value, Number) else Quantity(asset, value),
    "[<sum> | a <payment> equal to] {value} in {asset}",
)
g.means("sized", lambda value: Quantity(POINTS, value), "a score equal to {value}", "a score of {value}")
g.means(
    "sized",
    lambda value: Quantity(POINTS, value),
    "<only points> (a [<bonus> | <kind of payment>] <payment> | interest) equal to {value}",
)
g.means(
    "sized",
    lambda multiple, asset: Quantity(asset, part_of(multiple, ROLLED)),
    "({multiple} | {multiple:share}) that|as many {asset}",
)
g.means(
    "sized",
    lambda asset, who: _of(asset, holding_of(who, asset)),
    "(as many | the same [number of]) {asset:balance} as {who} [<has>]",
)
g.means(
    "sized", lambda asset, votes: Quantity(asset, votes), "as many {asset} as (there is | it get~|receive~|has) {votes}"
)
g.means("sized", lambda asset, who: Quantity(asset, Count(who)), "as many {asset} as there is {who}")
g.means("sized", lambda asset, dice: Quantity(asset, dice), "as many {asset} as {dice} show")
g.means(
    "sized", lambda asset: Quantity(asset, ROLLED), "(that many | that number of | the resulting number of) {asset}"
)
g.means(
    "sized", lambda asset: Quantity(asset, ROLLED), "(the number of {asset} rolled|shown | as many {asset} as e roll~)"
)
g.means("sized", lambda asset: Quantity(asset, ROLLED), "(the same | a equal) number|amount of {asset}")
g.means(
    "sized",
    lambda count, asset: Quantity(asset, Number(count)),
    "{count} (of eir [own] {asset} | {asset} (in|from eir [own] possession | of eir own | [<that>] e own|hold))",
)
g.means(
    "sized",
    lambda balance: Quantity(balance, Holding(balance, "e")),
    "all [of] eir [own] {balance}",
    "eir entire|whole {balance}",
)
g.means(
    "sized",
    lambda value, share=Fraction(1): Quantity(value.asset, part_of(share, value)),
    "[{share} [of]] the [current] {value:statistic}",
)
g.means(
    "sized",
    lambda share, value: (
        Quantity(value.asset, part_of(share, value)) if isinstance(value, Holding | Statistic) else None
    ),
    "[<sum>] {share} [of] {value:simple value}",
)
g.means("sized", lambda value: Quantity(POINTS, value) if find(Votes, value) else None, "<only points> <sum> {value}")
g.means("sized", lambda count: Quantity(SAME, Number(count)), "{count:number} of em|it")
g.means(
    "sized",
    lambda share, asset: Quantity(asset, part_of(share, Holding(asset, "e"))),
    "{share} interest on eir {asset:balance}",
)


def _of(asset: str, amount: Amount | None) -> Quantity | None:
    return Quantity(asset, amount) if amount else None


def _lots(asset: str, number: int = 1, role: Who | None = None) -> Amount | None:
    held = holding_of(role, asset) if role else Holding(asset, "e")
    if held is None or not number:
        return None
    return held if number == 1 else Rounded(scaled(held, 1, number), "towards zero")


def for_each(quantity: Quantity, counted: Amount) -> Quantity | None:
    return (
        Quantity(quantity.asset, scaled(counted, quantity.amount.value))
        if isinstance(quantity.amount, Number)
        else None
    )


g.same("counted", "{votes}")
g.means(
    "counted",
    _lots,
    "[full] [{number}] [full] {asset} [[<that>] {role:pronoun} <has> | held|owned | in eir possession]",
)
g.means("counted", lambda noun, qualifier=(): Count(Who("each", (*noun, *qualifier))), "{noun} [{qualifier}]")
g.means("counted", Pair("greater", Pair("minus", AGAINST, FOR), Number(0)), "vote by which it <fails>")
g.means("counted", MARGIN, "vote by which it <passes>", "vote of|in its [winning] margin")
g.means("counted", lambda head: Count(pool(head)) if head.role == "some" and head.tests else None, "{head}")
g.means("sized", for_each, "{quantity:plain quantity} (for each | per) {counted}")


@g.form(
    "sized",
    "{left:plain quantity} (for each | per) {gained:votes} minus|fewer ({right:plain quantity} | {right:bare number}) "
    "(for each | per) "
    "{lost:votes}",
)
def _net(left: Quantity, gained: Amount, right: Quantity, lost: Amount) -> Quantity | None:
    one, other = for_each(left, gained), for_each(right, lost)
    return (
        Quantity(left.asset, Pair("minus", one.amount, other.amount))
        if one and other and other.asset in (one.asset, SAME)
        else None
    )


g.means(
    "bound",
    lambda signed: (None, signed),
    "([up] to | with) a maximum|limit|cap of {signed} [<asset>]",
    "capped at {signed} [<asset>]",
)
g.means("bound", lambda signed: (None, signed), "[but] (no|not|never more than | at most) {signed} [<asset>]")
g.means(
    "bound",
    lambda signed: (signed, None),
    "([down] to | with) a minimum|floor of {signed} [<asset>]",
    "minimum {signed}",
)
g.means(
    "bound",
    lambda signed: (signed, None),
    "[but] (no|not|never (fewer than | [going] below) | at least) {signed} [<asset>]",
)
g.means("bound", (0, None), "if [that|this|it is] positive")


@g.form("quantity", "{sized} [{rounded}] [{bound}]")
def _quantity(
    sized: Quantity, rounded: Rounding | None = None, bound: tuple[int | None, int | None] = (None, None)
) -> Quantity:
    return Quantity(sized.asset, Rounded(sized.amount, rounded) if rounded else sized.amount, *bound)


def _chosen(asset: str, least: int | None = None, most: int | None = None) -> Quantity:
    return Quantity(asset, CHOSEN, least, most)


g.means(
    "quantity",
    _chosen,
    "[(any | a) [positive|chosen|specified|stated] [whole|integer] number|amount|quantity of | any [of] | "
    "some [or all] [of] | one or more [of]] [eir [own]] "
    "{asset}",
    "as many [of eir [own]] {asset} as e like|wish|want|choose|please",
    "(any or all | a portion|part | any portion|part) of eir [own] {asset}",
    "[<sum> | any [whole] number|amount of] <at most> {most:count} [of eir [own] | <bonus>] {asset}",
    "any [whole] number|amount of [eir [own]] {asset} (from {least:number} to | between {least:number} and) "
    "{most:number}",
    "[<sum> | anywhere] (between {least:number} and | [from] {least:number} to) {most:number} [of eir [own]] {asset}",
    "<at least> {least:number} [of eir [own]] {asset}",
    "as many as {most:number} [of eir [own]] {asset}",
)
g.means("quantity", lambda asset, number: _chosen(asset, number + 1), "more than {number} [of eir [own]] {asset}")
g.means(
    "quantity",
    lambda sized: Quantity(sized.asset, CHOSEN, ceiling=sized.amount) if find(Holding, sized) else None,
    "<at most> {sized}",
)
g.means(
    "sized",
    lambda asset, value: Quantity(asset, value) if isinstance(value, Pair) else None,
    "{value:exact value} {asset}",
)
g.means(
    "sized",
    lambda share: Quantity(POINTS, part_of(share, Holding(POINTS, "e"))),
    "<only points> ({share} interest | interest of|at {share} | a {share} tax|levy | a tax|levy of {share})",
)
g.means(
    "sized",
    lambda share: Quantity(SAME, part_of(share, Holding(SAME, "e"))),
    "{share} of (it|em | <only points> those|these point)",
)
g.means(
    "sized",
    lambda share, asset: Quantity(asset, part_of(share, Holding(asset, "e"))),
    "(a {share} tax|levy | a tax|levy of {share} | interest of|at {share} | {share} tax) on eir {asset:balance}",
)
g.means("quantity", _chosen, "[any [number|amount of | of the]] {asset} ([<that>] e <has> | in eir possession)")
g.means(
    "payment",
    True,
    "consolation|compensation|incentive|windfall|royalty|commission|rebate|refund|endowment|purse|ration|present",
    "payout|paycheck|pay|benefit|relief|remuneration|allotment|allocation|amount|deduction|surcharge|dues|premium",
    "head start",
    "top up",
)
g.means(
    "sized",
    lambda quantity, value: for_each(quantity, value),
    "{quantity:plain quantity} (times | multiplied by) {value:total}",
)
g.means(
    "counted", MARGIN, "<for votes> (in excess of | over | beyond) (the|its [number of] <against> | those against [it])"
)
g.means("counted", MARGIN, "vote by which (for [vote] | [the] <for votes>) exceed~|outnumber~ [the|those] <against>")
g.means(
    "sized",
    lambda number, more, asset, who: (
        (held := holding_of(who, asset))
        and Quantity(asset, Pair("plus" if more == ">" else "minus", held, Number(number)))
    ),
    "{number} ({more} {asset} | {asset} {more}) than {who} [<has>]",
)
g.means(
    "sized",
    lambda which, balance, rounded, who: Quantity(balance, Rounded(Statistic(which, balance, pool(who)), rounded)),
    "the {which} {balance} {rounded} <among> {who}",
)
g.means(
    "sized",
    lambda value, share=Fraction(1): Quantity(POINTS, part_of(share, value)) if isinstance(value, Pair) else None,
    "<only points> [{share} [of]] {value:simple value}",
)
g.means("quantity", _chosen, "(a | any) number|amount of [eir [own]] {asset} , <at most> {most:number} <pause>")
g.means("pause", True, ",")


_MEASURED = r"equal|for each|per |as many|the same"
"""An award that is only measured by eir holding may not come out of it."""


@g.terminal("whose")
def whose(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    """Whether the quantity ahead is out of the player's own holding."""
    end = max((end for end, _ in parser.read("quantity", at)), default=at)
    said = parser.said(at, end)
    if not (own := re.search(r"\beir\b|\be (?:has|own|hold)", said)) or not re.search(_MEASURED, said):
        yield at, bool(own)
