"""The daily budget of deliveries, and who may spend it. Each recipient is one delivery, as providers count them.

Mail goes by itself while the whole budget is below the ceiling of its rank, and whoever caused it is within eir share.
Other mail waits for a digest, which has a higher ceiling.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nomicbot.live.admin_mail import Rank
from nomicbot.live.people import People
from nomicbot.settings import Settings
from nomicbot.store.counts import Counts
from nomicbot.store.game import Store
from nomicbot.store.send_queue import Queued
from nomicbot.times import DAY, MINUTE


class Ceiling(NamedTuple):
    """Parts of the budget."""

    alone: float
    in_digest: float


CEILINGS = {
    Rank.NOTICE: Ceiling(1.0, 1.0),
    Rank.FAILURE: Ceiling(0.9, 0.92),
    Rank.REQUEST: Ceiling(0.9, 0.92),
    Rank.CAUSED: Ceiling(0.8, 0.88),
    Rank.ANSWER: Ceiling(0.75, 0.85),
    Rank.POST: Ceiling(0.7, 0.82),
    Rank.EXCESS: Ceiling(0.0, 0.82),
    Rank.UNPROVED: Ceiling(0.7, 0.0),
}
_SHARE = 0.15
_PLENTY = 0.3
"""Until this much of the budget is spent, a sender may go beyond eir share."""
_FOR_FORGERS = 0.3
"""A forger can write in every name, so this is the most for all requests together, and for all mail to strangers."""
_FOR_DIGESTS = 0.1
_DIGEST_PAUSE = 15 * MINUTE
_SLOT = 10 * MINUTE


@dataclass
class Budget:
    store: Store
    counts: Counts
    people: People
    settings: Settings
    clock: Callable[[], int]

    def allowed(self, rank: Rank) -> int:
        return self._part(CEILINGS[rank].alone)

    def obstacle(self, item: Queued, planned: Sequence[Queued]) -> Literal["rank", "share"] | None:
        """What keeps it from going by itself, after those that are planned."""
        rank = Rank(item.rank)
        if rank == Rank.EXCESS or not _fits(item, self._spent(), planned, self.allowed(rank)):
            return "rank"
        peers = [each for each in planned if each.rank == rank]
        if rank == Rank.UNPROVED and not _fits(item, self._count("to strangers"), peers, self._part(_FOR_FORGERS)):
            return "rank"
        if rank not in (Rank.REQUEST, Rank.UNPROVED) and _fits(item, self._spent(), planned, self._part(_PLENTY)):
            return None
        own = [each for each in peers if each.share == item.share]
        if item.share and not _fits(item, self._count(_name(item)), own, self._share(rank)):
            return "share"
        return None

    def allows_digest(self, rank: Rank, recipients: str) -> bool:
        """Each digest to the same people comes later than the last, so that a flood costs few deliveries."""
        size, name = recipients.count("\n") + 1, _digest_name(rank, recipients)
        if (spent := self._spent()) and spent + size > self._part(CEILINGS[rank].in_digest):
            return False
        pause = max(self._count(name) * _DIGEST_PAUSE, min(DAY, DAY * size // self._part(_FOR_DIGESTS)))
        return not self.counts.near(name, self.clock(), pause)

    def spend(self, item: Queued, deliveries: int, *, as_digest: bool) -> None:
        now = self.clock()
        slots, end = self._slots(), str((now // _SLOT + 1) * _SLOT)
        self.store.facts.set("deliveries", slots | {end: slots.get(end, 0) + deliveries})
        if as_digest:
            self.counts.add(_digest_name(item.rank, item.recipients), now)
        elif item.share:
            self.counts.add(_name(item), now, deliveries)
        if item.rank == Rank.UNPROVED:
            self.counts.add("to strangers", now, deliveries)

    def tidy(self) -> None:
        self.counts.forget_before(self.clock() - DAY)

    def _part(self, part: float) -> int:
        return max(1, int(self.settings.sending_budget * part))

    def _share(self, rank: Rank) -> int:
        return self._part(_FOR_FORGERS / max(2, self.people.count()) if rank == Rank.REQUEST else _SHARE)

    def _count(self, name: str) -> int:
        return self.counts.near(name, self.clock(), DAY)

    def _spent(self) -> int:
        return sum(self._slots().values())

    def _slots(self) -> dict[str, int]:
        """Deliveries by the end of the ten minutes in which they were made."""
        since = self.clock() - DAY
        return {end: count for end, count in self.store.facts.get("deliveries", {}).items() if int(end) > since}


def _fits(item: Queued, spent: int, planned: Sequence[Queued], most: int) -> bool:
    """The first always does, or a message for more people than that would never go."""
    spent += sum(len(each.addresses) for each in planned)
    return not spent or spent + len(item.addresses) <= most


def _name(item: Queued) -> str:
    return f"deliveries {item.rank} {item.share}"


def _digest_name(rank: int, recipients: str) -> str:
    return f"digests {rank} {recipients.partition(chr(10))[0]}"
