"""Keeps a proposal that was sent in private from the rules, until the list is told of it.

The rules that grant or bar proposing are asked at once, but all that they do is undone, and done again when the
proposal is released. The other rules hear of it then.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from nomicbot import nomic
from nomicbot.engine import holdings, language_kinds, proposals, roster
from nomicbot.engine.faults import Refusal
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Notice
from nomicbot.engine.state import NOTE, Event, State

WITHHELD = "withheld"
"""The kind that holds what is waiting, by proposal. Its status is the author."""
DISTRIBUTE = "distribute"
_CANNOT_WAIT = frozenset({"game", "player", "person", "address", "deadline", "duty", "rule", "revision", "question"})
POST_IT = "a rule would act on it at once, and so show who sent it; post it to the list instead"


class _Waiting(msgspec.Struct, omit_defaults=True):
    events: list[Event] = []
    notices: list[Notice] = []
    proposed: bool = False
    """Whether the rules are yet to hear `Proposed`."""


def is_counter(kind: str, key: str) -> bool:
    """The counts behind limits such as "2 proposals per cycle". They cannot wait, so players' code cannot see them."""
    return kind == language_kinds.LIMIT or (kind == "quota" and key.endswith(("/times", "/total")))


def distributes(kernel: Kernel, hook: Hook) -> bool:
    """Whether it is code of the rule that distributes proposals, which has to know that one is waiting."""
    return hook.rule == kernel.ruleset.raisers.get("Distributed") and (hook.shipped or not hook.trusted)


def _goes_out_at_once(kernel: Kernel) -> bool:
    hooks = kernel.ruleset.hooks("duty", DISTRIBUTE)
    at_once = kernel.state.get("game", "", "distribute") == "at once"
    return bool(hooks) and (hooks[0].rule < 0 or (at_once and hooks[0].shipped))


def _unpublished(found: dict[str, Any]) -> bool:
    return bool(found) and not (found["public"] or "distributed" in found or "published" in found)


def hidden(kernel: Kernel, key: str) -> bool:
    return (
        _unpublished(kernel.state.object("proposal", key))
        and key not in kernel.context.released
        and not _goes_out_at_once(kernel)
    )


def _redo(state: State, events: list[Event]) -> None:
    """Numbers move by as much as they did, whatever has happened to them since."""
    outer_rule = state.rule
    for kind, key, name, old, new, state.rule in events:
        now = state.get(kind, key, name)
        if kind == "holdings":
            total = holdings.balance(state, key, name) + (new or 0) - (old or 0)
            if player := roster.player(state, key):
                state.set(kind, player, name, total or None)
        elif now != old and type(now) is type(new) is type(old or 0) is int:
            state.set(kind, key, name, now + new - (old or 0))
        else:
            state.set(kind, key, name, new)
    state.rule = outer_rule


def _waiting(state: State, key: str) -> _Waiting:
    return msgspec.convert(state.get(WITHHELD, key, "waiting", {}), _Waiting)


def _in_secret(kernel: Kernel, actor: str, act: Callable[[], None]) -> _Waiting:
    """What `act` would do once the actor's other proposals were paid for. None of it is left done."""
    state, context, start = kernel.state, kernel.context, kernel.mark()
    for key in state.keys(WITHHELD, roster.person(state, actor)):
        if state.get("proposal", key, "status") == "pending":
            _redo(state, _waiting(state, key).events)
    mark, context.proposer, context.proposed = len(state.trail), actor, False
    try:
        act()
        return _Waiting(state.trail[mark:], context.notices[start[1] :], context.proposed)
    finally:
        context.proposer = None
        state.undo(start[0])
        del context.notices[start[1] :]


def submit(kernel: Kernel, actor: str, admit: Callable[[], None], propose: Callable[[], None]) -> None:
    """`admit` consults the vetoes, and `propose` calls the rule that grants the action."""
    state, context = kernel.state, kernel.context

    def act() -> None:
        admit()
        propose()

    if context.message and not context.message.public and not _goes_out_at_once(kernel):
        _withhold(kernel, actor, _in_secret(kernel, actor, act))
        return
    if kernel.ruleset.hooks("veto", "propose") and state.keys(WITHHELD, roster.person(state, actor)):
        said = len(context.said)
        _in_secret(kernel, actor, admit)
        del context.said[said:]
    act()


def _withhold(kernel: Kernel, actor: str, done: _Waiting) -> None:
    state, outer_rule = kernel.state, kernel.state.rule
    key = next((event.key for event in done.events if (event.kind, event.name) == ("proposal", "public")), None)
    later = []
    for event in done.events:
        filed = (event.kind, event.key) == ("proposal", key) and (
            event.name in proposals.FILED or (event.name, event.new) == ("status", "pending")
        )
        if filed or event.kind == NOTE or is_counter(event.kind, event.key):
            state.rule = event.rule
            state.set(event.kind, event.key, event.name, event.new)
        else:
            later.append(event)
    state.rule = outer_rule
    if any(event.kind in _CANNOT_WAIT for event in later) or (key is None and (later or done.notices)):
        raise Refusal(POST_IT)
    if key is None:
        return
    waiting = msgspec.json.decode(msgspec.json.encode(_Waiting(later, done.notices, done.proposed)))
    state.update(WITHHELD, key, {"status": roster.person(state, actor), "waiting": waiting})
    for hook in kernel.ruleset.hooks("on", "Proposed") if done.proposed else []:
        if distributes(kernel, hook):
            kernel.attempt(hook, (nomic.Proposed(int(key), ""),))


def release(kernel: Kernel, key: str) -> None:
    """Let the rules see it, take its price, and tell them of it. The list then has it by the end of the step."""
    state, context = kernel.state, kernel.context
    if context.dry or context.secret or not _unpublished(state.object("proposal", key)):
        return
    if key in context.released and not state.object(WITHHELD, key):
        return
    context.released[key] = None
    waiting, said = _waiting(state, key), len(context.said)
    mark = kernel.mark()
    state.destroy(WITHHELD, key)
    _redo(state, waiting.events)
    context.notices += waiting.notices
    author = roster.latest_name(state, state.get("proposal", key, "author"))
    event = nomic.Proposed(int(key), author)

    def tell_code() -> None:
        for hook in kernel.ruleset.hooks("on", "Proposed"):
            if not distributes(kernel, hook):
                kernel.attempt(hook, (event,))
                for text in context.said[said:]:
                    kernel.notify("announcement", author, text=text, rule=hook.rule)
                del context.said[said:]

    if waiting.proposed:
        kernel.interpreter.hear(kernel, event, tell_code)
        kernel.interpreter.settle(kernel, mark)


def publish_released(kernel: Kernel) -> None:
    """What the rules have seen, everyone sees, even if its distribution was barred or undone."""
    state, context = kernel.state, kernel.context
    told = {str(notice.data["proposal"]) for notice in context.notices if notice.template == "distribution"}
    for key in list(context.released):
        mark = len(state.trail)
        if state.object(WITHHELD, key):
            release(kernel, key)
            holdings.tell_rules(kernel, mark)
        if "distributed" not in state.object("proposal", key):
            state.set("proposal", key, "published", context.now)
        if key not in told:
            kernel.notify("pending", proposal=int(key))
