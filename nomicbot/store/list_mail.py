"""What the list has carried: the players' posts, from the journal, and the Speaker's, from the outbox."""

from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, func, select, true, union

from nomicbot.store import tables
from nomicbot.store.outbox import Concerns, Corrected
from nomicbot.times import DAY

_journal, _outbox = tables.journal.c, tables.outbox.c
_PUBLIC = _journal.public == true()


class Posted(NamedTuple):
    stamp: int
    entry: int
    identity: int


class Published(NamedTuple):
    time: int
    post: int
    subject: str


class ListMail:
    """A span of time runs from `start` up to, but not including, `stop`."""

    def __init__(self, connection: Connection, list_address: str) -> None:
        self._connection = connection
        self._to_list = tables.is_notice, _outbox.recipient == list_address

    def latest(self) -> int:
        posted = select(func.max(_journal.stamp)).where(_PUBLIC)
        published = select(func.max(_outbox.time)).where(*self._to_list)
        return max(self._connection.scalar(query) or 0 for query in (posted, published))

    def days(self) -> list[int]:
        """The start of each day that has mail, in order."""
        posted = select(_journal.stamp // DAY).where(_PUBLIC)
        published = select(_outbox.time // DAY).where(*self._to_list)
        return sorted(day * DAY for day in self._connection.scalars(union(posted, published)).all())

    def next_time(self, time: int, later: bool) -> int | None:
        """Of the first mail from that time on, or else of the last before it."""
        found = []
        for column, conditions in ((_journal.stamp, [_PUBLIC]), (_outbox.time, self._to_list)):
            nearest, side = (func.min(column), column >= time) if later else (func.max(column), column < time)
            found.append(self._connection.scalar(select(nearest).where(*conditions, side)))
        return (min if later else max)(filter(None, found), default=None)

    def _posted(self, *conditions: ColumnElement[bool]) -> list[Posted]:
        query = select(_journal.stamp, _journal.id, _journal.identity).where(_PUBLIC, *conditions)
        return [Posted(*row) for row in self._connection.execute(query.order_by(_journal.stamp, _journal.id))]

    def posted(self, start: int, stop: int) -> list[Posted]:
        return self._posted(_journal.stamp >= start, _journal.stamp < stop)

    def entry(self, entry: int) -> Posted | None:
        return next(iter(self._posted(_journal.id == entry)), None)

    def corrections(self) -> list[tuple[Published, Corrected]]:
        """The notices that changed the past, oldest first."""
        found = self._concerning(_outbox.concerns.contains('"corrected":'))
        return [(notice, concerns.corrected) for notice, concerns in found if concerns.corrected]

    def about(self, time: int) -> list[tuple[Published, Concerns]]:
        return self._concerning(_outbox.time == time)

    def mentioning(self, words: str, start: int) -> list[Published]:
        found = self._concerning(_outbox.time >= start, _outbox.body.contains(words, autoescape=True))
        return [notice for notice, _ in found]

    def post(self, post: int) -> Published:
        return self._concerning(_outbox.id == post)[0][0]

    def _concerning(self, *conditions: ColumnElement[bool]) -> list[tuple[Published, Concerns]]:
        query = select(_outbox.time, _outbox.id, _outbox.subject, _outbox.concerns).where(*self._to_list, *conditions)
        rows = self._connection.execute(query.order_by(_outbox.time, _outbox.id))
        return [(Published(*row[:3]), msgspec.json.decode(row[3], type=Concerns)) for row in rows]

    def subjects(self, entry: int, post: int) -> list[tuple[bool, int, str, int | None]]:
        """Of the mail after that entry and that post, in order: whether it is the Speaker's, and its number."""
        posted = select(_journal.stamp, _journal.id, _journal.subject, _journal.identity)
        published = select(_outbox.time, _outbox.id, _outbox.subject).where(*self._to_list, _outbox.id > post)
        # The list's index would be chosen for `_PUBLIC`, and read from its start.
        rows = self._connection.execute(posted.add_columns(_journal.public).where(_journal.id > entry))
        found = [(stamp, False, number, subject, identity) for stamp, number, subject, identity, seen in rows if seen]
        found += [(time, True, number, subject, None) for time, number, subject in self._connection.execute(published)]
        return [(by_speaker, number, subject, identity) for _, by_speaker, number, subject, identity in sorted(found)]

    def sources(self, entries: list[int]) -> dict[int, tuple[str, bytes]]:
        """The author and the bytes of each."""
        query = select(_journal.id, _journal.author, tables.mail.c.raw).where(tables.mail.c.id == _journal.id)
        rows = self._connection.execute(query.where(_journal.id.in_(entries)))
        return {entry: (author, raw) for entry, author, raw in rows}

    def body(self, post: int) -> str:
        return str(self._connection.scalar(select(_outbox.body).where(_outbox.id == post)))

    def published(self, start: int, stop: int, latest: int | None = None) -> list[Published]:
        """Oldest first."""
        query = select(_outbox.time, _outbox.id, _outbox.subject).where(*self._to_list)
        query = query.where(_outbox.time >= start, _outbox.time < stop).order_by(_outbox.time.desc(), _outbox.id.desc())
        return [Published(*row) for row in reversed(self._connection.execute(query.limit(latest)).all())]
