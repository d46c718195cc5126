"""What the rules gave and took, unasked, when a proposal closed or was resolved, or the game ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from nomicbot.engine import agenda, calendar, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.ballots import VOTING
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes
from nomicbot.engine.language.ending import ON_TIME
from nomicbot.engine.state import Event, State
from nomicbot.reports.records import Award, Proposal
from nomicbot.store import tables
from nomicbot.store.game import Store
from nomicbot.times import NEVER


class Ending(NamedTuple):
    rule: int
    on_time: bool
    awards: list[Award]
    chooser: int = 0
    """The rule that says who wins when time runs out, if it is another."""


class Closing(NamedTuple):
    early: bool
    awards: list[Award]


_AT_THE_CLOSE = ("Closed", "Voted", "when close", "when vote")
"""How the names of the hooks that hear of it begin."""


def _summed(state: State, events: Iterable[Event], *, first: bool = False) -> list[Award]:
    found: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for event in events:
        found[event.rule, event.name][event.key] += (event.new or 0) - (event.old or 0)
    return [
        Award(rule, state.get("asset", key, "names", [key])[-1], gains, first, key)
        for (rule, key), gains in found.items()
    ]


def at_close(store: Store, kernel: Kernel, proposals: list[Proposal]) -> dict[int, Closing]:
    """An early close is part of some other step, such as a message, in which other rules may have paid too."""
    state, found = kernel.state, {it.number: Closing(False, []) for it in proposals}
    since = min((it.closed for it in proposals if it.closed), default=NEVER)
    paid: dict[tuple[int, int, str], list[Event]] = defaultdict(list)
    for stamp, entry, cause, event in store.events.since(since, "holdings", roster.players(state)):
        paid[stamp, entry, cause].append(event)
    listening = {it.rule for it in kernel.ruleset.of_kind("on") if it.declared.name.startswith(_AT_THE_CLOSE)}
    for stamp, entry, cause, event in store.events.since(since, "proposal", list(map(str, found))):
        if event.name == "closed" and event.new:
            early = cause != f"{VOTING}/{event.key}"
            # A step that resolves it too is told with the resolution.
            told = (stamp, cause.partition("/")[2]) == (state.get("proposal", event.key, "resolved"), event.key)
            step = [] if told else paid.pop((stamp, entry, cause), [])
            events = [it for it in step if it.rule in listening or (it.rule and not early)]
            found[int(event.key)] = Closing(early, _summed(state, events))
    return found


def forestalled(store: Store, state: State, number: int) -> list[int]:
    """The rules that had put off acting on a proposal, and never did, since its resolution ended the game."""
    if not (ended := state.get("game", "", "ended")):
        return []
    column = tables.events.c
    logged = store.events.where(column.stamp == ended, column.cause == f"resolve/{number}", column.kind == "deadline")
    dropped = [agenda.Item(*it.event.old) for it in logged if it.event.old and not it.event.new]
    return sorted({it.rule for it in dropped if it.key == str(number) and it.rule > 0})


def untold(state: State, announcements: list[dict[str, Any]], told: Iterable[Award]) -> list[dict[str, Any]]:
    """What a rule pays by a draw is announced, which is needless in a notice that lists it as an award."""
    left = [dict(it) for it in announcements]
    for award in told:
        for name, gain in award.gains.items():
            for line in changes.describe(state, "holdings", name, award.key, 0, gain):
                for notice in [it for it in left if it.get("rule") == award.rule and line in it["text"]][:1]:
                    notice["text"] = " ".join(notice["text"].replace(line, "", 1).split())
    return [it for it in left if it["text"]]


def at_resolution(store: Store, kernel: Kernel, proposals: list[Proposal], now: int) -> dict[int, list[Award]]:
    """For each proposal, apart from its own changes."""
    state, own = kernel.state, (0, kernel.ruleset.raisers.get("Adopted"))
    causes = {f"resolve/{it.number}": it.number for it in proposals}
    resolved = {(it.resolved, str(it.number)): it.number for it in proposals}
    since = min((it.resolved for it in proposals if it.resolved), default=now)
    before: dict[int, list[Event]] = {}
    after: dict[int, list[Event]] = {it.number: [] for it in proposals}
    for stamp, _, cause, event in store.events.since(since, "holdings", roster.players(state)):
        # A rule may have set a deadline, to act once the changes were made.
        if (number := resolved.get((stamp, cause.partition("/")[2]), causes.get(cause))) is None:
            continue
        if event.rule not in own:
            after[number].append(event)
        elif number not in before:
            before[number], after[number] = after[number], []
    return {
        number: _summed(state, before.get(number, []), first=True) + _summed(state, events)
        for number, events in after.items()
    }


def timed_before(store: Store, state: State, ended: int) -> list[Award]:
    """What rules paid at set times in the last cycle, for which no later post has given the scores."""
    logged = store.events.since(ended - calendar.cycle(store.kernel) + 1, "holdings", roster.players(state))
    timed = (it for it in logged if it.cause.partition("/")[0] in (kinds.TIMER_DUE, kinds.DAY_DUE))
    return _summed(state, (it.event for it in timed if it.event.rule > 0))


def ending_of(store: Store, state: State, ended: int) -> Ending:
    last = [it for it in store.events.since(ended, "game", [""]) if it.event.name == "ended"][-1:]
    for stamp, entry, cause, event in last:
        logged = store.events.since(ended, "holdings", roster.players(state))
        paid = (it.event for it in logged if it[:3] == (stamp, entry, cause) and it.event.rule)
        on_time = cause.startswith(ON_TIME)
        if not on_time:
            # The same cause is an action or a proposal, whose effects are told elsewhere.
            return Ending(event.rule, False, [])
        chooser = next((hook.rule for hook in store.kernel.ruleset.hooks("define", "winners")), 0)
        return Ending(event.rule, True, _summed(state, paid), chooser if chooser != event.rule else 0)
    return Ending(0, False, [])
