import pytest

from tests.table import Table
from tests.words.positions import WORDS


@pytest.fixture
def table(new_table):
    return new_table(word_game=True, words=WORDS)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """One game for tests that only rehearse."""
    table = Table(tmp_path_factory.mktemp("board"), word_game=True, words=WORDS)
    yield table
    table.speaker.close()
