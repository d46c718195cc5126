"""Whole games through real servers, with senders verified. Only the DNS is injected, and the clock hurried."""

import smtplib
import time
from contextlib import ExitStack

import pytest

from nomicbot.live.service import Service
from nomicbot.reports import snapshot
from nomicbot.reports.view import View
from nomicbot.settings import Settings
from nomicbot.speaker import audit
from nomicbot.times import DAY, HOUR
from tests.live import servers
from tests.live.post import OPERATOR, RECORD, found_game, message, signed
from tests.live.servers import eventually
from tests.live.test_doctor import doctor
from tests.table import address

pytestmark = pytest.mark.slow

MITIGATIONS = ["no_mitigation", "munge_from", "wrap_message"]
PRIZES = 'I submit the following proposal:\n{\nAmend Rule 118 by replacing "10 points" with "15 points".\n}'


@pytest.fixture(scope="module")
def mail_system():
    if not servers.DOVECOT.exists():
        pytest.skip("Dovecot is not installed (Debian: dovecot-imapd, dovecot-lmtpd)")
    with servers.scratch() as folder, servers.Dovecot(folder) as dovecot, servers.Exchange() as exchange:
        yield dovecot, exchange


@pytest.fixture(scope="module")
def mailman(mail_system):
    if not (servers.MAILMAN / "master").exists():
        pytest.skip("Mailman 3 is not installed in .venv/mailman or $MAILMAN_VENV")
    with servers.scratch() as folder, servers.mailman(folder, mail_system[1], *MITIGATIONS):
        yield


class Play(ExitStack):
    def __init__(self, mail_system, folder, list_address, speaker, **settings):
        super().__init__()
        dovecot, self.exchange = mail_system
        self.list, self.speaker, self.ahead = list_address, speaker, 0
        self.exchange.sent.clear()
        self.exchange.routes |= dict.fromkeys([speaker, settings.get("subscribed_as", list_address)], dovecot.lmtp)
        self.folder = found_game(folder, int(time.time()), list_address, speaker, cycles=2, referee=None)
        self.settings = settings | {"imap": dovecot.url(speaker), "smtp": f"smtp://127.0.0.1:{self.exchange.port}"}
        self.service = Service(
            folder, Settings(operator=OPERATOR, **self.settings), clock=self.clock, dns=lambda _: RECORD
        )
        self.enter_context(self.service)

    def clock(self):
        return int(time.time()) + self.ahead

    def send(self, sender, body, to, sign=True, **headers):
        raw = message(sender, body, time.time(), to, **headers)
        with smtplib.SMTP("127.0.0.1", self.exchange.port, "client.example.org") as client:
            client.sendmail(address(sender), [to, *filter(None, [headers.get("Cc")])], signed(raw) if sign else raw)

    def gets(self, name, words):
        return eventually(lambda: [m for m in self.exchange.to(address(name)) if words in f"{m.subject} {m.text}"])[-1]

    def confirms(self, name, words):
        self.send(name, "CONFIRM", self.speaker, sign=False, Subject=f"Re: {self.gets(name, f'> {words}').subject}")

    def look(self, job):
        return self.service.game.do(lambda pipeline: job(pipeline.store))

    def to_the_end(self):
        """Alice signs her mail and copies the Speaker. Bob's provider signs nothing."""
        self.send("Alice", "I register.", self.list, Cc=self.speaker)
        self.send("Bob", "I register.", self.list, sign=False)
        self.confirms("Bob", "I register.")
        for name in ("Alice", "Bob"):
            self.gets(name, "Welcome")
        self.send("Alice", PRIZES, self.list, Cc=self.speaker)
        self.gets("Bob", "mailto:")
        self.send("Alice", "I vote FOR 1.", self.speaker)
        self.send("Bob", "I vote FOR 1.", self.list, sign=False)
        self.confirms("Bob", "I vote FOR 1.")
        for name in ("Alice", "Bob"):
            self.gets(name, "Done: Vote FOR")
        for self.ahead in (DAY + HOUR, 2 * DAY + HOUR):
            self.service.settle()
        state = self.look(lambda store: snapshot.operators(View(store), store.kernel))
        assert state["proposals"]["1"]["votes"] == {"Alice": "for", "Bob": "for"}
        assert (state["winners"], list(state["proposals"])) == (["Alice"], ["1"])
        last = self.look(lambda store: next(post for post in store.outbox.latest(9) if post.recipient == self.list))
        self.gets("Bob", last.subject)
        assert self.look(audit.first_difference) is None
        assert self.exchange.to(OPERATOR) == []


@pytest.mark.parametrize("mitigation", MITIGATIONS)
def test_a_game_on_mailman(mail_system, mailman, tmp_path, mitigation):
    addresses = f"{mitigation}@lists.example.org", f"{mitigation}@example.org"
    with Play(mail_system, tmp_path / "game", *addresses, subscribed_as=f"{mitigation}+s3cret@example.org") as play:
        said = doctor(play.folder, **play.settings)
        assert "FAULT" not in said and "will have to confirm each post" in said
        play.to_the_end()
    assert "subscribe that address" in doctor(play.folder, **play.settings | {"subscribed_as": "wrong@example.org"})


def test_a_long_post_passes_mailman_in_parts_and_one_that_it_holds_is_reported(mail_system, mailman, tmp_path):
    addresses = "no_mitigation@lists.example.org", "no_mitigation@example.org"
    secret = "no_mitigation+s3cret@example.org"
    long = "I submit the following proposal:\n{\n[" + "A long comment.\n" * 4000 + "]\n}"
    for limit in (40, 1000):
        with Play(mail_system, tmp_path / str(limit), *addresses, subscribed_as=secret, max_post_kb=limit) as play:
            play.send("Alice", "I register.", play.list, Cc=play.speaker)
            play.gets("Alice", "Welcome")
            play.send("Alice", long, play.speaker)
            play.gets("Alice", "Done: Submit")
            if limit == 40:
                play.gets("Bob", "mailto:")
                continue
            eventually(
                lambda: play.look(lambda store: store.facts.get("posts come back") and not store.outbox.unsent())
            )
            play.ahead = HOUR
            play.service.settle()
            play.gets("operator", "the list may be holding a post")


def test_a_game_on_the_hosted_list_through_one_mailbox(mail_system, tmp_path):
    members = "alice@example.org, bob@example.org"
    with Play(
        mail_system, tmp_path / "game", "host+list@example.org", "host@example.org", hosts_list=True, members=members
    ) as play:
        assert "FAULT" not in doctor(play.folder, **play.settings)
        play.to_the_end()
        assert play.gets("Alice", "I vote FOR 1.").message["From"] == "Bob via host+list <host+list@example.org>"
