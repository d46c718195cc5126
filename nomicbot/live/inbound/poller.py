"""Mail in from an IMAP mailbox."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from nomicbot.live.clock import Clock
from nomicbot.live.game_thread import Access
from nomicbot.live.health import Health, explain
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.mailbox import FAULTS, Mailbox, Place, Waiting, batches
from nomicbot.live.site import Site
from nomicbot.live.worker import Worker
from nomicbot.settings import Server
from nomicbot.store.facts import Facts
from nomicbot.times import HOUR, MINUTE, WEEK

_SHORTEST_IDLE = 0.2
_LONGEST_IDLE = 30.0
_SHORTEST_PAUSE = MINUTE
_LONGEST_PAUSE = HOUR


class Unfetched(NamedTuple):
    """A message that the server lists and will not give."""

    message: Waiting
    cause: str
    tried: int


Take = Callable[[list[Delivery], dict[str, object], list[Unfetched]], object]
"""Stores some mail and, in the same transaction, the facts that say how far the mailbox has been read."""


class Poller(Worker):
    part = "imap"

    def __init__(
        self, server: Server, site: Site, facts: Access[Facts], take: Take, health: Health, clock: Clock
    ) -> None:
        super().__init__(health)
        self._server = server
        self._site = site
        self._facts = facts
        self._deliver = take
        self._clock = clock
        self._mailbox: Mailbox | None = None
        self._idle = _SHORTEST_IDLE
        # UIDs mean nothing in another account.
        self._fact = f"places in {server.user}@{server.host}"
        self._unfetched_fact = f"unfetched in {server.user}@{server.host}"
        self.read_through = 0
        self.on_read: Callable[[], None] = lambda: None
        self.before_reading: Callable[[Mailbox], None] = lambda mailbox: None
        self.after_reading: Callable[[Mailbox], float] = lambda mailbox: _LONGEST_IDLE
        """It says within how many seconds it is to be called again."""

    def work(self) -> float:
        if not self._mailbox:
            self._facts.do(self._recall, writes=False)
        self.before_reading(self._connection())
        began = self._clock()
        self._try_again()
        waiting = self._connection().waiting(self._places, self._since)
        self._clock.compare(message.received for message in waiting)
        if self._clock.in_doubt:
            return _LONGEST_IDLE
        for batch in batches(waiting):
            if self.stopping:
                return 0
            wanted = [message for message in batch if message.received >= self._since]
            self._take(wanted, self._places | {batch[-1].folder: batch[-1].place})
        self.read_through = began
        self.on_read()
        within = self.after_reading(self._connection())
        # Mail that arrives just before IDLE does not end it, so the waits after any activity start short.
        self._idle = _SHORTEST_IDLE if waiting else min(2 * self._idle, _LONGEST_IDLE)
        return 0 if waiting else min(self._idle, within)

    def rest(self, seconds: float) -> None:
        if self._mailbox and seconds:
            self._mailbox.idle(seconds, self.bell)

    def hang_up(self) -> None:
        if self._mailbox:
            self._mailbox.close()
        self._mailbox, self._idle = None, _SHORTEST_IDLE

    def _connection(self) -> Mailbox:
        self._mailbox = self._mailbox or Mailbox(self._server)
        return self._mailbox

    def _recall(self, facts: Facts) -> None:
        self._places = {folder: Place(*place) for folder, place in facts.get(self._fact, {}).items()}
        self._unfetched = msgspec.convert(facts.get(self._unfetched_fact, []), list[Unfetched])
        self._since: int = facts.get("mail since")

    def _try_again(self) -> None:
        """The fault may pass. A message that is then read counts from when it arrived."""
        now = self._clock()
        for old in self._unfetched:
            pause = min(max(old.tried - old.message.received, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            if now - old.tried >= pause and not self.stopping:
                place = self._places[old.message.folder]
                is_there = now - old.message.received < WEEK and place.validity == old.message.place.validity
                self._unfetched = [each for each in self._unfetched if each != old]
                self._take([old.message] if is_there else [], self._places)

    def _take(self, batch: list[Waiting], places: dict[str, Place]) -> None:
        batch = [message._replace(received=min(message.received, self._clock())) for message in batch]
        failed: list[Unfetched] = []
        deliveries = self._fetch(batch, failed)
        unfetched = self._unfetched + failed
        self._deliver(deliveries, {self._fact: places, self._unfetched_fact: unfetched}, failed)
        self._places, self._unfetched = places, unfetched

    def _fetch(self, batch: list[Waiting], failed: list[Unfetched], *, again: bool = False) -> list[Delivery]:
        """A message is at fault if it fails alone, twice, while the server otherwise works."""
        mailbox = self._connection()
        try:
            return mailbox.fetch(batch, self._site.settings.max_message_kb * 1024)
        except (*FAULTS, ValueError) as error:
            cause = explain(error)
        if not mailbox.is_connected():
            self.hang_up()
        if half := len(batch) // 2:
            return self._fetch(batch[:half], failed) + self._fetch(batch[half:], failed)
        if not again:
            return self._fetch(batch, failed, again=True)
        self._connection()
        failed.append(Unfetched(batch[0], cause, self._clock()))
        return []
