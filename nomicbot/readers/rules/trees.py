"""The grammar's productions, and the trees that parsing makes of them.

A production is a pattern and a function. Parsing only records which patterns fit. The functions run afterwards, from
the top down and in the order of the text, to check types, bind pronouns and build the core.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from nomicbot.english.grammar import Grammar, Span
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.readers.rules.lexicon import Lexicon

F = TypeVar("F", bound=Callable[..., Any])

_ALIKE = (
    ("a", "an"), ("is", "are", "am"), ("has", "have"), ("does", "do"), ("was", "were"), ("each", "every"),
    *(WORD_CLASSES[name] for name in ("can", "must", "e", "em", "eir", "emself")),
)  # fmt: skip
_SPELLINGS = {words[0]: words for words in _ALIKE}

GRAMMAR = Grammar(quotations=True, spellings=lambda word: _SPELLINGS.get(word, (word,)))


def class_of(sort: str) -> str:
    return f"<{sort}>"


@cache
def _classes(sorts: frozenset[str], given: bool, figure: bool) -> frozenset[str]:
    return frozenset(map(class_of, (*sorts, *["given"] * given, *["figure"] * figure)))


class Unfit(Exception):
    """Words fit a pattern but make no sense. `cause` names a message of `templates/faults.toml`."""

    def __init__(self, cause: str, span: Span, *details: str) -> None:
        self.cause = cause
        self.span = span
        self.details = details
        self.cost: int | None = None
        """That of the reading in which it arose."""


class Tree(NamedTuple):
    meaning: Callable[..., Any]
    parts: dict[str, Any]
    cost: int


class Forest:
    """Every way in which some words are one part. Sharing it keeps parsing from multiplying readings."""

    __slots__ = ("span", "trees")

    def __init__(self, span: Span) -> None:
        self.span = span
        self.trees: list[Tree | Forest] = []


SKIPPED = Forest(Span(0, 0))
"""Stands for a part that is left unread while a rule's names are being found."""


class Parse:
    """What the parser of one sentence knows and has built."""

    def __init__(self, lexicon: Lexicon, given: Iterable[tuple[str, ...]] = (), *, heading: bool = False) -> None:
        self.lexicon = lexicon
        self.heading = heading
        """Whether only the names that the sentence declares are wanted."""
        self.given = frozenset(given)
        """Words that the sentence may give to something as its name."""
        self._first_words = {words[0] for words in self.given}
        self._forests: dict[tuple[str, Span], Forest] = {}

    def classes(self, word: str) -> frozenset[str]:
        """The terminals that could begin with this word, of those that depend on the game."""
        return _classes(self.lexicon.sorts(word), word in self._first_words, word[:1].isdecimal())

    def add(self, part: str, span: Span, tree: Tree | Forest) -> Forest:
        if (forest := self._forests.get((part, span))) is None:
            forest = self._forests[part, span] = Forest(span)
        if tree not in forest.trees:
            forest.trees.append(tree)
        return forest


def form(part: str, pattern: str, *, example: str, cost: int = 0, name: str = "") -> Callable[[F], F]:
    """Add a production, whose function is given a `Scope`, whatever its caller passes, and the pattern's parts.

    Of readings that make sense, those of least total `cost` count.
    """

    def add(meaning: F) -> F:
        def record(context: Parse, span: Span, **parts: Any) -> Forest:
            return context.add(part, span, Tree(meaning, parts, cost))

        GRAMMAR.add(part, name or meaning.__name__.strip("_"), pattern, record, example=example)
        return meaning

    return add


def includes(part: str, narrower: str, *, example: str) -> None:
    """Whatever is the narrower part is this part too."""

    def record(context: Parse, span: Span, inner: Forest) -> Forest:
        return context.add(part, span, inner)

    GRAMMAR.add(part, f"{narrower}_as_{part}", f"{{inner:{narrower}}}", record, example=example)
