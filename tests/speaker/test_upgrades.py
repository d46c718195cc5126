"""An upgrade never rewrites the past."""

import pytest

from nomicbot import prereading
from nomicbot.engine import actions, programs
from nomicbot.meaning.messages.stored import Reading
from nomicbot.readers.on_demand import EnglishReaders
from nomicbot.speaker import speaker

NICE = 'Enact a rule reading "Be nice."'


def upgrade(table, monkeypatch):
    monkeypatch.setattr(speaker, "VERSION", "99.0")
    table.reopen()
    with table.speaker.transaction():
        table.speaker.upgrade(table.now)


def test_new_readers_leave_the_past_as_it_was(table, monkeypatch):
    table.says("Frank", "I register.", id="frank")
    table.adopt('Amend Rule 118 by replacing "10 points" with "12 points".')
    table.adopt(NICE, "Bob")
    upgrade(table, monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(prereading, "read_with_talk", lambda letter: (Reading(), []))
        for reader in ("message", "changes", "compare"):
            patch.setattr(EnglishReaders, reader, None)
        assert table.difference() is None
    table.rules("message <frank@example.org> has no effect.")
    assert table.points == {"Bob": 12, "Alice": 10, "Carol": 0}


def test_new_shipped_mechanics_apply_from_the_upgrade_on(table, monkeypatch):
    table.says("Frank", "I register.", id="frank")
    table.adopt(NICE)
    sources = programs.shipped_sources()
    doubled = sources["blitz/118_awards"].replace("game.figure(FOR_AUTHOR)", "2 * game.figure(FOR_AUTHOR)")
    monkeypatch.setitem(sources, "blitz/118_awards", doubled)
    programs.program.cache_clear()
    table.mail()
    upgrade(table, monkeypatch)
    assert "Rule 118 will use the mechanics that it ships" in table.mail("list")[0]
    table.adopt(NICE, "Bob")
    table.rules("message <frank@example.org> has no effect.")
    assert table.points == {"Bob": 20, "Alice": 10, "Carol": 0}
    programs.program.cache_clear()


@pytest.mark.faulty
def test_a_version_that_cannot_reproduce_the_past_says_where_and_will_not_recompute_it(table, monkeypatch):
    table.says("Frank", "I register.", id="frank")
    table.at("1h").says("Bob", "I forfeit. I register.")
    upgrade(table.at("2h"), monkeypatch)
    monkeypatch.setattr(actions, "MOST_ACTIONS", 1)
    assert "at 2027-01-05 01:00 UTC, journal entry" in table.difference()
    assert "cannot recompute" in table.rules("message <frank@example.org> has no effect.")
    assert set(table.points) == {"Alice", "Bob", "Carol", "Frank"}
