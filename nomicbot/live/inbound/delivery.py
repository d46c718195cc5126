"""A message as a mail server hands it over, and the game as the mail servers know it."""

from dataclasses import dataclass
from typing import NamedTuple

from nomicbot.letter import person
from nomicbot.settings import Settings


class Delivery(NamedTuple):
    raw: bytes
    received: int
    envelope: tuple[str, ...] = ()
    """The recipients given to the listener, in lower case. Mail from a mailbox has none."""
    null_sender: bool = False
    oversize: bool = False
    """It is past the size limit, and `raw` is only its headers."""


@dataclass
class Site:
    settings: Settings
    list_address: str
    speaker: str
    cycle: int
    """Its present length, which a proposal can change."""

    def __post_init__(self) -> None:
        self.list_address = self.list_address.lower()

    @property
    def list_domain(self) -> str:
        return domain_of(self.list_address)

    def is_ours(self, address: str) -> bool:
        return address.lower() == self.list_address or person(address) == person(self.speaker)

    def is_recent(self, date: int | None, received: int) -> bool:
        return date is not None and abs(received - date) <= max(self.cycle, self.settings.date_tolerance)


def domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()


def is_within(domain: str, parent: str) -> bool:
    return domain == parent or domain.endswith(f".{parent}")
