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
_PIECE = re.compile(r"[A-Za-z]+|\\.|\[(?:\\.|[^]])+\]|\{[\d,]*\}|\((?:\?(?:<?[=!]|P<\w+>|-?[a-z]*:))?|.", re.DOTALL)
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


@cache
def needs(pattern: str) -> tuple[tuple[str, ...], ...]:
    """Groups of words: a text that it matches has one of each. Finding them costs far less than compiling it."""
    return tuple(_needs(_PIECE.findall(_CLASS.sub(_members, pattern))[::-1]))


def _needs(pieces: list[str]) -> list[tuple[str, ...]]:
    """Of the pieces up to the end of a group, which it takes off."""
    options: list[list[tuple[str, ...]]] = [[]]
    while pieces and (piece := pieces.pop()) != ")":
        found = _needs(pieces) if piece[0] == "(" else []
        optional = bool(pieces) and pieces[-1][0] in "?*{"
        if piece == "|":
            options.append([])
        elif piece.isalpha() and len(piece) > optional and not any(slip in piece for slip in _SLIPS):
            options[-1].append((piece[: len(piece) - optional].lower(),))
        elif not (optional or piece.endswith("!")):
            options[-1] += found
    if len(options) == 1 or not all(options):
        return options[0] if len(options) == 1 else []
    return [tuple(word for option in options for word in max(option, key=lambda words: min(map(len, words))))]


def _members(named: re.Match[str]) -> str:
    return f"(?:{'|'.join(form for word in WORD_CLASSES[named[1]] for form in _FORMS[named[2]](word))})"
