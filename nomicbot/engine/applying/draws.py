"""Dice and lots that anyone can check. They are notes, so that nothing which fails or is taken back removes one."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from nomicbot.engine import chance, roster
from nomicbot.engine.context import Drawn
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel

A_CYCLE = 5
MOST_DICE, MOST_SIDES, MOST_OPTIONS = 100, 1_000_000, 100
SERIES, _LISTED = "series/published/draws", "series/listed/draws"


def roll(kernel: Kernel, actor: str, dice: int, sides: int, add: int = 0) -> None:
    if not (1 <= dice <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Refusal(f"a roll is of 1 to {MOST_DICE} dice, each with 2 to {MOST_SIDES:,} sides")
    _draw(kernel, actor, f"{dice}d{sides}{f'{add:+}' if add else ''}", range(1, sides + 1), dice, add)


def draw(kernel: Kernel, actor: str, options: list[str]) -> None:
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise Refusal(f"a draw is among 2 to {MOST_OPTIONS} things")
    _draw(kernel, actor, f"one of {', '.join(options)}", options, 1)


def _draw(kernel: Kernel, actor: str, label: str, options: Sequence[Any], times: int, add: int = 0) -> None:
    state, context = kernel.state, kernel.context
    key = f"drew/{roster.person(state, actor)}/{state.get('game', '', 'cycle number')}"
    made, cause = kernel.kept(key) or [], f"{context.cause}/{label}"
    if not made_by(kernel, cause):
        if len(made) >= A_CYCLE:
            raise Refusal(f"each player can roll or draw {A_CYCLE} times a cycle")
        kernel.keep(key, [*made, cause])
    with chance.caused_by(kernel, cause) as drawn:
        for _ in range(times):
            chance.choose(kernel, "players", label, options)
    publish(kernel, cause, actor, drawn, add=add)
    context.said += told(kernel, cause)


def told(kernel: Kernel, cause: str) -> list[str]:
    return [f"Draw {made['number']}, {written(made)}." for made in made_by(kernel, cause)]


def told_under(kernel: Kernel, action: str) -> list[str]:
    """Of an action that has failed."""
    causes = [key.removeprefix("draws of/") for key in kernel.context.readings if key.startswith(f"draws of/{action}/")]
    return [line for cause in causes for line in told(kernel, cause)]


def written(made: dict[str, Any]) -> str:
    results = ", ".join(map(str, made["results"]))
    return f"{made['what']}: {results}" + (
        "" if made["total"] is None or str(made["total"]) == results else f", making {made['total']}"
    )


def made_by(kernel: Kernel, cause: str) -> list[dict[str, Any]]:
    return [kernel.kept(f"published draw/{number}") for number in kernel.kept(f"draws of/{cause}") or []]


def publish(kernel: Kernel, cause: str, player: str, drawn: list[Drawn], under: str = "", add: int = 0) -> None:
    """Numbers those of a cause's draws that are new. The dice of one roll share a number."""
    known = {key for each in made_by(kernel, cause) for key in each["keys"]}
    for label, group in groupby((each for each in drawn if each.key not in known), lambda each: each.label):
        dice, number = list(group), (kernel.kept(SERIES) or 0) + 1
        results = [each.result for each in dice]
        total = sum(map(int, results)) + add if not under and all(type(it) is int for it in results) else None
        # The rule language throws each die by itself.
        what = re.sub(r"\A1(?=d\d+\b)", str(len(dice)), label)
        made = {"number": number, "player": player, "what": what, "results": results, "total": total, "cause": cause}
        made |= {"keys": [each.key for each in dice], "under": under, "time": kernel.context.now}
        kernel.keep(SERIES, number)
        kernel.keep(f"published draw/{number}", made)
        kernel.keep(f"draws of/{cause}", [*(kernel.kept(f"draws of/{cause}") or []), number])


def unlisted(kernel: Kernel) -> list[int]:
    """The numbers of those that no post has listed. They count as listed from now on."""
    listed, latest = kernel.state.note(_LISTED) or 0, kernel.kept(SERIES) or 0
    kernel.state.set_note(_LISTED, latest or None)
    return list(range(listed + 1, latest + 1))
