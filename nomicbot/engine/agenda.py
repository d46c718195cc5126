"""Deadlines, which pass by themselves, and duties, which wait for an act of the Speaker's."""

from bisect import insort
from typing import Any, Literal, NamedTuple

from nomicbot.engine.faults import RuleFault
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language_kinds import DEADLINES
from nomicbot.engine.ruleset import PROCEDURE
from nomicbot.engine.state import State, natural
from nomicbot.times import NEVER

Kind = Literal["deadline", "duty"]
KERNEL = 0
FIRST, USUAL, LAST = 0, 1, 2


class Item(NamedTuple):
    at: int
    rank: int
    """Orders the items of one instant."""
    rule: int
    name: str
    key: str
    patient: bool = False

    @property
    def id(self) -> str:
        return f"{self.name}/{self.key}"


def find(state: State, kind: Kind, item: str) -> Item | None:
    due = state.get(kind, item, "due")
    return Item(*due) if due else None


def coming(kernel: Kernel, name: str, key: object = "") -> int | None:
    """When a deadline falls, unless the rule that would act on it has gone."""
    item = find(kernel.state, "deadline", f"{name}/{key}")
    return (
        item.at
        if item and (item.rule == KERNEL or name in DEADLINES or kernel.ruleset.hooks("deadline", name))
        else None
    )


def add(state: State, kind: Kind, item: Item) -> None:
    earlier = find(state, kind, item.id)
    # The items of a repealed rule, or of the procedure, pass to whichever rule takes its place.
    standing = earlier and state.get("rule", str(earlier.rule), "status")
    if earlier and earlier.rule != item.rule and standing not in ("repealed", PROCEDURE):
        raise RuleFault(f'the {kind} "{item.name}" belongs to another rule')
    if kind == "deadline" or not earlier:
        state.set(kind, item.id, "due", list(item._replace(at=min(item.at, NEVER))))


def remove(state: State, kind: Kind, item: str) -> None:
    state.set(kind, item, "due", None)


def _order(item: Item) -> tuple[int, int, int, str, tuple[int, str]]:
    return item.at, item.rank, item.rule, item.name, natural(item.key)


class Queue:
    """The items of one kind, in the order in which they fall due. Patient duties wait longer, so they queue apart."""

    def __init__(self) -> None:
        self.prompt: list[Item] = []
        self.patient: list[Item] = []

    def replace(self, old: list[Any] | None, new: list[Any] | None) -> None:
        if old:
            item = Item(*old)
            (self.patient if item.patient else self.prompt).remove(item)
        if new:
            item = Item(*new)
            insort(self.patient if item.patient else self.prompt, item, key=_order)


def queue(state: State, kind: Kind) -> Queue:
    return state.index(kind, Queue)


def items(state: State, kind: Kind) -> list[Item]:
    """A copy, so that the agenda can be changed while going through it."""
    return queue(state, kind).prompt + queue(state, kind).patient


def postpone(state: State, item: Item, seconds: int) -> None:
    add(state, "deadline", item._replace(at=item.at + seconds))
