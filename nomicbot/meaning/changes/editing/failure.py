"""Why a change does nothing."""

from nomicbot.meaning.changes.rulebook import Outcome
from nomicbot.meaning.prose import squeeze

_LONGEST_SHOWN = 60


class Failure(Exception):
    outcome: Outcome


class Void(Failure):
    """It cannot be done as written."""

    outcome = "void"

    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(f"{fault}, so the change is void. {advice}".strip())


class Doubt(Failure):
    """A person may see what is meant."""

    outcome = "referee"


class Refused(Failure):
    """The game would not carry it out, for a reason of its own."""

    def __init__(self, outcome: Outcome, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


def shown(text: str) -> str:
    """In quotes, and cut short if it is long."""
    words = squeeze(text[: 4 * _LONGEST_SHOWN])
    return f'"{words}"' if len(words) <= _LONGEST_SHOWN else f'"{words[:_LONGEST_SHOWN].rstrip()}..."'
