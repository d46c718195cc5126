"""A game that release 1.0.0 stored is translated once, whole or not at all."""

import msgspec
import pytest

from nomicbot.speaker import audit
from nomicbot.store import translating
from nomicbot.store.translating import notes
from tests.releases.stored import unpack
from tests.releases.test_stored_games import shown, upgraded
from tests.table import Table


def test_a_translation_that_is_cut_short_loses_nothing(tmp_path, monkeypatch):
    expected = unpack("1.0.0/statuses", tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("nomicbot.store.objects.Objects.save", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        Table.of(tmp_path)
    Table.of(tmp_path).speaker.close()
    monkeypatch.setattr(translating, "translate", None)
    table = Table.of(tmp_path)
    with table.speaker:
        assert shown(table.state, expected["stored"]) == expected["stored"]
        assert table.difference() is None


def test_where_the_past_would_come_out_otherwise_it_stands(tmp_path, monkeypatch):
    """Every rule that pays 2 points is translated to pay 3, as if 1.0.0 had been at fault."""
    real = notes.translated

    def generous(clauses, wordings):
        return real(msgspec.json.decode(msgspec.json.encode(clauses).replace(b'"value":2}', b'"value":3}')), wordings)

    monkeypatch.setattr(notes, "translated", generous)
    expected = unpack("1.0.0/triggers", tmp_path)
    table = Table.of(tmp_path)
    with table.speaker:
        assert shown(table.state, expected["stored"]) == expected["stored"]
        table.wait(3 * 24 * 3600)
        assert "The stored events stand" in audit.complaint(table.store)
        assert "cannot recompute" in table.rules("message <frank@example.org> has no effect.")
        assert table.player("Frank")


def test_history_reaches_back_before_the_translation(tmp_path):
    unpack("1.0.0/triggers", tmp_path)
    table = upgraded(tmp_path)
    with table.speaker:
        before = table.points
        table.rules("each player who has invoked a case gains 100 points.")
        assert {name for name, points in table.points.items() if points != before[name]} == {"Bob"}
