"""Unproved mail is held, and acts when its claimed author replies to one request."""

from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.letter import Letter, person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.outages import Outages
from nomicbot.live.people import People
from nomicbot.live.proof import commands
from nomicbot.live.proof.addresses import Addresses
from nomicbot.live.proof.admission import MOST_HELD_FOR_A_STRANGER, Admission, Admitted, wants_something
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import Holding
from nomicbot.live.proof.personal import PersonalAddresses
from nomicbot.live.site import Site
from nomicbot.mail.parse import parse
from nomicbot.speaker import Speaker
from nomicbot.store.held import Held
from nomicbot.store.marks import Marks
from nomicbot.times import HOUR


@dataclass
class Confirmation:
    speaker: Speaker
    site: Site
    people: People
    marks: Marks
    limits: Limits
    holding: Holding
    outages: Outages
    addresses: Addresses
    admission: Admission
    personal: PersonalAddresses
    mailer: AdminMail
    clock: Callable[[], int]

    def request(self, mail: Examined) -> list[Admitted] | None:
        """None if a limit refuses it. Talk is not held, and a member's goes on to the hosted list."""
        letter, received, now = mail.letter, mail.delivery.received, self.clock()
        known = self.people.is_known(letter.author)
        command = commands.read(letter, hosted=self.site.settings.hosts_list)
        if not (command or wants_something(self.speaker, letter, mail.public)):
            if mail.route == "hosted" and known:
                return (
                    [Admitted(mail, None)] if self.holding.has_room(received, f"talk {person(letter.author)}") else None
                )
            return []
        if copies := self.holding.items.about(mail.identity, "author", now):
            if mail.public and not copies[0].route:
                self.holding.replace_mail(copies[0], mail)
            return []
        if not known and self.holding.items.count_asked_of(letter.author, now) >= MOST_HELD_FOR_A_STRANGER:
            return None
        # A forger knows neither the last request's token nor its Message-ID, so cannot silence anyone this way.
        if self.limits.is_talking_back(letter, received, lambda: not self._requests_cited(letter)):
            return []
        if not self.holding.has_room(received, person(letter.author) if known else None):
            is_lost = known and not mail.delivery.envelope
            if is_lost and self.limits.warnings.spend(received, f"unproved {person(letter.author)}"):
                self.mailer.write("too_many", letter.author, Rank.FAILURE, unproved=True)
            return None
        closing = self.speaker.closing_times(letter, mail.public, received) if known else {}
        closing = self.outages.leave_time_to_confirm(closing, received)
        wait = max([self.site.cycle, HOUR, *(time - now for time in closing.values())])
        item = self.holding.hold("author", letter.author, mail.identity, wait, mail)
        data = {"token": item.token, "letter": letter, "known": known, "public": mail.public, "wait": wait}
        request = self.mailer.write("confirm_mail", letter.author, self._rank(item), letter, closing=closing, **data)
        self.limits.note_answer(request)
        return []

    def _rank(self, item: Held) -> Rank:
        return Rank.REQUEST if self.people.is_known(item.address) else Rank.UNPROVED

    def take_reply(self, reply: Examined) -> list[Admitted] | None:
        """None if it is no confirmation. A wrong or spent token draws no answer, so guessing teaches nothing."""
        letter, received = reply.letter, reply.delivery.received
        if not commands.tokens(letter.subject):
            return None
        if not (rest := commands.confirmation(letter)):
            if not wants_something(self.speaker, letter, reply.public):
                self._ask_for_the_word(letter, received)
            return None
        admitted = []
        for item in self._requests_cited(letter):
            if person(item.address) != person(letter.author):
                if self.limits.warnings.spend(received, item.token):
                    self.mailer.write("not_confirmed", item.address, self._rank(item), late=False)
            elif received > item.due and not self._has_open_ballots(item, received):
                self.holding.items.remove(item)
                self.mailer.write("not_confirmed", item.address, self._rank(item), letter, late=True)
            else:
                admitted += self._confirm(item, reply, rest)
        return admitted

    def _has_open_ballots(self, item: Held, time: int) -> bool:
        """Voting may have been extended since the request was written."""
        letter = parse(item.raw, self.site.list_address) if item.purpose == "author" else None
        return bool(letter and self.speaker.closing_times(letter, bool(item.route), time))

    def _requests_cited(self, letter: Letter) -> list[Held]:
        return self.holding.items.requests(commands.tokens(letter.subject))

    def _ask_for_the_word(self, letter: Letter, received: int) -> None:
        """Someone who answers "Yes" must not believe that it has acted. An auto-responder is told just once."""
        for item in self._requests_cited(letter):
            is_open = person(item.address) == person(letter.author) and received <= item.due
            if is_open and self.marks.add(f"asked for the word {item.token}", "once"):
                self.mailer.write("not_confirmed", item.address, self._rank(item), token=item.token)

    def _confirm(self, item: Held, reply: Examined, rest: Letter) -> list[Admitted]:
        received, admitted = reply.delivery.received, []
        if item.purpose != "admission":
            self.personal.grant(item.address)
        if item.purpose == "author":
            admitted = self.admission.admit(self.holding.release(item, "reply"), received)
        elif item.purpose == "admission":
            admitted = self.admission.approve(item, received)
        else:
            self.addresses.add(item)
        if self.speaker.acts(rest, reply.public):
            admitted += self.admission.admit(Examined(reply.delivery, rest, "reply", reply.route))
        return admitted
