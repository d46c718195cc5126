"""The demo's playground in real Chromium, at the widths of a desktop and a phone."""

import os
import re
import smtplib
import subprocess
import sys
from itertools import takewhile

import pytest

from tests.web.accessibility import serious_faults

pytestmark = pytest.mark.slow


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


def click(page, name):
    with page.expect_navigation():
        page.locator("a, button").get_by_text(name, exact=True).click()


def send(page, suggestion=None):
    """Returns the answer that is shown."""
    if suggestion:
        click(page, suggestion)
    click(page, "Send")
    return answer(page)


def answer(page):
    """It must be on the screen, and have the focus."""
    assert page.evaluate("document.activeElement.id") == "pane"
    assert -1 <= page.locator("#pane").bounding_box()["y"] < page.viewport_size["height"] - 200
    return " ".join(page.inner_text(".pane").split())


def test_a_visitor_registers_amends_a_rule_and_makes_a_word(demo, page):
    page.goto(demo[0])
    click(page, "Write to register")
    page.fill("textarea", "Hello, all. I hereby join the game as Zed!")
    assert "You are now a player, as Zed" in send(page)
    assert "+ Rule 125:" in send(page, "Write the proposal")

    with page.expect_navigation():
        page.click("#inbox >> text=Distribution of Proposal 4")
    click(page, "Reply")
    page.select_option("select", label="The Speaker, in private")
    page.fill("textarea", "FOR" + page.input_value("textarea"))
    assert "Vote FOR on Proposal 4" in send(page)

    for _ in range(5):
        if page.inner_text("[aria-current=step]") == "Wait":
            click(page, "Go to the next deadline")
    assert "Cheap Tiles (by Zed) ADOPTED" in answer(page)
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
    click(page, "Open the workbench")
    page.fill("[name=sentences]", "A player can bow, once per cycle: e gains 1 Hat.")
    click(page, "Check it")
    assert (page.inner_text("#pane mark"), page.evaluate("document.activeElement.id")) == ("Hat", "pane")
    page.fill("[name=sentences]", "Hats are a currency. A player can bow, once per cycle: e gains 1 Hat.")
    click(page, "Try it")
    assert ["Done:" in page.inner_text("#pane"), "Failed:" in page.inner_text("#pane")] == [True, True]
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert "the bot would enforce this" in send(page, "Propose it")
    send(page, "Write your vote")
    while page.inner_text("h1") == "Get your rule adopted":
        click(page, "Go to the next deadline")
    assert "It is Application 1" in send(page, "Write a joke")
    assert page.inner_text("h1") == "The rest is up to you"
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
    page.get_by_role("link", name="Dana", exact=True).wait_for()
    assert page.input_value("textarea") == "Half a thought"


def test_each_tab_keeps_its_own_player(demo, page):
    page.goto(demo[0])
    click(page, "Alice")
    other = page.context.new_page()
    other.goto(demo[0])
    click(other, "Bob")
    click(page, "Proposals")
    with page.expect_navigation():
        page.get_by_text("A Firmer Quorum").click()
    click(page, "Vote for")
    assert page.inner_text(".composer h2") == "New message from Alice"
    assert "Vote FOR on Proposal 3" in send(page)
    other.reload()
    assert "Re: Vote" not in other.inner_text("#folder li")


def test_a_draft_survives_the_inbox_and_is_sent_once_by_keyboard(demo, page):
    page.goto(demo[0])
    assert serious_faults(page) == []
    click(page, "Carol")
    yaks = page.locator(".figures div:has-text('Yaks') dd")
    before = int(yaks.inner_text())
    click(page, "Write")
    page.keyboard.type("I buy 3 Tiles.")
    assert serious_faults(page) == []
    with page.expect_navigation():
        page.click("#folder a")
    click(page, "Draft: I buy 3 Tiles.")
    with page.expect_navigation():
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    assert "Done:" in answer(page)

    page.go_back()
    page.fill("textarea", "I buy 3 Tiles.")
    assert "not sent again" in send(page)
    assert int(yaks.inner_text()) == before - 80
    assert page.locator("#drafts a").count() == 0
