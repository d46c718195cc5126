"""The mail that the live bot writes of its own accord: requests to confirm, invitations and alerts."""

import logging
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from nomicbot.letter import Letter
from nomicbot.live.site import Site
from nomicbot.speaker import Speaker
from nomicbot.store.outbox import Post
from nomicbot.times import DAY, WEEK

log = logging.getLogger(__name__)


class Rank(IntEnum):
    """The order in which mail is sent."""

    NOTICE = 0
    FAILURE = 1
    """A receipt which says that something was not done."""
    REQUEST = 2
    """For a member's confirmation."""
    CAUSED = 3
    """A notice that one sender's message called for."""
    ANSWER = 4
    POST = 5
    EXCESS = 6
    """Answers and alerts past their hourly limit, which go only in digests."""
    UNPROVED = 7
    """Whatever a stranger can cause."""


class AdminMail:
    """Templates are those in templates/live. All goes to the outbox, like the Speaker's own mail."""

    def __init__(self, speaker: Speaker, site: Site, clock: Callable[[], int]) -> None:
        self._speaker = speaker
        self._site = site
        self._clock = clock
        self.ranks: dict[int, Rank] = {}
        """For what `write` has written in this transaction, which counts against nobody's answers."""
        self.unanswered: set[str] = set()
        """The Message-IDs of mail that must act but not be answered."""

    def render(self, template: str, /, **data: Any) -> str:
        return self._speaker.mailer.render(f"live/{template}", self._clock(), site=self._site, **data)

    def write(self, template: str, to: str, rank: Rank, answering: Letter | None = None, /, **data: Any) -> Post:
        message_id = answering.message_id if answering else None
        post = self._speaker.write(f"live/{template}", to, self._clock(), message_id, site=self._site, **data)
        self.ranks[post.id] = rank
        return post

    def answer(self, template: str, letter: Letter, /, **data: Any) -> None:
        """To a proved author, at eir address on record, and within eir allowance of answers."""
        to = self.address_on_record(letter.author)
        self._speaker.write(f"live/{template}", to, self._clock(), letter.message_id, site=self._site, **data)

    def address_on_record(self, sender: str) -> str:
        return self._speaker.mailer.address(sender)

    def alert(self, topic: str, about: str = "", /, every: int = DAY, **data: Any) -> None:
        """Tell the operator and the log, at most once in that time on each topic, and on each thing it is about."""
        facts, now = self._speaker.store.facts, self._clock()
        told = facts.get("alerts", {})
        if now - told.get(key := f"{topic} {about}".strip(), -every) < every:
            return
        facts.set("alerts", {name: time for name, time in told.items() if now - time < WEEK} | {key: now})
        text = self.render("alert", topic=topic, **data)
        log.warning("%s", " ".join(text.replace("\n", ":", 1).split()))
        if operator := self._site.settings.operator:
            self._speaker.mailer.queue("alert", operator, text, now)
