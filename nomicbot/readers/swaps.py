"""New words in a shipped rule: which of its phrases can be swapped, and which of its sentences can then go.

A rule is known by a hook that it has, since players may copy its source to another number.
"""

from typing import NamedTuple

from nomicbot.meaning.language import hooks
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.sentences import Compiled, Sentence
from nomicbot.readers.rules.short_forms import expansions

_JUDGES = {"first judges", "later judges"}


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
        ("A vote must be cast {}.",),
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


def defined(compiled: Compiled, *, outright: bool = False) -> set[str]:
    """The values that the sentences define. One that builds on the usual answer does not do so `outright`."""
    return {
        hook.name
        for sentence in compiled.sentences
        if not (outright and p.Usual() in p.walk(sentence))
        for hook in hooks.declarations(sentence)
        if hook.kind == "define"
    }


def _is_threshold(sentence: Sentence) -> bool:
    return isinstance(sentence, core.Bar) and sentence.act.verb == "adopt"


def covers(names: set[str], clause: int, compiled: Compiled) -> bool:
    """Whether new sentences say what a sentence said whose hooks are the rule's machinery, which then runs on."""
    if "majority" in names:
        return "majority" in defined(compiled)
    if "starting points" in names:
        return clause == 2 or "starting points" in defined(compiled)
    return False


def fitted(compiled: Compiled, gone: set[str], kept: set[str]) -> Compiled:
    """As sentences that stand in the place of the hooks that are `gone`, beside those that are `kept`."""
    found = list(compiled.sentences)
    for place, each in enumerate(found):
        outright = isinstance(each, core.Formula) and each.name == "candidates" and p.Usual() not in p.walk(each)
        if isinstance(each, core.Formula) and outright and len(_JUDGES & kept) == 1:
            which = "later" if "first judges" in kept else "first"
            found[place] = expansions.candidates(each.value, which, each.variable)
    if "majority" in gone:
        if any(map(_is_threshold, found)) and "majority" not in defined(compiled):
            found.append(expansions.any_vote_for_passes())
        # Rule 116 asked for quorum in the sentence that is gone.
        found.append(core.Provision("needs quorum", False))
    return Compiled(tuple(found), (*compiled.says, *[""] * (len(found) - len(compiled.says))), compiled.prose)
