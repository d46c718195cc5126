"""Plays a translated game once, to find the records that the rule language keeps: its history, limits and timers.

What players saw must stand. Wherever the replay would change that, the stored events are kept, so `verify` names the
place, and recomputation across it is refused.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from nomicbot.engine import agenda, timeline
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language_kinds import is_own
from nomicbot.engine.private_proposals import WITHHELD
from nomicbot.engine.records import Outcome, Position, Step
from nomicbot.engine.state import NOTE, Event
from nomicbot.store.events import Events, Logged, without_reasons
from nomicbot.store.journal import Journal

_BEGINNING: Position = (0, 0)
_OLD_KINDS = ("quota", "term", "day", "endowed", "phrases")
_OLD_DEADLINES = ("turn of the day/", "end of a term/", "changes of vote/")
_PROPERTIES = {"rule": ("sentences", "basis", "compiled", "compiled digest"), "proposal": ("players at the close",)}
_OF_PROPOSALS = ("voting period", "distribute", "resolve")
_WITHDRAWN = ["its author withdrew it"]


class Replay:
    """The kernel has the game's notes and no objects. Afterwards it has them all, to be saved."""

    def __init__(self, kernel: Kernel, journal: Journal, events: Events) -> None:
        self._kernel, self._journal, self._events = kernel, journal, events
        self._stored = deque(events.onward(_BEGINNING))
        reasons = (each.event for each in self._stored if (each.event.kind, each.event.name) == ("proposal", "reasons"))
        self._withdrawn = {event.key for event in reasons if event.new == _WITHDRAWN}
        self._draws: dict[tuple[int, str], list[str]] = defaultdict(list)
        noted = [(key, note["value"][-1]) for key, note in kernel.state.objects(NOTE) if key.startswith("draw/")]
        for key, draw in sorted(noted, key=lambda each: (len(each[1]["key"]), each[1]["key"])):
            self._draws[_occasion(draw)].append(key)

    def run(self, until: int) -> None:
        self._events.cut(_BEGINNING)
        for entry, outcome, *_ in self._journal.since(_BEGINNING):
            if not timeline.is_talk(self._kernel, entry):
                self._pass_deadlines(entry.stamp)
                steps = self._settle((entry.stamp, entry.id), partial(timeline.play, self._kernel, entry))
                played = next((step.outcome for step in steps if not step.deadline), outcome)
                if played != outcome and _successes(played) == _successes(outcome):
                    self._journal.revise(entry.id, played)
        self._pass_deadlines(until)

    def _pass_deadlines(self, until: int) -> None:
        coming = agenda.queue(self._kernel.state, "deadline").prompt
        while True:
            times = [item.at for item in coming[:1]]
            times += [self._stored[0].stamp] if self._stored and not self._stored[0].entry else []
            if not times or (time := min(times)) > until:
                return
            self._settle((time, 0), partial(timeline.advance, self._kernel, time))

    def _settle(self, position: Position, play: Callable[[], Iterable[Step]]) -> list[Step]:
        """Play what happens at one position, and log it. Returns no steps if the stored events had to be kept."""
        state, stored = self._kernel.state, list[Logged]()
        while self._stored and self._stored[0][:2] <= position:
            stored.append(self._renamed(self._stored.popleft()))
        steps = list(play())
        while self._claim_a_draw():
            steps = list(play())
        agrees = self._net(event for step in steps for event in step.events) == self._net(each.event for each in stored)
        for step in steps if agrees else self._kept(stored, steps):
            self._events.add(step)
        state.trail.clear()
        return steps if agrees else []

    def _renamed(self, logged: Logged) -> Logged:
        """A withdrawn proposal was said to have lapsed."""
        event = logged.event
        if (event.kind, event.name, event.new) == ("proposal", "status", "lapsed") and event.key in self._withdrawn:
            return logged._replace(event=event._replace(new="withdrawn"))
        return logged

    def _is_bookkeeping(self, event: Event) -> bool:
        kind, key, name = event[:3]
        if kind in _PROPERTIES:
            return name in _PROPERTIES[kind] or (kind == "proposal" and name == "reasons" and key in self._withdrawn)
        if kind in ("deadline", "sealed", "duty"):
            what, _, number = key.rpartition("/")
            if key.startswith(_OLD_DEADLINES) or (what in _OF_PROPOSALS and number in self._withdrawn):
                return True
        return kind in (*_OLD_KINDS, WITHHELD) or kind.startswith("bought votes ") or is_own(kind, key)

    def _net(self, events: Iterable[Event]) -> dict[tuple[str, str, str], Any]:
        """What players can see of some events, in whatever order and however many steps it came about."""
        first: dict[tuple[str, str, str], Any] = {}
        last = {}
        for event in events:
            if not self._is_bookkeeping(event):
                first.setdefault(event[:3], without_reasons(event.kind, event.name, event.old))
                last[event[:3]] = without_reasons(event.kind, event.name, event.new)
        return {place: value for place, value in last.items() if value != first[place]}

    def _claim_a_draw(self) -> bool:
        """A draw is noted under what made it, so the first new one takes over the old one, and all is undone."""
        state = self._kernel.state
        made = (event for event in state.trail if event.kind == NOTE and event.key.startswith("draw/"))
        for event in made:
            drawn = event.new[-1]
            earlier = self._draws.get(_occasion(drawn), [])
            if old := next((key for key in earlier if state.note(key)[-1]["below"] == drawn["below"]), None):
                earlier.remove(old)
                state.undo(0)
                # A die's faces were counted from 0.
                draws = [
                    it | {"result": it["result"] + 1} if type(it["result"]) is int else it for it in state.note(old)
                ]
                state.put(NOTE, old, "value", None)
                state.put(NOTE, event.key, "value", draws)
                return True
        return False

    def _kept(self, stored: list[Logged], steps: list[Step]) -> list[Step]:
        """The stored events that players could see, with the replay's bookkeeping in place of the old."""
        state = self._kernel.state
        state.undo(0)
        kept = [
            Step(cause, stamp, entry, [event], Outcome(), [])
            for stamp, entry, cause, event in stored
            if not self._is_bookkeeping(event)
        ]
        kept += [replace(step, events=list(filter(self._is_bookkeeping, step.events))) for step in steps]
        for step in kept:
            for kind, key, name, _, new, _ in step.events:
                state.put(kind, key, name, new)
        return kept


def _occasion(draw: dict[str, Any]) -> tuple[int, str]:
    """Its time and its rule."""
    return draw["time"], draw["key"].partition("/")[0]


def _successes(outcome: Outcome) -> tuple[bool, list[str]]:
    return outcome.void, [result.text for result in outcome.results if result.ok]
