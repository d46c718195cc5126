"""A message as a person sees it. The mail layer makes one from bytes; nothing above it knows MIME."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

LineKind = Literal["own", "quoted", "attribution", "signature", "footer"]
Inert = Literal["automatic", "bounce", "digest", "hold notice", "list notice", "another list", "doubtful author"]


class Line(NamedTuple):
    kind: LineKind
    text: str
    """Without quote marks or trailing space. Indentation is kept, and no-break spaces are spaces."""
    depth: int = 0
    """How many times the line is quoted."""


class Letter(Struct, kw_only=True):
    message_id: str
    """With its angle brackets. Mail without one gets one made from its bytes."""
    author: str
    """The author's address, with any list's rewriting undone. Empty if it is in doubt."""
    name: str = ""
    subject: str = ""
    date: int | None = None
    """The Date header, in seconds since the epoch."""
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    recipients: tuple[str, ...] = ()
    """To and Cc, in lower case."""
    listed: bool = False
    """It bears the List-Id of the game's list, which proves nothing by itself."""
    inert: Inert | None = None
    """Why it must neither act nor be answered."""
    lines: list[Line] = []
    other_lines: list[Line] | None = None
    """Those of its other version, if it has a plain and an HTML one whose words differ."""

    @property
    def own_text(self) -> str:
        """The sender's own words, without quotes, signature or footers."""
        return "\n".join([line.text for line in self.lines if line.kind == "own"]).strip("\n")


@lru_cache(1024)
def person(address: str) -> str:
    """A person is an address, whatever its letter case, plus-tag or (at Gmail) dots."""
    local, _, domain = address.lower().rpartition("@")
    local = local.partition("+")[0] or local
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return f"{local}@{domain}"


def betrays(name: str, address: str) -> bool:
    """Whether a name is made from the address: "jane.doe", or "jane at example.net", but not "Jane"."""
    local = address.lower().rpartition("@")[0]
    for start in (local, local.partition("+")[0]):
        if start and (plain := name.lower().strip(" \"'<(")).startswith(start):
            rest = plain.removeprefix(start)
            if re.match(r"[\W_]*(?:@|%40|at[\W_]+\w+\W+\w)", rest):
                return True
            if not start.isalpha() and re.fullmatch(r"(?:-\d+)?", rest):
                return True
    return False


def bare_address(text: str) -> str:
    if not re.fullmatch(r"[^\s@<>,;\[\]]+@[\w-]+(\.[\w-]+)*", text := text.strip()):
        raise ValueError(f"{text!r} is not a bare mail address, such as nomic@example.org")
    return text
