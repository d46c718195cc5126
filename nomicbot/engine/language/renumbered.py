"""Moves what the interpreter keeps under a rule's number, when the rule takes another."""

from nomicbot.engine import agenda
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.renumbering import move
from nomicbot.engine.state import State


def follow(state: State, old: int, new: int) -> None:
    """The history keeps the old number, and is matched by the new."""
    move(state, kinds.WATCH, str(old), str(new))
    move(state, kinds.COINED, f"rule {old}", f"rule {new}")
    for kind in (kinds.PROPERTY, kinds.BELONGINGS):
        move(state, kind, f"rule/{old}", f"rule/{new}")
    for key in [key for key in state.keys(kinds.LIMIT) if key.startswith(f"{old}/")]:
        move(state, kinds.LIMIT, key, f"{new}/{key.partition('/')[2]}")
    for key in [key for key in state.keys(kinds.STATUS) if key.startswith("rule/")]:
        holders = state.get(kinds.STATUS, key, "holders", [])
        state.set(kinds.STATUS, key, "holders", [str(new) if each == str(old) else each for each in holders] or None)
    for tally in ("timers", "pace"):
        state.update(kinds.WAITING, tally, {str(new): state.get(kinds.WAITING, tally, str(old)), str(old): None})
    for kind, status in ((kinds.MOTION, "open"), (kinds.DUTY, None), (kinds.ELECTION, None)):
        for key in [key for key, found in state.objects(kind, status) if found.get("rule") == old]:
            state.set(kind, key, "rule", new)
    _follow_timers(state, old, new)


def _follow_timers(state: State, old: int, new: int) -> None:
    for key in [key for key, found in state.objects(kinds.TIMER) if found["timer"]["rule"] == old]:
        timer = state.get(kinds.TIMER, key, "timer")
        state.set(kinds.TIMER, key, "timer", timer | {"rule": new})
        if timer["what"] == "repeat" and (item := agenda.find(state, "deadline", f"{kinds.TIMER_DUE}/{key}")):
            agenda.remove(state, "deadline", item.id)
            agenda.add(state, "deadline", item._replace(key=f"{new}-{timer['sentence']}"))
            move(state, kinds.TIMER, key, f"{new}-{timer['sentence']}")
