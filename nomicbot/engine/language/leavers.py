"""A player who has just left is in no description, but the triggers on eir leaving can still ask what e was and had."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine import roster
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language.scope import STEPS, Scope
from nomicbot.engine.language.values import Thing

T = TypeVar("T")


@contextmanager
def departing(kernel: Kernel, player: Thing) -> Iterator[None]:
    """Meanwhile e holds what e held, as a thing does, and can pay from it."""
    firing = kernel.context.firing
    outer, firing.leaving = firing.leaving, player
    if kernel.ruleset.hooks("on", "when leave"):
        kernel.state.update(kinds.BELONGINGS, player.key, firing.estate)
    try:
        yield
    finally:
        firing.leaving = outer


def as_before(s: Scope, question: Callable[[Scope], T]) -> T:
    """The answer as it was just before e left."""
    state, firing = s.state, s.context.firing
    player, mark = firing.leaving, len(state.trail)
    if not isinstance(player, Thing):
        return question(s)
    s.charge(STEPS, len(roster.players(state)))
    firing.leaving = None
    state.set("player", roster.latest_name(state, player.name), "status", "playing")
    try:
        return question(s)
    finally:
        state.undo(mark)
        firing.leaving = player
