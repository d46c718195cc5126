"""One sentence, and its reading as a part of the grammar."""

import re
from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any

from nomicbot.english.grammar import Span
from nomicbot.english.parser import MOST_STEPS, Failure, Parser, TooComplex
from nomicbot.english.tokens import Token, tokens
from nomicbot.meaning.language.sentences import Sentence
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.lexicon import MOST_STEPS_IN_ALL, Lexicon
from nomicbot.readers.rules.logic import widened
from nomicbot.readers.rules.scope import Scope, Sentencewide
from nomicbot.readers.rules.trees import GRAMMAR, Forest, Parse, Unfit

_GIVEN = re.compile(r"\( (?:the )?((?:[\w'-]+ ){1,6})\)|\blet (?:the )?((?:[\w'-]+ ){1,6}?)be ")


def _left(lexicon: Lexicon) -> int:
    if lexicon.spent >= MOST_STEPS_IN_ALL:
        raise TooComplex
    return MOST_STEPS_IN_ALL - lexicon.spent


class Unparsed(Unfit):
    """The words fit no pattern. Finding where they stop fitting is left until someone asks."""

    def __init__(self, passage: "Passage", part: str, span: Span | None, heading: bool) -> None:
        super().__init__("unparsed", span or passage.span)
        self.part = part
        self.key = passage.key(part, span, heading)
        self.parser = partial(passage.parser, span, heading)

    def failure(self) -> Failure:
        parser = self.parser()
        try:
            return parser.failure(self.part)
        finally:
            parser.context.lexicon.spent += parser.steps


def moved(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)


class Passage:
    """`scope` is what was known at the end of its last reading."""

    def __init__(self, text: str, span: Span, lexicon: Lexicon) -> None:
        self.text = text
        self.span = span
        self.lexicon = lexicon
        self._exact = text[span.start : span.end]
        self.written = squeeze(self._exact)
        self.scope: Scope | None = None
        self._latest: tuple[Scope, Forest] | None = None

    @cached_property
    def row(self) -> list[Token]:
        row = self._tokens(self.span)
        while row and row[-1].word in ".!":
            row.pop()
        return row

    @cached_property
    def given(self) -> set[tuple[str, ...]]:
        words = " ".join(token.word for token in self.row) + " "
        found = (each[1] or each[2] for each in _GIVEN.finditer(words))
        # Brackets also group, and words that never come again are used as no name.
        return {tuple(name.split()) for name in found if "{" in self._exact or words.count(f" {name}") > 1}

    def key(self, part: str, span: Span | None, heading: bool) -> Hashable:
        """The same wherever the sentence stands."""
        return self._exact, part, heading, span and moved(span, -self.span.start)

    def _tokens(self, span: Span) -> list[Token]:
        found = tokens(self.text[slice(*span)], quotations=True)
        return [Token(word, start + span.start, end + span.start) for word, start, end, _ in found]

    def parser(self, span: Span | None, heading: bool, most_steps: int = 0) -> Parser:
        context = Parse(self.lexicon, self.given, heading=heading)
        row = self._tokens(span) if span else self.row
        most_steps = most_steps or min(MOST_STEPS, _left(self.lexicon))
        return Parser(GRAMMAR, self.text, context, row=row, most_steps=most_steps)

    def parse(self, part: str, span: Span | None = None, *, heading: bool = False) -> Forest:
        if found := self._forest(part, span, heading):
            return found
        raise Unparsed(self, part, span, heading)

    def _forest(self, part: str, span: Span | None, heading: bool) -> Forest | None:
        """A sentence is tried as many parts, more than once, so it is remembered which of them it is not."""
        found: list[Forest] = []

        def fits() -> bool:
            parser = self.parser(span, heading)
            try:
                found.extend(parser.whole(part))
            finally:
                self.lexicon.spent += parser.steps
            return bool(found)

        if not self.lexicon.recall(("fits", self.key(part, span, heading)), fits):
            return None
        return found[0] if found else self.parser(span, heading, MOST_STEPS).whole(part)[0]

    def fits(self, part: str) -> bool:
        return self._forest(part, None, False) is not None

    def heading(self, part: str) -> Any:
        """What it declares, if it is that sort of declaration."""
        forest = self._forest(part, None, True)
        return forest and self._meaning(forest, False, (), {})

    def read(
        self,
        part: str,
        *,
        declared: bool = False,
        earlier: tuple[Sentence, ...] = (),
        **known: Any,
    ) -> Any:
        """`known` are further fields of the scope."""
        return self._meaning(self.parse(part), declared, earlier, known)

    def _meaning(self, forest: Forest, declared: bool, earlier: tuple[Sentence, ...], known: dict[str, Any]) -> Any:
        scope = Scope(Sentencewide(self.text, self.lexicon, self.parse, declared=declared), earlier)
        scope.__dict__.update(known)
        self._latest = scope.copy(), forest
        meaning = scope.read(forest)
        if any(token.word in ("each", "every", "all") for token in self.row[1:]):
            meaning = widened(meaning)
        if name := variables.hidden(meaning, scope.loose):
            called = f"\u201cthe {name.rstrip(chr(39))}\u201d" if variables.is_given(name) else "A pronoun here"
            raise Unfit("unbound", forest.span, called)
        self.scope = scope
        return meaning

    def read_again(self, choice: int) -> Any:
        """The meaning if, wherever the latest attempt found two readings, this one is taken."""
        assert self._latest
        scope, forest = self._latest
        scope.shared.choice, scope.shared.checks = choice, 0
        return scope.copy().read(forest)
