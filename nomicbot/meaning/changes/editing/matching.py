"""Finds quoted text. Wrapping and the style of quote marks do not matter, nor case if nothing matches exactly."""

import re
from bisect import bisect_right

from nomicbot.meaning.changes.editing.failure import Doubt
from nomicbot.meaning.prose import Span

_QUOTES = re.compile('["\u2018\u2019\u201a\u201c\u201d\u201e`]')
_DOUBLE_QUOTE = re.compile('["\u201c\u201d\u201e]')
"""Sought by itself, it must not be taken for an apostrophe."""
_SPACE = re.compile(r"\s")
_SURPLUS = re.compile(r"(?<=\w-) ++(?=\w)|(?<= ) ++")
_MOST_COMPARED = 1_000_000
_IN_A_NUMBER = re.compile(r"(?<=\d[.,])\d|(?<=\d)[.,]\d")


def folded(text: str) -> str:
    return _SURPLUS.sub("", _plain(text)).strip()


def _plain(text: str) -> str:
    return _QUOTES.sub("'", _SPACE.sub(" ", text))


def lowered(text: str) -> str:
    """The same length, which `str.lower` alone does not promise."""
    return text.replace("\u0130", "i").lower()


def find(text: str, quote: str) -> list[Span]:
    """Whole words only, so "0 points" is not found in "10 points"."""
    if _DOUBLE_QUOTE.fullmatch(quote):
        return [mark.span() for mark in _DOUBLE_QUOTE.finditer(text)]
    plain, wanted = _plain(text), folded(quote)
    flat = _SURPLUS.sub("", plain)
    starts = _starts(flat, wanted) or _starts(lowered(flat), lowered(wanted))
    cuts, lost = [0], [0]
    for surplus in _SURPLUS.finditer(plain):
        cuts.append(surplus.start() - lost[-1])
        lost.append(lost[-1] + len(surplus[0]))

    def original(at: int) -> int:
        return at + lost[bisect_right(cuts, at) - 1]

    return [(original(start), original(start + len(wanted) - 1) + 1) for start in starts]


def _starts(text: str, wanted: str) -> list[int]:
    starts, at = [], text.find(wanted) if wanted else -1
    work = 0
    while at >= 0:
        if (work := work + len(wanted)) > _MOST_COMPARED:
            raise Doubt("The quotation almost matches in too many places. Quote fewer words.")
        end = at + len(wanted)
        whole = _is_edge(text, at) and _is_edge(text, end)
        if whole:
            starts.append(at)
        at = text.find(wanted, end if whole else at + 1)
    return starts


def _is_edge(text: str, at: int) -> bool:
    if at == 0 or at == len(text):
        return True
    return not (text[at - 1].isalnum() and text[at].isalnum()) and not _IN_A_NUMBER.match(text, at)
