"""The parts of a compiled sentence: who, how much, and on what condition.

Games store these for years. A class's name is its tag, so rename nothing, and give each new field a default.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

T = TypeVar("T")
Op = Literal["<", "<=", "=", ">=", ">"]
Choice = Literal["for", "against", "abstain", "any"]
Rounding = Literal["up", "down", "to the nearest", "towards zero"]
Role = Literal["each", "actor", "target", "subject", "author", "judge", "invoker", "last judge", "some", "e"]
"""The actor does what sets a clause off, perhaps to a target. The subject is whoever is being tested or changed.

"some" (a player) and "e" (a pronoun) last only until the sentence is bound.
"""


class Term(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Status(Term, frozen=True):
    name: str
    kind: Literal["noun", "adjective", "office", "team", "group"] = "noun"


class Who(Term, frozen=True):
    """The players in a role who pass each test in turn."""

    role: Role = "each"
    tests: tuple["Test", ...] = ()
    random: bool = False


class Number(Term, frozen=True):
    value: int


class Scaled(Term, frozen=True):
    amount: "Amount"
    times: int
    over: int = 1


class Pair(Term, frozen=True):
    how: Literal["plus", "minus", "greater", "lesser"]
    left: "Amount"
    right: "Amount"


class Rounded(Term, frozen=True):
    amount: "Amount"
    how: Rounding


class Dice(Term, frozen=True):
    sides: int = 6
    count: int = 1


class Holding(Term, frozen=True):
    asset: str
    role: Role = "subject"


class Statistic(Term, frozen=True):
    which: Literal["lowest", "average", "highest"]
    asset: str
    among: Who = Who()


class Count(Term, frozen=True):
    who: Who = Who()


class Votes(Term, frozen=True):
    """A weighted total. "any" is FOR and AGAINST together."""

    choice: Choice


class Variable(Term, frozen=True):
    name: Literal["chosen", "rolled", "proposal", "cycle", "players at the opening", "players at the close"]


Amount = Number | Scaled | Pair | Rounded | Dice | Holding | Statistic | Count | Votes | Variable


class Holds(Term, frozen=True):
    asset: str
    op: Op
    amount: Amount


class Extreme(Term, frozen=True):
    """Having the most or the fewest: of all players, or else of those who passed the tests before this one."""

    asset: str
    most: bool
    overall: bool = True
    alone: bool = False


class Has(Term, frozen=True):
    """Any of these statuses."""

    statuses: tuple[Status, ...]


class Cast(Term, frozen=True):
    choice: Choice | Literal["winning", "losing"]


class Among(Term, frozen=True):
    who: Who


class Named(Term, frozen=True):
    nickname: str


class Not(Term, frozen=True):
    """Failing at least one of these."""

    tests: tuple["Test", ...]


class Either(Term, frozen=True):
    tests: tuple["Test", ...]


Test = Holds | Extreme | Has | Cast | Among | Named | Not | Either


class Compare(Term, frozen=True):
    left: Amount
    op: Op
    right: Amount


class Exists(Term, frozen=True):
    who: Who


class Verdict(Term, frozen=True):
    verdicts: tuple[str, ...]


class Quorate(Term, frozen=True):
    pass


class Unless(Term, frozen=True):
    """At least one of these is false."""

    conditions: tuple["Condition", ...]


Condition = Compare | Exists | Verdict | Quorate | Unless

POINTS = "points"
EACH, SOME, PRONOUN = Who(), Who("some"), Who("e")
ACTOR, TARGET, AUTHOR, JUDGE = Who("actor"), Who("target"), Who("author"), Who("judge")
CHOSEN, ROLLED = Variable("chosen"), Variable("rolled")
FOR, AGAINST, CAST = Votes("for"), Votes("against"), Votes("any")


def narrowed(who: Who, *tests: Test) -> Who:
    return structs.replace(who, tests=(*who.tests, *(test for test in tests if test not in who.tests)))


def negated(*tests: Test) -> Test:
    match tests:
        case (Not((test,)),):
            return test
    return Not(tests)


def scaled(amount: Amount, times: int, over: int = 1) -> Amount:
    if isinstance(amount, Number) and over == 1:
        return Number(amount.value * times)
    return amount if times == over else Scaled(amount, times, over)


def walk(term: object) -> Iterator[Any]:
    """A term, or each of several, and everything inside."""
    if isinstance(term, Term):
        yield term
        term = structs.astuple(term)
    if isinstance(term, tuple | list):
        for part in term:
            yield from walk(part)


def find(kind: type[T], term: object) -> list[T]:
    return [part for part in walk(term) if isinstance(part, kind)]


def rewrite(term: T, change: Callable[[Any], Any]) -> T:
    """With `change` applied to every term inside, from the inside out."""
    parts: Any = term
    if isinstance(term, Term):
        parts = change(type(term)(*rewrite(structs.astuple(term), change)))
    elif isinstance(term, tuple):
        parts = tuple(rewrite(part, change) for part in term)
    rewritten: T = parts
    return rewritten
