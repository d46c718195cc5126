"""The demo and the site in real Chromium."""

import os
import re
import shutil
import smtplib
import subprocess
import sys
from itertools import takewhile

import pytest

from nomicbot.web.export import export
from nomicbot.web.site import Site

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture
def demo(tmp_path):
    """Gives the playground's address and the SMTP port. An operator's settings must not reach the scratch game."""
    command = [sys.executable, "-m", "nomicbot", "demo", "--port", "0", "--smtp-port", "0"]
    environment = os.environ | {"TMPDIR": str(tmp_path), "NOMICBOT_DATABASE": f"sqlite:///{tmp_path}/real.sqlite"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            told = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            assert "ADOPTED" in told
            yield re.search(r"http://\S+", told)[0], int(re.search(r"SMTP at 127.0.0.1:(\d+)", told)[1])
        finally:
            process.terminate()
            process.communicate(timeout=60)
    assert (process.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.fixture
def page(browser):
    """No script may fail, and nothing may be refused by the page's own policy."""
    complaints = []
    with browser.new_page() as opened:
        opened.on("pageerror", complaints.append)
        opened.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        yield opened
    assert complaints == []


def click(page, name):
    with page.expect_navigation():
        page.locator("a, button").get_by_text(name, exact=True).click()


def send(page, suggestion=None):
    """Returns the answer that is shown."""
    if suggestion:
        click(page, suggestion)
    click(page, "Send")
    return " ".join(page.inner_text(".pane").split())


def test_a_visitor_registers_amends_a_rule_and_makes_a_word(demo, page):
    page.goto(demo[0])
    click(page, "Write to register")
    page.fill("textarea", "Hello, all. I hereby join the game as Zed!")
    assert "You are now a player, as Zed" in send(page)
    assert "Rule 125 would change" in send(page, "Write the proposal")

    with page.expect_navigation():
        page.click("#inbox >> text=Distribution of Proposal 4")
    click(page, "Reply")
    page.select_option("select", label="The Speaker, in private")
    page.fill("textarea", "FOR" + page.input_value("textarea"))
    assert "Vote FOR on Proposal 4" in send(page)

    for _ in range(5):
        if page.inner_text("[aria-current=step]") == "Wait":
            click(page, "Go to the next deadline")
    assert "Cheap Tiles (by Zed) ADOPTED" in " ".join(page.inner_text(".pane").split())
    yaks = page.locator(".figures div:has-text('Yaks') dd")
    before = int(yaks.inner_text())
    send(page, "Write to buy Tiles")
    assert int(yaks.inner_text()) == before - 5

    # Tiles are drawn at random, and may make no word.
    while page.get_by_text("Your Tiles make no word yet").count():
        send(page, "Write to buy Tiles")
    click(page, "Write a move")
    word = re.search(r'"(\w+)"', page.input_value("textarea"))[1]
    assert "Done:" in send(page)
    assert page.inner_text("h1") == "The rest is up to you"
    assert "the bot would enforce this" in send(page, "Invent a rule")
    click(page, "Players")
    assert page.get_by_role("img", name=word, exact=True).count()


def test_mail_from_another_program_appears_without_losing_a_draft(demo, page):
    page.goto(demo[0])
    click(page, "Write")
    page.fill("textarea", "Half a thought")
    with smtplib.SMTP("127.0.0.1", demo[1], "localhost") as client:
        client.sendmail(
            "dana@example.org",
            "nomic@example.org",
            "From: Dana <dana@example.org>\r\nTo: nomic@example.org\r\nSubject: Hi\r\n\r\nI register.\r\n",
        )
    page.get_by_role("button", name="Dana").wait_for()
    assert page.input_value("textarea") == "Half a thought"


def test_every_exported_page_fits_a_phone_from_disk_without_scripts(browser, game, tmp_path):
    paths = [path for path in export(Site(game.store, live=False), tmp_path) if path.endswith(".html")]
    with browser.new_page(viewport={"width": 340, "height": 700}, java_script_enabled=False) as page:
        for path in paths:
            page.goto((tmp_path / path).as_uri())
            assert page.evaluate("getComputedStyle(document.body).display") == "flex", path
            assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
