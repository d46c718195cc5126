"""A test message sent through the list, to see what the list does to it."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from nomicbot.errors import NomicError
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.listener import Listener
from nomicbot.live.inbound.mailbox import Mailbox, Place, batches
from nomicbot.live.outbound.list_headers import UNMARKED
from nomicbot.live.outbound.relay import Relay
from nomicbot.live.outbound.sender import unrecorded_mail
from nomicbot.live.proof.examination import digest, examine
from nomicbot.live.proof.keys import Dns
from nomicbot.live.site import Site
from nomicbot.mail.authors import written_from
from nomicbot.mail.parse import headers
from nomicbot.settings import server
from nomicbot.store.game import Store
from nomicbot.store.marks import Marks
from nomicbot.times import MINUTE

_PAUSE = 0.3
_VOUCHING = ("list", "seal")


class Echo(NamedTuple):
    """What came back."""

    held: bool = False
    listed: bool = True
    public: bool = False
    vouched: bool = False
    """The list recorded, under its signature or seal, that the author passed DMARC."""
    altered: bool | None = None
    """Whether the list changed it enough to break its author's signature, if that is known."""


def probe(
    site: Site, store: Store, text: str, relay: Relay, mailbox: Mailbox | None, dns: Dns, wait: int
) -> Echo | None:
    """None if nothing comes back in time. It raises OSError if the probe cannot be sent."""
    began, deadline = int(time.time()), time.monotonic() + wait
    message_id, raw = unrecorded_mail(
        site, site.list_address, text, began, {} if site.settings.hosts_list else UNMARKED
    )
    subject = text.partition("\n")[0]
    echoes: list[Echo] = []

    def take(delivery: Delivery) -> bool:
        mail = examine(delivery, site, dns)
        letter = mail.letter
        if letter.inert == "hold notice" and subject in " ".join(line.text for line in letter.lines):
            echoes.append(Echo(held=True))
        elif letter.message_id == message_id or (letter.subject.endswith(subject) and not letter.author):
            sender = written_from(fields := headers(delivery.raw))
            rewritten = not sender or sender.address != letter.author or letter.subject != subject
            # Gmail and Fastmail sign Reply-To even when there is none.
            altered = (
                rewritten or "reply-to" in fields or any(line.kind in ("footer", "signature") for line in letter.lines)
            )
            echoes.append(Echo(False, letter.listed, mail.public, mail.author in _VOUCHING, altered))
        else:
            return False
        return True

    with _listening(site, take):
        for refusal in relay.send(site.speaker, [site.list_address], raw).values():
            raise OSError(refusal.reply)
        places: dict[str, Place] = {}
        while not echoes and time.monotonic() < deadline:
            time.sleep(_PAUSE)
            if mailbox:
                for delivery in _new_mail(site, mailbox, places, began - 5 * MINUTE):
                    take(delivery)
            elif verdict := _seen_by_run(store, message_id):
                vouched = any(f"author: {proof};" in verdict for proof in _VOUCHING)
                echoes.append(Echo(public="route: private" not in verdict, vouched=vouched))
    return echoes[0] if echoes else None


def _new_mail(site: Site, mailbox: Mailbox, places: dict[str, Place], since: int) -> Iterator[Delivery]:
    for batch in batches(mailbox.waiting(places, since)):
        places[batch[-1].folder] = batch[-1].place
        yield from mailbox.fetch(
            [found for found in batch if found.received >= since], site.settings.max_message_kb << 10
        )


def _seen_by_run(store: Store, message_id: str) -> str | None:
    store.refresh()
    return Marks(store.connection).get(digest(message_id))


@contextmanager
def _listening(site: Site, take: Callable[[Delivery], bool]) -> Iterator[None]:
    """Other mail is told to come back later. If the port is taken, `run` may be there to hear the probe."""
    with ExitStack() as stack:
        if site.settings.listen:
            listener = Listener(server(site.settings.listen), site, lambda: int(time.time()), take)
            with suppress(NomicError):
                listener.start()
                stack.callback(listener.stop)
        yield
