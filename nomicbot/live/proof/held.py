"""Mail and requests that wait, each under a token that is good for one reply."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.live.admin_mail import AdminMail
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.proof.examination import AuthorProof, Examined
from nomicbot.live.site import Site
from nomicbot.mail.parse import parse
from nomicbot.store.held import Held, HeldMail, Purpose


@dataclass
class Holding:
    items: HeldMail
    site: Site
    limits: Limits
    mailer: AdminMail
    clock: Callable[[], int]

    def has_room(self, time: int, share: str | None = None) -> bool:
        """Count one more unproved message against the limit. A stranger's has no `share`."""
        if not (allowed := self.limits.spend_unproved(time, share)):
            self.mailer.alert("unproved")
        return allowed

    def hold(self, purpose: Purpose, address: str, about: str, wait: int, mail: Examined | None = None) -> Held:
        now = self.clock()
        item = Held(secrets.token_hex(12), purpose, address, about, now + wait, now)
        self.items.put(item := _with_mail(item, mail) if mail else item)
        return item

    def replace_mail(self, item: Held, mail: Examined) -> None:
        self.items.remove(item)
        self.items.put(_with_mail(item, mail))

    def release(self, item: Held, proof: AuthorProof) -> Examined:
        self.items.remove(item)
        return Examined(delivery_of(item), parse(item.raw, self.site.list_address), proof, item.route)


def _with_mail(item: Held, mail: Examined) -> Held:
    raw, received, envelope, *_ = mail.delivery
    return item._replace(received=received, envelope="\n".join(envelope), route=mail.route, raw=raw)


def delivery_of(item: Held) -> Delivery:
    return Delivery(item.raw, item.received, tuple(item.envelope.splitlines()))
