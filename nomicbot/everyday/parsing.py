"""Combinators that find every reading of a sentence, so that an ambiguous one can be refused.

A form is written as a pattern. `a|b` is either word, `(a b | c)` either group and `[a b]` optional. `{part}` is another
part of the grammar, whose meaning is passed by that name (or as `{name:part}`), and `<part>` one whose meaning is not
needed. `{part}*` is any number of them. Punctuation is ignored, except that `,` asks for some, and `;` or `:` for that
very mark.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from nomicbot.everyday.tokens import Token, spellings

if TYPE_CHECKING:
    from nomicbot.everyday.names import Names

MOST_STEPS = 150_000
MOST_DEPTH = 60

Captures = tuple[tuple[str, Any], ...]
States = list[tuple[int, Captures]]
Matcher = Callable[["Parser", States], States]
Readings = list[tuple[int, Any]]
"""Where each reading of a part ends, and what it means."""
Meaning = Callable[[Captures], Any]
Terminal = Callable[["Parser", int], Iterable[tuple[int, Any]]]
Veto = Callable[["Parser", int, int], bool]
F = TypeVar("F", bound=Callable[..., Any])

_NAMED_PART = re.compile(r"\{[^}]*\}|<[^>]*>")
_PIECE = re.compile(r"\{[^}]*\}\*?|<[^>]*>\*?|[\w'~%]+(?:\|[\w'~%]+)*|\S")


class Unclear(Exception):
    """A sentence, or one reading of it, cannot be carried out. The argument says why."""


class Tangled(Exception):
    """A sentence has too many readings to try."""


def _word(forms: frozenset[str]) -> Matcher:
    def match(parser: Parser, states: States) -> States:
        words = parser.words
        found = [(at + 1, captures) for at, captures in states if words[at] in forms]
        if found and found[-1][0] > parser.furthest:
            parser.furthest = found[-1][0]
        return found

    return match


def _pause(mark: str) -> Matcher:
    return lambda parser, states: [state for state in states if parser.pauses(state[0], mark)]


def _sequence(matchers: list[Matcher]) -> Matcher:
    def match(parser: Parser, states: States) -> States:
        for matcher in matchers:
            if not (states := matcher(parser, states)):
                break
        return states

    return matchers[0] if len(matchers) == 1 else match


def _choice(matchers: list[Matcher]) -> Matcher:
    def match(parser: Parser, states: States) -> States:
        return [state for matcher in matchers for state in matcher(parser, states)]

    return matchers[0] if len(matchers) == 1 else match


def _part(name: str, part: str) -> Matcher:
    def match(parser: Parser, states: States) -> States:
        return [
            (end, (*captures, (name, meaning)) if name else captures)
            for at, captures in states
            for end, meaning in parser.read(part, at)
        ]

    return match


def _repeated(matcher: Matcher) -> Matcher:
    def match(parser: Parser, states: States) -> States:
        found = list(states)
        while states := list(dict.fromkeys(matcher(parser, states))):
            found += states
        return found

    return match


def _joined(captures: Captures) -> tuple[Any, ...]:
    return tuple(item for _, meaning in captures for item in (meaning if type(meaning) is tuple else [meaning]))


class Grammar:
    """A part's patterns are compiled when it is first tried, since most sentences need few of them or none."""

    def __init__(self) -> None:
        self.terminals: dict[str, Terminal] = {}
        self.vetoes: dict[str, Veto] = {}
        self._patterns: dict[str, list[tuple[str, Meaning]]] = {}
        self._forms: dict[str, list[tuple[Matcher, Meaning]]] = {}

    def forms(self, part: str) -> list[tuple[Matcher, Meaning]]:
        if part not in self._forms:
            patterns = self._patterns[part]
            self._forms[part] = [(self._group(iter(_PIECE.findall(text))), meaning) for text, meaning in patterns]
        return self._forms[part]

    @cached_property
    def lexicon(self) -> frozenset[str]:
        text = _NAMED_PART.sub(" ", " ".join(text for patterns in self._patterns.values() for text, _ in patterns))
        return frozenset(form for word in set(re.findall(r"[\w'~%]+", text)) for form in spellings(word))

    def _add(self, part: str, patterns: Iterable[str], meaning: Meaning) -> None:
        self._patterns.setdefault(part, []).extend((pattern, meaning) for pattern in patterns)

    def means(self, part: str, meaning: Any, *patterns: str) -> None:
        """The meaning is a value, or a function of the parts named, which can return None to reject them."""
        self._add(part, patterns, (lambda found: meaning(**dict(found))) if callable(meaning) else lambda _: meaning)

    def form(self, part: str, *patterns: str) -> Callable[[F], F]:
        def add(meaning: F) -> F:
            self.means(part, meaning, *patterns)
            return meaning

        return add

    def joins(self, part: str, *patterns: str) -> None:
        """The meaning is a tuple of those of its parts in order, with any tuples among them spread out."""
        self._add(part, patterns, _joined)

    def same(self, part: str, *patterns: str) -> None:
        """The meaning is that of the one part named."""
        self._add(part, patterns, lambda found: found[0][1])

    def terminal(self, part: str) -> Callable[[Terminal], Terminal]:
        return lambda read: self.terminals.setdefault(part, read)

    def never(self, part: str) -> Callable[[Veto], Veto]:
        """Rules out the readings of a part, whatever their form, by where they start and end."""
        return lambda veto: self.vetoes.setdefault(part, veto)

    def _group(self, pieces: Iterator[str]) -> Matcher:
        options: list[list[Matcher]] = [[]]
        for piece in pieces:
            if piece in ")]":
                options += [[]] if piece == "]" else []
                break
            if piece == "|":
                options.append([])
            else:
                options[-1].append(self._group(pieces) if piece in "([" else self._piece(piece))
        return _choice([_sequence(option) for option in options])

    def _piece(self, piece: str) -> Matcher:
        if piece in ",;:":
            return _pause(piece.strip(","))
        if piece[0] not in "{<":
            return _word(frozenset().union(*map(spellings, piece.split("|"))))
        name, _, part = piece.strip("{}<>*").partition(":")
        matcher = _part(name if piece[0] == "{" else "", part or name)
        return _repeated(matcher) if piece.endswith("*") else matcher


class Parser:
    """Reads one sentence. Each part is tried once at each place, and all the work is bounded."""

    def __init__(self, grammar: Grammar, sentence: str, tokens: list[Token], names: "Names") -> None:
        self.grammar = grammar
        self.sentence = sentence
        self.tokens = [*tokens, Token("", "", len(sentence))]
        self.words = [token.word for token in self.tokens]
        self.names = names
        self.furthest = 0
        self._known: dict[tuple[str, int], Readings] = {}
        self._steps = self._depth = 0

    def pauses(self, at: int, mark: str) -> bool:
        return bool(self.tokens[at].pause) and mark in self.tokens[at].pause

    def place_after(self, offset: int) -> int:
        """Where reading goes on after a match in the sentence itself that ends at this offset."""
        return sum(token.start < offset for token in self.tokens[:-1])

    def said(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def read(self, part: str, at: int) -> Readings:
        if (found := self._known.get((part, at))) is None:
            found = self._known[part, at] = list(dict.fromkeys(self._read(part, at)))
        self._steps += 1 + len(found)
        if self._steps > MOST_STEPS or self._depth > MOST_DEPTH:
            raise Tangled
        return found

    def _read(self, part: str, at: int) -> Readings:
        if terminal := self.grammar.terminals.get(part):
            return list(terminal(self, at))
        self._depth += 1
        found = [
            (end, meaning)
            for matcher, build in self.grammar.forms(part)
            for end, captures in matcher(self, [(at, ())])
            if (meaning := build(captures)) is not None
        ]
        self._depth -= 1
        veto = self.grammar.vetoes.get(part)
        return [(end, meaning) for end, meaning in found if not veto(self, at, end)] if veto else found

    def whole(self, part: str) -> list[Any]:
        return [meaning for end, meaning in self.read(part, 0) if end == len(self.tokens) - 1]
