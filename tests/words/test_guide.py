"""The examples of docs/word-game.md."""

import re
from pathlib import Path

import pytest

from tests.words.positions import WORDS, position

GUIDE = (Path(__file__).parents[2] / "docs" / "word-game.md").read_text("utf-8")
MOVES = re.findall(r"\| (any Rack|your own) \| `(\w+)` \| `(I .*)` \| `(\w+)` \|", GUIDE)
DEALS = re.findall(r"^\| `(I .*)` \|", GUIDE, re.MULTILINE)
QUESTIONS = re.findall(r"^\| `([a-z ]+)` \|", GUIDE, re.MULTILINE)


def test_the_examples_are_found():
    assert (len(MOVES), len(DEALS), len(QUESTIONS)) == (6, 6, 4)


@pytest.mark.parametrize(("whose", "old", "sentence", "new"), MOVES)
def test_each_move_does_what_the_guide_says(board, whose, old, sentence, new):
    with position(board, "ABHQQRTZ", Alice=old, Bob=old) as game:
        changed, _ = game.attempt(sentence)
    assert changed == {2 if "Bob" in sentence or "Rack 2" in sentence else 1: new}


@pytest.mark.parametrize("sentence", DEALS)
def test_each_deal_succeeds(board, sentence):
    with position(board, "ABQQZ") as game:
        assert [result.ok for result in game.says(sentence)] == [True]


def test_each_question_is_answered(table):
    table.rules("set Alice's Tiles to A, T.")
    answers = [table.says("Alice", question, private=True) for question in QUESTIONS]
    wanted = ["VLOP 1", "is an eligible word", '"EAT"', '"EAT"']
    assert [text in answer for text, answer in zip(wanted, answers, strict=True)] == [True] * 4


def test_each_proposal_applies(new_table):
    table = new_table(words=WORDS)
    for text in reversed(re.findall(r"`((?:Set|Enact) .*?)`", GUIDE)):
        assert [change["outcome"] for change in table.adopt(text)["changes"]] == ["applied"]
    table.says("Alice", "I buy 3 Tiles.")
    assert table.player("Alice")["yaks"] == 240
