"""Recomputes the game from its journal, and compares that with what is stored."""

from collections.abc import Callable, Iterator

import msgspec

from nomicbot import times
from nomicbot.engine import chance, timeline
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.private_proposals import WITHHELD
from nomicbot.engine.records import Position, Step
from nomicbot.engine.state import NOTE, Event, Properties
from nomicbot.store.events import without_reasons
from nomicbot.store.game import Store
from nomicbot.store.objects import Objects

BEGINNING: Position = (0, 0)


class _Difference(Exception):
    pass


def first_difference(
    store: Store, start: Position = BEGINNING, progress: Callable[[int], None] | None = None
) -> str | None:
    """A sentence that says where the two first differ, or None if they agree."""
    store.flush()
    notes = Objects(store.connection, notes_only=True)
    kernel = store.new_kernel(notes) if start == BEGINNING else store.before(start)
    try:
        _compare_steps(store, kernel, start, progress)
        if start == BEGINNING:
            _compare_objects(store, kernel)
            _check_draws(store, kernel)
    except _Difference as difference:
        return str(difference)
    return None


def complaint(store: Store, progress: Callable[[int], None] | None = None) -> str | None:
    """What `verify` says. Where an earlier version did otherwise, what has been played since is checked too."""
    if (difference := first_difference(store, progress=progress)) is None:
        return None
    upgraded = store.facts.get("upgraded")
    if upgraded and (later := first_difference(store, tuple(upgraded))) not in (None, difference):
        return f"The stored game differs from its journal: {difference} So does what followed the upgrade: {later}"
    if not upgraded or later:
        return f"The stored game differs from its journal: {difference}"
    return (
        f"The stored game differs from its journal: {difference} That was before the upgrade of "
        f"{times.written(upgraded[0])}, so an earlier version may have played it otherwise. The stored events stand, "
        "and no ruling can reach back past them. All since the upgrade follows from the journal."
    )


def _steps(store: Store, kernel: Kernel, start: Position, progress: Callable[[int], None] | None) -> Iterator[Step]:
    for entry, outcome, *_ in store.journal.since(start):
        for step in timeline.play(kernel, entry):
            yield step
            done = [(result.action, result.ok) for result in step.outcome.results if result.action]
            stored = [(result.action, result.ok) for result in outcome.results if result.action]
            if not step.deadline and (done != stored or step.outcome.void != outcome.void):
                raise _Difference(f"{_where(step)} does not come out as it did.")
        if progress:
            progress(1)
    yield from timeline.advance(kernel, store.facts.get("latest")[0])


def _where(step: Step) -> str:
    what = f'the deadline "{step.cause}"' if step.deadline else f"journal entry {step.entry} ({step.cause})"
    return f"at {times.written(step.stamp)}, {what}"


def _described(event: Event | None) -> str:
    return "nothing" if event is None else f"{event.kind} {event.key}'s {event.name} = {str(event.new)[:60]}"


def _gist(event: Event) -> bytes:
    kind, key, name, old, new, rule = event
    return msgspec.json.encode([kind, key, name, rule, *(without_reasons(kind, name, value) for value in (old, new))])


def _compare_steps(store: Store, kernel: Kernel, start: Position, progress: Callable[[int], None] | None) -> None:
    """What is withheld is compared when it is done, so a game in which nothing had to wait needs no record of it."""
    logged = (found.event for found in store.events.onward(start) if found.event.kind != WITHHELD)
    for step in _steps(store, kernel, start, progress):
        kernel.state.trail.clear()
        for event in (event for event in step.events if event.kind != WITHHELD):
            stored = next(logged, None)
            if stored != event and (stored is None or _gist(stored) != _gist(event)):
                raise _Difference(f"{_where(step)} gives {_described(event)}, where {_described(stored)} is stored.")
    if extra := next(logged, None):
        raise _Difference(f"{_described(extra)} is stored, and nothing in the journal gives it.")


def _compared(kind: str, properties: Properties) -> Properties:
    return {name: without_reasons(kind, name, value) for name, value in properties.items()}


def _compare_objects(store: Store, kernel: Kernel) -> None:
    unmatched, differing = kernel.state.take_unsaved(), []
    for kind in store.objects.kinds():
        for key, stored in store.objects.each(kind):
            unmatched.discard((kind, key))
            if stored != (found := kernel.state.peek(kind, key)) and _compared(kind, stored) != _compared(kind, found):
                differing.append((kind, key))
    differing += sorted(each for each in unmatched if kernel.state.peek(*each))
    for kind, key in differing:
        if kind not in (NOTE, WITHHELD):
            raise _Difference(f"the stored {kind} {key} is not what the journal gives.")


def _check_draws(store: Store, kernel: Kernel) -> None:
    if chance.seed_hash(kernel.seed) != kernel.state.get("game", "", "seed hash"):
        raise _Difference("the seed is not the one whose hash was published.")
    for noted in store.objects.draws():
        if chance.draw(kernel.seed, noted["key"], noted["below"]) != noted["place"]:
            raise _Difference(f'the draw "{noted["key"]}" does not follow from the seed.')
