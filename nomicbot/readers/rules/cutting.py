"""A rule's text as its sentences and its bracketed prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomicbot.english.grammar import Span
from nomicbot.meaning.precedence import split_claims
from nomicbot.meaning.prose import squeeze, trimmed

_QUOTED = r'["\u201c][^"\u201c\u201d]*+["\u201d]'
_BRACKETS = re.compile(rf"{_QUOTED}|[][]")
_STOPS = re.compile(rf"(?P<quoted>{_QUOTED})|(?P<stop>[.!]++)(?=\s|$)|(?P<gap>\n[^\S\n]*+\n)")
_NEXT = re.compile(r"\s*+(?:(?P<goes_on>otherwise\b|\((?:[b-z2-9]|[ivx]{2,4})\)\s)|(?P<first>\S)|$)", re.IGNORECASE)
_GOES_ON = (":", ";", ",", " and", " or")


class Cut(NamedTuple):
    """In `text`, prose is blanked out, so that every sentence keeps its place."""

    text: str
    sentences: list[Span]
    prose: tuple[str, ...]


def cut(text: str) -> Cut:
    pieces, prose, depth, at = [], [], 0, 0
    start = 0
    for mark in _BRACKETS.finditer(text):
        if mark[0] == "[":
            start, depth = start if depth else mark.start(), depth + 1
        elif mark[0] == "]" and depth and not (depth := depth - 1):
            prose.append(squeeze(text[start + 1 : mark.start()]))
            pieces += [text[at:start], " " * (mark.end() - start)]
            at = mark.end()
    text = "".join(pieces) + text[at:]
    ends = list(_ends(text))
    spans = (trimmed(text, start, end) for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    kept = (_without_claim(text, Span(start, end)) for start, end in spans if text[start:end].strip(".!"))
    return Cut(text, [span for span in kept if span], tuple(filter(None, prose)))


def _ends(text: str) -> Iterator[int]:
    """`Otherwise: ...` and `(b) ...` are part of the sentence before them."""
    for mark in _STOPS.finditer(text):
        after = _NEXT.match(text, mark.end())
        if not after or after["goes_on"]:
            continue
        if mark["quoted"]:
            if mark[0][-2] in ".!?" and (after["first"] or "").isupper() and text[mark.end()].isspace():
                yield mark.end()
        elif mark["stop"] or not text[max(0, mark.start() - 200) : mark.start()].rstrip().endswith(_GOES_ON):
            yield mark.end()


def _without_claim(text: str, span: Span) -> Span | None:
    """A claim of precedence is no mechanics: `meaning.precedence` reads it."""
    sentence = squeeze(text[slice(*span)])
    (rest,) = split_claims([sentence])[1]
    if rest == sentence:
        return span
    words = r"\s+".join(map(re.escape, rest.removesuffix(".").split()))
    found = re.compile(words, re.IGNORECASE).search(text, *span) if rest else None
    return Span(*found.span()) if found else None
