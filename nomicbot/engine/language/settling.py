"""What follows an action, a deadline or a duty, and the deadlines that the rule language keeps."""

from collections.abc import Callable
from functools import partial

from nomicbot.engine import holdings
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Overrun
from nomicbot.engine.kernel import MOST_NESTING, Kernel, Mark
from nomicbot.engine.language import (
    belongings,
    deciding,
    duties,
    elections,
    ending,
    events,
    holding_back,
    rule_changes,
    starting,
    timers,
    watching,
)  # fmt: skip
from nomicbot.engine.language.scope import STEPS, Scope, attempt
from nomicbot.engine.state import State

MOST_STEPS_A_CYCLE = 5_000_000
"""For the timers of one rule, since a rule that woke itself without end would stop the clock."""
_WAKING = 1000
"""The steps that any timer counts for."""


def settle(kernel: Kernel, since: Mark) -> None:
    """Fire all that has been set off since the mark, each thing with its own consequences before the next."""
    context, state = kernel.context, kernel.state
    if context.secret or context.firing.supposing:
        return
    pending = context.pending
    if not kernel.over:
        if touched := {int(event.key) for event in state.trail[since[0] :] if event.kind == "rule"}:
            starting.begin(kernel, sorted(touched))
            deciding.drop_orphans(kernel)
        watching.look(kernel, since[0])
    while batch := pending[since[4] :]:
        del pending[since[4] :]
        for work in batch:
            work()


def complete(kernel: Kernel, since: Mark) -> None:
    """Code hears of changed holdings, and may change more, which the rule language hears of in its turn."""
    told = since[0]
    for _ in range(MOST_NESTING):
        settle(kernel, since)
        since = kernel.mark()
        holdings.tell_rules(kernel, told)
        told = len(kernel.state.trail)
        if kernel.mark() == since:
            break
    ending.conclude(kernel)
    holding_back.resume(kernel)


def _spent(state: State, rule: int) -> int:
    cycle, steps = state.get(kinds.WAITING, "pace", str(rule), [0, 0])
    return int(steps) if cycle == state.get("game", "", "cycle number") else 0


def _keep_pace(kernel: Kernel, rule: int) -> None:
    """A rule is suspended, and starts afresh if it is restored. What proposals have put off is dropped."""
    state = kernel.state
    steps = _spent(state, rule) + _WAKING + Scope(kernel, rule).total[STEPS.place]
    overran = rule and steps > MOST_STEPS_A_CYCLE
    state.set(kinds.WAITING, "pace", str(rule), None if overran else [state.get("game", "", "cycle number"), steps])
    if overran:
        kernel.blame(rule, Overrun("its timers did too much in one cycle"))


def _ring(kernel: Kernel, key: str) -> None:
    state = kernel.state
    timer = timers.stop(state, key)
    rule, what = timer["rule"], timer["what"]
    if what == "term":
        # A term ends whatever has become of the rule that began it.
        mark = len(state.trail)
        attempt(Scope(kernel, rule), partial(belongings.end_term, timer))
        events.announce_statuses(kernel, rule, mark)
    elif what == "suspension":
        attempt(Scope(kernel, rule), partial(rule_changes.end_suspension, timer))
    elif what == "repeat":
        starting.ring(kernel, rule, timer["sentence"])
    elif what == "effects":
        if _spent(state, rule) <= MOST_STEPS_A_CYCLE:
            events.happen(kernel, rule, key, partial(timers.run_delayed, timer=timer))
    else:
        defaulters = attempt(Scope(kernel, rule), partial(duties.defaulters, key=key)) if rule in kernel.ruleset else []
        record = dict(state.object(kinds.DUTY, key))
        if not state.object(kinds.TIMER, key):
            state.destroy(kinds.DUTY, key)
        for defaulter in defaulters or ():
            events.happen(kernel, rule, key, partial(duties.penalise, record=record, defaulter=defaulter))
    if not rule or rule in kernel.ruleset:
        _keep_pace(kernel, rule)


def _end_motion(kernel: Kernel, key: str) -> None:
    deciding.review(kernel, int(key), ended=True)


DEADLINES: dict[str, Callable[[Kernel, str], None]] = {
    kinds.TIMER_DUE: _ring,
    kinds.MOTION_DUE: _end_motion,
    kinds.ELECTION_DUE: elections.count,
    kinds.DAY_DUE: starting.pass_day,
}
