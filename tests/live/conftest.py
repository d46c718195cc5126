import logging
import shutil

import pytest

from tests.live import servers
from tests.live.post import Game, found_game


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    return found_game(tmp_path_factory.mktemp("founded") / "game")


@pytest.fixture
def folder(founded, tmp_path):
    return shutil.copytree(founded, tmp_path / "game")


@pytest.fixture
def new_game(request, folder, caplog):
    """Starts the game with some settings. When the test ends it must pass `verify`, with no error logged."""
    games = []

    def start(**settings):
        games.append(Game(folder, **settings))
        return games[-1]

    yield start
    for game in games:
        try:
            assert game.difference() is None
        finally:
            game.service.stop()
    if not request.node.get_closest_marker("faulty"):
        assert [record.message for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def game(new_game):
    """Alice and Bob play, on a list that delivers to the Speaker's secret address."""
    return new_game().join("Alice", "Bob")


@pytest.fixture
def exchange():
    with servers.Exchange() as exchange:
        yield exchange


@pytest.fixture
def dovecot_folder():
    if not servers.DOVECOT.exists():
        pytest.skip("Dovecot is not installed (Debian: dovecot-imapd, dovecot-lmtpd)")
    with servers.scratch() as folder:
        yield folder


@pytest.fixture
def dovecot(dovecot_folder):
    with servers.Dovecot(dovecot_folder) as dovecot:
        yield dovecot
