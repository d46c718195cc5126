"""Phrases: descriptions, amounts, texts, times and conditions. Any of them nests in any other.

A description stands for a sequence of things, so `nobody`, `Bob`, `each Monk` and a list are all alike. Names are
spelt as they were declared: a kind or status in the singular, and a currency in the plural.

Pronouns and bracketed names have become variables. A variable's name is any string that is unique in its sentence.
It is bound by a `Select`, or by an effect or sentence that has a `variable`, and stays bound to the sentence's end.
"""

from __future__ import annotations

from typing import Literal

from nomicbot.meaning.language.nodes import Node as Node
from nomicbot.meaning.language.nodes import Type as Type
from nomicbot.meaning.language.nodes import rewrite as rewrite
from nomicbot.meaning.language.nodes import walk as walk

Operator = Literal[
    "plus", "minus", "times", "divided by", "lesser", "greater", "modulo", "to the power of", "difference"
]
Comparison = Literal["<", "<=", "=", ">=", ">"]
Direction = Literal["up", "down", "to the nearest", "towards zero"]
Unit = Literal["seconds", "minutes", "hours", "days", "weeks", "cycles"]
Period = Literal["cycle", "day", "week", "month"]


NUMBER, TEXT, TIME, LENGTH, TRUTH = Type("number"), Type("text"), Type("time"), Type("length"), Type("truth")
PLAYER, PLAYERS = Type("player"), Type("player", many=True)
POINTS = "points"


# Phrases of any type


class Variable(Node, frozen=True):
    name: str


class Property(Node, frozen=True):
    """`the NAME of X`: a stored property, a formula, or one of the game's own. `kind` is the kind that has it.

    `on` is the proposal in `the weight of X on a proposal`. Of several things it is all their values, or their total.
    """

    kind: str
    name: str
    of: Phrase
    on: Phrase | None = None


class Value(Node, frozen=True):
    """`the Mill Price`, `the Toll`, `the winners`: a value or formula that belongs to no thing."""

    name: str


class Usual(Node, frozen=True):
    """`the usual weight`, `it would usually pass`: what the next rule in precedence answers. In a redefinition only."""


class Conditional(Node, frozen=True):
    """`THEN if CONDITION, and otherwise OTHERWISE`."""

    condition: Phrase
    then: Phrase
    otherwise: Phrase


# Descriptions


class Named(Node, frozen=True):
    """Bob is ("player", "Bob"), the Bank ("thing", "Bank"), Ticket 3 ("Ticket", "3") and Rule 125 ("rule", "125")."""

    kind: str
    name: str


class ThisRule(Node, frozen=True):
    pass


class Listed(Node, frozen=True):
    """`Bob and Carol`. With no items it is `nobody` or `nothing`."""

    items: tuple[Phrase, ...] = ()


NOBODY = Listed()


class Rank(Node, frozen=True):
    """`with the most BY`, or with a `count`, `the 3 highest ... by BY`. All who tie are meant. Text ranks A to Z."""

    by: Phrase
    highest: bool = True
    count: Phrase | None = None
    skip: int = 0
    """How many better scores are passed over: 1 for `the second most`."""


class Select(Node, frozen=True):
    """A noun phrase: the things of a kind, or those `among` some, that fit every `where`, then `rank`, then `random`.
    With a `weight`, each one's chance of being drawn is in proportion to it.

    `variable` is the member being tested, and afterwards all that were selected. As the subject of an effect, it is
    each member in turn while eir amounts are worked out. So `the Chair` is Select("x", "player", (Is(x, "Chair"),)),
    and Select("x", "player", among=PHRASE) only gives PHRASE a name that a later `e` can use.

    In an `Act` that is being matched, and as an action's argument, it takes whatever fits, and the kind can then be
    "number" or "text" too: that is how `those points` and `the offer` are bound.
    """

    variable: str
    kind: str
    where: tuple[Phrase, ...] = ()
    among: Phrase | None = None
    rank: Rank | None = None
    random: bool = False
    weight: Phrase | None = None


class End(Node, frozen=True):
    """`the first of LIST`, `the last of LIST`, or with a `place`, `item 3 of LIST`."""

    of: Phrase
    last: bool = False
    place: Phrase | None = None


class Neighbour(Node, frozen=True):
    """`the player after X in LIST`, or `before`. It wraps round, and is nobody if X is not in the list."""

    of: Phrase
    within: Phrase
    before: bool = False


class Pieces(Node, frozen=True):
    """`the words in TEXT`, as a list of texts. `Count` of it is `the number of words in TEXT`."""

    unit: Literal["words", "lines", "characters"]
    text: Phrase


# Events


class Act(Node, frozen=True):
    """`SUBJECT VERBs ARGUMENTS`: one node for an event, a question to the history, an effect, and what is barred.

    `verb` is a `Verb.key`. The arguments are in the verb's order. When it is matched, None or a missing argument is
    anything, so a passive has no subject. Nor has a verb of the Speaker's or the game's. `about` is the currency that
    is gained, lost, paid or shared, or the status or adjective that is taken or left.
    """

    verb: str
    subject: Phrase | None = None
    arguments: tuple[Phrase | None, ...] = ()
    about: str = ""


class Current(Node, frozen=True):
    """The window `this cycle`, `today`, `this week`, or `this month`, which is of the calendar in UTC."""

    period: Period


class Last(Node, frozen=True):
    """The window `in the last LENGTH`."""

    length: Phrase


class Since(Node, frozen=True):
    """The window since the latest such act, or else the start of the game."""

    act: Act


class Previous(Node, frozen=True):
    """The window `last cycle`, `yesterday`, `last week` or `last month`, which ends where the current one starts."""

    period: Period


Window = Current | Previous | Last | Since


# Amounts, texts and times


class Number(Node, frozen=True):
    value: int
    over: int = 1


class Holding(Node, frozen=True):
    """`X's points`, `all eir Hats`. Of several things it is their total."""

    asset: str
    of: Phrase


class Held(Node, frozen=True):
    """`X's holding of CURRENCY`, where a description says which currency."""

    currency: Phrase
    of: Phrase


class Sum(Node, frozen=True):
    """`3 of CURRENCY`, as what is gained, lost, paid or shared. The act or price then names no currency itself."""

    amount: Phrase
    currency: Phrase


class Position(Node, frozen=True):
    """`the position of X in LIST`, from 1. It is 0 if X is not there."""

    of: Phrase
    within: Phrase


class Occurrences(Node, frozen=True):
    """`the number of times that PART occurs in TEXT`, without overlapping."""

    part: Phrase
    text: Phrase


class Arithmetic(Node, frozen=True):
    """Of amounts, times and lengths alike."""

    operator: Operator
    left: Phrase
    right: Phrase


class Share(Node, frozen=True):
    """`half of X` is Share(1, 2, X), and `10% of X` is Share(10, 100, X)."""

    times: int
    over: int
    of: Phrase


class Rounded(Node, frozen=True):
    amount: Phrase
    direction: Direction


class Dice(Node, frozen=True):
    count: int
    sides: int


class Pick(Node, frozen=True):
    """`a random one of 1, 5 and 10`, or of options or texts."""

    items: tuple[Phrase, ...]


class Root(Node, frozen=True):
    """`the square root of X`, to six places. That of a negative number is 0."""

    of: Phrase


class RandomNumber(Node, frozen=True):
    low: Phrase
    high: Phrase


class Count(Node, frozen=True):
    of: Phrase


class Aggregate(Node, frozen=True):
    """`the total AMOUNT of OVER`, where the amount speaks of `over.variable`. It is 0 if there is nothing to count."""

    how: Literal["total", "highest", "lowest", "average", "median"]
    amount: Phrase
    over: Select


class Times(Node, frozen=True):
    """`the number of times that X has VERBed`. With a `total`, the sum of that over those times instead."""

    act: Act
    window: Window | None = None
    total: Phrase | None = None


class Latest(Node, frozen=True):
    """`the last time that X VERBed`. If e never did, it is a time before all others."""

    act: Act


class Clock(Node, frozen=True):
    """`now` and each `end` are times. `time of day` is a length, since midnight UTC. The others are numbers, from 1."""

    reading: Literal[
        "now", "time of day", "cycle number", "day number", "week number", "day of the month", "end of the cycle",
        "end of the day", "end of the week",
    ]  # fmt: skip


class Date(Node, frozen=True):
    """`1 January 2030 at 06:00`, in seconds since 1970."""

    time: int


class Length(Node, frozen=True):
    amount: Phrase
    unit: Unit


class Text(Node, frozen=True):
    """A quotation: its own words, and the phrases that it holds in braces."""

    parts: tuple[str | Phrase, ...] = ()


class Option(Node, frozen=True):
    """One of the words after `one of`, or a verdict."""

    name: str


# Conditions


class Compare(Node, frozen=True):
    """Of amounts, times, lengths, options or texts. `is not` is `Not` of "=". Things are compared by `Among`."""

    left: Phrase
    comparison: Comparison
    right: Phrase


class Multiple(Node, frozen=True):
    """`is a multiple of N`. `is even` is a multiple of 2, and `is odd` is `Not` of that."""

    amount: Phrase
    of: Phrase


class Prime(Node, frozen=True):
    amount: Phrase


class Is(Node, frozen=True):
    """`X is rich`, `X is a Monk`: an adjective or status of that kind. There must be an X, and each must be so."""

    what: Phrase
    quality: str
    kind: str = "player"


class Among(Node, frozen=True):
    """`X is Y`, `X is in LIST`: there is an X, and each is among Y. Among `NOBODY` means that there is no X."""

    what: Phrase
    group: Phrase


class NextTo(Node, frozen=True):
    """By a king's move, or with `through`, by any number of them over those Squares: `is connected to`."""

    what: Phrase
    square: Phrase
    through: Phrase | None = None


class Exists(Node, frozen=True):
    """`there is a X`, or with a condition, `a X ...`. It binds the variable to those found. `no X` is `Not` of it."""

    what: Phrase
    condition: Phrase | None = None


class Every(Node, frozen=True):
    """`each X ...`, which holds if there is no X."""

    what: Select
    condition: Phrase


class Contains(Node, frozen=True):
    text: Phrase
    how: Literal["contains", "contains the word", "begins with", "ends with"]
    part: Phrase


class Did(Node, frozen=True):
    """`X has VERBed [at least N times] [WINDOW]`. `has already` leaves out the deed that set off the trigger."""

    act: Act
    window: Window | None = None
    least: Phrase | None = None
    already: bool = False


class Today(Node, frozen=True):
    """`today is Friday`, with Monday as 0, or `today is 25 December`."""

    weekday: int | None = None
    day: int | None = None
    month: int | None = None


class Would(Node, frozen=True):
    """`PROPOSAL would repeal RULES`. With no `rules`, any rule."""

    proposal: Phrase
    change: Literal["enact", "amend", "repeal", "transmute"]
    rules: Phrase | None = None


class InPublic(Node, frozen=True):
    """The action that is being taken was posted to the list."""


class Provided(Node, frozen=True):
    """The first rule in precedence that speaks on this point of procedure allows it. See `Provision`."""

    name: str


class Not(Node, frozen=True):
    condition: Phrase


class And(Node, frozen=True):
    conditions: tuple[Phrase, ...]


class Or(Node, frozen=True):
    conditions: tuple[Phrase, ...]


Phrase = (
    Variable | Property | Value | Usual | Conditional
    | Named | ThisRule | Listed | Select | End | Neighbour | Pieces
    | Number | Holding | Held | Sum | Position | Arithmetic | Share | Rounded | Dice | RandomNumber | Count
    | Aggregate | Times | Latest | Clock | Date | Length | Text | Option
    | Compare | Multiple | Is | Among | NextTo | Exists | Every | Contains | Did | Today | Would | InPublic | Provided
    | Pick | Root | Prime | Occurrences | Not | And | Or
)  # fmt: skip
