"""Has the Speaker attend to eir duties when they fall due, once the mail up to then has been read."""

from collections.abc import Callable

from nomicbot.live.clerk import Clerk
from nomicbot.live.inbound.poller import Poller
from nomicbot.live.office import Office
from nomicbot.live.ops.health import Health
from nomicbot.live.outbound import delays, dispatch
from nomicbot.live.proof import held
from nomicbot.live.worker import Worker
from nomicbot.times import MINUTE

_TICK = 0.25


class Timekeeper(Worker):
    part = "speaker"

    def __init__(self, clerk: Clerk, poller: Poller | None, health: Health, clock: Callable[[], int]) -> None:
        super().__init__(health)
        self._clerk = clerk
        self._poller = poller
        self._clock = clock
        self.tidied = clock()

    def work(self) -> float:
        now, due = self._clock(), self._clerk.next_due
        if due is not None and due <= now:
            if self._poller and self._poller.read_through < due:
                self._poller.wake()
            else:
                self._clerk.do(self.attend)
        if abs(now - self.tidied) >= MINUTE:
            self._clerk.do(self._tidy)
            self.tidied = now
        return _TICK if due is not None and due - now < 5 else 1

    def attend(self, office: Office) -> None:
        now, due, read_through = office.clock(), office.speaker.next_due(), self._read_through()
        if due is not None and due <= min(now, read_through):
            delays.before_deadlines(office)
            office.speaker.attend(now, read_through)

    def _read_through(self) -> int:
        return self._poller.read_through if self._poller else self._clock()

    def _tidy(self, office: Office) -> None:
        held.discard_expired(office)
        dispatch.give_up(office)
        delays.notice_silence(office, self._read_through())
        # A write, so that a full disk or a lost database is noticed on a quiet day.
        office.facts.set("tidied", office.clock())
