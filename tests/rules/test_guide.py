"""Every example of docs/language.md and docs/cookbook.md, compiled, and where it has a game, played."""

import re
from pathlib import Path

import pytest

from nomicbot.drafting import requests
from nomicbot.meaning.language.sentences import OneOff
from nomicbot.readers.rules import compile_effects
from tests.rules.game import FOUNDED, after, compiled, same
from tests.rules.playing import play

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, COOKBOOK = ((DOCS / name).read_text("utf-8") for name in ("language.md", "cookbook.md"))
_GAME = re.compile(
    r"^#+ ([^\n]+)\n(?:(?!^#).)*?```(rule|proposal)\n(.*?)```.*?```play\n(.*?)```", re.DOTALL | re.MULTILINE
)
GAMES = {found[1]: found.groups()[1:] for found in _GAME.finditer(GUIDE + COOKBOOK)}


def test_the_cookbook_links_to_each_of_its_rules():
    links = re.findall(r"\[([^]]+)\]\(#", "".join(re.findall(r"(?m)^\|[ |]+\[.*", COOKBOOK)))
    assert len(links) == 39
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


def test_the_safe_wordings_compile():
    rows = GUIDE.partition("## Say no more")[2].partition("## Reference")[0]
    sentences = [each for each in re.findall(r"`([A-Z][^`]+)`", rows) if each.endswith(".") and "..." not in each]
    assert len(sentences) > 5
    assert compiled(" ".join(["A proposal can be Minor.", *sentences]), FOUNDED)


def test_the_drafter_is_given_the_advice_and_the_reference():
    guide, _ = requests._guide()
    assert "square brackets" in guide and "### How it is read" in guide


@pytest.mark.parametrize("name", GAMES)
def test_a_game(name, new_table):
    sort, text, lines = GAMES[name]
    play(new_table(), text, lines, sort)
