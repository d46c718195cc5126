"""Amounts, lengths, times and texts."""

import re
from datetime import UTC, datetime
from fractions import Fraction
from typing import cast

from nomicbot.english.grammar import Span
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, TEXT, TIME, Phrase, Type
from nomicbot.readers.rules.forms.descriptions import HIGHEST, LOWEST, measure
from nomicbot.readers.rules.forms.names import asset_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import GRAMMAR, Forest, Unfit, form, includes
from nomicbot.readers.rules.typed import THING, THINGS, Typed, common, is_thing, many, one
from nomicbot.readers.rules.wordings import Words

MOST_DICE = 1000
LARGEST = 10**15
UNIT = "unit=(second|seconds|minute|minutes|hour|hours|day|days|week|weeks|cycle|cycles|month|months)"
_SIGNS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "\u00d7": "times",
    "multiplied by": "times",
    "/": "divided by",
    "mod": "modulo",
}
_RESULTS = {
    ("plus", "time", "length"): TIME, ("plus", "length", "time"): TIME, ("plus", "length", "length"): LENGTH,
    ("minus", "time", "length"): TIME, ("minus", "time", "time"): LENGTH, ("minus", "length", "length"): LENGTH,
    ("times", "number", "length"): LENGTH, ("times", "length", "number"): LENGTH,
    ("divided by", "length", "number"): LENGTH, ("divided by", "length", "length"): NUMBER,
    ("difference", "time", "time"): LENGTH, ("difference", "length", "length"): LENGTH,
    **{(how, name, name): Type(name) for how in ("lesser", "greater") for name in ("length", "time")},
}  # fmt: skip
_BRACES = re.compile(r"\{([^{}]*)\}")

includes("phrase", "choice", example="1")
includes("choice", "sum", example="1")
includes("choice", "several", example="Bob and Carol")
includes("sum", "product", example="1")
includes("product", "operand", example="1")


@form("atom", "sign=[- | minus | negative] {number}", example="12")
def whole_number(s: Scope, sign: str, number: int) -> Typed:
    if number > LARGEST:
        s.refuse("too large")
    return Typed(p.Number(-number if sign else number), NUMBER)


@form("atom", "sign=[-] !<number> {figure}", example="1d6")
def dice_or_decimal(s: Scope, sign: str, figure: str) -> Typed:
    if len(figure) > 20:
        s.refuse("too large")
    if re.fullmatch(r"\d+\.\d+", figure):
        value = Fraction(sign + figure)
        return Typed(p.Number(value.numerator, value.denominator), NUMBER)
    dice = re.fullmatch(r"(\d+)d(\d+)", figure)
    if not dice or sign:
        s.refuse("no number")
    if not (0 < int(dice[1]) <= MOST_DICE and 0 < int(dice[2]) <= LARGEST):
        s.refuse("too large")
    return Typed(p.Dice(int(dice[1]), int(dice[2])), NUMBER)


def arithmetic(s: Scope, operator: str, left: Typed, right: Typed) -> Typed:
    names = left.type.name, right.type.name
    type_ = NUMBER if names == ("number", "number") else _RESULTS.get((operator, *names))
    if not type_:
        s.refuse("no arithmetic", s.called(left.type), s.called(right.type))
    assets = {left.asset, right.asset} - {""}
    if left.stated and right.stated and len(assets) > 1:
        s.refuse("two currencies", left.asset, right.asset)
    asset = assets.pop() if len(assets) == 1 and not (operator == "divided by" and right.asset) else ""
    stated = bool(asset) and (left.stated or right.stated)
    return Typed(p.Arithmetic(cast(p.Operator, operator), left.node, right.node), type_, asset, stated=stated)


@form("sum", "{left:sum} operator=(plus | minus | '+' | -) {right:product}", example="1 plus 2")
@form(
    "product",
    "{left:product} operator=(times | divided by | modulo | mod | multiplied by | '*' | / | \u00d7) {right:operand}",
    example="2 times 3",
)
@form(
    "operand",
    "the operator=(lesser|greater|smaller|larger|earlier|later|minimum|maximum) of {left:sum} and {right:operand}",
    example="the lesser of 1 and 2",
)
def operation(s: Scope, left: Forest, operator: str, right: Forest) -> Typed:
    operator = _SIGNS.get(operator, operator)
    if operator not in _SIGNS.values():
        operator = "greater" if operator in ("greater", "larger", "later", "maximum") else "lesser"
    return arithmetic(s, operator, s.phrase(left, NUMBER, LENGTH, TIME), s.phrase(right, NUMBER, LENGTH, TIME))


@form("operand", "the difference between {left:sum} and {right:operand}", example="the difference between 1 and 2")
def difference(s: Scope, left: Forest, right: Forest) -> Typed:
    return arithmetic(s, "difference", s.phrase(left, NUMBER, LENGTH, TIME), s.phrase(right, NUMBER, LENGTH, TIME))


@form("operand", "{base:atom} (to the power of {exponent:atom} | squared)", example="2 to the power of 3")
def power(s: Scope, base: Forest, exponent: Forest | None = None) -> Typed:
    number, times = s.node(base, NUMBER), s.node(exponent, NUMBER) if exponent else p.Number(2)
    if isinstance(times, p.Number) and times.over != 1:
        s.refuse("no exponent", at=exponent)
    return Typed(p.Arithmetic("to the power of", number, times), NUMBER)


@form("operand", "twice|double {operand}", example="twice the Pot")
def twice(s: Scope, operand: Forest) -> Typed:
    return arithmetic(s, "times", Typed(p.Number(2), NUMBER), s.phrase(operand, NUMBER, LENGTH))


@form("operand", "half [of] {operand} | (a | {times:number} [-]) {over:fraction} of {operand}", example="a tenth of 45")
def fraction_of(s: Scope, operand: Forest, times: int = 1, over: int = 2) -> Typed:
    whole = s.phrase(operand, NUMBER, LENGTH, THINGS)
    if whole.type not in (NUMBER, LENGTH):
        s.cost += 1
        whole = Typed(p.Count(s.fitted(whole, THINGS).node), NUMBER) if whole.type.many else s.fitted(whole, NUMBER)
    return Typed(p.Share(times, over, whole.node), whole.type, whole.asset)


@form("operand", "{share:atom} (% | percent | per cent) of {operand}", example="10% of 45")
def percentage(s: Scope, share: Forest, operand: Forest) -> Typed:
    part = s.phrase(share, NUMBER)
    if isinstance(part.node, p.Number):
        return fraction_of(s, operand, part.node.value, 100 * part.node.over)
    return arithmetic(s, "times", part._replace(asset=""), fraction_of(s, operand, 1, 100))


GRAMMAR.add("direction", "up", "rounded up", "up", example="rounded up")
GRAMMAR.add("direction", "down", "rounded down", "down", example="rounded down")
GRAMMAR.add(
    "direction",
    "nearest",
    "rounded to the nearest [whole number | integer]",
    "to the nearest",
    example="rounded to the nearest",
)
GRAMMAR.add(
    "direction", "towards_zero", "rounded towards|toward (zero | 0)", "towards zero", example="rounded towards zero"
)


def rounded(typed: Typed, direction: p.Direction | None) -> Typed:
    return typed._replace(node=p.Rounded(typed.node, direction)) if direction else typed


@form("phrase", "{choice} ([,] {direction} | '(' {direction} ')')", example="half of 7, rounded up")
def rounding(s: Scope, choice: Forest, direction: p.Direction) -> Typed:
    return rounded(s.phrase(choice, NUMBER), direction)


@form(
    "choice",
    "{then:sum} [, {direction}] [,] if {condition} [,|;] [and|but] otherwise [,] {otherwise:choice}",
    example="5 if Bob is rich, and otherwise 2",
)
def conditional(
    s: Scope, then: Forest, condition: Forest, otherwise: Forest, direction: p.Direction | None = None
) -> Typed:
    first = s.phrase(then, *([NUMBER] if direction else []))
    with s.enclosed(), s.having(quantified=None):
        test = s.read(condition)
    second = s.phrase(otherwise)
    type_ = common(first.type, second.type) or s.refuse(
        "wrong type", s.called(second.type), s.called(first.type), at=otherwise
    )
    asset = first.asset if second.asset in ("", first.asset) else "" if first.asset else second.asset
    return Typed(p.Conditional(test, rounded(first, direction).node, second.node), type_, asset)


@form(
    "operand",
    "a random [whole] number (from {low:sum} to | between {low:sum} and) {high:operand}",
    example="a random number from 1 to 9",
)
def random_number(s: Scope, low: Forest, high: Forest) -> Typed:
    return Typed(p.RandomNumber(s.node(low, NUMBER), s.node(high, NUMBER)), NUMBER)


@form(
    "operand",
    "a random one of {items:atom} (, {items:atom})* [,] and|or {items:atom}",
    example="a random one of 1, 5 and 10",
)
def pick(s: Scope, items: tuple[Forest, ...]) -> Typed:
    found = [s.phrase(item) for item in items]
    type_: Type | None = found[0].type
    for each in found:
        type_ = type_ and common(type_, each.type)
    if not type_ or is_thing(type_):
        s.cost += 5
        s.refuse("wrong type", s.called(found[-1].type), s.called(found[0].type))
    return Typed(p.Pick(tuple(each.node for each in found)), type_)


@form("operand", "the square root of {operand}", example="the square root of 9")
def square_root(s: Scope, operand: Forest) -> Typed:
    return Typed(p.Root(s.node(operand, NUMBER)), NUMBER)


def members(s: Scope, forest: Forest) -> Typed:
    """Things that are only counted or summed, and so are not what a later pronoun means."""
    known = s.referents
    with s.having(measured=None):
        group = s.phrase(forest, THINGS, many(TEXT), keep="each")
    s.referents = known
    return group


@form("operand", "[the] [total] number of {operand}", example="the number of Monks")
def count(s: Scope, operand: Forest) -> Typed:
    group = members(s, operand)
    if not (group.type.many or group.determiner or group.several):
        s.cost += 1
        s.refuse("wrong type", s.called(group.type), s.called(many(group.type)), at=operand)
    return Typed(p.Count(group.node), NUMBER)


@form("operand", "the number of {atom}", example="the number of eir Hats", cost=1)
def number_held(s: Scope, atom: Forest) -> Typed:
    typed = s.phrase(atom, NUMBER)
    return typed if typed.asset else s.refuse("wrong type", s.called(NUMBER), s.called(THINGS), at=atom)


@form(
    "operand",
    f"[the] how=(total [of the] | average [of the] | median [of the] | sum of [the] | {HIGHEST}|{LOWEST})"
    f" {{amount:operand}} of|among {{over:others}}",
    example="the total points of the players",
)
def aggregate(s: Scope, how: str, amount: Forest, over: Forest) -> Typed:
    group = members(s, over)
    s.cost += not (group.type.many or group.several)
    selected = s.selection(group)
    how = how.split()[0]
    how = "highest" if how in HIGHEST.split("|") else "lowest" if how in LOWEST.split("|") else how
    member = Typed(p.Variable(selected.variable), Type(selected.kind))
    each = measure(s, amount, member, NUMBER, LENGTH, *([TIME] if how in ("highest", "lowest") else []))
    return each._replace(node=p.Aggregate("total" if how.startswith("sum") else how, each.node, selected))  # type: ignore[arg-type]


@form("operand", "[the] unit=(words|lines|characters) in|of {operand}", example="the words in the Motto")
def pieces(s: Scope, unit: str, operand: Forest) -> Typed:
    return Typed(p.Pieces(unit, s.node(operand, TEXT)), many(TEXT))  # type: ignore[arg-type]


@form(
    "operand",
    "the number of times [that] {part:atom} occurs in {operand}",
    example='the number of times that "ho" occurs in the Motto',
)
def occurrences(s: Scope, part: Forest, operand: Forest) -> Typed:
    return Typed(p.Occurrences(s.node(part, TEXT), s.node(operand, TEXT)), NUMBER)


@form("operand", "{atom} {currency}", example="5 points", cost=1)
def denominated(s: Scope, atom: Forest, currency: Words) -> Typed:
    return s.phrase(atom, NUMBER)._replace(asset=asset_of(s, currency), stated=True)


@form("operand", f"({{amount:atom}} | a) {UNIT}", example="2 days")
def length(s: Scope, unit: str, amount: Forest | None = None) -> Typed:
    size = s.node(amount, NUMBER) if amount else p.Number(1)
    if unit.startswith("month"):
        days = (
            p.Number(30 * size.value, size.over)
            if isinstance(size, p.Number)
            else p.Arithmetic("times", p.Number(30), size)
        )
        return Typed(p.Length(days, "days"), LENGTH)
    return Typed(p.Length(size, cast(p.Unit, unit.removesuffix("s") + "s")), LENGTH)


@form("operand", "the end of (the|this period=(cycle|day|week) | period=today)", example="the end of the cycle")
def end_of_period(s: Scope, period: str) -> Typed:
    return Typed(p.Clock(f"end of the {period.removeprefix('to')}"), TIME)  # type: ignore[arg-type]


@form(
    "atom",
    "reading=(now | the current time | the time of day | the day of the month | the [current] cycle|day|week number)",
    example="now",
)
def clock(s: Scope, reading: str) -> Typed:
    reading = reading.removeprefix("the ").removeprefix("current ")
    if reading in ("now", "time"):
        return Typed(p.Clock("now"), TIME)
    return Typed(p.Clock(reading), LENGTH if reading == "time of day" else NUMBER)  # type: ignore[arg-type]


def minute_of(s: Scope, figure: str) -> int:
    found = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", figure) or s.refuse("no clock time")
    return 60 * int(found[1]) + int(found[2])


@form("atom", "!<number> {figure} [utc]", example="18:00", cost=1)
def clock_time(s: Scope, figure: str) -> Typed:
    return Typed(p.Length(p.Number(minute_of(s, figure)), "minutes"), LENGTH)


@form(
    "sum", "{length:product} (side=(after|before) {time:operand} | side=(ago | from now))", example="2 days ago", cost=1
)
def time_away(s: Scope, length: Forest, side: str, time: Forest | None = None) -> Typed:
    away = s.phrase(length, LENGTH)
    start = s.phrase(time, TIME) if time else Typed(p.Clock("now"), TIME)
    return arithmetic(s, "minus" if side in ("before", "ago") else "plus", start, away)


@form(
    "atom",
    "({day:figure} [of] {month} | {month} {day:figure}) [,] {year:number} [at {figure} [utc]]",
    example="1 January 2030 at 06:00",
)
def date(s: Scope, day: str, month: int, year: int, figure: str = "0:00") -> Typed:
    try:
        midnight = datetime(year, month, int(day.rstrip("stndrh")), tzinfo=UTC)
    except (ValueError, OverflowError):
        s.refuse("no date")
    return (
        Typed(p.Date(int(midnight.timestamp()) + 60 * minute_of(s, figure)), TIME)
        if 1970 <= year < 3000
        else s.refuse("no date")
    )


@form(
    "operand",
    f"the number of {UNIT} (since {{start:operand}} | from {{start:sum}} to {{end:operand}})",
    example="the number of days since the Curfew",
)
def time_since(s: Scope, unit: str, start: Forest, end: Forest | None = None) -> Typed:
    began = s.node(start, TIME)
    passed = p.Arithmetic("minus", s.node(end, TIME) if end else p.Clock("now"), began)
    return Typed(p.Rounded(p.Arithmetic("divided by", passed, length(s, unit).node), "down"), NUMBER)


@form("atom", "{quoted}", example='"Long live {the Chair}"')
def quotation(s: Scope, quoted: Span) -> Typed:
    text, at = s.shared.text, quoted.start
    parts: list[str | Phrase] = []
    for found in _BRACES.finditer(text, *quoted):
        parts.append(text[at : found.start()])
        with s.enclosed(), s.having(quantified=None, matching=False):
            parts.append(s.node(s.shared.parse("phrase", Span(*found.span(1)))))
        at = found.end()
    parts.append(text[at : quoted.end])
    if any(isinstance(part, str) and re.search("[{}]", part) for part in parts):
        raise Unfit("braces", quoted)
    squeezed = (re.sub(r"\s+", " ", part) if isinstance(part, str) else part for part in parts if part != "")
    return Typed(p.Text(tuple(squeezed)), TEXT)


# An amount of a currency


@form("money", "{sum} {currency} [[,] {direction} | '(' {direction} ')']", example="(1 plus 2) points")
@form("money", "[a number of] {currency} equal to {sum:phrase}", example="points equal to the Pot")
def money(s: Scope, sum: Forest, currency: Words, direction: p.Direction | None = None) -> Typed:
    amount, asset = s.phrase(sum, NUMBER), asset_of(s, currency)
    if amount.stated and amount.asset != asset:
        s.refuse("two currencies", amount.asset, asset)
    return rounded(amount, direction)._replace(asset=asset)


@form(
    "money",
    "[{base:sum} operator=(plus|minus)] {atom} {currency} (for &each {things:operand}"
    " | for each ({held:currency} | tile|tiles) [that] {owner:atom} (has | own~ | hold~))",
    example="2 points for each Monk",
    cost=2,
)
def for_each_one(
    s: Scope, atom: Forest, currency: Words, things: Forest | None = None, held: Words = (),
    owner: Forest | None = None, base: Forest | None = None, operator: str = "",
) -> Typed:  # fmt: skip
    """`for each` multiplies, so it binds tighter than `plus`."""
    first = s.phrase(base, NUMBER) if base else None
    rate = s.phrase(atom, NUMBER)
    if things:
        count: Phrase = p.Count(members(s, things).node)
    else:
        whose = s.node(cast(Forest, owner), THING if held else p.PLAYER)
        count = p.Holding(asset_of(s, held), whose) if held else p.Property("player", "number of Tiles", whose)
    product = Typed(p.Arithmetic("times", rate.node, count), NUMBER, asset_of(s, currency))
    if not first:
        return product
    return arithmetic(s, operator, first, product._replace(stated=True))._replace(asset=product.asset)


@form("money", "a {currency}", example="a Hat")
def one_of_a_currency(s: Scope, currency: Words) -> Typed:
    return Typed(p.Number(1), NUMBER, asset_of(s, currency))


@form("money", "{phrase}", example="half of eir points", cost=1)
def share_of_a_holding(s: Scope, phrase: Forest) -> Typed:
    typed = s.phrase(phrase, NUMBER)
    if len(chosen := {each.currency for each in p.walk(typed.node) if isinstance(each, p.Held)}) == 1:
        return Typed(p.Sum(typed.node, s.again(chosen.pop())), NUMBER)
    if not typed.asset and isinstance(typed.node, p.Number):
        typed = typed._replace(asset=s.asset)
    return typed if typed.asset else s.refuse("no currency")


def amount_for(s: Scope, forest: Forest, type_: Type, asset: str = "") -> Typed:
    """A phrase to store in a place. An amount of one currency is not put in another by mistake."""
    typed = s.phrase(forest, type_)
    if asset and isinstance(typed.node, p.Number) and typed.asset not in ("", asset):
        s.refuse("wrong type", typed.asset, asset, at=forest)
    return typed._replace(type=one(typed.type)) if not type_.many else typed
