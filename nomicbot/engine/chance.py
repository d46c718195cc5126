"""Published numbers and draws. Each is noted under its cause, so that recomputation finds it again."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from nomicbot.engine.kernel import Kernel

T = TypeVar("T", int, str)
_THROW_AWAY_SEED = "rehearsal"


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def draw(seed: str, key: str, below: int) -> int:
    """With 256 bits to reduce, no option is measurably likelier than another."""
    return int.from_bytes(hmac.digest(seed.encode(), key.encode(), "sha256")) % below


def _advance(kernel: Kernel, series: str, taken: Callable[[int], bool] | None = None, least: int = 1) -> int:
    last: int = max((kernel.state.note(f"series/{series}") or 0) + 1, least)
    while taken and taken(last):
        last += 1
    kernel.state.set_note(f"series/{series}", last)
    return last


def number(
    kernel: Kernel, series: str, key: str | None = None, taken: Callable[[int], bool] | None = None, least: int = 1
) -> int:
    key = f"number/{key or kernel.context.nth(series)}"
    return kernel.state.once(key, int, lambda: _advance(kernel, series, taken, least))


def choose(kernel: Kernel, purpose: str, label: str, options: Sequence[T]) -> T:
    """The counter is undone with an action that fails, so trying again draws the same."""
    context, state = kernel.context, kernel.state
    context.drew = True
    key = f"draw/{context.nth(f'{purpose}/{label}')}"
    earlier: list[dict[str, Any]] = state.note(key) or []
    for noted in earlier:
        if noted["result"] in options:
            return options[options.index(noted["result"])]
    counter = f"{purpose}/{_advance(kernel, purpose)}"
    place = draw(_THROW_AWAY_SEED if context.dry else kernel.seed, counter, len(options))
    noted = {"key": counter, "below": len(options), "place": place, "result": options[place], "time": context.now}
    state.set_note(key, [*earlier, noted])
    return options[place]
