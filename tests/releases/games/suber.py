"""Suber's set, taken over, and stored with a rule renumbered, a judgement half overruled and a vote open."""

from tests.other_games.playing import decide, standing
from tests.releases.games.moves import does

OPTIONS = {"players": (), "initial_set": "suber", "standing": standing("Alice", Alice=5, Bob=12, Carol=0)}
DAY = 24 * 3600


def play(table):
    table.wait(3600)
    table.says("Frank", "I register.", id="frank")
    assert decide(table, 'Amend Rule 206 by replacing "10" with "5".', "Alice")["status"] == "adopted"
    does(table, "Alice", 'I call for judgement on the statement "Time flies."')
    does(table, table.case(1)["judge"], "I judge case 1 TRUE.")
    does(table, "Carol", "I overrule case 1.")
    assert "It is Proposal" in table.propose('Enact a rule reading "Be kind."', "Bob")
    does(table, "Carol", "I vote AGAINST proposal 311.")


def go_on(table):
    table.says("Alice", "I vote FOR proposal 311.")
    table.wait(5 * DAY)
