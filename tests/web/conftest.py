import shutil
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


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture(params=[1280, 390], ids=["desktop", "phone"])
def page(request, browser):
    """No script may fail, and nothing may be refused by the page's own policy."""
    complaints = []
    with browser.new_context(viewport={"width": request.param, "height": 750}) as context:
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        yield context.new_page()
    assert complaints == []
