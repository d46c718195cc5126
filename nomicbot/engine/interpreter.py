"""Joins the rule language to the kernel, which knows it only as `kernel.Interpreter`."""

from collections.abc import Callable, Mapping
from typing import Any

from nomicbot.engine import agenda, holdings, roster, timeline
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel, Mark
from nomicbot.engine.language import (
    bars,
    belongings,
    definitions,
    ending,
    events,
    hearing,
    one_off,
    renumbered,
    settling,
    things,
)
from nomicbot.engine.language import conditions as conditions  # These two register their nodes.
from nomicbot.engine.language import effects as effects
from nomicbot.engine.language.built_in import CHANGES
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.values import Thing
from nomicbot.meaning.changes.rulebook import Outcome


class Language:
    def answer(self, kernel: Kernel, hook: Hook, about: Mapping[str, Any]) -> Any:
        return definitions.answer(kernel, hook, about)

    def hear(self, kernel: Kernel, event: object, tell_code: Callable[[], None]) -> None:
        hearing.hear(kernel, event, tell_code)

    def grant(self, kernel: Kernel, player: str, asset: str, amount: int, spent: bool = False) -> None:
        state = kernel.state
        if not roster.player(state, player):
            return
        plural = state.get("asset", holdings.key(state, asset), "names", [asset])[-1]
        deed = belongings.change_of(things.player(state, player), plural, amount)
        if amount and not spent and not kernel.context.secret:
            if bars.refusal(kernel, deed, state.rule):
                return
            if found := bars.replacement(kernel, deed, state.rule):
                bars.run_instead(*found)
                return
        if not spent:
            holdings.grant(state, player, asset, amount)
        if amount:
            events.note(kernel, deed)

    def end(self, kernel: Kernel, winners: list[str]) -> None:
        ending.end_for_code(kernel, winners)

    def revised(self, kernel: Kernel, rule: int, change: str) -> None:
        if not kernel.context.now:
            return
        deed = Deed(CHANGES[change], None, ((Thing("rule", str(rule)),),))
        events.record(kernel, deed)
        events.set_off(kernel, deed, deaf=rule if deed.verb in ("enact", "repeal") else 0)
        if deed.verb == "repeal" and not kernel.context.firing.supposing:
            # Its own triggers cannot wait, since they go with it.
            events.fire(kernel, [hook for hook in events.listeners(kernel, "when", deed) if hook.rule == rule], deed)

    def renumbered(self, kernel: Kernel, old: int, new: int) -> None:
        renumbered.follow(kernel.state, old, new)

    def one_off(self, kernel: Kernel, text: str, executor: Any) -> tuple[Outcome, str]:
        return one_off.carry_out(kernel, text, executor)

    def settle(self, kernel: Kernel, since: Mark) -> None:
        settling.settle(kernel, since)

    def discharge(self, kernel: Kernel, kind: agenda.Kind, item: str) -> None:
        if found := agenda.find(kernel.state, kind, item):
            timeline.discharge(kernel, kind, found, early=True)
