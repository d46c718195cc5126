"""How a rule's mechanics are run: natively if the source is a shipped file's, and otherwise in the sandbox."""

import builtins
import logging
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from nomicbot import nomic, shipped
from nomicbot.engine.faults import MISTAKES, RuleFault
from nomicbot.engine.hooks import Caller, Program

log = logging.getLogger(__name__)


class Native:
    def __init__(self, rule: nomic.Rule) -> None:
        self._rule = rule

    def manifest(self) -> Mapping[str, Any]:
        return self._rule.manifest

    def call(self, hook: int, game: Caller, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        try:
            return self._rule.functions[hook](game, *arguments, **keywords)
        except MISTAKES as error:
            log.warning("A hook of Rule %d failed", game.rule, exc_info=True)
            raise RuleFault(f"{type(error).__name__}: {error}") from error


@cache
def shipped_sources() -> dict[str, str]:
    """By names of the form "SET/RULE", in the order of enactment."""
    paths = sorted(shipped.folder("rules").glob("*/*.py"))
    return {f"{path.parent.name}/{path.stem}": path.read_text("utf-8").strip() for path in paths}


def runs_natively(source: str) -> bool:
    return source in shipped_sources().values()


@lru_cache(256)
def program(source: str) -> Program:
    if not runs_natively(source):
        from nomicbot.engine.sandbox import Sandboxed

        return Sandboxed(source)
    name = next(name for name, text in shipped_sources().items() if text == source)
    names: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": _import}, "__name__": __name__}
    exec(compile(source, shipped.folder("rules") / f"{name}.py", "exec"), names)
    return Native(names["rule"])


def _import(name: str, *arguments: Any, **keywords: Any) -> Any:
    """An unrelated package is called `nomic`, so that name is given to rule source alone."""
    return nomic if name == "nomic" else builtins.__import__(name, *arguments, **keywords)
