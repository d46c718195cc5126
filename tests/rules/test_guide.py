"""Every example of docs/language.md and docs/cookbook.md, compiled, and where it has a game, played."""

import re
from pathlib import Path

import pytest

from nomicbot import times
from nomicbot.engine.language import one_off
from nomicbot.letter import Letter, Line
from nomicbot.meaning.language.sentences import OneOff
from nomicbot.readers.rules import compile_effects
from nomicbot.speaker.dry_run import would_do
from tests.rules.game import FOUNDED, after, compiled, same
from tests.table import address

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, COOKBOOK = ((DOCS / name).read_text("utf-8") for name in ("language.md", "cookbook.md"))
_GAME = re.compile(
    r"^#+ ([^\n]+)\n(?:(?!^#).)*?```(rule|proposal)\n(.*?)```.*?```play\n(.*?)```", re.DOTALL | re.MULTILINE
)
GAMES = {found[1]: found.groups()[1:] for found in _GAME.finditer(GUIDE + COOKBOOK)}
_UNITS = {"hour": times.HOUR, "day": times.DAY, "week": 7 * times.DAY}


def test_the_cookbook_has_25_rules_and_links_to_each():
    links = re.findall(r"\[([^]]+)\]\(#", COOKBOOK)
    assert len(links) == 25
    assert set(links) == GAMES.keys() - {"A first rule"}


def test_the_sentences_of_the_reference_compile_together():
    quoted = [" ".join(each.split()) for each in re.findall(r"`([^`]+)`", GUIDE.partition("## Reference")[2])]
    sentences = [each for each in quoted if each[0].upper() == each[0] and each.endswith(".")]
    sentences = [each for each in sentences if not re.search("WHO|EVENT|precedence|prevails", each)]
    assert len(sentences) > 35
    text = " ".join(sentences)
    whole = compiled(text, FOUNDED)
    assert same(whole, compiled(" ".join(whole.says), FOUNDED))
    assert isinstance(compile_effects("Each player loses half of eir points.", after(text)), OneOff)


def _holds(table, condition):
    kernel = table.store.kernel
    with kernel.dry_run(table.now):
        found = one_off.read(kernel, f"The action fails unless ({condition}).", "test")
        assert isinstance(found, OneOff), found
        one_off.run(kernel, found.effects)


def _play(table, line):
    if passing := re.fullmatch(r"(\d+) (hour|day|week)s? pass(?:es)?\.", line):
        table.wait(int(passing[1]) * _UNITS[passing[2]])
    elif line.startswith("Now "):
        _holds(table, line[4:-1])
    else:
        name, how, words = re.fullmatch(r"(\w+)(?: \((refused|privately)\))?: (.*)", line).groups()
        letter = Letter(message_id="<trial@example.org>", author=address(name), lines=[Line("own", words)])
        results = would_do(table.store, letter, public=how != "privately")
        receipt = table.says(name, words, private=how == "privately")
        expected = [how != "refused"] if words.startswith(("I ", "Ruling:")) else []
        assert [result.ok for result in results if result.action] == expected, (line, receipt)
        table.wait(60)


@pytest.mark.parametrize("name", GAMES)
def test_a_game(name, new_table):
    sort, text, lines = GAMES[name]
    table = new_table()
    text = text if sort == "proposal" else f"Enact a rule with the following text:\n{{{{{{\n{text}}}}}}}"
    adopted = table.adopt(f"Bob and Carol gain 10 points.\n\n{text}")
    assert {change["outcome"] for change in adopted["changes"]} == {"applied"}, adopted
    assert table.rule(125)["mechanics"] == "live"
    for line in lines.splitlines():
        _play(table, line)
    assert table.view.troubled_rules() == []
