"""Mail in from an IMAP mailbox."""

from collections.abc import Callable

from nomicbot.live.game_thread import Access
from nomicbot.live.health import Health
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.mailbox import Mailbox, Place, Waiting, batches
from nomicbot.live.site import Site
from nomicbot.live.worker import Worker
from nomicbot.settings import Server
from nomicbot.store.facts import Facts

_SHORTEST_IDLE = 0.2
_LONGEST_IDLE = 30.0

Take = Callable[[list[Delivery], dict[str, object]], object]
"""Stores some mail and, in the same transaction, the facts that say how far the mailbox has been read."""


class Poller(Worker):
    part = "imap"

    def __init__(
        self, server: Server, site: Site, facts: Access[Facts], take: Take, health: Health, clock: Callable[[], int]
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
        self.read_through = 0
        self.on_read: Callable[[], None] = lambda: None

    def work(self) -> float:
        if not self._mailbox:
            self._places, self._since = self._facts.do(self._recall, writes=False)
            self._mailbox = Mailbox(self._server)
        began = self._clock()
        waiting = self._mailbox.waiting(self._places, self._since)
        for batch in batches(waiting):
            if self.stopping:
                return 0
            self._take(self._mailbox, batch)
        self.read_through = began
        self.on_read()
        # Mail that arrives just before IDLE does not end it, so the waits after any activity start short.
        self._idle = _SHORTEST_IDLE if waiting else min(2 * self._idle, _LONGEST_IDLE)
        return 0 if waiting else self._idle

    def rest(self, seconds: float) -> None:
        if self._mailbox and seconds:
            self._mailbox.idle(seconds, self.bell)

    def hang_up(self) -> None:
        if self._mailbox:
            self._mailbox.close()
        self._mailbox, self._idle = None, _SHORTEST_IDLE

    def _recall(self, facts: Facts) -> tuple[dict[str, Place], int]:
        places = {folder: Place(*place) for folder, place in facts.get(self._fact, {}).items()}
        return places, facts.get("mail since")

    def _take(self, mailbox: Mailbox, batch: list[Waiting]) -> None:
        wanted = [message for message in batch if message.received >= self._since]
        fetched = mailbox.fetch(wanted, self._site.settings.max_message_kb * 1024)
        now = self._clock()
        deliveries = [delivery._replace(received=min(delivery.received, now)) for delivery in fetched]
        places = self._places | {batch[-1].folder: batch[-1].place}
        self._deliver(deliveries, {self._fact: places})
        self._places = places
