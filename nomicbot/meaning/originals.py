"""Knows a published wording of a shipped rule by its fingerprint, and reads its figures into the shipped text.

Copies of Suber's rules have been retyped for decades, so a fingerprint ignores all that a typist might vary.
"""

import hashlib
import re
from functools import lru_cache

from msgspec import Struct

from nomicbot.meaning.numbers import NUMBER, VALUES, number
from nomicbot.meaning.prose import sentence_spans
from nomicbot.meaning.wording import plain

_EMPHASIS = re.compile(r"[*_`]|^ *>", re.MULTILINE)
_LIST_LETTER = re.compile(r"(?<!\S)\(?[a-c][.)](?= )")
_ALIKE = {"must": "shall", "the": "", "a": "", "an": "", "he or she": "they", "his or her": "their", "i e": "that is"}
_ALIKE |= {word: str(value) for word, value in VALUES.items()}
_WORDS = re.compile(rf"\b(?:{'|'.join(_ALIKE)})\b")
_MOST_SENTENCES = 30


class Retelling(Struct, omit_defaults=True):
    """A shipped text, which stands in for any wording with one of these fingerprints."""

    text: str = ""
    fingerprints: list[str] = []
    figure: tuple[str, str] | None = None
    """The words before the figure that the mechanics read, in the original and in the shipped text."""


def unmarked(text: str) -> str:
    return _EMPHASIS.sub("", text)


def _figure(cue: str) -> re.Pattern[str]:
    return re.compile(rf"\b({re.escape(cue.removesuffix('#'))})({NUMBER})", re.IGNORECASE)


@lru_cache(64)
def fingerprint(text: str, cue: str = "") -> str:
    """Blind to figures in digits, the figure after `cue`, punctuation, spacing, articles, plurals and vowels."""
    text = plain(unmarked(text)).lower()
    text = _LIST_LETTER.sub("", _figure(cue).sub(r"\1", text) if cue else text)
    words = _WORDS.sub(lambda found: _ALIKE[found[0]], " ".join(re.findall(r"[^\W\d]+", text)))
    return hashlib.sha256(re.sub(r"s\b|[aeiou ]", "", words).encode()).hexdigest()[:16]


def is_original(text: str, retelling: Retelling) -> bool:
    return fingerprint(text, retelling.figure[0] if retelling.figure else "") in retelling.fingerprints


def retold(text: str, retelling: Retelling) -> str:
    """The text to take a rule's mechanics from. Sentences that have been added after the original are kept."""
    ends = [end for _, end in sentence_spans(text)[:_MOST_SENTENCES]] if retelling.fingerprints else []
    end = next((end for end in reversed(ends) if is_original(text[:end], retelling)), None)
    if end is None:
        return unmarked(text)
    ours = retelling.text
    if retelling.figure and (found := _figure(retelling.figure[0]).findall(plain(unmarked(text[:end])))):
        figure = number(found[-1][1])
        ours = _figure(retelling.figure[1]).sub(lambda place: f"{place[1]}{figure}", ours, count=1)
    return ours + unmarked(text[end:])
