"""How much: a value is a bare number, and a quantity is a value of some currency."""

from fractions import Fraction

from nomicbot.everyday.drafts import Quantity
from nomicbot.everyday.grammar.words import MOST_DICE, g
from nomicbot.everyday.terms import (
    AGAINST,
    CAST,
    CHOSEN,
    EACH,
    FOR,
    POINTS,
    ROLLED,
    Amount,
    Count,
    Dice,
    Extreme,
    Holding,
    Number,
    Pair,
    Rounded,
    Rounding,
    Statistic,
    Variable,
    Votes,
    Who,
    find,
    scaled,
)

MARGIN = Pair("minus", FOR, AGAINST)


def part_of(share: Fraction, value: Amount) -> Amount:
    return scaled(value, share.numerator, share.denominator)


def _dice(count: int = 1, sides: int = 6) -> Dice | None:
    return Dice(sides, count) if 0 < count <= MOST_DICE and 0 < sides <= 10**6 else None


def _between(low: int, high: int) -> Amount | None:
    dice = _dice(1, high - low + 1)
    return dice if low == 1 or not dice else Pair("plus", dice, Number(low - 1))


def _holding(who: Who, balance: str) -> Amount | None:
    """Of one player, or of those who tie for the most or the fewest."""
    match who:
        case Who("each", (*tests, Extreme(asset, most))) if asset == balance:
            return Statistic("highest" if most else "lowest", asset, Who("each", tuple(tests)))
        case Who(role, ()) if role not in ("each", "some"):
            return Holding(balance, role)
    return None


g.means("dice", _dice, "{count} [fair|standard|ordinary] [{sides:number} sided] die|dice")
g.means("dice", _dice, "{count} die|dice with {sides:number} sides|faces", "the die|dice")
g.same("dice", "[a|one] {dice:dice notation} [die]")
g.same("throw", "(a | the | one) [random] roll|throw of|on {dice}", "{dice} [roll|throw]", "rolling {dice}")
g.same("chance", "[the result|outcome|value|total|sum of] {throw}", "the number rolled|shown on {dice}")
g.means("span", _between, "(between {low:signed} and | [from] {low:signed} to|through) {high:signed} [inclusive]")
g.same("chance", "a random [whole] number|integer|amount {span}")
g.means(
    "rolled", ROLLED, "the (result|outcome [of the roll|die] | roll | number|amount|total (rolled | shown | e rolls))"
)

g.means("cast", True, "[[<that>] is] cast|received", "[<that>] it|e [has] get~|receive~")
g.means("votes", lambda choice: Votes(choice), "vote [<cast>] {choice} [<on it>]", "{choice} vote [<cast>] [on <it>]")
g.means("votes", CAST, "[valid] vote|ballot [<cast>] [on <it>]")
g.means("votes", Votes("abstain"), "abstention")
g.same("total", "[the] [total] [number|count of] [the|its] {votes}")
g.means("total", lambda choice: Votes(choice), "(those | the number) [cast] {choice} [<it>]")
g.means("total", MARGIN, "(the | its) [winning|vote] margin [of victory|adoption | by which it <passes>]")
g.means("total", MARGIN, "[the] [number of] [its] (for minus against [vote] | vote for [<it>] minus against [<it>])")
g.means(
    "total",
    MARGIN,
    "[the] difference between [the] [its] [number of] (vote for and against | for and against vote) [<it>]",
)

g.means("which", lambda most: "highest" if most else "lowest", "{most}")
g.means("which", "lowest", "minimum")
g.means("which", "average", "average|mean")
g.means(
    "statistic",
    lambda which, balance, who=EACH: Statistic(which, balance, _pool(who)),
    "{which} [current|existing] {balance} [<among> {who}] [<now>]",
)
g.means(
    "statistic",
    lambda which, who, balance: Statistic(which, balance, _pool(who)),
    "{which} of {who} 's [current] {balance} [<now>]",
)
g.means(
    "statistic",
    lambda which, balance, who=EACH: Statistic(which, balance, _pool(who)),
    "{which} of [all] the {balance} [<among> {who}] [<now>]",
)
g.means("among", True, "of|among", "[currently|then] held by")
g.means("now", True, "at the|that time|moment", "in the game")


def _pool(who: Who) -> Who:
    return Who("each", who.tests) if who.role == "some" else who


g.means("simple value", lambda signed: Number(signed), "{signed} [<asset>]")
g.same("simple value", "{chance}", "{rolled}", "{total}", "[the] [current] {statistic}")
g.means("simple value", lambda balance: Holding(balance, "e"), "eir [current|own|total] {balance}")
g.means("simple value", _holding, "{who} 's [current] {balance}", "the {balance} (of | held by) {who}")
g.means("simple value", _holding, "the {balance} [<that>] {who} <has>")
g.means("simple value", lambda who: Count(_pool(who)), "the [total|current] number of {who}")
g.means("simple value", Variable("proposal"), "(its | the|that proposal 's | the proposal) number")
g.means("simple value", Variable("proposal"), "the number of the|that proposal")
g.means("simple value", Statistic("average", POINTS), "[the] average")
g.same("scaled value", "{value:simple value}")
g.means("scaled value", part_of, "{share} [of] {value:simple value}", "{share:multiple} {value:simple value}")
g.means(
    "scaled value",
    lambda value, number: scaled(value, 1, number) if number else None,
    "{value:simple value} divided by {number}",
)
g.means(
    "scaled value", lambda value, number: scaled(value, number), "{value:simple value} (times | multiplied by) {number}"
)
g.means("plus", "plus", "plus")
g.means("plus", "minus", "minus|fewer")
g.same("exact value", "{value:scaled value}")
g.means(
    "exact value", lambda plus, left, right: Pair(plus, left, right), "{left:scaled value} {plus} {right:scaled value}"
)
g.means(
    "exact value",
    lambda left, right: MARGIN if (left, right) == (FOR, AGAINST) else None,
    "the difference between {left:total} and {right:total}",
)
g.means(
    "value",
    lambda value, rounded=None: Rounded(value, rounded) if rounded else value,
    "{value:exact value} [{rounded}]",
)

# Quantities

g.means("bonus", True, "extra|additional|further|more|bonus|new|free")
g.means("sum", True, "a|the [<bonus> | one time] <payment> of")
g.means(
    "payment", True, "bonus|award|reward|fine|penalty|fee|tax|income|salary|stipend|allowance|wage|grant|prize|gift"
)
g.means("payment", True, "total|sum|cost|price|dividend|pension|payment|deposit|tithe|bounty", "welcome bonus|gift")
g.means(
    "plain quantity",
    lambda asset, count: Quantity(asset, Number(count)),
    "[<sum> | a <bonus> | another | exactly] {count} [<bonus>] {asset}",
    "a {count:number} {asset} <payment>",
)
g.means("plain quantity", lambda asset: Quantity(asset, Number(0)), "no {asset}")
g.means("sized", lambda asset, value: Quantity(asset, value), "{value:chance} {asset}", "{value:total} {asset}")
g.same("sized", "{quantity:plain quantity}")
g.means(
    "sized",
    lambda asset, value: Quantity(asset, value),
    "[a number|amount of] [<bonus>] {asset} (equal|equivalent to | determined|given by) {value}",
    "(as many | the same number of) {asset} as {value}",
    "a random number|amount of {asset} {value:span}",
    "{value:span} {asset} <drawn>",
    "{value:dice} 's worth of {asset}",
)
g.means(
    "sized", lambda asset, value: None if isinstance(value, Number) else Quantity(asset, value), "{value} in {asset}"
)
g.means("sized", lambda value: Quantity(POINTS, value), "a score equal to {value}", "a score of {value}")
g.means(
    "sized",
    lambda asset, who: _of(asset, _holding(who, asset)),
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
g.means("sized", lambda count, asset: Quantity(asset, Number(count)), "{count} of eir [own] {asset}")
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
    lambda share, value: Quantity(value.asset, part_of(share, value)) if isinstance(value, Holding) else None,
    "[<sum>] {share} [of] {value:simple value}",
)
g.means(
    "sized",
    lambda share, asset: Quantity(asset, part_of(share, Holding(asset, "e"))),
    "{share} interest on eir {asset:balance}",
)


def _of(asset: str, amount: Amount | None) -> Quantity | None:
    return Quantity(asset, amount) if amount else None


def _lots(asset: str, number: int = 1, role: Who | None = None) -> Amount | None:
    held = _holding(role, asset) if role else Holding(asset, "e")
    if held is None or not number:
        return None
    return held if number == 1 else Rounded(scaled(held, 1, number), "towards zero")


def _for_each(quantity: Quantity, counted: Amount) -> Quantity | None:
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
g.means("counted", lambda head: Count(_pool(head)) if head.role == "some" and head.tests else None, "{head}")
g.means("sized", _for_each, "{quantity:plain quantity} (for each | per) {counted}")


@g.form(
    "sized",
    "{left:plain quantity} (for each | per) {gained:votes} minus|fewer {right:plain quantity} (for each | per) "
    "{lost:votes}",
)
def _net(left: Quantity, gained: Amount, right: Quantity, lost: Amount) -> Quantity | None:
    one, other = _for_each(left, gained), _for_each(right, lost)
    return (
        Quantity(left.asset, Pair("minus", one.amount, other.amount))
        if one and other and one.asset == other.asset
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
    "[(any | a) [positive] [whole] number|amount of | any [of] | some [or all] [of] | one or more [of]] [eir [own]] "
    "{asset}",
    "as many [of eir] {asset} as e like|wish|want|choose",
    "<at most> {most:count} [of eir [own] | <bonus>] {asset}",
    "(between {least:number} and | [from] {least:number} to) {most:number} [of eir [own]] {asset}",
    "<at least> {least:number} [of eir [own]] {asset}",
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
g.means("sized", lambda share: Quantity(POINTS, part_of(share, Holding(POINTS, "e"))), "{share} interest")
g.means("quantity", _chosen, "any [number|amount of] {asset} [<that>] e <has>")
