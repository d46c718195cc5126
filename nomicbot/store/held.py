"""Mail and requests that wait for a reply or for the DNS."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from nomicbot.store.live_tables import held

Purpose = Literal["dns", "author", "address", "primary address", "admission", "probe"]
_c = held.c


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


class HeldMail:
    """Where a method takes a `time`, it leaves out what has expired by then."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, item: Held) -> None:
        self._connection.execute(held.insert(), item._asdict())

    def remove(self, item: Held) -> None:
        self._connection.execute(held.delete().where(_c.token == item.token))

    def remove_expired(self, before: int) -> None:
        self._connection.execute(held.delete().where(_c.due < before, _c.purpose != "dns"))

    def about(self, about: str, purpose: Purpose, time: int) -> list[Held]:
        return self._find(_c.about == about, _c.purpose == purpose, _c.due >= time)

    def requests(self, tokens: Sequence[str]) -> list[Held]:
        """Those of these tokens that a reply can confirm, expired or not."""
        return self._find(_c.token.in_(tokens), _c.purpose.not_in(["dns", "probe"])) if tokens else []

    def due_for_dns(self, time: int, most: int) -> list[Held]:
        return self._find(_c.purpose == "dns", _c.due <= time, most=most)

    def count_for_dns(self) -> int:
        return self._count(_c.purpose == "dns")

    def count_about(self, about: str, time: int) -> int:
        return self._count(_c.about == about, _c.due >= time)

    def count_asked_of(self, address: str, time: int) -> int:
        return self._count(_c.address == address, _c.due >= time)

    def _find(self, *conditions: ColumnElement[bool], most: int = 20) -> list[Held]:
        query = select(held).where(*conditions).order_by(_c.received, _c.due).limit(most)
        return [Held(*row) for row in self._connection.execute(query)]

    def _count(self, *conditions: ColumnElement[bool]) -> int:
        return self._connection.scalar(select(func.count()).select_from(held).where(*conditions)) or 0
