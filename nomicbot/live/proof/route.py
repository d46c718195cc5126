"""Proof that a message came through the list. Anyone can type a List-Id."""

from nomicbot.letter import Letter
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.proof.signatures import Signature, Signatures
from nomicbot.live.site import Site, is_within
from nomicbot.mail.fields import Headers, addresses, first, recipients

GOOGLE_GROUPS = "googlegroups.com"
_GROUPS_IO = "groups.io"
_KNOWN_SIGNERS = (GOOGLE_GROUPS, _GROUPS_IO, "lists.sr.ht")
_DELIVERY_HEADERS = ("delivered-to", "x-original-to", "x-delivered-to", "envelope-to", "x-envelope-to", "received")


def signer(site: Site) -> str | None:
    """The domain that signs the list's mail."""
    return site.settings.list_signer or next((d for d in _KNOWN_SIGNERS if is_within(site.list_domain, d)), None)


def is_provable(site: Site) -> bool:
    settings = site.settings
    return bool(settings.hosts_list or settings.senders == "trusted" or settings.subscribed_as or signer(site))


def was_delivered_to(address: str, delivery: Delivery, headers: Headers) -> bool:
    """These headers can be typed too, but only by somebody who knows the address."""
    address = address.lower()
    return address in delivery.envelope or any(
        address in addresses(value) for name in _DELIVERY_HEADERS for value in headers.get(name, ())
    )


def list_signature(
    site: Site, letter: Letter, headers: Headers, signatures: Signatures, received: int
) -> Signature | None:
    domain = signer(site)

    def names_the_list(signature: Signature) -> bool:
        # One domain signs for all of a host's lists, and groups.io leaves List-Id unsigned.
        if domain == _GROUPS_IO and "list-id" not in signature.covers:
            signed = signature.covers & {"to", "cc"}
            return any(site.list_address in recipients(first(headers, name)) for name in signed)
        return "list-id" in signature.covers and "list-id" in headers

    if not letter.listed or not site.is_recent(letter.date, received):
        return None
    return signatures.valid(lambda signature: signature.domain == domain and names_the_list(signature))
