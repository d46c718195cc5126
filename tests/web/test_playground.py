"""The playground without a browser. Its game is shared, so each test plays a part of its own."""

from contextlib import closing
from unittest import mock

import pytest
from selectolax.lexbor import LexborHTMLParser
from starlette.testclient import TestClient

from nomicbot.playground import opening
from nomicbot.playground.app import PATH, Visit, application
from nomicbot.playground.game import LIST, SPEAKER, playing

ORIGIN = "http://127.0.0.1:8080"


@pytest.fixture(scope="module")
def playground():
    with mock.patch("nomicbot.speaker.founding.secrets", token_hex=lambda size: "tests"), playing() as game:
        opening.play(game, lambda *said: None)
        yield game


@pytest.fixture
def visitor(playground):
    visit = Visit(playground)
    with closing(visit.reader):
        yield TestClient(application(visit, playground), ORIGIN)


def test_every_message_of_the_opening_does_what_it_means_to(playground):
    answers = [found.mail.own_text for found in playground.inboxes.received if not found.public]
    assert [text for text in answers if "Failed:" in text or "Unclear:" in text] == []
    assert playground.look(lambda view: view.scores()) == [("Bob", 15), ("Alice", 10), ("Carol", 5)]
    assert playground.look(lambda view: view.case(1).verdict) == "FALSE"


def test_a_private_message_and_its_answer_are_in_one_inbox_only(visitor):
    answer = visitor.post(
        PATH,
        data={"player": "bob@example.org", "to": SPEAKER, "subject": "<b>Psst", "body": "I vote AGAINST proposal 3."},
    )
    pane = LexborHTMLParser(answer.text).css_first(".pane").text()
    assert "Re: <b>Psst" in pane
    assert "Vote AGAINST on Proposal 3" in pane
    assert "Psst" not in visitor.post(PATH, data={"player": "alice@example.org"}).text
    assert "Psst" not in visitor.get(answer.url).text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "example.org:8080", "Origin": "http://example.org:8080"},
    ],
    ids=str,
)
def test_other_origins_are_refused(visitor, playground, headers):
    before = len(playground.inboxes.received)
    assert visitor.post(PATH, data={"to": LIST, "body": "I register."}, headers=headers).status_code == 403
    assert visitor.get(PATH, headers=headers).status_code == 403
    assert len(playground.inboxes.received) == before


def test_only_a_local_name_reaches_the_site(visitor):
    assert visitor.get("/", headers={"Host": "localhost:9000"}).status_code == 200
    assert visitor.get("/", headers={"Host": "localhost.example.org"}).status_code == 403


def test_a_link_from_elsewhere_opens_it_and_sends_nothing(visitor, playground):
    before, headers = len(playground.inboxes.received), {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert visitor.get(PATH, params={"to": LIST, "body": "I register."}, headers=headers).status_code == 200
    assert len(playground.inboxes.received) == before


def test_it_writes_to_nobody_but_the_game_and_keeps_a_refused_draft(visitor):
    refused = visitor.post(PATH, data={"to": "someone@example.org", "body": "A long letter."})
    assert refused.status_code == 400
    assert LexborHTMLParser(refused.text).css_first("textarea").text() == "A long letter."
    assert visitor.post(PATH, data={"to": LIST, "body": "x" * 2**20}).status_code == 413
