"""What a message or an act decides about a claim.

A decision is checked once, and noted with its journal entry. Recomputation carries it out again without checking, even
if the words that made it are gone or now fail. Otherwise taking an application back could undo the very challenge that
took it back, and a referee could rule a challenge away.
"""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from nomicbot.engine.claims import Claim
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Message, Result
from nomicbot.engine.shipped_sets import cite


class _Decision(Struct, tag=True, omit_defaults=True):
    claim: Claim


class Answer(_Decision):
    person: str
    supports: bool


class Challenge(_Decision):
    """The first challenge, which opens a case."""

    person: str


class Verdict(_Decision):
    judge: str
    verdict: str


class Settle(_Decision):
    upheld: bool
    why: str
    """Chooses the wording of the notice."""


class Publish(_Decision):
    """The Speaker lists an application, which can be challenged until `due`."""

    due: int


Decision = Answer | Challenge | Verdict | Settle | Publish


class Noted(Struct, omit_defaults=True):
    cause: str
    decisions: list[Decision]
    result: Result | None = None
    """Of the announcement that decided, if it was no act of the Speaker's."""


def of_entry(kernel: Kernel, entry: int) -> list[Noted]:
    return msgspec.convert(kernel.state.note(f"decisions/{entry}") or [], list[Noted])


def once(kernel: Kernel, decide: Callable[[], list[Decision]]) -> list[Decision]:
    """`decide` raises a Refusal if the announcement fails."""
    context, state, key = kernel.context, kernel.state, f"decisions/{kernel.context.entry}"
    action, noted = context.action, state.note(key) or []
    result = Result(action.text, action.name, action.arguments, ok=True) if action else None
    for each in noted:
        if each["cause"] == context.cause and (not action or each["result"]["arguments"] == action.arguments):
            return msgspec.convert(each["decisions"], list[Decision])
    if action and state.note(f"means/{context.entry}") is not None:
        raise Refusal("no ruling can answer or judge a challenge in someone else's name")
    refuse_again(kernel)
    decisions = decide()
    if decisions:
        made = msgspec.json.decode(msgspec.json.encode(Noted(context.cause, decisions, result)))
        state.set_note(key, [*noted, made])
    return decisions


def require_public(kernel: Kernel, message: Message) -> None:
    if not message.public:
        raise Refusal("that must be posted to the list" + cite(kernel.state, "announcements"))


def refuse_again(kernel: Kernel) -> None:
    """An announcement that has only ever been refused stays refused, whatever becomes of the past."""
    context = kernel.context
    if context.action and not context.fresh:
        for result in kernel.journal.refused(context.entry):
            if (result.action, result.arguments) == (context.action.name, context.action.arguments):
                raise Refusal(result.reason)
