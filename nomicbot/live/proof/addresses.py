"""A player adds an address by proving both: the old one in asking, and the new one in replying."""

from nomicbot.letter import Letter, person
from nomicbot.live.hosted import members
from nomicbot.live.office import Office, Rank
from nomicbot.live.proof.held import hold
from nomicbot.store.post_office import Held, Purpose, held
from nomicbot.times import DAY

_MOST_WAITING = 5


def ask(office: Office, letter: Letter, purpose: Purpose, address: str) -> None:
    if not (refusal := _refusal(office, letter.author, address)):
        request = hold(office, purpose, address, person(letter.author), DAY)
        office.write("confirm_address", address, Rank.UNPROVED, token=request.token, player=letter.author)
    office.answer("address_asked", letter, address=address, refusal=refusal)


def _refusal(office: Office, player: str, address: str) -> str | None:
    if not office.speaker.is_player(player):
        return "not a player"
    if office.site.is_ours(address):
        return "ours"
    waiting = office.shelf.count(held.c.about == person(player), held.c.due >= office.clock())
    return "too many" if waiting >= _MOST_WAITING else None


def add(office: Office, request: Held) -> None:
    office.shelf.take(request)
    old, primary = office.speaker.mailer.address(request.about), request.purpose == "primary address"
    added = office.speaker.add_address(request.about, request.address, office.clock(), primary)
    if added and primary:
        members.move(office, old, request.address)
    for address in dict.fromkeys([old, request.address]):
        office.write("address_added", address, Rank.ANSWER, added=added, primary=primary, address=request.address)
