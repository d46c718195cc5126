"""A game stored by any release opens whole, verifies, and goes on."""

import json
import lzma
from pathlib import Path

import pytest

from nomicbot.version import VERSION
from tests.table import Table

HERE = Path(__file__).parent
RELEASES = sorted({VERSION, *(path.stem for path in HERE.glob("*.json"))})


def within(stored, now):
    """Later releases may show more."""
    return all(within(stored[key], now[key]) for key in stored) if isinstance(stored, dict) else stored == now


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_game_opens_verifies_and_goes_on(tmp_path, release):
    (tmp_path / "game.sqlite").write_bytes(lzma.decompress((HERE / f"{release}.sqlite.xz").read_bytes()))
    table = Table.of(tmp_path)
    with table.speaker:
        assert within(json.loads((HERE / f"{release}.json").read_text()), table.state)
        assert table.difference() is None

        with table.speaker.transaction():
            table.speaker.upgrade(table.now)
        before = table.points["Bob"]
        table.rules("message <tip@example.org> has no effect.")
        table.rules("message <frank@example.org> has no effect.")
        assert table.at("7d2h").points["Bob"] == before - 3 + 12 + 7
        assert table.player("Frank") is None
        assert table.difference() is None
