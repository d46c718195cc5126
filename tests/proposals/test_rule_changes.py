import subprocess
import sys

import pytest

import nomicbot
from nomicbot import RuleText
from nomicbot.meaning.changes import edits_rules, transmutes
from nomicbot.readers.proposals import read_changes
from tests.proposals.club import RULES, adopt


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('Enact a rule reading "Hats are worn."', None),
        ("Enact a rule: Hats are worn.", None),
        ("Enact a rule:\n\n  Title: Hats\n  Text: Hats are worn.", "Hats"),
        ("Enact the following:\n\n  Hats are worn.", None),
        ("Add a new rule to the ruleset that says: Hats are worn.", None),
        ('A new rule is enacted, reading "Hats are worn."', None),
        ('I propose a new rule: "Hats are worn."', None),
        ('I propose the following rule: "Hats are worn."', None),
        ("The following rule is hereby enacted:\n\n    Hats are worn.", None),
        ('Enact "Hats are worn." as a new rule.', None),
        ('Enact Rule 108, reading "Hats are worn."', None),
        ("Enact a new Rule of Power 3.0 with the text:\n\n  Hats are worn.\n\n/* At last.\n */", None),
        ('Create a power-1 rule, "Hats", with the following text:\n\n  Hats are worn.', "Hats"),
        ('Create a rule with title "Hats", power 2.0, and the following\ntext:\n{\nHats are worn.\n}', "Hats"),
        ('Enact a new Rule entitled "Hats" with power 2 and text as\nfollows:\n\n{\nHats are worn.\n}', "Hats"),
        ('Enact a new, P=2 rule titled "Hats":\n\n  Hats are worn.', "Hats"),
        ("Enact a new (Power=1) rule titled Hats with the text:\n\n  Hats are worn.", "Hats"),
        ("Enact the following rule, Hats:\n\n  Hats are worn.", "Hats"),
        ('Create the following power 3.0 rule entitled "Hats":\n  Hats are worn.', "Hats"),
        ("Enact a Power 0.5 rule with title \u201cHats\u201d and text\n\n{\nHats are worn.\n}", "Hats"),
        ('Create a rule titled "Hats" with Power 2 and this text:\n\n  Hats are worn.', "Hats"),
        ('Enact a rule reading "Hats are worn.", titled "Hats".', "Hats"),
        ('Enact a rule titled "Hats," which reads as follows:\n\nHats are worn.', "Hats"),
    ],
)
def test_enactment(text, title):
    club = adopt(text)
    assert (club.outcomes, club.changed.keys()) == ("applied", {108}), club.results
    assert club.rules[108] == RuleText("Hats are worn.", title)


@pytest.mark.parametrize(
    "text",
    [
        "Repeal Rules 104 and 105.",
        "Repeal Rule 104 and Rule 105 (Badges).",
        "Repeal rules 104-105",
        "Repeal R104, R105.",
        "Repeal Rule 104\nRepeal Rule 105",
        "Rules 104 and 105 are hereby repealed.",
        "Delete Rule 104; then remove Rule 105.",
        'Repeal Rule 104 and then repeal the rule titled "Badges".',
        "Repeal the following rules in this order:\n  - Rule 104\n  - Rule 105 (Badges)",
        "1. Repeal Rule 104.\n2. Repeal Rule 105.",
        "If Rule 104 exists, repeal it. Repeal Rule 105 if it exists.",
        "If Proposal 1 has been adopted:\n  Repeal Rule 104.\n  Repeal Rule 105.\nOtherwise:\n  Repeal Rule 107.",
        "If Proposal 2 was adopted, repeal Rule 107; otherwise, repeal Rules 104 and 105.",
        'Unless Rule 107 contains "five", repeal Rule 104 and repeal Rule 105.',
        (
            "If Proposal 1 (Tea) has not taken effect, the rest of this proposal has no effect.\n\n"
            "Repeal Rules 104 and 105."
        ),
    ],
)
def test_repeal(text):
    club = adopt(text)
    assert club.changed == {104: None, 105: None}, club.results
    assert set(club.outcomes.split()) == {"applied"}


@pytest.mark.parametrize(
    "text",
    [
        "Transmute Rule 101.",
        "Make Rule 101 mutable.",
        "Transmute Rule 101 from immutable to mutable.",
        "Rule 101 is transmuted into a mutable rule.",
        "Rule 101 becomes mutable.",
        "If Rule 101 is immutable, transmute it.",
    ],
)
def test_transmutation(text):
    assert adopt(text).rules[101].mutable
    assert transmutes(read_changes(text))


@pytest.mark.parametrize(
    "text",
    [
        'Retitle Rule 107 to "High Tea".',
        'Retitle Rule 107 "High Tea".',
        'Re-title rule 107 "Tea" to "High Tea"',
        'Change the title of Rule 107 to "High Tea."',
        'Rule 107 is renamed "High Tea".',
    ],
)
def test_retitling(text):
    assert adopt(text).rules[107] == RuleText(RULES[107].text, "High Tea")


def test_a_repealed_rule_can_come_back_under_its_number():
    club = adopt(
        'Repeal Rule 107. Re-enact Rule 107.\n\nReenact R106, "Hats", at P=1 with the following text:\n\n  Hats.'
    )
    assert club.rules == RULES | {106: RuleText("Hats.", "Hats")}


def test_several_rules_can_be_enacted_at_once():
    assert adopt('Enact two rules:\n\n1. "Hats."\n2. {Caps.}').changed == {108: "Hats.", 109: "Caps."}


def test_a_remark_after_a_quotation_is_not_part_of_it():
    club = adopt('Enact a rule: "Hats." Everybody has one.')
    assert (club.outcomes, club.changed) == ("applied referee", {108: "Hats."})


def test_a_number_once_used_is_not_used_again():
    assert adopt('Repeal Rule 107. Enact a rule reading "Hats."').changed == {107: None, 108: "Hats."}
    assert list(nomicbot.amend({}, 'Enact a rule reading "Hats."').rules) == [101]


def test_a_change_of_power_is_understood_and_ignored():
    club = adopt("Change the power of Rule 107 to 3.")
    assert (club.outcomes, club.changed) == ("applied", {})


def test_amend_leaves_its_argument_alone_and_refers_orders():
    rules = dict(RULES)
    amended = nomicbot.amend(rules, "Repeal Rule 107. Give Bob 3 points.")
    assert rules == RULES
    assert 107 not in amended.rules
    assert [change.outcome for change in amended.changes] == ["applied", "referee"]


def test_importing_the_package_loads_nothing_else():
    script = "import sys, nomicbot; print([name for name in sys.modules if name.startswith('nomicbot.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("text", "edits"),
    [
        ("repeal Rule 107.", True),
        ("If Rule 107 exists, repeal it.", True),
        ("Enact the word game.", True),
        ("Rule 107 has no mechanics.", False),
        ("proposal 3 means { Repeal Rule 107. }", False),
    ],
)
def test_which_changes_edit_rules(text, edits):
    assert [edits_rules(change) for change in read_changes(text)] == [edits]
