"""New words in a shipped rule: which of its phrases can be swapped, and which of its sentences can then go.

A rule is known by a hook that it has, since players may copy its source to another number.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from nomicbot.everyday.clauses import Bench, Clause, Endowment, Majority, Provision, loaded, stored
from nomicbot.everyday.terms import POINTS


class Swap(NamedTuple):
    """Other words in the place of `words` (a pattern) mean what they would in one of the `frames`."""

    hook: str
    words: str
    frames: tuple[str, ...]
    drops: bool = False
    """The sentence's own hooks go, since the frame's take their place."""


_FINE = ("When a Judge fails to judge in time, {}.", "When a Judge fails to judge in time, e {}.")
_ADOPTION = (
    "A proposal is adopted if it gets {}.",
    "A proposal is adopted if it {}.",
    "A proposal passes only if it {}.",
)
_CAN_VOTE = ("A player can vote {}.", "A player can vote {} it.")
SWAPS = (
    Swap("majority", r"more votes for than against", _ADOPTION),
    Swap("majority", r"\w+ more votes for than against(?:, (?:unless|or) .*?(?:used|asks for))?", _ADOPTION),
    Swap("winners", r"(?:the player or players|whoever) \w+ the most points", ("When the game ends, {} wins.",)),
    Swap("judge", r"(?:e )?is \w+ \0\d+\0", _FINE, drops=True),
    Swap("judge", r"e is \w+ \0\d+\0 and ", ("",), drops=True),
    Swap(
        "vote",
        r"privately or publicly|in public or in private",
        ("A vote must be cast {}.", "A vote must be cast only {}."),
    ),
    Swap(
        "vote", r"(?:to )?the Speaker (?:privately or publicly|in public or in private)", ("A vote must be cast {}.",)
    ),
    Swap("vote", r"(?:either )?for (?:it )?or against(?: it| the proposal)?", _CAN_VOTE),
    Swap("starting points", r"(?<=to |at )\0\d+\0", ("A new player's score starts at {}.",)),
    Swap("first judges", r"(?:(?<=shall be )|(?<=first Judge is )).*(?<!\.)", ("The first Judge is {}.",), drops=True),
    Swap("later judges", r"(?:(?<=shall be )|(?<=later Judge is )).*(?<!\.)", ("A later Judge is {}.",), drops=True),
)
CONTRADICTED = ("quorum", "may change vote", "first judges", "later judges", "cycle")
"""A rule that gives two answers to one of these contradicts itself. Any other second answer is an exception."""


def covers(hooks: set[str], clause: int, compiled: list[Any]) -> bool:
    """Whether new sentences say what a sentence said whose hooks are the rule's machinery, which then runs on."""
    clauses = loaded(compiled)
    if "majority" in hooks:
        return any(isinstance(found, Majority) for found in clauses)
    if "vote" in hooks:
        return Provision("may vote" if clause == 1 else "may abstain") in clauses
    if "starting points" in hooks:
        return clause == 2 or any(isinstance(found, Endowment) and found.asset == POINTS for found in clauses)
    return False


def fitted(compiled: list[Any], gone: set[str], kept: set[str]) -> list[Any]:
    """As sentences that stand in the place of the hooks that are `gone`, beside those that are `kept`."""
    clauses: list[Clause] = loaded(compiled)
    for place, clause in enumerate(clauses):
        if (
            isinstance(clause, Bench)
            and clause.which == "all"
            and len(left := {"first judges", "later judges"} & kept) == 1
        ):
            clauses[place] = replace(clause, which="later" if "first judges" in left else "first")
        elif isinstance(clause, Majority) and "majority" in gone:
            clauses[place] = replace(clause, instead=True)
    if "majority" in gone and Provision("needs quorum") not in clauses:
        clauses.append(Provision("needs quorum", False))
    return stored(clauses)


def only_bounds(compiled: list[Any]) -> set[str]:
    """The names that the sentences define only to set a limit on the rule's own answer."""
    return {"quorum"} if any(getattr(clause, "bound", None) for clause in loaded(compiled)) else set()
