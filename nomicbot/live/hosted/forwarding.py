"""Sends posts to the hosted list's members."""

from collections.abc import Callable
from dataclasses import dataclass
from email.utils import formataddr, formatdate

from nomicbot.letter import Letter, person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.outbound.list_headers import list_headers
from nomicbot.live.outbound.posting import Posting
from nomicbot.live.people import People
from nomicbot.live.proof.examination import Examined
from nomicbot.live.site import Site
from nomicbot.mail.stripping import CONTENT, stripped, with_short_lines
from nomicbot.store.marks import Marks


@dataclass
class Forwarding:
    site: Site
    people: People
    marks: Marks
    posting: Posting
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
            share = person(letter.author) if mail.author else f"unproved {person(letter.author)}"
            self.posting.queue(Rank.POST, share, copy)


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
