"""What a process that keeps a game open for months needs from its database."""

from contextlib import AbstractContextManager, suppress

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from nomicbot.store.database import describe

_ADVISORY_LOCK = int.from_bytes(b"nomic")


def lock_database(connection: Connection) -> bool:
    """False if another process has it. The lock in a game's folder cannot see another folder that names it."""
    if connection.dialect.name != "postgresql":
        return True
    return bool(connection.scalar(select(func.pg_try_advisory_lock(_ADVISORY_LOCK))))


def database_fault(error: BaseException) -> str | None:
    """What the database said, if the error came from it."""
    return describe(error) if isinstance(error, DBAPIError) else None


def ignoring_database_faults() -> AbstractContextManager[None]:
    return suppress(SQLAlchemyError)
