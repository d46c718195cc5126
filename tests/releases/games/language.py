"""The rule language, stored with a motion, an election, a duty, a timer and a sealed act all waiting."""

from tests.releases.games.moves import does

OPTIONS = {}
HOUR = 3600
PROPOSAL = """Enact a rule reading "The realm is governed well."

It works like this:
{{{
Chair is an office. The Bank is a thing. A Ticket is a kind of thing. Each Ticket has an owner (a player).
The Board is a grid of 3 by 3 Squares. Each player has a Position, which is a Square, at first A1.
When this rule is enacted: elect the Chair.
A player can gamble, once per cycle, by paying the Bank 2 points: create a Ticket whose owner is em.
A player can walk to a Square (the goal), secretly: set eir Position to the goal.
A player can feast, with 1 support: after 3 hours: each player gains 1d6 points.
When a player gambles, each player must feast within 5 hours. Otherwise: e loses 1 point.
Whenever a player has at least 20 points: e pays the Bank 5 points.
When a cycle starts: each player who has not posted in the last 1 day loses 1 point.
}}}

Each player gains points equal to 3 times the number of players."""


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.adopt(PROPOSAL)
    does(table, "Alice", "I gamble. I stand for Chair. I feast twice.")
    does(table, "Bob", "I support motion 1. I walk to B2. I vote for Alice as Chair.")
    table.says("Carol", "What a fine realm.")


def go_on(table):
    table.says("Alice", "I gamble.")
    does(table, "Carol", "I support motion 2. I gamble.")
    table.wait(50 * HOUR)
