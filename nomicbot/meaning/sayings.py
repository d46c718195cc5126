"""What a sentence announces, in the rules' own words and in the form in which games store it."""

import re

from msgspec import Struct

MOST_TIMES = 20
TAKING_BACK = re.compile(
    r"I (?:withdraw|retract|rescind|revoke|cancel|take back) (?:my )?(?P<what>[a-z]+ #?\d{1,9}\b)", re.IGNORECASE
)
"""Of something that has a number, these verbs all mean the same."""


class Grant(Struct, frozen=True):
    """An action that a rule declares: how it is announced, its sentence restated, and the text of the rule."""

    example: str
    says: str
    rule: str


class Reworded(Struct, omit_defaults=True):
    """With no `sentences` and no `doubt`, the sentence is taken as it was written."""

    sentences: list[str] = []
    skipped: str = ""
    """Words at its end that tell of some further deed, which is no action."""
    doubt: str = ""
