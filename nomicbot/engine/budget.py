"""The processor time that one message may cost, from applying it to forecasting its proposals."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from nomicbot.engine.faults import Exhausted
from nomicbot.times import HOUR

SECONDS = 5.0
SECONDS_AN_HOUR = 60.0
"""Once a sender's messages have cost this much, each gets a tenth of the usual budget until the hour is out."""


class _Elsewhere(threading.local):
    seconds = 0.0


_elsewhere = _Elsewhere()


def count(seconds: float) -> None:
    """Add time that another process has spent for this thread."""
    _elsewhere.seconds += seconds


def _clock() -> float:
    return time.thread_time() + _elsewhere.seconds


class Budget:
    """It limits journal entries from `first_entry` on. Earlier ones were limited when they arrived."""

    def __init__(self, seconds: float | None = None, first_entry: int = 0) -> None:
        self.seconds = SECONDS if seconds is None else seconds
        self.first_entry = first_entry
        self.spent = 0.0


_granted: ContextVar[Budget | None] = ContextVar("granted", default=None)
_runs_out: ContextVar[float | None] = ContextVar("runs_out", default=None)


@contextmanager
def granting(budget: Budget) -> Iterator[None]:
    """For all that is done about one message."""
    token = _granted.set(budget)
    try:
        yield
    finally:
        _granted.reset(token)


class Shares:
    """What each sender's messages have cost in this hour."""

    def __init__(self) -> None:
        self._hour = 0
        self._spent: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def granting(self, sender: str, now: int, first_entry: int) -> Iterator[None]:
        if now // HOUR != self._hour:
            self._hour = now // HOUR
            self._spent.clear()
        budget = Budget(SECONDS if self._spent[sender] < SECONDS_AN_HOUR else SECONDS / 10, first_entry)
        with granting(budget):
            yield
        # Ordinary messages cost too little to count, however many a saved game has in an hour.
        if budget.spent > SECONDS / 10:
            self._spent[sender] += budget.spent


def granted() -> Budget | None:
    return _granted.get()


@contextmanager
def spending(budget: Budget | None) -> Iterator[None]:
    """The block's time comes out of the budget, and only inside it can `require` fail."""
    if budget is None or _runs_out.get() is not None:
        yield
        return
    began = _clock()
    token = _runs_out.set(began + budget.seconds - budget.spent)
    try:
        yield
    finally:
        _runs_out.reset(token)
        budget.spent += _clock() - began


def require() -> None:
    """Call this before each piece of work of which a sender can ask for many."""
    if (runs_out := _runs_out.get()) is not None and _clock() > runs_out:
        raise Exhausted
