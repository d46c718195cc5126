"""nomicbot site"""

import shutil

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from nomicbot.cli import main
from nomicbot.reports import chronicle, paging
from nomicbot.store.game import Store
from nomicbot.web import static_search
from nomicbot.web.export import LEDGER
from nomicbot.web.export import export as write_site
from nomicbot.web.record import FILE
from nomicbot.web.site import Site
from tests.other_games.playing import decide
from tests.web.test_things import played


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


class Exports:
    """One folder that is brought up to date again and again."""

    def __init__(self, table, folder):
        self.table, self.folder = table, folder

    def _export(self, folder):
        self.table.store.flush()
        with Store.open(self.table.folder, None) as store:
            site, written = Site(store, live=False), set()
            page = site.page
            site.page = lambda path: written.add(path) or page(path)
            list(write_site(site, folder))
        return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}, written

    def check(self):
        """It must be the same as a fresh export. Returns the pages that had to be written."""
        again, written = self._export(self.folder / "kept")
        record = (self.table.folder / FILE).read_bytes()
        fresh, _ = self._export(self.folder / "fresh")
        shutil.rmtree(self.folder / "fresh")
        (self.table.folder / FILE).write_bytes(record)
        assert sorted(str(path) for path in again | fresh if again.get(path) != fresh.get(path)) == []
        return written


@pytest.fixture
def small_site(monkeypatch):
    """Each part of the index is just what Pagefind would have been given. Lists are short, so that they have pages."""

    def index_part(folder, part):
        pages = (static_search._searched((folder / path).read_bytes()) for path in part[1])
        return [(static_search._prefix(part[0]) + "pages", b"".join(pages))]

    monkeypatch.setattr(static_search, "_index_part", index_part)
    monkeypatch.setattr(paging, "SIZE", 2)


@pytest.fixture
def exports(table, tmp_path, small_site):
    return Exports(table, tmp_path)


def follow(exports, *steps):
    exports.check()
    for step in steps:
        step()
        exports.check()


def test_a_repeated_export_follows_proposals_and_rulings_on_them(table, exports):
    table.says("Bob", "What of Rule 126, Proposal 3 and Case 1?", headers={"Subject": "Musings"})
    table.adopt('Enact a rule reading "Be kind, as Rule 126 says."')
    table.at("6d")
    follow(
        exports,
        lambda: table.propose('Amend Rule 125 by replacing "kind" with "good".\n\nEnact a rule reading "Be brave."'),
        lambda: table.propose("Repeal Rule 125.", "Bob", private=True, id="repeal"),
        lambda: table.wait(60).says("Carol", "I vote FOR 2.\nI vote AGAINST 3.", id="aye"),
        lambda: table.at("8d").says("Alice", "Quite so.", headers={"Subject": "Re: Musings"}),
        lambda: table.adopt('Amend Rule 126 by appending "Always."\n\nGive Bob 3 points.'),
        lambda: table.adopt("Repeal Rule 124."),
        lambda: table.at("16d").rules('message <aye@example.org> means "I vote FOR 2. I vote FOR 3."'),
        lambda: table.wait(60).rules("message <aye@example.org> was sent at 2027-01-11 03:00 UTC."),
        lambda: table.wait(60).rules('proposal 1 means { Enact a rule reading "Be just and kind." }'),
        lambda: table.wait(60).rules("message <aye@example.org> has no effect."),
        lambda: table.wait(60).rules("message <repeal@example.org> has no effect."),
        lambda: table.wait(60).rules("Rule 125 is void under Rule 106."),
        lambda: table.wait(60).rules("set Alice's points to 7."),
    )


def test_a_repeated_export_follows_people(table, exports):
    table.says("Dave", "May I watch?", headers={"Subject": "Visiting"})
    table.says("Bob", "Ask dave at example.org, or erin at example.net.", headers={"Subject": "Re: Visiting"})
    table.adopt("Give Bob 2 points.")
    table.at("5d")
    follow(
        exports,
        lambda: table.wait(60).says("Dave", "I register.", id="dave"),
        lambda: table.wait(60).says("Erin", "I register.", headers={"From": "Erin <erin@example.net>"}),
        lambda: table.wait(60).says("Bob", "I forfeit."),
        lambda: table.at("14d").says("Bob", "I register as Robert."),
        lambda: table.wait(60).says("Carol", "I was here first.", dated="13d23h58m"),
        lambda: table.at("14d5h").says("Alice", "I forfeit.", confirmed="14d1h"),
        lambda: table.wait(60).rules("message <dave@example.org> has no effect."),
    )


def test_a_repeated_export_follows_cases_claims_and_things(table, exports):
    played(table).says("Alice", "See Motion 2, Application 2 and Case 2.")
    follow(
        exports,
        lambda: table.wait(60).says("Alice", "I support motion 1."),
        lambda: table.wait(60).says("Carol", "I support motion 1.\nI feast.\nI bid 3 points."),
        lambda: table.wait(60).says("Bob", "Under Rule 125, I gain 4 points."),
        lambda: table.wait(60).says("Alice", "I challenge application 2."),
        lambda: table.wait(60).says("Bob", 'I invoke judgement on the statement "All is well."'),
        lambda: table.wait(60).says(table.case(1)["judge"], "I judge case 1 FALSE."),
        lambda: table.wait(table.view.cycle),
        lambda: table.wait(60).says(table.case(2)["judge"], "I judge case 2 TRUE."),
        lambda: table.wait(3 * table.view.cycle),
        lambda: table.adopt("Repeal Rule 125."),
    )


@pytest.mark.usefixtures("small_site")
def test_a_repeated_export_follows_renumbering(new_table, tmp_path):
    table = new_table(initial_set="suber").at("25h")
    table.says("Bob", "I like Rule 206, but not Rule 302.")
    follow(
        Exports(table, tmp_path),
        lambda: decide(table, 'Amend Rule 206 by replacing "10" with "3".', "Alice"),
        lambda: decide(table, "Transmute Rule 301.", "Bob"),
        lambda: decide(table, "Repeal Rule 210.", "Carol", against=["Alice", "Bob"]),
    )


@pytest.mark.usefixtures("small_site")
def test_a_repeated_export_follows_the_end_of_the_game(new_table, tmp_path):
    table = new_table(cycles=3)
    table.adopt("Give Bob 20 points.")
    table.at("2d12h").propose("Repeal Rule 124.")
    table.says("Bob", 'I invoke judgement on the statement "All is well."')
    follow(Exports(table, tmp_path), lambda: table.at("3d1h"), lambda: table.at("9d"))


def test_a_repeated_export_writes_little_else(table, exports):
    table.adopt('Enact a rule reading "Be kind."')
    table.at("5d").says("Alice", "All is quiet.")
    exports.check()
    table.wait(60).says("Dave", "I register.")
    nested = {path.partition("-")[0] for path in exports.check() if "/" in path}
    assert nested == {"players/dave.html", "archive/2027"}


def test_a_games_own_pages_and_files_that_were_deleted_are_written_again(table, exports):
    exports.check()
    (exports.folder / "kept" / "rules" / "101.html").unlink()
    (exports.folder / "kept" / "pagefind" / "pages").unlink()
    exports.check()
    (table.folder / "templates" / "web").mkdir(parents=True)
    (table.folder / "templates" / "web" / "rule.html").write_text("{{ game.scores() }}")
    follow(exports, lambda: table.rules("set Alice's points to 7."))


def test_a_long_ruleset_is_now_and_then_whole_and_otherwise_what_has_changed(table, exports, monkeypatch):
    monkeypatch.setattr(chronicle, "_SHORT", 10)
    monkeypatch.setattr(chronicle, "_RULES_TO_A_CHANGE", 10)
    for text in ("Repeal Rule 124.", 'Enact a rule reading "Be kind."', 'Enact a rule reading "Be brave."'):
        table.adopt(text)
        exports.check()
    files = sorted((exports.folder / "kept" / "rules" / "at").iterdir())
    pages = [LexborHTMLParser(file.read_bytes()) for file in files]
    assert [len(page.css("article.rule")) for page in pages] == [24, 0, 1, 25]
    assert pages[2].css_first(".note a").attributes["href"].endswith(files[0].name)
    assert "Rule 124 had been repealed" in pages[2].css_first(".note").text()
