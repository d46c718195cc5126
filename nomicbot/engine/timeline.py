"""The game is a fold over its journal, in order of stamp, with deadlines passing between the entries."""

from collections.abc import Callable, Iterator

from nomicbot.engine import (
    agenda,
    ballots,
    calendar,
    claims,
    installing,
    language_kinds,
    near_misses,
    private_proposals,
    questions,
    roster,
)
from nomicbot.engine.actions import apply_message
from nomicbot.engine.agenda import KERNEL, Item
from nomicbot.engine.applying import announcements
from nomicbot.engine.applying.settling import after_step
from nomicbot.engine.context import Context
from nomicbot.engine.founding import found
from nomicbot.engine.hooks import Hook
from nomicbot.engine.host import SEALED
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import acting, holding_back, settling, voting
from nomicbot.engine.performing import cast_kept_ballots
from nomicbot.engine.records import Act, Address, Aside, Delay, Entry, Founding, Message, Outcome, Step, Upgrade
from nomicbot.engine.ruleset import HOOKED
from nomicbot.engine.state import NOTE

MOST_WAKINGS = 1000
"""How many deadlines and duties a player's own rule may have in one cycle."""

_ON_A_PROPOSAL = (private_proposals.DISTRIBUTE, ballots.VOTING, "resolve")
_GROWING = (NOTE, SEALED, language_kinds.HISTORY, language_kinds.BALLOTS)
_KERNEL_HANDLERS = {
    "deadline": calendar.DEADLINES | announcements.DEADLINES,
    "duty": calendar.DUTIES | announcements.DUTIES | questions.DUTIES,
}


def advance(kernel: Kernel, until: int, after: int = 0, fresh: bool = False) -> Iterator[Step]:
    """Pass every deadline up to and including `until`. Those at that instant follow the entry `after`."""
    coming = agenda.queue(kernel.state, "deadline").prompt
    while coming and coming[0].at <= until:
        yield _pass(kernel, coming[0], after, fresh)


def is_talk(kernel: Kernel, entry: Entry) -> bool:
    body = entry.body
    if not isinstance(body, Message) or body.reading.announcements:
        return False
    return not (kernel.state.note(f"means/{entry.id}") or acting.hears_post(kernel, entry.id, body))


def answer_talk(kernel: Kernel, entry: Entry) -> Outcome:
    """Talk is never played, but its sender is told of any that was an attempt."""
    body = entry.body
    if not isinstance(body, Message) or not body.reading.remarks or body.reading.preview or body.ballots_only:
        return Outcome()
    with kernel.dry_run(entry.stamp):
        return Outcome(near_misses.NearMisses(kernel, body).on_remarks(body.reading.remarks))


def play(kernel: Kernel, entry: Entry, fresh: bool = False) -> list[Step]:
    """Apply an entry, with the deadlines on either side of it. An act that is `fresh` learns its finding."""
    if is_talk(kernel, entry):
        return []
    steps = list(advance(kernel, entry.stamp, fresh=fresh))
    cause = entry.body.duty if isinstance(entry.body, Act) else type(entry.body).__name__.lower()
    context = Context(entry.stamp, str(entry.id), entry.id, fresh=fresh)
    steps.append(_step(kernel, context, cause, lambda: _apply(kernel, entry, fresh)))
    return [*steps, *advance(kernel, entry.stamp, entry.id, fresh)]


def impose(kernel: Kernel, now: int, cause: str, work: Callable[[], Outcome]) -> Step:
    """A step that no journal holds, and so only for a scratch copy of a game."""
    return _step(kernel, Context(now, cause), cause, work)


def _step(kernel: Kernel, context: Context, cause: str, work: Callable[[], Outcome]) -> Step:
    """Leaves its events on the trail, which the caller clears once it is sure to keep them."""
    kernel.context, start, name = context, len(kernel.state.trail), context.cause
    context.running = True
    try:
        outcome = work()
        if context.released:
            private_proposals.publish_released(kernel)
        after_step(kernel)
    finally:
        context.running = False
    for key, reading in context.readings.items():
        kernel.state.set_note(key, reading)
    if context.overruns or context.suspended or context.faults:
        context.cause = name
        _report_faults(kernel)
    if "rule" in [event.kind for event in kernel.state.trail[start:]]:
        ballots.resume(kernel)
    outcome.notices = context.notices
    events = [event for event in kernel.state.trail[start:] if event.kind != NOTE]
    return Step(cause, context.now, context.entry, events, outcome, context.recomputations, idle=context.idle)


def _report_faults(kernel: Kernel) -> None:
    context, state = kernel.context, kernel.state
    for key, overrun in context.overruns.items():
        state.set_note(key, overrun)
    for edition, fault in (context.faults | context.suspended).items():
        rule = edition[0]
        if edition != kernel.edition(rule):
            # It failed on the very adoption that amended or repealed it.
            kernel.notify("fault", rule=rule, fault=fault, suspended=False)
        elif edition in context.suspended:
            ballots.suspend(kernel, rule, fault)
        elif not state.get("rule", str(rule), "failed"):
            state.set("rule", str(rule), "failed", True)
            kernel.notify("fault", rule=rule, fault=fault, suspended=False)


def _pass(kernel: Kernel, item: Item, after: int, fresh: bool) -> Step:
    def work() -> Outcome:
        discharge(kernel, "deadline", item)
        return Outcome()

    kernel.state.pack(_GROWING)
    step = _step(kernel, Context(item.at, f"{item.id}@{item.at}", after, fresh=fresh), item.id, work)
    step.deadline = True
    return step


def discharge(kernel: Kernel, kind: agenda.Kind, item: Item, early: bool = False) -> str | None:
    """One that a rule has brought on `early` is a part of whatever did that."""
    if kind == "deadline" and (holding_back.keep_open(kernel, item) or ballots.hold(kernel, item)):
        return None
    if ballots.needs_ballots(kind, item):
        return ballots.run_or_stall(kernel, kind, item, lambda: _handle(kernel, kind, item, early))
    return _handle(kernel, kind, item, early)


def _wake(kernel: Kernel, hook: Hook, item: Item) -> object:
    mark, concerned = kernel.mark(), item.name in _ON_A_PROPOSAL and item.key.isdigit()
    if held := holding_back.intercept(kernel, item):
        return held
    with kernel.concerning(int(item.key) if concerned else 0):
        finding = kernel.attempt(hook, (item.key,))
    if item.name == "select a Judge" and finding and holding_back.replace_selection(kernel, item, str(finding), mark):
        return holding_back.REPLACED
    return finding


def _handle(kernel: Kernel, kind: agenda.Kind, item: Item, early: bool) -> str | None:
    state, mark = kernel.state, kernel.mark()
    if kind == "deadline":
        if item.name == ballots.VOTING:
            cast_kept_ballots(kernel, item.key)
        if state.object(SEALED, item.id):
            state.set(SEALED, item.id, "opened", True)
    agenda.remove(state, kind, item.id)
    if item.name == private_proposals.DISTRIBUTE and state.get("proposal", item.key, "status") == "pending":
        private_proposals.release(kernel, item.key)
    finding: object = None
    woken = None
    if kind == "deadline" and item.name in language_kinds.DEADLINES:
        if not kernel.over:
            settling.DEADLINES[item.name](kernel, item.key)
    elif item.rule == KERNEL:
        finding = _KERNEL_HANDLERS[kind][item.name](kernel, item.key)
    elif hooks := kernel.ruleset.hooks(kind, item.name):
        hook = next((hook for hook in hooks if hook.rule == item.rule), hooks[0])
        woken = hook.rule
        if hook.trusted or _keeps_pace(kernel, hook.rule):
            finding = _wake(kernel, hook, item)
        if kind == "deadline" and item.name == ballots.VOTING:
            voting.after_the_count(kernel, item.key)
    (settling.settle if early else settling.complete)(kernel, mark)
    if kernel.context.writers and kind == "duty" and any(e.kind == "duty" and e.new for e in state.trail[mark[0] :]):
        # One duty has led to another, so code may be sending a shipped rule round in a circle.
        for rule in [rule for rule in kernel.context.writers if rule != woken]:
            _keeps_pace(kernel, rule)
    return None if finding is None else str(finding)


def _keeps_pace(kernel: Kernel, rule: int) -> bool:
    """A rule that wakes itself without end would stop the clock."""
    cycle = kernel.state.get("game", "", "cycle number")
    last, count = kernel.state.get("pace", str(rule), "count", [cycle, 0])
    count = count + 1 if last == cycle else 1
    kernel.state.set("pace", str(rule), "count", [cycle, count] if count <= MOST_WAKINGS else None)
    if count > MOST_WAKINGS:
        fault = f"it had more than {MOST_WAKINGS} deadlines and duties in one cycle"
        kernel.context.suspended[kernel.edition(rule)] = fault
    return count <= MOST_WAKINGS


def _apply(kernel: Kernel, entry: Entry, fresh: bool) -> Outcome:
    state = kernel.state
    match body := entry.body:
        case Message():
            return Outcome(announcements.finish_message(kernel, apply_message(kernel, body)))
        case Act():
            return Outcome(void=not _act(kernel, body, fresh))
        case Founding():
            found(kernel, body)
        case Delay():
            for item in filter(None, [agenda.find(state, "deadline", name) for name in body.deadlines]):
                agenda.postpone(state, item, body.seconds)
                cause = {"outage": True} if body.outage else {}
                kernel.notify("delay", None, name=item.name, key=item.key, until=item.at + body.seconds, **cause)
        case Address():
            return Outcome(void=not roster.add_address(state, body.known, body.added, body.primary))
        case Aside():
            if body.public or roster.referee(state):
                details = {"message": body.message, "message_id": body.message_id, "public": body.public}
                questions.ask(kernel, f"message {body.message}", "aside", **details)
        case Upgrade():
            _upgrade(kernel, body)
    return Outcome()


def _act(kernel: Kernel, act: Act, fresh: bool) -> bool:
    """An act holds if its duty is due, and the rules still find what the Speaker found."""
    item, mark = agenda.find(kernel.state, "duty", act.duty), kernel.mark()
    if item is None or item.at > kernel.context.now:
        announcements.redo_act(kernel)
        return False
    finding = discharge(kernel, "duty", item)
    if fresh:
        act.finding = finding
    elif finding != act.finding:
        kernel.undo(mark)
        kernel.context.released.clear()
    return finding == act.finding


def _upgrade(kernel: Kernel, upgrade: Upgrade) -> None:
    state = kernel.state
    had_applications = claims.allowed(state)
    claims.note_version(state, upgrade.version)
    rules = {int(key): rule for status in HOOKED for key, rule in state.objects("rule", status)}
    replaced = sorted(number for number, rule in rules.items() if rule.get("shipped") in upgrade.sources)
    for number in replaced:
        installing.upgrade(kernel, number, upgrade.sources[rules[number]["shipped"]])
    if (gains := claims.allowed(state) and not had_applications) or replaced:
        numbers = [number for number in replaced if number > 0]
        kernel.notify("upgrade", version=upgrade.version, rules=numbers, applications=gains)
