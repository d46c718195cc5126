"""A kill at any instant loses nothing and repeats no action."""

import random
import time
from collections import Counter

import pytest

from nomicbot.store.game import Store
from tests.live.post import found_game, listed, message
from tests.live.process import Bot
from tests.live.servers import eventually
from tests.table import LIST, SPEAKER

pytestmark = pytest.mark.slow

KILLS = 100
PLAYERS = [f"Player{letter}" for letter in "ABCDEFGHJKMNPQRSTUVW"]


def proposal(name, round):
    """Unlike a vote, a proposal that acted twice would show."""
    body = f"I submit the following proposal:\n{{\n[{name} in round {round}]\n}}"
    return listed(message(name, body, time.time(), Message_ID=f"<{name}.{round}@example.org>"))


def unsent(folder):
    with Store.open(folder, None) as store:
        return store.outbox.unsent()


def test_2000_messages_through_100_kills_and_restarts_of_both_servers(tmp_path, dovecot, exchange):
    chance = random.Random(8)
    folder = found_game(tmp_path / "game", int(time.time()) - 1, cycle="4 weeks")
    smtp = f"smtp://127.0.0.1:{exchange.port}"
    bot = Bot(
        folder, senders="trusted", imap=dovecot.url(SPEAKER), smtp=smtp, date_tolerance=0, deliveries_per_day=10**6
    )
    dovecot.deliver(SPEAKER, *(listed(message(name, "I register.", time.time())) for name in PLAYERS))
    for round in range(KILLS):
        mail = [proposal(name, round) for name in PLAYERS]
        early = chance.randrange(len(mail))
        dovecot.deliver(SPEAKER, *mail[:early])
        with bot:
            dovecot.deliver(SPEAKER, *mail[early:])
            if server := {5: dovecot, 15: exchange}.get(round % 20):
                server.stop()
                server.start()
            time.sleep(chance.uniform(0, 0.4))
    expected = {f"<{name}.{round}@example.org>" for name in PLAYERS for round in range(KILLS)}
    progress = len(exchange.sent)

    with bot:
        eventually(lambda: expected <= {mail.message["In-Reply-To"] for mail in exchange.sent[:]}, 300, pause=1)
        eventually(lambda: all(p["status"] == "open" for p in bot.state["proposals"].values()) and not unsent(folder))
        assert bot.stop() == 0

    assert progress > KILLS, "the kills must fall while the bot is at work"
    texts = Counter(proposal["text"].strip() for proposal in bot.state["proposals"].values())
    assert texts == {f"[{name} in round {round}]": 1 for name in PLAYERS for round in range(KILLS)}
    with Store.open(folder, None) as store:
        posts = store.outbox.after(0)
    assert {post.message_id for post in posts} <= {mail.message["Message-ID"] for mail in exchange.sent}
    distributed = [number for post in posts if post.recipient == LIST for number in post.concerns.proposals]
    assert sorted(distributed) == list(range(1, 2001))
    assert Counter(post.in_reply_to for post in posts if post.in_reply_to in expected) == dict.fromkeys(expected, 1)
    bot.output("verify")
