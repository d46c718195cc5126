"""Whole numbers as people write them, in digits or words.

A rule's figures are read with these patterns whenever a game is replayed, so what they match must not change.
"""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
VALUES = {word: value for value, word in enumerate(_SMALL.split())}
VALUES |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}

_DIGIT = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_DIGIT})\b)?|{'|'.join(reversed(_SMALL.split()))})\b"
_UNDER_1000 = rf"(?:(?:a|{_UNDER_100}) hundred\b(?: (?:and )?{_UNDER_100})?|{_UNDER_100})"
_WORDS = rf"(?:a|{_UNDER_1000}) (?:dozen|million|thousand(?: (?:and )?{_UNDER_1000})?)\b|{_UNDER_1000}"

NUMBER = rf"(?:\d{{1,3}}(?:,\d{{3}}){{1,4}}(?!\d)|\d{{1,15}}(?!\d)|{_WORDS})"
"""A pattern with no groups, for single-spaced text. Compile it with IGNORECASE."""
COUNT = rf"(?:{NUMBER}|(?:a single|an|a)\b)"
"""A number of things, where the article stands for one."""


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
            group += VALUES.get(word, 0)
    return total + group
