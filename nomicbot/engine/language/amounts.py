"""Amounts, texts and times."""

import operator
import re
from collections.abc import Callable
from math import isqrt
from typing import Any

from nomicbot import times
from nomicbot.engine import calendar, holdings
from nomicbot.engine.faults import RuleFault
from nomicbot.engine.language import history, things
from nomicbot.engine.language.descriptions import each_of
from nomicbot.engine.language.scope import STEPS, Closure, Scope, closure
from nomicbot.engine.language.values import Amount, Money, Span, Time, empty, folded, members, ratio, rounded
from nomicbot.meaning.language import phrases as core

LONGEST_TEXT = 100_000
_MOST_BITS = 400

_MOST_SHOWN = 10


def _remainder(whole: Amount, divisor: Amount) -> Amount:
    return whole % divisor if divisor else 0


def _power(base: Amount, exponent: Amount) -> Amount:
    """Only a whole exponent keeps arithmetic exact, so any other is rounded towards zero."""
    count = abs(int(exponent))
    if count * (max(abs(base.numerator), base.denominator).bit_length() - 1) > _MOST_BITS:
        raise RuleFault("a number in it has grown too large")
    power: Amount = base**count
    return power if exponent >= 0 else ratio(1, power)


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "plus": operator.add, "minus": operator.sub, "times": operator.mul, "divided by": ratio,
    "lesser": min, "greater": max, "modulo": _remainder, "to the power of": _power,
    "difference": lambda left, right: abs(left - right),
}  # fmt: skip
_SECONDS = {"seconds": 1, "minutes": times.MINUTE, "hours": times.HOUR, "days": times.DAY, "weeks": 7 * times.DAY}
_WORD = re.compile(r"\w+(?:['\u2019-]\w+)*")


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def text_of(s: Scope, value: Any) -> str:
    text = value if type(value) is str else things.shown(s.state, value) if value != () else ""
    s.charge(STEPS, 1 + len(text) // 100)
    return text


@closure.register
def _number(node: core.Number) -> Closure:
    value = ratio(node.value, node.over)
    return lambda s: value


@closure.register
def _holding(node: core.Holding) -> Closure:
    asset, of = node.asset, closure(node.of)

    def holding(s: Scope) -> Amount:
        owners = of(s)
        if len(owners) == 1:
            return things.balance(s.state, owners[0], asset)
        s.charge(STEPS, 2 * len(owners))
        return sum(things.balance(s.state, owner, asset) for owner in owners)

    return holding


@closure.register
def _held(node: core.Held) -> Closure:
    currency, of = closure(node.currency), closure(node.of)
    return lambda s: sum(things.balance(s.state, owner, asset.name) for asset in currency(s)[:1] for owner in of(s))


@closure.register
def _sum(node: core.Sum) -> Closure:
    amount, currency = closure(node.amount), closure(node.currency)
    return lambda s: next((Money(amount(s) or 0, asset.name) for asset in currency(s)), Money(0, core.POINTS))


@closure.register
def _position(node: core.Position) -> Closure:
    of, within = closure(node.of), closure(node.within)

    def position(s: Scope) -> int:
        wanted, row = [*map(folded, members(of(s))[:1])], members(within(s))
        s.charge(STEPS, len(row) // 4)
        return next((place for place, member in enumerate(row, 1) if folded(member) in wanted), 0)

    return position


def _calculate(name: str, left: Any, right: Any) -> Any:
    """A time or a length keeps its type, so that it is written as one."""
    left, right = 0 if left == () else left, 0 if right == () else right
    result = _OPERATORS[name](left, right)
    if result.numerator.bit_length() + result.denominator.bit_length() > _MOST_BITS:
        raise RuleFault("a number in it has grown too large")
    types = type(left), type(right)
    if Time in types:
        return Span(result) if types == (Time, Time) and name in ("minus", "difference") else Time(result)
    return Span(result) if Span in types and (name, types) != ("divided by", (Span, Span)) else result


@closure.register
def _arithmetic(node: core.Arithmetic) -> Closure:
    name, left, right = node.operator, closure(node.left), closure(node.right)
    return lambda s: _calculate(name, left(s), right(s))


@closure.register
def _share(node: core.Share) -> Closure:
    share, of = ratio(node.times, node.over), closure(node.of)
    return lambda s: _calculate("times", share, of(s))


@closure.register
def _rounded(node: core.Rounded) -> Closure:
    amount = closure(node.amount)
    return lambda s: rounded(amount(s) or 0, node.direction)


@closure.register
def _dice(node: core.Dice) -> Closure:
    faces = range(1, max(node.sides, 1) + 1)

    def roll(s: Scope) -> int:
        thrown = [s.draw(f"1d{node.sides}", faces) for _ in range(node.count)]
        each = f" ({' + '.join(map(str, thrown))})" if 1 < len(thrown) <= _MOST_SHOWN else ""
        show(s, f"The roll of {node.count}d{node.sides} is {sum(thrown)}{each}.")
        return sum(thrown)

    return roll


def show(s: Scope, line: str) -> None:
    """To the player whose action it is. An application's draws are published in their own way."""
    context = s.context
    own = s.strict and context.action and context.drawn is None and not (context.secret or context.dry)
    if own and context.counts.get(f"{context.cause}/shown", 0) < _MOST_SHOWN:
        context.nth("shown")
        context.said.append(line)


@closure.register
def _pick(node: core.Pick) -> Closure:
    items = [closure(item) for item in node.items]
    return lambda s: items[s.draw(f"one of {len(items)}", range(1, len(items) + 1)) - 1](s)


@closure.register
def _root(node: core.Root) -> Closure:
    of = closure(node.of)
    return lambda s: ratio(isqrt(max(0, int((of(s) or 0) * 10**12))), 10**6)


@closure.register
def _random_number(node: core.RandomNumber) -> Closure:
    ends = closure(node.low), closure(node.high)

    def number(s: Scope) -> int:
        low, high = sorted(int(end(s)) for end in ends)
        if max(-low, high) > holdings.MOST:
            raise RuleFault("a number in it has grown too large")
        drawn = s.draw(f"a number from {low} to {high}", range(low, high + 1))
        show(s, f"The draw from {low} to {high} is {drawn}.")
        return drawn

    return number


@closure.register
def _count(node: core.Count) -> Closure:
    of = closure(node.of)
    return lambda s: len(members(of(s)))


@closure.register
def _aggregate(node: core.Aggregate) -> Closure:
    amount, over = closure(node.amount), closure(node.over)

    def aggregate(s: Scope) -> Any:
        amounts = [amount(s) for _ in each_of(s, node.over, members(over(s)))]
        if not amounts:
            return 0
        if node.how in ("highest", "lowest"):
            return max(amounts) if node.how == "highest" else min(amounts)
        if node.how == "median":
            amounts = sorted(amounts)[(len(amounts) - 1) // 2 : len(amounts) // 2 + 1]
        total = 0
        for each in amounts:
            total = _calculate("plus", total, each)
        return total if node.how == "total" else _calculate("divided by", total, len(amounts))

    return aggregate


@closure.register
def _times(node: core.Times) -> Closure:
    each = closure(node.total or core.Number(1))
    return lambda s: sum(each(s) for _ in history.during(s, node.act, node.window))


@closure.register
def _latest(node: core.Latest) -> Closure:
    return lambda s: next((Time(time) for (time, _), _ in history.found(s, node.act)), empty(core.TIME))


@closure.register
def _clock(node: core.Clock) -> Closure:
    readings: dict[str, Closure] = {
        "now": lambda s: Time(s.context.now),
        "time of day": lambda s: Span(s.context.now % times.DAY),
        "day of the month": lambda s: (s.context.now - times.month_start(s.context.now)) // times.DAY + 1,
        "end of the cycle": lambda s: Time(calendar.next_cycle(s.kernel)),
        "end of the day": lambda s: Time(s.state.get("game", "", "start") + (history.day(s.kernel) + 1) * times.DAY),
        "end of the week": lambda s: Time(times.next_week(s.context.now)),
        "day number": lambda s: history.day(s.kernel) + 1,
    }
    return readings.get(node.reading) or (lambda s: s.state.get("game", "", node.reading, 1))


@closure.register
def _date(node: core.Date) -> Closure:
    return lambda s: Time(node.time)


@closure.register
def _length(node: core.Length) -> Closure:
    amount, seconds = closure(node.amount), _SECONDS.get(node.unit)
    return lambda s: Span((amount(s) or 0) * (seconds or calendar.cycle(s.kernel)))


@closure.register
def _text(node: core.Text) -> Closure:
    parts = [part if isinstance(part, str) else closure(part) for part in node.parts]

    def text(s: Scope) -> str:
        whole = "".join(part if isinstance(part, str) else things.shown(s.state, part(s)) for part in parts)
        if len(whole) > LONGEST_TEXT:
            raise RuleFault(f"a text in it is longer than {LONGEST_TEXT:,} characters")
        return text_of(s, whole)

    return text


@closure.register
def _option(node: core.Option) -> Closure:
    return lambda s: node.name


@closure.register
def _occurrences(node: core.Occurrences) -> Closure:
    text, part = closure(node.text), closure(node.part)

    def occurrences(s: Scope) -> int:
        whole, wanted = (" ".join(text_of(s, each(s)).casefold().split()) for each in (text, part))
        s.charge(STEPS, len(whole) // 20)
        return whole.count(wanted) if wanted else 0

    return occurrences


@closure.register
def _pieces(node: core.Pieces) -> Closure:
    text = closure(node.text)

    def pieces(s: Scope) -> tuple[str, ...]:
        whole = text_of(s, text(s))
        s.charge(STEPS, len(whole) // 20)
        if node.unit == "lines":
            return tuple(filter(None, map(str.strip, whole.splitlines())))
        return tuple(words(whole) if node.unit == "words" else whole)

    return pieces
