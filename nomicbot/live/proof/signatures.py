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

# dkimpy logs what a forger wrote.
_QUIET = logging.Logger("dkim", logging.CRITICAL)


class Signature(NamedTuple):
    position: int
    domain: str
    covers: frozenset[str]
    body_hash: bytes


class Signatures:
    """Those that a message bears. Each costs a look-up, so one is verified only when it would prove something."""

    def __init__(self, raw: bytes, headers: Headers, dns: Dns) -> None:
        self._raw = raw
        self._headers = headers
        self._dns = dns

    @cached_property
    def claimed(self) -> list[Signature]:
        if "dkim-signature" not in self._headers:
            return []
        try:
            fields, _ = dkim.rfc822_parse(head(self._raw))
        except (dkim.DKIMException, IndexError):
            return []
        values = [value for name, value in fields if name.lower() == b"dkim-signature"]
        return [found for position, value in enumerate(values[:_MOST_READ]) if (found := _read(position, value))]

    def valid(self, useful: Callable[[Signature], bool]) -> Signature | None:
        """The first useful signature that holds. If none does and one could not be checked, DnsTrouble."""
        candidates = [signature for signature in self.claimed if useful(signature)][:_MOST_VERIFIED]
        if not candidates or not is_unambiguous(self._raw, self._headers) or _is_costly(self._raw):
            return None
        trouble = None
        for signature in candidates:
            try:
                if dkim.DKIM(self._raw, logger=_QUIET).verify(signature.position, self._key):
                    return signature
            except DnsTrouble as error:
                trouble = error
            except (dkim.DKIMException, ValueError, LookupError):
                continue
        if trouble:
            raise trouble
        return None

    def _key(self, name: bytes, timeout: int) -> bytes | None:
        return self._dns(name.decode().lower())


def is_unambiguous(raw: bytes, headers: Headers) -> bool:
    """A signature covers the last of two headers and a reader takes the first (RFC 6376 section 8.15)."""
    return all(len(headers.get(name, ())) <= 1 for name in MEANINGFUL) and not _BARE_CR.search(head(raw))


def _read(position: int, value: bytes) -> Signature | None:
    try:
        tags = parse_tag_value(value) if len(value) <= _LONGEST_SIGNATURE else {}
    except InvalidTagValueList:
        return None
    # Anyone can append text to a body signed with l= (section 8.2), and SHA-1 is forbidden (RFC 8301).
    if b"l" in tags or tags.get(b"a") == b"rsa-sha1" or not tags.keys() >= {b"d", b"h", b"bh"}:
        return None
    covers = frozenset(name.strip() for name in tags[b"h"].decode("latin-1").lower().split(":"))
    return Signature(position, tags[b"d"].decode("latin-1").lower(), covers, b"".join(tags[b"bh"].split()))


def _is_costly(raw: bytes) -> bool:
    """dkimpy takes time in the square of the length of each run of spaces."""
    return sum((run.end() - run.start()) ** 2 for run in _SPACES.finditer(raw)) > _MOST_SPACE_WORK
