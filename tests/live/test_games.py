"""Whole games through real servers, with senders verified. Only the DNS is injected, and the clock hurried."""

import os
import re
import smtplib
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from nomicbot.live.service import Service
from nomicbot.reports import snapshot
from nomicbot.reports.view import View
from nomicbot.settings import Settings
from nomicbot.speaker import audit
from nomicbot.times import DAY, HOUR
from tests.live import arc, servers
from tests.live.issuer import Issuer, Submission
from tests.live.post import OPERATOR, RECORD, found_game, message, signed
from tests.live.servers import eventually
from tests.live.test_doctor import doctor
from tests.live.test_oauth import login
from tests.table import address

pytestmark = pytest.mark.slow

HOSTED = {"hosts_list": True, "members": "alice@example.org, bob@example.org"}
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
    keys = {"arc_key": arc.SECRET_KEY, "dkim_record": RECORD}
    with servers.scratch() as folder, servers.mailman(folder, mail_system[1], *MITIGATIONS, **keys):
        yield


class Play(ExitStack):
    def __init__(self, mail_system, folder, list_address, speaker, **settings):
        super().__init__()
        dovecot, self.exchange = mail_system
        self.list, self.speaker, self.ahead = list_address, speaker, 0
        self.exchange.sent.clear()
        self.port = self.exchange.port
        """Where the players send."""
        self.settings = {"smtp": f"smtp://127.0.0.1:{self.port}"}
        if dovecot:
            mine = [speaker, speaker.replace("@", "+s3cret@"), *[list_address] * settings.get("hosts_list", False)]
            self.exchange.routes |= dict.fromkeys(mine, dovecot.lmtp)
            self.settings["imap"] = dovecot.url(speaker)
            # An earlier game may have had mail there within this very second.
            dovecot.doveadm("expunge", "-u", speaker, "mailbox", "INBOX", "all")
        self.settings |= settings
        self.folder = found_game(folder, int(time.time()), list_address, speaker, cycles=2, referee=None)
        if "oauth" in settings:
            login(folder, oauth=settings["oauth"], oauth_client_id=settings["oauth_client_id"])
        self.service = Service(folder, Settings(operator=OPERATOR, **self.settings), clock=self.clock, dns=arc.dns)
        self.enter_context(self.service)

    def clock(self):
        return int(time.time()) + self.ahead

    def send(self, sender, body, to, sign=True, **headers):
        raw = message(sender, body, time.time(), to, **headers)
        with smtplib.SMTP("127.0.0.1", self.port, "client.example.org") as client:
            client.sendmail(address(sender), [to, *filter(None, [headers.get("Cc")])], signed(raw) if sign else raw)

    def gets(self, name, words):
        return eventually(lambda: [m for m in self.exchange.to(address(name)) if words in f"{m.subject} {m.text}"])[-1]

    def confirms(self, name, words):
        self.send(name, "CONFIRM", self.speaker, sign=False, Subject=f"Re: {self.gets(name, f'> {words}').subject}")

    def look(self, job):
        return self.service.game.do(lambda pipeline: job(pipeline.store))

    def to_the_end(self, *, signing=False, midway=lambda: None):
        """Unless both are `signing`, Alice signs her mail and copies the Speaker, and Bob's provider signs nothing."""
        copy = {} if signing else {"Cc": self.speaker}
        self.send("Alice", "I register.", self.list, **copy)
        self.send("Bob", "I register.", self.list, sign=signing)
        if not signing:
            self.confirms("Bob", "I register.")
        for name in ("Alice", "Bob"):
            self.gets(name, "Welcome")
        midway()
        self.send("Alice", PRIZES, self.list, **copy)
        distribution = self.gets("Bob", "Proposal 1")
        self.send("Alice", "I vote FOR 1.", self.speaker)
        hosted = self.settings.get("hosts_list")
        self.send("Bob", "I vote FOR 1.", distribution.message["Reply-To"] if hosted else self.list, sign=signing)
        if not (signing or hosted):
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
        assert [mail.subject for mail in self.exchange.to(OPERATOR)] == []
        return len([mail for mail in self.exchange.sent if mail.subject.startswith("Please confirm")])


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
                play.gets("Bob", "Proposal 1")
            else:
                assert "Distribution of Proposal 1" in play.gets("operator", "the list is holding a post").text


@pytest.mark.parametrize("mitigation", ["no_mitigation", "munge_from"])
def test_nobody_confirms_on_a_mailman_that_seals_though_it_adds_a_footer_and_a_tag(
    mail_system, mailman, tmp_path, mitigation
):
    addresses = f"{mitigation}@lists.example.org", f"{mitigation}@example.org"
    with Play(mail_system, tmp_path / "game", *addresses, list_sealer=arc.SEALER) as play:

        def forge():
            play.send("Alice", "I forfeit.", play.list, sign=False)
            play.gets("Alice", "Please confirm")

        assert play.to_the_end(signing=True, midway=forge) == 1
        post = play.gets("Alice", "I vote FOR 1. ___")
        assert post.subject.lower().startswith(f"[{mitigation}]")


def test_a_game_on_the_hosted_list_through_one_mailbox(mail_system, tmp_path):
    with Play(mail_system, tmp_path / "game", "host+list@example.org", "host@example.org", **HOSTED) as play:
        assert "FAULT" not in doctor(play.folder, **play.settings)
        assert play.to_the_end() == 1
        assert play.gets("Alice", "I vote FOR 1.").message["From"] == "Bob via host+list <host+list@example.org>"


def test_a_game_through_postfix_by_lmtp_with_the_manuals_recipe(exchange, tmp_path):
    if not servers.POSTFIX.exists() or os.getuid():
        pytest.skip("Postfix is not installed, or this is not root, who alone can start it")
    manual = (Path(__file__).parents[2] / "docs" / "mail-setup.md").read_text()
    table, recipe = re.findall(r"(?s)# /etc/postfix/nomic\n(.*?)# /etc/postfix/main.cf\n(.*?)```", manual)[0]
    lmtp = servers.free_port()
    with servers.scratch() as folder:
        (folder / "nomic").write_text(table.replace("2525", str(lmtp)).replace("@", "@game."))
        with servers.postfix(folder, exchange, recipe.replace("/etc/postfix", str(folder))) as port:
            settings = HOSTED | {"listen": f"lmtp://127.0.0.1:{lmtp}", "smtp": f"smtp://127.0.0.1:{port}"}
            addresses = "nomic@game.example.org", "speaker@game.example.org"
            with Play((None, exchange), tmp_path / "game", *addresses, **settings) as play:
                play.port = port
                assert "FAULT" not in doctor(play.folder, **play.settings)
                assert play.to_the_end() == 1


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
def test_a_game_through_dovecot_by_xoauth2_whose_token_expires_midway(dovecot_folder, exchange, tmp_path):
    speaker = "host@example.org"
    with (
        Issuer(speaker) as issuer,
        servers.Dovecot(dovecot_folder, issuer=issuer.url) as dovecot,
        Submission(issuer) as relay,
    ):
        relay.sent, relay.routes = exchange.sent, exchange.routes
        urls = {
            "imap": f"imap://{speaker}@127.0.0.1:{dovecot.imap}",
            "smtp": f"smtp://{speaker}@127.0.0.1:{relay.port}",
        }
        settings = HOSTED | urls | issuer.settings

        def expire():
            """Providers then end the session too."""
            issuer.access.clear()
            dovecot.doveadm("kick", speaker)

        with Play((dovecot, exchange), tmp_path / "game", "host+list@example.org", speaker, **settings) as play:
            assert "FAULT" not in doctor(play.folder, **play.settings)
            play.to_the_end(midway=expire)
    assert len(issuer.issued) == 4
    assert (dovecot_folder / "log").read_text().count("method=XOAUTH2") >= 3
