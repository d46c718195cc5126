"""The words that a game knows: those of its word list, and those in its rules."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache

from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import State

_AFTER_EVERY_LETTER = chr(0x10FFFF)


class Lexicon:
    def __init__(self, load: Callable[[], str]) -> None:
        """`load` gives the words in lower case, sorted, a word to a line. Most commands never call it."""
        self._load = load

    @cached_property
    def words(self) -> list[str]:
        return self._load().split()

    def __contains__(self, word: str) -> bool:
        word, words = word.lower(), self.words
        place = bisect_left(words, word)
        return place < len(words) and words[place] == word

    def completions(self, prefix: str, letters: str) -> list[str]:
        """The words that are the prefix and then at least one of the letters, each used no more than once."""
        prefix, letters = prefix.lower(), letters.lower()
        found = []
        for first in sorted(set(letters)):
            for word in self._beginning(prefix + first):
                ending = word[len(prefix) :]
                # Stripping is quick, and leaves few words to count.
                if not ending.strip(letters) and all(ending.count(c) <= letters.count(c) for c in ending):
                    found.append(word)
        return found

    def _beginning(self, prefix: str) -> list[str]:
        return self.words[bisect_left(self.words, prefix) : bisect_left(self.words, prefix + _AFTER_EVERY_LETTER)]


def rule_words(state: State) -> Lexicon:
    return _lexicon(tuple(rule["text"] for status in IN_FORCE for _, rule in state.objects("rule", status)))


@lru_cache(2)
def _lexicon(texts: tuple[str, ...]) -> Lexicon:
    return Lexicon(lambda: "\n".join(sorted(frozenset().union(*map(_words, texts)))))


@lru_cache(4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", text.lower()))
