"""What is remembered of each message that the live bot has seen, so that it never acts twice."""

from sqlalchemy import Connection, select

from nomicbot.store.live_tables import marks
from nomicbot.store.rows import insert
from nomicbot.store.touched import touched


class Marks:
    """Digests of mail that has been seen, each with its verdict. They are read and written in bulk."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[str, str | None] = {}
        self._new: dict[str, str] = {}

    def load(self, keys: list[str]) -> None:
        stored = {row.key: row.value for row in self._connection.execute(select(marks).where(marks.c.key.in_(keys)))}
        self._known |= {key: stored.get(key) for key in keys if key not in self._known}

    def get(self, key: str) -> str | None:
        if key not in self._known:
            self.load([key])
        return self._known[key]

    def add(self, key: str, value: str) -> bool:
        """Whether it is new. The first value stands."""
        if self.get(key) is not None:
            return False
        self._known[key] = self._new[key] = value
        return True

    def flush(self) -> None:
        if self._new:
            touched(self._connection).marks.update(self._new)
            insert(self._connection, marks, list(self._new.items()))
        self._known, self._new = {}, {}
