"""Motions: actions that wait for other players to agree."""

from functools import partial
from typing import Literal

import msgspec
from msgspec import Struct

from nomicbot.engine import calendar, chance, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import things, timers
from nomicbot.engine.language.calls import Intent
from nomicbot.engine.language.scope import Scope, guarded
from nomicbot.engine.language.terms import Terms
from nomicbot.engine.language.values import Thing, members
from nomicbot.engine.state import State
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import Is, Phrase, Select

MOST_OPEN = 20
"""For one mover, and for all strangers together, since each is a post to the list."""
Verdict = Literal["met", "unmet", "lost"]


class Need(Struct, omit_defaults=True):
    """`who` are people, fixed when the motion is moved. With None, it is any player but the mover.

    For a vote, `count` is how many must agree for each hundred who object.
    """

    how: Literal["consent", "confirmation", "support", "objection", "vote"]
    who: list[str] | None = None
    count: int = 0
    words: str = ""

    def hears(self, person: str, mover: str) -> bool:
        return person != mover if self.who is None else person in self.who

    def tally(self, answers: dict[str, bool], mover: str) -> tuple[int, int]:
        """How many agree, and how many object."""
        given = [agrees for person, agrees in answers.items() if self.hears(person, mover)]
        return sum(given), len(given) - sum(given)

    def verdict(self, answers: dict[str, bool], mover: str, ended: bool) -> Verdict:
        agree, object_ = self.tally(answers, mover)
        match self.how:
            case "objection":
                return "lost" if object_ >= self.count else "met" if ended else "unmet"
            case "vote":
                return (
                    "unmet"
                    if not ended
                    else "met"
                    if agree > object_ and 100 * agree >= self.count * object_
                    else "lost"
                )
        refused = object_ and self.who is not None and len(self.who) - object_ < self.count
        return "met" if agree >= self.count else "lost" if refused else "unmet"


class Motion(Struct, omit_defaults=True):
    status: Literal["open", "done", "failed", "lapsed", "withdrawn"]
    mover: str
    """The person, or the name that a stranger gave."""
    stranger: bool
    rule: int
    intent: Intent
    needs: list[Need]
    answers: dict[str, bool] = {}
    reason: str = ""


def motion(state: State, number: object) -> Motion | None:
    found = state.object(kinds.MOTION, str(number))
    return msgspec.convert(found, Motion) if found else None


def _people(s: Scope, who: Phrase) -> list[str]:
    found = [each.name for each in members(s.value(who)) if type(each) is Thing and each.kind == "player"]
    for test in who.where if isinstance(who, Select) and not found else ():
        status = s.declared.statuses.get((test.kind, test.quality)) if isinstance(test, Is) else None
        if status and status.office:
            raise Refusal(f"that needs the {status.name}, and there is none", s.rule)
    return found


def _need(term: core.Term, mover: str, s: Scope) -> Need | None:
    match term:
        case core.Consent(who, count):
            people = _people(s, who)
            return Need("consent", people, -int(-s.value(count) // 1) if count else len(people))
        case core.Confirmation(who, words, every, count):
            people = [person for person in _people(s, who) if person != mover]
            needed = -int(-s.value(count) // 1) if count else len(people) * every
            return Need("confirmation", people, max(1, needed), words)
        case core.Support(count):
            return Need("support", None, -int(-s.value(count) // 1))
        case core.Objection(count):
            return Need("objection", None, max(1, -int(-s.value(count) // 1)))
        case core.Vote(who, odds):
            return Need("vote", _people(s, who), int(100 * s.value(odds)) if odds else 0)
    return None


def move(kernel: Kernel, intent: Intent, mover: Thing, every: list[Terms]) -> int:
    state, stranger = kernel.state, not roster.player(kernel.state, things.nickname(kernel.state, mover))
    others = [found for _, found in state.objects(kinds.MOTION, "open")]
    if sum(it["stranger"] if stranger else it["mover"] == mover.name for it in others) >= MOST_OPEN:
        raise Refusal(f"{'those who are not players' if stranger else 'you'} already have {MOST_OPEN} motions open")
    if stranger and any(roster.same(state, it["intent"]["author"], intent.author) for it in others):
        raise Refusal("you already have a motion open")
    asked = [
        (terms.scope, guarded(terms.scope, partial(_need, it, mover.name))) for terms in every for it in terms.terms
    ]
    ends = [
        guarded(it.scope, partial(timers.after, length=term.length)) for it in every for term in it.all(core.Within)
    ]
    needs, rule = [need for _, need in asked if need], next(scope.rule for scope, need in asked if need)
    number = chance.number(kernel, "language/motion")
    moved = Motion("open", mover.name, stranger, rule, intent, needs, {mover.name: True})
    state.update(kinds.MOTION, str(number), timers.stored(moved))
    closes = min(ends, default=kernel.context.now + calendar.cycle(kernel))
    timers.schedule(kernel, kinds.MOTION_DUE, str(number), rule, closes)
    return number
