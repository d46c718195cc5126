"""Changes to something other than a rule's text. The reader finds them, and the game carries them out."""

from typing import Literal

from msgspec import Struct


class Order(Struct, tag=True, omit_defaults=True):
    """Names are unbound and as written. Two are special: `EVERYONE` and `AUTHOR`."""


EVERYONE = "*"
AUTHOR = "@"


class Grant(Order):
    """`Give Bob 7 points.` A negative amount takes them away."""

    players: list[str]
    asset: str
    amount: int
    but: list[str] = []
    """Those left out of `EVERYONE`."""


class Transfer(Order):
    """`Transfer 3 points from Bob to Carol.`"""

    source: str
    target: str
    asset: str
    amount: int


class Assign(Order):
    """`Set Alice's Tiles to C, A, T.` `Set the Keyword of Rack 2 to "bEt".` `Set the Tile Fee to 10.`"""

    name: str
    owners: list[str]
    """Players, or things such as "Rack 2". Empty for a value of the whole game."""
    value: str
    """As written, without enclosing quotes. A number is given in digits."""


class Lose(Order):
    """`Bob loses the game.`"""

    players: list[str]


class Undetermined(Order):
    """`8 of Alice's points are undetermined.`"""

    player: str
    asset: str
    amount: int


class Extend(Order):
    """`Extend all deadlines by 2 days.`"""

    seconds: int = 0
    cycles: int = 0


class Appoint(Order):
    """`The referee is ref@example.org.` `Make Bob the referee.` `There is no referee.`"""

    referee: str | None


class EnactSet(Order):
    """`Enact the word game.`"""

    name: Literal["words"]


class Mechanics(Order):
    """`Give Rule 118 these mechanics: {{{ ... }}}` `Rule 118 keeps its mechanics.` `... has no mechanics.`

    `It works like this: { ... }` gives "sentences" of the rule language, and `It also works` "more sentences".
    """

    how: Literal["code", "keep", "none", "sentences", "more sentences"]
    source: str = ""


class Void(Order):
    """`Rule 125 is void under Rule 106.` `... is no longer void.`"""

    void: bool


class Restore(Order):
    """`Rule 125 is no longer suspended.` `Restore Rule 125.`"""


class Means(Order):
    """`Message <id> means "I vote FOR 4".` With no text, `... has no effect.`"""

    message: str
    """A Message-ID with its angle brackets, or a journal number in digits."""
    text: str = ""


class SentAt(Order):
    """`Message <id> was sent at 2027-01-06 00:00 UTC.`"""

    message: str
    time: int


class Restate(Order):
    """`Proposal 3 means { ... }`"""

    proposal: int
    text: str


class Dismiss(Order):
    """`Question 3 needs no ruling.` `Dismiss question 3.`"""

    question: int
