import pytest

from tests.other_games.playing import standing


@pytest.fixture
def suber(new_table):
    """It is Alice's first turn."""
    return new_table(initial_set="suber").at("25h")


@pytest.fixture
def resumed(new_table):
    return lambda *turn, **points: new_table((), initial_set="suber", standing=standing(*turn, **points))
