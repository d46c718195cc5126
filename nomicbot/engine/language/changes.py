"""What effects have changed, in words, for a receipt or a notice."""

from collections.abc import Iterable, Iterator
from typing import Any

from nomicbot import times
from nomicbot.engine import holdings, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.declared import declared
from nomicbot.engine.language import things, timers
from nomicbot.engine.language.values import GAME, Thing, unpack
from nomicbot.engine.state import Event, State
from nomicbot.meaning.language.sentences import Status

MOST_LINES = 12
UNCHANGED = "In all, that changes no holding, status or property."
_LONGEST = 200
_TOLD = {"holdings", "revision", "proposal", "case", "player", *kinds.MADE}


def thing_at(key: str) -> Thing:
    kind, _, name = key.partition("/")
    return Thing(kind, name)


def title(status: Status) -> str:
    name = status.name
    if status.office:
        return f"the {name}"
    if status.plural in (f"{name} team", f"{name} members"):
        return f"on the {status.plural}" if status.plural.endswith("team") else f"in the {name}"
    noun = status.plural and status.kind == "player" and not name.endswith(("ed", "ing", "ive"))
    return f"{'an' if name[0] in 'AEIOaeio' else 'a'} {name}" if noun else name


def _status(state: State, key: str, old: list[str], new: list[str]) -> Iterator[str]:
    for (kind, name), status in declared(state).statuses.items():
        if things.status_key(kind, name) == key:
            for holder in [*old, *new]:
                if (holder in old) != (holder in new):
                    who = things.name_of(state, Thing(kind, holder))
                    ends = (
                        timers.due(state, kinds.TIMER_DUE, timers.term(Thing(kind, holder), name))
                        if holder in new
                        else None
                    )
                    until = f", until {times.written(ends)}" if ends else ""
                    yield f"{who} is {'now' if holder in new else 'no longer'} {title(status)}{until}."


def _property(state: State, owner: Thing, name: str, value: Any) -> str:
    shown = things.shown(state, value)
    shown = shown if len(shown) <= _LONGEST else f"{shown[:_LONGEST]}..."
    stored = declared(state).stored.get((owner.kind, name))
    if stored is None or stored.type.name == "text":
        shown = f'"{shown}"'
    elif value == () and stored.type.name != "player":
        shown = "empty" if stored.type.many else "nothing"
    whose = "The" if owner == GAME else f"{things.name_of(state, owner)}'s"
    return f"{whose} {name} is now {shown}."


def describe(state: State, kind: str, key: str, name: str, old: Any, new: Any) -> Iterator[str]:
    """One change of one property."""
    if kind in ("holdings", kinds.BELONGINGS):
        change = (new or 0) - (old or 0)
        if kind != "holdings" or roster.player(state, key):
            who = key if kind == "holdings" else things.name_of(state, thing_at(key))
            yield f"{who}: {'+' * (change > 0)}{holdings.counted(state, change, name)}."
    elif kind == kinds.STATUS and name == "holders":
        yield from _status(state, key, *(each if type(each) is list else [] for each in (old, new)))
    elif kind == kinds.THING:
        yield f"{things.name_of(state, thing_at(key))} is {'created' if new else 'destroyed'}."
    elif kind == kinds.PROPERTY and new is not None and (thing_at(key).kind, name) in declared(state).stored:
        # A number that has never been set is 0 already.
        if not (old is None and new == 0 and declared(state).stored[thing_at(key).kind, name].first is None):
            yield _property(state, thing_at(key), name, unpack(new))
    elif kind == "revision" and "by" in new:
        yield f"Rule {key.partition('/')[0]} is {new['change']}."
    elif (kind, name) == ("player", "status") and new == "left":
        yield f"{key} is no longer a player."
    elif (kind, name) == ("proposal", "status") and old:
        yield f"Proposal {key} is {new}."
    elif (kind, name) in (("proposal", "title"), ("proposal", "text")) and state.get(kind, key, "public"):
        yield _property(state, Thing(kind, key), name, new or "")
    elif (kind, name) in (("case", "judge"), ("case", "verdict")):
        yield f"Case {key} now has {f'the {name} {new}' if new else f'no {name}'}."


def described(state: State, events: Iterable[Event]) -> list[str]:
    """The net changes, in the order in which they began."""
    before: dict[tuple[str, str, str], Any] = {}
    for kind, key, name, old, _, _ in events:
        if kind in _TOLD:
            before.setdefault((kind, key, name), old)
    changed = [(*place, old, new) for place, old in before.items() if (new := state.get(*place)) != old]
    lines = [line for each in changed[: MOST_LINES * 4] for line in describe(state, *each)]
    more = len(lines[MOST_LINES:]) + len(changed[MOST_LINES * 4 :])
    return lines[:MOST_LINES] + (
        [f"There {'is 1 more change' if more == 1 else f'are {more} more changes'}."] if more else []
    )
