"""The parts of a plain-text message, as its layout shows them. The HTML part of the Speaker's mail is made from
them, so the two parts cannot say different things, and a game that rewords a template rewords both.

A player's own text is always indented by four spaces, so nothing in it can pass for a heading, a row or a diff.
"""

import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from nomicbot.meaning.prose import LABEL

Kind = Literal["heading", "title", "table", "item", "warning", "old", "new", "text", "paragraph", "buttons"]

COLUMNS = re.compile(r"[^\s.!?:]  +\S")
_ITEM = re.compile(rf"\s*{LABEL}")
_FULL_LINE = 64
_QUOTED = " " * 4
_MARKS: dict[str, Kind] = {"  * ": "item", "  ! ": "warning", "  - ": "old", "  + ": "new"}
_TITLE = re.compile(r"Proposal (\d+)(?::| \(by )|Rule \d+, (?:Imm|M)utable")
_HEADING = re.compile(r"[A-Z][A-Z0-9 ,'-]*")
_LABELLED = re.compile(r" *([A-Z]\w+:) ")
_GAP = re.compile("  +")


@dataclass
class Part:
    kind: Kind
    lines: list[str]
    proposal: int | None = None

    @property
    def text(self) -> str:
        """Without the line breaks that only folding made."""
        return "\n".join(line.strip() for line in reflow("\n".join(self.lines)).split("\n"))

    @property
    def labelled(self) -> tuple[str, str]:
        """Its first word, if that is a label such as "Done:", and the rest."""
        text = self.text
        return (found[1], text[found.end() :].lstrip()) if (found := _LABELLED.match(text)) else ("", text)

    @property
    def rows(self) -> list[list[str]]:
        """A row that begins further in than the others, like the letters above a board, lacks its first cell."""
        margin = min(map(_indent, self.lines))
        return [[""] * (_indent(line) > margin + 1) + _GAP.split(line.strip()) for line in self.lines]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_folded(line: str, following: str) -> bool:
    """Whether a mail program broke the line, rather than its writer."""
    words = following.split(maxsplit=1)
    if not (words and line.strip()) or "   " in following.strip() or _ITEM.match(following) or "mailto:" in words[0]:
        return False
    return len(line) + len(words[0]) >= _FULL_LINE and words[0] not in ("!", ">") and "mailto:" not in line


def reflow(text: str) -> str:
    lines = textwrap.dedent(text).strip("\n").split("\n")
    rest = (f" {b.strip()}" if is_folded(a, b) else f"\n{b.rstrip()}" for a, b in pairwise(lines))
    return lines[0].rstrip() + "".join(rest)


def parts(body: str, ballot: Collection[int] = ()) -> list[Part]:
    """Each proposal of the `ballot` is followed by its buttons."""
    found: list[Part] = []
    voting: list[Part] = []
    lines = ["", *body.split("\n"), ""]
    for previous, line, following in zip(lines, lines[1:], lines[2:], strict=False):
        last = found[-1] if found else Part("heading", [])
        if (previous or last.kind == "text") and _goes_on(last, line):
            last.lines.append(line)
        elif line:
            part = _begin(line, following)
            if part.kind in ("heading", "title") or (not previous and part.kind == "paragraph"):
                found += voting
                voting = [Part("buttons", [], part.proposal)] if part.proposal in ballot else []
            found.append(part)
    return found + voting


def _goes_on(part: Part, line: str) -> bool:
    if part.kind == "text":
        return line.startswith(_QUOTED) or not line
    if not line or line[:4] in _MARKS:
        return False
    if part.kind == "table":
        return bool(COLUMNS.search(line))
    if part.kind == "title":
        return not line.startswith(" ") and not _TITLE.match(line)
    if part.kind == "paragraph":
        first = part.lines[0]
        if _LABELLED.match(first) and _indent(line) > _indent(first):
            return True
        return _indent(line) >= _indent(first) and is_folded(part.lines[-1], line)
    return part.kind in _MARKS.values() and line.startswith(_QUOTED)


def _begin(line: str, following: str) -> Part:
    if kind := _MARKS.get(line[:4]):
        return Part(kind, [_QUOTED + line[4:]])
    if title := _TITLE.match(line):
        return Part("title", [line], int(title[1]) if title[1] else None)
    if _HEADING.fullmatch(line):
        return Part("heading", [line])
    if COLUMNS.search(line) and COLUMNS.search(following) and not following.startswith(_QUOTED):
        return Part("table", [line])
    return Part("text" if line.startswith(_QUOTED) else "paragraph", [line])
