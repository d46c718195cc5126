"""What the reader knows at one point of a message."""

from dataclasses import dataclass, field

from nomicbot.reading.announcements.page import Page
from nomicbot.reading.announcements.quotes import Quote, Subject
from nomicbot.reading.announcements.unbound import Announcement


@dataclass(slots=True)
class Scene:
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
    bare_votes: int = 0
    votes_above_rows: bool = False
    muted: set[str] = field(default_factory=set)
    """The kinds of announcement that the message disclaims. See `framing`."""
    doubt: str | None = None
    """Why nothing acts until the next quote."""

    def next_quote(self) -> Quote | None:
        """The quote that directly follows."""
        return self.page.quotes.get(self.page.next_word(self.end))
