"""Mail whose author is proved: it goes to the game, to the hosted list, or to the post office itself."""

import logging

from nomicbot.engine import roster
from nomicbot.letter import person
from nomicbot.live import errands, members
from nomicbot.live.errands import Errand
from nomicbot.live.examination import Examined
from nomicbot.live.forwarding import forwarded
from nomicbot.live.held import hold, release
from nomicbot.live.office import Office, Rank
from nomicbot.live.packing import pack_for_members
from nomicbot.speaker import Arrival
from nomicbot.store.post_office import Held, held
from nomicbot.times import DAY, WEEK

log = logging.getLogger(__name__)

MOST_HELD_FOR_A_STRANGER = 5


def proof_key(mail: Examined, public: bool) -> str:
    """Its mark says that this copy has been admitted, and whether it was addressed to the list."""
    return f"{mail.identity} {'public' if public else 'private'}"


def admit(office: Office, mail: Examined, confirmed: int | None = None) -> None:
    letter, hosted = mail.letter, office.settings.hosts_list
    author, errand = letter.author, errands.read(letter, hosted=hosted)
    if (mail.route == "hosted" or (errand and errand.kind == "subscribe")) and not members.is_admitted(office, author):
        _ask_the_operator(office, mail, errand)
        return
    is_first_copy = not office.marks.get(proof_key(mail, not mail.public))
    addressed = mail.public or office.site.list_address in letter.recipients
    if not office.marks.add(proof_key(mail, mail.public), "list" if addressed else "speaker"):
        return
    if members.status(office, letter.author) == "bouncing":
        members.set_status(office, letter.author, "subscribed")
    if errand:
        if is_first_copy:
            _run(office, mail, errand)
        letter = errand.rest
        if not office.speaker.acts(letter, mail.public):
            return
    raw, received, *_ = mail.delivery
    if not mail.public and office.limits.is_talking_back(
        letter, received, lambda: office.wants_something(letter, False)
    ):
        log.warning("%r seems to be an automatic responder, and is not answered.", letter.author)
        office.unanswered.add(letter.message_id)
    joining = hosted and not office.speaker.is_player(letter.author)
    office.speaker.receive(Arrival(raw, letter, received, mail.public, confirmed), office.clock())
    if joining and office.speaker.is_player(letter.author):
        members.set_status(office, letter.author, "subscribed")
    if mail.route == "hosted":
        forward(office, mail)


def forward(office: Office, mail: Examined) -> None:
    if office.marks.add(f"{mail.identity} forwarded", mail.verdict):
        letter, now = mail.letter, office.clock()
        # A display name is whatever its sender likes, so a player goes by eir nickname.
        nickname = roster.at(office.store.kernel.state, letter.author)
        names = {"nickname": nickname, "address": letter.author, "proved": bool(mail.author)}
        name = office.speaker.desk.render("live/list_sender", now, site=office.site, **names)
        copy = forwarded(mail.delivery.raw, letter, office.site, name, now)
        pack_for_members(office, Rank.POST if mail.author else Rank.UNPROVED, copy)


def approve(office: Office, request: Held, time: int) -> None:
    """The operator has let a stranger in."""
    waiting = [release(office, item, "reply") for item in office.shelf.about(request.about, "admission", time)]
    address = waiting[0].letter.author
    members.set_status(office, address, "subscribed", approve=True)
    office.write("invitation", address, Rank.ANSWER, invited=False)
    for mail in waiting:
        admit(office, mail, time)


def add_address(office: Office, request: Held) -> None:
    """The new address has answered, and the old one was proved when it asked."""
    office.shelf.take(request)
    old, primary = office.speaker.desk.address(request.about), request.purpose == "primary address"
    added = office.speaker.add_address(request.about, request.address, office.clock(), primary)
    if added and primary:
        members.move(office, old, request.address)
    for address in dict.fromkeys([old, request.address]):
        office.write("address_added", address, Rank.ANSWER, added=added, primary=primary, address=request.address)


def _run(office: Office, mail: Examined, errand: Errand) -> None:
    letter, now = mail.letter, office.clock()
    if errand.kind in ("subscribe", "unsubscribe"):
        if errand.kind == "subscribe" or members.status(office, letter.author):
            members.set_status(office, letter.author, "subscribed" if errand.kind == "subscribe" else "left")
        office.answer("subscription", letter, subscribed=errand.kind == "subscribe")
        return
    pending = office.shelf.count(held.c.about == letter.author, held.c.due >= now)
    refusal = (
        "not a player" if not office.speaker.is_player(letter.author)
        else "ours" if office.site.is_ours(errand.address)
        else "too many" if pending >= MOST_HELD_FOR_A_STRANGER
        else None
    )  # fmt: skip
    if not refusal:
        request = hold(office, errand.kind, errand.address, letter.author, DAY)
        office.write("confirm_address", errand.address, Rank.UNPROVED, token=request.token, player=letter.author)
    office.answer("address_asked", letter, address=errand.address, refusal=refusal)


def _ask_the_operator(office: Office, mail: Examined, errand: Errand | None) -> None:
    letter, operator, now = mail.letter, office.settings.operator, office.clock()
    waiting = office.shelf.about(person(letter.author), "admission", now)
    if errand and errand.kind == "unsubscribe":
        return
    if len(waiting) >= MOST_HELD_FOR_A_STRANGER or not office.limits.spend_unproved(now, stranger=True):
        return
    if operator:
        request = hold(office, "admission", operator, person(letter.author), WEEK, mail)
        if not waiting:
            office.write("confirm_admission", operator, Rank.UNPROVED, token=request.token, letter=letter)
    # Spam is signed too, and is not answered.
    if not waiting and (errand or office.speaker.acts(letter, public=True)):
        office.answer("not_admitted", letter, asked=bool(operator))
