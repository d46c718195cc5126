"""What a message is and when it happens: its identity, its reading and its stamp."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nomicbot import prereading
from nomicbot.engine.records import Message
from nomicbot.letter import Letter
from nomicbot.prereading import Prereading
from nomicbot.store import tables
from nomicbot.store.game import Store

Restamped = Literal["no date", "incredible date", "reply", "too late", "confirmed"]
"""Why a message does not happen at its Date."""

OWN_ID = "<speaker."
"""How the Message-ID of the Speaker's own mail begins."""


@dataclass(slots=True)
class Arrival:
    """A message whose author and route are proved, or taken on the operator's word."""

    raw: bytes
    letter: Letter
    received: int
    public: bool
    confirmed: int | None = None
    """When its author confirmed it, if it was held until then."""
    preread: Prereading | None = None
    """If it has been read already, in which case the letter need not have its lines."""

    @property
    def identity(self) -> int:
        return self.preread.identity if self.preread else prereading.identity(self.letter)


def read(store: Store, letter: Letter, public: bool, preread: Prereading | None = None) -> Message:
    message = Message(letter.author, preread.reading if preread else prereading.read(letter), letter.name, public)
    reading, answered = message.reading, letter.in_reply_to or ""
    if reading.announcements and not reading.distribution and answered.startswith(OWN_ID):
        post = store.outbox.find(answered)
        reading.distribution = post.concerns.proposals if post else []
        message.answers = post.in_reply_to if post and post.kind == "receipt" else None
    return message


def is_also_posted(store: Store, letter: Letter) -> bool:
    """Whether a copy should also come through the list."""
    return store.kernel.state.get("game", "", "list").lower() in letter.recipients


class Intake:
    """Remembers enough of past mail to spare a query for each new message."""

    def __init__(self, store: Store, tolerance: int) -> None:
        self._store = store
        self._tolerance = tolerance

    @cached_property
    def copies(self) -> dict[int, int]:
        return self._store.journal.identities()

    @cached_property
    def _recent(self) -> dict[str, int]:
        since = self._store.facts.get("clock", 0) - self._tolerance
        posts = self._store.outbox.latest(200, tables.outbox.c.kind != "alert")
        stamps = {post.message_id: post.time for post in reversed(posts)} | self._store.journal.stamps(since)
        return dict(sorted(stamps.items(), key=lambda item: item[1]))

    def remember(self, message_id: str, stamp: int) -> None:
        recent = self._recent
        while recent and recent[oldest := next(iter(recent))] < stamp - 2 * self._tolerance:
            del recent[oldest]
        recent.setdefault(message_id, stamp)

    def stamp(self, letter: Letter, received: int) -> tuple[int, Restamped | None]:
        if letter.date is None:
            return received, "no date"
        if not received - self._tolerance <= letter.date <= received:
            return received, "incredible date"
        answered = min(self._recent.get(letter.in_reply_to or "", 0), received)
        return (answered, "reply") if answered > letter.date else (letter.date, None)
