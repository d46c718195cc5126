"""How often something can be done."""

from collections.abc import Iterable

from nomicbot import times
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal
from nomicbot.engine.language import history, things
from nomicbot.engine.language.scope import STORED, Scope
from nomicbot.engine.language.values import Span, Thing, pack
from nomicbot.meaning.language.sentences import Limit


def _turn(s: Scope, limit: Limit) -> int:
    if limit.per == "month":
        return times.month_start(s.context.now)
    if limit.per == "day":
        return history.day(s.kernel)
    return int(s.state.get("game", "", f"{limit.per} number", 0))


def _exceeded(s: Scope, limit: Limit, most: int, length: int) -> str:
    often = f"{most} in all" if limit.total else "once" if most == 1 else f"{most} times"
    period = f" per {limit.per}" if limit.per else f" every {times.spoken(length)}" if length else ""
    each = f" for {things.shown(s.state, s.vars.get(limit.on, ()))}" if limit.on else ""
    return f"the limit is {often}{period}{each}{' between all the players' * limit.shared}"


def count(s: Scope, limits: Iterable[Limit], name: str, subject: Thing | None) -> None:
    """Count one more use of what has this name, or refuse it."""
    now, counted = s.context.now, {}
    for limit in limits:
        # A count that all shared would show that somebody had voted.
        whose = "" if subject is None or (limit.shared and not s.context.secret) else subject.key
        period = "every" if limit.every else limit.per or ""
        key = f"{s.rule}/{limit.tally or name}/{period}/{'total' * bool(limit.total)}/{pack(s.vars.get(limit.on, ''))}"
        length = Span(s.value(limit.every) or 0) if limit.every else 0
        # Each use is an amount, with its time or else the number of its period.
        mark, uses = now if limit.every else _turn(s, limit), s.state.get(kinds.LIMIT, key, f"@{whose}", [])
        uses = [use for use in uses if use[0] > mark - max(length, 1)]
        used = sum(amount for _, amount in uses) + (adding := int(s.vars.get(limit.total) or 0) if limit.total else 1)
        if used > (most := int(s.value(limit.most))):
            again = f", so wait until {times.written(min(uses[0][0] + length, times.NEVER))}" if length and uses else ""
            raise Refusal(_exceeded(s, limit, most, length) + again, s.rule)
        counted[key, f"@{whose}"] = [*uses, [mark, adding]] if limit.every else [[mark, used]]
    for (key, whose), uses in counted.items():
        s.charge(STORED, 50 + 20 * len(uses))
        s.state.set(kinds.LIMIT, key, whose, uses)
