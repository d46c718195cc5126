"""Whether a clause speaks only of things that exist, and are certain, when it acts."""

from nomicbot.everyday.clauses import (
    AddVotes,
    Bench,
    Clause,
    DefaultVote,
    Endowment,
    Finish,
    Majority,
    Power,
    Quorum,
    Restriction,
    Roll,
    Roster,
    Span,
    Spend,
    Take,
    Trigger,
    Weight,
    Withdraw,
    changes_of,
)
from nomicbot.everyday.drafts import UNPRICED
from nomicbot.everyday.grammar.amounts import MARGIN
from nomicbot.everyday.grammar.events import UNANIMOUS
from nomicbot.everyday.grammar.players import OTHER
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import (
    Cast,
    Compare,
    Dice,
    Extreme,
    Has,
    Holding,
    Quorate,
    Variable,
    Verdict,
    Votes,
    Who,
    find,
    walk,
)

_PROPOSAL = {"proposal", "author"}
_RESOLVED = {*_PROPOSAL, "votes", "outcome"}
_CASE = {"invoker", "judge"}
_AT_HAND = {
    "adopted": _RESOLVED,
    "rejected": _RESOLVED,
    "resolved": _RESOLVED,
    "voted": {*_PROPOSAL, "votes"},
    "proposed": _PROPOSAL,
    "distributed": _PROPOSAL,
    "invoked": {"invoker"},
    "selected": _CASE,
    "overdue": _CASE,
    "judged": {*_CASE, "verdict"},
    "vote": _PROPOSAL,
    "be Judge": {"invoker", "last judge"},
}
_MISSING = {
    "votes": "it speaks of votes, but of no proposal whose voting has closed",
    "outcome": "it speaks of an outcome, but of no proposal that has been resolved",
    "chosen": "it does not say how much",
    "rolled": "it speaks of a roll, but nobody rolls",
    "dice": "the bot cannot roll dice for this",
    "actor": "it does not say which player is meant",
    "target": "it does not say which player is meant",
    "some": "it does not say which player is meant",
    "e": "it is not certain whom a pronoun in it means",
}


def _need(term: object) -> str | None:
    match term:
        case Who(random=True) | Dice():
            return "dice"
        case Who(role) | Holding(role=role) if role not in ("each", "subject"):
            return role
        case Cast("winning" | "losing") | Quorate():
            return "outcome"
        case Cast() | Votes():
            return "votes"
        case Verdict():
            return "verdict"
        case Variable(name) if name != "cycle":
            return name
        case Withdraw() | AddVotes():
            return "announcement"
    return None


def _at_hand(clause: Clause) -> set[str]:
    rolled = {"rolled"} if find(Roll, clause) else set()
    match clause:
        case Trigger(event):
            return {"dice", *rolled, *_AT_HAND.get(event, ()), *(["actor"] if clause.actors else [])}
        case Power():
            return {"dice", "actor", "chosen", "announcement", *rolled, *(["target"] if clause.target else [])}
        case Restriction(action):
            return _AT_HAND.get(action, set())
        case Majority():
            return {*_PROPOSAL, "votes"}
        case Quorum():
            return {"players at the opening", "players at the close"}
        case DefaultVote() | Weight():
            return _PROPOSAL
        case Bench(which=which):
            return {"invoker", "last judge"} if which != "first" else {"invoker"}
        case Endowment():
            return {"dice", "actor"}
    return set()


def _takes_for_as_winning(term: object) -> bool:
    """ "The margin" and "a majority" are read as those of the votes FOR."""
    match term:
        case Compare(Votes("for"), ">" | ">=", bar):
            return bool(find(Votes, bar))
    return term == MARGIN


def _check_trigger(trigger: Trigger) -> None:
    terms = list(walk(trigger))
    if trigger.event == "always" and find(Span, trigger):
        raise Unclear("it does not say when the status's time begins")
    if (trigger.event in ("rejected", "resolved") and UNANIMOUS in terms) or (
        trigger.event == "rejected" and any(map(_takes_for_as_winning, terms))
    ):
        raise Unclear("it is not certain which side's votes it counts, if the proposal is rejected")
    from_then_on = any((c.left, c.op) == (Variable("cycle"), ">=") for c in find(Compare, trigger))
    if from_then_on and not (set(changes_of(trigger)) == {Finish("win")} and find(Extreme, trigger)):
        raise Unclear("it is not certain from when the cycles are counted, or how often this then happens")
    if trigger.actors and OTHER in trigger.actors.tests:
        raise Unclear('it is not certain whom "other" leaves out')


def check(clause: Clause) -> None:
    at_hand = _at_hand(clause)
    for term in walk(clause):
        if (need := _need(term)) and need not in at_hand:
            raise Unclear(_MISSING.get(need, f"it speaks of the {need} at a time when there is none"))
    if isinstance(clause, Trigger | Power) and any(
        h.role == "subject" for h in find(Holding, [c for c in clause.conditions if not find(Who, c)])
    ):
        raise Unclear(_MISSING["e"])
    if isinstance(clause, Trigger):
        _check_trigger(clause)
    if isinstance(clause, Power) and (find(Dice, clause.who) or find(Dice, clause.conditions)):
        raise Unclear(_MISSING["dice"])


def check_together(clauses: list[Clause], others: list[Clause]) -> None:
    """`others` are those of the rest of the game."""
    everything = [*clauses, *others]
    defined = [roster for roster in find(Roster, everything) if roster.holders]
    derived = {roster.status for roster in defined}
    if any(take.status in derived for take in find(Take, everything)):
        raise Unclear("a status cannot both be taken and belong to whoever fits a description")
    if len(derived) < len(defined) or any(derived & set(has.statuses) for has in find(Has, defined)):
        raise Unclear("a status is described twice, or by another that is only described")
    if UNPRICED in find(Spend, clauses):
        raise Unclear("it lets something be bought, but names no price")
    for clause in clauses:
        if isinstance(clause, Trigger | Power) and not clause.deeds:
            raise Unclear("it does not say what comes of it")
