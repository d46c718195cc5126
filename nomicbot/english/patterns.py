"""The notation in which every grammar is written. A pattern is matched against a row of tokens.

pay             that word, in any letter case
pay~            any form of it: pays, paid, paying
pay|give        either word
@give  @give~   any word of a class in `word_classes`
, ; : . % -     that mark. Quote one that the notation uses: '(' ')' '[' '*' '+' '!' '$' '@' '&' '='
(a b | c)       either group
[a b]           optional
{amount}        a part of the grammar, whose meaning is passed on as `amount`
{price:amount}  the same, passed on as `price`
<amount>        a part whose meaning is not needed
verb=(a | b c)  the words that were matched, passed on as `verb`: "a" or "b c"
x*  x+          any number of x, or at least one. What is passed on from inside them comes as a tuple
!x  &x          x does not, or does, come next. Nothing is consumed
$               the end of the text
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from nomicbot.english.inflection import forms
from nomicbot.english.word_classes import WORD_CLASSES

if TYPE_CHECKING:
    from nomicbot.english.parser import Parser

END = ""
"""The word of the token that stands after the last one."""

FIGURE, ADVERB, WORD, MARK = KINDS = ("<figure>", "<adverb>", "<word>", "<mark>")
"""Among the words with which a part can begin, each of these stands for every word of its kind."""

Captures = tuple[tuple[str, Any], ...]
States = list[tuple[int, Captures]]
"""Each way in which a pattern has matched so far: where it has got to, and what it will pass on."""
Spellings = Callable[[str], Iterable[str]]

_WORD = r"(?:@?\w+|'s\b)~?"
_PIECE = re.compile(rf"\{{[^}}]*\}}|<[^>]*>|\w+=|'[^\w\s]'|{_WORD}(?:\|{_WORD})*|\S")


@lru_cache(4096)
def kind_of(word: str) -> str:
    if word[:1].isdigit() or word[-1:].isdigit():
        return FIGURE
    return (ADVERB if word.endswith("ly") else WORD) if word[:1].isalpha() else MARK if word else END


class Pattern(NamedTuple):
    match: Callable[["Parser", States], States]
    words: frozenset[str] = frozenset()
    """The words with which it can begin, other than through a part."""
    parts: frozenset[str] = frozenset()
    """The parts with which it can begin."""
    optional: bool = False
    """Whether it can match whatever word comes next."""
    needs: frozenset[str] = frozenset()
    """It cannot match a text that has none of these words, if there are any."""


class Notation:
    """Compiles one pattern. `spellings` gives all that a plain word should match."""

    def __init__(self, source: str, spellings: Spellings, pauses: str) -> None:
        self._pauses = pauses
        self._source = source
        self._spellings = spellings
        self._pieces = _PIECE.findall(source)[::-1]
        self.names: list[str] = []
        """What the pattern passes on."""
        self.repeated: set[str] = set()
        """Those of the names that come as tuples."""
        self.parts: set[str] = set()
        self.words: set[str] = set()
        self.pattern = self._group(None)

    def _group(self, closer: str | None) -> Pattern:
        options: list[list[Pattern]] = [[]]
        while (piece := self._pieces.pop() if self._pieces else None) != closer:
            if piece is None or piece in ")]":
                raise ValueError(f"The brackets do not pair in the pattern {self._source!r}")
            if piece == "|":
                options.append([])
            else:
                options[-1].append(self._item(piece))
        return _choice([_sequence(option) for option in options + ([[]] if closer == "]" else [])])

    def _item(self, piece: str) -> Pattern:
        if piece in "!&":
            return _lookahead(self._item(self._pieces.pop()), wanted=piece == "&")
        if piece.endswith("=") and len(piece) > 1:
            self.names.append(piece[:-1])
            return _said(piece[:-1], self._item(self._pieces.pop()))
        known = len(self.names)
        pattern = self._atom(piece)
        if self._pieces and self._pieces[-1] in "*+":
            self.repeated.update(self.names[known:])
            return _repeated(pattern) if self._pieces.pop() == "*" else _sequence([pattern, _repeated(pattern)])
        return pattern

    def _atom(self, piece: str) -> Pattern:
        if piece in "([":
            return self._group(")" if piece == "(" else "]")
        if piece == "$":
            return _lookahead(_word(frozenset([END]), (END,)), wanted=True)
        if piece[0] in "{<":
            name, _, part = piece[1:-1].partition(":")
            self.parts.add(part or name)
            self.names += [name] if piece[0] == "{" else []
            return _part(name if piece[0] == "{" else "", part or name)
        if not any(letter.isalnum() for letter in piece):
            mark = piece[len(piece) // 2]
            return _pause(mark) if mark in self._pauses else _word(frozenset([mark]), (mark,))
        matched: set[str] = set()
        shown = []
        for choice in piece.split("|"):
            name = choice.removesuffix("~")
            words = WORD_CLASSES[name[1:]] if name[0] == "@" else (name.lower(),)
            shown.append(words[0] if name[0] == "@" else name)
            for word in words:
                matched.update(self._spellings(word), forms(word) if choice.endswith("~") else ())
        self.words |= matched
        return _word(frozenset(matched), tuple(shown))


def _word(accepted: frozenset[str], shown: tuple[str, ...]) -> Pattern:
    def match(parser: "Parser", states: States) -> States:
        words = parser.words
        if len(states) == 1 and not parser.explaining:
            at, captures = states[0]
            return [(at + 1, captures)] if words[at] in accepted else []
        if parser.explaining:
            for at, _ in states:
                if words[at] not in accepted:
                    parser.expect(at, words=shown)
        return [(at + 1, captures) for at, captures in states if words[at] in accepted]

    return Pattern(match, accepted, needs=accepted)


def _pause(mark: str) -> Pattern:
    """Such a mark is either a token, or noted as a pause before one."""

    def match(parser: "Parser", states: States) -> States:
        found = []
        for at, captures in states:
            if parser.words[at] == mark:
                found.append((at + 1, captures))
            elif mark in parser.tokens[at].pause:
                found.append((at, captures))
            elif parser.explaining:
                parser.expect(at, words=(mark,))
        return found

    return Pattern(match, frozenset([mark]), optional=True)


def _part(name: str, part: str) -> Pattern:
    def match(parser: "Parser", states: States) -> States:
        return [
            (end, (*captures, (name, meaning)) if name else captures)
            for at, captures in states
            for end, meaning in parser.read(part, at)
        ]

    return Pattern(match, parts=frozenset([part]))


def _said(name: str, pattern: Pattern) -> Pattern:
    def match(parser: "Parser", states: States) -> States:
        return [
            (end, (*captures, (name, " ".join(parser.words[state[0] : end]))))
            for state in states
            for end, captures in pattern.match(parser, [state])
        ]

    return pattern._replace(match=match)


def _lookahead(pattern: Pattern, *, wanted: bool) -> Pattern:
    def match(parser: "Parser", states: States) -> States:
        explaining = parser.explaining
        # What must not come next is no advice on how to go on.
        parser.explaining = explaining and wanted
        found = [state for state in states if bool(pattern.match(parser, [state])) == wanted]
        parser.explaining = explaining
        return found

    return pattern._replace(match=match) if wanted else Pattern(match, optional=True)


def _repeated(pattern: Pattern) -> Pattern:
    def match(parser: "Parser", states: States) -> States:
        found = list(states)
        while states := [after for state in states for after in pattern.match(parser, [state]) if after[0] > state[0]]:
            parser.spend(len(states))
            found += states
        return found

    return pattern._replace(match=match, optional=True, needs=frozenset())


def _sequence(patterns: list[Pattern]) -> Pattern:
    if len(patterns) == 1:
        return patterns[0]
    steps = [pattern.match for pattern in patterns]

    def match(parser: "Parser", states: States) -> States:
        for step in steps:
            if not (states := step(parser, states)):
                break
        return states

    needed = next((place for place, pattern in enumerate(patterns) if not pattern.optional), len(patterns))
    # Long words are the rarest.
    needs = max(
        (each.needs for each in patterns), key=lambda words: min(map(len, words), default=-1), default=frozenset()
    )
    return _beginning_as(match, patterns[: needed + 1], optional=needed == len(patterns))._replace(needs=needs)


def _choice(patterns: list[Pattern]) -> Pattern:
    if len(patterns) == 1:
        return patterns[0]
    options: list[tuple[Callable[[Parser, States], States], frozenset[str] | None]] = []

    def match(parser: "Parser", states: States) -> States:
        if not options:
            options[:] = [(each.match, parser.grammar.openers_of(each)) for each in patterns]
        found: States = []
        if len(states) > 1 or (parser.explaining and parser.explains(states[0][0])):
            for option, _ in options:
                found += option(parser, states)
            return found
        # Most options fail at their first word, and this spares calling them.
        kind = kind_of(word := parser.words[states[0][0]])
        classes = parser.classes[states[0][0]]
        for option, openers in options:
            if openers is None or word in openers or kind in openers or (classes and not openers.isdisjoint(classes)):
                found += option(parser, states)
        return found

    each_needs = [each.needs for each in patterns]
    needs = frozenset().union(*each_needs) if all(each_needs) else frozenset()
    return _beginning_as(match, patterns, optional=any(each.optional for each in patterns))._replace(needs=needs)


def _beginning_as(match: Callable[["Parser", States], States], first: list[Pattern], *, optional: bool) -> Pattern:
    words = frozenset(word for pattern in first for word in pattern.words)
    return Pattern(match, words, frozenset(part for pattern in first for part in pattern.parts), optional)
