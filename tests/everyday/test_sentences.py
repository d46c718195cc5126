"""meanings.txt has rules with what the bot makes of them, and refused.txt rules that it must not guess at."""

import random
import re
from pathlib import Path

import pytest

from nomicbot import everyday
from nomicbot.everyday import Misreading
from tests.everyday.compiling import VOCABULARY, compiled, meaning

HERE = Path(__file__).parent
MEANINGS = [entry.strip().split("\n=> ") for entry in (HERE / "meanings.txt").read_text().split("\n\n")]
GUIDE = (HERE.parents[1] / "docs" / "sentences.md").read_text()


def examples(kind):
    return [text.strip() for block in re.findall(rf"```{kind}\n(.*?)```", GUIDE, re.S) for text in block.split("\n\n")]


@pytest.mark.parametrize(("text", "restated"), MEANINGS, ids=[text[:60] for text, _ in MEANINGS])
def test_a_rule_means_what_it_says(text, restated):
    assert meaning(text) == restated


@pytest.mark.parametrize("text", [*examples("rule"), *re.findall(r"(?m)^\| `(.*?)` \|", GUIDE)])
def test_every_example_that_players_are_shown_compiles(text):
    assert meaning(text)


@pytest.mark.parametrize("text", [*examples("refused"), *(HERE / "refused.txt").read_text().splitlines()])
def test_what_is_unclear_is_refused(text):
    assert isinstance(compiled(text), Misreading)


def test_one_unknown_word_anywhere_holds_back_the_whole_rule():
    chance = random.Random(1)
    for text, _ in chance.sample(MEANINGS, 40):
        words = text.split()
        words.insert(chance.randrange(1, len(words)), "grudgingly")
        assert isinstance(compiled(" ".join(words)), Misreading), words


def test_spliced_sentences_either_build_or_are_refused():
    chance = random.Random(2)
    built = 0
    for _ in range(300):
        one, other = (text.split() for text, _ in chance.sample(MEANINGS, 2))
        text = " ".join(one[: chance.randrange(len(one) + 1)] + other[chance.randrange(len(other)) :])
        if not isinstance(found := compiled(text), Misreading) and found:
            built += bool(meaning(text))
    assert built


@pytest.mark.parametrize(
    ("text", "reason", "suggestion"),
    [
        ("Each cycle, each player recieves 2 points.", '"recieves"', "Each cycle, each player receives 2 points."),
        ("Each player gains 2 points.", "when", None),
        ("Each cycle, you gain 2 Hats.", '"Hats"', None),
        ("Each cycle, each player who rhymes gains 1 point.", '"rhymes"', None),
        ("Be nice.", '"nice"', None),
    ],
)
def test_the_author_is_told_why_and_what_would_work(text, reason, suggestion):
    rule = ["When a player joins, e gains 1 point.", text]
    found = everyday.compile_sentences(rule, VOCABULARY)
    assert (found.sentence, everyday.suggest(text, rule, VOCABULARY)) == (text, suggestion)
    assert reason in found.reason


@pytest.mark.parametrize(
    "text",
    [
        "word " * 50_000,
        "Each cycle, " + "a player other than " * 28 + "em gains 1 point.",
        "A player " + "can vote, and when e votes e gains 1 point or " * 9 + "wins or",
        "When a player votes, e gains 1 point. " * 2000,
    ],
    ids=["long", "nested", "ambiguous", "many"],
)
def test_awkward_text_is_refused(text):
    assert isinstance(compiled(text), Misreading)


def test_a_rule_can_use_the_names_of_another():
    other = compiled("A player can become a Monk by announcement.")
    text = ["Each cycle, each Monk gains 1 Hat."]
    assert isinstance(everyday.compile_sentences(text, VOCABULARY), Misreading)
    found = everyday.compile_sentences(text, everyday.Vocabulary([("Hat", "Hats")], other))
    assert everyday.restate(found) == ["At the start of each cycle, each player who is a Monk gains 1 Hat."]


def test_sentences_that_a_game_has_stored_still_load():
    gain = {"type": "Gain", "asset": "points", "amount": {"type": "Number", "value": 2}}
    deed = {"type": "Deed", "who": {"type": "Who", "role": "author"}, "changes": [gain]}
    stored = [{"type": "Trigger", "event": "adopted", "deeds": [deed]}]
    assert compiled("When a proposal is adopted, its author gains 2 points.") == stored
    assert everyday.restate(stored) == ["When a proposal is adopted, the author gains 2 points."]
