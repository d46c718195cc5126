"""A thread that does one job again and again, and backs off while it fails."""

import select
import socket
import threading
from contextlib import suppress

from nomicbot.live.health import Health, Part, StorageFault

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 30.0


class Worker:
    part: Part

    def __init__(self, health: Health) -> None:
        self.health = health
        self.stopping = False
        self.bell, self._button = socket.socketpair()
        self.bell.setblocking(False)
        self._button.setblocking(False)
        self._progress = threading.Condition()
        self._begun = self._finished = 0
        self._thread = threading.Thread(target=self._run, name=self.part, daemon=True)

    def work(self) -> float:
        """Do all that can be done now, and say how many seconds may pass before the next round."""
        raise NotImplementedError

    def rest(self, seconds: float) -> None:
        select.select([self.bell], [], [], seconds)

    def hang_up(self) -> None:
        """Let go of any connection."""

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        with suppress(OSError):
            self._button.send(b".")

    def settle(self, timeout: float) -> bool:
        """Wait for the end of a round that begins after this call."""
        with self._progress:
            wanted = self._begun + 1
            self.wake()
            return self._progress.wait_for(lambda: self._finished >= wanted, timeout)

    def stop(self) -> None:
        with self._progress:
            self.stopping = True
            self._progress.notify_all()
        self.wake()

    def join(self, timeout: float) -> None:
        """A server that hangs is not waited for. Nothing is lost by that, as nothing is by a kill."""
        if self._thread.is_alive():
            self._thread.join(timeout)
        if not self._thread.is_alive():
            self.bell.close()
            self._button.close()

    def _run(self) -> None:
        pause = _FIRST_PAUSE
        while not self.stopping:
            try:
                seconds = self._round()
                self.health.mend(self.part)
                pause = _FIRST_PAUSE
                if not self.stopping:
                    self.rest(seconds)
            except Exception as error:
                if not self.stopping and not isinstance(error, StorageFault):
                    self.health.fail(self.part, error)
                self.hang_up()
                self._back_off(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
        self.hang_up()

    def _round(self) -> float:
        with self._progress:
            self._begun += 1
            self._silence()
        try:
            return self.work()
        finally:
            with self._progress:
                self._finished = self._begun
                self._progress.notify_all()

    def _back_off(self, seconds: float) -> None:
        """The bell does not cut this short, or each new message would be one more failed login."""
        with self._progress:
            self._progress.wait_for(lambda: self.stopping, seconds)

    def _silence(self) -> None:
        with suppress(BlockingIOError):
            self.bell.recv(1 << 16)
