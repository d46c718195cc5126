"""Bars on the Speaker. E does a barred duty as soon as e can."""

from nomicbot.engine import agenda, calendar
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.agenda import Item
from nomicbot.engine.ballots import VOTING
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.values import Thing

_KEY = "duties"
_STATUSES = {"distribute": "pending", "resolve": "open"}
"""The status of a proposal on which each is owed."""
HELD, REPLACED = "held back", "replaced"


def _deed(kernel: Kernel, item: Item) -> Deed | None:
    owed = item.name in _STATUSES and kernel.state.get("proposal", item.key, "status") == _STATUSES[item.name]
    return Deed(item.name, None, ((Thing("proposal", item.key),),)) if owed else None


def intercept(kernel: Kernel, item: Item) -> str | None:
    """What the Speaker found, if e is not to do the duty now."""
    if (deed := _deed(kernel, item)) is None:
        return None
    if barred := bars.refusal(kernel, deed, item.rule):
        kernel.state.set(kinds.WAITING, _KEY, item.id, [barred.rule, *item])
        return HELD
    if found := bars.replacement(kernel, deed, item.rule):
        bars.run_instead(*found)
        return REPLACED
    return None


def keep_open(kernel: Kernel, item: Item) -> bool:
    """Voting that is barred from closing goes on for another cycle, and the bar is then asked again."""
    if item.name != VOTING or not bars.refusal(
        kernel, Deed("close", None, ((Thing("proposal", item.key),),)), item.rule
    ):
        return False
    now = kernel.context.now
    agenda.add(kernel.state, "deadline", item if item.at > now else item._replace(at=now + calendar.cycle(kernel)))
    return True


def replace_selection(kernel: Kernel, item: Item, judge: str, mark: tuple[int, int, int, int, int]) -> bool:
    """Whom the Speaker would select is known only once e has drawn."""
    deed = Deed("select", None, ((things.player(kernel.state, judge),), (Thing("case", item.key),)))
    if found := bars.replacement(kernel, deed, item.rule):
        kernel.undo(mark)
        bars.run_instead(*found)
    return bool(found)


def held_by(kernel: Kernel, duty: str, proposal: int) -> int | None:
    """The rule whose bar it waits for."""
    found: list[int] = kernel.state.get(kinds.WAITING, _KEY, f"{duty}/{proposal}", [])
    return found[0] if found else None


def resume(kernel: Kernel) -> None:
    for name, (_, *stored) in sorted(kernel.state.object(kinds.WAITING, _KEY).items()):
        item = Item(*stored)
        deed = _deed(kernel, item)
        if deed is None or not bars.refusal(kernel, deed, item.rule):
            kernel.state.set(kinds.WAITING, _KEY, name, None)
            if deed and not kernel.over:
                agenda.add(kernel.state, "duty", item._replace(at=kernel.context.now, patient=False))
