"""Mail and requests that wait, each under a token that is good for one reply."""

import secrets

from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.office import Office
from nomicbot.live.proof.examination import AuthorProof, Examined
from nomicbot.mail.parse import parse
from nomicbot.store.post_office import Held, Purpose, held
from nomicbot.times import WEEK


def hold(office: Office, purpose: Purpose, address: str, about: str, wait: int, mail: Examined | None = None) -> Held:
    now = office.clock()
    item = Held(secrets.token_hex(12), purpose, address, about, now + wait, now)
    office.shelf.put(item := holding(item, mail) if mail else item)
    return item


def holding(item: Held, mail: Examined) -> Held:
    raw, received, envelope, *_ = mail.delivery
    return item._replace(received=received, envelope="\n".join(envelope), route=mail.route, raw=raw)


def delivery_of(item: Held) -> Delivery:
    return Delivery(item.raw, item.received, tuple(item.envelope.splitlines()))


def release(office: Office, item: Held, proof: AuthorProof) -> Examined:
    office.shelf.take(item)
    return Examined(delivery_of(item), parse(item.raw, office.site.list_address), proof, item.route)


def discard_expired(office: Office) -> None:
    """They are kept a while longer, so that a late reply can be told that it is late."""
    office.shelf.remove(held.c.due < office.clock() - WEEK, held.c.purpose != "dns")
