"""A hook is one function of a rule's mechanics, which the kernel calls at some point of the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec

from nomicbot.engine.context import Context, Edition
from nomicbot.engine.faults import RuleFault
from nomicbot.meaning.manifest import Declaration, Manifest
from nomicbot.meaning.phrases import phrase


@dataclass(frozen=True, slots=True)
class Hook:
    rule: int
    place: int
    """Among the functions of its program."""
    declared: Declaration
    program: Callable[[], "Program"]
    trusted: bool
    """Shipped or compiled, rather than a player's own code."""
    shipped: bool


class Caller(Protocol):
    """What a running hook is given as `game`. It also has every method of `nomic.Game`."""

    hook: Hook
    rule: int
    context: Context

    @property
    def edition(self) -> Edition: ...


class Program(Protocol):
    """The code of one rule, wherever it runs."""

    def manifest(self) -> Mapping[str, Any]:
        """Check and load the source. Raises RuleFault with what its author must mend."""

    def call(self, hook: int, game: Caller, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any: ...


def checked(declared: Mapping[str, Any]) -> Manifest:
    try:
        manifest = msgspec.convert(declared, Manifest)
        for hook in manifest.hooks:
            for pattern in hook.phrases:
                phrase(pattern)
    except (ValueError, RecursionError) as error:
        raise RuleFault(str(error)) from None
    return manifest
