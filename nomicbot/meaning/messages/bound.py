"""What the engine gives to `bind`, and what it gets back."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from nomicbot.meaning.messages.stored import Announcement


class Proposal(NamedTuple):
    number: int
    title: str | None
    author: str
    status: str
    distributed: int | None


class Talk(NamedTuple):
    """A sentence that may have done nothing."""

    text: str
    start: int
    """Where it stands in the message."""
    declared: str = ""
    """Its text as a `Declaration`, if it is one. Only the engine can then say whether it was talk."""


class Docket(Protocol):
    """The public facts that references are bound to, as they are when each announcement's turn comes."""

    def sender(self) -> str:
        """The sender's nickname, or nothing for a stranger."""

    def proposal(self, number: int) -> Proposal | None: ...

    def open_proposals(self) -> Sequence[Proposal]:
        """In ascending order."""

    def seasoned(self, proposal: Proposal) -> bool:
        """Whether it has been open long enough for a blanket vote that names no distribution."""

    def filed(self) -> Sequence[int]:
        """The proposals that the message has submitted so far."""

    def unvoted(self, proposals: Iterable[int]) -> list[int]:
        """Those on which the sender has no vote yet, if e plays. This one fact is secret."""

    def open_under(self, number: int) -> Sequence[str]:
        """Which of "application", "ruling" and "motion" with that number await answers."""

    def has_open_motions(self) -> bool: ...

    def choices(self) -> Collection[str]:
        """Always "for" and "against"; "abstain" too where a rule allows it."""

    def is_referee(self) -> bool:
        """Whether the sender is."""

    def open_cases(self) -> Sequence[int]:
        """The cases that await the sender's judgement."""

    def was_judge(self, case: int) -> bool:
        """Whether the case was once the sender's, and has no judgement."""

    def knows(self, sentence: str) -> bool:
        """Whether a rule defines an action in just these words."""

    def is_private(self) -> bool:
        """Whether the message was sent to the Speaker alone."""


class Action(Struct):
    """One thing that the sender does.

    | name | arguments |
    |---|---|
    | register | nickname (or None) |
    | forfeit | |
    | propose | title (or None), text |
    | vote | proposal, choice |
    | retract | proposal (takes back the sender's vote on it) |
    | invoke | statement |
    | judge | case, verdict |
    | ruling | text (all that follows "Ruling:", blocks included) |
    | support, object | ruling |
    | dispute | message (the Message-ID cited, or None) |
    """

    name: str
    arguments: dict[str, Any]
    text: str
    """The words that do it, short enough to quote in a receipt."""
    note: str | None = None
    """Something that the receipt should add, such as what a blanket vote left out."""


class Sentence(Struct):
    """A first-person sentence in the present tense, for the engine to match against the rules' own phrases."""

    text: str
    """Single-spaced, beginning "I ", with straight quotes, and without "hereby", lead-in or final stop."""
    doubt: str | None = None
    """Why it cannot act even if a rule knows it, such as a condition."""


class Unclear(Struct):
    text: str
    reason: str
    suggestion: str | None = None
    """A sentence that would work."""
    likely: bool = False
    """The suggestion is probably what was meant."""
    offer: list[Announcement] = []
    """What a reply of YES would do. Nothing is offered that must be done in public."""
    sealed: bool = False
    """It shows that the sender has not voted, so only e may see it."""


Bound = Action | Sentence | Unclear
