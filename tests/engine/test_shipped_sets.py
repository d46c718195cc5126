"""The engine knows no rule by its number."""

import re

import pytest

from nomicbot.engine.shipped_sets import shipped_set
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.standing import Standing
from tests.table import LIST, SPEAKER

BLANKS = {"list": LIST, "speaker": SPEAKER, "cycle": "24 hours", "cycles": "30"}


def renumbered(edit=str):
    return {
        rule.number + 400: RuleText(edit(rule.text), rule.title, rule.mutable) for rule in shipped_set("blitz", BLANKS)
    }


@pytest.fixture
def table(new_table):
    return new_table(wording=renumbered(), standing=Standing(1))


def test_mechanics_attach_by_wording_apart_from_figures_case_spacing_and_emphasis(new_table):
    def edit(text):
        return text.replace("author gains 10 points", "AUTHOR  gains **12 points**")

    wording = renumbered(edit) | {514: RuleText("Quorum is whatever feels right."), 118: RuleText("Be nice.")}
    table = new_table(wording=wording, standing=Standing(1))
    assert [table.rule(number)["mechanics"] for number in (118, 513, 514, 518)] == ["none", "live", "none", "live"]
    table.adopt("")
    assert table.points["Alice"] == 12


def test_mechanics_otherwise_attach_by_number(new_table):
    table = new_table(players=(), wording=renumbered() | {118: RuleText("Be nice.")})
    assert [table.rule(number)["mechanics"] for number in (118, 512)] == ["stale", "none"]


def test_refusals_and_warnings_cite_the_games_own_numbers(table):
    answers = [
        table.says("Alice", "I forfeit.", private=True),
        table.says("Alicia", "I register as ALICE."),
        table.rules("repeal Rule 524."),
        table.propose("Repeal Rule 501."),
        table.propose("Transmute Rule 509."),
        table.propose('Enact a rule reading "Quorum is 2. This rule defers to Rule 514."'),
        table.propose("Proposal 1 means { Give Bob 1 point. }"),
    ]
    cited = [re.findall(r"\(Rule (\d+)\)", answer) for answer in answers]
    assert cited == [["507"], ["508"], ["503"], ["503"], ["502"], ["506"], ["505"]]


def test_a_repealed_rule_is_not_cited(table):
    table.adopt("Transmute Rule 507. Repeal Rule 507.")
    assert "must be posted to the list. Stamp" in table.says("Alice", "I forfeit.", private=True)
