"""Deadlines, which pass by themselves, and duties, which wait for an act of the Speaker's."""

from typing import Literal, NamedTuple

from nomicbot.engine.faults import RuleFault
from nomicbot.engine.kernel import Kernel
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
    return item.at if item and (item.rule == KERNEL or kernel.ruleset.hooks("deadline", name)) else None


def add(state: State, kind: Kind, item: Item) -> None:
    earlier = find(state, kind, item.id)
    # A repealed rule's items pass to whichever rule takes its place.
    if earlier and earlier.rule != item.rule and state.get("rule", str(earlier.rule), "status") != "repealed":
        raise RuleFault(f'the {kind} "{item.name}" belongs to another rule')
    if kind == "deadline" or not earlier:
        state.set(kind, item.id, "due", list(item._replace(at=min(item.at, NEVER))))


def remove(state: State, kind: Kind, item: str) -> None:
    state.set(kind, item, "due", None)


def _sorted(state: State, kind: Kind) -> list[Item]:
    items = (Item(*found["due"]) for _, found in state.objects(kind))
    return sorted(items, key=lambda item: (*item[:4], natural(item.key)))


def _deadlines(state: State) -> list[Item]:
    return _sorted(state, "deadline")


def _duties(state: State) -> list[Item]:
    return _sorted(state, "duty")


def deadlines(state: State) -> list[Item]:
    return state.derived("deadline", _deadlines)


def duties(state: State) -> list[Item]:
    return state.derived("duty", _duties)


def postpone(state: State, item: Item, seconds: int) -> None:
    add(state, "deadline", item._replace(at=item.at + seconds))
