"""A statement's items, sorted into acts: who does what, with the adjuncts that belong to it."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import replace

from nomicbot.everyday.clauses import Change, Deed, Finish, Leave, Take
from nomicbot.everyday.drafts import (
    ALSO,
    BOTH,
    CAN,
    CANNOT,
    ENDS,
    MUST,
    OBJECT,
    OR,
    RESUME,
    THEN,
    TO,
    Faculty,
    Items,
    Mark,
)
from nomicbot.everyday.grammar.players import tests_of
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import PRONOUN, Among, Condition, Either, Exists, Test, Who, find

T = TypeVar("T")
MODALS = (CAN, CANNOT, MUST)
VAGUE_PRONOUN = "it is not certain whom a pronoun in it means"


@dataclass
class Act:
    who: Who
    change: Any
    leading: list[Any]
    trailing: list[Any] = field(default_factory=list)
    new_subject: bool = False
    is_object: bool = False

    @property
    def adjuncts(self) -> list[Any]:
        return self.leading + self.trailing


@dataclass
class Statement:
    items: Items
    fronted: list[Any]
    acts: list[Act]
    subject: Who = PRONOUN
    ends_game: bool = False

    @property
    def adjuncts(self) -> list[Any]:
        return self.fronted + [item for act in self.acts for item in act.adjuncts]


def of_kind(kind: type[T], items: list[Any] | Items) -> list[T]:
    return [item for item in items if isinstance(item, kind)]


def conditions_in(items: list[Any] | Items) -> list[Condition]:
    return [item for item in items if isinstance(item, Condition)]


def split_conditions(items: list[Any] | Items) -> tuple[list[Test], list[Condition]]:
    """Those that are about a pronoun are tests of its player."""
    tests: list[Test] = []
    others: list[Condition] = []
    for condition in conditions_in(items):
        if isinstance(condition, Exists) and condition.who.role == "e":
            tests += condition.who.tests
        else:
            others.append(condition)
    return tests, others


def _either(one: Who, other: Who) -> Who:
    if "e" in (one.role, other.role) or one.random or other.random:
        raise Unclear(VAGUE_PRONOUN)
    return Who("each", (Either(tuple(Among(Who("each", tests_of(who))) for who in (one, other))),))


def sort(items: Items) -> Statement:
    statement = Statement(items, [], [])
    subjects: list[Who] = []
    pending: list[Any] = []
    joining = is_new = False
    for place, item in enumerate(items):
        if isinstance(item, Who):
            if pending[-1:] == [BOTH]:
                subjects[-1] = _either(subjects[-1], item)
            elif items[place - 1 : place] == (OBJECT,):
                subjects.append(item)
            else:
                subjects, is_new = [item], True
            statement.subject = statement.subject if statement.acts else subjects[0]
            joining = True
        elif item == RESUME:
            subjects.pop()
        elif item == OBJECT:
            continue
        elif item == ENDS:
            statement.ends_game = True
        elif isinstance(item, Change | Faculty):
            statement.acts.append(Act(subjects[-1], item, pending, [], is_new, len(subjects) > 1))
            pending, joining, is_new = [], False, False
        elif not subjects:
            statement.fronted.append(item)
        elif joining or item in (*MODALS, OR, TO, THEN) or not statement.acts:
            pending.append(item)
            joining = True
        else:
            statement.acts[-1].trailing.append(item)
    if left_over := [item for item in pending if item not in (THEN, ALSO, *MODALS)]:
        if not statement.acts:
            raise Unclear("it says of nobody that e wins")
        statement.acts[-1].trailing += left_over
    return statement


def extended(deeds: list[Deed], deed: Deed) -> list[Deed]:
    """Changes to the same players make one deed, so that the first change cannot alter who gets the next."""
    if deeds and (deeds[-1].who, deeds[-1].conditions) == (deed.who, deed.conditions):
        # "Is eliminated and loses the game" says one thing twice.
        new = tuple(c for c in deed.changes if not (isinstance(c, Finish) and c in deeds[-1].changes))
        changes = deeds[-1].changes + new
        if Finish("lose") in changes:
            changes = tuple(change for change in changes if change != Finish("leave"))
        return [*deeds[:-1], replace(deeds[-1], changes=changes)]
    if any(earlier.who.random for earlier in deeds) and deed.who.random:
        raise Unclear("it is not certain whether one player is drawn, or two")
    return [*deeds, deed]


def undoes(change: object, earlier: list[Act]) -> bool:
    return isinstance(change, Leave) and any(
        take.status == change.status for take in find(Take, [a.change for a in earlier])
    )


def has_any(items: list[Any], *marks: Mark) -> bool:
    return any(mark in items for mark in marks)
