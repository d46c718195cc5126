"""Appending to a table in bulk."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Table, func, select

_ENCODER = msgspec.json.Encoder()


def encode(value: object) -> str:
    return _ENCODER.encode(value).decode()


def insert(connection: Connection, table: Table, rows: list[tuple[Any, ...]], clause: str = "") -> None:
    """Rows are in the order of the table's columns. Going straight to the driver halves the time that they take."""
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    marks = ", ".join([mark] * len(rows[0]))
    connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks}) {clause}", rows)


class Rows:
    """Gives rows their ids at once, and holds them until something reads the table or the transaction ends."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self.connection = connection
        self.table = table
        self.waiting: list[tuple[Any, ...]] = []
        self._last: int | None = None

    def last_id(self) -> int:
        if self._last is None:
            self._last = self.connection.scalar(select(func.max(self.table.c.id))) or 0
        return self._last

    def next_id(self, count: int = 1) -> int:
        """The first of so many."""
        self._last = self.last_id() + count
        return self._last - count + 1

    def flush(self) -> Connection:
        if self.waiting:
            insert(self.connection, self.table, self.waiting)
            self.waiting = []
        return self.connection
