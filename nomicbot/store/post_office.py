"""What the live bot keeps beside the game: mail seen, held and on its way out, and the hosted list's members."""

from typing import Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
    select,
)

from nomicbot.store.rows import insert
from nomicbot.store.tables import Serial, metadata

marks = Table("marks", metadata, Column("key", Text, primary_key=True), Column("value", Text, nullable=False))

held = Table(
    "held",
    metadata,
    Column("token", Text, primary_key=True),
    Column("purpose", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("about", Text, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("received", BigInteger, nullable=False),
    Column("envelope", Text, nullable=False),
    Column("route", Text),
    Column("raw", LargeBinary, nullable=False),
    Index("held_about", "about"),
)

members = Table(
    "members",
    metadata,
    Column("person", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("approved", Boolean, nullable=False),
)

parcels = Table(
    "parcels",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("rank", Integer, nullable=False),
    Column("queued", BigInteger, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("recipients", Text, nullable=False),
    Column("post", BigInteger),
    Column("raw", LargeBinary),
    Index("parcels_order", "rank", "id"),
    Index("parcels_post", "post"),
    sqlite_autoincrement=True,
)

Purpose = Literal["dns", "author", "address", "primary address", "admission", "probe"]
Status = Literal["subscribed", "left", "bouncing"]


class Held(NamedTuple):
    """Something that waits for the DNS, or for a reply that bears its token."""

    token: str
    purpose: Purpose
    address: str
    """Who was asked."""
    about: str
    """A message's identity, or a person."""
    due: int
    """When it expires, or when the DNS is tried again."""
    received: int
    envelope: str = ""
    route: str | None = None
    raw: bytes = b""


class Member(NamedTuple):
    person: str
    address: str
    status: Status
    approved: bool = False
    """The operator admitted em by mail."""


class Parcel(NamedTuple):
    """Mail on its way to some recipients: a post from the outbox, bytes that are ready, or one made into the other."""

    id: int
    rank: int
    queued: int
    due: int
    recipients: str
    """One to a line."""
    post: int | None
    raw: bytes | None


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
            insert(self._connection, marks, list(self._new.items()))
        self._known, self._new = {}, {}


class Shelf:
    """All that is held."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, item: Held) -> None:
        self._connection.execute(held.insert(), item._asdict())

    def find(self, *conditions: ColumnElement[bool], most: int = 20) -> list[Held]:
        query = select(held).where(*conditions).order_by(held.c.received, held.c.due).limit(most)
        return [Held(*row) for row in self._connection.execute(query)]

    def about(self, about: str, purpose: Purpose, time: int) -> list[Held]:
        """Those that have not expired by that time."""
        return self.find(held.c.about == about, held.c.purpose == purpose, held.c.due >= time)

    def take(self, item: Held) -> None:
        self.remove(held.c.token == item.token)

    def count(self, *conditions: ColumnElement[bool]) -> int:
        return self._connection.scalar(select(func.count()).select_from(held).where(*conditions)) or 0

    def remove(self, *conditions: ColumnElement[bool]) -> None:
        self._connection.execute(held.delete().where(*conditions))


def read_members(connection: Connection) -> dict[str, Member]:
    return {row.person: Member(*row) for row in connection.execute(select(members).order_by(members.c.person))}


def save_member(connection: Connection, member: Member) -> None:
    connection.execute(members.delete().where(members.c.person == member.person))
    connection.execute(members.insert(), member._asdict())
