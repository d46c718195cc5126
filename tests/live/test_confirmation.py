"""Held mail, and the reply that makes it act."""

import re

import pytest

from nomicbot.times import DAY, HOUR
from tests.live.post import PROPOSAL, listed
from tests.table import SPEAKER


@pytest.fixture
def request_to_alice(game):
    game.through_list(game.message("Alice", "I forfeit."))
    (request,) = game.mail("Alice")
    assert "> I forfeit." in request.text
    return request


@pytest.mark.parametrize("word", ["CONFIRM", "confirm.", "Hi,\n\nI confirm\n\nAlice", "**CONFIRM**"])
def test_a_reply_makes_held_mail_act_even_after_a_restart(game, request_to_alice, word):
    game.restart()
    assert "Alice" in game.players
    game.reply(request_to_alice, word)
    assert game.players == ["Bob"]


def test_no_other_reply_confirms(game, request_to_alice):
    echo = request_to_alice.message.get_body(("plain",)).get_content().replace("\r", "")
    game.reply(request_to_alice, Auto_Submitted="auto-replied")
    for body in ("", "I do not confirm.", "> CONFIRM", echo.replace("I forfeit", "")):
        game.reply(request_to_alice, body)
    game.reply(request_to_alice, sender="mallory@example.org")
    game.deliver(game.message("Alice", f"CONFIRM\n{request_to_alice.subject}", SPEAKER))
    assert "Alice" in game.players
    assert game.mail("mallory") == []
    game.reply(request_to_alice)
    assert game.players == ["Bob"]


def test_a_reply_without_the_word_is_told_so_once(game, request_to_alice):
    game.reply(request_to_alice, "Yes, that was me.")
    (hint,) = game.mail("Alice")
    game.reply(hint, "Yes!")
    assert ("Alice" in game.players, game.mail("Alice")) == (True, [])
    game.reply(hint)
    assert game.players == ["Bob"]


def test_a_guessed_token_draws_no_answer(game, request_to_alice):
    subject = re.sub(r"[0-9a-f]{24}", "0" * 24, request_to_alice.subject)
    game.deliver(game.message("Alice", "CONFIRM", SPEAKER, Subject=subject))
    assert ("Alice" in game.players, game.mail("Alice")) == (True, [])


def test_a_token_works_once(game, request_to_alice):
    game.reply(request_to_alice)
    game.join("Alice")
    game.reply(request_to_alice, "CONFIRM\nI forfeit.")
    assert ("Alice" in game.players, game.sent) == (True, [])


def test_a_reply_after_a_cycle_is_told_that_it_is_late(game, request_to_alice):
    game.wait(DAY + 1)
    game.reply(request_to_alice)
    assert "Alice" in game.players
    assert "too late" in game.mail("Alice")[-1].text


def test_talk_draws_no_request(game):
    game.through_list(game.message("Alice", "What a fine game this is."))
    game.deliver(game.message("Alice", "What a fine game this is.", SPEAKER))
    assert game.sent == []


def test_two_copies_draw_one_request_and_act_in_public(game):
    raw = game.message("Alice", "I forfeit.", Cc=SPEAKER)
    game.deliver(raw)
    game.through_list(raw, footer=True)
    game.deliver(listed(raw))
    game.reply(*game.mail("Alice"))
    assert game.players == ["Bob"]


@pytest.mark.parametrize(("taking", "votes"), [(HOUR - 10, {"Bob": "for"}), (HOUR + 10, {})])
def test_a_ballot_counts_only_if_confirmed_before_the_close_which_it_does_not_delay(game, taking, votes):
    game.posts("Alice", PROPOSAL)
    game.wait(DAY - HOUR)
    game.sent.clear()
    for name in ("Alice", "Bob"):
        game.deliver(game.message(name, "I vote FOR proposal 1.", SPEAKER))
    request = game.sent[-1]
    assert "Proposal 1: 2024-01-03 00:01 UTC" in request.text
    game.wait(taking)
    game.reply(request)
    game.wait(400)
    assert game.state["proposals"]["1"]["status"] != "open"
    assert game.state["proposals"]["1"]["votes"] == votes


@pytest.mark.parametrize("ballots", ["I vote FOR 1 and 2.", "I vote FOR all proposals."])
def test_each_held_ballot_is_judged_alone_and_its_sender_is_told(game, ballots):
    game.posts("Alice", PROPOSAL)
    game.wait(6 * HOUR)
    game.posts("Alice", PROPOSAL)
    game.wait(17 * HOUR)
    game.deliver(game.message("Bob", ballots, SPEAKER))
    request = game.mail("Bob")[-1]
    game.wait(2 * HOUR)
    game.reply(request)
    assert "Proposal 1 had closed by the time that this was confirmed" in game.mail("Bob")[-1].text
    assert [proposal["votes"] for proposal in game.state["proposals"].values()] == [{}, {"Bob": "for"}]


def test_a_player_changes_eir_address_by_proving_both(game):
    game.writes("Alice", "Hello,\n\nPlease change my address to <new@example.org>.")
    (request,) = game.mail("new@example.org")
    assert game.state["players"]["Alice"]["address"] == "alice@example.org"
    game.reply(request)
    assert game.state["players"]["Alice"]["address"] == "new@example.org"
    assert "new@example.org" in game.mail("Alice")[-1].text
    game.posts("new@example.org", "I forfeit.")
    assert game.players == ["Bob"]


def test_an_added_address_plays_and_answers_go_to_the_first(game):
    game.writes("Alice", "Add address new@example.org")
    game.reply(*game.mail("new@example.org"))
    game.mail("new@example.org")
    game.writes("new@example.org", PROPOSAL)
    assert game.state["proposals"]["1"]["author"] == "Alice"
    assert game.mail("new@example.org") == []


def test_another_players_address_cannot_be_taken(game):
    game.writes("Alice", "My new address is bob@example.org")
    game.reply(*game.mail("Bob"))
    assert "another player" in game.mail("Alice")[-1].text
    assert game.state["players"]["Alice"]["address"] == "alice@example.org"


def test_a_stranger_cannot_have_the_speaker_write_to_others(game):
    game.writes("Mallory", "Add address victim@example.org")
    assert [mail.recipient for mail in game.sent] == ["mallory@example.org"]
