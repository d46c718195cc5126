"""What a transaction has changed, besides adding rows at the end of a table."""

from msgspec import Struct
from sqlalchemy import Connection

from nomicbot.engine.records import Position


class Touched(Struct, omit_defaults=True):
    objects: set[tuple[str, str]] = set()
    marks: set[str] = set()
    recomputed: list[Position] = []
    """Where the events were cut off, and the journal played again."""
    other: bool = False
    """The send queue or the members."""


def touched(connection: Connection) -> Touched:
    """It may name more than was changed, since a rollback leaves it as it is."""
    found: Touched = connection.info.setdefault("touched", Touched())
    return found


def take_touched(connection: Connection) -> Touched:
    found: Touched = connection.info.pop("touched", Touched())
    return found
