"""A game with no referee, whose cycle has been lengthened, stored with one ruling made and another on offer."""

from tests.releases.games.moves import does, enact

OPTIONS = {"referee": None}
DAY = 24 * 3600


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.adopt("Whoever wrote the limerick gets 4 points.")
    table.adopt("Whoever wrote the sonnet gets 6 points.")
    does(table, "Bob", "Ruling: proposal 1 means { Give Carol 4 points. }")
    does(table, "Carol", "I support ruling 1.")
    enact(table, "Each cycle lasts 2 days. Each player gains a daily bonus of 2 points. This rule overrides Rule 112.")
    table.wait(DAY)
    does(table, "Carol", "Ruling: proposal 2 means { Give Bob 6 points. }")


def go_on(table):
    does(table, "Alice", "I support ruling 2.")
    table.wait(3 * DAY)
