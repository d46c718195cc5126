import pytest

KINDNESS = 'Enact a rule reading "Whoever has done the game a kindness may put things right as e thinks fitting."'
GIVING = (
    'Enact a rule reading "Once per cycle, a player can give up to 5 of eir points to another player by announcement."'
)


@pytest.fixture
def new_game(new_table):
    """At 26h, Rule 125 is played by hand, Rule 126 allows gifts, and Alice has 10 points."""

    def found(*players, more="", **choices):
        table = new_table(*players, **choices)
        table.adopt(f"{KINDNESS}\n\n{GIVING}\n\n{more}")
        table.at("26h").mail()
        return table

    return found


@pytest.fixture
def game(new_game):
    return new_game()
