"""The objects of the gamestate as they stand, and the journal's notes."""

from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, bindparam, select

from nomicbot.engine.state import NOTE, Packed, Properties, State
from nomicbot.store import tables
from nomicbot.store.rows import encode, insert
from nomicbot.store.touched import touched

_decode = msgspec.json.Decoder(Properties).decode
_KEYED = {
    table: (table.c.kind == bindparam("of_kind")) & (table.c.key == bindparam("of_key"))
    for table in (tables.objects, tables.notes)
}
_ONE = {table: select(table.c.properties).where(keyed) for table, keyed in _KEYED.items()}
_NTH = {
    table: select(table.c.key).where(table.c.kind == bindparam("of_kind")).offset(bindparam("skip")).limit(1)
    for table in _KEYED
}
_DELETE = {table: table.delete().where(keyed) for table, keyed in _KEYED.items()}
_REPLACING = 'ON CONFLICT (kind, "key") DO UPDATE SET status = excluded.status, properties = excluded.properties'


def _table(kind: str) -> Table:
    return tables.notes if kind == NOTE else tables.objects


class Objects:
    """With `notes_only`, it is the storage of a game that has yet to be played from its journal."""

    def __init__(self, connection: Connection, notes_only: bool = False) -> None:
        self._connection = connection
        self._notes_only = notes_only

    def one(self, kind: str, key: str) -> Properties:
        stored = self._connection.scalar(_ONE[_table(kind)], {"of_kind": kind, "of_key": key})
        return _decode(stored) if stored else {}

    def many(self, kind: str, status: str | None = None) -> dict[str, Properties]:
        if self._notes_only and kind != NOTE:
            return {}
        return {key: _decode(properties) for key, properties in self.packed(kind, status).items()}

    def has_fewer(self, kind: str, count: int) -> bool:
        if self._notes_only and kind != NOTE:
            return True
        return self._connection.scalar(_NTH[_table(kind)], {"of_kind": kind, "skip": count - 1}) is None

    def packed(self, kind: str, status: str | None = None) -> dict[str, Packed]:
        table = _table(kind)
        query = select(table.c.key, table.c.properties).where(table.c.kind == kind)
        rows = self._connection.execute(query if status is None else query.where(table.c.status == status))
        return {row.key: row.properties for row in rows}

    def each(self, kind: str) -> Iterator[tuple[str, Properties]]:
        """One at a time, for a kind that may be too large to hold twice."""
        query = select(tables.objects.c.key, tables.objects.c.properties).where(tables.objects.c.kind == kind)
        rows = self._connection.execute(query, execution_options={"yield_per": 1000})
        return ((key, _decode(properties)) for key, properties in rows)

    def numbers(self, kind: str) -> list[int]:
        """The keys of a kind that is numbered, highest first, without loading the objects."""
        keys = self._connection.scalars(select(tables.objects.c.key).where(tables.objects.c.kind == kind))
        return sorted(map(int, keys.all()), reverse=True)

    def kinds(self) -> list[str]:
        return list(self._connection.scalars(select(tables.objects.c.kind).distinct()))

    def draws(self) -> list[dict[str, Any]]:
        """Every draw that has been made, in order of time."""
        stored = self._connection.scalars(select(tables.notes.c.properties).where(tables.notes.c.key.like("draw/%")))
        draws = (draw for note in stored for draw in _decode(note)["value"])
        return sorted(draws, key=lambda draw: (draw["time"], len(draw["key"]), draw["key"]))

    def clear(self) -> None:
        """Forget every object, and keep the notes."""
        self._connection.execute(tables.objects.delete())

    def save(self, state: State) -> None:
        unsaved = state.take_unsaved()
        touched(self._connection).objects.update(unsaved)
        for table in _KEYED:
            if changed := [(kind, key, state.peek(kind, key)) for kind, key in unsaved if _table(kind) is table]:
                if gone := [{"of_kind": kind, "of_key": key} for kind, key, found in changed if not found]:
                    self._connection.execute(_DELETE[table], gone)
                if rows := [(kind, key, _status(found), encode(found)) for kind, key, found in changed if found]:
                    insert(self._connection, table, rows, _REPLACING)


def _status(properties: Properties) -> str | None:
    status = properties.get("status")
    return status if isinstance(status, str) else None
