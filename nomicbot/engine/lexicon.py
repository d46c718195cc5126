"""The words that a game knows: those of its word list, and those in its rules."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import State


class Lexicon:
    def __init__(self, load: Callable[[], str]) -> None:
        """`load` gives the word list in lower case, sorted, a word to a line. Most commands never call it."""
        self._load = load

    @cached_property
    def words(self) -> list[str]:
        return self._load().split()

    def __contains__(self, word: str) -> bool:
        place = bisect_left(self.words, word.lower())
        return self.words[place : place + 1] == [word.lower()]


def rule_words(state: State) -> frozenset[str]:
    texts = (rule["text"] for status in IN_FORCE for _, rule in state.objects("rule", status))
    return frozenset(word.lower() for text in texts for word in re.findall(r"[^\W\d_]+", text))
