"""Whole numbers as people write them, in digits or words, and their ordinals."""

import re
from collections.abc import Sequence
from functools import cache

from nomicbot.meaning.numbers import COUNT, NUMBER, VALUES, number

__all__ = ["COUNT", "FIRST_WORDS", "NUMBER", "ORDINALS", "number", "number_at"]

FIRST_WORDS = frozenset({"a", *VALUES})
"""The words with which a number can begin."""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = {word: place for place, word in enumerate(_ORDINALS.split(), 1)}
_MOST_WORDS = 16


def number_at(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """The longest number that begins at this place in a row of tokens' words: the place after it, and its value."""
    if words[at][:1].isdecimal():
        return (at + 1, number(words[at])) if _compiled().fullmatch(words[at]) else None
    found = _compiled().match(" ".join(words[at : at + _MOST_WORDS]).replace(" - ", "-"))
    return (at + 1 + found[0].count(" ") + 2 * found[0].count("-"), number(found[0])) if found else None


@cache
def _compiled() -> re.Pattern[str]:
    return re.compile(NUMBER)
