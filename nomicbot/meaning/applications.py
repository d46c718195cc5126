"""What an application asks for, in the form in which games store it."""

from msgspec import Struct

from nomicbot.meaning.changes import Change
from nomicbot.meaning.language.sentences import OneOff, Sentence


class Applied(Struct, omit_defaults=True):
    """It has `changes` to the rules, or `effects` of the rule language, or else a `fault`."""

    changes: list[Change] = []
    effects: OneOff | None = None
    coined: tuple[Sentence, ...] = ()
    """The declarations of the names in it that are new."""
    coined_says: tuple[str, ...] = ()
    as_action: str = ""
    """A sentence that would let any player do the same by the verb "claim", as often as the rule allows."""
    fault: str = ""
    ground: str = ""
    """Those of its words that only tell what was done, or why."""
