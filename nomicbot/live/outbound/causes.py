"""Whose message each new post comes of, so that eir share of the budget pays for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nomicbot.speaker import Speaker
from nomicbot.times import NEVER


class Causes:
    def __init__(self, speaker: Speaker, clock: Callable[[], int]) -> None:
        self._speaker = speaker
        self._clock = clock
        self.senders: dict[int, str] = {}
        """By the id of each post that this transaction has written."""
        self._calling: set[str] = set()
        """Those whose messages have called for duties that are not yet done."""
        self._scheduled = NEVER
        """When something would have fallen due without them."""

    @contextmanager
    def message_from(self, sender: str) -> Iterator[None]:
        if not self._calling:
            self._scheduled = self._next_due()
        with self._charging(sender):
            yield
        if self._next_due() <= self._clock():
            self._calling.add(sender)

    @contextmanager
    def duties(self) -> Iterator[None]:
        """Their notices are the game's own, unless one sender called for them all."""
        calling, self._calling = self._calling, set()
        with self._charging(calling.pop() if len(calling) == 1 and self._scheduled > self._clock() else None):
            yield

    @contextmanager
    def _charging(self, sender: str | None) -> Iterator[None]:
        before = self._speaker.store.outbox.last_id()
        yield
        if sender:
            self.senders |= dict.fromkeys(range(before + 1, self._speaker.store.outbox.last_id() + 1), sender)

    def _next_due(self) -> int:
        return self._speaker.next_due() or NEVER
