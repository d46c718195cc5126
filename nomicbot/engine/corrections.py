"""What rulings have changed in the past, kept so that one of them can be struck and the others stand."""

from typing import Any

import msgspec

from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Position, Recomputation


class Correction(msgspec.Struct):
    target: str
    """A note's key, or the number of a journal entry whose stamp it is."""
    value: Any
    start: Position
    adds: bool = False
    """The note is a list, and the value is one more item."""


def make(kernel: Kernel, ruling: str, correction: Correction, old: Any) -> None:
    state = kernel.state
    first, made = state.note(f"corrections/{correction.target}") or (old, [])
    _write(kernel, correction, first, [*made, [ruling, correction.value]])
    earlier = state.note(f"corrected by/{ruling}") or []
    state.set_note(f"corrected by/{ruling}", [*earlier, msgspec.to_builtins(correction)])


def take_back(kernel: Kernel, ruling: str) -> None:
    for correction in msgspec.convert(kernel.state.note(f"corrected by/{ruling}") or [], list[Correction]):
        first, made = kernel.state.note(f"corrections/{correction.target}")
        _write(kernel, correction, first, [each for each in made if each[0] != ruling])


def _write(kernel: Kernel, correction: Correction, first: Any, made: list[list[Any]]) -> None:
    """The latest ruling that stands replaces the earlier ones."""
    values, start, restamped = [value for _, value in made], correction.start, dict[int, int]()
    value: Any = [*(first or []), *values] if correction.adds else [first, *values][-1]
    kernel.state.set_note(f"corrections/{correction.target}", [first, made])
    if correction.target.isdecimal():
        restamped[int(correction.target)] = value
        start = min(start, *((stamp, int(correction.target)) for stamp in [first, *values]))
    else:
        kernel.state.set_note(correction.target, value)
    kernel.context.recomputations.append(Recomputation(start, restamped))
