"""Opens a game's database, and brings its schema up to date."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError

from nomicbot import shipped
from nomicbot.errors import NomicError

FILE = "game.sqlite"
TEMPORARY = (OperationalError, InterfaceError, OSError, MemoryError)
"""Faults of the machine's and not of a message's, so the work must be tried again rather than set aside."""


def connect(folder: Path, database: str | None, create: bool = False) -> Connection:
    try:
        url = make_url(database or "sqlite://")
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() == "sqlite":
            file = folder / (url.database or FILE)
            url = url.set(database=str(file))
            if not create and not file.is_file():
                raise NomicError(f"There is no game in {folder}; found one with `nomicbot init`.")
            engine = create_engine(url, poolclass=NullPool, connect_args={"timeout": 30, "check_same_thread": False})
            event.listen(engine, "connect", _prepare_sqlite)
            event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        else:
            # A command that only looks must see one moment of a running game.
            options = {"client_encoding": "utf8"} if url.get_backend_name() == "postgresql" else {}
            engine = create_engine(url, poolclass=NullPool, isolation_level="REPEATABLE READ", connect_args=options)
        connection = engine.connect()
        if create and (fault := encoding_fault(connection)):
            connection.close()
            raise NomicError(fault)
        _migrate(connection, folder, create)
    except (ArgumentError, ImportError) as error:
        raise NomicError(
            f"The setting database names a missing driver ({error}); PostgreSQL needs nomicbot[postgresql]."
        ) from None
    except DBAPIError as error:
        raise NomicError(f"The database of {folder} cannot be opened: {describe(error)}.") from None
    return connection


def encoding_fault(connection: Connection) -> str | None:
    if connection.dialect.name != "postgresql" or (found := connection.scalar(text("SHOW server_encoding"))) == "UTF8":
        return None
    return f"The database's encoding is {found}, which cannot hold all text: make one with ENCODING 'UTF8'."


def describe(error: DBAPIError) -> str:
    """Without the statement and its parameters, which may be private mail."""
    return str(error.orig).strip().partition("\n")[0]


def _prepare_sqlite(driver: Any, record: object) -> None:
    # The driver's own idea of when a transaction begins breaks savepoints and consistent reads.
    driver.isolation_level = None
    # Most mail then fits on one page. It takes effect only in a new file.
    driver.execute("PRAGMA page_size = 8192")
    driver.execute("PRAGMA journal_mode = WAL")
    driver.execute("PRAGMA synchronous = FULL")
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    driver.execute("PRAGMA fullfsync = ON")
    # In KiB. The usual 2 MB spills pages in the middle of a backlog's transaction.
    driver.execute("PRAGMA cache_size = -16000")


def _migrate(connection: Connection, folder: Path, create: bool) -> None:
    """Alembic is slow to import, so it is left alone if the last file's number is the stored one."""
    known = sorted(path.name.partition("_")[0] for path in (shipped.folder("migrations") / "versions").glob("*.py"))
    versioned = inspect(connection).has_table("alembic_version")
    stored = connection.scalar(text("SELECT version_num FROM alembic_version")) if versioned else None
    if stored is None and not create:
        raise NomicError(f"There is no game in {folder}; found one with `nomicbot init`.")
    if stored not in (None, *known):
        raise NomicError(f"The game in {folder} was stored by a later nomicbot; upgrade to open it.")
    if stored != known[-1]:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(shipped.folder("migrations")).replace("%", "%%"))
        command.upgrade(config, "head")
    connection.commit()
