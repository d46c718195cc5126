"""Runs one hook, and answers its calls from the host.

The sandbox pauses at each call. If the host refuses, or fails, it is simply not resumed, so no `except` can hide that.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import monotonic
from typing import Any

import msgspec
import pydantic_monty as monty

from nomicbot.engine.faults import MISTAKES, Overrun, RuleFault
from nomicbot.engine.hooks import Caller
from nomicbot.engine.sandbox import allowance, signatures, wire, workers

_RUN = "guest.run(rule, lambda text: _send(text), order)"
"""Calling a name that nothing defines is what pauses the sandbox."""


class HookRun:
    def __init__(self, host: Caller) -> None:
        self._host = host
        self._trusted = host.hook.trusted
        self._allowance = allowance.Allowance(host)

    def run(self, image: bytes, hook: int, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        declared = self._host.hook.declared
        shape = signatures.answer(declared)
        event = type(arguments[0]).__name__ if declared.kind == "on" else None
        order = self._encoded([hook, event, arguments, keywords, shape is not None])
        with workers.session(1 if self._host.context.fresh and not self._trusted else workers.LEEWAY, image) as box:
            self._clock = workers.Clock(box)
            try:
                output = self._converse(box, order)
            except monty.MontyError as error:
                raise self._failure(error) from None
        answer = wire.read(output, bounded=not self._trusted)
        if answer is None or shape is None:
            return None
        return answer if self._trusted else wire.shaped(answer, shape, f'its answer for "{declared.name}"')

    def _failure(self, error: monty.MontyError) -> Exception:
        fault = workers.fault(error)
        if not (self._trusted and isinstance(fault, Overrun)):
            return fault
        if isinstance(error.exception(), RecursionError):
            return RuleFault(str(fault))
        # Nothing notes a shipped rule's overrun, so the game must wait for a machine on which it finishes.
        return workers.Unavailable(f"The sandbox could not run the mechanics of Rule {self._host.rule}: {fault}.")

    def _converse(self, box: monty.MontySession, order: str) -> object:
        paused = self._timed(partial(box.feed_start, _RUN, inputs={"order": order}, print_callback=workers.discard))
        while not isinstance(paused, monty.MontyComplete):
            if isinstance(paused, monty.FunctionSnapshot) and paused.function_name == "_send":
                paused = self._timed(partial(paused.resume, {"return_value": self._answer(paused)}))
            else:
                # A file, the clock or an unknown name. Monty's own answer is an error.
                self._allowance.charge(allowance.CALLS, 1)
                paused = self._timed(paused.resume_auto)
        return paused.output

    def _timed(self, run: Callable[[], monty.SyncSnapshot]) -> monty.SyncSnapshot:
        began = monotonic()
        try:
            return run()
        except monty.MontyCrashedError as error:
            # Code that runs on is stopped long before this by its processor time, so the machine stood still.
            if workers.CPU_CLOCK and monotonic() - began >= workers.HUNG_AFTER:
                raise workers.Unavailable("The machine stood still while a rule's code was running.") from error
            raise
        finally:
            self._allowance.charge(allowance.SECONDS, self._clock.lap())

    def _answer(self, paused: monty.FunctionSnapshot) -> str:
        text = next(iter(paused.args), None)
        try:
            method, arguments, keywords = wire.request(text, bounded=not self._trusted)
            self._allowance.charge_call(method, len(str(text)))
            return self._encoded(self._call(method, arguments, keywords))
        except Overrun:
            raise
        except RuleFault as fault:
            raise RuleFault(self._line_of(paused) + workers.shortened(str(fault))) from None

    def _call(self, method: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        known = signatures.VALUES.get(arguments[0]) if method in ("value", "values") and not self._trusted else None
        # Otherwise the rule that answers would fail, and be blamed.
        if known and {name: type(value) for name, value in keywords.items()} != known.about:
            raise RuleFault(f'"{arguments[0]}" is asked with ({", ".join(known.about)})')
        try:
            return getattr(self._host, method)(*arguments, **keywords)
        except MISTAKES as error:
            raise RuleFault(f"{type(error).__name__}: {error}") from error

    def _encoded(self, value: object) -> str:
        try:
            text = msgspec.json.encode(value).decode()
        except (TypeError, ValueError) as error:
            raise RuleFault(f"it cannot be given such a value: {error}") from error
        self._allowance.charge(allowance.READ, len(text))
        return text

    def _line_of(self, paused: monty.FunctionSnapshot) -> str:
        """Only a traceback shows where the call was made. Whatever the code does about it is never heard."""
        try:
            self._timed(partial(paused.resume, {"exc_type": "SystemExit"}))
        except monty.MontyError as error:
            if isinstance(workers.fault(error), Overrun):
                raise
            return workers.line_of(error)
        return ""
