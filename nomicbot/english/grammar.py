"""A grammar: the parts that a sentence can have, and the named ways to word each.

    grammar = Grammar()

    @grammar.production("amount", "{left:amount} plus {right:number}", example="1 plus two")
    def addition(left: int, right: int) -> int:
        return left + right

    grammar.add("amount", "figure", "{number}", example="7")

    Parser(grammar, "1 plus 2 plus 3").whole("amount")  # [6]

Every grammar has the parts `number` (a whole number, in digits or words), `word` (any word, as it was written) and
`quotation` (the text between double quotes, if the grammar asks for quotations).
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nomicbot.english.numbers import FIRST_WORDS, number_at
from nomicbot.english.patterns import ADVERB, FIGURE, KINDS, WORD, Captures, Notation, Pattern, Spellings, kind_of
from nomicbot.english.tokens import QUOTATION

if TYPE_CHECKING:
    from nomicbot.english.parser import Parser

_MOST_REMEMBERED = 20_000

F = TypeVar("F", bound=Callable[..., Any])
Terminal = Callable[["Parser", int], Iterable[tuple[int, Any]]]
"""Reads a part by code. It is given a token's place, and gives the place after each reading, with its meaning."""


class Span(NamedTuple):
    """Offsets into the text."""

    start: int
    end: int


@dataclass(eq=False)
class Production:
    """One way to word a part."""

    part: str
    name: str
    source: str
    example: str
    meaning: Any
    spellings: Spellings
    pauses: str

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.source, self.spellings, self.pauses)

    @cached_property
    def _extras(self) -> set[str]:
        code = getattr(self.meaning, "__code__", None)
        asked = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] if code else ()
        return {"context", "span"}.intersection(asked).difference(self.notation.names)

    def mean(self, parser: "Parser", start: int, end: int, captures: Captures) -> Any:
        if self.meaning is not None and not callable(self.meaning):
            return self.meaning
        passed = dict(captures)
        for name in self.notation.repeated:
            passed[name] = tuple(value for key, value in captures if key == name)
        if self.meaning is None:
            return next(iter(passed.values()), True)
        for extra in self._extras:
            passed[extra] = parser.context if extra == "context" else parser.span(start, end)
        return self.meaning(**passed)


class Grammar:
    """Patterns are compiled when their part is first tried, so a grammar costs little to import.

    `pauses` and `quotations` are passed to `tokens`. `spellings` gives all that a plain word in a pattern matches, for
    a grammar in which, say, `is` and `are` never differ.
    """

    def __init__(
        self, *, pauses: str = "", quotations: bool = False, spellings: Spellings = lambda word: (word,)
    ) -> None:
        self.pauses = pauses
        self.quotations = quotations
        self.spellings = spellings
        self.productions: dict[str, list[Production]] = {}
        self.terminals: dict[str, Terminal] = {"number": _number, "word": _word, "quotation": _quotation}
        self._terminal_words: dict[str, frozenset[str] | None] = {
            "quotation": frozenset([QUOTATION]),
            "number": frozenset([*FIRST_WORDS, FIGURE]),
            "word": frozenset([WORD, ADVERB, FIGURE]),
        }
        self._indexes: dict[str, list[tuple[Production, frozenset[str] | None]]] = {}
        self._openers: dict[str, frozenset[str] | None] = {}
        self._candidates: dict[tuple[str, str], list[Production]] = {}

    def add(self, part: str, name: str, pattern: str, meaning: Any = None, *, example: str) -> None:
        """Add a way to word a part, with an example that `unread_examples` tries.

        The meaning is a value, or a function of what the pattern passes on. The function can also ask for the
        parser's `context`, and for the `span` of its words. It rejects a reading by returning None, or by raising
        `Refusal` with the cause. With no meaning, the part means the one thing that is passed on, or else True.
        """
        self.productions.setdefault(part, []).append(
            Production(part, name, pattern, example, meaning, self.spellings, self.pauses)
        )
        self._indexes.clear()
        self._candidates.clear()
        self._openers.clear()

    def production(self, part: str, pattern: str, *, example: str) -> Callable[[F], F]:
        """As `add`, with the decorated function as the name and the meaning."""

        def add(meaning: F) -> F:
            self.add(part, meaning.__name__.strip("_"), pattern, meaning, example=example)
            return meaning

        return add

    def terminal(self, part: str, *, first_words: Iterable[str] | None = None) -> Callable[[Terminal], Terminal]:
        """Read a part by code. If it always begins with one of `first_words` (or `KINDS`), it is tried at no other.

        Where the words depend on the parser's context, they can be classes, which `context.classes(word)` gives.
        """

        def add(read: Terminal) -> Terminal:
            self.terminals[part] = read
            self._terminal_words[part] = None if first_words is None else frozenset(first_words)
            return read

        return add

    def candidates(self, part: str, word: str, classes: frozenset[str] = frozenset()) -> list[Production]:
        """The productions of a part that could begin with this word, or with one of its classes."""
        if (index := self._indexes.get(part)) is None:
            productions = self.productions[part]
            index = self._indexes[part] = [(each, self.openers_of(each.notation.pattern)) for each in productions]
        if not classes and (found := self._candidates.get((part, word))) is not None:
            return found
        keys = {word, kind_of(word), *classes}
        found = [each for each, openers in index if openers is None or not openers.isdisjoint(keys)]
        if not classes and len(word) < 20 and len(self._candidates) < _MOST_REMEMBERED:
            self._candidates[part, word] = found
        return found

    def may_begin(self, part: str, word: str, classes: frozenset[str] = frozenset()) -> bool:
        openers = self._openers[part] if part in self._openers else self.openers(part)
        return openers is None or word in openers or kind_of(word) in openers or not openers.isdisjoint(classes)

    def first_words(self, part: str) -> frozenset[str] | None:
        """The words with which a part can begin, or None if they cannot be listed."""
        openers = self.openers(part)
        return openers if openers is not None and openers.isdisjoint(KINDS) else None

    def openers(self, part: str) -> frozenset[str] | None:
        """The words and kinds of word with which a part can begin, or None if it might begin with any."""
        if part not in self._openers:
            firsts: list[frozenset[str] | None] = []
            parts = [part]
            for each in parts:
                firsts += [self._terminal_words.get(each)] if each in self.terminals else []
                for pattern in (production.notation.pattern for production in self.productions.get(each, ())):
                    firsts.append(None if pattern.optional else pattern.words)
                    parts += pattern.parts.difference(parts)
            self._openers[part] = _union(firsts) if firsts else None
        return self._openers[part]

    def words(self) -> set[str]:
        """Every word that some pattern names."""
        return {word for each in self.all_productions() for word in each.notation.words}

    def all_productions(self) -> list[Production]:
        return [each for productions in self.productions.values() for each in productions]

    def openers_of(self, pattern: Pattern) -> frozenset[str] | None:
        return None if pattern.optional else _union([pattern.words, *map(self.openers, pattern.parts)])


def _union(sets: list[frozenset[str] | None]) -> frozenset[str] | None:
    return None if None in sets else frozenset().union(*filter(None, sets))


def _number(parser: "Parser", at: int) -> Iterable[tuple[int, int]]:
    word = parser.words[at]
    if (word in FIRST_WORDS or word[:1].isdecimal()) and (found := number_at(parser.words, at)):
        yield found


def _word(parser: "Parser", at: int) -> Iterable[tuple[int, str]]:
    if parser.words[at][:1].isalpha():
        yield at + 1, parser.written(at, at + 1)


def _quotation(parser: "Parser", at: int) -> Iterable[tuple[int, str]]:
    if parser.words[at] == QUOTATION:
        yield at + 1, parser.written(at, at + 1)[1:-1]
