"""What drafted mechanics would do, found by adopting them in a dry run and trying a few occasions."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nomicbot import nomic
from nomicbot.drafting.drafts import Draft
from nomicbot.engine import proposals, roster
from nomicbot.engine.actions import apply_message
from nomicbot.engine.declared import declared
from nomicbot.engine.hooks import example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes, settling
from nomicbot.engine.records import Message

MOST = 4


class Example(NamedTuple):
    occasion: str
    changes: list[str]


def examples(kernel: Kernel, draft: Draft, address: str, now: int) -> list[Example]:
    """No dice are cast, and no ballot is opened."""
    state = kernel.state
    now, name = max(now, state.get("game", "", "start")), roster.at(state, address)
    with kernel.dry_run(now) as context:
        number, mark = proposals.file(kernel, name, draft.title, draft.text), kernel.mark()
        proposals.carry_out(kernel, number)[1].finish()
        settling.complete(kernel, mark)
        found = [Example("On its adoption", _done_by(kernel, draft, mark[0]))]
        hooks = [
            it for it in kernel.ruleset.of_kind("action") if it.rule in draft.sentences and not it.declared.fallback
        ]
        attempts: dict[str, Callable[[], list[str]]] = {
            f'If you post "{words}"': partial(_post, kernel, address, words)
            for words in (f"{_filled(kernel, example_of(hook), name)}." for hook in hooks[:MOST])
        }
        cycle, week = state.get("game", "", "cycle number", 1), state.get("game", "", "week number")
        occasions = {
            "When this cycle ends": nomic.CycleEnded(cycle),
            "When the next cycle starts": nomic.CycleStarted(cycle + 1),
            "When this week ends": nomic.WeekEnded(week),
            "When the next week starts": nomic.WeekStarted(week + 1),
            "If a proposal of yours is adopted": nomic.Adopted(number, name),
            "If a proposal of yours is rejected": nomic.Rejected(number, name),
        }
        attempts |= {words: partial(_happen, kernel, draft, event) for words, event in occasions.items()}
        for occasion, attempt in attempts.items():
            mark, context.drew = kernel.mark(), False
            lines = attempt()
            found.append(Example(occasion, ["It depends on a draw."] if context.drew else lines))
            kernel.undo(mark)
            context.message = None
    return [example for example in found if example.changes][:MOST]


def _filled(kernel: Kernel, example: str, name: str) -> str:
    """With something of the game in place of each blank, such as PLAYER."""
    other = next((player for player in roster.players(kernel.state) if player != name), name)
    things = {kind.upper(): next(iter(names), "") for kind, names in declared(kernel.state).things.items()}
    samples = {kind: f"{kind.title()} {it}" if it.isdigit() else it for kind, it in things.items() if it}
    samples |= {"PLAYER": other, "N": "2", "NUMBER": "2", "CURRENCY": "points"}
    example = re.sub(r"(\w+)(?:\|\w+)+", r"\1", example).replace(", ...", "")
    return re.sub(r"\b[A-Z]+\b", lambda blank: samples.get(blank[0], blank[0]), example)


def _post(kernel: Kernel, address: str, words: str) -> list[str]:
    results = apply_message(kernel, Message(address, kernel.readers.message(words), public=True))
    return [
        line
        for it in results
        if it.action
        for line in (it.said or ["It is done."] if it.ok else [f"It fails: {it.reason}."])
    ]


def _happen(kernel: Kernel, draft: Draft, event: object) -> list[str]:
    mark = kernel.mark()
    kernel.emit(event)
    settling.complete(kernel, mark)
    return _done_by(kernel, draft, mark[0])


def _done_by(kernel: Kernel, draft: Draft, mark: int) -> list[str]:
    """Each change apart, since other rules may change the same things."""
    events = [event for event in kernel.state.trail[mark:] if event.rule in draft.sentences]
    return [line for event in events[: changes.MOST_LINES] for line in changes.describe(kernel.state, *event[:5])]
