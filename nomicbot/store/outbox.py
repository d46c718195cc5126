"""All that the Speaker has written. A post is queued in the transaction that causes it, and sent afterwards."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, select

from nomicbot.meaning.messages.stored import Announcement
from nomicbot.store import tables
from nomicbot.store.rows import Rows, encode

Kind = Literal["notice", "receipt", "answer", "alert"]
NEVER_SENT = 0
"""The time of sending of mail that `replay` wrote."""

_c = tables.outbox.c


class Corrected(msgspec.Struct):
    since: int
    """The time of the earliest thing that has come out differently."""
    changes: list[tuple[str, str, str, Any, Any]]
    """Each a kind, a key, a property, and its old and new values."""


class Concerns(msgspec.Struct, omit_defaults=True):
    references: list[str] = []
    periods: list[str] = []
    """The deadlines that the post sets, which move if it goes out late."""
    proposals: list[int] = []
    """Those that it distributes."""
    expires: int | None = None
    """After this it would only mislead, and is not sent."""
    about: list[str] = []
    """What it gives notice of, such as "case/3"."""
    corrected: Corrected | None = None
    """What it says has changed in the past."""
    offer: list[Announcement] = []
    """What a reply of YES does."""
    topic: str = ""
    """The template of a notice."""
    failure: bool = False
    """It tells its recipient that something was not done."""
    unvoted: list[int] = []
    """The proposals that it reminds a player of."""

    @property
    def ballot(self) -> list[int]:
        """The proposals that it asks for votes on."""
        return self.proposals or self.unvoted


class Post(NamedTuple):
    id: int
    time: int
    kind: Kind
    recipient: str
    subject: str
    body: str
    message_id: str
    in_reply_to: str | None
    concerns: Concerns
    sent: int | None


_concerns = msgspec.json.Decoder(Concerns).decode


def _post(row: Any) -> Post:
    return Post(*row)._replace(concerns=_concerns(row.concerns))


class Outbox(Rows):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, tables.outbox)

    def add(self, post: Post) -> None:
        self.waiting.append((*post[:8], encode(post.concerns), post.sent))

    def where(self, *conditions: ColumnElement[bool]) -> Iterator[Post]:
        """Oldest first."""
        query = select(tables.outbox).where(*conditions).order_by(_c.id)
        return map(_post, self.flush().execute(query, execution_options={"yield_per": 500}))

    def latest(self, count: int, *conditions: ColumnElement[bool]) -> list[Post]:
        query = select(tables.outbox).where(*conditions).order_by(_c.id.desc()).limit(count)
        return [_post(row) for row in self.flush().execute(query)]

    def after(self, post: int) -> list[Post]:
        return list(self.where(_c.id > post))

    def unsent(self) -> list[Post]:
        return list(self.where(_c.sent.is_(None)))

    def find(self, message_id: str) -> Post | None:
        """People answer recent mail, so looking from the end needs no index."""
        return next(iter(self.latest(1, _c.message_id == message_id)), None)

    def mark_sent(self, post: int, time: int) -> None:
        self.flush().execute(tables.outbox.update().where(_c.id == post), {"sent": time})
