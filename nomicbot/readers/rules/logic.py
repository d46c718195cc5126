"""Conditions in one form, so that wordings that mean the same give the same core."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from nomicbot.meaning.language.phrases import (
    Act,
    Among,
    And,
    Did,
    Every,
    Exists,
    Is,
    Not,
    Or,
    Phrase,
    Previous,
    Select,
    Variable,
    rewrite,
    walk,
)  # fmt: skip
from nomicbot.meaning.language.sentences import Trigger
from nomicbot.readers.rules import variables

T = TypeVar("T")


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


def widened(whole: T) -> T:
    """In `if each player has voted on a proposal: close it`, all must have voted on one and the same."""

    def uses(part: object, one: Select) -> int:
        return sum(each == Variable(one.variable) for each in walk(part))

    def widen(node: Any) -> Any:
        match node:
            case Every(each, Exists(Select() as one, None)):
                tests = one.where
            case Every(each, Did(Act(arguments=(Select() as one, *_))) as did):
                tests = (*one.where, variables.substituted(did, one, Variable(one.variable)))
            case _:
                return node
        shared = [test for test in tests if each.variable in variables.used(test)]
        if not shared or one.rank or one.random or uses(whole, one) == uses(node, one):
            return node
        return Exists(replace(one, where=(*(it for it in tests if it not in shared), Every(each, all_of(shared)))))

    return rewrite(whole, widen)


def asking_of_earlier(trigger: Trigger) -> Trigger:
    """`When a player posts, if e has not posted today` would never be true if it counted that very post."""

    def covers(asked: Phrase | None, happened: Phrase | None) -> bool:
        if isinstance(asked, Select) and not (asked.where or asked.among or asked.rank):
            return True
        return asked in (None, happened) or (isinstance(happened, Select) and asked == Variable(happened.variable))

    def is_the_event(act: Act, event: Act = trigger.event) -> bool:
        happened = (event.subject, *event.arguments, *[None] * len(act.arguments))
        same = (act.verb, act.about) == (event.verb, event.about)
        return same and all(map(covers, (act.subject, *act.arguments), happened))

    def earlier(node: Any) -> Any:
        certain = isinstance(node, Did) and node.least is None and is_the_event(node.act)
        certain = certain and not isinstance(node.window, Previous)
        return replace(node, already=True) if certain else node

    return rewrite(trigger, earlier)
