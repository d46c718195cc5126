"""Pings a monitoring URL while all is well, since mail may be what is broken."""

from collections.abc import Callable
from http.client import HTTPException
from urllib.request import urlopen

from nomicbot.live.health import Health
from nomicbot.live.worker import Worker

_EVERY = 60
_TIMEOUT = 10


class Monitor(Worker):
    part = "monitor"

    def __init__(self, url: str, health: Health, healthy: Callable[[], bool]) -> None:
        super().__init__(health)
        self._url = url
        self._healthy = healthy

    def work(self) -> float:
        if not self._healthy():
            return 1
        try:
            urlopen(self._url, timeout=_TIMEOUT).close()
        except (HTTPException, ValueError):
            # Their text quotes the URL, which is a secret.
            raise OSError("the URL or its server is not HTTP") from None
        return _EVERY
