"""nomicbot site"""

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from nomicbot.web.export import LEDGER
from nomicbot.web.export import export as write_site
from nomicbot.web.site import Site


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


def test_a_repeated_export_is_the_same_as_a_fresh_one(table, tmp_path):
    def exported(name):
        table.store.flush()
        site, written = Site(table.store, live=False), []
        page = site.page
        site.page = lambda path: written.append(path) or page(path)
        list(write_site(site, tmp_path / name))
        files = [file for file in (tmp_path / name).rglob("*") if file.is_file()]
        return {
            str(it.relative_to(tmp_path / name)): it.read_bytes() for it in files if "pagefind" not in it.parts
        }, written

    def check():
        again, written = exported("kept")
        record = (table.folder / "site.json").read_bytes()
        fresh, whole = exported(f"fresh{table.now}")
        (table.folder / "site.json").write_bytes(record)
        assert {path: again[path] for path in again if path != LEDGER} == {
            path: fresh[path] for path in fresh if path != LEDGER
        }
        return len(written) / len(whole)

    table.says("Bob", "What of Rule 126?", headers={"Subject": "Musings"}, id="musings")
    table.adopt('Enact a rule reading "Be kind."')
    table.at("6d").propose('Amend Rule 125 by replacing "kind" with "good".\n\nEnact a rule reading "Be brave."')
    table.says("Carol", "I vote FOR 2.", id="aye")
    check()
    table.at("12d").says("Alice", "Quite so.", headers={"Subject": "Re: Musings"})
    check()
    table.at("15d").says("Alice", "All is quiet.")
    check()
    table.at("15d1h").says("Bob", "It is.")
    assert check() < 0.7
    table.at("16d").rules("message <aye@example.org> has no effect.")
    check()
