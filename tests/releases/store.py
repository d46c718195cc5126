"""Stores the games under this release: `python -m tests.releases.store [GAME...]`. Run it when the release is made.

Beside each game go its state, and what that became when the release itself went on with it, or
recomputed it whole.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from nomicbot.version import VERSION
from tests.releases.games import GAMES, hosted
from tests.table import Table

HERE = Path(__file__).parent


def recompute(table):
    """Strike out the game's first message. With no referee, the players cannot."""
    table.rules("message <frank@example.org> has no effect.")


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
    table = Table.of(folder)
    with table.speaker:
        GAMES[name].go_on(table)
        expected["later"] = table.state
    (folder / "game.sqlite").write_bytes(database)
    table = Table.of(folder)
    with table.speaker:
        recompute(table)
        expected["recomputed"] = table.state
    return database, expected


if __name__ == "__main__":
    (HERE / VERSION).mkdir(exist_ok=True)
    for name in sys.argv[1:] or [*GAMES, "hosted"]:
        with tempfile.TemporaryDirectory() as scratch:
            database, expected = play(name, Path(scratch) / "game")
        (HERE / VERSION / f"{name}.sqlite.xz").write_bytes(lzma.compress(database))
        (HERE / VERSION / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))
