"""What players declare appears by itself."""

import pytest

from tests.language.playing import does, enact

REALM = """Chair is an office. The Bank is a thing. The Mill Price is a number, at first 12.
A Ticket is a kind of thing. Each Ticket has an owner (a player).
The Board is a grid of 3 by 2 Squares. Each Square has a treasure (a number).
Each player has a Position, which is a Square, at first A1. The levy of a player is 2 times the Mill Price.
A player can step to a Square (the goal): set eir Position to the goal.
A player can gamble: create a Ticket whose owner is em; the Bank gains 2 points.
A player can usurp, without objection: e becomes the Chair."""


@pytest.fixture
def realm(table):
    enact(table, REALM, then="Set the treasure of C2 to 7.\n\nCarol becomes the Chair.")
    does(table, "Bob", "I step to B2. I gamble. I usurp.")
    return table


def report(table):
    return table.speaker.mailer.render("reports/speaker", table.now)


def test_the_report_has_it_all_and_a_board_is_a_board(realm):
    text = report(realm)
    for line in ("Chair: Carol", "Mill Price: 12", "Bank: 2 points", "Ticket 1: owner Bob", "Bob: Position B2"):
        assert f"\n  {line}\n" in text
    assert 'Motion 1, by Bob, under Rule 125: "I usurp"' in text
    rows = [line.split() for line in text.partition("\nBOARD\n")[2].splitlines()[:3]]
    assert rows == [["A", "B", "C"], ["2", ".", "Bob", "7"], ["1", "Alice,Carol", ".", "."]]


def test_nothing_repealed_is_shown(realm):
    realm.adopt("Repeal Rule 125.")
    shown = report(realm) + realm.says("Bob", "help", private=True) + realm.says("Bob", "status", private=True)
    assert [word for word in ("Chair", "Mill", "Bank", "Ticket", "BOARD", "Position", "gamble") if word in shown] == []
    assert (realm.state["things"], realm.state["values"], realm.player("Bob")["properties"]) == ({}, {}, {})


def test_help_has_the_new_verbs_and_names(realm):
    answer = realm.says("Bob", "help", private=True)
    assert "I step to SQUARE. (Rule 125)" in answer and "Mill Price" in answer


def test_history_has_properties_and_statuses(realm):
    assert "Bob's Position is now B2. Rule 125" in realm.says("Bob", "history", private=True)
    assert "Carol is now the Chair." in realm.says("Carol", "history", private=True)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("Mill Price", "Mill Price: 12"), ("What is the mill price?", "Mill Price: 12"),
        ("tickets", "Ticket 1: owner Bob"),
        ("Ticket 1", "owner Bob"), ("the Bank", "2 points"), ("Who is the Chair?", "Chair: Carol"), ("Board", "A B C"),
        ("Position", "Bob: Position B2"), ("levy", "Alice: levy 24"), ("motions", "I usurp"), ("motion 1", "I usurp"),
    ],
)  # fmt: skip
def test_a_name_sent_in_private_is_answered(realm, name, answer):
    assert answer in realm.says("Alice", name, private=True)
