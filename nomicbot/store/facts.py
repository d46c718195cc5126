"""A few named values that are not gamestate: the seed, the clock, the word list, a place in a mailbox."""

from typing import Any

import msgspec
from sqlalchemy import Connection, select

from nomicbot.store import tables
from nomicbot.store.rows import encode


class Facts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[str, Any] = {}
        self._unsaved: set[str] = set()

    def get(self, name: str, default: Any = None) -> Any:
        if name not in self._known:
            stored = self._connection.scalar(select(tables.facts.c.value).where(tables.facts.c.name == name))
            self._known[name] = stored and msgspec.json.decode(stored)
        return default if self._known[name] is None else self._known[name]

    def set(self, name: str, value: Any) -> None:
        if self._known.get(name, ...) != value:
            self._known[name] = value
            self._unsaved.add(name)

    def flush(self) -> None:
        if self._unsaved:
            self._connection.execute(tables.facts.delete().where(tables.facts.c.name.in_(self._unsaved)))
            rows = [{"name": name, "value": encode(self._known[name])} for name in self._unsaved]
            self._connection.execute(tables.facts.insert(), rows)
            self._unsaved.clear()
