"""The daily budget of deliveries. Each recipient is one, as providers count them."""

from nomicbot.live.office import Office, Rank
from nomicbot.times import DAY, MINUTE

SHARES = {Rank.NOTICE: 1.0, Rank.POST: 0.9, Rank.ANSWER: 0.8, Rank.UNPROVED: 0.7}
"""How much of the budget may be spent before mail of each rank must wait."""

_SLOT = 10 * MINUTE


def _slots(office: Office) -> dict[str, int]:
    """Deliveries by the end of the ten minutes in which they were made."""
    now = office.clock()
    return {end: count for end, count in office.facts.get("deliveries", {}).items() if int(end) > now - DAY}


def spent(office: Office) -> int:
    return sum(_slots(office).values())


def allowed(office: Office, rank: Rank) -> int:
    return max(1, int(office.settings.sending_budget * SHARES[rank]))


def spend(office: Office, deliveries: int) -> None:
    slots, end = _slots(office), str((office.clock() // _SLOT + 1) * _SLOT)
    office.facts.set("deliveries", slots | {end: slots.get(end, 0) + deliveries})
