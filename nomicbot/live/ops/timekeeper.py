"""Has the Speaker attend to eir duties when they fall due, once the mail up to then has been read."""

from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.live.clock import Clock, ClockFault
from nomicbot.live.game_thread import Access
from nomicbot.live.health import Health
from nomicbot.live.inbound.poller import Poller
from nomicbot.live.outages import AT_WORK, Outages
from nomicbot.live.outbound.causes import Causes
from nomicbot.live.outbound.delays import Delays
from nomicbot.live.outbound.queue import Queue
from nomicbot.live.proof.list_copies import ListCopies
from nomicbot.live.worker import Worker
from nomicbot.speaker import Speaker
from nomicbot.store.held import HeldMail
from nomicbot.times import MINUTE, WEEK

_TICK = 0.25
_TIME_TO_ASK = 10


@dataclass
class Duties:
    speaker: Speaker
    held: HeldMail
    queue: Queue
    delays: Delays
    outages: Outages
    causes: Causes
    list_copies: ListCopies
    clock: Callable[[], int]

    def attend(self, read_through: int) -> None:
        now, due = self.clock(), self.speaker.next_due()
        if due is not None and due <= min(now, read_through):
            self.delays.notice_silence(read_through)
            self.before_deadlines()
            with self.causes.duties():
                self.speaker.attend(now, read_through)

    def before_deadlines(self) -> None:
        """Whatever may bring the game up to the present calls this first."""
        self.delays.before_deadlines(self.clock())
        self.outages.before_deadlines()

    def tidy(self, read_through: int) -> None:
        # Expired requests are kept a while longer, so that a late reply can be told that it is late.
        self.held.remove_expired(self.clock() - WEEK)
        self.queue.tidy()
        self.delays.notice_silence(read_through)
        self.list_copies.tell_of_missing(read_through)
        # It is a write, so a full disk or a lost database is noticed on a quiet day.
        self.speaker.store.facts.set(AT_WORK, self.clock())


class Timekeeper(Worker):
    part = "speaker"

    def __init__(
        self,
        duties: Access[Duties],
        next_due: Callable[[], int | None],
        poller: Poller | None,
        health: Health,
        clock: Clock,
    ) -> None:
        super().__init__(health)
        self._duties = duties
        self._next_due = next_due
        self._poller = poller
        self._clock = clock
        self._doubted = False
        self.tidied = clock()

    def work(self) -> float:
        try:
            self._clock.require()
        except ClockFault as fault:
            if self._poller and not self._doubted:
                # Its server's time may settle the matter.
                self._poller.settle(_TIME_TO_ASK)
            elif not self.stopping:
                self.health.fail("clock", fault)
            self._doubted = True
            return _TICK
        if self._doubted:
            self.health.mend("clock")
            self._doubted = False
        now, due = self._clock(), self._next_due()
        if due is not None and due <= now:
            if self._poller and self._poller.read_through < due:
                self._poller.wake()
            else:
                self._duties.do(self.attend)
        if abs(now - self.tidied) >= MINUTE:
            self._duties.do(lambda duties: duties.tidy(self._read_through()))
            self.tidied = now
        return _TICK if due is not None and due - now < 5 else 1

    def attend(self, duties: Duties) -> None:
        duties.attend(self._read_through())

    def _read_through(self) -> int:
        return self._poller.read_through if self._poller else self._clock()
