"""Pages for what players have declared, and what they keep secret."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from nomicbot.web.export import LEDGER, export
from nomicbot.web.site import Site
from tests.web.accessibility import serious_faults
from tests.web.games import MARKUP, read

RULES = f"""Enact a rule reading "There is much to do."

It works like this:
{{
The Board is a grid of 3 by 3 Squares. Each player has a Position, which is a Square, at first B2.
The Pot is a number, at first 12. The Motto is some text, at first "{MARKUP}". The Bank is a thing.
Chair is an office. When this rule is enacted: elect the Chair.
A player can feast, with 2 support: e gains 3 points.
A player can bid some points (the offer), secretly: increase the Pot by the offer.
A player can submit a proposal only by paying 1 point. This rule takes precedence over Rule 110.
}}

Each player gains 5 points."""


def played(table):
    table.adopt("Transmute Rule 110.")
    table.adopt(RULES.replace('to do."', 'to do. This rule takes precedence over Rule 110."'))
    table.says("Bob", "I stand for Chair.\nI feast.", id="stand")
    table.says("Carol", "Under Rule 125, I become a Monk.", id="monk")
    return table


def text(table, path):
    return " ".join(LexborHTMLParser(read(table, path).content).css_first("main").text(separator=" ").split())


def test_things_motions_and_figures_have_pages(table):
    things = text(played(table), "things.html")
    assert all(words in things for words in ("Pot 12", "Monk Carol", "Vote for Bob", "Alice, Bob, Carol", MARKUP))
    assert b"<img" not in read(table, "things.html").content
    assert "motions/1.html" in read(table, "index.html").links
    assert "It needs the support of 2 other players" in text(table, "motions/1.html")
    assert "Position B2" in text(table, "players/bob.html")
    assert "Its current figures Pot 12" in text(table, "rules/125.html")
    assert "the bot reads “20%”" in text(table, "rules/114.html")


def test_no_private_message_changes_the_export_with_a_fee_and_a_sealed_action_in_force(new_table, tmp_path):
    def exported(name):
        table.store.flush()
        list(export(Site(table.store, live=False), tmp_path / name))
        files = (file for file in (tmp_path / name).rglob("*") if file.is_file() and file.name != LEDGER)
        return {file.relative_to(tmp_path / name): file.read_bytes() for file in files if "pagefind" not in file.parts}

    table = new_table(distribute="each cycle")
    for text in ("Transmute Rule 110.", RULES.replace('to do."', 'to do. This rule takes precedence over Rule 110."')):
        table.propose(text)
        table.wait(table.view.next_cycle + 7200 - table.now).says("Bob", "I vote FOR all.")
        table.wait(table.view.cycle)
    table.says("Bob", "I stand for Chair.")
    before = exported("before")
    for words in (
        "I bid 4 points.",
        "I vote for Bob as Chair.",
        "I submit the following proposal: { Repeal Rule 124. }",
    ):
        assert "Done:" in table.wait(600).says("Carol", words, private=True)
    assert exported("after") == before
    points = table.points["Carol"]
    assert (table.wait(table.view.cycle).points["Carol"], table.state["values"]["Pot"]) == (points - 1, 16)


@pytest.mark.slow
def test_they_fit_the_screen_and_pass_axe(table, page, tmp_path):
    played(table).store.flush()
    list(export(Site(table.store, live=False), tmp_path))
    for path in ("index", "things", "motions", "motions/1", "applications", "applications/1", "rules/125", "players"):
        page.goto((tmp_path / f"{path}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert serious_faults(page) == [], path
