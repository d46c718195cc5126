"""What is going on while one step of the game is applied."""

from collections import Counter
from dataclasses import dataclass, field

from nomicbot.engine.records import Message, Notice, Revisit
from nomicbot.reading.announcements.bound import Action


@dataclass(slots=True)
class Scene:
    now: int
    cause: str = ""
    """Names the action, act or deadline in a way that survives recomputation. Numbers and draws are noted under it."""
    entry: int = 0
    message: Message | None = None
    action: Action | None = None
    dry: bool = False
    """Nothing will be kept, so draws come from a throw-away seed."""
    drew: bool = False
    sealed: bool = False
    """A ballot is being handled, so nothing may be published, not even a fault."""
    depth: int = 0

    # These three are cut back when something is undone.
    notices: list[Notice] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    revisits: list[Revisit] = field(default_factory=list)

    # These stand whatever is undone, and take effect when the step ends.
    faults: dict[int, str] = field(default_factory=dict)
    suspended: dict[int, str] = field(default_factory=dict)
    overruns: dict[str, str] = field(default_factory=dict)

    counts: Counter[str] = field(default_factory=Counter)
    """How often each thing has been done in this step, for keys and for budgets."""

    def nth(self, name: str) -> str:
        """A name for this occurrence of something, within the cause."""
        key = f"{self.cause}/{name}"
        self.counts[key] += 1
        return f"{key}/{self.counts[key]}"
