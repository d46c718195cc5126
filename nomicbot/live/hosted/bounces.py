"""Members whose mail bounces. Anyone can imitate a bounce, so only that of a secret probe is believed."""

from collections.abc import Callable
from dataclasses import dataclass
from email import message_from_bytes

from flufl.bounce import scan_message

from nomicbot.letter import person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.people import People
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import Holding
from nomicbot.live.site import Site
from nomicbot.times import WEEK

_BYTES_READ = 65_536


@dataclass
class Bounces:
    site: Site
    people: People
    holding: Holding
    mailer: AdminMail
    clock: Callable[[], int]

    def bounced(self, bounce: Examined) -> None:
        raw = bounce.delivery.raw[:_BYTES_READ]
        for address in [found.decode(errors="replace") for found in scan_message(message_from_bytes(raw))][:100]:
            if self._is_subscribed(address):
                self._probe(address, raw)
            elif address.lower() == self.site.list_address or self.people.is_player(address):
                self.mailer.alert("bounced", address=address)

    def refused(self, address: str) -> None:
        """The address is sure not to work."""
        if self._is_subscribed(address):
            self.people.set_status(address, "bouncing")
            self.mailer.alert("bouncing", address=address)

    def revived(self, address: str) -> None:
        """The relay has taken mail for an address that it had refused."""
        if self.people.status(address) == "bouncing":
            self.people.set_status(address, "subscribed")

    def _is_subscribed(self, address: str) -> bool:
        return self.site.settings.hosts_list and self.people.status(address) == "subscribed"

    def _probe(self, address: str, bounce: bytes) -> None:
        probes = self.holding.items.about(person(address), "probe", self.clock())
        if not probes:
            member = self.people.members[person(address)].address
            probe = self.holding.hold("probe", member, person(address), WEEK)
            self.mailer.write("bounce_probe", member, Rank.UNPROVED, token=probe.token)
        elif probes[0].token.encode() in bounce:
            self.holding.items.remove(probes[0])
            self.refused(address)
