"""Clauses as hooks, written against the same API as a player's own code."""

from nomicbot import nomic
from nomicbot.everyday.clauses import (
    Clause,
    Currency,
    Endowment,
    Exclusive,
    Power,
    Quorum,
    Roster,
    Seats,
    Span,
    Take,
    Trigger,
)
from nomicbot.everyday.hooks import clock, powers, procedure, statuses, triggers
from nomicbot.everyday.terms import find


def _place(clause: Clause) -> int:
    """A bound on quorum answers before the quorum. A threshold looks after players have had what they start with."""
    if isinstance(clause, Quorum) and clause.bound:
        return -1
    return isinstance(clause, Trigger) and clause.event == "always"


def rule_of(clauses: list[Clause]) -> nomic.Rule:
    rule = nomic.Rule()
    for clause in sorted(clauses, key=_place):
        match clause:
            case Currency(singular, plural):
                rule.asset(singular, plural)
            case Trigger():
                triggers.add(rule, clause)
            case Endowment():
                triggers.endow(rule, clause)
            case Power():
                powers.add(rule, clause)
            case Roster() | Seats() | Exclusive():
                statuses.add(rule, clause)
            case _:
                procedure.add(rule, clause)
    if taken := list(dict.fromkeys(take.status for take in find(Take, clauses))):
        statuses.end_on_leaving(rule, taken)
    if find(Span, clauses):
        clock.on_alarm(rule, statuses.end_terms)
    if any(trigger.event.startswith("day") for trigger in find(Trigger, clauses)):
        clock.keep_days(rule)
    return rule
