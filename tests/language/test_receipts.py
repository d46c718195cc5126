"""What a player is told of the actions that rules define."""

import pytest

from tests.language.playing import does, enact, fails, points, told

RULES = """Shells are a currency. Warden is an office. Exile is a status. Each player has a Height, which is a number.
A player can comb: e gains 1 Shell; increase eir Height by 2.
A player can wager: e gains 1d1 points; e loses 1 point.
A player can dice: let the luck be 1d6; e gains the luck points; e loses the luck points.
The Warden can patrol: e gains 1 point.
A player who is not an Exile can emigrate: e becomes an Exile.
A player can pardon an Exile (the returner): the returner gains 1 point.
A player can toast another player (the guest): the guest gains 1 point.
A player can storm the gate, with 2 support: e gains 3 points."""


@pytest.fixture
def game(table):
    enact(table, RULES)
    return table


def test_a_long_run_is_done_and_summed(game):
    receipt = does(game, "Bob", "I comb 300 times. I comb.")
    assert '"I comb", 301 times. Bob: +301 Shells in all. Bob\'s Height is now 602.' in receipt
    assert receipt.count("Done:") == 1
    assert "The 3 rolls of 1d1 come to 3 (1, 1, 1)." in does(game, "Bob", "I wager thrice.")


def test_repetitions_count_towards_the_limit_of_a_message(game):
    receipt = game.says("Bob", "I toast Carol 600 times. I toast Alice 600 times. I toast Alice 399 times. I comb.")
    assert points(game) == {"Alice": 399, "Carol": 600}
    assert "each repetition is one" in receipt and "the rest are not read" in receipt


def test_a_chance_that_nets_nothing_says_so(game):
    assert "changes no holding" in does(game, "Bob", "I dice.")


def test_a_refusal_names_the_status_that_is_lacking(game):
    assert "You are not the Warden" in fails(game, "Bob", "I patrol.")
    assert "Carol is not an Exile" in fails(game, "Bob", "I pardon Carol.")
    does(game, "Bob", "I emigrate.")
    assert "You are an Exile" in fails(game, "Bob", "I emigrate.")


def test_an_intention_with_a_remark_opens_a_motion_and_supporters_hear_what_it_needs(game):
    assert "It is motion 1" in does(game, "Bob", "I intend to storm the gate, who's in")
    assert "It needs the support of 1 more player." in does(game, "Carol", "I support motion 1.")
    assert "still open" not in does(game, "Alice", "I support motion 1.")
    assert "Done" not in game.says("Bob", "I intend to comb, who's in")


def test_a_pronoun_is_unclear_if_talk_names_someone_else(game):
    assert "Unclear" in game.says("Bob", "I toast Carol. Alice was kind as well. I toast her.")
    assert points(game) == {"Carol": 1}


def test_the_closing_notice_has_what_a_rule_paid_just_before(table):
    enact(table, "When this rule is enacted: after 2 hours: Bob gains 7 points.\nA player can triumph: e wins.")
    does(table.at("30h"), "Bob", "I triumph.")
    assert "in the last cycle: * Points under Rule 125: Bob +7." in told(table.at("31h"))
