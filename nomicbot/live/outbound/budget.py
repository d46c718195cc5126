"""The daily budget of deliveries. Each recipient is one, as providers count them."""

from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.live.admin_mail import Rank
from nomicbot.settings import Settings
from nomicbot.store.game import Store
from nomicbot.times import DAY, MINUTE

SHARES = {Rank.NOTICE: 1.0, Rank.POST: 0.9, Rank.ANSWER: 0.8, Rank.UNPROVED: 0.7}
"""How much of the budget may be spent before mail of each rank must wait."""

_SLOT = 10 * MINUTE


@dataclass
class Budget:
    store: Store
    settings: Settings
    clock: Callable[[], int]

    def spent(self) -> int:
        return sum(self._slots().values())

    def allowed(self, rank: Rank) -> int:
        return max(1, int(self.settings.sending_budget * SHARES[rank]))

    def spend(self, deliveries: int) -> None:
        slots, end = self._slots(), str((self.clock() // _SLOT + 1) * _SLOT)
        self.store.facts.set("deliveries", slots | {end: slots.get(end, 0) + deliveries})

    def _slots(self) -> dict[str, int]:
        """Deliveries by the end of the ten minutes in which they were made."""
        since = self.clock() - DAY
        return {end: count for end, count in self.store.facts.get("deliveries", {}).items() if int(end) > since}
