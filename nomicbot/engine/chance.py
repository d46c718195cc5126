"""Published numbers and draws. Each is noted under its cause, so that recomputation finds it again."""

import hashlib
import hmac
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from nomicbot.engine.context import Drawn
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
    """Outside `caused_by`, the counter is undone with an action that fails, so trying again draws the same."""
    context = kernel.context
    context.drew = True
    key = f"draw/{context.nth(f'{purpose}/{label}')}"
    earlier: list[dict[str, Any]] = kernel.kept(key) or []
    noted = next((noted for noted in earlier if noted["result"] in options), None)
    if noted is None:
        write = kernel.state.set_note if context.drawn is None else kernel.keep
        # A counter that has been kept in this step would overwrite a note made after it.
        series, count = f"series/{purpose}", (kernel.kept(f"series/{purpose}") or 0) + 1
        (kernel.keep if series in context.readings else write)(series, count)
        place = draw(_THROW_AWAY_SEED if context.dry else kernel.seed, f"{purpose}/{count}", len(options))
        noted = {"key": f"{purpose}/{count}", "below": len(options), "place": place, "result": options[place]}
        write(key, [*earlier, noted | {"time": context.now}])
    if context.drawn is not None:
        context.drawn.append(Drawn(noted["key"], label, noted["result"]))
    return options[options.index(noted["result"])]


@contextmanager
def caused_by(kernel: Kernel, cause: str) -> Iterator[list[Drawn]]:
    """What is drawn inside belongs to the cause for good, whenever and however often that is played."""
    context, drawn = kernel.context, list[Drawn]()
    outer = context.cause, context.drawn
    context.cause, context.drawn = cause, drawn
    for key in [key for key in context.counts if key.startswith(f"{cause}/")]:
        del context.counts[key]
    try:
        yield drawn
    finally:
        context.cause, context.drawn = outer
