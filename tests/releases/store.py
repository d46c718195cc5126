"""Stores the games under this release: `python -m tests.releases.store [GAME...]`. Run it when the release is made.

Beside each game go its state, and what that became when the release itself went on with it, or
recomputed it whole.
"""

import json
import lzma
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from nomicbot.engine import chance
from nomicbot.version import VERSION
from tests.releases.games import GAMES, hosted
from tests.table import Table

HERE = Path(__file__).parent


def recompute(table):
    """Strike out the game's first message. With no referee, the players cannot."""
    table.rules("message <frank@example.org> has no effect.")


@contextmanager
def without_luck(table):
    """A later release may key its draws otherwise, so every new draw is made to give its first option."""
    made = {each["key"]: each["place"] for each in table.store.objects.draws()}
    with table.speaker, patch.object(chance, "draw", lambda seed, key, below: made.get(key, 0)):
        yield


def play(name, folder):
    """Returns the database's bytes, and what is expected of it."""
    if name == "hosted":
        expected = hosted.play(folder)
        return (folder / "game.sqlite").read_bytes(), expected
    table = Table(folder, **GAMES[name].OPTIONS)
    with table.speaker:
        GAMES[name].play(table)
        expected = {"stored": table.state}
    database = (folder / "game.sqlite").read_bytes()
    return database, expected | outlook(name, folder, database)


def outlook(name, folder, database):
    found = {}
    for key, go_on in (("later", GAMES[name].go_on), ("recomputed", recompute)):
        (folder / "game.sqlite").write_bytes(database)
        table = Table.of(folder)
        with without_luck(table):
            go_on(table)
            found[key] = table.state
    return found


if __name__ == "__main__":
    (HERE / VERSION).mkdir(exist_ok=True)
    for name in sys.argv[1:] or [*GAMES, "hosted"]:
        with tempfile.TemporaryDirectory() as scratch:
            database, expected = play(name, Path(scratch) / "game")
        (HERE / VERSION / f"{name}.sqlite.xz").write_bytes(lzma.compress(database))
        (HERE / VERSION / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))
