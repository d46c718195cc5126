"""Suggested moves, from joining to a rule of the visitor's own. Their words are in the template."""

import re
from typing import NamedTuple

from nomicbot.reports.personal import Personal
from nomicbot.reports.view import View
from nomicbot.speaker.answers import ask_rules

FEE_RULE = 125
JOKE_RULE = 136
OLD_FEE, NEW_FEE = 80, 5
STEPS = ("join", "propose", "vote", "wait", "buy", "move", "invent", "apply")
_OLD_WORDS = f"Tile Fee is {OLD_FEE} Yaks"
_HISTORY = 1000


class Progress(NamedTuple):
    done: int
    """How many of the steps."""
    proposal: int = 0
    move: str | None = None


def best_move(view: View, name: str) -> str | None:
    """One that lengthens the player's own Keyword."""
    answer = ask_rules(view.store.kernel, name, "moves", view.now) or ""
    found = re.search(rf"\+\d+ {re.escape(name)}: (I .*)", answer)
    return found[1] if found else None


def progress(view: View, name: str) -> Progress:
    """It is read from the game, so a step done in other words counts too."""
    own, rule = Personal(view, name), view.rule(FEE_RULE)
    if view.ended:
        return Progress(len(STEPS))
    if not own.playing:
        return Progress(0)
    if rule and _OLD_WORDS in " ".join(rule.text.split()):
        for proposal in view.proposals("open"):
            if any(effect.number == FEE_RULE for effect in view.forecast(proposal.number).effects):
                return Progress(3 if own.vote(proposal.number) or proposal.closed else 2, proposal.number)
        return Progress(1)
    amended = view.revisions(rule, 1)[0].time if rule else 0
    spent = [it for it in view.movements(name, _HISTORY) if it.asset == "Yaks" and it.new < it.old]
    if not any(it.stamp >= amended for it in spent):
        return Progress(4)
    changes = view.store.events.of("racks", name, _HISTORY)
    moved = any(stamp >= amended and event.old is not None and event.new for stamp, _, _, event in changes)
    if not moved:
        return Progress(5, move=best_move(view, name))
    later = [it for it in view.proposals() if it.author == name and it.submitted >= amended]
    if not any(it.status == "adopted" for it in later):
        return Progress(6, next((it.number for it in later if it.status == "open"), 0))
    return Progress(8 if any(it.by == name for it in view.claims.applications()) else 7)
