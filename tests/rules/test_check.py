"""nomicbot check"""

import json

import pytest
from click.testing import CliRunner

from nomicbot.cli import main

BESIDE = 'Enact a rule reading "Toil is rewarded."\n\nIt works like this:\n{{\n{}\n}}'
FARMING = "A player can farm: e gains 2 points."


@pytest.fixture
def check(new_table, tmp_path):
    table = new_table()

    def run(*texts, as_json=True):
        files = [tmp_path / f"{place}.txt" for place in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, "utf-8")
        before = table.state
        result = CliRunner().invoke(main, ["check", str(table.folder), *map(str, files), *["--json"] * as_json])
        table.reopen()
        assert table.state == before
        return [json.loads(line) for line in result.output.splitlines()] if as_json else result

    return run


def test_each_file_is_tried_alone(check):
    first, second = check(BESIDE.format(FARMING), BESIDE.format("When a player farms: e gains 1 point."))
    assert first["ok"]
    assert first["rules"] == {"125": {"mechanics": "live", "says": FARMING}}
    assert not second["ok"]
    assert second["rules"]["125"]["mechanics"] == "none"
    assert [fault["words"] for fault in second["faults"]] == ["farms"]


def test_a_whole_submission_can_be_checked(check):
    (found,) = check(f'I submit the following proposal:\n{{\nEnact a rule reading "{FARMING}"\n\nRepeal Rule 124.\n}}')
    assert found["ok"]
    assert found["rules"].keys() == {"125"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Enact a rule reading "Be nice."', "No sentence of the rule language"),
        ("Repeal Rule 101.", "immutable"),
        ("Each player gains 3 Gems.", "Gems are a currency"),
        ("", "No change"),
    ],
)
def test_what_would_not_be_done_is_a_fault(check, text, cause):
    (found,) = check(text)
    assert not found["ok"]
    assert [cause in fault["cause"] for fault in found["faults"]] == [True]


def test_at_a_terminal(check):
    good, bad = check(BESIDE.format(FARMING), as_json=False), check(BESIDE.format("Be nice."), as_json=False)
    assert (good.exit_code, bad.exit_code) == (0, 1)
    assert f"Rule 125 would work like this:\n  {FARMING}" in good.output
    assert "! Be nice." in bad.output


@pytest.mark.parametrize(("claim", "barred"), [("", False), ("This rule takes precedence over Rule 113.", True)])
def test_a_claim_of_precedence_among_the_sentences_counts(table, claim, barred):
    sentences = f"A player cannot vote on a proposal if e has fewer than 5 points. {claim}"
    table.adopt(f'Enact a rule reading "Paupers are silent."\n\nIt works like this:\n{{\n{sentences}\n}}')
    table.propose("Repeal Rule 124.")
    assert ("Done" not in table.says("Bob", "I vote FOR 2.")) == barred


def test_voters_are_warned_of_a_trigger_on_an_enactment_that_is_past(table):
    sentences = "{ When this rule is enacted: Bob gains 5 points. }"
    assert "never happen" not in table.propose(f'Enact a rule reading "Be kind."\n\nIt works like this:\n{sentences}')
    table.adopt('Enact a rule reading "Be fair."')
    assert "never happen" in table.propose(f"Rule 125 works like this:\n{sentences}")


def test_a_void_rule_is_not_announced_as_enforced(table):
    table.adopt('Enact a rule reading "No player may submit more than two proposals in any one cycle."')
    resolution = next(post for post in table.mail("list") if "ADOPTED" in post)
    assert "Rule 125 is enacted" in resolution
    assert "enforces" not in resolution


@pytest.mark.parametrize(("prose", "advised"), [("Farmers should be kind.", False), ("Rude farmers are fined.", True)])
def test_a_should_is_rightly_in_brackets(check, prose, advised):
    output = check(BESIDE.format(f"{FARMING} [{prose}]"), as_json=False).output
    assert prose in output
    assert output.count("Brackets are for") == advised
