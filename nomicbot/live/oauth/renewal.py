"""Keeps the access token fresh, so that a sign-in that has ended is noticed before it is needed."""

from nomicbot.live.health import Health
from nomicbot.live.oauth.tokens import Tokens
from nomicbot.live.worker import Worker

_EVERY = 30


class Renewal(Worker):
    part = "oauth"

    def __init__(self, tokens: Tokens, health: Health) -> None:
        super().__init__(health)
        self._tokens = tokens

    def work(self) -> float:
        self._tokens.renew()
        return _EVERY
