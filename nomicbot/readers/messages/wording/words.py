"""A sentence as the parser sees it, and the two ways to add to the grammar."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from nomicbot.english.grammar import Grammar
from nomicbot.english.parser import Parser
from nomicbot.english.patterns import kind_of
from nomicbot.english.tokens import Token, tokens

GRAMMAR = Grammar(pauses="*_", quotations=True)
MOST_STEPS = 20_000
_RECURRING = 40

_SHORT_FORMS = {"pls": "please", "plz": "please", "judgment": "judgement", "judgments": "judgements"} | {
    "favor": "favour",
    "adn": "and",
    "thru": "through",
    "prop": "proposal",
    "props": "proposals",
    "bc": "because",
    "cos": "because",
    "coz": "because",
    "cuz": "because",
}
_OFTEN_MISTYPED = (
    "against",
    "proposal",
    "proposals",
    "register",
    "deregister",
    "forfeit",
    "submit",
    "because",
    "hereby",
    "following",
)


def add(part: str, pattern: str, example: str, meaning: Any = None) -> None:
    """Add a way to word a part. The tests check that it reads its example."""
    GRAMMAR.add(part, f"{part}: {example}", pattern, meaning, example=example)


def is_slip(word: str, meant: str) -> bool:
    """Whether two letters are swapped, or one is wrong, missing or extra."""
    if word == meant or abs(len(word) - len(meant)) > 1 or word.startswith(meant):
        return False
    at = next((at for at, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b), len(word))
    word, rest = word[at:], meant[at:]
    return word in (rest[1::-1] + rest[2:], rest[1:]) or rest in (word[:0] + word[1:], rest[:1] + word[1:])


@lru_cache(8192)
def _respelt(word: str) -> str:
    """A long word with two letters swapped or one left out can be nothing else."""
    for meant in _OFTEN_MISTYPED if len(word) > 4 and word not in _OFTEN_MISTYPED else ():
        if word[0] == meant[0] and is_slip(word, meant) and set(word) <= set(meant) and word not in ("summit", "again"):
            return meant
    return _SHORT_FORMS.get(word, word)


_may_begin = lru_cache(32_768)(GRAMMAR.may_begin)


class Words(Parser):
    """`masked` is the text with the insides of quotations and brackets left blank."""

    def __init__(self, text: str, masked: str | None = None, row: Sequence[Token] | None = None) -> None:
        fresh = row is None
        if row is None:
            row = tokens(masked or text, pauses=GRAMMAR.pauses, quotations=True)
        super().__init__(GRAMMAR, text, row=row, most_steps=MOST_STEPS)
        self._parts: dict[tuple[int, int], Words] = {}
        self.found: dict[Phrase, tuple[int, int] | None] = {}
        """Where each phrase that has been sought stands first."""
        self.opened: dict[tuple[Phrase, int], bool] = {}
        if fresh:
            self.words = list(map(_respelt, self.words))

    def __bool__(self) -> bool:
        return self.end > 0

    def __str__(self) -> str:
        return " ".join(self.written(0, self.end).split())

    def part(self, start: int, stop: int | None = None) -> "Words":
        stop = self.end if stop is None else stop
        if start >= stop:
            return NO_WORDS
        if (part := self._parts.get((start, stop))) is None or part.words[:-1] != self.words[start:stop]:
            part = self._parts[start, stop] = Words(self.text, row=self.tokens[start:stop])
            part.words[:-1] = self.words[start:stop]
        part.steps = 0
        return part

    def longest(self, part: str, at: int = 0) -> tuple[int, Any] | None:
        if not _may_begin(part, self.words[at]):
            return None
        found = self.read(part, at)
        return (found[0] if len(found) == 1 else max(found, key=_end)) if found else None

    def skip(self, part: str, at: int = 0) -> int:
        """The place after any number of this part."""
        while (found := self.longest(part, at)) and found[0] > at:
            at = found[0]
        return at

    def spelling(self, at: int) -> str:
        """A token as it was written."""
        token = self.tokens[at]
        return self.text[token.start : token.end]

    def has(self, *words: str) -> bool:
        return not frozenset(words).isdisjoint(self.words)


_recent = lru_cache(1024)(Words)


def words_for(text: str, masked: str) -> Words:
    """Short sentences recur, and keep what was found in them. Not so those whose verbs may be put in plain form."""
    if len(text) > _RECURRING or "ing" in text.lower():
        return Words(text, masked)
    words = _recent(text, masked)
    words.steps = 0
    return words


def _end(reading: tuple[int, Any]) -> int:
    return reading[0]


class _NoWords(Words):
    def spend(self, steps: int) -> None:
        """Every message shares this one, so it must keep no count."""


NO_WORDS: Words = _NoWords("")


class Phrase:
    """Wordings that are only recognised. Each pattern is followed by its example.

    A phrase that begins with common words names some rarer ones, of which it `needs` one, to spare the search.
    It may `also` need one of a second set, or that its rare word come first or straight `after` one of a third.
    """

    def __init__(
        self, part: str, *patterns_and_examples: str, needs: str = "", also: str = "", after: str = ""
    ) -> None:
        self._after = frozenset(after.split())
        self._also = frozenset(also.split())
        self.part = part
        self._needs = frozenset(needs.split())
        for pattern, example in zip(patterns_and_examples[::2], patterns_and_examples[1::2], strict=True):
            add(part, pattern, example)

    @cached_property
    def _first(self) -> frozenset[str] | None:
        return GRAMMAR.first_words(self.part)

    @cached_property
    def cues(self) -> frozenset[str]:
        """A text with none of these words does not hold it."""
        return self._needs or self._first or frozenset()

    @cached_property
    def _needed(self) -> frozenset[str]:
        each_needs = [each.notation.pattern.needs for each in GRAMMAR.productions[self.part]]
        return frozenset().union(*each_needs) if all(each_needs) else frozenset()

    def may_be_among(self, vocabulary: list[str]) -> bool:
        if self.cues.isdisjoint(vocabulary) or (self._also and self._also.isdisjoint(vocabulary)):
            return False
        return not self._after or any(
            not at or vocabulary[at - 1] in self._after for at, word in enumerate(vocabulary) if word in self.cues
        )

    def _lacks(self, words: Words) -> bool:
        return bool(self._needed) and self._needed.isdisjoint(words.words)

    def _ends(self, words: Words, at: int) -> list[int]:
        if not _may_begin(self.part, words.words[at]) or (words.end < 80 and self._lacks(words)):
            return []
        productions = GRAMMAR.candidates(self.part, words.words[at])
        return [end for each in productions for end, _ in each.notation.pattern.match(words, [(at, ())])]

    def opens(self, words: Words, at: int = 0) -> bool:
        if (opens := words.opened.get((self, at))) is None:
            opens = words.opened[self, at] = bool(self._ends(words, at))
        return opens

    def fills(self, words: Words, at: int = 0) -> bool:
        return words.end in self._ends(words, at)

    def find(self, words: Words, start: int = 0) -> tuple[int, int] | None:
        """The places of its first word and of the word after its last."""
        if start or not words.end:
            return self._search(words, start)
        if self not in words.found:
            words.found[self] = self._search(words, 0)
        return words.found[self]

    def _search(self, words: Words, start: int) -> tuple[int, int] | None:
        if not words.end or self._lacks(words) or (self.cues and self.cues.isdisjoint(words.words)):
            return None
        first = GRAMMAR.openers(self.part)
        for at, word in enumerate(words.words[start:-1], start):
            if (first is None or word in first or (self._first is None and kind_of(word) in first)) and (
                ends := self._ends(words, at)
            ):
                return at, max(ends)
        return None

    def within(self, words: Words) -> bool:
        return self.find(words) is not None
