"""Passages that the sender fenced off, in which nothing is a quote, a signature or a footer."""

import re
from collections.abc import Iterator

_BRACES = re.compile(r"\{++|\}++")
_OPENS_BLOCK = re.compile(r"^\s*+\{|[:\s]\{++$|:\s?\{|[\"\u201d]\s\{")
_FENCE = re.compile(r"\s*+(```++|~~~)\s?[\w+-]*+")
_BEGIN_OR_END = re.compile(r"[-=*#\[< ]*+(?:(begin|start)|end)(?: of)? proposal\b[^a-z]*+", re.IGNORECASE)


def blocks(rows: list[str], text: str) -> dict[int, int]:
    """The last row of each block that is closed, by its first row."""
    found: dict[int, int] = {}
    if "{" in text and "}" in text:
        found.update(_braced(rows))
    if "```" in text or "~~~" in text:
        found.update(_fenced(rows))
    if ">>>>\n" in text:
        found.update(_arrowed(rows))
    if "nd proposal" in (lower := text.lower()) or "nd of proposal" in lower:
        found.update(_labelled(rows))
    return found


def _braced(rows: list[str]) -> Iterator[tuple[int, int]]:
    depth = 0
    opened: list[tuple[int, int]] = []
    for number, row in enumerate(rows):
        if ("{" not in row and "}" not in row) or row.lstrip()[0] in ">|":
            continue
        outside = depth
        for braces in _BRACES.findall(row):
            depth = depth + len(braces) if braces[0] == "{" else max(depth - len(braces), 0)
            outside = min(outside, depth)
        while opened and opened[-1][1] >= outside:
            yield opened.pop()[0], number
        if depth > outside and _OPENS_BLOCK.search(row):
            opened.append((number, outside))


def _fenced(rows: list[str]) -> Iterator[tuple[int, int]]:
    pairs = []
    start, fence = 0, ""
    for number, row in enumerate(rows):
        if found := ("```" in row or "~~~" in row) and _FENCE.fullmatch(row):
            if not fence:
                start, fence = number, found[1]
            elif row.lstrip() == fence:
                pairs.append((start, number))
                fence = ""
    for start, end in pairs:
        # If a fence is left open, one of these may be the sender's paired with one in an unmarked quote.
        if not (fence and any("@" in row for row in rows[start:end])):
            yield start, end


def _arrowed(rows: list[str]) -> Iterator[tuple[int, int]]:
    """Lines of `>>>>` with no quoted line between them rule off a text, and are no empty quotes."""
    start = None
    for number, row in enumerate(rows):
        if start is not None and row == rows[start] and number > start + 1:
            yield start, number
            start = None
        elif row.startswith(">"):
            start = (
                number if len(row) > 3 and not row.strip(">") and not (number and rows[number - 1][:1] == ">") else None
            )


def _labelled(rows: list[str]) -> Iterator[tuple[int, int]]:
    start = None
    for number, row in enumerate(rows):
        if found := _BEGIN_OR_END.fullmatch(row):
            if start is not None and not found[1]:
                yield start, number
            start = number if found[1] else None
