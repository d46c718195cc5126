"""What is going on while one step of the game is applied."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from nomicbot.engine.records import Message, Notice, Recomputation
from nomicbot.meaning.messages.bound import Action

Edition = tuple[int, int]
"""A rule's number and its count of revisions. What befell one edition is not held against the next."""


class Drawn(NamedTuple):
    key: str
    label: str
    result: int | str


class Firing(Struct):
    """Where the interpreter of the rule language has got to."""

    chain: tuple[object, ...] = ()
    """The triggers whose effects have led to this."""
    replacing: tuple[object, ...] = ()
    """Each `instead` whose effects are being run."""
    nesting: int = 0
    proposal: int = 0
    """The one about which rules with code are asking."""
    rewarded: int = 0
    """The one whose adoption the rules are hearing of. Its own changes come later."""
    unprompted: bool = False
    """An action is being done that the message in hand, if any, did not ask for."""
    supposing: bool = False
    """A rule is asking what a proposal would change, so nothing is set off."""
    quiet: bool = False
    """A game is being taken over, so sentences begin, and take note of how things stand, but do nothing."""
    estate: dict[str, int] = {}
    """What the last player to leave held."""
    leaving: object = None
    """The player whose leaving the rules are hearing of."""
    meters: dict[object, list[int]] = {}


class Concerning(Struct):
    """A block in which a proposal is being asked about. Every ballot enters one, so it is no generator."""

    firing: Firing
    proposal: int

    def __enter__(self) -> None:
        self.firing.proposal, self.proposal = self.proposal, self.firing.proposal

    def __exit__(self, *error: object) -> None:
        self.firing.proposal = self.proposal


class Context(Struct):
    now: int
    cause: str = ""
    """Names the action, act or deadline in a way that survives recomputation. Numbers and draws are noted under it."""
    entry: int = 0
    message: Message | None = None
    action: Action | None = None
    dry: bool = False
    """Nothing will be kept, so draws come from a throw-away seed."""
    drew: bool = False
    drawn: list[Drawn] | None = None
    """While it is a list, draws are added to it, and are kept even if what they were drawn for fails."""
    sealed: bool = False
    """A ballot is being handled, so nothing may be published, not even a fault."""
    proposer: str | None = None
    """Whose proposal is being tried in secret, with all that is done about it to be undone."""
    proposed: bool = False
    """`Proposed` was raised in that trial."""
    depth: int = 0
    running: bool = False
    """It is under way, and so pays for any rehearsal that begins."""
    fresh: bool = True
    """It is being played for the first time. If not, code that finished before is given longer."""

    # These four are cut back when something is undone.
    notices: list[Notice] = []
    said: list[str] = []
    recomputations: list[Recomputation] = []
    pending: list[Callable[[], None]] = []
    """What has been set off, and waits for its cause to be complete."""

    firing: Firing = field(default_factory=Firing)

    # These stand whatever is undone, and take effect when the step ends.
    faults: dict[Edition, str] = {}
    suspended: dict[Edition, str] = {}
    overruns: dict[str, str] = {}
    readings: dict[str, Any] = {}
    writers: dict[int, None] = {}
    """The rules whose players' code has changed anything, in order."""
    failed: dict[tuple[int, int], tuple[Any, Any]] = {}
    """Each hook that has failed, with its fault, by its rule and place."""
    released: dict[str, None] = {}
    """The private proposals that the rules have been shown."""

    idle: set[str] = set()
    """The declarations of the message that no rule has taken or answered."""
    counts: dict[str, int] = {}
    """How often each thing has been done in this step, for keys."""
    spent: defaultdict[object, float] = field(default_factory=lambda: defaultdict(float))
    """The tallies of the sandbox's allowances."""
    overran: dict[tuple[Edition, bool, bool], str] = {}
    """Overruns by rule, `secret` and `dry`. Where one cannot suspend its rule, it is at least not run into again."""

    @property
    def secret(self) -> bool:
        """Between a message's actions, rules are asked how to read its ballots, so that is secret too."""
        return self.sealed or self.proposer is not None or (self.message is not None and self.action is None)

    def dry_run(self, now: int) -> "Context":
        if not self.running:
            return Context(now, "rehearsal", dry=True, running=True)
        cause = f"rehearsal/{self.entry if self.message else self.cause}"
        context = Context(now, cause, dry=True, depth=self.depth, running=True, fresh=self.fresh)
        context.overruns, context.counts, context.spent, context.overran = (
            self.overruns,
            self.counts,
            self.spent,
            self.overran,
        )
        context.firing = replace(self.firing)
        return context

    def nth(self, name: str) -> str:
        """A name for this occurrence of something, within the cause."""
        key = f"{self.cause}/{name}"
        count = self.counts[key] = self.counts.get(key, 0) + 1
        return f"{key}/{count}"
