"""Drafts mechanics on a thread of its own, so that a slow or dead model delays no receipt."""

import logging
from collections.abc import Callable

from nomicbot.drafting import drafts
from nomicbot.drafting.model import Model, ModelFault
from nomicbot.drafting.requests import Request
from nomicbot.errors import NomicError
from nomicbot.live.game_thread import Access
from nomicbot.live.health import Health, StorageFault
from nomicbot.live.worker import Worker
from nomicbot.reports.writer import Writer
from nomicbot.speaker import Speaker

log = logging.getLogger(__name__)

_LOOK_EVERY = 60


class Drafter(Worker):
    part = "drafter"

    def __init__(
        self, model: Model, game: Access[Speaker], writer: Writer, health: Health, clock: Callable[[], int]
    ) -> None:
        super().__init__(health)
        self._model = model
        self._game = game
        self._writer = writer
        self._clock = clock

    def work(self) -> float:
        if not (asked := self._game.do(lambda speaker: speaker.drafts.next(), writes=False)):
            return _LOOK_EVERY
        made: drafts.Draft | NomicError
        try:
            request = self._game.do(lambda speaker: speaker.drafts.request(asked, self._clock()), writes=False)
            made = (
                request
                if isinstance(request, NomicError)
                else drafts.draft(request, self._model.ask, self._check, self._writer)
            )
        except StorageFault:
            raise
        except NomicError as fault:
            if isinstance(made := fault, ModelFault):
                log.warning("A draft failed. %s", fault)
        except Exception:
            log.exception("A draft tripped a bug")
            made = NomicError("It tripped a bug.")
        if not self.stopping:
            self._game.do(lambda speaker: speaker.drafts.finish(asked, made, self._clock()))
        return 0

    def _check(self, request: Request, sentences: dict[int, str]) -> drafts.Checked:
        now = self._clock()
        return self._game.do(lambda it: drafts.check_in(it.store.kernel, now, request, sentences), writes=False)
