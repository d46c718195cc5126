"""Who receives the hosted list."""

import hmac
from dataclasses import dataclass

from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.people import People
from nomicbot.live.proof.admission import Admitted
from nomicbot.live.proof.personal import Secrets
from nomicbot.live.site import Site


@dataclass
class Subscriptions:
    site: Site
    people: People
    mailer: AdminMail

    def invite(self) -> None:
        """Each person whom the operator names is subscribed and invited once, and may then leave for good."""
        for who, address in self.people.invited.items():
            if who not in self.people.members and not self.site.is_ours(address):
                self.people.set_status(address, "subscribed")
                self.mailer.write("invitation", address, Rank.NOTICE, invited=True)

    def leave(self, token: str, secrets: Secrets) -> bool:
        """Somebody has followed an unsubscribe link. False if it is nobody's."""
        for member in self.people.members.values():
            if hmac.compare_digest(secrets.leaving_token(member.address).encode(), token.encode(errors="replace")):
                self.people.set_status(member.address, "left")
                return True
        return False

    def follow(self, admitted: Admitted, was_player: bool) -> None:
        """Joining the game subscribes a person, and so does writing from an address that had bounced."""
        letter, command, people = admitted.mail.letter, admitted.command, self.people
        if not admitted.mail.author:
            return
        if people.status(letter.author) == "bouncing" or (not was_player and people.is_player(letter.author)):
            people.set_status(letter.author, "subscribed")
        if command and command.kind in ("subscribe", "unsubscribe"):
            if command.kind == "subscribe" or people.status(letter.author):
                people.set_status(letter.author, "subscribed" if command.kind == "subscribe" else "left")
            self.mailer.answer("subscription", letter, subscribed=command.kind == "subscribe")
