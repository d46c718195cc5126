"""What a sentence has put off until later."""

import hashlib
from typing import Any

import msgspec

from nomicbot import times
from nomicbot.engine import agenda
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Overrun
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language.scope import STORED, Scope
from nomicbot.engine.language.values import Thing
from nomicbot.engine.state import Properties, State
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import Phrase

MOST_WAITING = 5000
"""For one rule."""


def stored(value: object) -> Any:
    """As it will come back from the database."""
    return msgspec.json.decode(msgspec.json.encode(value))


def schedule(kernel: Kernel, name: str, key: str, rule: int, at: int, rank: int = agenda.USUAL) -> None:
    agenda.remove(kernel.state, "deadline", f"{name}/{key}")
    if not kernel.over:
        agenda.add(kernel.state, "deadline", agenda.Item(max(at, kernel.context.now), rank, rule, name, key))


def due(state: State, name: str, key: str) -> int | None:
    item = agenda.find(state, "deadline", f"{name}/{key}")
    return item and item.at


def term(thing: Thing, status: str) -> str:
    """The key of the timer that ends a status."""
    return f"term-{status.lower()}-{thing.key}"


def after(s: Scope, length: Phrase) -> int:
    """What is set going at the founding counts from the start of the game."""
    now: int = max(s.context.now, s.state.get("game", "", "start"))
    return min(now + max(0, int(s.value(length) or 0)), times.NEVER)


def _count(state: State, rule: int, change: int) -> int:
    count: int = state.get(kinds.WAITING, "timers", str(rule), 0) + change
    state.set(kinds.WAITING, "timers", str(rule), count or None)
    return count


def start(s: Scope, what: str, at: int, key: str = "", **details: Any) -> str:
    """Timers of one instant ring in the order in which they were set. The key stays with what caused it."""
    if not key:
        cause, _, count = s.context.nth("timer").rpartition("/")
        key = f"{s.context.now}-{hashlib.blake2b(cause.encode(), digest_size=5).hexdigest()}-{int(count):05}"
    stop(s.state, key)
    s.charge(STORED, 100 + len(repr(details)))
    if _count(s.state, s.rule, 1) > MOST_WAITING:
        raise Overrun(f"it had more than {MOST_WAITING:,} things waiting to happen")
    s.state.set(kinds.TIMER, key, "timer", {"what": what, "rule": s.rule, **details})
    schedule(s.kernel, kinds.TIMER_DUE, key, s.rule, at)
    return key


def stop(state: State, key: str) -> Properties:
    """Returns what it was."""
    timer: Properties = state.get(kinds.TIMER, key, "timer", {})
    if timer:
        state.destroy(kinds.TIMER, key)
        agenda.remove(state, "deadline", f"{kinds.TIMER_DUE}/{key}")
        _count(state, timer["rule"], -1)
    return timer


def delay(s: Scope, length: Phrase, effects: tuple[Effect, ...]) -> None:
    start(s, "effects", after(s, length), effects=stored(effects), variables=s.saved(), forbidden=sorted(s.forbidden))


def run_delayed(s: Scope, timer: Properties) -> None:
    s.restore(timer["variables"])
    s.forbidden = frozenset(timer["forbidden"])
    s.run(msgspec.convert(timer["effects"], tuple[Effect, ...]))
