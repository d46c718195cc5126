"""The exported site in real Chromium, opened from disk."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from nomicbot.web.export import export
from nomicbot.web.site import Site
from tests.web.accessibility import serious_faults

pytestmark = pytest.mark.slow


def test_every_exported_page_fits_a_phone_from_disk_without_scripts(browser, game, tmp_path):
    paths = [path for path in export(Site(game.store, live=False), tmp_path) if path.endswith(".html")]
    with browser.new_page(viewport={"width": 340, "height": 700}, java_script_enabled=False) as page:
        for path in paths:
            page.goto((tmp_path / path).as_uri())
            assert page.evaluate("getComputedStyle(document.body).display") == "flex", path
            assert page.evaluate("document.documentElement.scrollWidth") <= 340, path


def test_axe_finds_nothing_serious_on_any_kind_of_page(page, game, tmp_path):
    paths = [path for path in export(Site(game.store, live=False), tmp_path) if path.endswith(".html")]
    for path in {re.sub(r"(?<=/)[^/]*\d[^/]*", "N", path): path for path in paths}.values():
        page.goto((tmp_path / path).as_uri())
        assert serious_faults(page) == [], path


def test_the_export_can_be_searched_from_any_web_server(page, game, tmp_path):
    list(export(Site(game.store, live=False), tmp_path / "nomic"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/nomic/search.html")
            page.get_by_placeholder("Search").fill("angle brackets")
            page.locator(".pagefind-ui__result-link[href*='cases/1.html']").click()
            page.wait_for_url("**/nomic/cases/1.html", wait_until="networkidle")
            page.goto(f"http://127.0.0.1:{server.server_port}/nomic/search.html?q=Resolution")
            page.locator(".pagefind-ui__result-link[href*='/nomic/archive/']").first.click()
            page.wait_for_url("**/nomic/archive/*/*.html", wait_until="networkidle")
        finally:
            server.shutdown()
