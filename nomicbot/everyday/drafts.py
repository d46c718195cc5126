"""What the grammar yields besides terms and clauses. None of it is stored.

A statement is read as a flat run of items in the order written: a `Who` is the subject of the changes after it.
"""

from typing import Any, Literal

from nomicbot.everyday.clauses import Happening, Quota, Spend
from nomicbot.everyday.terms import Amount, Choice, Condition, Holds, Number, Rounding, Status, Term, Test, Who

Items = tuple[Any, ...]


class Quantity(Term, frozen=True):
    """`least` and `most` are as written after it, and may turn out to bound the amount, a choice or the holding."""

    asset: str
    amount: Amount
    least: int | None = None
    most: int | None = None
    ceiling: Amount | None = None


class Event(Term, frozen=True):
    """ "so" is whatever the last sentence was about. `loose` is "each cycle", which may be a time or a limit."""

    name: Happening | Literal["so", "game end"]
    player: Who | None = None
    conditions: tuple[Condition, ...] = ()
    about: Holds | Status | None = None
    loose: bool = False
    named: bool = False
    """The player is named in the event, and is not a pronoun for the sentence's subject."""


class Faculty(Term, frozen=True):
    """Something that a player does and that is no change in itself: an action of the shipped rules, or a new verb."""

    name: str
    choice: Choice = "any"
    own: bool = False
    new: bool = False
    target: Who | None = None


class Price(Term, frozen=True):
    """Said in passing. A `bare` one, "for 5 points", is what the player gets if e is parting with something."""

    spend: Spend
    bare: bool = False


class Wording(Term, frozen=True):
    """What follows "I" in the words that a rule quotes for an announcement."""

    words: str


class Range(Term, frozen=True):
    least: int | None = None
    most: int | None = None
    ceiling: Amount | None = None


class Mark(Term, frozen=True):
    name: str


CAN, CANNOT, MUST, ONLY, OR, THEN, ALSO = map(Mark, ("can", "cannot", "must", "only", "or", "then", "also"))
ANNOUNCED, WILLING, YOU, WHEN, ENDS = map(Mark, ("announced", "willing", "you", "when", "the game ends"))
OR_EVENT, OBJECT, RESUME, TO, IS = map(Mark, ("or event", "object", "resume", "to", "is"))
ONLY_IF, MORE_THAN, BY_HAVING, OWN, VACANT = map(Mark, ("only if", "more than", "by having", "own", "vacant"))
FIRST, FIRST_EACH, BOTH, BOUGHT = map(Mark, ("first", "first for each", "both", "bought"))
SAME = "the same asset"
"""Stands for the one currency that has just been named, in "it is set to 0" or "e gains 2 more"."""
EXISTING, EVERY, OTHERWISE, AT_ONCE = map(Mark, ("existing players", "every", "otherwise", "at once"))
EARNED = Mark("earned")
"""An award is said to be for something, such as "taking part"."""
IF_ANY = Mark("if anyone votes")
UNPRICED = Spend("a price not yet named", Number(1))
HAVING_VOTED = Mark("having voted")
IT = Status("it")
"""The status last named."""
WHILE_PENDING, WHILE_OPEN, UNTIL_CLOSED, UNTIL_RESOLVED = map(Mark, ("pending", "open", "unclosed", "unresolved"))


class Qualifier(Term, frozen=True):
    """A statement that only makes sense as a rider to an earlier one."""

    kind: Literal[
        "limit",
        "except",
        "rounding",
        "floor",
        "no loss",
        "no ties",
        "ousting",
        "term",
        "given",
        "other",
        "exclusive",
        "switching",
        "no switching",
        "covered",
    ]
    items: tuple[Quota | Range | Test | Term, ...] = ()
    rounding: Rounding = "down"


class Remark(Term, frozen=True):
    """Says nothing new, as long as the rule has a term of the class that it is `about`."""

    about: str = ""
