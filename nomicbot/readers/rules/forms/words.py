"""The parts that are single names: those that the game knows, and those that a sentence gives."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from nomicbot.english.grammar import Span, Terminal
from nomicbot.english.parser import Parser
from nomicbot.english.tokens import QUOTATION
from nomicbot.readers.rules.lexicon import SORTS
from nomicbot.readers.rules.trees import GRAMMAR, class_of
from nomicbot.readers.rules.wordings import Words

MOST_NAME_WORDS = 6
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
)  # fmt: skip
FRACTIONS = {
    "half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
    "twelfth": 12, "twentieth": 20, "hundredth": 100,
}  # fmt: skip
LETTERINGS = (
    tuple(ascii_lowercase),
    ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"),
    tuple(str(number) for number in range(1, 41)),
)
_IN_NO_NAME = frozenset({
    "and", "or", "if", "of", "is", "are", "be", "has", "have", "can", "which", "who", "whose", "that", "unless", "when",
    "whenever",
})  # fmt: skip
_AFTER_A_NAME = frozenset({"is", "are", "be", "if", "unless", "when", "while", "of", "(", ")"})
_BEGINS_NO_NAME = frozenset({
    "a", "an", "the", "each", "every", "another", "some", "any", "this", "there", "e", "em", "eir", "it", "its",
    "they", "their", "i", "you", "your", "not", "-", "'s",
})  # fmt: skip


class New(NamedTuple):
    """A name as it is first written."""

    text: str
    span: Span


def _known(sort: str) -> Terminal:
    def read(parser: Parser, at: int) -> Iterator[tuple[int, Words]]:
        return ((at + len(words), words) for words in parser.context.lexicon.spelt(sort, parser.words, at))

    return read


for _sort in SORTS:
    GRAMMAR.terminal(_sort, first_words=[class_of(_sort)])(_known(_sort))


@GRAMMAR.terminal("given", first_words=[class_of("given")])
def _given(parser: Parser, at: int) -> Iterator[tuple[int, Words]]:
    for words in parser.context.given:
        if tuple(parser.words[at : at + len(words)]) == words:
            yield at + len(words), words


@GRAMMAR.terminal("new")
def _new(parser: Parser, at: int) -> Iterator[tuple[int, New]]:
    words = parser.words
    if not words[at][:1].isalnum() or words[at].isdecimal():
        return
    # A capital letter alone is a name in "A, B and C are Teams".
    if words[at] in _BEGINS_NO_NAME:
        if parser.written(at, at + 1) in "AEI" and words[at + 1] in (",", "and", "are"):
            yield at + 1, New(parser.written(at, at + 1), parser.span(at, at + 1))
        return
    for end in range(at + 1, min(at + MOST_NAME_WORDS, parser.end) + 1):
        word = words[end - 1]
        joined = end > at + 1 and words[end - 2] == "-" == words[end]
        if (word in _IN_NO_NAME and not joined) or not (word[0].isalnum() or word in ("-", "_", "'s")):
            return
        name = " ".join(parser.written(at, end).split())
        # Any prose could be a name, so a fault is sought beyond it only if it looks like one.
        doubtful = parser.explaining and end > at + 1 and not name.istitle() and words[end] not in _AFTER_A_NAME
        if word not in ("-", "_", "'s", "the") and not (doubtful or (joined and word in _IN_NO_NAME)):
            yield end, New(name, parser.span(at, end))


@GRAMMAR.terminal("quoted", first_words=[QUOTATION])
def _quoted(parser: Parser, at: int) -> Iterator[tuple[int, Span]]:
    if parser.words[at] == QUOTATION:
        yield at + 1, Span(parser.tokens[at].start + 1, parser.tokens[at].end - 1)


@GRAMMAR.terminal("figure", first_words=[class_of("figure")])
def _figure(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """Any token that begins with a digit: `2.5`, `1d6`, `18:00`, `3rd`."""
    if parser.words[at][:1].isdecimal() and parser.words[at].isascii():
        yield at + 1, parser.words[at]


def _listed(part: str, meanings: dict[str, int]) -> None:
    @GRAMMAR.terminal(part, first_words=meanings)
    def read(parser: Parser, at: int) -> Iterator[tuple[int, int]]:
        if parser.words[at] in meanings:
            yield at + 1, meanings[parser.words[at]]


_listed("weekday", {day.lower() + ending: place for place, day in enumerate(WEEKDAYS) for ending in ("", "s")})
_listed("month", {month.lower(): place for place, month in enumerate(MONTHS, 1)})
_listed("fraction", {word + ending: over for word, over in FRACTIONS.items() for ending in ("", "s")})


@GRAMMAR.terminal("letter", first_words="(")
def _letter(parser: Parser, at: int) -> Iterator[tuple[int, str]]:
    """What marks an item: `(a)`, `(ii)`, `(3)`."""
    words = parser.words
    if words[at] == "(" and words[at + 2 : at + 3] == [")"] and any(words[at + 1] in each for each in LETTERINGS):
        yield at + 3, words[at + 1]
