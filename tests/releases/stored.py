"""The stored games: those of every release, and those that only the present code can play."""

import json
import lzma
import tempfile
from functools import cache
from pathlib import Path

from nomicbot.version import VERSION
from tests.releases import store
from tests.releases.games import GAMES

RELEASED = sorted(f"{path.parent.name}/{path.name.split('.')[0]}" for path in store.HERE.glob("*/*.sqlite.xz"))
UNRELEASED = [f"unreleased/{name}" for name in GAMES if not any(game.endswith(f"/{name}") for game in RELEASED)]
STORED = [*RELEASED, *UNRELEASED]
assert "dev" in VERSION or any(game.startswith(f"{VERSION}/") for game in RELEASED), (
    "run `python -m tests.releases.store`"
)


@cache
def _load(game):
    if game in UNRELEASED:
        with tempfile.TemporaryDirectory() as scratch:
            return store.play(game.partition("/")[2], Path(scratch) / "game")
    database, expected = (
        lzma.decompress((store.HERE / f"{game}.{ending}.xz").read_bytes()) for ending in ("sqlite", "json")
    )
    return database, json.loads(expected)


def unpack(game, folder):
    """Put the game in that folder, as it was stored, and return what is expected of it."""
    database, expected = _load(game)
    folder.mkdir(exist_ok=True)
    (folder / "game.sqlite").write_bytes(database)
    return expected
