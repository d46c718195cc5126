"""Words that only echo a rule, and attempts beside an action. Model-labelled."""

from unittest.mock import patch

import pytest

from nomicbot.engine.actions import apply_message
from nomicbot.engine.performing import Performer
from nomicbot.engine.records import Message
from nomicbot.readers.messages import read_text
from tests.language.playing import enact
from tests.table import Table, address

TEXT = """A player can spin the wheel. A player can bet from 1 to 20 points on a coin toss, but not on a horse.
A player can file a tax return. A player can play a match against another. A player can smelt Ore."""
RULES = """Ore is a currency. Hats are a currency. Each player has a Deputy, which is a player.
A player can spin: e gains 1 point.
A player can mine: e gains 1 Ore.
A player can smelt, by paying 1 Ore: e gains 1 point.
A player can bet a number from 1 to 20 (the stake): e gains the stake points.
A player can file a return: e gains 3 points.
A player can appoint another player (the aide) as Deputy: set eir Deputy to the aide.
A player can play against another player (the rival): e gains 1 point."""


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("board"), word_game=True)
    enact(table, RULES, text=TEXT)
    yield table
    table.speaker.close()


def rehearse(table, words):
    with table.store.kernel.dry_run(table.now):
        return apply_message(table.store.kernel, Message(address("Alice"), read_text(words), public=True))


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("I bet 7 points.", "I bet 7."),
        ("I bet seven points on the coin toss.", "I bet seven."),
        ("I spin the wheel.", "I spin."),
        ("I spin the drums once more.", "I spin."),
        ("I also take my daily spin.", "I spin."),
        ("I take another spin.", "I spin."),
        ("I give the wheel a spin.", "I spin."),
        ("I file my tax return.", "I file a return."),
        ("I appoint Bob as my Deputy.", "I appoint Bob as Deputy."),
        ("I play a match against Bob.", "I play against Bob."),
    ],
)
def test_words_that_echo_the_rule_act(board, words, plain):
    [result], [meant] = rehearse(board, words), rehearse(board, plain)
    assert result.ok and result == meant


@pytest.mark.parametrize(
    "words",
    [
        "I bet 7 Hats.",
        "I bet 7 points on a horse.",
        "I bet my points.",
        "I bet from 7 points.",
        "I bet 7 on.",
        "I spin a yarn.",
        "I spin the wheel daily.",
        "I take my tenth spin of the year.",
        "I smelt my Ore.",
        "I smelt the slag once more.",
        "I file Bob's tax return.",
        "I file a late return.",
    ],
)
def test_words_that_go_beyond_it_do_not(board, words):
    [result] = rehearse(board, words)
    assert not result.ok and not result.action and result.suggestion


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("I spin, and I wager 10 points on the coin.", "I bet 10."),
        ("I mine. spinning again too", "I spin again too."),
        ("I spin. I go mining too.", "I mine."),
        ("I spin. I take on Bob!", "I play against Bob."),
        ("I spin. I'll mine too, please.", "I mine too, please."),
        ("I spin. I stake 10 doubloons on the outcome.", ""),
    ],
)
def test_an_attempt_beside_an_action_is_answered(board, words, meant):
    done, tried = rehearse(board, words)
    assert done.ok and not tried.ok and meant in (tried.suggestion or "")


def test_one_likely_reading_is_given_as_a_sentence_that_acts(board):
    [result] = rehearse(board, "spinning again too")
    assert result.likely and rehearse(board, result.suggestion)[0].ok


@pytest.mark.parametrize(
    "words",
    ["I spin. I love that coin.", "I spin. I thank Bob.", "My word is now safe.", "Spinning is dull.", "I go mining."],
)
def test_talk_is_not_answered(board, words):
    assert all(result.ok for result in rehearse(board, words))


def test_a_move_is_made_without_being_rehearsed(board):
    with patch.object(Performer, "_rehearse", side_effect=AssertionError):
        [result] = rehearse(board, "I play my Q on Rack 9.")
    assert result.action == "move"
