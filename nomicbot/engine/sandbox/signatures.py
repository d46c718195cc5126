"""What the bot and the shipped rules pass to hooks, and what they must get back. docs/rule-api.md lists the same."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from nomicbot.engine.records import Choice, Turn
from nomicbot.meaning.language.hooks import PLAYERS_WHO_ARE, VALUE_OF
from nomicbot.meaning.manifest import Declaration


class Value(NamedTuple):
    about: dict[str, type]
    answer: Any


_TALLY: dict[str, type] = {"votes_for": int, "votes_against": int}
_SWITCHES = (
    *("may abstain", "may change vote", "may retract vote", "may buy votes", "may weigh votes"),
    *("abstentions count", "quorum waived"),
)

VALUES = {
    "cycle": Value({}, int),
    "voting period": Value({}, int),
    "quorum": Value({"proposal": int}, int),
    "usual quorum": Value({"proposal": int}, int),
    "starting points": Value({"player": str}, int),
    "first proposal number": Value({}, Annotated[int, Meta(gt=0, lt=10**9)]),
    "rule number": Value({"proposal": int}, Annotated[int, Meta(gt=0, lt=10**9)]),
    "limit on mutable rules": Value({"before": int, "after": int}, str),
    "turn": Value({}, Turn),
    "turn order": Value({}, list[str]),
    "winners": Value({}, list[str]),
    "majority": Value(_TALLY, bool),
    "shortfall": Value({"proposal": int} | _TALLY, str),
    "weight": Value({"voter": str}, int),
    "extra votes": Value({"proposal": int, "voter": str}, int),
    "default votes": Value({"proposal": int}, dict[str, Choice]),
    "bar": Value({"person": str}, str),
    "first judges": Value({"case": int}, list[str]),
    "later judges": Value({"case": int}, list[str]),
    "disqualified": Value({"case": int, "player": str}, bool | str),
    "seats": Value({"status": str}, int),
    "rival statuses": Value({"status": str}, dict[str, bool]),
    "player state": Value({"player": str}, dict[str, Any]),
    "VLOP": Value({"player": str}, int),
    "fee": Value({"of": str}, int),
    "price of a Rack": Value({"player": str}, int),
    "racks": Value({"player": str}, dict[str, str]),
    "hand": Value({"player": str}, str),
    "eligible words": Value({"among": list}, list[str]),
} | dict.fromkeys(_SWITCHES, Value({}, bool))

ACTIONS: dict[str, dict[str, type]] = {
    "register": {"nickname": str},
    "forfeit": {},
    "propose": {"title": str, "text": str},
    "vote": {"proposal": int, "choice": str},
    "retract": {"proposal": int},
    "invoke": {"statement": str},
    "judge": {"case": int, "verdict": str},
}
"""Those that the bot reads by itself, with no phrase."""

_ANSWERS: dict[str, Any] = {"veto": str | Literal[False], "duty": str | int, "query": str, "report": str}
_POSITIONAL = {"action": 1, "veto": 1, "query": 1, "deadline": 1, "duty": 1, "setting": 2, "report": 0}
_SLOT = re.compile(r"\{(\w+):(\w+)\}")


def _value(name: str) -> Value | None:
    if name.startswith(VALUE_OF):
        return Value({}, int)
    return Value({}, list[str]) if name.startswith(("holders of ", PLAYERS_WHO_ARE)) else VALUES.get(name)


def answer(hook: Declaration) -> Any:
    """The type of the hook's answer when that is not None, or None if nobody reads it."""
    if hook.kind in ("define", "contribute"):
        return value.answer if (value := _value(hook.name)) else Any
    return _ANSWERS.get(hook.kind)


def calls(hook: Declaration) -> list[tuple[int, dict[str, type]]]:
    """Each way in which the hook is known to be called: how many strings follow `game`, and the keywords' types."""
    if hook.kind in ("define", "contribute"):
        return [(0, value.about)] if (value := _value(hook.name)) else []
    if hook.phrases:
        slots = [_SLOT.findall(pattern) for pattern in hook.phrases]
        return [(1, {name: int if kind == "int" else str for name, kind in found}) for found in slots]
    if hook.kind in ("action", "veto"):
        return [(1, ACTIONS[hook.name])] if hook.name in ACTIONS else []
    return [(_POSITIONAL[hook.kind], {})] if hook.kind in _POSITIONAL else []
