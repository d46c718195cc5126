"""The members of the hosted list."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from nomicbot.store.live_tables import members
from nomicbot.store.touched import touched

Status = Literal["subscribed", "left", "bouncing"]


class Member(NamedTuple):
    person: str
    address: str
    status: Status
    approved: bool = False
    """The operator admitted em by mail."""


def read_members(connection: Connection) -> dict[str, Member]:
    return {row.person: Member(*row) for row in connection.execute(select(members).order_by(members.c.person))}


def save_member(connection: Connection, member: Member) -> None:
    touched(connection).other = True
    connection.execute(members.delete().where(members.c.person == member.person))
    connection.execute(members.insert(), member._asdict())
