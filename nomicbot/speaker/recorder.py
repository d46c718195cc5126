"""Enters things in the journal and keeps the gamestate equal to it, recomputing when one lands in the past."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from nomicbot.engine import timeline
from nomicbot.engine.agenda import Item
from nomicbot.engine.calendar import TICKS
from nomicbot.engine.language_kinds import TIMER_DUE
from nomicbot.engine.records import Act, Entry, Notice, Outcome, Position, Recomputation, Result, Step
from nomicbot.errors import NomicError
from nomicbot.reports.differences import UNTOLD, Before, before
from nomicbot.speaker import audit
from nomicbot.store.game import Store

_MOST_WAITING = 10_000
_UNMOVED = (*TICKS, TIMER_DUE)
"""The deadlines that no notice starts."""


@dataclass(slots=True)
class News:
    """What the Speaker has to tell, once something has been entered."""

    outcome: Outcome = field(default_factory=Outcome)
    """Of the entry itself."""
    idle: set[str] = field(default_factory=set)
    """Its declarations that no rule took or answered."""
    notices: list[tuple[Notice, list[str]]] = field(default_factory=list)
    """Each with the deadlines that it starts."""
    revised: dict[int, tuple[Entry, list[Result]]] = field(default_factory=dict)
    """Earlier messages, with the results that have changed."""
    before: Before = field(default_factory=dict)
    before_own: Before = field(default_factory=dict)
    """What a new message changed by its own actions, as it stood in the recomputed past just before them."""
    since: dict[tuple[str, str], int] = field(default_factory=dict)
    """For each object that was recomputed, by kind and key, the time of its first event."""
    corrected: bool = False
    """Something that was public has come out differently."""


class WouldUndoSuccess(Exception):
    """Keeping a late message's Date would undo something that has succeeded."""


class _TriedOut(Exception):
    pass


class _Unchecked(Exception):
    def __init__(self, start: Position) -> None:
        self.start = start


def _gist(result: Result) -> tuple[Any, ...]:
    return result.action, result.arguments, result.ok, result.said if result.ok else None


def _changed(old: list[Result], new: list[Result]) -> list[Result]:
    """The results that are new, and the successes that are gone without a trace."""
    old_gists, deeds = [_gist(result) for result in old], [_gist(result)[:2] for result in new]
    gone = [result for result in old if result.ok and _gist(result)[:2] not in deeds]
    return [result for result in new if _gist(result) not in old_gists] + [
        Result(result.text, result.action, result.arguments, undone=True, sealed=result.sealed) for result in gone
    ]


def _undone(old: list[Result], new: list[Result]) -> bool:
    standing = [_gist(result)[:3] for result in new]
    return any(result.ok and _gist(result)[:3] not in standing for result in old)


class Recorder:
    def __init__(self, store: Store) -> None:
        self._store = store

    def advance(self, until: int) -> News:
        news = News()
        for step in timeline.advance(self._store.kernel, until, fresh=True):
            self._keep(step, news, step.outcome.notices)
        return news

    def enter(self, entry: Entry, journal: Callable[[Outcome], None], cautious: bool = False) -> News:
        """All or nothing. `journal` writes its row. If `cautious`, it may raise `WouldUndoSuccess`."""
        store, news = self._store, News()
        if timeline.is_talk(store.kernel, entry):
            news.outcome = timeline.answer_talk(store.kernel, entry)
            journal(news.outcome)
            return news
        if [entry.stamp, entry.id] >= store.facts.get("latest", [0, 0]):
            state = store.kernel.state
            try:
                steps = timeline.play(store.kernel, entry, fresh=True)
            except BaseException:
                state.undo(0)
                raise
            if not any(step.recomputations for step in steps):
                for step in steps:
                    self._keep(step, news, step.outcome.notices, own=not step.deadline)
                journal(news.outcome)
                return news
            state.undo(0)
        return self._enter_in_the_past(entry, journal, cautious)

    def try_out(self, entry: Entry, tell: Callable[[News], str]) -> str:
        """What `tell` makes of a ruling on the past, which is then forgotten."""
        store = self._store
        try:
            with store.savepoint():
                store.kernel.seed = "rehearsal"
                raise _TriedOut(tell(self.enter(entry, lambda outcome: store.journal.add(entry, outcome, entry.stamp))))
        except _TriedOut as told:
            return str(told)

    def _enter_in_the_past(self, entry: Entry, journal: Callable[[Outcome], None], cautious: bool) -> News:
        store = self._store
        checked = tuple(store.facts.get("upgraded", (0, 0)))
        while True:
            news, recomputations = News(), [Recomputation((entry.stamp, entry.id), {})]
            try:
                with store.savepoint():
                    journal(news.outcome)
                    while recomputations:
                        if (start := min(recomputation.start for recomputation in recomputations)) < checked:
                            raise _Unchecked(start)
                        for recomputation in recomputations:
                            for restamped, stamp in recomputation.restamped.items():
                                store.journal.restamp(restamped, stamp)
                        recomputations, cautious = self._recompute(start, entry, news, cautious), False
                return news
            except _Unchecked as unchecked:
                # An upgrade never rewrites the past, so first see that this version would leave it as it is.
                if difference := audit.first_difference(store, unchecked.start):
                    raise NomicError(f"This version cannot recompute the game from that point: {difference}") from None
                checked = unchecked.start

    def _recompute(self, start: Position, new: Entry, news: News, cautious: bool) -> list[Recomputation]:
        store, kernel = self._store, self._store.kernel
        until = max(store.facts.get("clock", 0), store.facts.get("latest", [0])[0])
        passed, recomputations = self._rewind(start, news), []
        for entry, old, *_ in store.journal.since(start):
            for step in timeline.play(kernel, entry):
                recomputations += step.recomputations
                if step.deadline:
                    self._keep(step, news, [] if (step.cause, step.stamp) in passed else step.outcome.notices)
                    continue
                self._keep(step, news, self._compare(entry, old, step, new, news, cautious), own=entry.id == new.id)
        for step in timeline.advance(kernel, until):
            self._keep(step, news, [] if (step.cause, step.stamp) in passed else step.outcome.notices)
        return recomputations

    def _rewind(self, start: Position, news: News) -> set[tuple[str, int]]:
        """Undo to a point. Returns the deadlines that had passed since, whose notices have already gone out."""
        state, passed = self._store.kernel.state, set()
        for stamp, _, cause, (kind, key, name, old, new, _) in self._store.events.back_to(start):
            state.put(kind, key, name, old)
            if kind == "deadline":
                passed.add((cause, stamp))
            elif kind not in UNTOLD:
                news.before.setdefault((kind, key, name), new)
                news.since[kind, key] = stamp
        self._store.events.cut(start)
        return passed

    def _compare(self, entry: Entry, old: Outcome, step: Step, new: Entry, news: News, cautious: bool) -> list[Notice]:
        """Note how an entry has come out differently, and return the notices that are yet to be sent."""
        outcome = step.outcome
        if outcome == old:
            return []
        self._store.journal.revise(entry.id, outcome)
        unsent = [notice for notice in outcome.notices if notice not in old.notices]
        if entry.id == new.id:
            return unsent
        if isinstance(entry.body, Act):
            mattered = entry.body.finding is not None
            if cautious and mattered and outcome.void and not old.void:
                raise WouldUndoSuccess
            news.corrected |= mattered
            return []
        if cautious and _undone(old.results, outcome.results):
            raise WouldUndoSuccess
        if changed := _changed(old.results, outcome.results):
            news.revised[entry.id] = entry, changed
            news.corrected |= any(result.action and not result.sealed for result in changed)
        return unsent

    def _keep(self, step: Step, news: News, notices: Iterable[Notice], own: bool = False) -> None:
        store = self._store
        store.kernel.state.trail.clear()
        store.events.add(step)
        if len(store.events.waiting) > _MOST_WAITING:
            store.events.flush()
        if [step.stamp, step.entry] > store.facts.get("latest", [0, 0]):
            store.facts.set("latest", [step.stamp, step.entry])
        if own:
            news.outcome, news.idle = step.outcome, step.idle
            news.before_own = before(step.events) if step.cause == "message" else {}
        for kind, key, name, old, _, _ in step.events:
            if kind not in UNTOLD:
                news.before.setdefault((kind, key, name), old)
                if news.since:
                    news.since[kind, key] = min(step.stamp, news.since.get((kind, key), step.stamp))
        if notices:
            begun = (event for event in step.events if event.kind == "deadline" and event.old is None and step.stamp)
            periods = [event.key for event in begun if event.new and Item(*event.new).name not in _UNMOVED]
            news.notices += [(notice, periods if notice.to is None else []) for notice in notices]
