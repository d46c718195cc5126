"""The bot's own outages cost players nothing: the periods in which it could not take or answer mail are extended."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from nomicbot.engine import agenda, ballots
from nomicbot.engine.calendar import TICKS
from nomicbot.live.admin_mail import Rank
from nomicbot.live.site import Site
from nomicbot.speaker import Speaker
from nomicbot.store.send_queue import SendQueue
from nomicbot.times import MINUTE

AT_WORK = "tidied"
"""The fact that says when the bot was last known to be taking mail."""
LAST_OUTAGE = "last outage"
_MUTE = "relay failing since"
_SOONEST_RETRY = 10 * MINUTE
_LATEST_RETRY = 70 * MINUTE
"""How long a server waits before it offers mail again. These are Postfix's bounds, with its queue's own delay."""


@dataclass
class Outages:
    speaker: Speaker
    site: Site
    send_queue: SendQueue
    clock: Callable[[], int]

    @property
    def relay_is_failing(self) -> bool:
        return self.speaker.store.facts.get(_MUTE) is not None

    def resume(self, *, deferred: bool) -> int:
        """The bot is back. Mail in a mailbox keeps its stamp, but mail for the listener is yet to be offered again.

        It returns the seconds by which every period has been extended.
        """
        facts, now = self.speaker.store.facts, self.clock()
        lost = now - facts.get(AT_WORK, now)
        facts.set(AT_WORK, now)
        if not self.site.settings.listen or (lost <= 0 and not deferred):
            return 0
        retry = _LATEST_RETRY if deferred else min(max(lost, _SOONEST_RETRY), _LATEST_RETRY)
        least = lost if lost > self.site.settings.date_tolerance + MINUTE else 0
        if least:
            facts.set(LAST_OUTAGE, [now - lost, now])
        deadlines = agenda.queue(self.speaker.store.kernel.state, "deadline").prompt
        until = now + min(retry, self._time_to_answer)
        self._extend({it.id: max(least, until - it.at) for it in deadlines if it.name not in TICKS})
        return least

    def leave_time_to_confirm(self, closing: Mapping[int, int], received: int) -> dict[int, int]:
        """For ballots that have lain unread. It returns the closing times as they then stand."""
        now = self.clock()
        if now - received <= self.site.settings.date_tolerance:
            return dict(closing)
        until = {number: max(at, now + min(at - received, self._time_to_answer)) for number, at in closing.items()}
        self._extend({f"{ballots.VOTING}/{number}": until[number] - at for number, at in closing.items()})
        return until

    def relay_failed(self) -> None:
        if not self.relay_is_failing:
            self.speaker.store.facts.set(_MUTE, self.clock())

    def relay_worked(self) -> None:
        if self.relay_is_failing:
            self._await_requests(closing_by=self.clock() + self._time_to_answer)
            self.speaker.store.facts.set(_MUTE, None)

    def before_deadlines(self) -> None:
        if self.relay_is_failing:
            self._await_requests(closing_by=self.clock())

    def _await_requests(self, closing_by: int) -> None:
        """Voting does not close while the relay keeps a voter from being asked to confirm."""
        now, store = self.clock(), self.speaker.store
        closing = {n: at for n, at in ballots.closing_times(store.kernel.state, after=0).items() if at <= closing_by}
        lasting = now - store.facts.get(_MUTE) > self.site.settings.date_tolerance
        if closing and lasting and self.send_queue.has_rank(Rank.REQUEST):
            self._extend({f"{ballots.VOTING}/{n}": now + self._time_to_answer - at for n, at in closing.items()})

    @property
    def _time_to_answer(self) -> int:
        return self.site.cycle // 4

    def _extend(self, seconds: Mapping[str, int]) -> None:
        self.speaker.extend({name: length for name, length in seconds.items() if length > 0}, self.clock(), outage=True)
