"""What a sentence announces, in the rules' own words and in the form in which games store it.

Stored sentences are tried against the wordings here whenever a game is replayed, so those must not change.
"""

import re
from collections.abc import Callable, Collection
from typing import Literal, Protocol

from msgspec import Struct

MOST_ACTIONS = 1000
"""In one message, with each repetition counted."""
TOO_MANY = f"a message holds at most {MOST_ACTIONS} actions, and each repetition is one"
OTHER_FORM = "it does not have the form that the rule gives"
UNKNOWN = "no rule has an action in those words"
INTENDING = re.compile(r"^I (?:intend|move) to ")
PRONOUN = re.compile(r"\b(?:him|her|em|them)\b")
OWN_TILES = re.compile(r"\bmy [A-Z]\b|\b[Tt]iles?\b")
"""Without these, words that a rule declines are talk, as in "I give Bob an A for effort"."""
TAKING_BACK = re.compile(
    r"I (?:withdraw|retract|rescind|revoke|cancel|take back) (?:my )?(?P<what>[a-z]+ #?\d{1,9}\b)", re.IGNORECASE
)
"""Of something that has a number, these verbs all mean the same."""
LIGHT_VERB = re.compile(r"I (?:take|make|give) (?:an?|another|my|the) ")
"""The action may follow as a noun, as in "I take a spin"."""

Occasion = Literal["sentence", "last resort", "remark", "vote"]


class Grant(Struct, frozen=True):
    """An action in force: how it is announced, its sentence (if it is not code), and its rule's title and text."""

    example: str
    says: str
    rule: str
    verbs: frozenset[str] = frozenset()
    secret: bool = False
    spelt: bool = False
    """It takes letters, as a move of the word game does."""


class Reworded(Struct, omit_defaults=True):
    """With no `sentences` and no `doubt`, the sentence is taken as it was written."""

    sentences: list[str] = []
    skipped: str = ""
    """Words at its end that tell of some further deed, which is no action."""
    doubt: str = ""


class Miss(Struct):
    """Why some words did nothing, and the sentences that they may have been meant for."""

    reason: str
    meant: list[str] = []
    likely: bool = False
    offered: bool = False
    """A reply of YES does it."""


class Play(Protocol):
    """The game, as one message finds it."""

    verbs: set[str]
    offices: list[str]
    """Those for which an election is open."""
    done: Collection[str]
    """The verbs of what the message has done so far."""
    player: Callable[[str], str | None]
    knows: Callable[[str], bool]

    @property
    def acts(self) -> bool:
        """Whether the message has any action that a rule defines."""

    @property
    def has_business(self) -> bool:
        """Whether it has done such an action so far, or votes, proposes or the like."""

    @property
    def grants(self) -> Collection[Grant]: ...
    def is_move(self, sentence: str) -> bool: ...
    def given(self, grant: Grant, text: str) -> dict[str, str]: ...
    def suggestion(self, grant: Grant, text: str) -> str: ...
    def waiting(self) -> dict[str, str]:
        """What awaits an answer, such as "application 4", with its maker."""
