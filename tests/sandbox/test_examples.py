"""Rules with code, each sent as it stands and then played. Alice has 10 points for writing it.

They are those of docs/examples, and those of `proposals/`, which use the rest of the API.
"""

from pathlib import Path

import pytest

from tests.sandbox.code import EXAMPLES

PROPOSALS = {file.stem: file for folder in (EXAMPLES, Path(__file__).parent / "proposals") for file in folder.iterdir()}


@pytest.fixture
def playing(new_table):
    def adopted(name, *players):
        table = new_table(players or ("Alice", "Bob", "Carol"))
        table.says("Alice", PROPOSALS[name].read_text("utf-8"))
        table.says("Bob", "I vote FOR proposal 1.")
        table.at("25h").mail()
        assert {change["outcome"] for change in table.proposal(1)["changes"]} == {"applied"}, table.proposal(1)
        assert table.rule(125)["mechanics"] == "live"
        tables.append(table)
        return table

    tables = []
    yield adopted
    assert [table.view.troubled_rules() for table in tables] == [[]]


def test_tipping(playing):
    table = playing("tipping")
    assert "1 to 5 points" in table.says("Alice", "I tip Bob 6 points.")
    table.says("Alice", "I tip Bob five.")
    assert "tipped this cycle" in table.says("Alice", "I tip Carol 1.")
    assert "Carol has 0" in table.says("Carol", "I tip Bob 1.")
    assert table.points == {"Alice": 5, "Bob": 5, "Carol": 0}

    table.adopt('Amend Rule 125 by replacing "5 points" with "8 points".')
    table.says("Alice", "I tip Carol 8 points.")
    assert table.points["Carol"] == 8


def test_filing_fee(playing):
    table = playing("filing-fee")
    table.propose("", "Bob")
    table.propose("", "Bob", private=True)
    assert "no Stamp left" in table.propose("", "Bob")
    assert "It is Proposal 4" in table.at("49h").propose("", "Bob")
    assert table.player("Bob")["assets"] == {"Stamp": 1}


def test_seniority(playing):
    table = playing("seniority")
    assert [table.adopt("", "Bob")["for"] for _ in range(3)] == [3, 3, 4]
    assert [section.text for section in table.view.sections()] == ["Bob"]


def test_lottery(playing):
    table = playing("lottery")
    table.rules("set Bob's points to 2.")
    for name in ("Alice", "Alice", "Bob", "Carol"):
        table.says(name, "I buy a ticket.")
    assert "holds 6 points" in table.says("Carol", "What is in the pot?", private=True)
    assert table.at("6d1h").points in ({"Alice": 12, "Bob": 0, "Carol": 0}, {"Alice": 6, "Bob": 6, "Carol": 0})
    assert "holds 0 points" in table.says("Carol", "lottery", private=True)


def test_auction(playing):
    table = playing("auction")
    table.rules("set Bob's points to 5.")
    assert "No auction" in table.says("Bob", "I bid 1.")
    table.says("Carol", "I open an auction.")
    table.mail()
    for name, bid in (("Alice", 3), ("Bob", 4), ("Carol", 99), ("Alice", 6)):
        table.says(name, f"I bid {bid} points.", private=True)
    assert table.mail("list") == []
    assert "Alice wins Auction 1 for 6 points" in " ".join(table.at("50h").mail("list"))
    assert (table.points, table.player("Alice")["assets"]) == ({"Alice": 4, "Bob": 5, "Carol": 0}, {"Crown": 1})


def test_election(playing):
    table = playing("election")
    assert "not standing" in table.says("Alice", "I back Bob.")
    table.says("Bob", "I stand for Mayor.")
    table.says("Carol", "I run for Mayor.")
    for name, candidate in (("Alice", "Carol"), ("Bob", "Bob"), ("Carol", "Carol"), ("Alice", "Bob")):
        table.says(name, f"I back {candidate} for Mayor.", private=True)
    assert "Bob is elected Mayor" in " ".join(table.at("7d1h").mail("list"))
    assert table.points == {"Alice": 10, "Bob": 6, "Carol": 0}
    for _ in range(5):
        table.says("Alice", 'I invoke judgement on the statement "Bob is Mayor."')
    assert {table.case(number)["judge"] for number in range(1, 6)} == {"Carol"}


@pytest.mark.parametrize(("overturning", "verdict", "points"), [(2, "FALSE", 10), (1, "TRUE", 5)])
def test_appeal(playing, overturning, verdict, points):
    table = playing("appeal", "Alice", "Bob", "Carol", "Dave", "Erin")
    table.says("Alice", 'I invoke judgement on the statement "Bob is late."')
    judge = table.case(1)["judge"]
    assert "not TRUE or FALSE" in table.says("Alice", "I appeal case 1.")
    table.says(judge, "I judge case 1 TRUE.")
    table.says("Alice", "I appeal the judgement in Case 1.")
    assert "not a Justice" in table.says(judge, "I uphold case 1.")
    for justice in sorted(table.points.keys() - {"Alice", judge})[:overturning]:
        table.says(justice, "I overturn case 1.")
    table.at("50h")
    assert (table.case(1)["verdict"], table.points["Alice"]) == (verdict, points)
    assert "has been appealed" in table.says("Bob", "I appeal case 1.")


def test_three_in_a_row(playing):
    table = playing("three-in-a-row")
    assert "Nothing was done" in table.says("Bob", "I claim victory.")
    table.says("Bob", "I claim A1.")
    assert "not your turn" in table.says("Bob", "I claim B2.")
    assert "A1 is taken" in table.says("Carol", "I take square a1.")
    for name, square in (("Carol", "B1"), ("Bob", "B2"), ("Alice", "C1")):
        table.says(name, f"I claim {square}.")
    assert "A1 Bob B1 Carol C1 Alice A2 - B2 Bob" in table.says("Carol", "board", private=True)
    table.says("Bob", "I claim C3.")
    assert table.points["Bob"] == 7
    assert "Bob" not in table.view.sections()[0].text
