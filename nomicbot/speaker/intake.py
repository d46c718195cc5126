"""What a message is and when it happens: its identity, its reading and its stamp."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nomicbot import prereading
from nomicbot.engine import roster
from nomicbot.engine.records import Message
from nomicbot.letter import Letter, person
from nomicbot.meaning.language.hooks import POST_TEXTS
from nomicbot.meaning.messages import reasons
from nomicbot.meaning.messages.stored import Announcement, Declaration, Deed, Reading
from nomicbot.prereading import Prereading
from nomicbot.store import tables
from nomicbot.store.game import Store
from nomicbot.store.outbox import Post

Restamped = Literal["no date", "incredible date", "reply", "too late", "confirmed"]
"""Why a message does not happen at its Date."""

LONGEST_POST = 10_000
"""The characters of a post that a rule can read."""
_SUBMITS_IT = re.compile(r"I (?:submit|propose) (?:it|this|that|(?:the|this|your) draft)", re.IGNORECASE)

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
    message = Message(letter.author, preread.reading if preread else prereading.read(letter)[0], letter.name, public)
    store.readers.read_ahead = preread.changes if preread else {}
    if public and store.kernel.ruleset.hooks("on", POST_TEXTS):
        message.text = letter.own_text[:LONGEST_POST]
    reading, answered = message.reading, letter.in_reply_to or ""
    if reading.queries and reading.queries[0].topic == "draft":
        # Whatever a request for a draft holds is only there to be drafted.
        if not (public or is_also_posted(store, letter)):
            message.reading = Reading(queries=reading.queries[:1])
            return message
        del reading.queries[0]
    # A receipt for a reply to a distribution has the distribution's subject.
    sought = reading.assent or any(not reading.distribution or _disputes(each) for each in reading.announcements)
    if sought and answered.startswith(OWN_ID) and (post := store.outbox.find(answered)):
        reading.distribution = reading.distribution or post.concerns.proposals
        if post.kind == "answer" and post.concerns.offer and any(map(_submits_it, reading.announcements)):
            message.answers = post.in_reply_to
            others = [each for each in reading.announcements if not _submits_it(each)]
            reading.announcements, reading.queries = [*_accepted(store, letter, post, "yes"), *others], []
        elif post.kind == "receipt":
            message.answers = post.in_reply_to
            if reading.assent:
                message.reading = Reading(_accepted(store, letter, post, reading.assent), assent=reading.assent)
    return message


def _disputes(said: Announcement) -> bool:
    return isinstance(said, Deed) and said.name == "dispute"


def _submits_it(said: Announcement) -> bool:
    return isinstance(said, Declaration) and not said.doubt and bool(_SUBMITS_IT.fullmatch(said.text))


def _accepted(store: Store, letter: Letter, receipt: Post, assent: str) -> list[Announcement]:
    """What a bare YES or NO to a receipt does. It is never itself a ballot."""
    state = store.kernel.state
    if assent != "yes":
        return []
    addressed = person(roster.address(state, roster.at(state, letter.author)) or "") == person(receipt.recipient)
    if not (addressed and receipt.concerns.offer):
        return [Deed("", text="YES", doubt=reasons.NO_OFFER)]
    taken = any(
        earlier.answers == receipt.in_reply_to
        and earlier.reading.announcements == receipt.concerns.offer
        and entry.message_id != letter.message_id
        for entry, earlier in store.journal.mail_from(receipt.time)
    )
    return [Deed("", text="YES", doubt=reasons.OFFER_TAKEN)] if taken else receipt.concerns.offer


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
