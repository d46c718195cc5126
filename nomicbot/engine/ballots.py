"""Keeps the ballots that a failing rule would lose, and holds back the count until that rule is mended.

Nothing is said of such a failure before the close, since that would show that somebody had voted.
"""

from collections.abc import Callable
from typing import Any

from nomicbot.engine import agenda, calendar, claims, questions, roster
from nomicbot.engine.agenda import Item
from nomicbot.engine.faults import Overrun, RuleFault
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.ruleset import RUNNING, mechanics
from nomicbot.engine.state import State

ACTIONS = ("vote", "retract")
"""Whatever code handles these is sealed, whether it asks to be or not."""
VOTING = "voting period"
SEALED = "sealed"
KEPT_BALLOTS = "kept ballots"
"""By proposal: each voter's ballots under "@" and eir person, and "failed", the rules to suspend at the close."""
STALLED = "stalled"
"""By the id of a deadline or duty that waits for a rule to be mended."""
MOST_KEPT = 20
"""For one voter on one proposal."""
CONFIRMED_LATE = "had closed by the time that this was confirmed"
_STEPS = {("deadline", VOTING), ("duty", "resolve")}
_EVENTS = ("Closed", "Resolving", "Adopted")
_ON_A_BALLOT = "it failed on a ballot, so the details are withheld"


def suspend(kernel: Kernel, rule: int, fault: str) -> None:
    if not kernel.state.get("rule", str(rule), "suspended"):
        kernel.state.set("rule", str(rule), "suspended", True)
        kernel.notify("fault", rule=rule, fault=fault, suspended=True)
        questions.ask(kernel, f"rule {rule}", "suspended", rule=rule)


def _suspended_parts(state: State) -> set[str]:
    """The actions and events of the rules that are suspended."""
    rules = [(key, rule) for status in RUNNING for key, rule in state.objects("rule", status)]
    found = [mechanics(int(key), rule) for key, rule in rules if "suspended" in rule and "void" not in rule]
    actions = {hook.declared.name for it in found for hook in it.hooks if hook.declared.kind == "action"}
    return actions | {event for it in found for event in it.raises}


def _voting_suspended(kernel: Kernel) -> bool:
    return not kernel.ruleset.hooks("action", "vote") and "vote" in kernel.state.derived("rule", _suspended_parts)


def _counting_suspended(kernel: Kernel) -> bool:
    suspended = kernel.state.derived("rule", _suspended_parts)
    return _voting_suspended(kernel) or any(it in suspended and it not in kernel.ruleset.raisers for it in _EVENTS)


def closing_times(state: State, after: int) -> dict[int, int]:
    """For each proposal on which voting is still open at that time."""
    deadlines = agenda.queue(state, "deadline").prompt
    return {int(it.key): it.at for it in deadlines if it.name == VOTING and it.at > after and it.key.isdecimal()}


def opens_at_once(kernel: Kernel, proposal: object) -> bool:
    """Whether its distribution is due already, and so follows the message in hand."""
    duty = agenda.find(kernel.state, "duty", f"distribute/{proposal}")
    return bool(duty and duty.at <= kernel.context.now and not kernel.over)


def kept(state: State, proposal: object, voter: str) -> list[list[Any]]:
    """Each is an action, its arguments, and whether it was public."""
    ballots = state.object(KEPT_BALLOTS, str(proposal))
    return ballots.get(f"@{roster.person(state, voter)}", []) if ballots else []


def must_wait(kernel: Kernel, proposal: object, voter: str) -> bool:
    """A voter's ballots are cast in the order sent, so once one is kept, so are the rest."""
    return _voting_suspended(kernel) or bool(kept(kernel.state, proposal, voter))


def keep(kernel: Kernel, voter: str, action: str, arguments: dict[str, Any], public: bool) -> bool:
    """False if it could not count under any code."""
    state, key = kernel.state, str(arguments["proposal"])
    earlier, ballot = kept(state, key, voter), [action, arguments, public]
    if not (roster.player(state, voter) and agenda.find(state, "deadline", f"{VOTING}/{key}")):
        return False
    if ballot not in earlier[-1:] and len(earlier) < MOST_KEPT:
        state.set(KEPT_BALLOTS, key, f"@{roster.person(state, voter)}", [*earlier, ballot])
    return ballot in kept(state, key, voter)[-1:]


def note_overruns(kernel: Kernel, proposal: object) -> None:
    """Of the rules whose hooks have just overrun on a ballot."""
    state, key = kernel.state, str(proposal)
    overran = [hook.rule for hook, fault in kernel.context.failed.values() if isinstance(fault, Overrun)]
    if overran and agenda.find(state, "deadline", f"{VOTING}/{key}"):
        digests = {str(rule): state.get("rule", str(rule), "digest") for rule in overran}
        state.set(KEPT_BALLOTS, key, "failed", state.get(KEPT_BALLOTS, key, "failed", {}) | digests)


def _suspend_for_overruns(kernel: Kernel, key: str) -> None:
    state = kernel.state
    for rule, digest in sorted(state.get(KEPT_BALLOTS, key, "failed", {}).items()):
        if state.get("rule", rule, "digest") == digest and int(rule) in kernel.ruleset:
            suspend(kernel, int(rule), _ON_A_BALLOT)
    state.set(KEPT_BALLOTS, key, "failed", None)


def _at_fault(kernel: Kernel) -> list[tuple[Hook, RuleFault]]:
    """The failures in this step without which the ballots would have been cast, counted or acted on."""
    ruleset = kernel.ruleset
    voting = [hook.rule for hook in ruleset.hooks("action", "vote")[:1]]
    needed = {
        *[(rule, "action", name) for rule in voting for name in ACTIONS],
        *[(rule, "on", "Closed") for rule in [*voting, ruleset.raisers.get("Resolving")]],
        (ruleset.raisers.get("Closed"), "deadline", VOTING),
        (ruleset.raisers.get("Resolving"), "duty", "resolve"),
        (ruleset.raisers.get("Adopted"), "on", "Resolving"),
    }
    return [
        (hook, fault)
        for hook, fault in kernel.context.failed.values()
        if (hook.rule, hook.declared.kind, hook.declared.name) in needed and not hook.trusted
    ]


def hold(kernel: Kernel, item: Item) -> bool:
    """In place of a deadline that would open ballots too soon: stops the voting, and puts the deadline off.

    If an application that is in effect were taken back, so might an early close be, with the ballots already known.
    """
    state = kernel.state
    if item.name != VOTING or not (state.get(SEALED, item.id, "held") or claims.any_in_effect(state)):
        return False
    until = state.get("proposal", item.key, "distributed", 0) + calendar.cycle(kernel)
    if kernel.context.now < until:
        state.set(SEALED, item.id, "held", True)
        agenda.add(state, "deadline", item._replace(at=until))
    return bool(kernel.context.now < until)


def needs_ballots(kind: str, item: Item) -> bool:
    return (kind, item.name) in _STEPS


def run_or_stall(kernel: Kernel, kind: agenda.Kind, item: Item, run: Callable[[], str | None]) -> str | None:
    """`run` closes or resolves a proposal. A rule that fails in that is suspended, and any other may take its place."""
    state, context = kernel.state, kernel.context
    _suspend_for_overruns(kernel, item.key)
    while not _counting_suspended(kernel):
        mark = kernel.mark()
        context.failed.clear()
        finding = run()
        if not (failures := _at_fault(kernel)):
            _suspend_for_overruns(kernel, item.key)
            return finding
        kernel.undo(mark)
        for hook, _ in failures:
            context.faults.pop(kernel.edition(hook.rule), None)
            suspend(kernel, hook.rule, _ON_A_BALLOT)
    agenda.remove(state, kind, item.id)
    state.set(STALLED, item.id, "item", [kind, *item])
    kernel.notify("stalled", proposal=item.key)
    return STALLED


def resume(kernel: Kernel) -> None:
    """After a change to the rules."""
    state = kernel.state
    for key in [] if kernel.over or _counting_suspended(kernel) else state.keys(STALLED):
        kind, *item = state.get(STALLED, key, "item")
        state.destroy(STALLED, key)
        agenda.add(state, kind, Item(*item)._replace(at=kernel.context.now))
