"""What the reader knows of a message: its parts so far, what was found in them, and where it has got to."""

from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from nomicbot.meaning.messages.stored import Announcement
from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.quotes import Quote, Subject
from nomicbot.readers.messages.layout.shapes import Shape, single_spaced
from nomicbot.readers.messages.wording.cues import may_announce
from nomicbot.readers.messages.wording.votes import Entry
from nomicbot.readers.messages.wording.words import NO_WORDS, Words, words_for

_PUNCTUATION = bytes.maketrans(b".,;:!?()[]{}\"'*_-/#", b" " * 19)
_GAME_MARK = Shape(
    r"\b(?:nomic|cfjs?|(?:rules? |r)\d{3,4}|rule ?set|(?:proposal|prop)s? ?#?\d+|quorum|(?-i:Speaker|Judge"
    r"|Proposal|PROPOSAL)s?(?!:)"
    r"|judge?ments?|verdict|players?|transmut\w+|(?:im)?mutable|yaks|hereby|ballots?|^case \d+|^proposals?"
    r"|^new rule)\b",
    "Rule 114",
)


class Place(NamedTuple):
    """What stands above a sentence."""

    above: Quote | None = None
    """The quote that the sender is answering."""
    focus: tuple[int, ...] = ()
    """The proposals that a bare FOR would be about, the likeliest last."""
    heading: bool = False
    """The focus is a heading of the sender's own."""
    since: int = 0
    """How many sentences came before that quote or heading."""
    balloting: bool = False
    """The sender has said that votes follow."""


_TOP = Place()


class Sentence:
    __slots__ = ("_words", "cued", "end", "findings", "index", "masked", "place", "start", "text", "vocabulary")

    def __init__(self, start: int, text: str, masked: str, index: int, place: Place) -> None:
        self.start, self.end = start, start + len(text)
        self.text = text
        self.masked = masked
        """With the insides of quotations and brackets left blank."""
        self.index = index
        self.place = place
        self.vocabulary = masked.lower().encode(errors="replace").translate(_PUNCTUATION).decode().split()
        """Its words, roughly. Testing these against a set is far quicker than parsing."""
        self.cued = may_announce(self.vocabulary)
        self.findings: list[Finding] = []
        self._words: Words | None = None

    @property
    def words(self) -> Words:
        if self._words is None:
            self._words = words_for(self.text, self.masked)
        return self._words

    @property
    def inline(self) -> bool:
        """Whether it is the first thing under a proposal's row or heading."""
        return bool(self.place.focus) and self.index == self.place.since

    @property
    def is_plain(self) -> bool:
        """Whether it was read without being parsed."""
        return self._words is None

    @property
    def is_talk(self) -> bool:
        return not self.findings or all(each.kind == "sentence" or each.dropped for each in self.findings)


@dataclass(slots=True, eq=False)
class Finding:
    """Words that would be an announcement, if they pass the checks."""

    kind: str
    """"vote", "propose", "invoke", "judge", another action's name, or "sentence"."""
    said: Announcement
    sentence: Sentence
    personal: bool = False
    """Its subject is "I"."""
    row: bool = False
    """It is a vote with no verb at all."""
    formal: bool = True
    mood: str = ""
    lead: Words = NO_WORDS
    """What comes before it in its sentence."""
    tail: Words = NO_WORDS
    last_tail: Words = NO_WORDS
    """What follows a list of votes that it is in, and so may govern it too."""
    entry: Entry | None = None
    marked: bool = False
    """Its text is delimited."""
    check: str = ""
    """The name of the check that stopped it."""
    dropped: bool = False


@dataclass(slots=True)
class Scene:
    page: Page
    subject: Subject
    names: frozenset[str]
    """The words of the sender's name and address, in lower case."""
    end: int = 0
    """Where reading goes on. Whatever reads a document moves it past that document."""
    steps: int = 0
    """The work done so far, which the reader bounds."""
    echoes: int = 3
    """How many more times quoted words may be read again as the sender's."""

    sentences: list[Sentence] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    parts: list[tuple[int, int, str]] = field(default_factory=list)
    """The start, end and kind of each part that is no sentence."""
    taken: dict[int, int] = field(default_factory=dict)
    """The ends of texts further on that an announcement has claimed, by their starts."""

    place: Place = _TOP
    listing: Entry | None = None
    """A choice that heads a list of proposals."""
    votes_above_rows: bool = False
    case: int | None = None
    """The case in the last heading of the sender's own."""
    kinds: frozenset[str] = frozenset()
    """Those of the findings that await the checks."""
    unspoken: frozenset[str] = frozenset()
    """Those of them that do not plainly say "I"."""
    promise: Finding | None = None
    """What to tell a sender who announced votes, if none is found."""
    title: str | None = None
    """The title in a heading above "I submit the following proposal"."""
    in_game: bool | None = None

    def announcements(self) -> list[Announcement]:
        return [each.said for each in self.findings if not each.dropped]

    def take(self, start: int, end: int, kind: str) -> None:
        """Keeps a text from being read as the sender's announcements."""
        self.parts.append((start, end, kind))
        if start <= self.page.next_word(self.end):
            self.end = max(self.end, end)
        else:
            self.taken[start] = end

    def talk(self, sentence: Sentence, most: int = 3) -> list[Sentence]:
        """The last sentences before this one, under the same quote or heading, that did nothing."""
        first = max(sentence.place.since, sentence.index - most)
        return [each for each in self.sentences[first : sentence.index] if each.is_talk]

    def before(self, sentence: Sentence) -> list[Finding]:
        """What the sentence before this one did."""
        return (
            [each for each in self.sentences[sentence.index - 1].findings if not each.dropped] if sentence.index else []
        )

    def asides(self) -> list[str]:
        """All the words that may keep a proposal out of "the rest". Under one quoted row, they are about that one."""
        said = [str(words) for each in self.findings if each.entry for words in each.entry.exceptions]
        for each in self.sentences:
            if each.is_talk or all(found.dropped for found in each.findings):
                about = f"{each.place.focus[-1]} " if self.is_under_one_row(each) else ""
                said.append(about + single_spaced(each.text))
        return said

    def is_under_one_row(self, sentence: Sentence) -> bool:
        above = sentence.place.above
        return bool(sentence.inline and above and len(set(above.group)) == 1)

    def is_firm(self, sentence: Sentence) -> bool:
        """Whether votes are to be expected here."""
        return sentence.place.balloting or self.subject.voting or (sentence.inline and not sentence.place.heading)

    def is_about_game(self) -> bool:
        """Whether the subject, the sender's words or the quote that they answer bear the marks of Nomic."""
        if self.in_game is None:
            quotes = list(islice(self.page.quotes.values(), 5))
            quoted = [line.text for quote in quotes for line in quote.lines[:40]]
            text = "\n".join([self.subject.topic, self.page.text[:5000], *quoted])[:9000]
            self.in_game = (
                self.subject.voting or any(each.proposals for each in quotes) or bool(_GAME_MARK.search(text))
            )
        return self.in_game

    def is_last(self, sentence: Sentence) -> bool:
        """Whether nothing but a few closing words follows it."""
        rest = self.page.text[sentence.end : sentence.end + 60]
        return len(rest) < 60 and len(rest.replace("\0", "").split()) < 5

    def below(self, sentence: Sentence) -> Quote | None:
        """The quote that directly follows it."""
        return self.page.quotes.get(self.page.next_word(sentence.end))
