"""What becomes of each message that arrives."""

import logging

from nomicbot.letter import Letter, person
from nomicbot.live import admission, bounces, delays, errands
from nomicbot.live.admission import MOST_HELD_FOR_A_STRANGER, admit, proof_key
from nomicbot.live.examination import Examined, digest
from nomicbot.live.held import hold, holding, release
from nomicbot.live.office import Office, Rank
from nomicbot.store.post_office import Held, held
from nomicbot.times import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

_FIRST_DNS_RETRY = 2
_LONGEST_DNS_PAUSE = 5 * MINUTE
_DNS_PATIENCE = {"author": HOUR, "route": DAY}


def take(office: Office, batch: list[Examined]) -> list[bool]:
    """For each message, False if a limit refuses it."""
    keys = [(mail.fingerprint, proof_key(mail, True), proof_key(mail, False), mail.seal) for mail in batch]
    office.marks.load([key for some in keys for key in some if key])
    taken = []
    for mail in batch:
        taken.append(bool(office.marks.get(mail.fingerprint)) or _sort(office, mail))
        if taken[-1]:
            office.marks.add(mail.fingerprint, mail.verdict)
    return taken


def retry(office: Office, item: Held, mail: Examined) -> None:
    """A message that waited for the DNS has been examined again."""
    now = office.clock()
    age = now - item.received
    office.shelf.take(item)
    if mail.undecided and age < _DNS_PATIENCE[mail.undecided]:
        office.shelf.put(item._replace(due=now + min(max(age, _FIRST_DNS_RETRY), _LONGEST_DNS_PAUSE)))
        return
    if mail.undecided:
        office.alert("dns", address=mail.letter.author)
        mail.undecided = None
    if mail.fault:
        _set_aside(office, mail)
    else:
        _consider(office, mail, _unless_prompt(office, mail, now))


def _sort(office: Office, mail: Examined) -> bool:
    letter = mail.letter
    if mail.fault:
        return _set_aside(office, mail)
    if office.site.is_ours(letter.author):
        office.marks.add(digest(letter.message_id), mail.verdict)
        delays.came_back(office, mail)
    elif letter.inert == "hold notice":
        delays.held(office, mail)
    elif letter.inert == "bounce":
        bounces.bounced(office, mail)
    elif letter.inert in ("digest", "list notice") or (letter.inert == "doubtful author" and letter.listed):
        office.alert(letter.inert, subject=letter.subject)
    elif not (letter.inert or _is_confirmation(office, mail)):
        return _consider(office, mail)
    return True


def _set_aside(office: Office, mail: Examined) -> bool:
    letter, (raw, received, *_) = mail.letter, mail.delivery
    known = office.is_known(letter.author)
    if not office.limits.unreadable.spend(received, "known" if known else "stranger"):
        office.alert("unreadable")
        return False
    office.speaker.set_aside(raw, received, str(mail.fault))
    if known and not letter.inert:
        office.write("unread", office.speaker.desk.address(letter.author), Rank.UNPROVED, letter, reason=mail.fault)
    return True


def _consider(office: Office, mail: Examined, confirmed: int | None = None) -> bool:
    # Anyone can replay a signed message, so a repeat costs its author nothing.
    if any(office.marks.get(proof_key(mail, public)) for public in (True, mail.public or mail.undecided == "route")):
        return True
    _weigh(office, mail)
    letter = mail.letter
    if mail.undecided == "route" or (mail.undecided and not mail.author):
        if not _spend_unproved(office, mail, stranger=not office.is_known(letter.author)):
            return False
        hold(office, "dns", letter.author, mail.identity, _FIRST_DNS_RETRY, mail)
        return True
    if letter.listed and not mail.public and not office.settings.hosts_list and office.is_known(letter.author):
        office.alert("route")
    if not mail.author:
        return _hold_unproved(office, mail)
    if not _spend_senders_allowance(office, mail):
        return False
    if mail.author != "trusted":
        _release_other_copy(office, mail)
    admit(office, mail, confirmed)
    return True


def _weigh(office: Office, mail: Examined) -> None:
    """Add what the game knows to what the message itself proves."""
    letter, settings = mail.letter, office.settings
    if mail.seal:
        office.marks.add(mail.seal, mail.identity)
        if mail.loose and mail.author in ("signature", "host") and office.marks.get(mail.seal) != mail.identity:
            mail.author = None
    if mail.author or not mail.public:
        return
    if office.marks.get(proof_key(mail, False)) == "list":
        mail.author = "copy"
    elif settings.senders == "list" and office.speaker.is_player(letter.author):
        # That is too weak a word on which to change an address.
        mail.author = None if errands.read(letter, hosted=settings.hosts_list) else "player's post"


def _release_other_copy(office: Office, mail: Examined) -> None:
    """A proved copy proves the one that is held, if it was meant for the list."""
    received = mail.delivery.received
    for item in office.shelf.about(mail.identity, "author", received):
        copy = release(office, item, "copy")
        if copy.public and not mail.public and office.site.list_address in mail.letter.recipients:
            admit(office, copy, _unless_prompt(office, copy, received))


def _unless_prompt(office: Office, mail: Examined, proved: int) -> int | None:
    """Mail acts when it is proved, or else a sender could choose later whether e had sent it."""
    return proved if proved - mail.delivery.received > office.settings.date_tolerance else None


def _spend_senders_allowance(office: Office, mail: Examined) -> bool:
    letter, received = mail.letter, mail.delivery.received
    # New addresses cost nothing, so strangers who write in private share one allowance.
    sender = person(letter.author) if mail.public or office.is_known(letter.author) else ""
    if office.limits.messages.spend(received, sender):
        return True
    if office.limits.warnings.spend(received, f"messages {sender}"):
        log.warning("%r has sent more messages than an hour allows.", letter.author)
        # A server that delivers to the listener is told instead, and will try again.
        if not mail.delivery.envelope:
            office.write("too_many", office.speaker.desk.address(letter.author), Rank.ANSWER, letter)
    return False


def _spend_unproved(office: Office, mail: Examined, *, stranger: bool) -> bool:
    if office.limits.spend_unproved(mail.delivery.received, stranger=stranger):
        return True
    office.alert("unproved")
    return False


def _hold_unproved(office: Office, mail: Examined) -> bool:
    letter, now = mail.letter, office.clock()
    known = office.is_known(letter.author)
    if not (errands.read(letter, hosted=office.settings.hosts_list) or office.wants_something(letter, mail.public)):
        if mail.route == "hosted" and known:
            if not _spend_unproved(office, mail, stranger=False):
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
    if not _spend_unproved(office, mail, stranger=not known):
        return False
    wait = max(office.site.cycle, HOUR)
    item = hold(office, "author", letter.author, mail.identity, wait, mail)
    data = {"token": item.token, "letter": letter, "known": known, "public": mail.public, "wait": wait}
    office.limits.note_answer(office.write("confirm_mail", letter.author, Rank.UNPROVED, letter, **data))
    return True


def _requests_cited(office: Office, letter: Letter) -> list[Held]:
    tokens = errands.tokens(letter.subject)
    return office.shelf.find(held.c.token.in_(tokens), held.c.purpose.not_in(["dns", "probe"])) if tokens else []


def _is_confirmation(office: Office, reply: Examined) -> bool:
    """A token that is wrong or spent draws no answer, so there is nothing to learn by guessing."""
    letter, received = reply.letter, reply.delivery.received
    if not errands.tokens(letter.subject) or not (rest := errands.confirmation(letter)):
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


def _confirm(office: Office, item: Held, reply: Examined, rest: Letter) -> None:
    received = reply.delivery.received
    if item.purpose == "author":
        admit(office, release(office, item, "reply"), received)
    elif item.purpose == "admission":
        admission.approve(office, item, received)
    else:
        admission.add_address(office, item)
    if office.speaker.acts(rest, reply.public):
        admit(office, Examined(reply.delivery, rest, "reply", reply.route))
