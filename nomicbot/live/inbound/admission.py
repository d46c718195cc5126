"""Mail whose author is proved: it goes to the game, to the hosted list, or to the post office itself."""

import logging
from functools import partial

from nomicbot.engine import roster
from nomicbot.letter import person
from nomicbot.live.hosted import members
from nomicbot.live.hosted.forwarding import forwarded
from nomicbot.live.inbound import errands
from nomicbot.live.inbound.errands import Errand
from nomicbot.live.office import Office, Rank
from nomicbot.live.outbound.packing import pack_for_members
from nomicbot.live.proof import addresses
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import hold, release
from nomicbot.speaker import Arrival
from nomicbot.store.post_office import Held
from nomicbot.times import WEEK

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
    wants_something = partial(office.wants_something, letter, public=False)
    if not mail.public and office.limits.is_talking_back(letter, received, wants_something):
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
        name = office.speaker.mailer.render("live/list_sender", now, site=office.site, **names)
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


def _run(office: Office, mail: Examined, errand: Errand) -> None:
    letter = mail.letter
    if errand.kind in ("subscribe", "unsubscribe"):
        if errand.kind == "subscribe" or members.status(office, letter.author):
            members.set_status(office, letter.author, "subscribed" if errand.kind == "subscribe" else "left")
        office.answer("subscription", letter, subscribed=errand.kind == "subscribe")
    else:
        addresses.ask(office, letter, errand.kind, errand.address)


def _ask_the_operator(office: Office, mail: Examined, errand: Errand | None) -> None:
    letter, operator, now = mail.letter, office.settings.operator, office.clock()
    waiting = office.shelf.about(person(letter.author), "admission", now)
    if errand and errand.kind == "unsubscribe":
        return
    if len(waiting) >= MOST_HELD_FOR_A_STRANGER or not office.spend_unproved(now, stranger=True):
        return
    if operator:
        request = hold(office, "admission", operator, person(letter.author), WEEK, mail)
        if not waiting:
            office.write("confirm_admission", operator, Rank.UNPROVED, token=request.token, letter=letter)
    # Spam is signed too, and is not answered.
    if not waiting and (errand or office.speaker.acts(letter, public=True)):
        office.answer("not_admitted", letter, asked=bool(operator))
