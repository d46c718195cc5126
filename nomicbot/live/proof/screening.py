"""Decides what becomes of each message that a person sent: it is admitted, held, set aside or refused."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.letter import person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.people import People
from nomicbot.live.proof import commands
from nomicbot.live.proof.admission import Admission, Admitted, proof_key
from nomicbot.live.proof.confirmation import Confirmation
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import Holding
from nomicbot.live.site import Site
from nomicbot.speaker import Arrival, Speaker
from nomicbot.store.held import Held
from nomicbot.store.marks import Marks
from nomicbot.times import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

_FIRST_DNS_RETRY = 2
_LONGEST_DNS_PAUSE = 5 * MINUTE
_DNS_PATIENCE = {"author": HOUR, "route": DAY}


@dataclass
class Screening:
    speaker: Speaker
    site: Site
    people: People
    marks: Marks
    limits: Limits
    holding: Holding
    admission: Admission
    confirmation: Confirmation
    mailer: AdminMail
    clock: Callable[[], int]

    def screen(self, mail: Examined) -> list[Admitted] | None:
        """What may now go to the game, which can include held mail that this proves. None if a limit refuses it."""
        if mail.fault:
            return [] if self._set_aside(mail) else None
        confirmed = self.confirmation.take_reply(mail)
        return self._consider(mail) if confirmed is None else confirmed

    def retry(self, item: Held, mail: Examined) -> list[Admitted]:
        """A message that waited for the DNS has been examined again."""
        now = self.clock()
        age = now - item.received
        self.holding.items.remove(item)
        if mail.undecided and age < (patience := self._patience(mail)):
            self.holding.items.put(
                item._replace(due=now + min(max(age, _FIRST_DNS_RETRY), _LONGEST_DNS_PAUSE, patience))
            )
            return []
        if mail.undecided:
            self.mailer.alert("dns", address=mail.letter.author)
            mail.undecided = None
        if mail.fault:
            self._set_aside(mail)
            return []
        return self._consider(mail, self._unless_prompt(mail, now)) or []

    def _patience(self, mail: Examined) -> int:
        """A voter must be left time to confirm."""
        received = mail.delivery.received
        closing = self.speaker.closing_times(mail.letter, mail.public, received).values()
        return min([_DNS_PATIENCE[str(mail.undecided)], *((time - received) // 4 for time in closing)])

    def _set_aside(self, mail: Examined) -> bool:
        letter, (raw, received, *_) = mail.letter, mail.delivery
        known = self.people.is_known(letter.author)
        if not self.limits.unreadable.spend(received, person(letter.author) if known else ""):
            self.mailer.alert("unreadable")
            return False
        self._weigh(mail)
        # A post that the hosted list cannot read is not passed on, so nobody has seen it.
        public = mail.public and mail.route != "hosted"
        proved = Arrival(raw, letter, received, public) if mail.author and known else None
        self.speaker.set_aside(raw, received, str(mail.fault), proved, claimed=letter)
        if known and not (letter.inert or proved):
            to = self.mailer.address_on_record(letter.author)
            self.mailer.write("unread", to, Rank.FAILURE, letter, reason=mail.fault)
        return True

    def _consider(self, mail: Examined, confirmed: int | None = None) -> list[Admitted] | None:
        # Anyone can replay a signed message, so a repeat costs its author nothing.
        if any(self.marks.get(proof_key(mail, public)) for public in (True, mail.public or mail.undecided == "route")):
            return []
        self._weigh(mail)
        letter = mail.letter
        known = self.people.is_known(letter.author)
        if mail.undecided == "route" or (mail.undecided and not mail.author):
            if not self.holding.has_room(mail.delivery.received, f"dns {person(letter.author)}" if known else None):
                return None
            self.holding.hold("dns", letter.author, mail.identity, _FIRST_DNS_RETRY, mail)
            return []
        if letter.listed and not mail.public and not self.site.settings.hosts_list and known:
            self.mailer.alert("route")
        if not mail.author:
            return self.confirmation.request(mail)
        if not self._spend_senders_allowance(mail):
            return None
        copies = [] if mail.author == "trusted" else self._release_other_copy(mail)
        return copies + self.admission.admit(mail, confirmed)

    def _weigh(self, mail: Examined) -> None:
        """Add what the game knows to what the message itself proves."""
        letter, settings = mail.letter, self.site.settings
        if mail.seal:
            self.marks.add(mail.seal, mail.identity)
            if mail.loose and mail.author in ("signature", "host") and self.marks.get(mail.seal) != mail.identity:
                mail.author = None
        if mail.signs_to:
            # A subscriber can edit the signature in a sealed post, but not those that its author's other posts bore.
            key = f"{person(letter.author)} signs To"
            if mail.signs_to == "no":
                self.marks.add(key, "no")
            elif self.marks.get(key):
                mail.author = None
        if mail.author or not mail.public:
            return
        if self.marks.get(proof_key(mail, False)) == "list":
            mail.author = "copy"
        elif settings.senders == "list" and self.people.is_player(letter.author):
            # That is too weak a word on which to change an address.
            mail.author = None if commands.read(letter, hosted=settings.hosts_list) else "player's post"

    def _release_other_copy(self, mail: Examined) -> list[Admitted]:
        """A proved copy proves the one that is held, if it was meant for the list."""
        received, admitted = mail.delivery.received, []
        for item in self.holding.items.about(mail.identity, "author", received):
            copy = self.holding.release(item, "copy")
            if copy.public and not mail.public and self.site.list_address in mail.letter.recipients:
                admitted += self.admission.admit(copy, self._unless_prompt(copy, received))
        return admitted

    def _unless_prompt(self, mail: Examined, proved: int) -> int | None:
        """Mail acts when it is proved, or else a sender could choose later whether e had sent it."""
        return proved if proved - mail.delivery.received > self.site.settings.date_tolerance else None

    def _spend_senders_allowance(self, mail: Examined) -> bool:
        letter, received = mail.letter, mail.delivery.received
        # New addresses cost nothing, so strangers who write in private share one allowance.
        sender = person(letter.author) if mail.public or self.people.is_known(letter.author) else ""
        if self.limits.messages.spend(received, sender):
            return True
        if self.limits.warnings.spend(received, f"messages {sender}"):
            log.warning("%r has sent more messages than an hour allows.", letter.author)
            # A server that delivers to the listener is told instead, and will try again.
            if not mail.delivery.envelope:
                self.mailer.write("too_many", self.mailer.address_on_record(letter.author), Rank.FAILURE, letter)
        return False
