"""A game to play in a test, through the same code as `replay`. Times are offsets from the start, such as "1d2h"."""

import re
from email.utils import formatdate
from itertools import count

from nomicbot import times
from nomicbot.mail.parse import parse
from nomicbot.reports import snapshot
from nomicbot.reports.view import View
from nomicbot.settings import load_settings
from nomicbot.speaker import Arrival, Speaker, audit
from nomicbot.speaker.founding import Charter, found
from nomicbot.word_list import WordList

LIST = "nomic@lists.example.org"
SPEAKER = "speaker@example.org"
START = times.instant("2027-01-05")  # A Tuesday, so the first week begins at 6d.
FEW_WORDS = "be bet beat beta eat eta ear earth dear dearth hear heart at tea eats"


def moment(offset):
    units = {"d": times.DAY, "h": times.HOUR, "m": times.MINUTE, "s": 1}
    return START + sum(int(amount) * units[unit] for amount, unit in re.findall(r"(\d+)([dhms])", offset))


def address(name):
    return {"list": LIST, "speaker": SPEAKER}.get(name, f"{name.lower()}@example.org")


def raw_mail(sender, body, date, message_id, private=False, headers=None):
    fields = {
        "From": f"{sender} <{address(sender)}>",
        "To": SPEAKER if private else LIST,
        "Subject": "Nomic",
        "Date": formatdate(date),
        "Message-ID": message_id,
        "List-Id": None if private else f"<{LIST.replace('@', '.')}>",
        "Content-Type": "text/plain; charset=utf-8",
    } | (headers or {})
    return ("".join(f"{name}: {value}\n" for name, value in fields.items() if value) + f"\n{body}\n").encode()


class Table:
    """Alice, Bob and Carol play, with a referee, and proposals go out at once. Keywords change the `Charter`."""

    def __init__(self, folder, players=("Alice", "Bob", "Carol"), words=FEW_WORDS, **choices):
        if isinstance(words, str):
            words = WordList("the test list", "\n".join(sorted(words.split())), "")
        usual = {"referee": address("referee"), "word_game": False, "distribute": "at once", "seed": "tests"}
        found(folder, Charter(list_address=LIST, speaker=SPEAKER, start=START, words=words, **usual | choices), START)
        self._open(folder)
        for name in players:
            self.says(name, f"I register as {name}.")
        self.mail()

    @classmethod
    def of(cls, folder):
        """A game that already exists."""
        table = cls.__new__(cls)
        table._open(folder)
        return table

    def _open(self, folder):
        self.folder = folder
        self.speaker = Speaker.open(folder, load_settings(folder))
        self.now = self.store.now
        self._ids = count(len(self.store.journal))
        self._read = 0

    def reopen(self):
        self.speaker.close()
        self.speaker = Speaker.open(self.folder, load_settings(self.folder))

    def at(self, offset):
        """Let time pass until then."""
        return self.wait(moment(offset) - self.now)

    def wait(self, seconds):
        assert seconds >= 0, "time cannot go back"
        self.now += seconds
        with self.speaker.transaction():
            self.speaker.play_until(self.now)
        return self

    def says(self, sender, body, *, private=False, dated=None, id=None, headers=None, confirmed=None):
        """Deliver a message now. Returns the private answers to it, as one string, single-spaced."""
        message_id = f"<{id or next(self._ids)}@example.org>"
        raw = raw_mail(sender, body, moment(dated) if dated else self.now, message_id, private, headers)
        received = moment(confirmed) if confirmed else self.now
        arrival = Arrival(raw, parse(raw, LIST), received, not private, self.now if confirmed else None)
        last = max((post.id for post in self.store.outbox.latest(1)), default=0)
        with self.speaker.transaction():
            self.speaker.play_until(self.now)
            self.speaker.receive(arrival, self.now)
            self.speaker.play_until(self.now)
        answers = [post for post in self.store.outbox.after(last) if post.in_reply_to == message_id]
        return " ".join(" ".join(f"{post.subject} {post.body}" for post in answers).split())

    def rules(self, ruling):
        return self.says("referee", f"Ruling: {ruling}")

    def propose(self, text, author="Alice", title=None, **how):
        titled = f', titled "{title}"' if title else ""
        return self.says(author, f"I submit the following proposal{titled}:\n{{\n{text}\n}}", **how)

    def adopt(self, text, author="Alice"):
        """Propose it, have everyone vote FOR, and wait until it is resolved. Returns it as `state` shows it."""
        self.propose(text, author)
        number = max(map(int, self.state["proposals"]))
        for name in self.state["players"]:
            self.says(name, f"I vote FOR proposal {number}.", private=True)
        self.wait(self.view.proposal(number).closes + self.speaker.tolerance - self.now)
        return self.proposal(number)

    def mail(self, to=None):
        """What the Speaker has written since the last call, each message as one string, single-spaced."""
        posts = self.store.outbox.after(self._read)
        self._read = posts[-1].id if posts else self._read
        wanted = [post for post in posts if to is None or post.recipient == address(to)]
        return [" ".join(f"{post.subject} {post.body}".split()) for post in wanted]

    @property
    def store(self):
        return self.speaker.store

    @property
    def view(self):
        return View(self.store)

    @property
    def state(self):
        """As `state --json` prints it."""
        return snapshot.operators(self.view, self.store.kernel)

    @property
    def points(self):
        return dict(self.view.scores())

    def player(self, name):
        return self.state["players"].get(name)

    def proposal(self, number):
        return self.state["proposals"].get(str(number))

    def rule(self, number):
        return self.state["rules"].get(str(number))

    def case(self, number):
        return self.state["cases"].get(str(number))

    def difference(self):
        """What `verify` would complain of."""
        return audit.first_difference(self.store)
