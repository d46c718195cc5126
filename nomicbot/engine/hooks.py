"""A hook is one function or sentence of a rule's mechanics, which the kernel calls at some point of the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec

from nomicbot.engine.context import Context, Edition
from nomicbot.engine.faults import RuleFault
from nomicbot.meaning.language.sentences import Action, Sentence
from nomicbot.meaning.manifest import Declaration, Manifest
from nomicbot.meaning.phrases import phrase


@dataclass(frozen=True, slots=True, eq=False)
class Hook:
    rule: int
    place: int
    """Among the functions of its program."""
    declared: Declaration
    program: Callable[[], "Program"] | None
    trusted: bool
    """Shipped or compiled, rather than a player's own code."""
    shipped: bool
    sentence: Sentence | None = None
    """What it has in place of a program, if it is in the rule language. `says` restates that."""
    says: str = ""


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


def example_of(hook: Hook, **given: str) -> str:
    """How to announce its action."""
    parameters = hook.sentence.verb.parameters if isinstance(hook.sentence, Action) else ()
    slots = {
        f"a{place}": "|".join(type_.options) or f"{type_.name.upper()}{', ...' * type_.many}"
        for place, parameter in enumerate(parameters, 1)
        if (type_ := parameter.type).name not in ("number", "text")
    }
    return phrase(hook.declared.phrases[0]).example(**slots | given)


def checked(declared: Mapping[str, Any]) -> Manifest:
    try:
        manifest = msgspec.convert(declared, Manifest)
        for hook in manifest.hooks:
            for pattern in hook.phrases:
                phrase(pattern)
    except (ValueError, RecursionError) as error:
        raise RuleFault(str(error)) from None
    return manifest
