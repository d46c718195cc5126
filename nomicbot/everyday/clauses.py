"""What sentences compile to. As with the terms, games store these, so rename nothing."""

from typing import Any, Literal

import msgspec

from nomicbot.everyday.terms import EACH, Amount, Choice, Condition, Dice, Holds, Status, Term, Who

Period = Literal["cycle", "day", "week", "game", "proposal", "time"]
"""What a quota is counted over. "time" is for proposals that are unresolved at one time."""
Happening = Literal[
    "adopted", "rejected", "resolved", "proposed", "distributed", "voted",
    "joined", "left", "became", "ceased", "crossed",
    "invoked", "selected", "judged", "overdue",
    "cycle start", "cycle end", "day start", "day end", "week start", "week end", "enacted", "always",
]  # fmt: skip
""""always" is for what holds whenever somebody qualifies, such as winning with 100 points."""
Stage = Literal["pending", "open", "closed"]


class Gain(Term, frozen=True):
    """`bound` is a holding that this gain, or loss, does not go past."""

    asset: str
    amount: Amount
    loss: bool = False
    bound: int | None = None


class Spend(Term, frozen=True):
    asset: str
    amount: Amount


class Set(Term, frozen=True):
    asset: str
    amount: Amount


class Give(Term, frozen=True):
    asset: str
    amount: Amount
    other: Who
    taking: bool = False


class Roll(Term, frozen=True):
    dice: Dice


class Span(Term, frozen=True):
    seconds: int = 0
    cycles: int = 0


class Take(Term, frozen=True):
    """With a `term`, the status then ends by itself."""

    status: Status
    ousting: bool = False
    term: Span | None = None


class Leave(Term, frozen=True):
    status: Status


class Finish(Term, frozen=True):
    how: Literal["win", "lose", "leave"]


class Withdraw(Term, frozen=True):
    stages: tuple[Stage, ...] = ("pending", "open", "closed")


class AddVotes(Term, frozen=True):
    amount: Amount


Change = Gain | Spend | Set | Give | Roll | Take | Leave | Finish | Withdraw | AddVotes


class Deed(Term, frozen=True):
    """Who is affected is settled before any deed of the clause is done, unless this one comes `later`."""

    who: Who
    changes: tuple[Change, ...]
    conditions: tuple[Condition, ...] = ()
    later: bool = False


class Quota(Term, frozen=True):
    """At most so many times, or so much in `total`, for each player or `shared`. A `tally` is one count."""

    most: int
    period: Period
    total: bool = False
    shared: bool = False
    tally: str = ""


class Trigger(Term, frozen=True):
    """If there are `actors`, the deeds are done once for each of them. `about` is what was crossed, taken or left."""

    event: Happening
    deeds: tuple[Deed, ...]
    actors: Who | None = None
    conditions: tuple[Condition, ...] = ()
    quotas: tuple[Quota, ...] = ()
    about: Holds | Status | None = None


class Power(Term, frozen=True):
    """An action by announcement. `least`, `most` and `ceiling` bound an amount that the actor chooses.

    `wording` is one more way to announce it, which the rule quotes.
    """

    who: Who
    deeds: tuple[Deed, ...]
    target: Who | None = None
    conditions: tuple[Condition, ...] = ()
    quotas: tuple[Quota, ...] = ()
    least: int = 1
    most: int | None = None
    verb: str = ""
    ceiling: Amount | None = None
    wording: str = ""


class Currency(Term, frozen=True):
    singular: str
    plural: str


class Endowment(Term, frozen=True):
    """What a player starts with. Those already playing get it too, unless it is for `newcomers`."""

    asset: str
    amount: Amount
    newcomers: bool = False


class Roster(Term, frozen=True):
    """Declares a status. One with `holders` belongs to whoever fits them at the time."""

    status: Status
    holders: Who | None = None


class Seats(Term, frozen=True):
    status: Status
    most: int


class Exclusive(Term, frozen=True):
    """Nobody has two of these. A second is refused, unless `switching` gives up the first."""

    statuses: tuple[Status, ...]
    switching: bool = False


class Restriction(Term, frozen=True):
    """These players cannot do the action at all, or only within the quotas and at the price."""

    action: str
    who: Who = EACH
    quotas: tuple[Quota, ...] = ()
    price: Spend | None = None
    choice: Choice = "any"


class Provision(Term, frozen=True):
    """A point of procedure that is simply so, or not."""

    name: Literal[
        "may vote", "may abstain", "may change vote", "may retract vote", "abstentions count", "public votes",
        "private votes", "ties pass", "titles", "needs quorum",
    ]  # fmt: skip
    value: bool = True


class Majority(Term, frozen=True):
    """What a proposal needs: besides more votes for than against, or `instead` of that."""

    conditions: tuple[Condition, ...]
    instead: bool = False


class Quorum(Term, frozen=True):
    """With a `bound`, it only keeps the usual quorum from going below or above the amount."""

    amount: Amount
    bound: Literal["least", "most"] | None = None


class DefaultVote(Term, frozen=True):
    who: Who
    choice: Choice


class Weight(Term, frozen=True):
    who: Who
    amount: Amount
    extra: bool = False


class Bench(Term, frozen=True):
    """From whom a case's first Judge, its later ones, or all of them are drawn."""

    who: Who
    which: Literal["first", "later", "all"] = "all"


class Victory(Term, frozen=True):
    """Who wins when the game runs its course."""

    who: Who


class Length(Term, frozen=True):
    name: Literal["cycle", "voting period"]
    seconds: int = 0
    cycles: int = 0


Procedure = Restriction | Provision | Majority | Quorum | DefaultVote | Weight | Bench | Victory | Length
Clause = Trigger | Power | Currency | Endowment | Roster | Seats | Exclusive | Procedure


def stored(clauses: list[Clause]) -> list[Any]:
    """As it will come back from the database, with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(clauses), type=list[Any])


def loaded(compiled: list[Any]) -> list[Clause]:
    return msgspec.convert(compiled, list[Clause])


def changes_of(clause: Trigger | Power) -> list[Change]:
    return [change for deed in clause.deeds for change in deed.changes]
