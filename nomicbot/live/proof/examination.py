"""All that can be learnt from a message without the game. It may wait on the DNS, so the desk never does it."""

import hashlib
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from nomicbot.letter import Letter, person
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof import route
from nomicbot.live.proof.author import Claim
from nomicbot.live.proof.keys import Dns, DnsTrouble
from nomicbot.live.proof.signatures import MEANINGFUL, Signatures
from nomicbot.live.site import Site, domain_of
from nomicbot.mail import mime
from nomicbot.mail.fields import addresses
from nomicbot.mail.parse import Unreadable, headers, parse
from nomicbot.prereading import identity

log = logging.getLogger(__name__)

AuthorProof = Literal[
    "trusted", "signature", "host", "list", "seal", "personal address", "copy", "player's post", "reply"
]


@dataclass
class Examined:
    delivery: Delivery
    letter: Letter
    author: AuthorProof | None = None
    route: str | None = None
    """How it is known to have come through the list: trusted, hosted, secret address, signature or seal."""
    fault: str | None = None
    """Why it cannot be read. The letter then holds no more than its headers give."""
    undecided: Literal["author", "route"] | None = None
    """What the DNS might have proved, had it answered."""
    seal: str | None = None
    """What its author's signature fixes, whether or not that still holds."""
    loose: bool = False
    """The signature that proves it leaves out a header that matters, so this could be an altered replay."""
    signs_to: Literal["no", "so it claims"] | None = None
    """For a sealed post: whether its author's signature covers To, if it does not or if the proof rests on that."""

    @cached_property
    def identity(self) -> str:
        """The same for the direct copy and the list's copy."""
        return f"{identity(self.letter):x}"

    @cached_property
    def fingerprint(self) -> str:
        """The same only when a server offers the very same delivery again."""
        return digest(hashlib.sha256(self.delivery.raw).hexdigest(), *sorted(self.delivery.envelope))

    @property
    def public(self) -> bool:
        return self.route is not None

    @property
    def verdict(self) -> str:
        return f"author: {self.author or 'unproved'}; route: {self.route or 'private'}"


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:32]


def examine(delivery: Delivery, site: Site, dns: Dns) -> Examined:
    try:
        if delivery.oversize:
            raise Unreadable(f"The message is larger than the limit of {site.settings.max_message_kb:,} KB.")
        examined = Examined(delivery, parse(delivery.raw, site.list_address))
        if examined.letter.inert == "automatic" and _is_unsubscribe_button(examined, site):
            examined.letter = replace(examined.letter, inert=None, lines=[], other_lines=None)
        if not examined.letter.inert and (delivery.null_sender or _has_looped(examined, site)):
            examined.letter.inert = "automatic"
        if examined.letter.inert == "doubtful author" and not examined.letter.listed:
            raise Unreadable("The message has no single From address.")
        _prove(examined, site, dns)
    except Unreadable as error:
        return _unreadable(delivery, site, dns, str(error))
    except Exception as error:
        log.exception("A message tripped a bug.")
        return Examined(delivery, Letter(message_id="", author=""), fault=bug(error))
    return examined


def bug(error: Exception) -> str:
    return f"The message tripped a bug ({type(error).__name__}); the log has the details."


def _unreadable(delivery: Delivery, site: Site, dns: Dns, fault: str) -> Examined:
    """Its headers may still prove who sent it and how, which a ruling on it needs."""
    examined = Examined(delivery, Letter(message_id="", author=""), fault=fault)
    with suppress(Unreadable):
        examined.letter = parse(mime.head(delivery.raw), site.list_address)
        if examined.letter.author and not delivery.oversize:
            _prove(examined, site, dns)
    examined.undecided = None
    return examined


def _is_unsubscribe_button(examined: Examined, site: Site) -> bool:
    """Apple Mail marks what its button sends as an automatic reply. The subject is the one that the list gave it."""
    return (
        site.settings.hosts_list
        and examined.letter.subject.lower() == "unsubscribe"
        and "x-apple-unsubscribe" in headers(examined.delivery.raw)
    )


def _has_looped(examined: Examined, site: Site) -> bool:
    if not site.settings.hosts_list or not examined.letter.listed:
        return False
    fields = headers(examined.delivery.raw)
    return site.list_address in addresses(" ".join([*fields.get("x-loop", ()), *fields.get("from", ())]))


def _prove(examined: Examined, site: Site, dns: Dns) -> None:
    delivery, letter, settings = examined.delivery, examined.letter, site.settings
    if settings.hosts_list and site.list_address in (*letter.recipients, *delivery.envelope):
        examined.route = "hosted"
    if settings.senders == "trusted":
        examined.author = "trusted"
        if letter.listed and not settings.hosts_list:
            examined.route = "trusted"
        return
    if letter.inert not in (None, "hold notice") and not site.is_ours(letter.author):
        return

    fields = headers(delivery.raw)
    signatures = Signatures(delivery.raw, delivery.received, fields, dns)
    claim = Claim(site, delivery, letter, fields, signatures)
    if not settings.hosts_list and letter.listed:
        if settings.subscribed_as and route.was_delivered_to(settings.subscribed_as, delivery, fields):
            examined.route = "secret address"
        for read in (_read_the_lists_signature, _read_the_lists_seal):
            try:
                read(examined, site, claim, signatures)
            except DnsTrouble:
                examined.undecided = "author"
        if examined.undecided and not examined.route:
            examined.undecided = "route"
    if not examined.author:
        _prove_author(examined, claim, present={name for name in MEANINGFUL if name in fields} - {"list-id"})
    if examined.author and examined.undecided == "author":
        examined.undecided = None


def _read_the_lists_signature(examined: Examined, site: Site, claim: Claim, signatures: Signatures) -> None:
    if signed := route.list_signature(site, examined.letter, signatures, examined.delivery.received):
        examined.route = examined.route or "signature"
        examined.author = "list" if claim.has_lists_verdict(signed) else None


def _read_the_lists_seal(examined: Examined, site: Site, claim: Claim, signatures: Signatures) -> None:
    if not (seal := route.list_seal(site, examined.letter, signatures, examined.delivery.received)):
        return
    intact = (
        examined.route == "secret address" or "dkim-signature" in seal.covers or claim.came_straight_from_the_list()
    )
    examined.route = examined.route or "seal"
    if examined.author or not seal.verdict:
        return
    if claim.has_sealed_verdict(seal, intact=intact):
        examined.author = "seal"
        examined.signs_to = "so it claims" if not intact and claim.rests_on_a_signed_to(seal) else None
    if claim.leaves_to_unsigned() and seal.verdict.passes_dmarc(domain_of(examined.letter.author)):
        examined.signs_to = "no"


def _prove_author(examined: Examined, claim: Claim, present: set[str]) -> None:
    letter, aligned = examined.letter, claim.aligned()
    try:
        signature = claim.signature()
    except DnsTrouble:
        signature, trouble = None, True
    else:
        trouble = False
    if signature:
        examined.author = "signature"
    elif claim.has_hosts_verdict():
        examined.author = "host"
    elif trouble:
        examined.undecided = examined.undecided or "author"
    if aligned:
        examined.seal = digest("seal", person(letter.author), letter.date, (signature or aligned[0]).body_hash)
        examined.loose = any(not present <= each.covers for each in ([signature] if signature else aligned))
