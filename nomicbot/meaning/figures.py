"""The figures in a rule's text, which its mechanics read in place of constants."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from nomicbot.meaning.numbers import COUNT, NUMBER, number
from nomicbot.times import UNITS

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_DECIMAL = r"\d{1,9}\.\d{1,6}"
_FRACTION = rf"(?:{COUNT}[- ])?(?:{'|'.join(_PARTS)})s?\b|\d{{1,4}}/[1-9]\d{{0,3}}"
_TIME = rf"(?:cycle|{'|'.join(UNITS)})s?"


class Figure(NamedTuple):
    numerator: int
    denominator: int = 1
    in_cycles: bool = False


def pattern(unit: str) -> str:
    """Whatever a proposal might put in the place of a figure with this unit. It has no groups."""
    if unit == "period":
        return rf"(?:(?:{_DECIMAL}|half an?|{COUNT})[- ]{_TIME})"
    if unit == "%":
        return rf"(?:(?:{_DECIMAL}|{NUMBER}) ?(?:%|per ?cent)|{_FRACTION})"
    if not unit:
        return rf"(?:{_DECIMAL}|{NUMBER})"
    noun = rf"(?: {re.escape(unit.removesuffix('?').removesuffix('s'))}s?)"
    return rf"(?:-?{NUMBER}{noun}?)" if unit.endswith("?") else rf"(?:(?:{COUNT}|no){noun})"


def find(unit: str, text: str) -> list[re.Match[str]]:
    """The figures with this unit in single-spaced text. "A cycle" is a mention, and is passed over."""
    return list(_finder(unit).finditer(text))


@lru_cache(256)
def _finder(unit: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.])(?!(?:an?|no) (?!\w+ of\b|hundred|dozen)){pattern(unit)}(?!\w)", re.IGNORECASE)


def read(unit: str, text: str) -> Figure:
    """The value of text that matches `pattern(unit)`. A period is in seconds or cycles, and a share is of 1."""
    text = text.lower()
    if unit == "period":
        amount, name = re.split(r"[- ](?=\w+$)", text)
        value = _amount(amount) * UNITS.get(name.removesuffix("s"), 1)
        return Figure(value.numerator, value.denominator, name.startswith("cycle"))
    if unit == "%":
        amount, percent = re.subn(r" ?(?:%|per ?cent)$", "", text)
        value = _amount(amount) / (100 if percent else 1)
    else:
        noun = unit.lower().removesuffix("?").removesuffix("s")
        value = _amount(re.sub(rf" {re.escape(noun)}s?$", "", text) if noun else text)
    return Figure(value.numerator, value.denominator)


def _amount(text: str) -> Fraction:
    if re.fullmatch(r"-?[\d./]+", text):
        return Fraction(text)
    if text.startswith("half"):
        return Fraction(1, 2)
    count, part = re.split(r"[- ]?(?=\b\w+$)", text, maxsplit=1)
    if parts := _PARTS.get(part.removesuffix("s")):
        return Fraction(number(count) if count else 1, parts)
    return Fraction(-number(text[1:]) if text.startswith("-") else number(text))
