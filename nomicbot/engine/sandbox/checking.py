"""The check at submission: types, then loading, then whether each hook takes what it will be given."""

import re
from keyword import iskeyword
from typing import Any

import msgspec
import pydantic_monty as monty

from nomicbot.engine.faults import RuleFault
from nomicbot.engine.hooks import checked
from nomicbot.engine.sandbox import image, signatures, wire, workers
from nomicbot.meaning.manifest import Declaration

MOST_ERRORS = 10
LARGEST_IMAGE = 2 << 20
"""Every call of a hook restores the image, so its size is a cost that no later limit would see."""

_FUNCTION = re.compile(r"<function (\w+) at ")
_DEFINITION = re.compile(r"def (\w+)\(")
_LINE_END = re.compile(r"\r\n?|\n")
_NO_RULE = 'the code must have "rule = Rule()" at its top level'


class _Place(msgspec.Struct):
    row: int


class _Diagnostic(msgspec.Struct):
    message: str
    location: _Place | None = None


def check(source: str) -> dict[str, Any]:
    """Returns the rule's manifest, or raises RuleFault with what its author must mend."""
    try:
        _require_none(_type_errors(source))
        manifest, functions = _load(source)
        hooks = checked(manifest).hooks
        for hook in hooks:
            if hook.kind == "action" and hook.name in signatures.ACTIONS and hook.phrases:
                raise RuleFault(f'the bot reads "{hook.name}" by itself, so an action with phrases needs another name')
        _require_none(_misfits(source, list(zip(hooks, functions, strict=False))))
    except monty.MontyError as error:
        raise RuleFault(str(workers.fault(error))) from None
    return manifest


def _require_none(errors: list[tuple[int, str]]) -> None:
    lines = [f"line {line}: {workers.shortened(message)}" for line, message in dict.fromkeys(errors)]
    if len(lines) > MOST_ERRORS:
        lines[MOST_ERRORS:] = [f"and {len(lines) - MOST_ERRORS} more"]
    if lines:
        raise RuleFault("\n".join(lines))


def _type_errors(source: str) -> list[tuple[int, str]]:
    stubs = {"nomic": monty.ExternalModule({}, stubs=image.API)}
    with workers.session(
        script_name="rule.py", type_check=True, type_check_format="json", external_modules=stubs
    ) as box:
        try:
            box.feed_run(source, print_callback=workers.discard)
        except monty.MontyTypingError as error:
            found = msgspec.json.decode(error.display(), type=list[_Diagnostic])
            return [(diagnostic.location.row if diagnostic.location else 1, diagnostic.message) for diagnostic in found]
        except (monty.MontySyntaxError, monty.MontyRuntimeError):
            # Here the API is only a stub, so no rule gets far. Loading meets any error of its own, and can say where.
            pass
    return []


def _load(source: str) -> tuple[dict[str, Any], list[str]]:
    with workers.session() as box:
        try:
            image.load(box, source)
            described = box.feed_run("guest.describe(rule)", print_callback=workers.discard)
        except monty.MontyRuntimeError as error:
            if isinstance(error.exception(), ImportError | AttributeError) and not workers.line_of(error):
                raise RuleFault(_NO_RULE) from None
            raise
        if len(box.dump()) > LARGEST_IMAGE:
            raise RuleFault(f"the code and its global variables take more than {LARGEST_IMAGE >> 20} MB")
    manifest, functions = wire.shaped(wire.read(described), tuple[dict[str, Any], list[str]], "rule")
    return manifest, functions


def _misfits(source: str, hooks: list[tuple[Declaration, str]]) -> list[tuple[int, str]]:
    """A decorator's type cannot depend on its phrase, so the checker is shown a call of each hook as well."""
    lines = _LINE_END.split(source)
    defined: dict[str, list[int]] = {}
    for number, line in enumerate(lines, 1):
        if found := _DEFINITION.match(line):
            defined.setdefault(found[1], []).append(number)

    lines += ["import nomic as _nomic", "def _calls(_game: _nomic.Game, _str: str, _int: int, _list: list) -> None:"]
    origins = {}
    for hook, function in hooks:
        name = found[1] if (found := _FUNCTION.match(function)) else ""
        if len(defined.get(name, [])) != 1:
            continue
        for positional, keywords in signatures.calls(hook):
            given = [f"{key}=_{shape.__name__}" for key, shape in keywords.items() if not iskeyword(key)]
            lines.append(f"    {name}({', '.join(['_game', *['_str'] * positional, *given])})")
            usage = ", ".join(["game", *["a string"] * positional, *keywords])
            origins[len(lines)] = defined[name][0], f"{name} is called with ({usage})"
    errors = _type_errors("\n".join(lines)) if origins else []
    return [(origins[line][0], f"{origins[line][1]}. {message}") for line, message in errors if line in origins]
