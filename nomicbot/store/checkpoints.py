"""A checkpoint holds the rows that have changed since the last one. With those that follow it, a backup is the game.

Each transaction that changes anything has the next serial number. A checkpoint can be applied to the game as it stood
at any serial from its `after` up to its `through`.
"""

import secrets
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Table, exists, func, select, tuple_

from nomicbot.engine.records import Position
from nomicbot.store import live_tables, tables
from nomicbot.store.game import Store
from nomicbot.store.rows import encode
from nomicbot.store.touched import Touched, take_touched
from nomicbot.version import VERSION

BACKUP_OF = "backup of"
"""The fact that marks a backup which has yet to be run. It is the original's folder."""
_OWN_FACTS = ("seed", "words", "word list notice", "saved", BACKUP_OF)
_GROWING = (tables.journal, tables.mail, tables.events, tables.outbox)
_WAITING = (live_tables.held, live_tables.send_queue)
"""Small tables with one large column, `raw`, which is saved once for each row."""
_KEYS_AT_ONCE = 400
_RUNS_KEPT = 100
_unsaved = live_tables.unsaved

Row = list[Any]


class Checkpoint(msgspec.Struct):
    version: str
    after: int
    through: int
    last_ids: dict[str, int]
    """Of the growing tables, as they were at `after`."""
    touched: Touched
    runs: list[tuple[int, str]]
    """The first serial and a random name of each time that the game was opened, by which a fork shows."""
    rows: dict[str, list[Row]]


class Taken(NamedTuple):
    checkpoint: Checkpoint
    last_ids: dict[str, int]
    bodies: set[tuple[Any, ...]]


def serial(store: Store) -> int:
    return int(store.facts.get("serial", 0))


class Checkpoints:
    def __init__(self, store: Store, *, kept: bool) -> None:
        self._store = store
        self._kept = kept
        self._ends = store.journal.last_id(), store.outbox.last_id()
        self._is_named = False
        self._bodies: set[tuple[Any, ...]] = set()

    def note(self) -> bool:
        """At the end of a transaction. Whether it has changed anything."""
        store, facts = self._store, self._store.facts
        store.flush()
        changes, ends = take_touched(store.connection), (store.journal.last_id(), store.outbox.last_id())
        if changes == Touched() and ends == self._ends:
            return False
        self._ends = ends
        facts.set("serial", serial(store) + 1)
        if not self._is_named:
            self._is_named = True
            facts.set("runs", [*facts.get("runs", [])[-_RUNS_KEPT:], [serial(store), secrets.token_hex(6)]])
        if self._kept:
            store.connection.execute(_unsaved.insert(), {"serial": serial(store), "touched": encode(changes)})
        else:
            facts.set("saved", None)
        return True

    def take(self) -> Taken | None:
        """None if all has been saved. The first holds nothing of the past, and only shows where the series begins."""
        store, connection = self._store, self._store.connection
        saved = store.facts.get("saved")
        if saved and saved[0] == serial(store):
            return None
        store.flush()
        last_ids = {table.name: connection.scalar(select(func.max(table.c.id))) or 0 for table in _GROWING}
        after, old_ids = saved or (serial(store), last_ids)
        changes = Touched()
        for text in connection.scalars(select(_unsaved.c.touched).where(_unsaved.c.serial > after)):
            some = msgspec.json.decode(text, type=Touched)
            changes.objects |= some.objects
            changes.marks |= some.marks
            changes.recomputed = sorted(changes.recomputed + some.recomputed)[:1]
        checkpoint = Checkpoint(VERSION, after, serial(store), old_ids, changes, store.facts.get("runs", []), {})
        for table, which in _changed(checkpoint):
            checkpoint.rows.setdefault(table.name, []).extend(map(list, connection.execute(select(table).where(which))))
        bodies: set[tuple[Any, ...]] = set()
        for table in _WAITING:
            checkpoint.rows[table.name] = list(self._waiting(table, bodies))
        return Taken(checkpoint, last_ids, bodies if saved else set())

    def saved(self, taken: Taken) -> None:
        self._bodies = taken.bodies
        self._store.facts.set("saved", [taken.checkpoint.through, taken.last_ids])
        self._store.connection.execute(_unsaved.delete().where(_unsaved.c.serial <= taken.checkpoint.through))

    def _waiting(self, table: Table, bodies: set[tuple[Any, ...]]) -> Iterator[Row]:
        """A body that has been saved before is given as its length."""
        connection, key, place = self._store.connection, table.c[0], table.c.keys().index("raw")
        columns = [func.length(column) if column is table.c.raw else column for column in table.c]
        for row in map(list, connection.execute(select(*columns).order_by(key)).all()):
            bodies.add(body := (table.name, row[0], row[place]))
            if body not in self._bodies:
                row[place] = connection.scalar(select(table.c.raw).where(key == row[0]))
            yield row


def _changed(checkpoint: Checkpoint) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """The rows that it replaces."""
    changes = checkpoint.touched
    for table in _GROWING:
        which = table.c.id > checkpoint.last_ids[table.name]
        if changes.recomputed and "stamp" in table.c:
            which |= _from(table, changes.recomputed[0])
        yield table, which
    for keys in _in_groups(changes.objects):
        for table in (tables.objects, tables.notes):
            # SQLite uses no index for a list of pairs alone.
            columns = table.c.kind.in_({kind for kind, _ in keys}) & table.c.key.in_({key for _, key in keys})
            yield table, columns & tuple_(table.c.kind, table.c.key).in_(keys)
    for keys in _in_groups(changes.marks):
        yield live_tables.marks, live_tables.marks.c.key.in_(keys)
    yield tables.facts, tables.facts.c.name.not_in(_OWN_FACTS)
    yield live_tables.members, live_tables.members.c.person.is_not(None)


def _from(table: Table, start: Position) -> ColumnElement[bool]:
    return tuple_(table.c.stamp, table.c.get("entry", table.c.id)) >= tuple_(*start)


def _in_groups(keys: Collection[Any]) -> Iterator[list[Any]]:
    ordered = sorted(keys)
    return (ordered[start : start + _KEYS_AT_ONCE] for start in range(0, len(ordered), _KEYS_AT_ONCE))


def follows(store: Store, checkpoint: Checkpoint) -> bool:
    """Whether the game as it stands is an earlier state of the game that it was taken from."""
    own = [tuple(run) for run in store.facts.get("runs", [])[-1:]]
    theirs = [run for run in checkpoint.runs if run[0] <= serial(store)][-1:]
    return checkpoint.after <= serial(store) and own == theirs


def apply(store: Store, checkpoint: Checkpoint) -> None:
    connection = store.connection
    store.flush()
    for table, which in _changed(checkpoint):
        connection.execute(table.delete().where(which))
    for table in _WAITING:
        place, rows = table.c.keys().index("raw"), checkpoint.rows[table.name]
        bodies = {row[0]: row.raw for row in connection.execute(select(table.c[0], table.c.raw))}
        for row in rows:
            row[place] = bodies[row[0]] if isinstance(row[place], int) else row[place]
        connection.execute(table.delete())
    for name, rows in checkpoint.rows.items():
        _insert(store, tables.metadata.tables[name], rows)
    store.forget()
    outbox, queue = tables.outbox, live_tables.send_queue
    gone = outbox.c.sent.is_(None) & (outbox.c.id <= store.facts.get("packed", 0))
    gone &= ~exists().where(queue.c.post == outbox.c.id)
    connection.execute(outbox.update().where(gone), {"sent": store.now})
    if connection.dialect.name == "postgresql" and (rows := checkpoint.rows[queue.name]):
        connection.execute(select(func.setval(func.pg_get_serial_sequence(queue.name, "id"), rows[-1][0])))
    connection.execute(_unsaved.delete())
    last_ids = {table.name: connection.scalar(select(func.max(table.c.id))) or 0 for table in _GROWING}
    store.facts.set("saved", [checkpoint.through, last_ids])


def begin_again(store: Store, latest: int) -> None:
    """Leave the checkpoints up to that serial behind. The gap keeps an older backup from running on past it."""
    store.facts.set("serial", max(serial(store), latest) + 1)
    store.facts.set("saved", None)


def _insert(store: Store, table: Table, rows: Sequence[Row]) -> None:
    if rows:
        store.connection.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])
