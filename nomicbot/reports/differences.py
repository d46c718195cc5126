"""The public part of what a ruling or late mail has changed, as a short before and after."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from nomicbot.engine.host import HIDDEN
from nomicbot.engine.language import changes as declared
from nomicbot.engine.language_kinds import MADE
from nomicbot.engine.state import Event, State, natural

Before = dict[tuple[str, str, str], Any]
"""The value that each property had, by kind, key and name."""

UNTOLD = HIDDEN | {"deadline", "duty", "revision", "phrases", "pace", "offer", "asset"}
_TOLD = {
    "game": ("winners",),
    "player": ("status",),
    "proposal": ("status", "for", "against", "changes"),
    "rule": ("status", "text", "mutable", "void", "suspended"),
    "case": ("judge", "verdict"),
}
"""Of other kinds, every property is told, unless an underscore marks it or its kind as a rule's bookkeeping."""


class Difference(NamedTuple):
    kind: str
    key: str
    name: str
    old: Any
    new: Any


def before(events: Iterable[Event]) -> Before:
    values: Before = {}
    for kind, key, name, old, _, _ in events:
        if kind not in UNTOLD:
            values.setdefault((kind, key, name), old)
    return values


def _public(state: State, proposal: str, *statuses: str | None) -> bool:
    """One that was sent privately is nobody else's to hear of until it is distributed."""
    return "pending" not in statuses or bool(state.get("proposal", proposal, "public"))


def describe(state: State, values: Before, after: Before | None = None) -> list[Difference]:
    """`after` stands in for the state, where something else has changed that since."""
    found = []
    for (kind, key, name), old in values.items():
        new = (after or {}).get((kind, key, name), state.get(kind, key, name))
        if (kind, name) == ("proposal", "changes"):
            old, new = (changes and [change["outcome"] for change in changes] for changes in (old, new))
        if old == new or name not in _TOLD.get(kind, (name,)) or "_" in (kind[:1], name[:1]):
            continue
        if kind in MADE:
            lines = declared.describe(state, kind, key, name, old, new)
            found += [Difference("declared", key, name, None, line) for line in lines]
        elif kind == "holdings":
            found.append(Difference(kind, key, state.get("asset", name, "names", [name])[-1], old or 0, new or 0))
        elif kind != "proposal" or None not in (old, new) or (name == "status" and _public(state, key, old, new)):
            # A rule that keeps something by person keys it by the first nickname that e took.
            found.append(
                Difference(kind, key if kind in _TOLD else state.get("person", key, "nickname", key), name, old, new)
            )
    order = [*_TOLD, "holdings"]
    return sorted(
        found, key=lambda it: (order.index(it.kind) if it.kind in order else 9, it.kind, natural(it.key), it.name)
    )
