"""Personal addresses. Alice's provider signs nothing, and she has confirmed once."""

import base64
import re

import pytest

from tests.live.post import PROPOSAL, signed
from tests.table import LIST, SPEAKER, address

MEMBERS = ",".join(map(address, ("Alice", "Bob", "Mallory")))
TAG = re.compile(rb"(?:post|mail)-[0-9a-f]{20}")


@pytest.fixture
def game(new_game):
    game = new_game(hosts_list=True, members=MEMBERS).join("Bob", "Mallory")
    game.through_list(game.message("Alice", "I register as Alice."))
    game.reply(*game.mail("Alice"))
    assert "Alice" in game.players
    return game


def reply_to(game, name, *, post):
    mine = [mail for mail in game.sent if mail.recipient == address(name)]
    return [str(mail.message["Reply-To"]) for mail in mine if ("List-Post" in mail.message) == post][-1]


def send(game, sender, body, to, **headers):
    game.deliver(game.message(sender, body, to, **headers), to)


def requests(game, name="Alice"):
    return [mail for mail in game.mail(name) if "Please confirm" in mail.subject]


def test_she_confirms_only_once(game):
    send(game, "Alice", PROPOSAL, reply_to(game, "Alice", post=True))
    assert any("Repeal Rule 118" in mail.text and "Alice via" in mail.message["From"] for mail in game.mail("Bob"))
    send(game, "Alice", "status", reply_to(game, "Alice", post=False))
    game.restart()
    send(game, "Alice", "I vote FOR proposal 1.", reply_to(game, "Alice", post=False))
    assert game.state["proposals"]["1"]["votes"] == {"Alice": "for"}
    assert requests(game) == []
    assert not any("I vote" in mail.text and "Alice via" in mail.message["From"] for mail in game.mail("Bob"))


def test_nobody_else_is_sent_her_addresses_and_the_game_stores_neither(game):
    send(game, "Alice", "Hello.", reply_to(game, "Alice", post=True))
    send(game, "Alice", "status", reply_to(game, "Alice", post=False))
    assert {mail.recipient for mail in game.sent if TAG.search(mail.raw)} == {address("Alice")}
    assert reply_to(game, "Bob", post=True) == LIST
    assert not any(TAG.search(file.read_bytes()) for file in game.folder.glob("game.sqlite*"))


@pytest.mark.parametrize("post", [True, False])
def test_a_forger_gains_nothing_by_a_guess_or_by_his_own_address(game, post):
    game.through_list(game.message("Mallory", PROPOSAL))
    game.reply(*requests(game, "Mallory"))
    for to in (reply_to(game, "Mallory", post=post), f"speaker+{'post' if post else 'mail'}-{'0' * 20}@example.org"):
        assert TAG.search(to.encode())
        send(game, "Alice", "I forfeit." if post else "I vote FOR proposal 1.", to)
    assert "Alice" in game.players and game.state["proposals"]["1"]["votes"] == {}


def test_mail_that_she_wrote_to_mallory_cannot_be_sent_on_through_his_address(game):
    game.through_list(game.message("Mallory", PROPOSAL))
    game.reply(*requests(game, "Mallory"))
    game.deliver(signed(game.message("Alice", "I forfeit.", address("Mallory"))), reply_to(game, "Mallory", post=True))
    assert "Alice" in game.players


LEAKS = {
    "in her text": lambda secret: {"body": f"Is {secret} right?"},
    "in a quotation": lambda secret: {"body": f"Yes.\n\n> Reply-To: {secret}"},
    "in the subject": lambda secret: {"body": "Hello.", "Subject": f"About {secret}"},
    "in base64": lambda secret: {
        "body": base64.encodebytes(f"Is {secret} right?".encode()).decode(),
        "Content_Transfer_Encoding": "base64",
    },
    "beside another recipient": lambda secret: {"body": "Hello.", "Cc": address("Mallory")},
}


@pytest.mark.parametrize("leak", LEAKS)
def test_an_address_that_others_may_have_seen_is_replaced_and_not_passed_on(game, leak):
    old = reply_to(game, "Alice", post=True)
    game.mail("Mallory")
    send(game, "Alice", to=old, **LEAKS[leak](old))
    (copy,) = game.mail("Mallory")
    assert not TAG.search(copy.raw + copy.text.encode() + copy.subject.encode())
    send(game, "Alice", "I forfeit.", old)
    assert "Alice" in game.players
    send(game, "Alice", "I forfeit.", reply_to(game, "Alice", post=True))
    assert "Alice" not in game.players


def test_an_automatic_reply_to_it_does_nothing(game):
    send(game, "Alice", "I forfeit.", reply_to(game, "Alice", post=True), Auto_Submitted="auto-replied")
    assert "Alice" in game.players


def test_on_an_existing_list_it_proves_private_mail(new_game):
    game = new_game().join("Alice")
    send(game, "Alice", PROPOSAL, SPEAKER)
    game.reply(*requests(game))
    send(game, "Alice", "I vote FOR proposal 1.", reply_to(game, "Alice", post=False))
    assert game.state["proposals"]["1"]["votes"] == {"Alice": "for"}
    assert not any(TAG.search(mail.raw) for mail in game.mail(LIST))


def test_they_can_be_turned_off(game):
    game.restart(personal_addresses=False)
    game.sent.clear()
    game.posts("Bob", PROPOSAL)
    assert game.sent and not any(TAG.search(mail.raw) for mail in game.sent)
