"""A player adds an address by proving both: the old one in asking, and the new one in replying."""

from collections.abc import Callable
from dataclasses import dataclass

from nomicbot.letter import Letter, person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.people import People
from nomicbot.live.proof.held import Holding
from nomicbot.live.site import Site
from nomicbot.speaker import Speaker
from nomicbot.store.held import Held, Purpose
from nomicbot.times import DAY

_MOST_WAITING = 5


@dataclass
class Addresses:
    speaker: Speaker
    site: Site
    people: People
    holding: Holding
    mailer: AdminMail
    clock: Callable[[], int]

    def ask(self, letter: Letter, purpose: Purpose, address: str) -> None:
        if not (refusal := self._refusal(letter.author, address)):
            request = self.holding.hold(purpose, address, person(letter.author), DAY)
            self.mailer.write("confirm_address", address, Rank.UNPROVED, token=request.token, player=letter.author)
        self.mailer.answer("address_asked", letter, address=address, refusal=refusal)

    def _refusal(self, player: str, address: str) -> str | None:
        if not self.people.is_player(player):
            return "not a player"
        if self.site.is_ours(address):
            return "ours"
        return "too many" if self.holding.items.count_about(person(player), self.clock()) >= _MOST_WAITING else None

    def add(self, request: Held) -> None:
        self.holding.items.remove(request)
        old, new = self.mailer.address_on_record(request.about), request.address
        primary = request.purpose == "primary address"
        added = self.speaker.add_address(request.about, new, self.clock(), primary)
        if added and primary:
            self.people.move_subscription(old, new)
        for address in dict.fromkeys([old, new]):
            self.mailer.write("address_added", address, Rank.ANSWER, added=added, primary=primary, address=new)
