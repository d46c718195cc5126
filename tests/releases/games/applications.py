"""A game played by hand, stored with applications and rulings at every stage."""

from tests.releases.games.moves import does

OPTIONS = {}
DAY = 24 * 3600


def play(table):
    table.says("Frank", "I register.", id="frank")
    table.adopt(
        'Enact a rule reading "Be kind, and take a fitting reward."\n\n'
        'Enact a rule reading "A player can triumph, if e has at least 50 points: e wins the game."'
    )
    does(table, "Bob", "Under Rule 125, I gain 50 points.\nI triumph.")
    table.wait(3600)
    does(table, "Alice", "I challenge application 1.")
    does(table, "Bob", "I withdraw application 1.")
    does(table, "Carol", "Under Rule 125, I gain 1d6 Acorns.\nI roll 2d6.\nUnder Rule 125, I repeal Rule 124.")
    does(table, "Alice", "Under Rule 125, I repeal Rule 124.")
    table.says("Carol", "I take a bow.", id="bow")
    table.wait(2 * DAY)
    table.rules('message <bow@example.org> means "Under Rule 125, I gain 2 points.".')
    does(table, "Alice", "I challenge ruling 1.")
    does(table, "Carol", "Under Rule 125, I become a Monk.")
    does(table, "Alice", "I challenge application 6.")
    table.says("Carol", "I support application 6.")


def go_on(table):
    does(table, "Carol", "Under Rule 125, I pay Bob 1 Acorn.")
    table.wait(4 * DAY)
