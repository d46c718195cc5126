"""The things that reports, answers and pages are made of. None holds an address or a sealed ballot."""

from typing import Any, NamedTuple

from msgspec import Struct, field

from nomicbot.times import NEVER


class Player(Struct):
    name: str
    points: int
    holdings: dict[str, int]
    """Other currencies, by their plural names."""
    since: int
    extras: dict[str, Any]
    """What rules contribute as "player state", such as Tiles and Racks."""


class Revision(Struct):
    change: str
    proposal: int
    """0 if no proposal made it."""
    author: str | None
    time: int
    text: str
    title: str | None
    mutable: bool
    by: str = ""
    """What made the change, if no proposal did."""
    former: int | None = None
    """The number that the rule gave up in this change."""


class Part(NamedTuple):
    """Of the procedure."""

    title: str
    text: str
    yields_to: list[int]
    replaced: bool


class Rule(Struct):
    number: int
    text: str
    mutable: bool
    status: str
    """How far its mechanics follow its text: "live", "stale" or "none"; or "repealed"."""
    revisions: int
    title: str | None = None
    source: str | None = None
    shipped: str | None = None
    compiled: dict[str, Any] | None = None
    beside: list[str] = []
    """The sentences that were given beside its text, as they were written."""
    lacks: list[str] = []
    """The names that its sentences need, and that no rule declares."""
    doubt: dict[str, str] | None = None
    void: bool = False
    suspended: bool = False
    paused: int = 0
    """Until when an effect has suspended it."""
    failed: bool = False
    outranked_by: list[int] = []
    formerly: list[int] = []

    @property
    def resumes(self) -> int | None:
        return self.paused if 0 < self.paused < NEVER else None


class Change(Struct):
    text: str
    outcome: str
    reason: str


class Proposal(Struct):
    """Its votes appear only once voting has closed."""

    number: int
    author: str
    text: str
    submitted: int
    public: bool
    message: int
    status: str = "pending"
    title: str | None = None
    distributed: int | None = None
    released: int | None = field(default=None, name="published")
    """When it was published, if it was sent in private and its distribution was held back."""
    closes: int | None = None
    closed: int | None = None
    resolved: int | None = None
    votes: dict[str, str] = {}
    weights: dict[str, int] = {}
    votes_for: int = field(default=0, name="for")
    votes_against: int = field(default=0, name="against")
    quorum: int = 0
    reasons: list[str] = []
    changes: list[Change] = []

    @property
    def published(self) -> bool:
        return self.public or self.distributed is not None or self.released is not None

    @property
    def shortfalls(self) -> list[str]:
        """The rule that adopts cannot tell whether another has asked for more than a simple majority."""
        too_small = (
            {"it had no majority": "it needed a greater majority"} if self.votes_for > self.votes_against else {}
        )
        return [too_small.get(reason, reason) for reason in self.reasons]

    @property
    def is_weighted(self) -> bool:
        return bool(set(self.weights.values()) - {1})

    def voters(self, choice: str) -> list[tuple[str, int]]:
        """Each with the weight of eir vote."""
        return [(voter, self.weights.get(voter, 1)) for voter, vote in self.votes.items() if vote == choice]


class Award(NamedTuple):
    rule: int
    asset: str
    gains: dict[str, int]
    first: bool
    """It was made before the proposal's own changes, which it may have borne on."""
    key: str
    """Of the asset, in the gamestate."""


class Ballot(Struct, frozen=True):
    """A vote as it was posted. Whether it counts stays unsaid, since that could betray a private one."""

    voter: str
    choice: str
    stamp: int
    message_id: str
    entry: int
    ruled: bool
    """A ruling has said what its message means."""


class Case(Struct):
    number: int
    statement: str = ""
    invoker: str = ""
    status: str = "waiting"
    invoked: int = 0
    judge: str | None = None
    judges: list[str] = []
    due: int | None = None
    verdict: str | None = None
    judged: int | None = None
    about: str | None = None
    """What was challenged, such as "application 4"."""


class Question(Struct):
    number: int
    about: str
    topic: str
    details: dict[str, Any]
    asked: int


class Offer(Struct):
    number: int
    text: str
    by: str
    status: str
    due: int | None = None


class Movement(Struct):
    """A change in one of a player's holdings, and what lay behind it."""

    stamp: int
    asset: str
    old: int
    new: int
    rule: int
    cause: str
    entry: int
    said: str = ""
    """For a change of status or property, which has no asset: what it was."""


class Section(Struct):
    title: str
    text: str


# What players declare in the rule language


class Fact(Struct):
    """A property or a value. `value` is as in `state --json`, and `shown` is for people."""

    name: str
    value: Any
    shown: str
    usual: bool = False
    """It is empty, or as it was at first."""


class Item(Struct):
    """A thing, a player, or one of the game's own things to which players have given properties."""

    name: str
    kind: str | None
    facts: list[Fact]
    statuses: list[str]
    holdings: dict[str, int]
    """By the currency's plural. A player's are in `records.Player`."""
    held: list[str] = []
    """The same in words, such as "1 point"."""

    @property
    def notes(self) -> list[str]:
        """All that there is to say of it."""
        return [*self.statuses, *self.held, *(f"{fact.name} {fact.shown}" for fact in self.facts)]


class Group(Struct):
    """The things of a kind, under its plural. Those of no kind have "" for both."""

    kind: str
    plural: str
    items: list[Item]


class Square(Struct):
    item: Item | None
    """None if it has been destroyed."""
    occupants: list[str]
    """Whatever has a property that names it."""
    marks: list[str]
    """Its occupants, its statuses, and its properties that are out of the ordinary."""


class Board(Struct):
    name: str
    columns: list[str]
    rows: list[tuple[int, list[Square]]]
    """The last row first, as on a chessboard."""


class Status(Struct):
    name: str
    office: bool
    holders: list[str]


class Need(Struct):
    how: str
    """Of "consent", "confirmation", "support", "objection" and "vote"."""
    who: list[str] | None
    """None for any player but the mover."""
    count: int
    words: str


class Motion(Struct):
    number: int
    mover: str
    text: str
    rule: int
    status: str
    reason: str
    closes: int | None
    needs: list[Need]
    supporters: list[str]
    objectors: list[str]


class Election(Struct):
    office: str
    closes: int | None
    candidates: list[str]


class Owed(Struct):
    says: str
    rule: int
    due: int
    about: list[str]
    voting: bool
    """A ballot discharges it, but not until the close."""
