"""A copy of one moment of a game, which may be running. The copy is a game in its own right, on SQLite."""

import re
import shutil
import tempfile
from pathlib import Path

from nomicbot.errors import NomicError
from nomicbot.live.oauth import tokens
from nomicbot.settings import FILE
from nomicbot.store.checkpoints import BACKUP_OF
from nomicbot.store.copying import copy_database
from nomicbot.store.game import Store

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
        copy_database(store.connection, copy)
        with Store.open(copy, None) as backup, backup.transaction():
            backup.facts.set(BACKUP_OF, store.facts.get(BACKUP_OF, str(source)))
        if (source / "templates").is_dir():
            shutil.copytree(source / "templates", copy / "templates")
        if (source / tokens.FILE).exists():
            shutil.copy(source / tokens.FILE, copy)
        if (source / FILE).exists():
            (copy / FILE).touch(0o600)
            # Otherwise the copy would open the live game's database.
            (copy / FILE).write_bytes(_DATABASE_SETTING.sub(rb"\1# \2", (source / FILE).read_bytes()))
        copy.rename(destination)
