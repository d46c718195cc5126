"""Cycles, weeks and the end of the game: the deadlines and duties that belong to no rule."""

from collections.abc import Callable

from nomicbot import nomic, times
from nomicbot.engine import agenda, claims
from nomicbot.engine.agenda import FIRST, KERNEL, LAST, USUAL, Item
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language_kinds import DAY_DUE

TICKS = ("cycle end", "cycle start", "week", DAY_DUE)
"""These count from the start of the game, so no ruling extends them."""
LISTING = "list the applications"


def schedule(kernel: Kernel, name: str, at: int, key: str = "", rank: int = LAST) -> None:
    agenda.add(kernel.state, "deadline", Item(at, rank, KERNEL, name, key))


def owe(kernel: Kernel, name: str, key: str = "", at: int | None = None, patient: bool = False) -> None:
    agenda.add(kernel.state, "duty", Item(at or kernel.context.now, LAST, KERNEL, name, key, patient))


def cycle(kernel: Kernel) -> int:
    return int(kernel.state.get("game", "", "cycle", times.DAY))


def measure_cycle(kernel: Kernel) -> None:
    """If no rule says how long a cycle is, it stays as it was."""
    length = kernel.value("cycle")
    if isinstance(length, int) and length > 0:
        kernel.state.set("game", "", "cycle", length)


def next_cycle(kernel: Kernel) -> int:
    coming = (agenda.find(kernel.state, "deadline", f"{name}/") for name in ("cycle start", "cycle end"))
    return next((item.at for item in coming if item), kernel.context.now)


def ends_before(kernel: Kernel, time: int) -> bool:
    """As the rules now stand."""
    ends = agenda.coming(kernel, "end of the game")
    return ends is not None and ends < time


def begin(kernel: Kernel, start: int) -> None:
    kernel.state.update("game", "", {"start": start, "week number": 1})
    schedule(kernel, "cycle start", start)
    schedule(kernel, "week", times.next_week(start))


def end(kernel: Kernel, winners: list[str]) -> None:
    """Called again if a ruling alters the result before it is final."""
    state, was_over = kernel.state, kernel.over
    if was_over and winners == state.get("game", "", "winners"):
        return
    state.set("game", "", "winners", winners)
    if not was_over:
        state.set("game", "", "ended", kernel.context.now)
        for item in agenda.items(state, "deadline"):
            if item.name in TICKS if item.rule == KERNEL else not kernel.goes_on(item.rule, item.key):
                agenda.remove(state, "deadline", item.id)
        for item in agenda.items(state, "duty"):
            if item.name == "remind" if item.rule == KERNEL else not kernel.goes_on(item.rule, item.key):
                agenda.remove(state, "duty", item.id)
        schedule(kernel, "final", kernel.context.now + cycle(kernel), rank=USUAL)
        kernel.emit(nomic.Ended(winners))
    owe(kernel, "name the winner", patient=not was_over)


def _count(kernel: Kernel, name: str) -> int:
    count: int = kernel.state.get("game", "", name, 0) + 1
    kernel.state.set("game", "", name, count)
    return count


def _end_cycle(kernel: Kernel, key: str) -> None:
    schedule(kernel, "cycle start", kernel.context.now)
    kernel.emit(nomic.CycleEnded(kernel.state.get("game", "", "cycle number")))


def _start_cycle(kernel: Kernel, key: str) -> None:
    now, length = kernel.context.now, cycle(kernel)
    ends = now + length - (now - kernel.state.get("game", "", "start")) % length
    schedule(kernel, "cycle end", ends, rank=FIRST)
    owe(kernel, "remind", at=ends - (ends - now) // 4)
    kernel.emit(nomic.CycleStarted(_count(kernel, "cycle number")))


def _turn_week(kernel: Kernel, key: str) -> None:
    schedule(kernel, "week", times.next_week(kernel.context.now))
    owe(kernel, "report")
    kernel.emit(nomic.WeekEnded(kernel.state.get("game", "", "week number")))
    kernel.emit(nomic.WeekStarted(_count(kernel, "week number")))


def _close(kernel: Kernel, key: str) -> None:
    """The result is final only once nothing can be challenged."""
    if claims.any_unsettled(kernel.state):
        kernel.state.set("game", "", "closing", True)
    else:
        make_final(kernel)


def make_final(kernel: Kernel) -> None:
    kernel.state.set("game", "", "final", True)
    owe(kernel, "reveal the seed", patient=True)


def _name_winner(kernel: Kernel, key: str) -> str:
    winners = kernel.state.get("game", "", "winners")
    kernel.state.set("game", "", "named", True)
    kernel.notify("winner")
    return ", ".join(winners)


def _reveal_seed(kernel: Kernel, key: str) -> None:
    kernel.state.set("game", "", "revealed", True)
    kernel.notify("final")


def _report(kernel: Kernel, key: str) -> None:
    # Reports are written outside the journal, where a hook's failure would be neither noted nor announced.
    for hook in kernel.ruleset.of_kind("report"):
        if not hook.trusted:
            kernel.attempt(hook)
    kernel.notify("reports")


Handler = Callable[[Kernel, str], str | None]

DEADLINES: dict[str, Handler] = {
    "cycle end": _end_cycle,
    "cycle start": _start_cycle,
    "week": _turn_week,
    "final": _close,
}
DUTIES: dict[str, Handler] = {
    "name the winner": _name_winner,
    "reveal the seed": _reveal_seed,
    "report": _report,
    "remind": lambda kernel, key: kernel.notify("reminders"),
}
