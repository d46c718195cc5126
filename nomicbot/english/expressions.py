"""Patterns for text in which layout matters, such as a proposal with its indented passages.

They are regular expressions over the text itself, so that line breaks and margins stay in view. As in `patterns`,
`@give` is any word of a class. `@give~s` also allows `gives`, and `@give~ed` is the participle, `given`.
"""

import re
from collections.abc import Callable
from functools import cache

from nomicbot.english.inflection import participle, third_person
from nomicbot.english.word_classes import WORD_CLASSES

_CLASS = re.compile(r"@([a-z]+)(?:~(s|ed))?")
_FORMS: dict[str | None, Callable[[str], list[str]]] = {
    None: lambda word: [word],
    "s": lambda word: [third_person(word), word],
    "ed": lambda word: [participle(word)],
}
_SLIPS = {
    "following": "fol+ow?i?ng",
    "paragraph": "par+a?g+r?a?ph",
    "sentence": "sent[ae]n[cs]e",
    "replac": "re?pla?c(?:e(?=ing))?",
}


def keyword(word: str) -> str:
    """A matched word in lower case. Matching takes the Turkish forms of "i" for that letter, so this must too."""
    return " ".join(word.replace("\u0130", "i").replace("\u0131", "i").casefold().split())


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    """A space stands for any run of them, case does not matter, and a match never ends inside a word.

    The words that instructions most often misspell match those slips too.
    """
    spaced = re.sub(r" (?![*+?\]])", " ++", _CLASS.sub(_members, pattern))
    spaced = re.sub("|".join(_SLIPS), lambda word: _SLIPS[word[0]], spaced)
    return re.compile(rf"(?:{spaced})(?!(?<=\w)\w)", re.IGNORECASE)


def _members(named: re.Match[str]) -> str:
    return f"(?:{'|'.join(form for word in WORD_CLASSES[named[1]] for form in _FORMS[named[2]](word))})"
