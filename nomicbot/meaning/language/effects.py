"""Effects, which run in order. `nothing happens` is an empty tuple of them."""

from __future__ import annotations

from nomicbot.meaning.language.phrases import Act, Held, Holding, Node, Phrase, Property, Rank, Select, Value

Place = Property | Value | Holding | Held
"""What can be set. If it is `of` several things, it is set for each."""


class Do(Node, frozen=True):
    """`X VERBs ARGUMENTS`, for any verb: gaining, paying, becoming, winning, adopting, repealing, or a declared one.

    It is done for each member of the subject, and of each argument that is not a list.
    """

    act: Act


class Set(Node, frozen=True):
    place: Place
    value: Phrase


class Increase(Node, frozen=True):
    """`increase PLACE by AMOUNT`, or `decrease`. Of a holding it is a `Set`, and no gain or loss."""

    place: Place
    by: Phrase
    decrease: bool = False


class Add(Node, frozen=True):
    what: Phrase
    to: Place
    front: bool = False


class Remove(Node, frozen=True):
    what: Phrase
    out_of: Place


class Create(Node, frozen=True):
    """`create a KIND whose NAME is VALUE`. `variable` is the new thing."""

    variable: str
    kind: str
    properties: tuple[tuple[str, Phrase], ...] = ()


class Destroy(Node, frozen=True):
    what: Phrase


class Forfeit(Node, frozen=True):
    """`X loses all eir holdings`, or with a payee, `X pays Y all eir holdings`."""

    who: Phrase
    to: Phrase | None = None


class Announce(Node, frozen=True):
    text: Phrase


class Tell(Node, frozen=True):
    who: Phrase
    text: Phrase


class Elect(Node, frozen=True):
    """The office that is named, or else each of those that `which` describes."""

    office: str
    which: Phrase | None = None


class Let(Node, frozen=True):
    variable: str
    value: Phrase


class ForEach(Node, frozen=True):
    """`order` is `from the highest AMOUNT`, and speaks of `what.variable`."""

    what: Select
    effects: tuple[Effect, ...]
    order: Rank | None = None


class If(Node, frozen=True):
    condition: Phrase
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


class After(Node, frozen=True):
    length: Phrase
    effects: tuple[Effect, ...]


class Repeat(Node, frozen=True):
    """`3 times: EFFECTS`."""

    times: Phrase
    effects: tuple[Effect, ...]


class Require(Node, frozen=True):
    """If the condition is false, an action fails whole, with `says` as what was false. Anything else just stops."""

    condition: Phrase
    says: str = ""


Effect = (
    Do | Set | Increase | Add | Remove | Create | Destroy | Forfeit | Announce | Tell | Elect
    | Let | ForEach | If | After | Repeat | Require
)  # fmt: skip
