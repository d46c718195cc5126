"""Which domains belong to one organisation, as DMARC reckons it (RFC 7489 section 3.2)."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


def organisation(domain: str) -> str | None:
    """example.co.uk for mail.example.co.uk, and None for a public suffix such as co.uk."""
    return _suffixes().privatesuffix(domain)


def are_related(one: str, other: str) -> bool:
    return one == other or (organisation(one) or one) == (organisation(other) or other)


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
