"""A position in a proposal, which moves on as phrases are recognised."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from nomicbot.english.expressions import phrase
from nomicbot.readers.proposals.grammar import pairs

T = TypeVar("T")

MOST_CHANGES = 1000

_SPARE_VISITS, _VISITS_PER_LINE = 10_000, 4
_SPACE = re.compile(r"\s*+")
_LINE_SPACE = re.compile(r" *+")
_BREAK = re.compile(r"\n(?: *+\n)*+")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_DOUBLED = re.compile(r" (the|by|with|[Rr]ule|following) \1\b")
_CAPITALISED = re.compile(r"[A-Z](?:[a-z]|\b)")


class Unclear(Exception):
    """The words here fit no form. The message, if any, tells the author what is wrong."""


class Ambiguous(Unclear):
    """The words were understood, but do not settle the change."""


class Tangled(Exception):
    """Reading on would go over the same lines again and again."""


class Cursor:
    def __init__(self, text: str) -> None:
        lines = text.replace("\ufeff", "").replace("\u200b", "").splitlines()
        self.source = _ODD_SPACE.sub(" ", "\n".join(lines))
        self.flat = _BREAK.sub(lambda gap: " " if gap[0] == "\n" else gap[0], self.source)
        """The same length as the source, but with a newline only where a paragraph ends."""
        self.flat = self.flat.replace("\t", " ").replace("\u2019", "'")
        self.flat = _DOUBLED.sub(lambda twice: f" {twice[1]}".ljust(len(twice[0])), self.flat)
        self.at = 0
        self.fault: Unclear | None = None
        """The most telling reason so far why the sentence might not be understood."""
        self.passages: set[int] = set()
        """Where each quoted passage of this sentence ends."""
        self.bracketed: int | None = None
        """Where new text in brackets is expected, since the old text was in brackets too."""
        self._ahead: dict[tuple[int, bool], int] = {}
        self._visits_left = _SPARE_VISITS + _VISITS_PER_LINE * len(lines)

    @cached_property
    def quotes(self) -> dict[int, int]:
        return pairs.quotes(self.source)

    @cached_property
    def braces(self) -> dict[int, int]:
        return pairs.brackets(self.source, "{", "}")

    @cached_property
    def brackets(self) -> dict[int, int]:
        return pairs.brackets(self.source, "[", "]")

    @cached_property
    def parentheses(self) -> dict[int, int]:
        return pairs.brackets(self.source, "(", ")")

    def past_space(self, at: int, *, paragraphs: bool = True) -> int:
        space = (_SPACE if paragraphs else _LINE_SPACE).match(self.flat, at)
        return space.end() if space else at

    def ahead(self, *, paragraphs: bool = True) -> int:
        """Where the next word begins, past any comment in brackets."""
        if (at := self._ahead.get((self.at, paragraphs))) is None:
            at = self.past_space(self.at, paragraphs=paragraphs)
            while self.flat.startswith("[", at) and at in self.brackets:
                at = self.past_space(self.brackets[at] + 1, paragraphs=paragraphs)
            self._ahead[self.at, paragraphs] = at
        return at

    def peek(self, pattern: str, *, far: bool = False) -> re.Match[str] | None:
        """Only a `far` phrase may lie in the next paragraph, or begin with a capital after a passage."""
        resuming = self.at in self.passages
        at = self.ahead(paragraphs=far or resuming)
        if resuming and not far and _CAPITALISED.match(self.flat, at):
            return None
        return phrase(pattern).match(self.flat, at)

    def take(self, pattern: str, *, far: bool = False) -> re.Match[str] | None:
        if (found := self.peek(pattern, far=far)) and found[0]:
            self.at = found.end()
            return found
        return None

    def need(self, pattern: str, *, far: bool = False) -> re.Match[str]:
        if found := self.take(pattern, far=far):
            return found
        raise Unclear

    def attempt(self, read: Callable[["Cursor"], T]) -> T | None:
        """Stay put unless the reading gives something."""
        start = self.at
        try:
            result = read(self)
        except Unclear as unclear:
            result = None
            if unclear.args:
                self.fault = unclear
        if result is None:
            self.at = start
        return result

    def visit_line(self) -> None:
        """Each attempt to find the end of a passage may run to the end of the proposal."""
        self._visits_left -= 1
        if self._visits_left < 0:
            raise Tangled

    def line_start(self, at: int) -> int:
        return self.source.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        end = self.source.find("\n", at)
        return len(self.source) if end < 0 else end

    def paragraph_end(self, at: int) -> int:
        end = self.flat.find("\n", at)
        return len(self.flat) if end < 0 else end

    def indent(self, at: int) -> int:
        start = self.line_start(at)
        return len(self.source[start : self.past_space(start, paragraphs=False)].expandtabs())

    def wording(self, start: int) -> str:
        return self.source[start : self.at].strip()
