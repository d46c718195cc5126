"""DKIM signatures (RFC 6376), with the checks that dkimpy leaves to its caller."""

import logging
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import dkim
from dkim.util import InvalidTagValueList, parse_tag_value

from nomicbot.live.proof.keys import Dns, DnsTrouble
from nomicbot.mail.fields import Headers
from nomicbot.mail.mime import head
from nomicbot.times import HOUR

MEANINGFUL = (
    *("from", "to", "cc", "date", "subject", "message-id", "in-reply-to", "references", "list-id"),
    *("content-type", "content-transfer-encoding", "content-disposition"),
)
"""The headers that bear on what a message does."""

_MOST_READ = 12
_MOST_VERIFIED = 3
_LONGEST_SIGNATURE = 4096
_BARE_CR = re.compile(rb"\r(?!\n)")
_SPACES = re.compile(rb"[ \t]{32,}")
_MOST_SPACE_WORK = 20_000_000
_CLOCKS_DIFFER_BY = 10 * HOUR

QUIET = logging.Logger("dkim", logging.CRITICAL)
"""dkimpy logs what a forger wrote."""
FAILURES = (dkim.DKIMException, ValueError, LookupError)
"""What dkimpy raises for a malformed message, signature or key."""


class Signature(NamedTuple):
    position: int
    domain: str
    covers: frozenset[str]
    """The headers that it signs. A signature that cannot be relied on covers none."""
    body_hash: bytes


class Signatures:
    """Those that a message bears. Each costs a look-up, so one is verified only when it would prove something."""

    def __init__(self, raw: bytes, received: int, headers: Headers, dns: Dns) -> None:
        self.raw = raw
        self.headers = headers
        self._received = received
        self._dns = dns

    @cached_property
    def claimed(self) -> list[Signature]:
        """One that is malformed, or past the number that is read, has no domain."""
        tags = [tags_of(value) for _, value in self._fields[:_MOST_READ]]
        tags += [{}] * (len(self.headers.get("dkim-signature", ())) > len(tags))
        return [
            Signature(n, each.get(b"d", b"").decode("latin-1").lower(), covered_by(each), _body_hash(each))
            for n, each in enumerate(tags)
        ]

    @cached_property
    def can_be_verified(self) -> bool:
        return is_unambiguous(self.raw, self.headers) and not _is_costly(self.raw)

    def valid(self, useful: Callable[[Signature], bool]) -> Signature | None:
        """The first useful signature that holds. If none does and one could not be checked, DnsTrouble."""
        candidates = [signature for signature in self.claimed if signature.covers and useful(signature)]
        if not candidates or not self.can_be_verified:
            return None
        trouble = None
        for signature in candidates[:_MOST_VERIFIED]:
            try:
                if self._holds(signature):
                    return signature
            except DnsTrouble as error:
                trouble = error
            except FAILURES:
                continue
        if trouble:
            raise trouble
        return None

    def key(self, name: bytes, timeout: int) -> bytes | None:
        return self._dns(name.decode().lower())

    @cached_property
    def _fields(self) -> list[tuple[bytes, bytes]]:
        if "dkim-signature" not in self.headers:
            return []
        try:
            fields, _ = dkim.rfc822_parse(head(self.raw))
        except FAILURES:
            return []
        return [(name, value) for name, value in fields if name.lower() == b"dkim-signature"]

    def _holds(self, signature: Signature) -> bool:
        field = self._fields[signature.position]
        tags = tags_of(field[1])
        # dkimpy would compare the expiry with the present, and mail that is read after an outage would fail.
        if int(tags.pop(b"x", self._received)) < self._received - _CLOCKS_DIFFER_BY:
            return False
        dkim.validate_signature_fields(tags)
        signed = [name.strip() for name in tags[b"h"].lower().split(b":")]
        return bool(dkim.DKIM(self.raw, logger=QUIET).verify_sig(tags, signed, field, self.key))


def is_unambiguous(raw: bytes, headers: Headers) -> bool:
    """A signature covers the last of two headers and a reader takes the first (RFC 6376 section 8.15)."""
    return all(len(headers.get(name, ())) <= 1 for name in MEANINGFUL) and not _BARE_CR.search(head(raw))


def tags_of(value: bytes) -> dict[bytes, bytes]:
    try:
        return dict(parse_tag_value(value)) if len(value) <= _LONGEST_SIGNATURE else {}
    except InvalidTagValueList:
        return {}


def covered_by(tags: dict[bytes, bytes]) -> frozenset[str]:
    # Anyone can append text to a body signed with l= (section 8.2), and SHA-1 is forbidden (RFC 8301).
    if b"l" in tags or tags.get(b"a") == b"rsa-sha1" or not tags.keys() >= {b"d", b"h", b"bh"}:
        return frozenset()
    return frozenset(name.strip() for name in tags[b"h"].decode("latin-1").lower().split(":"))


def _body_hash(tags: dict[bytes, bytes]) -> bytes:
    return b"".join(tags.get(b"bh", b"").split())


def _is_costly(raw: bytes) -> bool:
    """dkimpy takes time in the square of the length of each run of spaces."""
    return sum((run.end() - run.start()) ** 2 for run in _SPACES.finditer(raw)) > _MOST_SPACE_WORK
