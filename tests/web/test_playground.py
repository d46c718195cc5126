"""The playground without a browser. Its game is shared, so each test plays a part of its own."""

from contextlib import closing
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser
from starlette.testclient import TestClient

from nomicbot.playground import opening, turns
from nomicbot.playground.app import PATH, Visit, application
from nomicbot.playground.clock import next_stop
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
        f"/as/bob{PATH}",
        data={"to": SPEAKER, "subject": "<b>Psst", "body": "I vote AGAINST proposal 3."},
    )
    pane = LexborHTMLParser(answer.text).css_first(".pane").text()
    assert "Re: <b>Psst" in pane
    assert "Vote AGAINST on Proposal 3" in pane
    assert "Psst" not in visitor.get(f"/as/alice{PATH}").text
    assert "Psst" not in visitor.get(f"/as/alice{PATH}", params=answer.url.params).text
    assert "Psst" in visitor.get(f"/as/bob{PATH}?folder=sent").text


def test_a_form_that_is_sent_twice_acts_once(visitor, playground):
    form = {"draft": "1", "to": LIST, "body": "I buy 3 Tiles."}
    before = playground.look(lambda view: view.player("Carol").holdings["Yaks"])
    first, second = (visitor.post(f"/as/carol{PATH}", data=form) for _ in range(2))
    assert second.url.params["mail"] == first.url.params["mail"]
    assert "not sent again" in second.text
    assert playground.look(lambda view: view.player("Carol").holdings["Yaks"]) == before - 80


def test_a_full_folder_has_older_pages_and_loses_no_mail(visitor, playground):
    for count in range(20):
        playground.send("alice@example.org", SPEAKER, f"Question {count}", "scores")
    pages = [LexborHTMLParser(visitor.get(f"/as/alice{PATH}?folder=inbox&page={n}").text) for n in (1, 2)]
    assert [bool(page.css("[rel=next]")) for page in pages] == [True, False]
    assert sum(len(page.css("#folder time")) for page in pages) == len(playground.inboxes.of("alice@example.org"))


def test_the_clock_says_where_it_goes_and_warns_before_the_end():
    with playing() as game, closing((visit := Visit(game)).reader):
        visitor = TestClient(application(visit, game), ORIGIN)
        page, labels = visitor.post(PATH, data={"to": LIST, "body": "I register as Zed."}), []
        while until := LexborHTMLParser(page.text).css_first("[name=until]"):
            labels.append(" ".join(LexborHTMLParser(page.text).css_first("#clock").text().split()))
            page = visitor.post(PATH, data={"until": until.attributes["value"]})
            if len(labels) == 1:
                visitor.post(PATH, data={"until": until.attributes["value"]})
                assert game.look(lambda view: view.cycle_number) == 2
    assert "when cycle 2 begins" in labels[0]
    assert ["ends the game" in label for label in labels] == [False] * 29 + [True, False]
    assert "Zed has won" in page.text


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


def test_subers_playground_leads_a_guest_to_an_amendment_that_is_renumbered():
    with playing(rules="suber") as game:
        turns.play(game, lambda *said: None)
        visit = Visit(game)
        with closing(visit.reader):
            client = TestClient(application(visit, game), ORIGIN)
            for _ in range(12):
                page = LexborHTMLParser(client.get(PATH).text)
                if link := page.css_first("#guide a.button"):
                    client.post(PATH, data=dict(parse_qsl(urlsplit(link.attributes["href"]).query)))
                elif page.css_first("#guide button"):
                    client.post(PATH, data={"until": str(game.look(next_stop).time)})
            assert "The rest is up to you" in page.css_first("#guide").text()
            assert "Rule 304, formerly 206" in client.get("/rules/206.html").text
            assert "The procedure" in client.get("/rules.html").text
            for path in ("rules/history", "proposals/301", "proposals/302", "players/guest", "cases/1", "index"):
                assert client.get(f"/{path}.html").status_code == 200
        answers = [found.mail.own_text for found in game.inboxes.received if not found.public]
        assert [text for text in answers if "Failed:" in text or "Unclear:" in text] == []
