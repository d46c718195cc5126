"""The last step for mail whose author is proved: each copy is let in once, and a stranger waits for the operator."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from nomicbot.letter import Letter, person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.people import People
from nomicbot.live.proof import commands
from nomicbot.live.proof.addresses import Addresses
from nomicbot.live.proof.commands import Command
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import Holding
from nomicbot.live.site import Site
from nomicbot.speaker import Speaker, intake
from nomicbot.store.held import Held
from nomicbot.store.marks import Marks
from nomicbot.times import WEEK

log = logging.getLogger(__name__)

MOST_HELD_FOR_A_STRANGER = 5


class Admitted(NamedTuple):
    """What this folder hands on."""

    mail: Examined
    letter: Letter | None
    """What the Speaker is to read: the message less any mail command. None if it has nothing for the game."""
    confirmed: int | None = None
    """When its author was proved, if it was held until then."""
    command: Command | None = None


def proof_key(mail: Examined, public: bool) -> str:
    """Its mark says that this copy has been admitted, and whether it was addressed to the list."""
    return f"{mail.identity} {'public' if public else 'private'}"


def wants_something(speaker: Speaker, letter: Letter, public: bool) -> bool:
    """It holds an action, an attempt at one, or a private question."""
    if speaker.acts(letter, public):
        return True
    return not public and any(q.topic != "other" for q in intake.read(speaker.store, letter, public).reading.queries)


@dataclass
class Admission:
    speaker: Speaker
    site: Site
    people: People
    marks: Marks
    limits: Limits
    holding: Holding
    addresses: Addresses
    mailer: AdminMail
    clock: Callable[[], int]

    def admit(self, mail: Examined, confirmed: int | None = None) -> list[Admitted]:
        letter = mail.letter
        command = commands.read(letter, hosted=self.site.settings.hosts_list)
        for_members = mail.route == "hosted" or (command and command.kind == "subscribe")
        if for_members and not self.people.may_post(letter.author):
            self._ask_the_operator(mail, command)
            return []
        is_first_copy = not self.marks.get(proof_key(mail, not mail.public))
        addressed = mail.public or self.site.list_address in letter.recipients
        if not self.marks.add(proof_key(mail, mail.public), "list" if addressed else "speaker"):
            return []
        if command:
            letter, command = command.rest, command if is_first_copy else None
            if command and command.kind in ("address", "primary address"):
                self.addresses.ask(mail.letter, command.kind, command.address)
            if not self.speaker.acts(letter, mail.public):
                return [Admitted(mail, None, confirmed, command)]
        wants = partial(wants_something, self.speaker, letter, public=False)
        if not mail.public and self.limits.is_talking_back(letter, mail.delivery.received, wants):
            log.warning("%r seems to be an automatic responder, and is not answered.", letter.author)
            self.mailer.unanswered.add(letter.message_id)
        return [Admitted(mail, letter, confirmed, command)]

    def approve(self, request: Held, time: int) -> list[Admitted]:
        """The operator has let a stranger in."""
        items = self.holding.items.about(request.about, "admission", time)
        waiting = [self.holding.release(item, "reply") for item in items]
        address = waiting[0].letter.author
        self.people.set_status(address, "subscribed", approve=True)
        self.mailer.write("invitation", address, Rank.ANSWER, invited=False)
        return [admitted for mail in waiting for admitted in self.admit(mail, time)]

    def _ask_the_operator(self, mail: Examined, command: Command | None) -> None:
        letter, operator, now = mail.letter, self.site.settings.operator, self.clock()
        waiting = self.holding.items.about(person(letter.author), "admission", now)
        if command and command.kind == "unsubscribe":
            return
        if len(waiting) >= MOST_HELD_FOR_A_STRANGER or not self.holding.has_room(now):
            return
        if operator:
            request = self.holding.hold("admission", operator, person(letter.author), WEEK, mail)
            if not waiting:
                self.mailer.write("confirm_admission", operator, Rank.UNPROVED, token=request.token, letter=letter)
        # Spam is signed too, and is not answered.
        if not waiting and (command or self.speaker.acts(letter, public=True)):
            self.mailer.answer("not_admitted", letter, asked=bool(operator))
