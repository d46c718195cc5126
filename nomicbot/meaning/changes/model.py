"""What a proposal asks for, with its references still unbound.

Games store these as JSON for good, so a field may be added, with a default, but never renamed or removed.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from nomicbot.meaning.changes import orders

Unit = Literal["text", "word", "sentence", "paragraph", "item", "list"]
Match = Literal["is", "begins", "ends", "contains", "label", "follows", "defines"]
How = Literal["replace", "delete", "before", "after", "start", "end", "renumber"]
AnyOrder = (
    orders.Grant
    | orders.Transfer
    | orders.Assign
    | orders.Lose
    | orders.Undetermined
    | orders.Extend
    | orders.Appoint
    | orders.EnactSet
    | orders.Mechanics
    | orders.Void
    | orders.Restore
    | orders.Means
    | orders.SentAt
    | orders.Restate
    | orders.Dismiss
)


class RuleName(Struct, omit_defaults=True, frozen=True):
    """With neither number nor title, it is "it": the rule last named or enacted."""

    number: int | None = None
    title: str | None = None
    gloss: bool = False
    """The title was not in quotes, so it may only describe the rule."""
    enacted: bool = False
    """It is "the new rule": the one last enacted, whatever has been named since."""


IT = RuleName()


class Quote(Struct, omit_defaults=True):
    text: str
    block: bool = False
    """It stood on lines of its own."""
    loose_stop: bool = False
    """Its last full stop may only be the end of the instruction."""


class Place(Struct, omit_defaults=True):
    """A part of a rule's text. With no quote and the unit "text", it is the whole."""

    unit: Unit = "text"
    quote: Quote | None = None
    match: Match = "is"
    nth: int | None = None
    """From 1, or from -1 at the end."""
    count: int = 1
    every: bool = False
    within: Place | None = None
    through: Place | None = None
    """Where a stretch that begins here ends."""
    before: Place | None = None
    """What must come straight after it."""
    with_list: bool = False
    """The paragraph is said to include its list."""
    numbered: bool | None = None
    """Whether the list is said to have numbers or letters, or else bullets."""
    alternatives: list[Quote] = []
    """With `every`, a part that matches any of these is picked out too."""
    run: list[Place] = []
    """The rest of the `count` parts that begin here, if each is named."""


class Edit(Struct, omit_defaults=True):
    how: How
    place: Place | None = None
    new: Quote | None = None
    unit: Unit = "text"
    """What the new text is said to be."""
    moved: Place | None = None
    """Where the new text is taken from, if it is already in the rule."""
    if_missing: bool = False
    """Nothing is appended to a place that already ends with the new text."""
    maybe_excerpt: bool = False
    """The wording leaves open whether the new text is all that the place is to say."""
    pronoun: bool = False
    """Its place is "it" or "its", read as the rule, which may instead be a part that the edit before named."""
    paraphrase: bool = False
    """The old text was not in quotes, so the rule may say it in other words."""


class Action(Struct, tag=True, omit_defaults=True):
    pass


class RuleAction(Action):
    """Done to each of the rules in turn."""

    rules: list[RuleName]


class Amend(RuleAction):
    """Several edits here are a single amendment: all of them apply, or none."""

    edits: list[Edit]
    mechanics: bool = False
    """They are edits to the sentences beside the rule, and not to its text."""


class Repeal(RuleAction):
    pass


class Retitle(RuleAction):
    title: str


class Transmute(RuleAction):
    mutable: bool | None = None


class Repower(RuleAction):
    """Agora's change of a rule's power, which is not recorded here."""


class Enact(Action):
    text: str | None
    """None only where a repealed rule comes back as it was."""
    title: str | None = None
    number: int | None = None
    again: bool = False
    gloss: bool = False
    """The title was not in quotes, so it serves only if the rule's old one is not known."""


class Perform(Action):
    order: AnyOrder
    rule: RuleName | None = None


class Halt(Action):
    """`The rest of this proposal has no effect.`"""


class Unread(Action):
    reason: str
    void: bool = False
    """It was understood, and is ambiguous."""
    advised: bool = False
    """The reason says how to write what was meant, so the rule language's advice would mislead."""


class Condition(Struct, omit_defaults=True):
    test: Literal["exists", "contains", "mutable", "adopted", "titled"]
    wanted: bool = True
    rule: RuleName = IT
    quote: Quote | None = None
    proposal: int = 0


class If(Action):
    conditions: list[Condition]
    then: list[Change]
    otherwise: list[Change] = []
    either: bool = False
    """One of the conditions is enough."""
    inseverable: bool = False
    """The condition is that every one of the changes can be made."""


AnyAction = Amend | Repeal | Retitle | Transmute | Repower | Enact | Perform | Halt | Unread | If


class Change(Struct, omit_defaults=True):
    text: str
    """As the proposal words it."""
    action: AnyAction
    held_by: str | None = None
    """A sentence that was not understood, and that may govern this change."""
    maybe_effect: bool = False
    """If the action is not understood, or names what the game does not know, the rule language is tried on the text."""
