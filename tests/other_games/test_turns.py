"""Suber's turns, votes and scores."""

import pytest

from nomicbot.meaning.standing import Choices
from tests.other_games.playing import decide

NICE = 'Enact a rule reading "Be nice."'


def test_the_first_turn_waits_for_a_second_player(new_table):
    table = new_table(["Carol"], initial_set="suber").at("3d")
    assert "once there are two players" in table.propose(NICE, "Carol")
    table.says("bob", "I register as bob.")
    assert table.state["turn"] == {"player": "bob", "circuits": 0}
    assert table.mail("list")[-1].startswith("bob's turn")


def test_a_newcomer_slots_in_and_a_leaver_passes_the_turn(suber):
    suber.says("Ann", "I register as Ann.")
    suber.says("Alice", "I forfeit.")
    assert suber.state["turn"]["player"] == "Ann"
    assert [suber.wait(86_400).state["turn"] for _ in range(3)] == [
        {"player": "Bob", "circuits": 0},
        {"player": "Carol", "circuits": 0},
        {"player": "Ann", "circuits": 1},
    ]
    assert set(suber.points.values()) == {0}


def test_the_mover_is_reminded_and_the_resolution_names_the_next(suber):
    assert suber.at("43h").mail("Alice")[-1].startswith("Reminder: it is your turn")
    decide(suber, NICE, "Alice")
    resolution = suber.mail("list")[-1]
    assert "Points under Rule 202: Alice +10." in resolution
    assert "It is Bob's turn (Rule 201)" in resolution


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Repeal Rules 204 and 206.",
        "Transmute Rule 101. Repeal Rule 101.",
        "Give Alice 50 points.",
        "Repeal Rule 210. Give Alice 50 points.",
        "Each player loses half of eir points.",
    ],
)
def test_anything_but_one_rule_change_uses_neither_number_nor_turn(suber, text):
    assert "(Rule 202)" in suber.propose(text)
    assert "It is Proposal 301" in suber.propose(NICE)


@pytest.mark.parametrize(
    "text",
    [
        "Repeal Rule 101.",
        "Let the scores be merrier.",
        'Amend Rule 210 by replacing "mail" with "post". Amend Rule 210 by replacing "table" with "desk".',
        'Enact a rule reading "Be paid." It works like this: { When a player votes: e gains 1 point. }',
    ],
)
def test_these_are_one_change(suber, text):
    assert "It is Proposal 301" in suber.propose(text)


def test_a_vote_against_defeats_until_two_circuits_are_complete(resumed):
    table = resumed("Carol", 1)
    assert decide(table, NICE, "Carol", against=["Bob"])["status"] == "rejected"
    assert decide(table, NICE, "Alice", against=["Bob"])["status"] == "adopted"
    assert table.points == {"Carol": -10 + 13, "Alice": 13, "Bob": 10}


def test_an_amended_rule_203_keeps_asking_for_unanimity(resumed):
    table = resumed("Carol", 1)
    decide(table, 'Amend Rule 203 by replacing "at least 2" with "at least 1".', "Carol")
    assert table.rule(310)["mechanics"] == "live"
    assert decide(table, NICE, "Alice", against=["Bob"])["status"] == "rejected"


def test_only_making_a_rule_mutable_always_needs_unanimity(resumed):
    table = resumed("Alice", 2)
    assert decide(table, "Transmute Rule 116.", "Alice", against=["Bob"])["status"] == "rejected"
    assert decide(table, "Transmute Rule 210.", "Bob", against=["Carol"])["status"] == "adopted"


def test_quorum_leaves_out_whoever_missed_a_turn_and_without_it_nobody_scores(suber):
    assert decide(suber, NICE, "Alice", silent=["Bob", "Carol"])["status"] == "rejected"
    suber.wait(86_400)
    assert decide(suber, NICE, "Carol", silent=["Alice", "Bob"])["status"] == "adopted"
    assert suber.points == {"Alice": -10, "Bob": 0, "Carol": 11}


@pytest.mark.parametrize(("quorum", "status"), [("3", "rejected"), ("2/3", "adopted"), ("70%", "rejected")])
def test_the_founders_choose_the_quorum(new_table, quorum, status):
    table = new_table(initial_set="suber", choices=Choices(quorum=quorum)).at("25h")
    assert decide(table, NICE, "Alice", silent=["Bob"])["status"] == status


def test_dissent_is_paid_under_the_old_rules_and_the_score_under_the_new(resumed):
    table = resumed("Alice", 2)
    decide(table, "Repeal Rule 204.", "Alice", against=["Carol"])
    decide(table, 'Amend Rule 202 by replacing "291" with "211".', "Bob")
    assert table.points == {"Alice": 13, "Carol": 10, "Bob": 100}


def test_those_who_reach_the_goal_together_win_jointly(resumed):
    table = resumed("Alice", 2, Alice=0, Bob=195, Carol=190, Dave=0, Erin=0)
    decide(table, NICE, "Alice", against=["Bob", "Carol"])
    assert (table.wait(600).state["winners"], table.state["turn"]) == (["Bob", "Carol"], None)


def test_lowering_the_goal_can_end_the_game(resumed):
    table = resumed("Alice", 0, Alice=0, Bob=60)
    decide(table, 'Amend Rule 208 by replacing "200" with "50".', "Alice")
    assert table.wait(600).state["winners"] == ["Bob"]


def test_without_turns_anyone_proposes(suber):
    decide(suber, "Repeal Rule 201.", "Alice")
    assert suber.state["turn"] is None
    assert decide(suber, NICE, "Carol")["status"] == "adopted"


def test_a_new_player_can_ask_whose_turn_it_is_and_is_told_how_a_turn_passes(suber):
    assert "It is Alice's turn, until 2027-01-07 00:00 UTC." in suber.says("Bob", "Whose turn is it?", private=True)
    assert "if you propose nothing it passes" in suber.says("Alice", "I pass.")
    assert suber.says("Bob", "I pass.") == ""
