"""What a mail server recorded of a message's SPF, DKIM and DMARC (RFC 8601), and which records are its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomicbot.live.site import is_within
from nomicbot.mail.mime import head

_LONGEST = 8192
_CHECKS = frozenset({"spf", "dkim", "dmarc"})
_FIELD = re.compile(rb"^authentication-results:(.*+(?:\n[ \t].*+)*+)\n?", re.IGNORECASE | re.MULTILINE)
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(rf'{_QUOTED}|\\.|[^"\\();]++|.')
_PAIR = re.compile(rf'(?<![^ ])([\w.-]++)(?:/\d++)? *+= *+((?:{_QUOTED}|[^ "])*+)')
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
    """None if it is malformed. Microsoft's and Fastmail's stray from the RFC, and the library authres refuses them."""
    items = _items(" ".join(value.lower().split())) if len(value) <= _LONGEST else None
    if not items:
        return None
    host = "" if _PAIR.match(items[0]) else items.pop(0).partition(" ")[0]
    results = []
    for item in filter(_PAIR.match, items):
        (method, result), *pairs = _PAIR.findall(item)
        properties = {name: written.replace('"', "") for name, written in pairs}
        results.append(Result(method, result == "pass" and len(properties) == len(pairs), properties))
    return Verdict(host, results)


def _items(value: str) -> list[str] | None:
    """What stands between the semicolons, less comments."""
    items: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(value):
        # A comment may quote the envelope's sender, whose own quotes could hide the comment's end.
        if token == '"' or (token == ")" and not depth) or (depth and token.startswith('"') and ")" in token):
            return None
        if token in ("(", ")"):
            depth += 1 if token == "(" else -1
            items[-1].append(" ")
        elif token == ";" and not depth:
            items.append([])
        elif not depth:
            items[-1].append(token)
    return None if depth else [text for item in items if (text := "".join(item).strip())]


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
