"""Stored with a rule suspended, a person waiting to join, a sealed ranking, and mechanics that could be put back."""

from tests.releases.games.moves import does

OPTIONS = {}
HOUR = 3600
PROPOSAL = """Enact a rule reading "The realm is small."

It works like this:
{{{
The Line is a list of players. Each player has a Ballot (a list of players).
When a person would join, instead: add em to the Line.
A player can open the gate: admit the first of the Line.
A player can rank some players (the order), secretly: set eir Ballot to the order.
When a player posts some text (the words), if the words contains "moon": e gains 1 point.
}}}"""


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.adopt(PROPOSAL)
    table.adopt("Rule 124 works like this: { A player can hum. }\n\nSuspend Rule 118 for 2 days.")
    does(table, "Grace", "I register.")
    does(table, "Bob", "I rank Carol and Alice.")
    table.says("Carol", "What a fine moon.")


def go_on(table):
    does(table, "Alice", "I open the gate.")
    table.adopt("Undo Proposal 2.")
    table.wait(50 * HOUR)
