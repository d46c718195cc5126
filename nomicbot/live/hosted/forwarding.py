"""Sends posts to the hosted list's members."""

from collections.abc import Callable
from dataclasses import dataclass
from email.utils import formataddr, formatdate

from nomicbot.letter import Letter
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.outbound.budget import Budget
from nomicbot.live.people import People
from nomicbot.live.proof.examination import Examined
from nomicbot.live.site import Site
from nomicbot.mail.stripping import CONTENT, stripped, with_short_lines
from nomicbot.speaker.archive import as_bytes
from nomicbot.store.marks import Marks
from nomicbot.store.outbox import Post
from nomicbot.store.send_queue import SendQueue

_MOST_RECIPIENTS = 50


@dataclass
class Forwarding:
    site: Site
    people: People
    marks: Marks
    send_queue: SendQueue
    budget: Budget
    mailer: AdminMail
    clock: Callable[[], int]

    def forward(self, mail: Examined) -> None:
        """A member's post."""
        if self.marks.add(f"{mail.identity} forwarded", mail.verdict):
            letter = mail.letter
            # A display name is whatever its sender likes, so a player goes by eir nickname.
            nickname = self.people.nickname(letter.author)
            name = self.mailer.render("list_sender", nickname=nickname, address=letter.author, proved=bool(mail.author))
            copy = forwarded(mail.delivery.raw, letter, self.site, name, self.clock())
            self._queue(Rank.POST if mail.author else Rank.UNPROVED, copy)

    def publish(self, post: Post) -> bool:
        """A notice of the Speaker's. False if the list has no subscribers."""
        raw = as_bytes(post, self.site.speaker, list_headers(self.site), self.mailer.writer)
        return self._queue(Rank.NOTICE, raw, post.id)

    def _queue(self, rank: Rank, raw: bytes, post: int | None = None) -> bool:
        recipients = self.people.subscribers()
        size = min(_MOST_RECIPIENTS, self.budget.allowed(rank))
        for start in range(0, len(recipients), size):
            self.send_queue.add(rank, self.clock(), recipients[start : start + size], post, raw)
        return bool(recipients)


def list_headers(site: Site) -> dict[str, str]:
    """RFC 2369 and RFC 2919. Requests go to the Speaker, so that one mailbox is enough."""
    return {
        "List-Id": f"<{site.list_address.replace('@', '.')}>",
        "List-Post": f"<mailto:{site.list_address}>",
        "List-Help": f"<mailto:{site.speaker}?subject=help&body=help>",
        "List-Subscribe": f"<mailto:{site.speaker}?subject=subscribe>",
        "List-Unsubscribe": f"<mailto:{site.speaker}?subject=unsubscribe>",
        "Precedence": "list",
        "Reply-To": site.list_address,
        "X-Loop": site.list_address,
    }


def forwarded(raw: bytes, letter: Letter, site: Site, name: str, now: int) -> bytes:
    """The body reads the same. From is the list's, since the author's DMARC policy would reject anything else."""
    added = {
        "From": formataddr((name, site.list_address)),
        "To": site.list_address,
        "Message-ID": letter.message_id,
        "X-Original-From": letter.author,
        "Date": formatdate(letter.date or now),
        **list_headers(site),
    }
    written = "".join(f"{field}: {' '.join(value.split())}\r\n" for field, value in added.items()).encode()
    # All else is dropped: a poster's own List-*, verdict and receipt headers would speak for the list.
    return written + with_short_lines(stripped(raw, CONTENT))
