"""Drafts by mail."""

import time

import pytest

from tests.drafting.scripted import model  # noqa: F401

# ruff: noqa: F811

BOWING = "```\nA player can bow to another player (the host), once per day: the host gains 2 points.\n```"
WAGES = '```\nWhen a cycle ends: each player gains 1 point; announce "Payday {the cycle number}".\n```'
PROSE = "Bowing to someone, once a day at most, earns that someone a couple of points."


@pytest.fixture
def game(new_game, model):
    return new_game(drafter=model.url, drafter_model="small", drafts_per_day=2).join("Alice", "Bob")


def submits(game, sender, draft):
    game.writes(sender, "I submit it.\n\n> Here is a draft.", In_Reply_To=draft.message["Message-ID"])
    return game.mail(sender)[-1].text


def test_a_reply_proposes_exactly_the_draft_once(game, model):
    model.answers += [BOWING, WAGES]
    rules = f'Enact a rule reading "{PROSE}"\n\nEnact a rule reading:\n{{\nWe get a wage.\n}}'
    rules += "\n\nRepeal Rule 124."
    game.writes("Alice", f'Draft\n\nI submit the following proposal, titled "Manners":\n{{\n{rules}\n}}')
    (draft,) = game.mail("Alice")
    assert game.state["proposals"] == {}
    assert 'If you post "I bow to Bob.": Bob: +2 points.' in draft.text
    assert "When this cycle ends: Alice: +1 point." in draft.text

    assert "It is Proposal" not in submits(game, "Bob", draft)
    receipt = submits(game, "Alice", draft)
    assert "It is Proposal 1" in receipt
    assert "Rule 124 is repealed" in receipt
    assert "not enforce" not in receipt
    assert "It is Proposal" not in submits(game, "Alice", draft)
    assert game.state["proposals"]["1"]["title"] == "Manners"
    assert "A language model drafted these mechanics" in game.mail("list")[-1].text


def test_nothing_is_sent_to_the_model_unless_a_player_asks_in_private(game, model):
    game.posts("Alice", f'I submit the following proposal: {{ Enact a rule reading "{PROSE}" }}')
    assert "under the word Draft" in game.mail("Alice")[-1].text
    game.posts("Alice", f"Draft\n\n{PROSE}")
    game.writes("Mallory", f"Draft\n\n{PROSE}")
    game.writes("Bob", "Draft rule 101")
    assert "no mutable Rule 101" in game.mail("Bob")[-1].text
    assert model.requests == []


def test_each_player_has_an_allowance(game, model):
    model.answers += [429, BOWING, BOWING]
    for sender in ("Alice", "Alice", "Alice", "Bob"):
        game.writes(sender, f"Draft: {PROSE}")
    busy, drafted, refused = (mail.text for mail in game.mail("Alice"))
    assert ("too busy" in busy, "Here is a draft" in drafted, "2 drafts in 24 hours" in refused) == (True, True, True)
    assert "Here is a draft" in game.mail("Bob")[-1].text


def test_a_model_that_hangs_delays_no_receipt(game, model):
    from nomicbot.live.inbound.delivery import Delivery
    from tests.live.post import SPEAKER, signed

    model.answers.append(None)
    for sender, text in (("Alice", f"Draft\n\n{PROSE}"), ("Bob", "scores")):
        game.service.deliver(Delivery(signed(game.message(sender, text, SPEAKER)), game.now, (SPEAKER,)))
    while not (model.requests and any(mail.recipient.startswith("bob") for mail in game.sent)):
        time.sleep(0.01)
    assert game.mail("Alice") == []
    model.released.set()
    game.wait(1)
    assert "No draft was made" in game.mail("Alice")[-1].text


def test_with_no_model_the_answer_is_the_prompt(table):
    answer = table.says(
        "Alice", f'Draft\n\nI submit the following proposal: {{ Enact a rule reading "{PROSE}" }}', private=True
    )
    assert ("Paste all that is under the line" in answer, PROSE in answer, table.state["proposals"]) == (True, True, {})
