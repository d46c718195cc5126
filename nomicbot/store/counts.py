"""When each limited thing was last done, so that a restart forgives nobody."""

from bisect import bisect_left, bisect_right, insort

from sqlalchemy import Connection, bindparam, select

from nomicbot.store.live_tables import counts
from nomicbot.store.rows import insert

_TIMES = select(counts.c.time).where(counts.c.name == bindparam("name"))


class Counts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[str, list[int]] = {}
        self._new: list[tuple[str, int]] = []

    def add(self, name: str, time: int, amount: int = 1) -> None:
        for _ in range(amount):
            insort(self._times(name), time)
        self._new += [(name, time)] * amount

    def near(self, name: str, time: int, period: int) -> int:
        """How many are less than a period before or after that time."""
        times = self._times(name)
        return bisect_left(times, time + period) - bisect_right(times, time - period)

    def flush(self) -> None:
        if self._new:
            insert(self._connection, counts, self._new)
            self._new = []

    def forget_before(self, time: int) -> None:
        self.flush()
        self._connection.execute(counts.delete().where(counts.c.time < time))
        self._known = {}

    def _times(self, name: str) -> list[int]:
        if name not in self._known:
            self._known[name] = sorted(self._connection.scalars(_TIMES, {"name": name}))
        return self._known[name]
