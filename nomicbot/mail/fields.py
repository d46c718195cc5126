"""The values of header fields: addresses, message ids and dates."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_tz
from functools import lru_cache
from typing import NamedTuple

Headers = Mapping[str, list[str]]
"""Every value of each header, in order, by its name in lower case."""

_ATOM = r'[^\s\x00-\x1f\x7f()<>\[\]:;@\\,"]'
_ADDRESS = rf"{_ATOM}{{1,128}}+@[\w-]{{1,63}}+(?:\.[\w-]{{1,63}}+){{0,12}}+"
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = r"\((?:[^()]|\([^()]*+\))*+\)"
_ANY_ADDRESS = re.compile(rf"(?<!{_ATOM}){_ADDRESS}")
_MAILBOX = re.compile(
    rf"(?P<name>(?:[^<>\"]++|{_QUOTED}|\")*+)<\s*+(?:@[^:<>]++:)?(?P<angled>{_ADDRESS})\s*+>\s*+(?:{_COMMENT})?"
    rf"|(?:(?P<before>{_COMMENT})\s*+)?(?P<bare>{_ADDRESS})\s*+(?P<after>{_COMMENT})?"
)
_LIST_ITEM = re.compile(rf'(?:[^,"]++|{_QUOTED}|")++')
_ASIDE = re.compile(f"{_QUOTED}|{_COMMENT}")
_MESSAGE_ID = re.compile(r"<[^<>\s\x00-\x1f]{1,900}+>")
_LONGEST_MAILBOX = 998


class Mailbox(NamedTuple):
    name: str
    address: str


def first(headers: Headers, name: str) -> str:
    values = headers.get(name)
    return values[0] if values else ""


def mailbox(value: str) -> Mailbox | None:
    """The one well-formed address in a field, or None if it has any other number."""
    return _mailbox(value) if len(value) <= _LONGEST_MAILBOX else None


@lru_cache(maxsize=1024)
def _mailbox(value: str) -> Mailbox | None:
    if not (found := _MAILBOX.fullmatch(value.strip())):
        return None
    name, angled, before, bare, after = found.groups()
    if bare:
        return Mailbox((after or before or "")[1:-1].strip(), bare)
    # Parsers disagree on whom `a@example.org <b@example.org>` names.
    if "@" in name and any(other != angled.lower() for other in addresses(_ASIDE.sub(" ", name))):
        return None
    return Mailbox(name.strip().replace("\\", "").replace('"', "").strip(), angled)


def mailboxes(value: str) -> list[Mailbox]:
    if len(value) > 10 * _LONGEST_MAILBOX:
        return []
    return [found for item in _LIST_ITEM.findall(value) if (found := mailbox(item))]


def addresses(value: str) -> list[str]:
    """Whatever looks like an address, in lower case."""
    return _ANY_ADDRESS.findall(value.lower())


def recipients(value: str) -> list[str]:
    """The addresses of a To or Cc field, leaving out any in display names."""
    if '"' in value or "(" in value:
        return [found.address.lower() for found in mailboxes(value)] or addresses(value)
    return addresses(value)


def message_ids(value: str) -> list[str]:
    return _MESSAGE_ID.findall(value)


def timestamp(value: str) -> int | None:
    """A date as mail has written it since RFC 822. One without a known zone is taken as UTC."""
    try:
        if not (parts := parsedate_tz(value[:200])) or abs(offset := parts[9] or 0) >= 86_400:
            return None
        # Clients of 2000 wrote the year as 100 (RFC 5322 section 4.3).
        year = parts[0] + 1900 * (0 < parts[0] < 1000)
        return int(datetime(year, *parts[1:6], tzinfo=UTC).timestamp()) - offset
    except (ValueError, OverflowError, IndexError):
        return None
