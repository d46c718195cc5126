"""Members whose mail bounces. Anyone can imitate a bounce, so only that of a secret probe is believed."""

from email import message_from_bytes

from flufl.bounce import scan_message

from nomicbot.letter import person
from nomicbot.live.hosted import members
from nomicbot.live.office import Office, Rank
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import hold
from nomicbot.times import WEEK

_BYTES_READ = 65_536


def bounced(office: Office, bounce: Examined) -> None:
    raw, now = bounce.delivery.raw[:_BYTES_READ], office.clock()
    for address in [found.decode(errors="replace") for found in scan_message(message_from_bytes(raw))][:100]:
        if address.lower() == office.site.list_address:
            office.alert("bounced", address=address)
        elif office.settings.hosts_list and members.status(office, address) == "subscribed":
            probes = office.shelf.about(person(address), "probe", now)
            if not probes:
                member = office.members[person(address)].address
                probe = hold(office, "probe", member, person(address), WEEK)
                office.write("bounce_probe", member, Rank.UNPROVED, token=probe.token)
            elif probes[0].token.encode() in raw:
                office.shelf.take(probes[0])
                refused(office, address)
        elif office.speaker.is_player(address):
            office.alert("bounced", address=address)


def refused(office: Office, address: str) -> None:
    """The address is sure not to work."""
    if office.settings.hosts_list and members.status(office, address) == "subscribed":
        members.set_status(office, address, "bouncing")
        office.alert("bouncing", address=address)
