"""The words and numbers in stored text: titles, labels, and talk that mentions a proposal."""

import re

from nomicbot.meaning.messages.stored import Numbered

LONGEST_RANGE = 200

_PUNCTUATION = bytes.maketrans(b'.,;:!?()[]{}"*_-/', b" " * 17)
_TO = r"(?:\s*+(?:[-\u2013\u2014]{1,2}|\.\.\.?)\s*+|\s++(?:to|through(?:\s++to)?|thru)\s++)"
_SPAN = rf"(?i)(\d+)(?:{_TO}(\d+))?"
_IN_TALK = (
    rf"(?i)(?<!rule\s)(?<!case\s)(?<![\d:.])(\d{{1,9}}(?:(?:{_TO}|,?\s++and\s++|,\s*+|\s*+&\s*+)\d{{1,9}})*)\b"
    r"(?!%|:\d|\s++(?:points?|hours?|cycles?|days?|players?|[ap]m))"
)


def words_of(text: str) -> list[str]:
    """In lower case and without punctuation."""
    return text.lower().encode(errors="replace").translate(_PUNCTUATION).decode().split()


def numbered(first: str, last: str | None) -> Numbered:
    """A number or a range, whose end may be shortened, as in 7426-34."""
    if last and len(last) < len(first) > 2:
        last = first[: -len(last)] + last
    return Numbered(int(first), int(last) if last else None)


def span(reference: Numbered) -> range:
    """Empty if the range is too long to be real."""
    last = reference.first if reference.last is None else reference.last
    return range(reference.first, last + 1) if last - reference.first < LONGEST_RANGE else range(0)


def expand(numbers: str) -> list[int]:
    """The numbers in text such as "4, 6-7"."""
    return sorted({each for found in re.finditer(_SPAN, numbers) for each in span(numbered(found[1], found[2]))})


def numbers_in_talk(said: str) -> set[int]:
    """Those that could be proposals' numbers."""
    return {number for found in re.finditer(_IN_TALK, said) for number in expand(found[1])}
