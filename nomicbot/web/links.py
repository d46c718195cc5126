"""Where each page is. Every link is relative, so the site works under any path and from disk."""

import hashlib
import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup, escape

from nomicbot.reports.archive import Citation
from nomicbot.reports.writer import mailto
from nomicbot.times import DAY

Premise = tuple[str | int, ...]
"""See `premises`."""

DATE = "%Y-%m-%d"
MOMENT = "%Y-%m-%dT%H%M%SZ"
_PAGED = re.compile(r"(.+?)(?:/page-([2-9]|[1-9][0-9]{1,5}))?\.(html|json)")


@lru_cache(4096)
def formatted(time: int, form: str) -> str:
    return datetime.fromtimestamp(time, UTC).strftime(form)


def split(path: str) -> tuple[str, int]:
    """The path of a list's first page, and the number of this one."""
    found = _PAGED.fullmatch(path)
    return (f"{found[1]}.{found[3]}", int(found[2] or 1)) if found else (path, 1)


@lru_cache(4096)
def slug(person: str) -> str:
    """Safe as a file name anywhere. No two people's nicknames differ only in letter case (Rule 108)."""
    plain = "-".join(re.findall("[a-z0-9]+", person.lower()))
    if plain == person.lower() and not re.fullmatch(r"con|prn|aux|nul|(?:com|lpt)\d|page-\d+", plain):
        return plain
    return f"{plain}_{hashlib.blake2b(person.encode(), digest_size=4).hexdigest()}"


class Links:
    """The links of the page that is being written.

    It remembers them, which is how the export finds every page, and the premises of what the page shows.
    """

    def __init__(self, here: str, mask: Callable[[str], str], playground: bool = False) -> None:
        self._mask = mask
        self._has_playground = playground
        self.begin(here)

    def begin(self, here: str) -> None:
        self.here = here
        self.made: set[str] = set()
        self.premises: set[Premise] = set()
        self.root = "../" * here.count("/")
        self.playground = f"{self.root}playground" if self._has_playground else ""

    def compose(self, address: str, subject: str, body: str) -> Markup:
        """Starts a message, in the visitor's mail program or in the playground. It is masked before it is encoded."""
        subject, body = self._mask(subject), self._mask(body)
        if self.playground:
            return escape(f"{self.playground}?{urlencode({'to': address, 'subject': subject, 'body': body})}")
        return escape(mailto(address, subject, body))

    def __call__(self, path: str) -> str:
        self.made.add(path)
        return self.root + path

    def page(self, number: int) -> str:
        stem, _, suffix = split(self.here)[0].rpartition(".")
        return self(f"{stem}.{suffix}" if number == 1 else f"{stem}/page-{number}.{suffix}")

    def rule(self, number: int) -> str:
        return self(f"rules/{number}.html")

    def edition(self, time: int) -> str:
        return self(f"rules/at/{formatted(time, MOMENT)}.html")

    def proposal(self, number: int) -> str:
        return self(f"proposals/{number}.html")

    def case(self, number: int) -> str:
        return self(f"cases/{number}.html")

    def claim(self, noun: str, number: int) -> str:
        return self(f"{noun}s/{number}.html")

    def motion(self, number: int) -> str:
        return self(f"motions/{number}.html")

    def person(self, person: str) -> str:
        return self(f"players/{slug(self._mask(person))}.html")

    def day(self, time: int) -> str:
        return self(f"archive/{formatted(time, DATE)}.html")

    def mail(self, citation: Citation) -> str:
        day, second = divmod(citation.time, DAY)
        clock = f"{second // 3600:02}{second // 60 % 60:02}{second % 60:02}"
        return self(f"archive/{formatted(day * DAY, DATE)}/{clock}-{citation.name}.html")
