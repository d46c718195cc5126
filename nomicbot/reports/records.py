"""The things that reports, answers and pages are made of. None holds an address or a sealed ballot."""

from typing import Any, NamedTuple

from msgspec import Struct, field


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
    """0 for the founding."""
    author: str | None
    time: int
    text: str
    title: str | None
    mutable: bool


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
    sentences: list[Any] = []
    doubt: dict[str, str] | None = None
    void: bool = False
    suspended: bool = False
    failed: bool = False
    outranked_by: list[int] = []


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

    def voters(self, choice: str) -> list[tuple[str, int]]:
        """Each with the weight of eir vote."""
        return [(voter, self.weights.get(voter, 1)) for voter, vote in self.votes.items() if vote == choice]


class Award(NamedTuple):
    rule: int
    asset: str
    gains: dict[str, int]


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


class Section(Struct):
    title: str
    text: str
