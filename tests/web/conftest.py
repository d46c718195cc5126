from contextlib import closing

import pytest
from starlette.testclient import TestClient

from nomicbot.store.game import Store
from nomicbot.web.app import Reader, application
from nomicbot.web.site import Site
from tests.web.games import eventful


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """Tests only look at it."""
    table = eventful(tmp_path_factory.mktemp("web") / "game")
    with table.speaker:
        yield table


@pytest.fixture(scope="session")
def client(game):
    reader = Reader(lambda: Store.open(game.folder, None), lambda store: Site(store, live=True))
    with closing(reader):
        yield TestClient(application(reader, lambda: True))
