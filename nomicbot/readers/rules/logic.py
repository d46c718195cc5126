"""Conditions in one form, so that wordings that mean the same give the same core."""

from collections.abc import Iterable

from msgspec.structs import replace

from nomicbot.meaning.language.phrases import (
    Among,
    And,
    Every,
    Exists,
    Is,
    Not,
    Or,
    Phrase,
    Select,
    Variable,
)  # fmt: skip
from nomicbot.readers.rules import variables


def conjuncts(condition: Phrase) -> tuple[Phrase, ...]:
    return condition.conditions if isinstance(condition, And) else (condition,)


def negated(condition: Phrase) -> Phrase:
    return condition.condition if isinstance(condition, Not) else Not(condition)


def all_of(conditions: Iterable[Phrase]) -> Phrase:
    """In `a player is rich and e is a Monk`, it must be one player who is both."""
    parts = [part for condition in conditions for part in conjuncts(condition)]
    for at in reversed(range(len(parts) - 1)):
        first = parts[at]
        if isinstance(first, Exists) and isinstance(first.what, Select):
            names = set(variables.bound(first))
            about = [place for place in range(at + 1, len(parts)) if names & variables.used(parts[place])]
            if about:
                later = parts[at + 1 : about[-1] + 1]
                parts[at : about[-1] + 1] = [some(first.what, all_of([*filter(None, [first.condition]), *later]))]
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def any_of(conditions: Iterable[Phrase]) -> Phrase:
    parts = tuple(part for each in conditions for part in (each.conditions if isinstance(each, Or) else (each,)))
    return parts[0] if len(parts) == 1 else Or(parts)


def some(select: Select, condition: Phrase) -> Exists:
    if select.rank or select.random:
        return Exists(select, condition)
    return Exists(replace(select, where=conjuncts(all_of((*select.where, condition)))))


def quantified(found: Iterable[tuple[str, Select]], condition: Phrase) -> Phrase:
    for determiner, select in reversed(list(found)):
        if determiner in ("each", "all"):
            condition = Every(select, condition)
        else:
            condition = Not(some(select, condition)) if determiner == "no" else some(select, condition)
    return condition


def among(what: Phrase, group: Phrase) -> Phrase:
    """`X is a Monk` asks about X, and not about every Monk."""
    if isinstance(group, Select) and len(group.where) == 1 and not (group.among or group.rank or group.random):
        (test,) = group.where
        if isinstance(test, Is) and test.what == Variable(group.variable) and not variables.is_given(group.variable):
            return Is(what, test.quality, test.kind)
    return Among(what, group)
