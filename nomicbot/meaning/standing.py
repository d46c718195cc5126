"""Where a game stood when the bot took it over, and the procedure that its founders chose. Games store these."""

from msgspec import Struct


class Player(Struct):
    name: str
    address: str
    holdings: dict[str, int]


class Standing(Struct, omit_defaults=True):
    next_proposal: int
    players: list[Player] = []
    turn: str | None = None
    circuits: int = 0
    immutable: list[int] = []


class Choices(Struct, frozen=True):
    """Each in the words of a rule's figure."""

    voting_period: str = "1 cycle"
    quorum: str = "50%"
    """A number of players, or a share of them."""
    majority: str = "simple"
