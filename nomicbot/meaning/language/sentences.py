"""Sentences, the terms of an action, and a compiled rule."""

from __future__ import annotations

from typing import Literal

from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import Act, Direction, Node, Period, Phrase, Select, Type

# Verbs


class Parameter(Node, frozen=True):
    """What a verb takes: `to a Place`, `some points`. `asset` makes a number an amount of that currency."""

    type: Type
    preposition: str = ""
    asset: str = ""


class Verb(Node, frozen=True):
    """`words` is the plain form: "rob", "take stock", "buy a Hat". `key` is what an `Act` calls it.

    `subject` is the kind that does it, or "" for the Speaker or the game. If it is `about` a currency or a quality,
    each `Act` names one. The flags say whether it can be an effect, an event (with a history), and barred, put on
    terms or replaced. `ending` is any words after the last argument: `declare a player guilty`.
    """

    key: str
    words: str
    parameters: tuple[Parameter, ...] = ()
    subject: str = "player"
    about: Literal["", "asset", "quality"] = ""
    effect: bool = True
    event: bool = True
    barrable: bool = True
    ending: str = ""


def declared_verb(words: str, parameters: tuple[Parameter, ...] = (), ending: str = "") -> Verb:
    """The verb of an action or routine. Its key holds its arguments' types, since one word can serve for several."""
    types = ", ".join(
        f"{each.preposition} {each.asset or each.type.name}{'s' * each.type.many}".strip() for each in parameters
    )
    return Verb(f"{words.lower()}({types}){ending.lower()}", words, parameters, ending=ending)


# The terms of an action


class Limit(Node, frozen=True):
    """`3 times per week`, `once` (no `per` or `every`), `once every 2 days`. For each player, unless `shared`.

    With a `total`, which is a variable, it is the sum of that argument that is limited. With `on`, also a variable,
    the count is kept for each value of that argument: `once on each proposal`. Limits of one rule that have the same
    `tally` keep one count between them.
    """

    most: Phrase
    per: Period | None = None
    every: Phrase | None = None
    shared: bool = False
    total: str = ""
    on: str = ""
    tally: str = ""


class Requirement(Node, frozen=True):
    """`if CONDITION`. `says` words each part of an `And`, or else the whole, for the receipt of one who fails it."""

    condition: Phrase
    says: tuple[str, ...] = ()


class Price(Node, frozen=True):
    asset: str
    amount: Phrase
    to: Phrase | None = None


class Secretly(Node, frozen=True):
    pass


class Consent(Node, frozen=True):
    """Of them all, or else of `count` of them."""

    who: Phrase
    count: Phrase | None = None


class Support(Node, frozen=True):
    count: Phrase


class Objection(Node, frozen=True):
    """`without 3 objections`. `without objection` is 1."""

    count: Phrase


class Confirmation(Node, frozen=True):
    """`if WHO confirms "WORDS"`. `every` is for `each` or a plural, and `count` for `2 players`."""

    who: Phrase
    words: str
    every: bool = False
    count: Phrase | None = None


class Vote(Node, frozen=True):
    """With `odds`, at least that many must agree for each who objects."""

    who: Phrase
    odds: Phrase | None = None


class Within(Node, frozen=True):
    length: Phrase


Agreement = Consent | Support | Objection | Confirmation | Vote
Term = Limit | Requirement | Price | Secretly | Agreement | Within


# Declarations


class Kind(Node, frozen=True):
    """`A Ticket is a kind of thing.`

    With `names`, `Town and Sea are Places.` With a `count`, `There are 6 Plots.` Either may add to another's kind.
    """

    name: str
    plural: str
    names: tuple[str, ...] = ()
    count: int = 0


class Thing(Node, frozen=True):
    """`The Bank is a thing.` Its kind is "thing"."""

    name: str


class Grid(Node, frozen=True):
    """`The Board is a grid of 5 by 5 Squares.` It declares the kind, and the Board as the list of them."""

    name: str
    kind: str
    plural: str
    columns: int
    rows: int


class Stored(Node, frozen=True):
    """A property of each thing of a kind, or with the kind "", a value. `variable` is the thing, for `first`.

    A number that is stored in it is brought within its `bounds`, the least and the most, if it has any.
    """

    kind: str
    name: str
    type: Type
    first: Phrase | None = None
    variable: str = ""
    bounds: tuple[int, int] | None = None


class Currency(Node, frozen=True):
    singular: str
    plural: str


class Status(Node, frozen=True):
    """`Monk is a status.` `Chair is an office.` `A proposal can be Vetted.` A new holder of an office ousts the old."""

    name: str
    plural: str = ""
    kind: str = "player"
    office: bool = False


class Adjective(Node, frozen=True):
    """`A player is rich if ...`, or the redefinition `A proposal passes if ...`, whose name is "passes".

    One that is `listed` shows among the statuses of those whom it fits: `The richest player is the Leader.`
    """

    kind: str
    name: str
    variable: str
    condition: Phrase
    listed: bool = False


class Formula(Node, frozen=True):
    """`The levy of a player is ...`, or with the kind "", `The Toll is ...`. It may redefine one of the game's own.

    `variable` is the thing, and `on` the proposal in `the weight of a player on a proposal`.
    """

    kind: str
    name: str
    type: Type
    value: Phrase
    variable: str = ""
    on: str = ""


class Action(Node, frozen=True):
    """`WHO can VERB ARGUMENTS, TERMS: EFFECTS.` There is an argument for each of the verb's parameters.

    It is announced as `I`, the verb's words, and each argument after its preposition. `phrases` are further wordings,
    in the notation of `Rule.action`, with the arguments in slots named a1, a2 and so on. An argument that a
    wording leaves out takes its place in `defaults`, and any other slot binds a variable of its name.

    Several actions can grant one verb. The first in precedence whose WHO and terms fit is the one that is done.
    An action whose verb is the game's own grants that verb: `A player can withdraw a proposal whose author is em.`
    """

    verb: Verb
    who: Select
    arguments: tuple[Select, ...] = ()
    terms: tuple[Term, ...] = ()
    effects: tuple[Effect, ...] = ()
    phrases: tuple[str, ...] = ()
    defaults: tuple[Phrase | None, ...] = ()


class Routine(Node, frozen=True):
    """`To VERB ARGUMENTS: EFFECTS.`"""

    verb: Verb
    who: Select
    arguments: tuple[Select, ...] = ()
    effects: tuple[Effect, ...] = ()


# What happens by itself


class Trigger(Node, frozen=True):
    """`When EVENT, if CONDITION: EFFECTS.` With a `delay`, `2 days after EVENT`. `limits` count for the subject."""

    event: Act
    effects: tuple[Effect, ...]
    condition: Phrase | None = None
    delay: Phrase | None = None
    limits: tuple[Limit, ...] = ()


class Whenever(Node, frozen=True):
    """It fires when the condition turns true, or if that is an `Exists`, for each thing of which it does.

    It fires at enactment for what is so already, unless it is only for `changes`.
    """

    condition: Phrase
    effects: tuple[Effect, ...]
    changes: bool = False
    limits: tuple[Limit, ...] = ()


class Repeating(Node, frozen=True):
    """`Every 4 cycles`, which counts cycle starts from the enactment, or `Every 36 hours`, which counts time."""

    length: Phrase
    effects: tuple[Effect, ...]


class Weekly(Node, frozen=True):
    """`Each Friday at 18:00`, in UTC, with Monday as 0. With no weekday, `Each day at 18:00`."""

    weekday: int | None
    minute: int
    effects: tuple[Effect, ...]


class Duty(Node, frozen=True):
    """`When EVENT, if CONDITION, WHO must ACT or ACT within LENGTH. Otherwise: EFFECTS.`

    The acts have no subject. `who.variable` is the one who owes it, in them and in the effects.
    """

    event: Act
    who: Select
    acts: tuple[Act, ...]
    length: Phrase
    condition: Phrase | None = None
    otherwise: tuple[Effect, ...] = ()


# What is done to other verbs


class Bar(Node, frozen=True):
    """`WHO cannot VERB if CONDITION.` `unless` is a `Not`. `The game cannot end.` bars the verb "end".

    The verb "act" is every action but those whose keys are `excepted`: `A Prisoner cannot act, except to pray.`
    """

    act: Act
    condition: Phrase | None = None
    excepted: tuple[str, ...] = ()


class Only(Node, frozen=True):
    """`WHO can VERB only TERMS.` The terms bind those whom the act matches."""

    act: Act
    terms: tuple[Term, ...]


class Instead(Node, frozen=True):
    act: Act
    effects: tuple[Effect, ...]
    condition: Phrase | None = None


# Procedure


class Rounding(Node, frozen=True):
    """`Points are rounded to the nearest.` `name` is a currency, or a stored number. With no direction it is exact."""

    name: str
    direction: Direction | None


class Provision(Node, frozen=True):
    """A point of procedure that is simply so, or not, and that the shipped rules ask about by this name."""

    name: Literal[
        "may abstain", "may change vote", "may retract vote", "may buy votes", "may weigh votes", "abstentions count",
        "needs quorum",
    ]  # fmt: skip
    value: bool = True


class DefaultVote(Node, frozen=True):
    """`WHO is deemed to vote FOR unless e votes otherwise.` `variable` is the proposal."""

    variable: str
    who: Phrase
    choice: Literal["for", "against", "abstain"]


Sentence = (
    Kind | Thing | Grid | Stored | Currency | Status | Adjective | Formula | Action | Routine
    | Trigger | Whenever | Repeating | Weekly | Duty | Bar | Only | Instead | Rounding | Provision | DefaultVote
)  # fmt: skip


class Compiled(Node, frozen=True):
    """A rule's sentences. `says` restates each, since the engine has no printer. `prose` is what was in brackets."""

    sentences: tuple[Sentence, ...] = ()
    says: tuple[str, ...] = ()
    prose: tuple[str, ...] = ()


class OneOff(Node, frozen=True):
    """Effects that stand alone, in a proposal, a ruling or an application.

    The variable `SPEAKING` is bound to the author or applicant, and `THIS_PROPOSAL` to the proposal, if there is one.
    """

    effects: tuple[Effect, ...]
    says: str = ""


SPEAKING, THIS_PROPOSAL = "I", "this proposal"


class Fault(Node, frozen=True):
    """A sentence that kept a text from being compiled, with the cause and a way forward.

    `words` are those at fault, and `start` and `end` their offsets in the whole text.
    """

    sentence: str
    cause: str
    words: str = ""
    start: int = 0
    end: int = 0


class Refused(Node, frozen=True):
    faults: tuple[Fault, ...]
