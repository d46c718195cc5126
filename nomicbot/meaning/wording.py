"""What is stored about a rule's text: the wording that its mechanics carry out, and how far the text still is that."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from nomicbot.meaning import figures
from nomicbot.meaning.language.sentences import Compiled, Fault

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
GAP = "\2"
"""Stands in a clause for a phrase that has been swapped."""


class Misreading(Struct, frozen=True, omit_defaults=True):
    """The sentence that kept a text from being compiled, and why."""

    sentence: str
    reason: str


class Basis(Struct, omit_defaults=True):
    """The wording that a rule's source is known to carry out."""

    text: str = ""
    figures: list[tuple[str, int]] = []
    settled: bool = False
    """A ruling vouched for it, so its sentences are no longer the clauses that the hooks name."""
    dropped: list[int] = []
    """With `compiled`, what the rule's mechanics had become when the ruling vouched for them."""
    compiled: Compiled | None = None
    """Sentences that were given beside the text, or vouched for."""


class Carried(Struct, omit_defaults=True):
    """The sentences beside a rule, once they have taken the figures that changed in its text."""

    basis: Basis
    sentences: str
    changes: list[tuple[str, str]] = []
    """The words of each figure in the sentences, before and after."""

    def into(self, text: str) -> str:
        """Other sentences, with those changes that still have one place in them."""
        new = {old: new for old, new in self.changes if len(re.findall(_whole([old]), text)) == 1}
        return re.sub(_whole(new), lambda found: new[found[0]], text) if new else text


def _whole(phrases: Iterable[str]) -> str:
    return rf"(?<![\w.])(?:{'|'.join(map(re.escape, phrases))})(?!\w|\.\d)"


class Comparison(Struct, omit_defaults=True):
    """What a reader found on comparing a rule's text with its basis."""

    claims: tuple[list[int], list[int]]
    figures: dict[str, list[Any]] = {}
    dropped: list[int] = []
    doubt: Misreading | None = None
    """If there is any, only the claims can be relied on."""
    compiled: Compiled | None = None
    """The sentences of the text that are not in its basis."""
    faults: list[Fault] = []
    carried: Carried | None = None
    """If there is any, the text was compared with its basis, and not with the rule's."""


def plain(text: str) -> str:
    return " ".join(text.replace("\0", "").replace(GAP, "").translate(_QUOTES).split())


def masked(text: str, wanted: list[tuple[str, int]]) -> str | None:
    """The text with a numbered slot in the place of each figure, or None if one is missing."""
    text, spans = plain(text), {}
    for slot, (unit, place) in enumerate(wanted):
        found = figures.find(unit, text)
        if place >= len(found):
            return None
        spans[found[place].span()] = slot
    for (start, stop), slot in sorted(spans.items(), reverse=True):
        text = f"{text[:start]}\0{slot}\0{text[stop:]}"
    return text
