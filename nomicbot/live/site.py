"""The game as mail servers know it: its two addresses, and the operator's settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from nomicbot.engine import calendar
from nomicbot.letter import person
from nomicbot.settings import Settings
from nomicbot.store.game import Store


@dataclass
class Site:
    settings: Settings
    list_address: str
    speaker: str
    cycle: int
    """Its present length, which a proposal can change."""
    outage: Sequence[int] = (0, 0)
    """When the listener's last long outage began and ended."""

    def __post_init__(self) -> None:
        self.list_address = self.list_address.lower()

    @property
    def list_domain(self) -> str:
        return domain_of(self.list_address)

    def is_ours(self, address: str) -> bool:
        return address.lower() == self.list_address or person(address) == person(self.speaker)

    def is_postmaster(self, address: str) -> bool:
        """Every mail server must take mail for em (RFC 5321 section 4.5.1)."""
        local, _, domain = address.lower().partition("@")
        is_here = domain in ("", domain_of(self.speaker)) or (self.settings.hosts_list and domain == self.list_domain)
        return local == "postmaster" and is_here and not self.is_ours(address)

    def is_recent(self, date: int | None, received: int) -> bool:
        """Time for which the bot itself kept the message waiting does not count."""
        if date is None:
            return False
        began, ended = self.outage
        waited = max(0, min(ended, received) - max(began, date))
        return abs(received - date) - waited <= max(self.cycle, self.settings.date_tolerance)


def domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()


def plus_address(address: str, tag: str) -> str:
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0]}+{tag}@{domain}"


def is_within(domain: str, parent: str) -> bool:
    return domain == parent or domain.endswith(f".{parent}")


def site_of(store: Store, settings: Settings) -> Site:
    game = store.kernel.state.object("game", "")
    return Site(settings, game["list"], game["speaker"], calendar.cycle(store.kernel))
