"""Unproved mail is held, and acts when its claimed author replies to one request."""

from nomicbot.letter import Letter, person
from nomicbot.live.inbound import admission, errands
from nomicbot.live.inbound.admission import MOST_HELD_FOR_A_STRANGER, admit
from nomicbot.live.office import Office, Rank
from nomicbot.live.proof import addresses
from nomicbot.live.proof.examination import Examined
from nomicbot.live.proof.held import hold, holding, release
from nomicbot.store.post_office import Held, held
from nomicbot.times import HOUR


def request(office: Office, mail: Examined) -> bool:
    """False if a limit refuses it. Talk is not held."""
    letter, now = mail.letter, office.clock()
    known = office.is_known(letter.author)
    if not (errands.read(letter, hosted=office.settings.hosts_list) or office.wants_something(letter, mail.public)):
        if mail.route == "hosted" and known:
            if not office.spend_unproved(mail.delivery.received, stranger=False):
                return False
            admission.forward(office, mail)
        return True
    if copies := office.shelf.about(mail.identity, "author", now):
        if mail.public and not copies[0].route:
            office.shelf.take(copies[0])
            office.shelf.put(holding(copies[0], mail))
        return True
    if not known and office.shelf.count(held.c.address == letter.author, held.c.due >= now) >= MOST_HELD_FOR_A_STRANGER:
        return False
    # A forger knows neither the last request's token nor its Message-ID, so cannot silence anyone this way.
    if office.limits.is_talking_back(letter, mail.delivery.received, lambda: not _requests_cited(office, letter)):
        return True
    if not office.spend_unproved(mail.delivery.received, stranger=not known):
        return False
    wait = max(office.site.cycle, HOUR)
    item = hold(office, "author", letter.author, mail.identity, wait, mail)
    data = {"token": item.token, "letter": letter, "known": known, "public": mail.public, "wait": wait}
    office.limits.note_answer(office.write("confirm_mail", letter.author, Rank.UNPROVED, letter, **data))
    return True


def _requests_cited(office: Office, letter: Letter) -> list[Held]:
    tokens = errands.tokens(letter.subject)
    return office.shelf.find(held.c.token.in_(tokens), held.c.purpose.not_in(["dns", "probe"])) if tokens else []


def take_reply(office: Office, reply: Examined) -> bool:
    """Whether it is a confirmation. A wrong or spent token draws no answer, so guessing teaches nothing."""
    letter, received = reply.letter, reply.delivery.received
    if not errands.tokens(letter.subject):
        return False
    if not (rest := errands.confirmation(letter)):
        if not office.wants_something(letter, reply.public):
            _ask_for_the_word(office, letter, received)
        return False
    for item in _requests_cited(office, letter):
        if person(item.address) != person(letter.author):
            if office.limits.warnings.spend(received, item.token):
                office.write("not_confirmed", item.address, Rank.UNPROVED, late=False)
        elif received > item.due:
            office.shelf.take(item)
            office.write("not_confirmed", item.address, Rank.UNPROVED, letter, late=True)
        else:
            _confirm(office, item, reply, rest)
    return True


def _ask_for_the_word(office: Office, letter: Letter, received: int) -> None:
    """Someone who answers "Yes" must not believe that it has acted. An auto-responder is told just once."""
    for item in _requests_cited(office, letter):
        told = f"asked for the word {item.token}"
        if person(item.address) == person(letter.author) and received <= item.due and office.marks.add(told, "once"):
            office.write("not_confirmed", item.address, Rank.UNPROVED, token=item.token)


def _confirm(office: Office, item: Held, reply: Examined, rest: Letter) -> None:
    received = reply.delivery.received
    if item.purpose == "author":
        admit(office, release(office, item, "reply"), received)
    elif item.purpose == "admission":
        admission.approve(office, item, received)
    else:
        addresses.add(office, item)
    if office.speaker.acts(rest, reply.public):
        admit(office, Examined(reply.delivery, rest, "reply", reply.route))
