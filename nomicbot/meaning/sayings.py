"""What a sentence announces, in the rules' own words and in the form in which games store it."""

from msgspec import Struct

MOST_TIMES = 20


class Reworded(Struct, omit_defaults=True):
    """With no `sentences` and no `doubt`, the sentence is taken as it was written."""

    sentences: list[str] = []
    skipped: str = ""
    """Words at its end that tell of some further deed, which is no action."""
    doubt: str = ""
