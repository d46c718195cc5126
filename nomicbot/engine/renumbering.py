"""Gives a rule a new number, with all that the game keeps under its old one."""

from typing import get_args

from nomicbot.engine import agenda
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import Properties, State

RENUMBERED = "renumbered"
"""The status of what is left under a former number. Its "now" is the present one."""


def present(state: State, number: int) -> int:
    return int(state.get("rule", str(number), "now", number))


def revision(state: State, number: int, count: int) -> Properties:
    """Each stays under the number that the rule had when it was made. A rule's first is 1."""
    numbers = [number, *state.get("rule", str(number), "formerly", [])]
    return next(filter(None, (state.get("revision", f"{each}/{count}", "record") for each in numbers)), {})


def move(state: State, kind: str, old: str, new: str) -> None:
    state.update(kind, new, dict(sorted(state.object(kind, old).items())))
    state.destroy(kind, old)


def renumber(kernel: Kernel, old: int, new: int) -> None:
    state = kernel.state
    rule = state.object("rule", str(old))
    formerly, count = [*rule.get("formerly", []), old], rule["revisions"] + 1
    made = revision(state, old, count - 1) | {"change": RENUMBERED, "former": old}
    for kind in ("rule", "phrases", "pace"):
        move(state, kind, str(old), str(new))
    state.update("rule", str(new), {"formerly": formerly, "revisions": count})
    state.set("revision", f"{new}/{count}", "record", made)
    for number in formerly:
        state.update("rule", str(number), {"status": RENUMBERED, "now": new})
    for key, other in [each for status in IN_FORCE for each in state.objects("rule", status) if "claims" in each[1]]:
        state.set("rule", key, "claims", following(state, other["claims"]))
    for kind in get_args(agenda.Kind):
        for item in agenda.items(state, kind):
            if item.rule == old:
                state.set(kind, item.id, "due", list(item._replace(rule=new)))
    kernel.interpreter.renumbered(kernel, old, new)


def following(state: State, claims: list[list[int]] | tuple[list[int], list[int]]) -> list[list[int]]:
    """Claims of precedence, with each rule under its present number."""
    return [[present(state, number) for number in numbers] for numbers in claims]
