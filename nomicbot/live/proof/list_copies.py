"""Tells a player when the list's copy of a post that e copied to the Speaker never comes.

Some mailboxes keep only the first of the two, and some lists skip a subscriber who is named in Cc.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nomicbot.letter import Letter
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.proof.admission import proof_key
from nomicbot.live.proof.examination import Examined
from nomicbot.live.site import Site
from nomicbot.store.game import Store
from nomicbot.store.marks import Marks
from nomicbot.times import MINUTE

_PATIENCE = 30 * MINUTE
_FACT = "awaited copies"
_ANNOUNCEMENTS = 107
"""The rule under which an action fails for being private."""


@dataclass
class ListCopies:
    store: Store
    site: Site
    marks: Marks
    mailer: AdminMail

    @contextmanager
    def awaiting(self, mail: Examined) -> Iterator[None]:
        """The block plays the message. If only the list's copy can do some of it, that copy is awaited."""
        letter, journal = mail.letter, self.store.journal
        first = journal.next_id()
        yield
        if mail.public or self.site.list_address not in letter.recipients:
            return
        played = filter(None, map(journal.get, range(first, journal.next_id())))
        if any(result.rule == _ANNOUNCEMENTS for entry in played for result in entry.outcome.results):
            awaited = [mail.delivery.received + _PATIENCE, letter.author, letter.message_id, letter.subject[:200]]
            self.store.facts.set(_FACT, self.store.facts.get(_FACT, {}) | {proof_key(mail, public=True): awaited})

    def tell_of_missing(self, read_through: int) -> None:
        waiting = dict(self.store.facts.get(_FACT, {}))
        for key in [key for key, (due, *_) in waiting.items() if due <= read_through]:
            _, author, message_id, subject = waiting.pop(key)
            if not self.marks.get(key):
                letter = Letter(message_id=message_id, author=author)
                to = self.mailer.address_on_record(author)
                self.mailer.write("no_list_copy", to, Rank.FAILURE, letter, subject=subject, wait=_PATIENCE)
        self.store.facts.set(_FACT, waiting)
