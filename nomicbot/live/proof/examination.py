"""All that can be learnt from a message without the game. It may wait on the DNS, so the desk never does it."""

import hashlib
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nomicbot.letter import Letter, person
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof import route
from nomicbot.live.proof.author import Claim
from nomicbot.live.proof.keys import Dns, DnsTrouble
from nomicbot.live.proof.signatures import MEANINGFUL, Signatures
from nomicbot.live.site import Site
from nomicbot.mail import mime
from nomicbot.mail.fields import addresses
from nomicbot.mail.parse import Unreadable, headers, parse
from nomicbot.prereading import identity

log = logging.getLogger(__name__)

AuthorProof = Literal["trusted", "signature", "host", "list", "copy", "player's post", "reply"]


@dataclass
class Examined:
    delivery: Delivery
    letter: Letter
    author: AuthorProof | None = None
    route: str | None = None
    """How it is known to have come through the list: trusted, hosted, secret address or signature."""
    fault: str | None = None
    """Why it cannot be read. The letter then holds no more than its headers give."""
    undecided: Literal["author", "route"] | None = None
    """What the DNS might have proved, had it answered."""
    seal: str | None = None
    """What its author's signature fixes, whether or not that still holds."""
    loose: bool = False
    """The signature that proves it leaves out a header that matters, so this could be an altered replay."""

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
    signatures = Signatures(delivery.raw, fields, dns)
    claim = Claim(site, delivery, letter, fields, signatures)
    if not settings.hosts_list:
        if (
            letter.listed
            and settings.subscribed_as
            and route.was_delivered_to(settings.subscribed_as, delivery, fields)
        ):
            examined.route = "secret address"
        try:
            if signed := route.list_signature(site, letter, fields, signatures, delivery.received):
                examined.route = examined.route or "signature"
                examined.author = "list" if claim.has_lists_verdict(signed) else None
        except DnsTrouble:
            examined.undecided = None if examined.route else "route"
    if not examined.author:
        _prove_author(examined, claim, present={name for name in MEANINGFUL if name in fields} - {"list-id"})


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
