"""The way from a mail server to a commit."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from nomicbot.letter import Letter
from nomicbot.live.clerk import Clerk
from nomicbot.live.inbound import intake
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.office import Office
from nomicbot.live.ops.health import Health, StorageFault
from nomicbot.live.proof.examination import Examined, bug, examine
from nomicbot.live.proof.held import delivery_of
from nomicbot.live.proof.keys import Dns, Keys
from nomicbot.live.worker import Worker
from nomicbot.store.post_office import Held, held

log = logging.getLogger(__name__)

T = TypeVar("T")


class Reception(Worker):
    """Other threads hand it mail. Its own thread examines again the mail that waits for the DNS."""

    part = "dns"

    def __init__(self, clerk: Clerk, health: Health, dns: Dns) -> None:
        super().__init__(health)
        self._clerk = clerk
        self._hasty_keys = Keys(dns, hasty=True)
        self._keys = Keys(dns, hasty=False)

    def take(self, deliveries: list[Delivery], then: Callable[[Office], None]) -> list[bool]:
        """`then` is done in the same transaction."""
        batch = [examine(delivery, self._clerk.site, self._hasty_keys) for delivery in deliveries]

        def job(office: Office) -> list[bool]:
            taken = intake.take(office, batch)
            then(office)
            return taken

        try:
            taken = self._clerk.do(job)
        except StorageFault:
            raise
        except Exception:
            log.exception("A bug was tripped, so the messages in hand are taken one at a time.")
            taken = [self._alone(mail, lambda office, mail: intake.take(office, [mail])[0]) for mail in batch]
            self._clerk.do(then)
        if any(mail.undecided for mail in batch):
            self.wake()
        return taken

    def work(self) -> float:
        def waiting(office: Office) -> tuple[list[Held], int]:
            for_dns = held.c.purpose == "dns"
            return office.shelf.find(for_dns, held.c.due <= office.clock(), most=5), office.shelf.count(for_dns)

        while not self.stopping:
            due, count = self._clerk.do(waiting, writes=False)
            if not due:
                return 1 if count else 60
            for item in due:
                mail = examine(delivery_of(item), self._clerk.site, self._keys)
                self._alone(mail, partial(intake.retry, item=item))
        return 0

    def _alone(self, mail: Examined, job: Callable[..., T]) -> T:
        """If the message trips a bug it is set aside, and the game goes on."""
        try:
            return self._clerk.do(partial(job, mail=mail))
        except StorageFault:
            raise
        except Exception as error:
            log.exception("The message %r is set aside.", mail.letter.message_id)
            unread = Examined(mail.delivery, Letter(message_id="", author=""), fault=bug(error))
            return self._clerk.do(partial(job, mail=unread))
