"""What becomes of each message that arrives."""

import logging

from nomicbot.letter import person
from nomicbot.live.hosted import bounces
from nomicbot.live.inbound import errands
from nomicbot.live.inbound.admission import admit, proof_key
from nomicbot.live.office import Office, Rank
from nomicbot.live.outbound import delays
from nomicbot.live.proof import confirmation
from nomicbot.live.proof.examination import Examined, digest
from nomicbot.live.proof.held import hold, release
from nomicbot.speaker import Arrival
from nomicbot.store.post_office import Held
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
    elif not (letter.inert or confirmation.take_reply(office, mail)):
        return _consider(office, mail)
    return True


def _set_aside(office: Office, mail: Examined) -> bool:
    letter, (raw, received, *_) = mail.letter, mail.delivery
    known = office.is_known(letter.author)
    if not office.limits.unreadable.spend(received, "known" if known else "stranger"):
        office.alert("unreadable")
        return False
    _weigh(office, mail)
    # A post that the hosted list cannot read is not passed on, so nobody has seen it.
    proved = Arrival(raw, letter, received, mail.public and mail.route != "hosted") if mail.author and known else None
    office.speaker.set_aside(raw, received, str(mail.fault), proved, claimed=letter)
    if known and not (letter.inert or proved):
        office.write("unread", office.speaker.mailer.address(letter.author), Rank.UNPROVED, letter, reason=mail.fault)
    return True


def _consider(office: Office, mail: Examined, confirmed: int | None = None) -> bool:
    # Anyone can replay a signed message, so a repeat costs its author nothing.
    if any(office.marks.get(proof_key(mail, public)) for public in (True, mail.public or mail.undecided == "route")):
        return True
    _weigh(office, mail)
    letter = mail.letter
    if mail.undecided == "route" or (mail.undecided and not mail.author):
        if not office.spend_unproved(mail.delivery.received, stranger=not office.is_known(letter.author)):
            return False
        hold(office, "dns", letter.author, mail.identity, _FIRST_DNS_RETRY, mail)
        return True
    if letter.listed and not mail.public and not office.settings.hosts_list and office.is_known(letter.author):
        office.alert("route")
    if not mail.author:
        return confirmation.request(office, mail)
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
            office.write("too_many", office.speaker.mailer.address(letter.author), Rank.ANSWER, letter)
    return False
