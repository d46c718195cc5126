"""The journal's entries, and what comes of applying one. These are stored, so their fields are a format."""

from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from msgspec import Meta, Struct

from nomicbot.engine.state import Event
from nomicbot.meaning.messages.stored import Announcement, Reading
from nomicbot.meaning.originals import Retelling
from nomicbot.meaning.standing import Standing
from nomicbot.times import NEVER

Choice = Literal["for", "against", "abstain"]


class Body(Struct, tag=True, omit_defaults=True, kw_only=True):
    pass


class FirstRule(Struct, omit_defaults=True):
    """A rule as a game is founded with it, or as a set of rules brings it."""

    text: str
    title: str | None = None
    mutable: bool = True
    number: int | None = None
    shipped: str | None = None
    """The shipped file that its mechanics come from, as its folder and its stem: "SET/RULE"."""
    source: str | None = None
    basis: str | None = None
    """The wording that the mechanics are known to carry out."""
    retelling: Retelling | None = None
    """If its text is another wording of a shipped rule."""


class Part(Struct, omit_defaults=True):
    """A part of the procedure."""

    title: str
    text: str
    shipped: str
    source: str = ""
    figures: dict[str, str] = {}
    dropped: list[int] = []


class Founding(Body):
    list_address: str
    speaker: str
    referee: str | None
    start: int
    distribute: str
    word_list: str
    seed_hash: str
    version: str
    rules: list[FirstRule]
    sets: list[str]
    """Sets of rules enacted on top of those."""
    procedure: list[Part] = []
    cycle: int | None = None
    """Its length, unless a rule gives one."""
    standing: Standing | None = None


class Message(Body):
    author: str
    reading: Reading
    name: str = ""
    public: bool = False
    twin: int | None = None
    """An earlier entry for the same message. What succeeded there is not done again."""
    ballots_only: bool = False
    answers: str | None = None
    """If it is a reply to a receipt, the Message-ID that the receipt was for."""
    still_open: list[int] | None = None
    """For ballots that were held, the proposals on which voting was still open when they were confirmed."""
    text: str = ""
    """The sender's own words, if it was posted while a rule asked what posts say."""


class Act(Body):
    """The Speaker discharges a duty."""

    duty: str
    finding: str | None = None


class Delay(Body):
    """A notice went out late, so the periods that it started run longer."""

    deadlines: list[str]
    seconds: int
    outage: bool = False
    """The cause was rather that the bot could not take mail, or answer it."""


class Address(Body):
    known: str
    added: str
    primary: bool


class Aside(Body):
    """A message could not be applied, and waits for a ruling."""

    message: int
    message_id: str
    author: str
    public: bool


class Upgrade(Body):
    version: str
    sources: dict[str, str]


AnyBody = Founding | Message | Act | Delay | Address | Aside | Upgrade


class Entry(Struct):
    id: int
    """Its place in order of arrival."""
    stamp: int
    body: AnyBody
    message_id: str = ""


class Result(Struct, omit_defaults=True):
    """What came of one announcement. One with no `action` was unclear."""

    text: str
    action: str = ""
    arguments: dict[str, Any] = {}
    ok: bool = False
    reason: str = ""
    rule: int = 0
    said: list[str] = []
    suggestion: str | None = None
    sealed: bool = False
    needs_list: bool = False
    """It failed only because it was sent in private."""
    kept: bool = False
    """It is a ballot that will be cast once a failing rule is mended."""
    repeated: bool = False
    """It had already succeeded in another copy of the message."""
    undone: bool = False
    """It had succeeded, and the message is now read without it."""
    likely: bool = False
    """The suggestion is probably what was meant."""
    offer: list[Announcement] = []
    """What a reply of YES would do."""


class Turn(TypedDict):
    """What a rule that gives turns says of the present one."""

    player: str | None
    circuits: int
    proposal: int | None
    ends: Annotated[int, Meta(ge=0, le=NEVER)] | None
    """If nobody is moving, when the first turn begins."""


class Notice(Struct, omit_defaults=True):
    template: str
    data: dict[str, Any] = {}
    to: str | None = None
    """A player's nickname, `REFEREE`, or None for the list."""


REFEREE = "(referee)"


class Outcome(Struct, omit_defaults=True):
    results: list[Result] = []
    notices: list[Notice] = []
    void: bool = False
    """An act of the Speaker's that no longer holds."""


Position = tuple[int, int]
"""A place in the order of play: a stamp, then a journal entry's id."""


class Recomputation(NamedTuple):
    """A ruling's demand that the game be recomputed."""

    start: Position
    restamped: dict[int, int]


class Step(Struct):
    """One entry or deadline, applied. A deadline takes the entry that it follows at the same instant, or 0."""

    cause: str
    """Such as "message", or the name and key of a duty or deadline."""
    stamp: int
    entry: int
    events: list[Event]
    outcome: Outcome
    recomputations: list[Recomputation]
    deadline: bool = False
    idle: set[str] = set()
    """The declarations of its message that no rule took or answered. They are not stored."""
