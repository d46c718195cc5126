"""A live game for a test: the real service, with a clock, a DNS and a relay that the test controls."""

import base64
import re
from email.utils import formatdate
from itertools import count

import dkim
from nacl.signing import SigningKey

from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.ops.backup import back_up
from nomicbot.live.proof.keys import DnsTrouble
from nomicbot.live.service import Service
from nomicbot.reports import snapshot
from nomicbot.reports.view import View
from nomicbot.settings import Settings
from nomicbot.speaker import audit
from nomicbot.speaker.founding import Charter, found
from nomicbot.store.game import Store
from nomicbot.times import instant
from nomicbot.word_list import WordList
from tests.live.servers import Sent
from tests.table import LIST, SPEAKER, address

START = instant("2024-01-02")  # In the past, since Dovecot files no mail under a future date.
SECRET = "speaker+s3cret@example.org"
OPERATOR = "operator@example.org"
LIST_ID = "<nomic.lists.example.org>"
PROPOSAL = "I submit the following proposal:\n{\nRepeal Rule 118.\n}"
USUAL = ("from", "to", "cc", "date", "subject", "message-id", "content-type", "in-reply-to")
KEY = SigningKey(bytes(32))
RECORD = b"v=DKIM1; k=ed25519; p=" + base64.b64encode(bytes(KEY.verify_key))
_ids = count(1)


def found_game(folder, start=START, list_address=LIST, speaker=SPEAKER, **choices):
    words = WordList("the test list", "word", "")
    usual = {"referee": address("referee"), "word_game": False, "distribute": "at once"}
    found(
        folder, Charter(list_address=list_address, speaker=speaker, start=start, words=words, **usual | choices), start
    )
    return folder


def message(sender, body, date, to=LIST, **headers):
    """`sender` is a name or an address. In the names of `headers`, _ stands for -."""
    fields = {
        "From": sender if "@" in sender else f"{sender} <{address(sender)}>",
        "To": to,
        "Subject": "Nomic",
        "Date": formatdate(date),
        "Message-ID": f"<{next(_ids)}@example.org>",
        "Content-Type": "text/plain; charset=utf-8",
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value)
    return f"{head}\n{body}\n".replace("\n", "\r\n").encode()


def signed(raw, domain="example.org", covering=USUAL, **options):
    names = [name.encode() for name in covering]
    secret = base64.b64encode(bytes(KEY))
    signature = dkim.sign(
        raw, b"s", domain.encode(), secret, include_headers=names, signature_algorithm=b"ed25519-sha256", **options
    )
    return signature + raw


def with_header(raw, name, value):
    return f"{name}: {value}\r\n".encode() + raw


def listed(raw, footer=False):
    """As the list passes it on."""
    raw = with_header(raw, "List-Id", LIST_ID)
    return raw + b"_" * 47 + b"\r\nNomic mailing list -- nomic@lists.example.org\r\n" if footer else raw


class Game:
    def __init__(self, folder, **settings):
        self.folder = folder
        self.now = START + 60
        self.sent = []
        self.refusals = {}
        self.relay_is_down = False
        self.dns_is_down = False
        self._read = {}
        self._settings = {"listen": "smtp://127.0.0.1:0", "smtp": "smtp://127.0.0.1:1", "operator": OPERATOR}
        self._settings |= {} if settings.get("hosts_list") else {"subscribed_as": SECRET}
        self.start(**settings)

    def start(self, *options, **settings):
        self._settings |= settings
        self.service = Service(
            self.folder,
            Settings(**self._settings),
            clock=lambda: self.now,
            dns=self.dns,
            relay=self,
            **dict.fromkeys(options, True),
        )
        self.service.start()
        self.service.settle()

    def restart(self, **settings):
        self.service.stop()
        self.start(**settings)

    def back_up(self, name):
        with Store.open(self.folder, self._settings.get("database")) as store:
            back_up(store, self.folder.parent / name)
        return self.folder.parent / name

    def restore(self, backup, *options):
        self.service.stop()
        self.folder = backup
        self.start(*options, database=None)

    def dns(self, name):
        if self.dns_is_down:
            raise DnsTrouble(name)
        return RECORD

    def send(self, sender, recipients, raw):
        if self.relay_is_down:
            raise ConnectionRefusedError("down")
        self.sent += [Sent(recipient, raw) for recipient in recipients if recipient not in self.refusals]
        return {recipient: self.refusals[recipient] for recipient in recipients if recipient in self.refusals}

    def close(self):
        pass

    def message(self, sender, body, to=LIST, **headers):
        return message(sender, body, self.now, to, **headers)

    def deliver(self, raw, to=SPEAKER):
        taken = self.service.deliver(Delivery(raw, self.now, (to,)))
        self.service.settle()
        return taken

    def through_list(self, raw, footer=False):
        if self._settings.get("hosts_list"):
            return self.deliver(raw, LIST)
        return self.deliver(listed(raw, footer), SECRET)

    def posts(self, sender, body, **headers):
        """Signed, and through the list."""
        return self.through_list(signed(self.message(sender, body, **headers)))

    def writes(self, sender, body, **headers):
        """Signed, and in private."""
        return self.deliver(signed(self.message(sender, body, SPEAKER, **headers)))

    def join(self, *names):
        for name in names:
            self.posts(name, f"I register as {name}.")
        assert set(names) <= set(self.players)
        self.sent.clear()
        self._read.clear()
        return self

    def reply(self, request, body="CONFIRM", sender=None, **headers):
        quoted = re.sub(r"(?m)^", "> ", request.message.get_body(("plain",)).get_content().replace("\r", ""))
        headers |= {"Subject": f"Re: {request.subject}", "In_Reply_To": request.message["Message-ID"]}
        return self.deliver(self.message(sender or request.recipient, f"{body}\n\n{quoted}", SPEAKER, **headers))

    def wait(self, seconds):
        self.now += seconds
        self.service.settle()

    def mail(self, to):
        """What has been sent to that name or address since the last call."""
        to = to if "@" in to else address(to)
        unread, self._read[to] = self.sent[self._read.get(to, 0) :], len(self.sent)
        return [mail for mail in unread if mail.recipient == to]

    def look(self, job):
        return self.service.game.do(job)

    @property
    def state(self):
        return self.look(lambda pipeline: snapshot.operators(View(pipeline.store), pipeline.store.kernel))

    @property
    def players(self):
        return sorted(self.state["players"])

    def closes(self, proposal):
        return self.look(lambda pipeline: View(pipeline.store).proposal(proposal).closes)

    def difference(self):
        return self.look(lambda pipeline: audit.first_difference(pipeline.store))
