"""The log of events, in the order of play. Recomputation cuts off its end and writes that again."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.json import decode
from sqlalchemy import ColumnElement, Connection, Executable, bindparam, func, select, tuple_

from nomicbot.engine.records import Position, Step
from nomicbot.engine.state import Event
from nomicbot.store import tables
from nomicbot.store.rows import Rows, encode
from nomicbot.store.touched import touched

_new = tuple.__new__
_c = tables.events.c
_FROM = tuple_(_c.stamp, _c.entry) >= tuple_(bindparam("from_stamp"), bindparam("from_entry"))
_SINCE = select(tables.events).where(_FROM).order_by(_c.stamp.desc(), _c.entry.desc(), _c.id.desc())
_ONWARD = select(tables.events).where(_FROM).order_by(_c.stamp, _c.entry, _c.id)
_FIRST = select(_c.id).where(_c.stamp >= bindparam("from_stamp")).order_by(_c.stamp, _c.entry, _c.id).limit(1)
_OF_SOME = (
    select(tables.events)
    .where(_c.kind == bindparam("of_kind"), _c.key.in_(bindparam("keys", expanding=True)))
    .where(_c.id >= _FIRST.scalar_subquery())
    .order_by(_c.id)
)
_CUT = tables.events.delete().where(_FROM)


class Logged(NamedTuple):
    stamp: int
    entry: int
    cause: str
    event: Event


def without_reasons(kind: str, name: str, value: Any) -> Any:
    """Why a proposal's change came out as it did is explained for people, in words that a later version may improve."""
    if (kind, name) == ("proposal", "changes") and value:
        return [[change["text"], change["outcome"]] for change in value]
    return value


class Events(Rows):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, tables.events)

    def add(self, step: Step) -> None:
        stamp, entry, cause = step.stamp, step.entry, step.cause
        self.waiting += [
            (number, stamp, entry, cause, kind, key, name, "null" if old is None else encode(old), encode(new), rule)
            for number, (kind, key, name, old, new, rule) in enumerate(step.events, self.next_id(len(step.events)))
        ]

    def _read(self, query: Executable, parameters: dict[str, Any] | None = None) -> Iterator[Logged]:
        rows = self.flush().execute(query, parameters, execution_options={"yield_per": 2000})
        for some in rows.partitions():
            for _, stamp, entry, cause, kind, key, name, old, new, rule in some:
                event = _new(Event, (kind, key, name, None if old == "null" else decode(old), decode(new), rule))
                yield _new(Logged, (stamp, entry, cause, event))

    def where(self, *conditions: ColumnElement[bool], latest: int | None = None) -> Iterator[Logged]:
        """Oldest first, or the `latest` few, newest first."""
        query = select(tables.events).where(*conditions)
        return self._read(query.order_by(_c.id.desc()).limit(latest) if latest else query.order_by(_c.id))

    def of(self, kind: str, key: str | None = None, latest: int | None = None) -> Iterator[Logged]:
        return self.where(_c.kind == kind, *([] if key is None else [_c.key == key]), latest=latest)

    def since(self, time: int, kind: str, keys: list[str]) -> Iterator[Logged]:
        return self._read(_OF_SOME, {"from_stamp": time, "of_kind": kind, "keys": keys})

    def newest(self, condition: ColumnElement[bool], skip: int, count: int) -> list[Logged]:
        return list(self._read(select(tables.events).where(condition).order_by(_c.id.desc()).offset(skip).limit(count)))

    def index(self, kind: str) -> list[tuple[int, int, str]]:
        """The id, stamp and key of every event of a kind, oldest first."""
        rows = self.flush().execute(select(_c.id, _c.stamp, _c.key).where(_c.kind == kind)).all()
        return sorted(map(tuple, rows))

    def samples(self, kind: str, keys: list[str], name: str, step: int) -> Iterator[Logged]:
        """Of one property of each object, the last change in every `step` seconds."""
        last = select(func.max(_c.id)).where(_c.kind == kind, _c.key.in_(keys), _c.name == name)
        return self.where(_c.id.in_(last.group_by(_c.key, _c.stamp // step)))

    def onward(self, start: Position) -> Iterator[Logged]:
        return self._read(_ONWARD, {"from_stamp": start[0], "from_entry": start[1]})

    def back_to(self, start: Position) -> Iterator[Logged]:
        """Newest first, as they must be undone."""
        return self._read(_SINCE, {"from_stamp": start[0], "from_entry": start[1]})

    def cut(self, start: Position) -> None:
        touched(self.connection).recomputed.append(start)
        self.flush().execute(_CUT, {"from_stamp": start[0], "from_entry": start[1]})
