"""Finds every reading of a text, so that one with two readings can be refused and none is guessed at."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nomicbot.english.grammar import Grammar, Production, Span
from nomicbot.english.patterns import END
from nomicbot.english.tokens import Token, tokens

MOST_STEPS = 150_000
MOST_DEPTH = 100
_NO_CLASSES: frozenset[str] = frozenset()
_SHORT = 80
"""In a text of fewer tokens, looking for a word that a pattern needs is quicker than trying the pattern."""

Readings = list[tuple[int, Any]]
"""For each reading of a part, the place of the token after it, and what it means."""


class Refusal(Exception):
    """Raised by a meaning: the words fit its pattern, but make no sense. The arguments say why."""


class TooComplex(Exception):
    """The text has too many readings, or nests too deeply, to be read within the bounds."""


class Failure(NamedTuple):
    """The furthest point that any reading reached, and what could have come there."""

    at: int
    """A token's place."""
    offset: int
    words: tuple[str, ...]
    """Words and marks. `END` is among them if the text could have ended."""
    parts: tuple[str, ...]
    """The parts that could have begun there, outermost first."""


class Parser:
    """Reads one text. Each part is tried once at each place, and a part may begin with itself.

    `context` is for the grammar's own use, such as the names that have been declared. `row` stands in for the text's
    tokens, to read only some of them, or tokens that a reader has adjusted.
    """

    def __init__(
        self,
        grammar: Grammar,
        text: str,
        context: Any = None,
        *,
        row: Sequence[Token] | None = None,
        most_steps: int = MOST_STEPS,
    ) -> None:
        self.grammar = grammar
        self.text = text
        self.context = context
        if row is None:
            row = tokens(text, pauses=grammar.pauses, quotations=grammar.quotations)
        self.end = len(row)
        """The place after the last token."""
        offset = row[-1].end if row else 0
        self.tokens = [*row, Token(END, offset, offset)]
        self.words = [token[0] for token in self.tokens]
        classes = getattr(context, "classes", None)
        self.classes = list(map(classes, self.words)) if classes else [_NO_CLASSES] * len(self.words)
        self.steps = 0
        self.refusals: list[tuple[Span, Refusal]] = []
        self.explaining = False
        self._thorough = False
        """Whether to try even the parts that cannot begin where they are sought."""
        self._most_steps = most_steps
        self._known: dict[tuple[str, int], Readings] = {}
        self._open: dict[tuple[str, int], tuple[int, Readings]] = {}
        """The parts being read: how deep each is, and the readings from which it can go on if it begins with itself."""
        self._reentered = MOST_DEPTH
        self._furthest = 0
        self._expected: tuple[dict[str, None], dict[str, None]] = {}, {}
        """The words and the parts that could have come at the furthest token, in the order in which they were met."""

    def whole(self, part: str) -> list[Any]:
        """Every different meaning of the whole text as this part."""
        return [meaning for end, meaning in self.read(part, 0) if end == self.end]

    def read(self, part: str, at: int = 0) -> Readings:
        """Every reading of a part that begins at this token."""
        if self.explaining and at >= self._furthest:
            self.expect(at, parts=(part,))
        if not (self._thorough or self.grammar.may_begin(part, self.words[at], self.classes[at])):
            return []
        if (found := self._known.get((part, at))) is None:
            found = self._read(part, at)
        self.spend(1 + len(found))
        return found

    def search(self, part: str) -> Iterator[tuple[int, int, Any]]:
        """The start, end and meaning of every reading of a part, anywhere in the text."""
        first = self.grammar.first_words(part)
        for at, word in enumerate(self.words):
            if first is None or word in first:
                yield from ((at, end, meaning) for end, meaning in self.read(part, at))

    def failure(self, part: str) -> Failure:
        """Why the whole text is not this part. It is read again, so that a text that fits pays nothing for this."""
        again = Parser(self.grammar, self.text, self.context, row=self.tokens[:-1], most_steps=4 * self._most_steps)
        again.explaining = True
        for end, _ in again.read(part, 0):
            again.expect(end, words=(END,))
        # Only now that the furthest token is known is it worth opening each part that could have begun there.
        again._thorough, again._known = True, {}
        for each in list(again._expected[1]):
            again.read(each, again._furthest)
        self.steps += again.steps
        words, parts = again._expected
        return Failure(again._furthest, self.tokens[again._furthest].start, tuple(words), tuple(parts))

    def span(self, start: int, end: int) -> Span:
        """Where the tokens from `start` up to `end` stand in the text."""
        first = self.tokens[start].start
        return Span(first, self.tokens[end - 1].end if end > start else first)

    def written(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._most_steps:
            raise TooComplex

    def expect(self, at: int, *, words: tuple[str, ...] = (), parts: tuple[str, ...] = ()) -> None:
        """Note what could have come at this token."""
        if at > self._furthest:
            self._furthest, self._expected = at, ({}, {})
        if at == self._furthest:
            for word in words:
                self._expected[0][word] = None
            for part in parts:
                self._expected[1][part] = None

    def explains(self, at: int) -> bool:
        """Whether to try even what cannot begin at this token. Before the furthest, that would tell nothing."""
        return self.explaining and at >= self._furthest

    def _read(self, part: str, at: int) -> Readings:
        key = part, at
        if entry := self._open.get(key):
            self._reentered = min(self._reentered, entry[0])
            return entry[1]
        if (depth := len(self._open)) >= MOST_DEPTH:
            raise TooComplex
        outer, lowest = self._reentered, MOST_DEPTH
        newest: Readings = []
        found: Readings = []
        by_end: dict[int, list[Any]] = {}
        while True:
            self._open[key] = depth, newest
            self._reentered = MOST_DEPTH
            newest = []
            for end, meaning in self._attempt(part, at):
                others = by_end.setdefault(end, [])
                self.steps += len(others)
                if meaning not in others:
                    others.append(meaning)
                    newest.append((end, meaning))
            found += newest
            lowest = min(lowest, self._reentered)
            # A part that began with itself is read again, going on from the readings just found.
            if self._reentered > depth or not newest:
                break
        del self._open[key]
        self._reentered = min(outer, lowest) if lowest < depth else outer
        # Readings that went on from those of an unfinished part are not yet all that there are.
        if lowest >= depth:
            self._known[key] = found
        return found

    def _attempt(self, part: str, at: int) -> Readings:
        grammar = self.grammar
        found: Readings = []
        if terminal := grammar.terminals.get(part):
            found += terminal(self, at)
            if part not in grammar.productions:
                return found
        every = self._thorough and self.explaining
        for production in (
            grammar.productions[part] if every else grammar.candidates(part, self.words[at], self.classes[at])
        ):
            pattern = production.notation.pattern
            if self.end < _SHORT and pattern.needs and not self.explaining and pattern.needs.isdisjoint(self.words):
                continue
            for end, captures in pattern.match(self, [(at, ())]):
                self.spend(1)
                try:
                    if (meaning := production.mean(self, at, end, captures)) is not None:
                        found.append((end, meaning))
                except Refusal as refusal:
                    self.refusals.append((self.span(at, end), refusal))
        return found

    def reads_by(self, production: Production) -> bool:
        """Whether this production gives a reading of the whole text."""
        matches = production.notation.pattern.match(self, [(0, ())])
        for end, captures in matches:
            try:
                if end == self.end and production.mean(self, 0, end, captures) is not None:
                    return True
            except Refusal:
                continue
        return False


def unread_examples(grammar: Grammar, context: Any = None) -> list[str]:
    """The names of the productions that do not read their own examples. A grammar's test asserts that there is none."""
    return [
        each.name for each in grammar.all_productions() if not Parser(grammar, each.example, context).reads_by(each)
    ]
