"""The lines of a ruleset in Markdown or plain text, with the headings among them."""

import re
from textwrap import dedent
from typing import NamedTuple

PLAIN = 7
"""The level of a heading that has no marks, such as "II. Mutable Rules". It is beneath any that has."""

_FENCE = re.compile(r" {0,3}(```|~~~)(?!.*\1)")
_HASHES = re.compile(r" {0,3}(#{1,6}+)(?: ++|(?=[A-Z\d*]))(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:=={2,}+|--{2,}+)")
_SECTION = re.compile(
    r"\W*+(?:(?:part|section) )?(?:(?:[ivx]+|\w)[.):] +)?(?:(?:the|initial|current) )*(?:im)?mutable(?: rules)?"
    r"(?: \([^()]*\))?\W*+",
    re.IGNORECASE,
)
_DIVIDER = re.compile(r" *+(?:[-=_*] *+)*+")
_LONGEST_HEADING = 200


class Line(NamedTuple):
    number: int
    text: str
    level: int = 0
    """Of a heading, from 1."""
    heading: str = ""
    fenced: bool = False


def tidy(text: str) -> str:
    """The same however the file was saved."""
    text = text.replace("\ufeff", "")
    return "\n".join(line.expandtabs(4).rstrip() for line in text.splitlines())


def lines_of(text: str) -> list[Line]:
    written, lines, fence = text.split("\n"), list[Line](), ""
    closers = {
        mark: max((n for n, it in enumerate(written, 1) if it.strip()[:3] == mark), default=0)
        for mark in ("```", "~~~")
    }
    for number, line in enumerate(written, 1):
        mark = _FENCE.match(line)
        if fence or (mark and number < closers[mark[1]]):
            lines.append(Line(number, line, fenced=True))
            fence = fence if not mark else "" if mark[1] == fence else fence or mark[1]
        elif (found := _HASHES.fullmatch(line)) and not _is_wrapped_number(found, lines):
            lines.append(Line(number, line, len(found[1]), found[2].rstrip("# ")))
        elif _UNDERLINE.fullmatch(line) and _can_be_underlined(lines):
            lines[-1] = lines[-1]._replace(level=1 if "=" in line else 2, heading=lines[-1].text.strip())
            lines.append(Line(number, line))
        elif _SECTION.fullmatch(line) and not runs_on(lines) and not line.lstrip().startswith(("- ", "* ")):
            lines.append(Line(number, line, PLAIN, line.strip()))
        else:
            lines.append(Line(number, line))
    return lines


def _is_wrapped_number(hashes: re.Match[str], before: list[Line]) -> bool:
    """As in "see issue" and then "#12 for more"."""
    return hashes[0].lstrip()[1:2].isdigit() and runs_on(before)


def _can_be_underlined(lines: list[Line]) -> bool:
    """A sentence over a row of dashes is the end of a rule, and no heading."""
    text = lines[-1].text if lines else ""
    alone = len(lines) < 2 or is_blank(lines[-2]) or lines[-2].level > 0
    short = 0 < len(text) < _LONGEST_HEADING and not text.startswith("    ") and not text.endswith((".", "!", "?"))
    return short and alone and not lines[-1].level and not is_blank(lines[-1])


def is_blank(line: Line) -> bool:
    """Or only a row of dashes or stars."""
    return bool(_DIVIDER.fullmatch(line.text))


def runs_on(before: list[Line]) -> bool:
    """Whether the last of these lines stops in the middle of a sentence."""
    return bool(before) and not before[-1].level and before[-1].text[-1:].isalnum() and len(before[-1].text) > 40


def joined(lines: list[Line], first: str = "") -> str:
    """Without margin or dividers around it. `first` is the text that shared a line with the rule's number."""
    filled = [place for place, line in enumerate(lines) if not is_blank(line)]
    kept = lines[0 if first else filled[0] : filled[-1] + 1] if filled else []
    return "\n".join([first, dedent("\n".join(line.text for line in kept))]).strip()


def mutability(name: str) -> bool | None:
    """What the name of a section or folder says of the rules in it."""
    said = set(re.findall(r"(?<![a-z])(?:im)?mutable", name.lower()))
    return "mutable" in said if len(said) == 1 else None
