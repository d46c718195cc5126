import pytest
from click.testing import CliRunner

from nomicbot import RuleText
from nomicbot.cli.amend import command
from nomicbot.errors import NomicError
from nomicbot.readers.ruleset import read_ruleset, write_ruleset
from tests.proposals.club import RULES

FIRST, SECOND = "Obey Rule 102, always.", "Tea is at four."
RULED = "-" * 72


@pytest.mark.parametrize(
    "text",
    [
        f"Hello all.\nOur rules Rule 101, Immutable {FIRST} Rule 102 , Mutable {SECOND}\n",
        f"Rule 101, Immutable: {FIRST} Rule 102, Mutable: {SECOND}",
        f"Our rules\n\nRule 101, Immutable\n{FIRST}\n\nRule 102, Mutable\n\n{SECOND}",
        f"\ufeffRule 101, Immutable \r\n\r\n  {FIRST}  \r\n\r\n Rule  102,\u00a0Mutable\r\n  {SECOND}\r\n",
        (
            f"Rule 101, Immutable\n    {FIRST}\nHistory: founding\n  rule\n\nRule 102, Mutable\n    {SECOND}\n"
            "Mechanics: none\n"
        ),
    ],
)
def test_blitz_layouts(text):
    assert read_ruleset(text) == {101: RuleText(FIRST, mutable=False), 102: RuleText(SECOND)}


def test_agoran_layout():
    text = (
        f"THE RULES\n{RULED}\nRule 101/3 (Power=4)\nObedience\n\n      {FIRST}\n      \n      1. Or\n         else.\n\n"
        f"{RULED}\n{'=' * 72}\nMeals\n   About food.\n{RULED}\nRule 2141/12 (Power=0.5)\nTea\n\n      {SECOND}\n\n"
        f"{RULED}\n"
    )
    assert read_ruleset(text) == {
        101: RuleText(f"{FIRST}\n\n1. Or\n   else.", "Obedience"),
        2141: RuleText(SECOND, "Tea"),
    }


def test_what_is_written_reads_back_even_if_a_rule_looks_like_a_report():
    text = f"Head it so:\nRule 101, Mutable: Hats\nHistory: none\n{RULED}\nRule 9/1 (Power=1)\nHats\n\nThen stop."
    rules = RULES | {108: RuleText(text)}
    assert read_ruleset(write_ruleset(rules)) == rules


@pytest.mark.parametrize(
    ("text", "cause"), [("See Rule 101.", "no rules"), ("Rule 7, Mutable A. Rule 7, Mutable B.", "numbered 7")]
)
def test_a_bad_ruleset_is_refused(text, cause):
    with pytest.raises(NomicError, match=cause):
        read_ruleset(text)


def test_the_command_shows_outcomes_and_diffs_and_writes_the_ruleset(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text(write_ruleset(RULES), encoding="utf-8")
    proposal = tmp_path / "proposal.txt"
    proposal.write_text('In Rule 107, replace "four" with "five". Repeal Rule 101.')
    result = CliRunner().invoke(command, [str(path), str(proposal), "--output", str(path)])
    assert "VOID: Repeal Rule 101." in result.output
    assert "Rule 107: amended\n- Tea is at four.\n+ Tea is at five." in result.output
    assert read_ruleset(path.read_text(encoding="utf-8")) == RULES | {107: RuleText("Tea is at five.", "Tea")}


def test_the_command_names_a_file_that_is_not_text(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_bytes(b"\xff\xfe\x00")
    result = CliRunner().invoke(command, [str(path), str(path)])
    assert isinstance(result.exception, NomicError)
    assert "UTF-8" in str(result.exception)
