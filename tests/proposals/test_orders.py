import pytest

from nomicbot.meaning.changes import orders as o
from nomicbot.times import instant
from tests.proposals.club import adopt

CODE = 'def f():\n    return "{"  # [sic]\n\nx = {1: 2}\n'


def points(amount, *players):
    return o.Grant(list(players), "points", amount)


ORDERS = {
    "Each player other than Bob gains 3 points.": [o.Grant([o.EVERYONE], "points", 3, but=["Bob"])],
    "Give 3 points to everyone but me.": [o.Grant([o.EVERYONE], "points", 3, but=[o.AUTHOR])],
    "Give Bob 3 points and take 2 points from Carol.": [points(3, "Bob"), points(-2, "Carol")],
    "Give Bob 7 points.": [points(7, "Bob")],
    "Award twenty-one points to Bob and Mary Ann for the minutes.": [points(21, "Bob", "Mary Ann")],
    "Give Bob 2 points, Carol a point and Dave 3.": [points(2, "Bob"), points(1, "Carol"), points(3, "Dave")],
    "Bob and Carol each lose 2 points.": [points(-2, "Bob", "Carol")],
    "Bob gains 1 point and Carol is fined 2 points.": [points(1, "Bob"), points(-2, "Carol")],
    "Deduct 3 points from every player.": [points(-3, o.EVERYONE)],
    "The author of this proposal gets 1 point.": [points(1, o.AUTHOR)],
    "5 points are awarded to bob.": [points(5, "bob")],
    "Reduce Bob's score by 4.": [points(-4, "Bob")],
    "Add 4 points to Bob's score.": [points(4, "Bob")],
    "Upon the adoption of this proposal, everyone receives 2 Hats.": [o.Grant([o.EVERYONE], "Hats", 2)],
    "Transfer 3 points from Bob to Carol.": [o.Transfer("Bob", "Carol", "points", 3)],
    "Take 3 points from Bob and give them to Carol.": [o.Transfer("Bob", "Carol", "points", 3)],
    "set Alice\u2019s points to -7.": [o.Assign("points", ["Alice"], "-7")],
    "Reset every player's score to zero.": [o.Assign("points", [o.EVERYONE], "0")],
    "All players' points are set to 1,000.": [o.Assign("points", [o.EVERYONE], "1000")],
    "set Alice's Tiles to A, T, S.": [o.Assign("Tiles", ["Alice"], "A, T, S")],
    "set Alice's Tiles to R.": [o.Assign("Tiles", ["Alice"], "R")],
    'set the Keyword of Rack 2 to "bEt".': [o.Assign("Keyword", ["Rack 2"], "bEt")],
    "Set the Tile Fee to 8 and the Rack Fee to 30.": [o.Assign("Tile Fee", [], "8"), o.Assign("Rack Fee", [], "30")],
    "Bob loses the game.": [o.Lose(["Bob"])],
    "8 of Alice's points are undetermined.": [o.Undetermined("Alice", "points", 8)],
    "extend all deadlines by 2 days.": [o.Extend(seconds=172_800)],
    "All deadlines are extended by one cycle.": [o.Extend(cycles=1)],
    "The referee is ref@example.org.": [o.Appoint("ref@example.org")],
    "Make Bob the referee.": [o.Appoint("Bob")],
    "There is no referee.": [o.Appoint(None)],
    "Enact the word game.": [o.EnactSet("words")],
    "Rule 107 keeps its mechanics.": [(107, o.Mechanics("keep"))],
    "Rule 107 has no mechanics.": [(107, o.Mechanics("none"))],
    "Rule 107 is void under Rule 106.": [(107, o.Void(True))],
    "Rule 107 is no longer void.": [(107, o.Void(False))],
    "Rule 107 is no longer suspended.": [(107, o.Restore())],
    "Restore Rule 107.": [(107, o.Restore())],
    'message <a.b@example.org> means "I vote FOR 4".': [o.Means("<a.b@example.org>", "I vote FOR 4")],
    "Message 12 has no effect.": [o.Means("12")],
    "message <a@example.org> was sent at 2027-01-06\n00:00 UTC.": [o.SentAt("<a@example.org>", instant("2027-01-06"))],
    "message a@example.org was sent at 2027-01-06T01:00+01:00.": [o.SentAt("<a@example.org>", instant("2027-01-06"))],
    "proposal 3 means { Enact a rule reading {Hats.} }": [o.Restate(3, "Enact a rule reading {Hats.}")],
    "Question 3 needs no ruling.": [o.Dismiss(3)],
    "Dismiss question 3.": [o.Dismiss(3)],
    f"Give Rule 107 these mechanics:\n{{{{{{\n{CODE}}}}}}}": [(107, o.Mechanics("code", CODE))],
    f"Rule 107 has these mechanics:\n\n```python\n{CODE}```": [(107, o.Mechanics("code", CODE))],
    'Enact a rule reading "Hats."\n\nGive it these mechanics: {{{\n  if x:\n  \u00a0 y()\n}}}': [
        (108, o.Mechanics("code", "if x:\n  y()\n"))
    ],
    "Enact a rule reading:\n  Hats.\nGive it the following code:\n```\ny()\n```": [(108, o.Mechanics("code", "y()\n"))],
}


@pytest.mark.parametrize(("text", "orders"), ORDERS.items())
def test_an_order_is_read(text, orders):
    club = adopt(text)
    assert club.orders == orders, club.results
    assert set(club.outcomes.split()) == {"applied"}


@pytest.mark.parametrize(
    "text",
    [
        "Give Bob 3 points for each proposal of his.",
        "Give Bob 3 points if he agrees.",
        "Give Bob 3 points per cycle.",
        "Give Bob or Carol 3 points.",
        "Give Bob 2.5 points.",
        "Whoever asks gets 3 points.",
        "Each player who voted gains 3 points.",
        "Each other player gains 3 points.",
        "Each player except the leader gains 3 points.",
        "Bob does not gain 3 points.",
        "Should Bob gain 3 points?",
        "Set Bob's points to half of Carol's.",
        "Rule 199 keeps its mechanics.",
        "message <a@example.org> was sent at 2027-13-45 00:00 UTC.",
    ],
)
def test_anything_less_plain_is_no_order(text):
    club = adopt(text)
    assert not club.orders
    assert club.outcomes in ("referee", "void")
