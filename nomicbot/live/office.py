"""The post office: an open game, and what the live bot keeps beside it."""

import logging
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from nomicbot.engine import calendar, roster
from nomicbot.letter import Letter, Line, person
from nomicbot.live.inbound.delivery import Site
from nomicbot.live.inbound.limits import Limits
from nomicbot.settings import Settings
from nomicbot.speaker import Speaker, intake
from nomicbot.store.facts import Facts
from nomicbot.store.game import Store
from nomicbot.store.outbox import Post
from nomicbot.store.post_office import Marks, Shelf, read_members
from nomicbot.times import DAY

log = logging.getLogger(__name__)

_SAMPLE = ("I register.", "I submit the following proposal:", "{", 'Amend Rule 1 by replacing "a" with "b".', "}")


class Rank(IntEnum):
    """The order in which mail is sent."""

    NOTICE = 0
    POST = 1
    ANSWER = 2
    UNPROVED = 3
    """Whatever a stranger or a forger can cause."""


def site_of(store: Store, settings: Settings) -> Site:
    game = store.kernel.state.object("game", "")
    return Site(settings, game["list"], game["speaker"], calendar.cycle(store.kernel))


class Office:
    """It is thrown away when a transaction fails, so nothing in it needs undoing."""

    def __init__(self, speaker: Speaker, settings: Settings, clock: Callable[[], int]) -> None:
        self.speaker = speaker
        self.settings = settings
        self.clock = clock
        self.store = speaker.store
        self.connection = speaker.store.connection
        self.site = site_of(speaker.store, settings)
        self.limits = Limits(settings)
        self.marks = Marks(self.connection)
        self.shelf = Shelf(self.connection)
        self.members = read_members(self.connection)
        self.invited = {person(address): address for address in (*settings.members, self.referee) if address}
        self.ranks: dict[int, Rank] = {}
        """For the post office's own posts, which count against nobody's answers."""
        self.unanswered: set[str] = set()
        """The Message-IDs of mail that must act but not be answered."""
        self.has_mail = False
        """This transaction has queued something to send."""

    @property
    def facts(self) -> Facts:
        return self.store.facts

    @property
    def referee(self) -> str | None:
        return roster.referee(self.store.kernel.state)

    def is_known(self, address: str) -> bool:
        """A player, or somebody whom the operator named or approved."""
        who, operator = person(address), self.settings.operator
        if self.speaker.is_player(address) or who in self.invited or (operator and who == person(operator)):
            return True
        return who in self.members and self.members[who].approved

    def wants_something(self, letter: Letter, public: bool) -> bool:
        """It holds an action, an attempt at one, or a private question."""
        if self.speaker.acts(letter, public):
            return True
        return not public and any(q.topic != "other" for q in intake.read(self.store, letter, public).reading.queries)

    def spend_unproved(self, time: int, *, stranger: bool) -> bool:
        if not (allowed := self.limits.spend_unproved(time, stranger=stranger)):
            self.alert("unproved")
        return allowed

    def warm_up(self) -> None:
        """Compile the grammars and templates now, so that the first receipt is as quick as any other."""
        self.speaker.recall()
        player = next(iter(roster.players(self.store.kernel.state)), "")
        author = roster.address(self.store.kernel.state, player) or "somebody@example.org"
        self.speaker.acts(Letter(message_id="", author=author, lines=[Line("own", line) for line in _SAMPLE]), True)
        self.speaker.mailer.receipt(self.clock(), 0, [], preview=True, subject="")

    def write(self, template: str, to: str, rank: Rank, answering: Letter | None = None, /, **data: Any) -> Post:
        message_id = answering.message_id if answering else None
        post = self.speaker.write(f"live/{template}", to, self.clock(), message_id, site=self.site, **data)
        self.ranks[post.id] = rank
        return post

    def answer(self, template: str, letter: Letter, /, **data: Any) -> None:
        """To a proved author, at eir address on record, and within eir allowance of answers."""
        to = self.speaker.mailer.address(letter.author)
        self.speaker.write(f"live/{template}", to, self.clock(), letter.message_id, site=self.site, **data)

    def alert(self, topic: str, /, **data: Any) -> None:
        """Tell the operator and the log, at most once a day on each topic."""
        now, told = self.clock(), self.facts.get("alerts", {})
        if now - told.get(topic, -DAY) < DAY:
            return
        self.facts.set("alerts", told | {topic: now})
        text = self.speaker.mailer.render("live/alert", now, topic=topic, site=self.site, **data)
        log.warning("%s", " ".join(text.replace("\n", ":", 1).split()))
        if self.settings.operator:
            self.speaker.mailer.queue("alert", self.settings.operator, text, now)
