"""Words that add nothing to a declared verb, and attempts that must not pass in silence. Model-labelled."""

import pytest

from nomicbot.engine.actions import apply_message
from nomicbot.engine.records import Message
from nomicbot.readers.messages import read_text
from tests.language.playing import enact
from tests.table import Table, address

TEXT = "A player may borrow 10 points. E may secretly play a card. Whoever owes a debt pays it."
RULES = """Lambs are a currency. Each player has a Card, which is a number.
A player can borrow: e gains 10 points.
A player can rear a lamb: e gains 1 Lamb.
A player can graze, if e has at most 5 Lambs: e gains 2 points.
A player can shear, by paying 1 Lamb: e gains 2 points.
A player can file a return: e gains 3 points.
A player can bid some points (the offer): set eir Card to the offer.
A player can play a number from 1 to 10 (the pick), secretly: set eir Card to the pick.
A player can retract a pending proposal (the draft), if the author of the draft is em: withdraw the draft."""


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("board"), word_game=True)
    enact(table, RULES, text=TEXT)
    table.propose('Enact a rule reading "Be kind."')
    yield table
    table.speaker.close()


def rehearse(table, words, public=True):
    with table.store.kernel.dry_run(table.now):
        return apply_message(table.store.kernel, Message(address("Alice"), read_text(words), public=public))


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("I play a 9.", "I play 9"),
        ("I play the card 9.", "I play 9"),
        ("I borrow 10 points (hard times)", "I borrow"),
        ("I graze my lambs.", "I graze"),
        ("I graze my two lambs.", "I graze"),
        ("I rear a second lamb.", "I rear a lamb"),
        ("I rear another lamb, Dolly.", "I rear a lamb"),
        ("i take back proposal 2.", "I retract proposal 2"),
    ],
)
def test_words_that_add_nothing(board, words, plain):
    assert [(it.text, it.ok) for it in rehearse(board, words, public="play" not in words)] == [(plain, True)]


@pytest.mark.parametrize(
    "words",
    ["I borrow 20 points.", "I shear my lambs.", "I graze 3 lambs.", "I graze my points.", "I rear a lamb, Lambs."],
)
def test_words_that_might_add_something(board, words):
    [result] = rehearse(board, words)
    assert not result.ok and not result.action


def test_a_secret_action_is_never_sent_to_the_list(board):
    [result] = rehearse(board, "I play the 9 of hearts.", public=False)
    assert not (result.ok or result.needs_list) and "list" not in result.reason and result.suggestion


def test_a_live_rule_is_not_said_to_be_played_by_hand(board):
    assert "by hand" not in board.says("Bob", "I owe a debt. I borrow.")
