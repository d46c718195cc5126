"""A rule that is played by hand may use the verb of another rule's action."""

import pytest

from tests.language.playing import beside, does, fails, points

FIELD = """The Lake is a grid of 2 by 2 Squares.
A player can fish at a Square, once per cycle: e gains 5 points."""
POND = 'Enact a rule reading "Whoever fishes in the old pond, and is judged patient, is rewarded as the sages see fit."'


@pytest.fixture
def game(new_game):
    """Rule 127 is played by hand and speaks of fishing, and Rule 128 has the action."""
    return new_game(more=f"{POND}\n\n{beside(FIELD)}")


def test_a_verb_that_the_cited_rule_shares_is_only_story(game):
    receipt = does(game, "Bob", "Under Rule 127, I fish at A1 and gain 1 point.")
    assert "It is Application 1" in receipt and "is taken as the reason" in receipt
    assert points(game)["Bob"] == 1
    does(game, "Bob", "I fish at A1.")
    assert points(game)["Bob"] == 6


@pytest.mark.parametrize(
    "words",
    [
        "Under Rule 127, I fish at A1.",
        "Under Rule 125, I fish at A1 and gain 1 point.",
        "Under Rule 125, I gain 1 point and fish at A1.",
    ],
)
def test_another_rules_action_is_not_done_in_an_application(game, words):
    receipt = fails(game, "Bob", words)
    assert 'To do the action of Rule 128, post "I fish at SQUARE."' in receipt
    assert "Bob" not in points(game)


@pytest.mark.parametrize("rule", [125, 128])
def test_a_citation_that_claims_no_verb_of_its_own_leaves_the_action_with_its_limit(game, rule):
    assert "Application" not in does(game, "Bob", f"Under Rule {rule}, I fish at A1.")
    assert "once per cycle" in fails(game, "Bob", f"Under Rule {rule}, I fish at A2.")


def test_an_application_can_have_another_player_do_an_action(game):
    does(game, "Bob", "Under Rule 125, Carol fishes at A1.")
    assert points(game)["Carol"] == 5
