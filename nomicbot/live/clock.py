"""The machine's clock, which is not believed after a leap until something else bears it out."""

from collections.abc import Callable, Iterable

from nomicbot import times
from nomicbot.errors import NomicError


class ClockFault(NomicError):
    pass


class Clock:
    """While it is in doubt, it stands at the last time that was believed."""

    def __init__(self, machine: Callable[[], int]) -> None:
        self._machine = machine
        self._believed = machine()
        self.stood_still = False
        """It has been in doubt since this was last cleared."""

    def __call__(self) -> int:
        if abs((now := self._machine()) - self._believed) <= times.WEEK:
            self._believed = now
        else:
            self.stood_still = True
        return self._believed

    def resume_from(self, time: int) -> None:
        """When the game last ran."""
        self._believed = time

    @property
    def in_doubt(self) -> bool:
        return abs(self._machine() - self._believed) > times.WEEK

    def require(self) -> None:
        if self.in_doubt:
            raise ClockFault(f"the clock has leapt from {times.written(self())} to {times.written(self._machine())}")

    def compare_exactly(self, present: Iterable[int]) -> None:
        """With what a mail server says is the time."""
        self.compare(stamp for stamp in present if abs(stamp - self._machine()) < times.HOUR)

    def compare(self, stamps: Iterable[int]) -> None:
        """A mail server's stamp bears out the clock if it is near it, and nearer than to the time before the leap."""
        now = self._machine()
        if any(abs(now - stamp) <= min(times.WEEK, abs(stamp - self._believed)) for stamp in stamps):
            self._believed = now
