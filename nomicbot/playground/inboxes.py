"""Stands in for the world's mail servers, and keeps what the Speaker sends to each address."""

import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nomicbot.letter import Letter, person
from nomicbot.live.outbound.relay import Refusal
from nomicbot.mail.parse import parse
from nomicbot.reports.archive import Citation, Mail


class Received(NamedTuple):
    number: int
    letter: Letter
    recipients: frozenset[str]
    public: bool
    sent_by: str = ""
    """For the copy in its sender's own folder of sent mail."""

    @property
    def mail(self) -> Mail:
        """As pages show it."""
        letter = self.letter
        sender = None if letter.inert else letter.name.partition(" via ")[0] or letter.author
        return Mail(Citation(letter.date or 0, ""), sender, letter.subject, letter.lines)

    @property
    def quoted(self) -> str:
        return "\n".join(f"{'>' * (line.depth + 1)} {line.text}".rstrip() for line in self.letter.lines)


class Inboxes:
    def __init__(self, list_address: str) -> None:
        self._list_address = list_address
        self.received: list[Received] = []
        self._numbering = threading.Lock()
        self.on_mail: Callable[[Received], None] = lambda received: None

    def send(self, sender: str, recipients: Sequence[str], raw: bytes) -> dict[str, Refusal]:
        self.on_mail(self._keep(raw, recipients))
        return {}

    def keep_sent(self, sender: str, raw: bytes) -> Received:
        return self._keep(raw, (), person(sender))

    def _keep(self, raw: bytes, recipients: Sequence[str], sent_by: str = "") -> Received:
        letter = parse(raw, self._list_address)
        public = self._list_address in letter.recipients
        with self._numbering:
            kept = Received(len(self.received) + 1, letter, frozenset(map(person, recipients)), public, sent_by)
            self.received.append(kept)
        return kept

    def close(self) -> None:
        """It has no connection."""

    def of(self, address: str) -> list[Received]:
        """Newest first."""
        return [found for found in reversed(self.received) if person(address) in found.recipients]

    def sent_by(self, address: str) -> list[Received]:
        """Newest first."""
        return [found for found in reversed(self.received) if found.sent_by == person(address)]

    def addresses(self) -> list[str]:
        return sorted({address for found in self.received for address in found.recipients})
