"""The playground's game: the live service, hosting its own list, on a clock that can be moved."""

import smtplib
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from email.utils import make_msgid
from pathlib import Path
from typing import TypeVar

from nomicbot import word_list
from nomicbot.letter import Letter
from nomicbot.live.service import Service
from nomicbot.mail.compose import compose
from nomicbot.meaning.standing import Choices
from nomicbot.playground.inboxes import Inboxes, Received
from nomicbot.reports.view import View
from nomicbot.settings import Settings
from nomicbot.speaker.founding import Charter, found
from nomicbot.times import DAY, HOUR

T = TypeVar("T")

HOST = "127.0.0.1"
LIST = "nomic@example.org"
SPEAKER = "speaker@example.org"
GUEST = "guest@example.org"
CAST = {GUEST: "Guest", "alice@example.org": "Alice", "bob@example.org": "Bob", "carol@example.org": "Carol"}
HEAD_START = {"blitz": 3 * DAY, "suber": 4 * DAY}
"""The opening is played in the past, so that the visitor arrives in the present."""


class Playground:
    def __init__(self, folder: Path, smtp_port: int, rules: str) -> None:
        self.folder = folder
        self.has_turns = rules == "suber"
        self.start = (int(time.time()) - HEAD_START[rules]) // HOUR * HOUR
        self.inboxes = Inboxes(LIST)
        self._ahead = self.start - int(time.time())
        self._turning = threading.Lock()
        settings = Settings(
            listen=f"smtp://{HOST}:{smtp_port}",
            hosts_list=True,
            open_list=True,
            members=tuple(CAST),
            senders="trusted",
            deliveries_per_day=1_000_000,
        )
        self._tolerance = settings.date_tolerance
        words = word_list.load("builtin")
        charter = Charter(list_address=LIST, speaker=SPEAKER, start=self.start, words=words, distribute="at once")
        if self.has_turns:
            # With a quorum of 1, a visitor need not play the others too.
            charter = replace(charter, initial_set=rules, word_game=False, choices=Choices(quorum="1"))
        found(folder, charter, self.start, settings)
        self.service = Service(folder, settings, clock=self.now, relay=self.inboxes)

    def now(self) -> int:
        return int(time.time()) + self._ahead

    def look(self, at: Callable[[View], T]) -> T:
        return self.service.game.do(lambda pipeline: at(View(pipeline.store, now=self.now())), writes=False)

    def send(self, sender: str, to: str, subject: str, body: str, answering: Letter | None = None) -> Received:
        """By SMTP, as a person's mail program would. It returns once the answers have come."""
        raw = compose(
            sender=sender,
            sender_name=CAST.get(sender, ""),
            to=to,
            subject=subject,
            body=body,
            date=self.now(),
            message_id=make_msgid(domain="example.org"),
            in_reply_to=answering.message_id if answering else None,
            references=answering.references if answering else (),
            headers={"Auto-Submitted": "", "X-Auto-Response-Suppress": ""},
        )
        with smtplib.SMTP(HOST, self.service.port, "localhost", timeout=60) as client:
            client.sendmail(sender, [to], raw, [] if sender.isascii() else ["SMTPUTF8"])
        sent = self.inboxes.keep_sent(sender, raw)
        self.service.settle()
        return sent

    def wait_until(self, moment: int) -> None:
        """Each deadline is met on the way, or the Speaker would be late and extend the periods."""
        with self._turning:
            while (due := self.service.next_due) is not None and due <= moment:
                self._turn_to(due)
            self._turn_to(moment)

    def pass_deadline(self, deadline: int) -> None:
        """The Speaker waits a little for delayed mail before e acts."""
        self.wait_until(deadline + self._tolerance)

    def _turn_to(self, moment: int) -> None:
        # The Speaker would doubt a clock that leapt by more than a week.
        while moment - self.now() > 6 * DAY:
            self._ahead += 6 * DAY
            self.service.settle()
        self._ahead += max(0, moment - self.now())
        self.service.settle()


@contextmanager
def playing(smtp_port: int = 0, rules: str = "blitz") -> Iterator[Playground]:
    """Nothing of it is kept afterwards."""
    with tempfile.TemporaryDirectory(prefix="nomicbot-demo-") as scratch:
        playground = Playground(Path(scratch) / "game", smtp_port, rules)
        with playground.service:
            playground.service.settle()
            yield playground
