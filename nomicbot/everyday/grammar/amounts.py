"""How much, as a bare number: figures, dice, tallies of votes, and scores."""

from fractions import Fraction

from nomicbot.everyday.grammar.words import MOST_DICE, g
from nomicbot.everyday.terms import (
    AGAINST,
    CAST,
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


def holding_of(who: Who, balance: str) -> Amount | None:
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
g.same("throw", "(a | the | one) [random|single] roll|throw of|on {dice}", "{dice} [roll|throw]", "rolling {dice}")
g.same("chance", "[the result|outcome|value|total|sum of] {throw}", "the number rolled|shown on {dice}")
g.means("by the speaker", True, "[<that> is] rolled|thrown|made by the speaker")
g.same("chance", "[the result|outcome of] {throw} <by the speaker>")
g.means("span", _between, "(between {low:signed} and | [from] {low:signed} to|through) {high:signed} [inclusive]")
g.same("chance", "a random [whole] number|integer|amount {span}")
g.means(
    "rolled",
    ROLLED,
    "the (result|outcome|sum|total [of the roll|die|dice] | roll | "
    "number|amount|total (rolled | shown | e rolls | that comes up | it shows | on the die))",
    "whatever (e roll~ | comes up | is rolled | the die shows)",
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
    "[the] difference between [the] [its] [number of] (vote [cast] for [<it>] and against | for and against vote) "
    "[<it>]",
    "[the|its] net [number of] [for] vote [in [its] favour]",
)

g.means("which", lambda most: "highest" if most else "lowest", "{most}")
g.means("which", "lowest", "minimum")
g.means("which", "average", "average|mean")
g.means(
    "statistic",
    lambda which, balance, who=EACH: Statistic(which, balance, pool(who)),
    "{which} [current|existing] {balance} [<among> {who}] [<now>]",
)
g.means(
    "statistic",
    lambda which, who, balance: Statistic(which, balance, pool(who)),
    "{which} of {who} 's [current] {balance} [<now>]",
)
g.means(
    "statistic",
    lambda which, balance, who=EACH: Statistic(which, balance, pool(who)),
    "{which} of [all] the {balance} [<among> {who}] [<now>]",
)
g.means("among", True, "of|among|amongst|across", "[currently|then] held by")
g.means("now", True, "at the|that time|moment|point", "in the game", "at the time e join~")


def pool(who: Who) -> Who:
    return Who("each", who.tests) if who.role == "some" else who


g.means("simple value", lambda signed: Number(signed), "{signed} [<asset>]")
g.same("simple value", "{chance}", "{rolled}", "{total}", "[the] [current] {statistic}")
g.same("simple value", "{holding:own holding}")
g.means("simple value", holding_of, "{who} 's [current] {balance}", "the {balance} (of | held by) {who}")
g.means("simple value", holding_of, "the {balance} [<that>] {who} <has>")
g.means(
    "simple value", lambda who: holding_of(who, POINTS) if find(Extreme, who) else None, "<only points> that of {who}"
)
g.means("simple value", lambda who: Count(pool(who)), "the [total|current] number of {who}")
g.means("simple value", Variable("proposal"), "(its | the|that proposal 's | the proposal) number")
g.means("simple value", Variable("proposal"), "the number of the|that proposal")
g.means("simple value", Statistic("average", POINTS), "[the] average")
g.means("scale", lambda number: Fraction(1, number) if number else None, "divided by {number}")
g.means("scale", lambda number: Fraction(number), "(times | multiplied by) {number}")
g.same("prefixed value", "{value:simple value}")
g.means("prefixed value", part_of, "{share} [of] {value:simple value}", "{share:multiple} {value:simple value}")
g.same("scaled value", "{value:prefixed value}")
g.means("scaled value", part_of, "{value:simple value} {share:scale}")
g.means("plus", "plus", "plus")
g.means("plus", "minus", "minus|fewer")
g.same("exact value", "{value:scaled value}")
g.means(
    "exact value",
    lambda plus, left, right: Pair(plus, left, right),
    "{left:scaled value} {plus} {right:prefixed value}",
)
g.means(
    "exact value",
    lambda plus, left, right, scale: part_of(scale, Pair(plus, left, right)),
    "{left:simple value} {plus} {right:simple value} , [all] {scale}",
)
g.means(
    "simple value",
    lambda left, right: Pair("minus", left, right),
    "the amount|number|margin by which {left:total} exceed~|outnumber~ {right:total}",
)
g.means(
    "simple value",
    lambda own, top: Pair("minus", top, own) if top.which == "highest" and own.asset == top.asset else None,
    "the difference|gap between ({own:own holding} and the {top:statistic} | "
    "the {top:statistic} and {own:own holding})",
)
g.means("own holding", lambda balance: Holding(balance, "e"), "eir [current|own|total] {balance}")
g.means(
    "simple value",
    lambda left, right: MARGIN if (left, right) == (FOR, AGAINST) else None,
    "the difference between {left:total} and {right:total}",
)
g.means(
    "value",
    lambda value, rounded=None: Rounded(value, rounded) if rounded else value,
    "{value:exact value} [{rounded}]",
)


g.means("simple value", lambda balance: Holding(balance, "e"), "whatever {balance} e <has>")
g.means("rolled", ROLLED, "<about dice> eir sum|roll|result")
