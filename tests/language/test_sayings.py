"""The ways in which people announce the actions that rules define. Model-written and model-labelled."""

from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest

from nomicbot.engine.actions import apply_message
from nomicbot.engine.records import Message
from nomicbot.meaning.sayings import Grant
from nomicbot.readers.messages import read_text
from nomicbot.readers.sayings.objects import without_object
from tests.language.playing import does, enact, fails, points
from tests.table import Table, address

RULES = """Shares are a currency. The Sea is a grid of 3 by 3 Squares. Each Square has a loot, which is a number.
Each player has a Position, which is a Square, at first A1.
A player can sail to a Square (the goal), if the goal is next to eir Position: set eir Position to the goal;
set the loot of the goal to 0.
A player can invest: e gains 1 Share.
A player can divest, by paying 1 Share: e gains 1 point.
A player can praise another player (the pupil): the pupil gains 1 point.
A player can scold another player (the culprit), if the culprit has more points than em: the culprit loses 1 point.
A player can fight the Kraken: e gains 2d6 points.
A player can plant a seed: e gains 2 points.
A player can bet some points on a Square: e gains 1 Share.
A player can sweep floors: e gains 1 point.
A player can brew tea: e gains 1 point.
Logs are a currency. A player can burn Logs, by paying 1 Log: e gains 1 point.
A player can send a letter to another player (the reader): the reader gains 1 point.
A player can play against another player (the rival): e gains 1 point.
A player can clink glasses with another player (the guest): the guest gains 1 point.
A player can call one of heads and tails (the side): e gains 1 point.
A player can work: e gains 1 point."""


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("board"), word_game=True)
    enact(table, RULES)
    yield table
    table.speaker.close()


@pytest.fixture
def game(table):
    enact(table, RULES)
    return table


def rehearse(table, reading):
    with table.store.kernel.dry_run(table.now):
        return apply_message(table.store.kernel, Message(address("Alice"), reading, public=True))


def sayings():
    for line in Path(__file__).with_name("sayings.txt").read_text("utf-8").splitlines():
        if line.startswith(("=", "?", ".")):
            expected = line
        elif line[:1].isalpha():
            yield pytest.param(line, expected, id=line)


@pytest.mark.parametrize(("words", "expected"), list(sayings()))
def test_words_do_just_what_they_announce(board, words, expected):
    results = rehearse(board, read_text(words))
    if expected.startswith("="):
        plain = rehearse(board, read_text(expected[2:]))
        assert plain and all(result.ok for result in plain + results), results
        assert [(it.action, it.arguments) for it in results] == [(it.action, it.arguments) for it in plain]
    elif expected.startswith("?"):
        assert results and not any(result.ok for result in results), results
        assert expected[2:] in " ".join(f"{it.reason} {it.suggestion}" for it in results)
    else:
        assert results == []


@pytest.mark.parametrize("words", ["I invest. Twice.", "I invest. Then I'll fight the Kraken."])
def test_a_likely_attempt_beside_an_action_is_answered(board, words):
    assert [result.ok for result in rehearse(board, read_text(words))] == [True, False]


def test_what_an_earlier_version_read_acts_only_as_written(board):
    reading = msgspec.structs.replace(read_text("I invest twice."), rewordable=False)
    assert [result.ok for result in rehearse(board, reading)] == [False]


def test_each_repetition_is_checked_and_replay_reads_nothing(game):
    receipt = game.says("Bob", "I invest twice. I divest five times.")
    assert (receipt.count("Done:"), receipt.count("Failed:")) == (4, 1)
    assert "not tried the other 2 times" in receipt
    assert points(game) == {"Bob": 2}
    with patch("nomicbot.readers.sayings.reword", side_effect=AssertionError):
        assert game.difference() is None


def test_receipts_give_dice_figures_and_only_real_changes(game):
    receipt = does(game, "Bob", "I fight the Kraken.")
    score = points(game)["Bob"]
    assert f"The roll of 2d6 is {score} (" in receipt
    assert f"but Carol has 0 points and Bob has {score} points" in fails(game, "Bob", "I scold Carol.")
    assert "Bob's Position is A1" in fails(game, "Bob", "I sail to C3.")
    receipt = does(game, "Bob", "I sail to B2 and grab the treasure.")
    assert "loot" not in receipt and '"and grab the treasure" name no action' in receipt


def test_a_move_with_a_word_of_a_declared_verb_gets_the_word_games_answer(board):
    (result,) = rehearse(board, read_text("I play a Q against zebra."))
    assert not result.ok and result.rule and not result.suggestion


def propose(table, changes):
    return table.says("Bob", f'I propose "Changes":\n{{\n{changes}\n}}')


def test_an_amount_is_that_of_the_rules_text_in_figures_or_words():
    grants = [Grant("I trade in", "A player can trade in, by paying 3 Hats.", "A player can trade in 3 Hats.")]
    assert list(without_object("I trade in three Hats", grants, {"hats"})) == ["I trade in"]
    assert not list(without_object("I trade in six Hats", grants, {"hats"}))


def test_a_forecast_has_no_repeated_or_empty_line(game):
    edit = 'In Rule 125\'s mechanics, replace "{}" with "{}".\n'.format
    append = 'Amend Rule 125 by appending "Work is noble."\n'
    receipt = propose(game, append + edit("2d6", "3d6") + edit("2 points", "4 points") + "Bob gains 1 point.\n" * 2)
    assert receipt.count("Rule 125 has new mechanics.") == 1, receipt
    assert receipt.count("Bob: +1 point.") == 2
    assert "+ Rule 125: Work is noble." in receipt and "- Rule 125:" not in receipt
