"""A copy of one moment of a game, which may be running. The copy is a game in its own right, on SQLite."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, select

from nomicbot.errors import NomicError
from nomicbot.settings import FILE
from nomicbot.store import database, post_office
from nomicbot.store.game import Store

_ROWS_AT_ONCE = 200
_DATABASE_SETTING = re.compile(rb"^(\xef\xbb\xbf)?([ \t]*[\"']?database[\"']?[ \t]*=)", re.MULTILINE)


def back_up(store: Store, destination: Path) -> None:
    """It appears whole or not at all."""
    destination, source = destination.resolve(), store.folder.resolve()
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise NomicError(f"{destination} already exists, and backup never overwrites anything.")
    if destination.is_relative_to(source):
        raise NomicError(f"{destination} is inside the game's folder; keep a backup somewhere else.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=destination.parent) as scratch:
        copy = Path(scratch, "game")
        copy.mkdir(0o700)
        _copy_database(store.connection, copy)
        if (source / "templates").is_dir():
            shutil.copytree(source / "templates", copy / "templates")
        if (source / FILE).exists():
            (copy / FILE).touch(0o600)
            # Otherwise the copy would open the live game's database.
            (copy / FILE).write_bytes(_DATABASE_SETTING.sub(rb"\1# \2", (source / FILE).read_bytes()))
        copy.rename(destination)


def _copy_database(source: Connection, folder: Path) -> None:
    if isinstance(driver := source.connection.driver_connection, sqlite3.Connection):
        with closing(sqlite3.connect(folder / database.FILE)) as copy:
            try:
                driver.backup(copy)
            except sqlite3.Error as error:
                raise NomicError(f"The backup failed: {error}.") from None
        return
    with database.connect(folder, None, create=True) as target:
        for table in post_office.parcels.metadata.sorted_tables:
            rows = source.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE})
            for some in rows.partitions():
                target.execute(table.insert(), [row._asdict() for row in some])
        target.commit()
