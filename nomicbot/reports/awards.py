"""What the rules gave and took, unasked, when a proposal was resolved or the game ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from nomicbot.engine import roster
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language.ending import ON_TIME
from nomicbot.engine.state import Event, State
from nomicbot.reports.records import Award, Proposal
from nomicbot.store.game import Store


class Ending(NamedTuple):
    rule: int
    on_time: bool
    awards: list[Award]
    chooser: int = 0
    """The rule that says who wins when time runs out, if it is another."""


def _summed(state: State, events: Iterable[Event], *, first: bool = False) -> list[Award]:
    found: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for event in events:
        asset = state.get("asset", event.name, "names", [event.name])[-1]
        found[event.rule, asset][event.key] += (event.new or 0) - (event.old or 0)
    return [Award(rule, asset, gains, first) for (rule, asset), gains in found.items()]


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
