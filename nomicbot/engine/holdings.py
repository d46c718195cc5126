"""Points and other currencies."""

from functools import lru_cache

import inflection

from nomicbot.engine import roster
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import MOST_NESTING, Kernel
from nomicbot.engine.state import State
from nomicbot.nomic import HoldingChanged

MOST = 10**15
"""Holdings stay within what JSON carries exactly."""


@lru_cache(1024)
def plural(name: str) -> str:
    return inflection.pluralize(name.casefold())


def _spellings(state: State) -> dict[str, str]:
    return {name.casefold(): key for key, asset in state.objects("asset") for name in asset["names"]}


def key(state: State, name: str) -> str:
    """ "Hat", "hat" and "Hats" are one currency."""
    return state.derived("asset", _spellings).get(name.casefold()) or plural(name)


def known(state: State, name: str) -> bool:
    return bool(state.object("asset", key(state, name)))


def declare(state: State, singular: str, plural: str) -> None:
    state.set("asset", key(state, plural), "names", [singular, plural])


def counted(state: State, amount: int, asset: str) -> str:
    return f"{amount} {state.get('asset', key(state, asset), 'names', [asset, asset])[abs(amount) != 1]}"


def balance(state: State, name: str, asset: str) -> int:
    return int(state.get("holdings", roster.player(state, name) or name, key(state, asset), 0))


def grant(state: State, name: str, asset: str, amount: int) -> None:
    player = roster.player(state, name)
    if player is None:
        return
    if not known(state, asset):
        declare(state, inflection.singularize(asset), inflection.pluralize(asset))
    total = balance(state, player, asset) + amount
    if abs(total) > MOST:
        raise Refusal(f"nobody can hold more than {MOST:,} of anything")
    state.set("holdings", player, key(state, asset), total or None)


def spend(state: State, name: str, asset: str, amount: int) -> None:
    held = balance(state, name, asset)
    if amount < 0:
        raise Refusal("a negative amount cannot be spent")
    if amount > max(held, 0):
        raise Refusal(f"that takes {counted(state, amount, asset)}, and {name} has {held}")
    grant(state, name, asset, -amount)


def tell_rules(kernel: Kernel, mark: int) -> None:
    """Rules hear of net changes only, so that none sees a transfer or a round of awards half made."""
    state = kernel.state
    for _ in range(MOST_NESTING):
        before: dict[tuple[str, str], int] = {}
        for event in state.trail[mark:]:
            if event.kind == "holdings":
                before.setdefault((event.key, event.name), event.old or 0)
        if not before:
            return
        mark = len(state.trail)
        changes = [(who, asset, old, balance(state, who, asset)) for (who, asset), old in before.items()]
        for who, asset, old, new in changes:
            if old != new and roster.player(state, who):
                kernel.emit(HoldingChanged(who, state.get("asset", asset, "names")[1], old, new))
