"""Every kind of thing that a game can store is in one of the stored games. If this fails, add one to `games/`."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec
import pytest

import nomicbot
from nomicbot.engine.records import AnyBody
from nomicbot.meaning.changes.model import Change
from nomicbot.meaning.language.sentences import Compiled
from nomicbot.store import held, live_tables, members
from tests.releases.games.constructs import nodes
from tests.releases.stored import STORED, unpack
from tests.table import Table

TAGGED = {
    "journal entries and announcements": (AnyBody, "select body from journal"),
    "changes and orders": (Change, "select properties from notes where key like 'changes/%'"),
}
NOTE_KEY = re.compile(r"""(?:once\(|note\(|key :?= )\s*(?:\w+\.nth\()?f"([a-z ]+)/""")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Gives the answers to a query from all of the games, once each has been opened, and so migrated."""
    folders = [tmp_path_factory.mktemp("stored") for _ in STORED]
    for game, folder in zip(STORED, folders, strict=True):
        unpack(game, folder)
        Table.of(folder).speaker.close()

    def answers(query):
        for folder in folders:
            with closing(sqlite3.connect(folder / "game.sqlite")) as database:
                yield from (value for (value,) in database.execute(query))

    return lambda query: set(answers(query))


def tags(root, field="type"):
    """Of every record that can stand anywhere inside this type."""
    definitions = msgspec.json.schema(root)["$defs"].values()
    return {tag for one in definitions for tag in one.get("properties", {}).get(field, {}).get("enum", [])}


@pytest.mark.parametrize("what", TAGGED)
def test_every_kind_of_record_is_stored(stored, what):
    root, query = TAGGED[what]
    found = {tag for text in stored(query) for tag in re.findall(r'"type":\s*"([^"]+)"', text)}
    assert len(tags(root)) > 10
    assert tags(root) - found == set()


def test_every_kind_of_node_of_the_rule_language_is_stored(stored):
    found = {node for text in stored("select new from events where name = 'compiled'") for node in nodes(text)}
    assert len(tags(Compiled, "node")) > 90
    assert tags(Compiled, "node") - found == set()


def test_every_kind_of_note_is_stored(stored):
    sources = [path.read_text() for path in Path(nomicbot.__file__).parent.rglob("*.py")]
    kinds = {kind for source in sources if re.search(r"note\(|once\(", source) for kind in NOTE_KEY.findall(source)}
    assert {"draw", "overrun", "following", "reached back"} <= kinds
    assert kinds - {part for key in stored("select key from notes") for part in key.split("/")} == set()


def test_every_table_has_rows(stored):
    empty = {name for name in live_tables.metadata.tables if not stored(f"select 1 from {name} limit 1")}
    assert empty == set()


def test_every_kind_of_held_mail_and_of_member_is_stored(stored):
    assert set(get_args(held.Purpose)) <= stored("select purpose from held")
    assert set(get_args(members.Status)) <= stored("select status from members")
