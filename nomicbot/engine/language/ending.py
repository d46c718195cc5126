"""Winning, and the end of the game. All who win by one cause win together."""

from functools import partial

from nomicbot.engine import agenda, calendar, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, events, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Scope
from nomicbot.engine.state import State

_KEY = "end"
ON_TIME = "end of the game"
"""The deadline at which whoever is ahead wins."""
_END = Deed("end")


def win(s: Scope, deed: Deed) -> None:
    if deed.subject and things.exists(s, deed.subject) and not s.kernel.over:
        winners = s.state.get(kinds.WAITING, _KEY, "winners", [])
        s.state.update(kinds.WAITING, _KEY, {"winners": sorted({*winners, deed.subject.name}), "rule": s.rule})
        events.note(s.kernel, deed)


def end(s: Scope, deed: Deed) -> None:
    s.state.set(kinds.WAITING, _KEY, "rule", s.rule)


def foreseen(state: State, rule: int) -> list[str]:
    """In words, the wins or the end that a rule has caused, and that have yet to be concluded."""
    if state.get(kinds.WAITING, _KEY, "rule") != rule:
        return []
    winners = state.get(kinds.WAITING, _KEY, "winners", [])
    return [f"{roster.latest_name(state, each)} wins." for each in winners] or ["The game ends."]


def _goes_ahead(kernel: Kernel, rule: int) -> bool:
    """Unless it is barred or replaced, the rules hear of the end while they can still do something about it."""
    if bars.refusal(kernel, _END, rule):
        return False
    mark = kernel.mark()
    if found := bars.replacement(kernel, _END, rule):
        bars.run_instead(*found)
    else:
        events.note(kernel, _END)
    kernel.interpreter.settle(kernel, mark)
    return not found


def _declare(kernel: Kernel, names: list[str], rule: int) -> list[str]:
    """Returns those of them who do win."""
    mark, winners = kernel.mark(), []
    for name in names:
        deed = Deed("win", things.player(kernel.state, name))
        if bars.refusal(kernel, deed, rule):
            continue
        if found := bars.replacement(kernel, deed, rule):
            bars.run_instead(*found)
        else:
            winners.append(name)
            events.note(kernel, deed)
    kernel.interpreter.settle(kernel, mark)
    return winners


def _leaders(kernel: Kernel) -> list[str]:
    return sorted(things.nickname(kernel.state, it) for it in things.playing(kernel.state, kernel.value("winners")))


def end_for_code(kernel: Kernel, winners: list[str]) -> None:
    state, rule = kernel.state, kernel.state.rule
    if not kernel.over:
        on_time = kernel.context.cause.startswith(ON_TIME)
        if state.object(kinds.WAITING, ON_TIME) and bars.refusal(kernel, _END, rule):
            return
        if on_time and bars.refusal(kernel, _END, rule):
            state.set(kinds.WAITING, ON_TIME, "rule", rule)
        ends = _goes_ahead(kernel, rule)
        winners = _declare(kernel, _leaders(kernel) if on_time and _hears_end(kernel) else winners, rule)
        state.destroy(kinds.WAITING, _KEY)
        if not ends:
            _tell_winners(kernel, winners, rule)
            return
    calendar.end(kernel, winners)


def _hears_end(kernel: Kernel) -> bool:
    return bool(events.listeners(kernel, "when", _END))


def _tell_winners(kernel: Kernel, winners: list[str], rule: int) -> None:
    if winners and rule:
        text = f"{', '.join(winners)} {'have' if winners[1:] else 'has'} won, and the game goes on."
        kernel.notify("announcement", text=text, rule=rule)


def conclude(kernel: Kernel) -> None:
    """Once all that an action, deadline or duty set off has happened."""
    state = kernel.state
    if (rule := state.get(kinds.WAITING, ON_TIME, "rule")) and not bars.refusal(kernel, _END, rule):
        state.destroy(kinds.WAITING, ON_TIME)
        agenda.add(state, "deadline", agenda.Item(kernel.context.now, agenda.USUAL, rule, ON_TIME, ""))
    if (rule := state.get(kinds.WAITING, _KEY, "rule")) is None:
        return
    ends = not kernel.over and _goes_ahead(kernel, rule)
    people = state.get(kinds.WAITING, _KEY, "winners")
    winners = sorted(map(partial(roster.latest_name, state), people or []))
    if ends and people is None:
        winners = _declare(kernel, _leaders(kernel), rule)
    state.destroy(kinds.WAITING, _KEY)
    if ends:
        calendar.end(kernel, winners)
    else:
        _tell_winners(kernel, winners, rule)
