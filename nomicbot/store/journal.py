"""The journal: all mail as it came, with its reading, and every act of the Speaker's."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, func, select, tuple_

from nomicbot.engine.kernel import Cited
from nomicbot.engine.records import AnyBody, Entry, Message, Outcome, Position, Result
from nomicbot.store import tables
from nomicbot.store.rows import Rows, encode, insert

_c = tables.journal.c
_body = msgspec.json.Decoder(AnyBody).decode
_outcome = msgspec.json.Decoder(Outcome).decode
_PAGE = 1000
_FROM = (
    select(tables.journal)
    .where(tuple_(_c.stamp, _c.id) >= tuple_(bindparam("from_stamp"), bindparam("from_entry")))
    .order_by(_c.stamp, _c.id)
    .limit(_PAGE)
)
_MESSAGE_ID = select(_c.message_id).where(_c.id == bindparam("entry"))
_PUBLIC_IDS = select(_c.id, _c.message_id, _c.public).where(_c.id.in_(bindparam("entries", expanding=True)))
"""If it asked for public mail, SQLite would go through all of that by its index."""
_REVISE = tables.journal.update().where(_c.id == bindparam("entry"))


class Record(NamedTuple):
    entry: Entry
    outcome: Outcome
    received: int
    subject: str


def _record(row: Any) -> Record:
    number, received, stamp, message_id, _, subject, _, _, body, outcome = row
    return Record(Entry(number, stamp, _body(body), message_id), _outcome(outcome), received, subject)


class Journal(Rows):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, tables.journal)
        self._mail: list[tuple[int, bytes]] = []

    def add(
        self,
        entry: Entry,
        outcome: Outcome,
        received: int,
        raw: bytes | None = None,
        subject: str = "",
        identity: int | None = None,
    ) -> None:
        body = entry.body
        author, public = (body.author, body.public) if isinstance(body, Message) else ("", False)
        head = entry.id, received, entry.stamp, entry.message_id, author, subject.replace("\0", ""), public
        self.waiting.append((*head, identity, encode(body), encode(outcome)))
        if raw is not None:
            self._mail.append((entry.id, raw))
            if len(self._mail) == _PAGE:
                self.flush()

    def flush(self) -> Connection:
        if self._mail:
            insert(self.connection, tables.mail, self._mail)
            self._mail = []
        return super().flush()

    def revise(self, entry: int, outcome: Outcome) -> None:
        self.flush().execute(_REVISE, {"entry": entry, "outcome": encode(outcome)})

    def restamp(self, entry: int, stamp: int) -> None:
        self.flush().execute(_REVISE, {"entry": entry, "stamp": stamp})

    def since(self, start: Position) -> Iterator[Record]:
        """In the order of play. It reads a page at a time, so the caller may write between records."""
        while True:
            rows = self.flush().execute(_FROM, {"from_stamp": start[0], "from_entry": start[1]}).all()
            yield from map(_record, rows)
            if len(rows) < _PAGE:
                return
            start = rows[-1].stamp, rows[-1].id + 1

    def where(self, *conditions: ColumnElement[bool]) -> Iterator[Record]:
        query = select(tables.journal).where(*conditions).order_by(_c.stamp, _c.id)
        return map(_record, self.flush().execute(query, execution_options={"yield_per": _PAGE}))

    def get(self, entry: int) -> Record | None:
        return next(iter(list(self.where(_c.id == entry))), None)

    def public(self, start: int, stop: int) -> Iterator[Record]:
        """Mail that came through the list, stamped from `start` up to but not including `stop`."""
        return self.where(_c.public, _c.stamp >= start, _c.stamp < stop)

    def mail_from(self, start: int, subject: str = "") -> Iterator[tuple[Entry, Message]]:
        """Messages stamped from `start` on, whose subjects hold these words."""
        for entry, *_ in self.where(_c.stamp >= start, _c.subject.contains(subject, autoescape=True)):
            if isinstance(entry.body, Message):
                yield entry, entry.body

    def posts(self) -> tuple[int, list[tuple[int, str]]]:
        entries = [record.entry for record in self.where(_c.public)]
        posts = [(entry.stamp, entry.body.author) for entry in entries if isinstance(entry.body, Message)]
        return self.flush().scalar(select(func.max(_c.id))) or 0, posts

    def message_id(self, entry: int) -> str | None:
        found: str | None = self.flush().scalar(_MESSAGE_ID, {"entry": entry})
        return found

    def public_ids(self, entries: list[int]) -> dict[int, str]:
        """The Message-ID of each of these that is public mail."""
        rows = self.flush().execute(_PUBLIC_IDS, {"entries": entries}).all()
        return {entry: message_id for entry, message_id, public in rows if public}

    def raw(self, entry: int) -> bytes | None:
        found: bytes | None = self.flush().scalar(select(tables.mail.c.raw).where(tables.mail.c.id == entry))
        return found

    def __len__(self) -> int:
        return self.flush().scalar(select(func.max(_c.id))) or 0

    def identities(self) -> dict[int, int]:
        """Each message's latest entry; negative if that copy is private."""
        query = select(_c.identity, _c.id, _c.public).where(_c.identity.is_not(None)).order_by(_c.id)
        return {identity: entry if public else -entry for identity, entry, public in self.flush().execute(query)}

    def stamps(self, since: int) -> dict[str, int]:
        rows = self.flush().execute(select(_c.message_id, _c.stamp).where(_c.stamp >= since, _c.message_id != ""))
        return {row.message_id: row.stamp for row in rows}

    def cited(self, reference: str) -> list[Cited]:
        if reference.isdecimal():
            identity = select(_c.identity).where(_c.id == int(reference[:15])).scalar_subquery()
            records = self.where((_c.id == int(reference[:15])) | (_c.identity == identity))
        else:
            records = self.where(_c.message_id == reference)
        return sorted(
            Cited(entry.id, entry.stamp, entry.message_id, entry.body.author, entry.body.public, entry.body.twin)
            for entry, *_ in records
            if isinstance(entry.body, Message)
        )

    def succeeded(self, entry: int) -> list[tuple[str, dict[str, Any]]]:
        record = self.get(entry)
        return [(result.action, result.arguments) for result in record.outcome.results if result.ok] if record else []

    def refused(self, entry: int) -> list[Result]:
        record = self.get(entry)
        return [result for result in record.outcome.results if result.action and not result.ok] if record else []
