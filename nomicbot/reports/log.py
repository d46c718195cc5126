"""The log of events for the operator, each traced to its message and rule."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, and_, or_

from nomicbot import times
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine import renumbering, roster
from nomicbot.engine.host import SEALED
from nomicbot.engine.kernel import CHALLENGES
from nomicbot.errors import NomicError
from nomicbot.store import tables
from nomicbot.store.game import Store
from nomicbot.store.rows import encode

_c = tables.events.c
_PLUMBING: tuple[str, ...] = ("deadline", "duty", "phrases", "revision", "asset", "pace", "address", CHALLENGES)
_PLUMBING += (kinds.HISTORY, kinds.BALLOTS, kinds.TIMER, kinds.WATCH, kinds.WAITING)
_RULE_PLUMBING = ("digest", "manifest", "basis", "shipped", "revisions", "compiled digest")


class Line(Struct):
    time: str
    object: str
    property: str
    old: Any
    new: Any
    rule: int | None
    cause: str
    entry: int | None
    message_id: str | None

    def __str__(self) -> str:
        old, new = (_brief(value) for value in (self.old, self.new))
        behind = [
            (f"Rule {self.rule}" if self.rule > 0 else "the procedure") if self.rule else "",
            self.message_id or self.cause,
        ]
        behind.append(f"entry {self.entry}" if self.entry else "deadline")
        return f"{self.time}  {self.object}: {self.property} {old} -> {new}  [{', '.join(filter(None, behind))}]"


def _brief(value: object) -> str:
    text = "-" if value is None else encode(value)
    return text if len(text) <= 48 else f"{text[:45]}..."


def _conditions(
    store: Store, player: str | None, rule: int | None, proposal: int | None, message: str | None
) -> Iterator[ColumnElement[bool]]:
    state = store.kernel.state
    yield _c.kind.not_in(_PLUMBING) & ~((_c.kind == "rule") & _c.name.in_(_RULE_PLUMBING))
    if player is not None:
        if (name := roster.named(state, player)) is None:
            raise NomicError(f"Nobody called {player} has played in this game.")
        person = roster.person(state, name)
        names = [key for key, found in state.objects("player") if found["person"] == person]
        named = _c.new.in_([encode(name) for name in names])
        yield or_(_c.key.in_([*names, f"player/{person}"]), and_(_c.kind == SEALED, _c.name == f"@{person}"), named)
    if rule is not None:
        rule = renumbering.present(state, rule)
        numbers = [rule, *state.get("rule", str(rule), "formerly", [])]
        yield or_(_c.rule.in_(numbers), and_(_c.kind == "rule", _c.key.in_(map(str, numbers))))
    if proposal is not None:
        steps = [f"{name}/{proposal}" for name in ("distribute", "voting period", "resolve")]
        yield or_(_c.cause.in_(steps), _c.key.in_(steps), and_(_c.kind == "proposal", _c.key == str(proposal)))
    if message is not None:
        cited = store.journal.cited(message if message.isdecimal() else f"<{message.strip('<> ')}>")
        if not cited:
            raise NomicError(f"The journal has no message {message}.")
        yield _c.entry.in_([copy.entry for copy in cited]) & (_c.cause == "message")


def lines(
    store: Store, player: str | None, rule: int | None, proposal: int | None, message: str | None
) -> Iterator[Line]:
    message_id = lru_cache(1)(store.journal.message_id)
    for stamp, entry, cause, event in store.events.where(*_conditions(store, player, rule, proposal, message)):
        time = times.iso(stamp or store.kernel.state.get("game", "", "start"))
        thing = event.key if event.kind in ("holdings", SEALED) else f"{event.kind} {event.key}".strip()
        cited = message_id(entry) if cause == "message" else None
        yield Line(time, thing, event.name, event.old, event.new, event.rule or None, cause, entry or None, cited)
