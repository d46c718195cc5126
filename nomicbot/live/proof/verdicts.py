"""What a mail server recorded of a message's SPF, DKIM and DMARC (RFC 8601), and which records are its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import authres

from nomicbot.live.site import is_within
from nomicbot.mail.mime import head

_LONGEST = 8192
_CHECKS = frozenset({"spf", "dkim", "dmarc"})
_FIELD = re.compile(rb"^authentication-results:(.*+(?:\n[ \t].*+)*+)\n?", re.IGNORECASE | re.MULTILINE)
_NAMELESS = re.compile(r"[\w-]+=")
_MICROSOFT = ("outlook.com", "office365.com", "microsoft.com")
_FASTMAILS_FIRST_CHECKS = frozenset({"x-csa", "x-me-sender", "x-ptr"})
_MOST_STACKED = 6


class Result(NamedTuple):
    method: str
    passed: bool
    properties: dict[str, str]
    """By a name such as header.from, and in lower case."""


class Verdict(NamedTuple):
    host: str
    """Who says so. It is empty in Microsoft's, which leave the name out."""
    results: list[Result]

    @property
    def methods(self) -> set[str]:
        return {result.method for result in self.results}

    @property
    def envelope_sender(self) -> str:
        """The address that SPF was asked about, or only its domain, or nothing."""
        return next((result.properties.get("smtp.mailfrom", "") for result in self.of("spf")), "")

    def of(self, method: str) -> list[Result]:
        return [result for result in self.results if result.method == method]

    def passes(self, method: str) -> bool:
        """A second result could be the sender's, smuggled in through something that the host quotes."""
        return [result.passed for result in self.of(method)] == [True]

    def passes_dmarc(self, domain: str) -> bool:
        return self.passes("dmarc") and self.of("dmarc")[0].properties.get("header.from") == domain


def read(value: str) -> Verdict | None:
    """None if it is malformed."""
    if len(value) > _LONGEST:
        return None
    value = " ".join(value.split()).rstrip("; ")
    nameless = _NAMELESS.match(value)
    try:
        header = authres.AuthenticationResultsHeader.parse_value(f"nameless; {value}" if nameless else value)
    except (authres.AuthResError, RecursionError):
        return None
    results = [
        Result(
            result.method,
            result.result == "pass",
            {f"{each.type}.{each.name}": str(each.value).lower() for each in result.properties},
        )
        for result in header.results
        if hasattr(result, "method")
    ]
    return Verdict("" if nameless else str(header.authserv_id).lower(), results)


def topmost(raw: bytes) -> Verdict | None:
    """The verdict of the last host that gave one. What stands below it may have come with the message.

    Fastmail spreads its verdict over a run of headers, which ends with the one on SPF, DKIM and DMARC.
    """
    run = _run_of_headers(raw)
    verdict = next(run, None)
    if not verdict or not verdict.methods & _FASTMAILS_FIRST_CHECKS:
        return verdict
    while not verdict.methods & _CHECKS and (below := next(run, None)) and below.host == verdict.host:
        verdict = below
    return verdict


def is_by(verdict: Verdict, host: str) -> bool:
    """Any other host would let a nameless header through, since it deletes only those that claim its name."""
    return is_within(verdict.host, host) if verdict.host else any(is_within(host, name) for name in _MICROSOFT)


def _run_of_headers(raw: bytes) -> Iterator[Verdict | None]:
    # They are read undecoded, since an encoded word in the envelope's sender could spell out a result.
    section = head(raw)
    found = _FIELD.search(section)
    for _ in range(_MOST_STACKED):
        if not found:
            return
        yield read(found[1].decode("latin-1"))
        found = _FIELD.match(section, found.end())
