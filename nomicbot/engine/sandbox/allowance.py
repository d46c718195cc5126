"""What one rule's code may spend on one action, deadline or duty, and what all code may spend on one message."""

from typing import NamedTuple

from nomicbot.engine.faults import Exhausted, Overrun
from nomicbot.engine.hooks import Caller
from nomicbot.engine.sandbox.workers import LEEWAY


class Limit(NamedTuple):
    most: int
    excess: str


RUNS = Limit(5_000, "its hooks ran more than {:,} times at one go")
CALLS = Limit(20_000, "it made more than {:,} calls at one go")
READ = Limit(20_000_000, "it read more than {:,} characters at one go")
STORED = Limit(500_000, "it stored more than {:,} characters at one go")
NOTICES = Limit(300, "it sent more than {:,} notices at one go")
MAILED = Limit(300_000, "it wrote more than {:,} characters of mail at one go")
SECONDS = Limit(5, "its hooks ran for too long together")
"""The only one that depends on the machine. It stops many hooks that each keep within their own time."""

_LIMITS = (RUNS, CALLS, READ, STORED, NOTICES, MAILED, SECONDS)
_NOTIFYING = frozenset({"announce", "tell", "post", "ask"})
_STORING = frozenset({"set", "seal", "grant", "spend", "schedule", "owe", "number", "random", "choose", "emit", "ask"})
_ROW = 50
"""What storing anything costs, beyond its own length."""
_COSTLY = {"unlocks": 1000, "count_changes": 5000, "words_from": 100}
"""Methods that count as many calls, for the work that they give the kernel."""


class Allowance:
    """Code that the bot shipped is not counted."""

    def __init__(self, host: Caller) -> None:
        context = host.context
        self._counted = not host.hook.trusted
        self._spent = context.spent
        self._leeway = 1 if context.fresh else LEEWAY
        # What a ballot costs may depend on a sealed one, so it must not use up anything that others could notice.
        self._message = (context.secret,)
        self._action = (context.secret, context.cause)
        self._rule = (context.secret, context.cause, host.edition)
        if self._counted and context.message and context.action:
            self._require_budget()
        self.charge(RUNS, 1)

    def _most(self, limit: Limit) -> int:
        return limit.most * self._leeway if limit is SECONDS else limit.most

    def _require_budget(self) -> None:
        """Only earlier actions count. However wasteful the rules, an action that is sent alone can still be done."""
        for limit in _LIMITS:
            if self._spent[limit, self._message] - self._spent[limit, self._action] > self._most(limit):
                raise Exhausted

    def charge(self, limit: Limit, amount: float) -> None:
        if self._counted:
            for account in (self._message, self._action, self._rule):
                self._spent[limit, account] += amount
            if self._spent[limit, self._rule] > self._most(limit):
                raise Overrun(limit.excess.format(limit.most))

    def charge_call(self, method: str, size: int) -> None:
        self.charge(CALLS, _COSTLY.get(method, 1))
        if method in _STORING:
            self.charge(STORED, size + _ROW)
        if method in _NOTIFYING:
            self.charge(NOTICES, 1)
        if method in _NOTIFYING or method in ("reply", "refuse"):
            self.charge(MAILED, size)
