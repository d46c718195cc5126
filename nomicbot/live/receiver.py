"""Takes mail from the poller and the listener, examines it on their threads, and has the game's thread commit it."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from nomicbot.letter import Letter
from nomicbot.live.game_thread import GameThread
from nomicbot.live.health import Health, StorageFault
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.pipeline import Pipeline
from nomicbot.live.proof.examination import Examined, bug, examine
from nomicbot.live.proof.held import delivery_of
from nomicbot.live.proof.keys import Dns, Keys
from nomicbot.live.site import Site
from nomicbot.live.worker import Worker
from nomicbot.store.held import Held

log = logging.getLogger(__name__)

T = TypeVar("T")


class Receiver(Worker):
    """Its own thread examines again the mail that waits for the DNS."""

    part = "dns"

    def __init__(self, game: GameThread[Pipeline], site: Site, dns: Dns, health: Health, clock: Callable[[], int]):
        super().__init__(health)
        self._game = game
        self._site = site
        self._clock = clock
        self._hasty_keys = Keys(dns, hasty=True)
        self._keys = Keys(dns, hasty=False)

    def take(self, deliveries: list[Delivery], then: Callable[[Pipeline], None]) -> list[bool]:
        """`then` is done in the same transaction."""
        batch = [examine(delivery, self._site, self._hasty_keys) for delivery in deliveries]

        def job(pipeline: Pipeline) -> list[bool]:
            taken = pipeline.take(batch)
            then(pipeline)
            return taken

        try:
            taken = self._game.do(job)
        except StorageFault:
            raise
        except Exception:
            log.exception("A bug was tripped, so the messages in hand are taken one at a time.")
            taken = [self._alone(mail, lambda pipeline, mail: pipeline.take([mail])[0]) for mail in batch]
            self._game.do(then)
        if any(mail.undecided for mail in batch):
            self.wake()
        return taken

    def work(self) -> float:
        def waiting(pipeline: Pipeline) -> tuple[list[Held], int]:
            return pipeline.held.due_for_dns(self._clock(), most=5), pipeline.held.count_for_dns()

        while not self.stopping:
            due, count = self._game.do(waiting, writes=False)
            if not due:
                return 1 if count else 60
            for item in due:
                mail = examine(delivery_of(item), self._site, self._keys)
                self._alone(mail, partial(Pipeline.retry, item=item))
        return 0

    def _alone(self, mail: Examined, job: Callable[..., T]) -> T:
        """If the message trips a bug it is set aside, and the game goes on."""
        try:
            return self._game.do(partial(job, mail=mail))
        except StorageFault:
            raise
        except Exception as error:
            log.exception("The message %r is set aside.", mail.letter.message_id)
            unread = Examined(mail.delivery, Letter(message_id="", author=""), fault=bug(error))
            return self._game.do(partial(job, mail=unread))
