"""Runs rule source that the bot did not ship, in pydantic-monty. Only a game that has such source imports this."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from nomicbot.engine.faults import RuleFault
from nomicbot.engine.hooks import Caller
from nomicbot.engine.sandbox import checking, image
from nomicbot.engine.sandbox.hook_run import HookRun


class Sandboxed:
    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _checked(self) -> dict[str, Any] | str:
        """A proposal is forecast many times, so a failure is kept too."""
        try:
            return checking.check(self._source)
        except RuleFault as fault:
            return str(fault)

    @cached_property
    def _image(self) -> bytes:
        return image.build(self._source)

    def manifest(self) -> Mapping[str, Any]:
        if isinstance(self._checked, str):
            raise RuleFault(self._checked)
        return self._checked

    def call(self, hook: int, game: Caller, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        """Every call starts from the same image, so a rule's globals remember nothing."""
        hook_run = HookRun(game)
        return hook_run.run(self._image, hook, arguments, keywords)
