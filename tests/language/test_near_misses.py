"""Sentences that no rule takes, but that were plainly attempts."""

import pytest

from tests.language.playing import does, enact, points


@pytest.fixture
def game(table):
    enact(
        table,
        """A player can seize the throne: e gains 1 point.
        A player can plant a seed: e gains 2 points.
        A player can hold a feast, with 1 support: e gains 1 point.""",
    )
    return table


@pytest.mark.parametrize(
    ("words", "form"),
    [("I plant two seeds.", "I plant a seed."), ("I take the throne from Carol.", "I seize the throne.")],
)
def test_other_words_for_an_action_are_told_its_form(game, words, form):
    receipt = game.says("Bob", words)
    assert "Unclear:" in receipt and form in receipt
    assert points(game) == {}


@pytest.mark.parametrize("words", ["I hate the throne.", "I hold my breath.", "I accept.", "I support Carol's ruling."])
def test_talk_is_not_answered(game, words):
    assert game.says("Bob", words) == ""


@pytest.mark.parametrize("words", ["I accept.", "I support the feast."])
def test_an_answer_with_no_number_is_told_what_waits(game, words):
    does(game, "Bob", "I hold a feast.")
    assert "I support motion 1." in game.says("Carol", words)
    assert points(game) == {}


def test_two_verbs_share_a_subject(game):
    does(game, "Bob", "I seize the throne and plant a seed.")
    assert points(game) == {"Bob": 3}
