"""Proof that a message came through the list. Anyone can type a List-Id."""

from nomicbot.letter import Letter
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof import seals
from nomicbot.live.proof.seals import Seal
from nomicbot.live.proof.signatures import Signature, Signatures
from nomicbot.live.site import Site, is_within
from nomicbot.mail.fields import Headers, addresses, first, recipients

GOOGLE_GROUPS = "googlegroups.com"
_GROUPS_IO = "groups.io"
_KNOWN_SIGNERS = (GOOGLE_GROUPS, _GROUPS_IO, "lists.sr.ht")
_DELIVERY_HEADERS = ("delivered-to", "x-original-to", "x-delivered-to", "envelope-to", "x-envelope-to", "received")


def signer(site: Site) -> str | None:
    """The domain that signs the list's mail."""
    return site.settings.list_signer or known_signer(site.list_domain)


def known_signer(list_domain: str) -> str | None:
    return next((domain for domain in _KNOWN_SIGNERS if is_within(list_domain, domain)), None)


def is_provable(site: Site) -> bool:
    settings = site.settings
    named = settings.subscribed_as or settings.list_sealer or signer(site)
    return bool(settings.hosts_list or settings.senders == "trusted" or named)


def was_delivered_to(address: str, delivery: Delivery, headers: Headers) -> bool:
    """These headers can be typed too, but only by somebody who knows the address."""
    return address.lower() in delivered_to(delivery, headers)


def delivered_to(delivery: Delivery, headers: Headers) -> list[str]:
    """Its envelope's recipients, as the listener heard them or as mail servers wrote them down."""
    noted = [value for name in _DELIVERY_HEADERS for value in headers.get(name, ())]
    return [*delivery.envelope, *addresses(" ".join(noted))]


def list_seal(site: Site, letter: Letter, signatures: Signatures, received: int) -> Seal | None:
    domain = site.settings.list_sealer
    if not domain or "list-id" not in signatures.headers or not site.is_recent(letter.date, received):
        return None
    seal = seals.valid(signatures, domain)
    return seal if seal and seal.covers >= {"list-id", "from", "date"} else None


def list_signature(site: Site, letter: Letter, signatures: Signatures, received: int) -> Signature | None:
    domain, headers = signer(site), signatures.headers

    def names_the_list(signature: Signature) -> bool:
        # One domain signs for all of a host's lists, and groups.io leaves List-Id unsigned.
        if domain == _GROUPS_IO and "list-id" not in signature.covers:
            signed = signature.covers & {"to", "cc"}
            return any(site.list_address in recipients(first(headers, name)) for name in signed)
        return "list-id" in signature.covers and "list-id" in headers

    if not site.is_recent(letter.date, received):
        return None
    return signatures.valid(lambda signature: signature.domain == domain and names_the_list(signature))
