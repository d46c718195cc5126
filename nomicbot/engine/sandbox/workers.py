"""The worker processes, their limits, and what their errors mean for a rule."""

import atexit
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.util import find_spec
from typing import Any

import pydantic_monty as monty

from nomicbot.engine import budget
from nomicbot.engine.faults import Overrun, RuleFault
from nomicbot.errors import NomicError

RULE_FILE = "/rule.py"
SECONDS = 1.0
"""For one hook. Monty counts no steps, so this is processor time where the system can measure that."""
MEGABYTES = 32
DEEPEST_RECURSION = 100
LEEWAY = 10
"""Time and memory are multiplied by this for code that is known to finish: it is shipped, or it finished before."""

CPU_CLOCK = sys.platform == "linux"

_MOST_WORKERS = 64
"""Each nested hook holds one, in each thread. They start only as they are needed."""
HUNG_AFTER = 120
_LONGEST_FAULT = 300
# Left alone, Monty gives code the real clock and real randomness. This refers them to a host that never answers.
_NO_WORLD: monty.OSPolicy = {"datetime": "call_host", "random_start": "call_host", "sleep": "call_host"}


class Unavailable(NomicError, OSError):
    """The machine's fault and no rule's. As with any OSError, the message in hand is offered again later."""


@cache
def _pool() -> monty.Monty:
    if not find_spec("opentelemetry"):
        # Monty looks for it anew at each run, and a failed search of the path is a tenth of a hook's cost.
        sys.modules["opentelemetry"] = None  # type: ignore[assignment]
    pool = monty.Monty(
        max_processes=_MOST_WORKERS,
        checkout_timeout=HUNG_AFTER,
        request_timeout=HUNG_AFTER,
        execution_clock="cpu" if CPU_CLOCK else "wall",
    ).__enter__()
    atexit.register(pool.__exit__, None, None, None)
    return pool


@contextmanager
def session(leeway: float = 1, image: bytes | None = None, **options: Any) -> Iterator[monty.MontySession]:
    """Whatever goes wrong before the block begins is `Unavailable`. The block's own errors pass through."""
    limits: monty.ResourceLimits = {
        "max_feed_duration_secs": SECONDS * leeway,
        "max_memory": int(MEGABYTES * leeway) << 20,
        "max_recursion_depth": DEEPEST_RECURSION,
        # The allowance counts calls instead, across all of a rule's hooks.
        "max_suspensions": 2**31,
    }
    with ExitStack() as stack:
        try:
            box = stack.enter_context(_pool().checkout(limits=limits, os_policy=_NO_WORLD, **options))
            if image:
                box.load_session(image)
        except (monty.MontyError, OSError, RuntimeError) as error:
            raise Unavailable(f"The sandbox for players' code cannot start: {error}.") from error
        clock = Clock(box)
        try:
            yield box
        finally:
            budget.count(clock.lap())


class Clock:
    """A worker's processor time. Only Linux shows that to another process, so elsewhere it is the time that passes."""

    def __init__(self, box: monty.MontySession) -> None:
        # This is how clock_getcpuclockid(3), which Python lacks, names a process's clock.
        self._id = (~box.worker_pid << 3) | 2 if CPU_CLOCK and box.worker_pid else None
        self._last = 0.0
        self.lap()

    def lap(self) -> float:
        """Since the last call. A worker that has died is taken to have used all of a hook's time."""
        try:
            now = time.perf_counter() if self._id is None else time.clock_gettime(self._id)
        except OSError:
            now = self._last + SECONDS
        lap, self._last = now - self._last, now
        return lap


def discard(stream: str, text: str) -> None:
    """Otherwise `print` would reach the bot's own output."""


def line_of(error: monty.MontyError) -> str:
    """Such as "line 12: ", for the innermost of the rule's own frames."""
    frames = error.traceback() if isinstance(error, monty.MontyRuntimeError | monty.MontySyntaxError) else []
    return next((f"line {frame.line}: " for frame in reversed(frames) if frame.filename == RULE_FILE), "")


def fault(error: monty.MontyError) -> RuleFault:
    """An overrun's words hold no measurement, so that they are the same on every machine."""
    if isinstance(error, monty.MontyCrashedError):
        return Overrun("it ran for too long" if error.timed_out else "it crashed its sandbox")
    match cause := error.exception():
        case TimeoutError():
            return Overrun("it ran for too long")
        case MemoryError():
            return Overrun(f"{line_of(error)}it used too much memory")
        case RecursionError():
            return Overrun(f"{line_of(error)}its functions are nested too deeply")
    return RuleFault(line_of(error) + shortened(f"{type(cause).__name__}: {cause}"))


def shortened(text: str) -> str:
    """Code chooses some of the words of its faults, and they are stored and mailed."""
    return " ".join(text[:_LONGEST_FAULT].replace("\0", "").split())
