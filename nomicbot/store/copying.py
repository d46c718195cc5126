"""Copies one moment of a game's database to a new SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, select

from nomicbot.errors import NomicError
from nomicbot.store import database, live_tables

_ROWS_AT_ONCE = 200


def copy_database(source: Connection, folder: Path) -> None:
    if isinstance(driver := source.connection.driver_connection, sqlite3.Connection):
        with closing(sqlite3.connect(folder / database.FILE)) as copy:
            try:
                driver.backup(copy)
            except sqlite3.Error as error:
                raise NomicError(f"The backup failed: {error}.") from None
        return
    with database.connect(folder, None, create=True) as target:
        for table in live_tables.send_queue.metadata.sorted_tables:
            rows = source.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE})
            for some in rows.partitions():
                target.execute(table.insert(), [row._asdict() for row in some])
        target.commit()
