"""The shipped rules behave alike natively, in the sandbox, and as a player's copies of them would."""

import subprocess
import sys

from nomicbot.engine import ruleset
from nomicbot.engine.programs import program, shipped_sources
from nomicbot.engine.sandbox import Sandboxed
from tests.sandbox.code import ROOT, adopt, attaching
from tests.sandbox.plugin import all_sandboxed
from tests.table import Table


def play_a_varied_game(table):
    table.rules("set Alice's Tiles to A, B, R, T, H, T.")
    table.says("Alice", 'I append A, R, T, H to my Keyword, making "EARTH".')
    table.says("Bob", "I buy a Tile.\nI give Carol 20 Yaks.\nI create a Rack.\nI give Alice 1 point.")
    table.says("Carol", "I create a Rack.")
    table.adopt('Amend Rule 118 by replacing "10 points" with "15 points".', "Bob")
    table.propose("Transmute Rule 109 to mutable.", "Carol", private=True)
    table.says("Alice", "I vote FOR proposal 2.", private=True)
    table.says("Alice", "I vote AGAINST proposal 2.")
    table.says("Bob", "I vote AGAINST proposal 2.")
    table.says("Dave", "I register as Dave.")
    for statement in ("Bob is late.", "Carol is early."):
        table.says("Alice", f'I invoke judgement on the statement "{statement}"')
    table.says(table.case(1)["judge"], "I judge case 1 UNDECIDED.")
    table.rules("5 of Bob's points are undetermined.")
    table.at("3d").rules("Dave loses the game.")
    table.says("Dave", "I register as Dave.")
    table.at("6d1h").says("Carol", "I forfeit.")
    table.at("9d")
    assert table.view.troubled_rules() == []
    return table.state, table.mail()


def test_a_whole_game_comes_out_the_same(new_table, monkeypatch, tmp_path):
    def played():
        return play_a_varied_game(new_table(word_game=True, cycles=7))

    state, mail = played()
    assert [state["over"], state["players"]["Alice"]["vlop"], state["cases"]["1"]["verdict"]] == [True, 5, "UNDECIDED"]
    assert [proposal["status"] for proposal in state["proposals"].values()] == ["adopted", "adopted"]

    with all_sandboxed():
        assert isinstance(program(shipped_sources()["blitz/113_voting"]), Sandboxed)
        assert played() == (state, mail)

        # A player's code has its deadlines counted, so this game is verified apart from the others.
        mechanics = ruleset._mechanics
        with monkeypatch.context() as patch:
            patch.setattr(ruleset, "_recent", {})
            patch.setattr(ruleset, "_mechanics", lambda rule, source, _, *rest: mechanics(rule, source, False, *rest))
            copied = Table(tmp_path / "copied", word_game=True, cycles=7)
            with copied.speaker:
                assert play_a_varied_game(copied) == (state, mail)
                assert copied.difference() is None


def test_a_shipped_rule_can_be_copied_edited_and_proposed(table):
    edited = shipped_sources()["blitz/118_awards"].replace('choice == "against"', 'choice == "for"')
    adopt(table, attaching(edited, "Rule 118"))
    table.adopt("", "Bob")
    assert table.points == {"Alice": 15, "Bob": 15, "Carol": 5}


def test_a_game_with_no_code_of_its_own_never_imports_the_sandbox(tmp_path):
    game = f"""
import pathlib, sys
from tests.table import Table
table = Table(pathlib.Path({str(tmp_path / "game")!r}), word_game=True)
table.adopt('Enact a rule reading "At the start of each cycle, each player gains 2 points."')
table.at("7d")
loaded = [name for name in sys.modules if "monty" in name or "sandbox" in name]
print(table.points["Bob"] > 0, table.difference(), loaded)
"""

    done = subprocess.run([sys.executable, "-c", game], capture_output=True, text=True, check=True, cwd=ROOT)
    assert done.stdout == "True None []\n"
