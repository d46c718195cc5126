"""Words that add nothing to a declared verb, and attempts that must not pass in silence. Model-labelled."""

import pytest

from nomicbot.engine.actions import apply_message
from nomicbot.engine.language.elections import candidates
from nomicbot.engine.records import Message
from nomicbot.readers.messages import read_text
from tests.language.playing import does, enact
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
        ("I borrow 10 points (student life)", "I borrow"),
        ("I graze my lambs.", "I graze"),
        ("I graze my two lambs.", "I graze"),
        ("I rear a second lamb.", "I rear a lamb"),
        ("I rear another lamb, Dolly.", "I rear a lamb"),
        ("i take back proposal 2.", "I retract proposal 2"),
    ],
)
def test_words_that_add_nothing(board, words, plain):
    [result], [meant] = (rehearse(board, it, public="play" not in it) for it in (words, plain))
    assert result.action and result == meant and (result.ok or "retract" in plain)


@pytest.mark.parametrize(
    "words",
    ["I borrow 20 points.", "I shear my lambs.", "I graze 3 lambs.", "I graze my points.", "I rear a lamb, Lambs."],
)
def test_words_that_might_add_something(board, words):
    [result] = rehearse(board, words)
    assert not result.ok and not result.action


@pytest.mark.parametrize("words", ["I play the 9 of hearts.", "I play a 9 or 8.", "I play a 9 9.", "I play a Q."])
def test_a_secret_action_is_never_sent_to_the_list(board, words):
    [result] = rehearse(board, words, public=False)
    assert not (result.ok or result.needs_list) and "list" not in result.reason and result.suggestion


def test_a_live_rule_is_not_said_to_be_played_by_hand(board):
    receipt = board.says("Bob", "I owe a debt.")
    assert "the bot enforces it" in receipt and "by hand" not in receipt


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("I file my tax return, as every citizen should.", "I file a return."),
        ("I graze. I take out a loan.", "no rule has an action"),
        ("I open the bidding at 9 points.", "I bid 9 points."),
        ("I withdraw my challenge to application 4.", "I support application 4."),
        ("I take back my objection.", "takes back that objection"),
    ],
)
def test_an_attempt_is_answered(board, words, answer):
    result = rehearse(board, words)[-1]
    assert not result.ok and answer in f"{result.reason} {result.suggestion}"


@pytest.mark.parametrize("words", ["I take out a loan.", "I graze. I love the idea.", "I'm running for the bus."])
def test_talk_is_not(board, words):
    assert all(result.ok for result in rehearse(board, words))


def test_plain_words_in_an_election(table):
    enact(table, "Mayor is an office. When this rule is enacted: elect the Mayor.")
    for words in ("I am running for Mayor if Bob is.", "I stand for justice.", "I am not standing for Mayor."):
        assert not any(result.ok for result in rehearse(table, words))
    assert does(table, "Alice", "I am standing for Mayor, and I vote for myself.").count("Done:") == 2
    does(table, "Bob", "i'm running for mayor.")
    does(table, "Carol", "I offer myself as a candidate.")
    does(table, "Carol", "I vote for myself.", private=True)
    assert len(candidates(table.store.kernel.state, "Mayor")) == 3
    assert table.difference() is None


def test_one_of_a_currency_is_singular(table):
    enact(table, "The Treasury is a thing. A player can donate: the Treasury gains 1 point.")
    does(table, "Bob", "I donate.")
    assert [item.notes for group in table.view.declared.kinds for item in group.items] == [["1 point"]]
