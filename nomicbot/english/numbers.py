"""Whole numbers as people write them, in digits or words.

A rule's figures are read with these patterns whenever a game is replayed, so what they match must not change.
"""

import re
from collections.abc import Sequence
from functools import cache

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}

_DIGIT = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_DIGIT})\b)?|{'|'.join(reversed(_SMALL.split()))})\b"
_UNDER_1000 = rf"(?:(?:a|{_UNDER_100}) hundred\b(?: (?:and )?{_UNDER_100})?|{_UNDER_100})"
_WORDS = rf"(?:a|{_UNDER_1000}) (?:dozen|million|thousand(?: (?:and )?{_UNDER_1000})?)\b|{_UNDER_1000}"

NUMBER = rf"(?:\d{{1,3}}(?:,\d{{3}}){{1,4}}(?!\d)|\d{{1,15}}(?!\d)|{_WORDS})"
"""A pattern with no groups, for single-spaced text. Compile it with IGNORECASE."""
COUNT = rf"(?:{NUMBER}|(?:a single|an|a)\b)"
"""A number of things, where the article stands for one."""
FIRST_WORDS = frozenset({"a", *_VALUES})
"""The words with which a number can begin."""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = {word: place for place, word in enumerate(_ORDINALS.split(), 1)}
_MOST_WORDS = 16


def number(text: str) -> int:
    """The value of text that matches `COUNT`."""
    if text[0].isdigit():
        return int(text.replace(",", ""))
    total = group = 0
    for word in re.split(r"[- ]", text.casefold()):
        if word in ("a", "an"):
            group = 1
        elif word in ("thousand", "million"):
            total, group = total + group * _SCALES[word], 0
        elif word in _SCALES:
            group *= _SCALES[word]
        else:
            group += _VALUES.get(word, 0)
    return total + group


def number_at(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """The longest number that begins at this place in a row of tokens' words: the place after it, and its value."""
    if words[at][:1].isdecimal():
        return (at + 1, number(words[at])) if _compiled().fullmatch(words[at]) else None
    found = _compiled().match(" ".join(words[at : at + _MOST_WORDS]).replace(" - ", "-"))
    return (at + 1 + found[0].count(" ") + 2 * found[0].count("-"), number(found[0])) if found else None


@cache
def _compiled() -> re.Pattern[str]:
    return re.compile(NUMBER)
