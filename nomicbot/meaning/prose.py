"""The sentences and paragraphs of a rule's text, and what changed between two texts."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from textwrap import wrap

Span = tuple[int, int]

LABEL = r"(?:[-*+•–](?=\s)|(?:\((?:\d{1,2}|[A-Za-z]|[ivx]{2,4})\)|(?:\d{1,2}|[A-Za-z]|[ivx]{2,4})[.)])(?=\s))"  # noqa: RUF001
"""What begins an item of a list: a bullet, `2.`, `b)` or `(iv)`."""

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_ABBREVIATION = r"\b(?i:e\.g|i\.e|syn|cf|vs|viz|approx|incl|resp|mrs?|dr|a\.k\.a|no(?=\. \d))\."
_STOPS = re.compile(
    rf"""{_ABBREVIATION} | ^[^\S\n]*+{LABEL} | (?<=[:;]\ ){LABEL}
    | (?P<aside> \([^()]{{0,300}}+\) | (?<!\w)["“][^"“”]{{0,300}}+["”](?!\w) )
    | (?P<stop> [.!?]++["'”’)\]]*+ )
    | (?P<gap> \n(?:[^\S\n]*+\n)++ )""",  # noqa: RUF001
    re.MULTILINE | re.VERBOSE,
)
_NEXT = re.compile(r"\s+(\S)")
_GOES_ON = (":", ";", ",", " and", " or")
_WIDTH = 72
_MOST_ALIGNED = 400


def squeeze(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(text.split())


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())


def paragraph_spans(text: str) -> list[Span]:
    """What blank lines divide."""
    return _between(text, [gap.start() for gap in _BLANK_LINES.finditer(text)])


def sentence_spans(text: str) -> list[Span]:
    """A list that completes a sentence is part of it, as is a quotation or a parenthesis."""
    return _between(text, list(_sentence_ends(text)))


def sentences(text: str) -> list[str]:
    """Each on one line, with single spaces."""
    return [squeeze(text[start:end]) for start, end in sentence_spans(text)]


def _between(text: str, cuts: list[int]) -> list[Span]:
    spans = (trimmed(text, start, end) for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return [(start, end) for start, end in spans if start < end]


def _sentence_ends(text: str) -> Iterator[int]:
    for mark in _STOPS.finditer(text):
        if mark["gap"]:
            if not text[max(0, mark.start() - 40) : mark.start()].rstrip().endswith(_GOES_ON):
                yield mark.start()
        elif (mark["stop"] or (mark["aside"] and mark["aside"][-2] in ".!?")) and (
            following := _NEXT.match(text, mark.end())
        ):
            plain = mark[0] == "." and not text.endswith("etc.", 0, mark.end())
            if plain or not following[1].islower():
                yield mark.end()


def diff(old: str, new: str) -> str:
    """The sentences that changed, marked `- ` before and `+ ` after, to fit 72 columns."""
    before, after = sentences(old), sentences(new)
    hunks = (
        _marked("- ", before[slice(*was)]) + _marked("+ ", after[slice(*now)]) for was, now in _hunks(before, after)
    )
    return "\n\n".join("\n".join(lines) for lines in hunks)


def _hunks(before: list[str], after: list[str]) -> list[tuple[Span, Span]]:
    shorter = min(len(before), len(after))
    head = next((n for n in range(shorter) if before[n] != after[n]), shorter)
    tail = next((n for n in range(shorter - head) if before[-1 - n] != after[-1 - n]), shorter - head)
    was, now = before[head : len(before) - tail], after[head : len(after) - tail]
    # Alignment is quadratic at worst. Past this size, difflib may set often repeated sentences aside.
    matcher = SequenceMatcher(None, was, now, autojunk=len(was) + len(now) > _MOST_ALIGNED)
    return [((head + a, head + b), (head + c, head + d)) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]


def _marked(mark: str, changed: list[str]) -> list[str]:
    return [
        line
        for sentence in changed
        for line in wrap(sentence, _WIDTH, initial_indent=mark, subsequent_indent=mark, break_on_hyphens=False)
    ]
