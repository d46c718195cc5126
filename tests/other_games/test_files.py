"""Rulesets and states, as people keep them."""

import json

import pytest
from click.testing import CliRunner

from nomicbot.cli import main
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.readers.takeover.document import read_document

ONE, TWO = "Be good.", "Tend the orchard:\n\n1. prune;\n2. pick."
LAYOUTS = {
    "headings": ("# Game\n\n## 101 (IMMUTABLE)\n{one}\n\n## 202\n{two}\n\n## Thanks\nBob.", None),
    "titles": ("## Immutable rules\n### Rule 101: Faith\n{one}\n## Mutable rules\n### Rule 202\n{two}", "Faith"),
    "numbered sections": ("## 1. Immutable\n### 101 - Faith\n{one}\n## 2. Mutable\n### 202\n{two}", "Faith"),
    "blitz under hashes": ("## Rule 101, Immutable: Faith\n{one}\n\n## Rule 202, Mutable\n{two}", "Faith"),
    "bold": ("1. Al\n\nImmutable Rules\n---\n\n**101** *Faith*\n{one}\n\nMutable\n---\n\n**202.** {two}", "Faith"),
    "plain": ("I. Immutable Rules\n\n101. {one}\n\n   II. Mutable Rules\n\n202.\n{two}\n\n-----", None),
    "named": ("Rule 101/2 (IMMUTABLE)\n\n    {one}\n\nHistory:\nOld.\n\nRule 202\n{two}", None),
    "blitz": ("Notes. Rule 101, Immutable {one} Rule 202, Mutable {two}", None),
}
STATE = 'next_proposal = 5\n[players.Alice]\naddress = "alice@example.org"\n'


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", " \r\n")])
def test_each_layout_gives_the_same_rules(layout, saved):
    text, title = LAYOUTS[layout]
    kept = read_document(saved(text.format(one=ONE, two=TWO)))
    assert kept.rules == {101: RuleText(ONE, title, mutable=False), 202: RuleText(TWO)}


@pytest.mark.parametrize(
    ("opening", "text"),
    [
        ("## 101\n", "Mind these.\n\n### 1. Terms\n\n**102** is no rule.\n\n103. Nor is this."),
        ("## 101\n", "Write:\n\n```\n## 102\n```"),
        ("101. ", "Whoever is late with eir harvest is fined under Rule\n202. That is all."),
        ("**101** ", "*Never* lie."),
    ],
)
def test_what_only_looks_like_an_opening_stays_in_the_text(opening, text):
    assert read_document(opening + text).rules == {101: RuleText(text)}


@pytest.fixture
def init(tmp_path):
    def run(files, *options, text="rules.md"):
        for name, content in ({"rules.md": "## 101\nBe good.", "state.toml": STATE} | files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        game = str(tmp_path / "game")
        paths = ["--state", str(tmp_path / "state.toml"), *(["--text", str(tmp_path / text)] if text else [])]
        addresses = ["--list", "list@example.org", "--speaker", "bot@example.org"]
        done = CliRunner().invoke(main, ["init", game, *addresses, *paths, *options])
        assert (tmp_path / "game").exists() == (done.exit_code == 0), done.output
        state = None if done.exit_code else json.loads(CliRunner().invoke(main, ["state", game, "--json"]).stdout)
        return " ".join(done.output.split()), state

    return run


def test_a_folder_is_read_and_init_says_what_it_dropped(init):
    files = {
        "r/immutable/rule101.md": "# Rule 101: Faith\n\nBe good.",
        "r/7-tea.TXT": "---\nType: Immutable\n---\n# Rule\n\nTea is at five.\n\n# Copyright\n\nOurs.",
        "r/more/300.md": "When a proposal is rejected, its author gains 2 points.",
        "r/301.md": "Be kind.",
        "r/README.md": "Hello.",
        "r/.git/12.txt": "No rule.",
        "state.toml": f"immutable = [301]\n{STATE}",
    }
    said, state = init(files, text="r")
    assert {number: (rule["mutable"], rule["mechanics"]) for number, rule in state["rules"].items()} == {
        "7": (False, "none"),
        "101": (False, "none"),
        "300": (True, "live"),
        "301": (False, "none"),
    }
    assert (state["rules"]["7"]["text"], state["rules"]["101"]["title"]) == ("Tea is at five.", "Faith")
    assert all(words in said for words in ("README.md", "Copyright Ours.", "300 mutable live", "THE PROCEDURE"))


def test_powers_are_ignored_with_a_warning(init):
    said, state = init({"rules.md": "THE RULES\n\nRule 2141/3 (Power=3)\nTea\n\n      Tea is at five.\n"})
    assert (state["rules"]["2141"]["title"], state["rules"]["2141"]["text"]) == ("Tea", "Tea is at five.")
    assert "powers are ignored" in said
    assert "line 1: THE RULES" in said


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"rules.md": "Nothing here."}, "Found no rules"),
        ({"rules.md": "## 101\nA.\n## 101\nB."}, "two rules numbered 101: line 1 and line 3"),
        ({"rules.md": "## 101\nA.".encode("utf-16")}, "save it as UTF-8"),
        ({"rules.md": "\x1b[1m## 101\x1b[0m\nA."}, "colour codes"),
        ({"rules.md": "a" * 5_000_001}, "larger than 5 MB"),
        ({"state.toml": "next_proposal = \u201c5\u201d"}, "straight quotes"),
        ({"state.toml": f"nextproposal = 1\n{STATE}"}, "did you mean next_proposal?"),
        ({"state.toml": f"{STATE}points = 3"}, 'unknown key "points"'),
        ({"state.toml": f"{STATE}holdings = {{points = 1.5}}"}, "whole number"),
        ({"state.toml": f"{STATE}holdings = {{Hat = 1, hats = 2}}"}, "holdings twice"),
        ({"state.toml": f'{STATE}[players.Bob]\naddress = "ALICE@example.org"'}, "also Alice's"),
        ({"state.toml": f'{STATE}[players.AIice]\naddress = "b@example.org"'}, 'player "AIice"'),
        ({"state.toml": f'turn = "Bob"\ncircuits = 0\n{STATE}'}, "not among the players"),
        ({"state.toml": f"immutable = [102]\n{STATE}"}, "no such rule"),
        ({"state.toml": f'{STATE}[procedure]\nmajority = "3/2"'}, "majority is '3/2'"),
        ({"state.toml": f"{STATE}[procedure]\nquorum = 0.5"}, "quorum is 0.5"),
        ({"state.toml": f"{STATE}[procedure]\nvoting_period = 3"}, '"3 days"'),
    ],
)
def test_a_faulty_file_founds_nothing_and_its_cause_is_named(init, files, cause):
    said, state = init(files)
    assert state is None
    assert cause in said


def test_a_set_with_turns_needs_to_be_told_whose_turn_it_is(init):
    assert "These rules have turns" in init({}, "--rules", "suber", text=None)[0]
    said, state = init({"state.toml": f'turn = "alice"\ncircuits = 3\n{STATE}'}, "--rules", "suber", text=None)
    assert "Alice moves first" in said
    assert len(state["rules"]) == 29


def test_a_state_is_the_same_however_it_is_saved(init):
    saved = '\ufeffnext_proposal\xa0= 5\r\n[players."Zoe\u0308"]\r\naddress = "zoe@example.org"\r\n'
    assert list(init({"state.toml": saved})[1]["players"]) == ["Zo\xeb"]
