"""nomicbot site"""

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from nomicbot.web.export import LEDGER


@pytest.fixture
def site(tmp_path):
    return tmp_path / "public"


def export(table, folder):
    return CliRunner().invoke(main, ["site", str(table.folder), str(folder)])


def test_a_second_export_touches_only_what_is_its_own_and_has_changed(table, site):
    table.says("Dave", "I register.", id="dave")
    assert export(table, site).exit_code == 0
    assert "<form" not in (site / "rules.html").read_text("utf-8")
    theirs = [site / "CNAME", site / "players" / "notes.html", site.parent / "outside"]
    for file in theirs:
        file.write_text("mine")
    with (site / LEDGER).open("a") as ledger:
        ledger.write("../outside\n")
    styled = (site / "style.css").stat().st_mtime_ns

    table.rules("message <dave@example.org> has no effect.")
    assert (site / "players" / "dave.html").exists()
    assert export(table, site).exit_code == 0
    assert not (site / "players" / "dave.html").exists()
    assert [file.read_text() for file in theirs] == ["mine"] * 3
    assert (site / "style.css").stat().st_mtime_ns == styled


def test_anothers_file_is_never_overwritten(table, site):
    site.mkdir()
    (site / "index.html").write_text("mine")
    for _ in range(2):
        result = export(table, site)
        assert (result.exit_code, "index.html was not written by" in result.output) == (1, True)
    assert (site / "index.html").read_text() == "mine"


def test_the_game_itself_is_never_the_folder_to_publish(table):
    for folder in (table.folder, table.folder.parent):
        assert "private mail" in export(table, folder).output
        assert not (folder / "index.html").exists()
