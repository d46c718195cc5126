"""What the reader knows at one point of a message."""

from dataclasses import dataclass, field
from itertools import islice

from nomicbot.meaning.messages.stored import Announcement
from nomicbot.readers.messages.page import Page
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.quotes import Quote, Subject

_GAME_MARK = Phrase(
    r"\b"
    + either("""
        nomic, cfjs?, rules? \\d{3}, rule ?set, (?:proposal|prop)s? ?\\#?\\d+, quorum, (?-i:Speaker|Judge),
        judge?ments?,
        verdict, players?, transmut\\w+, (?:im)?mutable, yaks, hereby, ballots?, ^case \\d+, ^proposals?, ^new rule
    """)
)


@dataclass(slots=True)
class Progress:
    page: Page
    subject: Subject
    names: frozenset[str]
    """The words of the sender's name and address, in lower case."""
    found: list[Announcement] = field(default_factory=list)
    end: int = 0
    """Where reading goes on. Whatever reads a document moves it past that document."""
    steps: int = 0
    """The work done so far, in sentences or their like. The reader bounds it."""

    above: Quote | None = None
    """The quote that the sender is answering."""
    spoke: bool = False
    """The sender has written something since that quote."""
    focus: list[int] = field(default_factory=list)
    """The proposals that a bare FOR would be about, the likeliest last."""
    heading: bool = False
    """The focus is a heading of the sender's own."""
    talk: list[str] = field(default_factory=list)
    """The sentences since that quote that did nothing."""
    asides: list[str] = field(default_factory=list)
    """All the words of the message that did nothing."""
    case: int | None = None
    """The case in the last heading of the sender's own."""
    block: tuple[int, int] | None = None
    """The last block that nothing introduced."""

    balloting: bool = False
    """The sender has said that votes follow."""
    promise: str = ""
    """The words, if they say where the votes are."""
    bare_votes: int = 0
    votes_above_rows: bool = False
    muted: set[str] = field(default_factory=set)
    """What the message has disclaimed: "vote", "propose", "invoke" or "judge"; "all"; "draft", for whichever of those
    comes next; "rows", for votes with no verb; and "record", for what a pasted report holds."""
    doubt: str | None = None
    """Why nothing acts until the next quote."""

    in_game: bool | None = None
    shown_until: int = 0
    """The end of a passage that is set off as if it were quoted."""
    faint: list[Announcement] = field(default_factory=list)
    """Votes with no verb, capitals or context. One alone amid talk is no vote."""
    offhand: list[Announcement] = field(default_factory=list)
    """What was found in words with no "I", which a sign of indecision anywhere in the message turns into talk."""
    undecided: set[str] = field(default_factory=set)
    """The kinds of announcement about which there is such a sign."""
    latest: list[Announcement] = field(default_factory=list)
    """What the sentence before this one did."""

    def is_about_game(self) -> bool:
        """Whether the subject, the sender's words or the quote that they answer bear the marks of Nomic."""
        if self.in_game is None:
            quoted = [line.text for quote in islice(self.page.quotes.values(), 5) for line in quote.lines[:40]]
            self.in_game = bool(
                _GAME_MARK.search("\n".join([self.subject.topic, self.page.text[:5000], *quoted])[:9000])
            )
        return self.in_game or self.subject.voting or bool(self.focus and not self.heading)

    def is_last(self) -> bool:
        """Whether nothing but a few closing words follows the sentence."""
        return len(self.page.text) - self.end < 60 and len(self.page.text[self.end :].replace("\0", "").split()) < 5

    def next_quote(self) -> Quote | None:
        """The quote that directly follows."""
        return self.page.quotes.get(self.page.next_word(self.end))
