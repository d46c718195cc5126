"""Reads what comes out of the sandbox. Anything that is not plain, small and of the right type is the rule's fault."""

import dataclasses
from functools import cache
from typing import Any, NoReturn, get_type_hints

import msgspec

from nomicbot import nomic
from nomicbot.engine.faults import RuleFault
from nomicbot.engine.sandbox.workers import shortened

LONGEST = 250_000
"""Characters of JSON in one call or answer. The longest proposal fits."""
LONGEST_KEY = 200
LARGEST = 10**18
DEEPEST = 20

METHODS = frozenset(name for name in vars(nomic.Game) if not name.startswith("_")) - {"require"}
_EVENTS = {name: found for name, found in vars(nomic).items() if dataclasses.is_dataclass(found)}
_KEYS = frozenset({"kind", "key", "name", "asset", "series", "deadline", "label", "about", "template"})
_TOO_DEEP = f"a value is nested more than {DEEPEST} deep"


def _no_float(text: str) -> NoReturn:
    raise RuleFault(f"{text[:20]} is not a whole number; divide with // and not with /")


_decode = msgspec.json.Decoder(float_hook=_no_float).decode


def read(text: object, bounded: bool = True) -> Any:
    """Shipped code is not `bounded`, since it is not when it runs natively."""
    if not isinstance(text, str):
        raise RuleFault("only the methods of Game can be called")
    if bounded and len(text) > LONGEST:
        raise RuleFault(f"a value is longer than {LONGEST:,} characters")
    try:
        value = _decode(text)
    except RecursionError:
        raise RuleFault(_TOO_DEEP) from None
    except ValueError:
        raise RuleFault("values are None, True, False, whole numbers, text, lists and dicts") from None
    if bounded:
        _require_plain(value, DEEPEST + 2)
    return value


def _require_plain(value: Any, depth: int) -> None:
    if type(value) is str:
        # PostgreSQL cannot store it.
        if "\0" in value:
            raise RuleFault("text cannot hold the character NUL")
    elif type(value) is int:
        if abs(value) > LARGEST:
            raise RuleFault(f"a number is larger than {LARGEST:,}")
    elif type(value) in (list, dict):
        if not depth:
            raise RuleFault(_TOO_DEEP)
        if type(value) is dict:
            for key in value:
                _require_key(key)
        for item in [*value, *value.values()] if type(value) is dict else value:
            _require_plain(item, depth - 1)


def _require_key(key: str) -> None:
    if len(key) > LONGEST_KEY:
        raise RuleFault(f"a key or name is longer than {LONGEST_KEY} characters")


def shaped(value: Any, shape: Any, what: str) -> Any:
    if type(value) is shape or shape is Any:
        return value
    # To a type checker a bool is an int, so it must be one here.
    if type(value) is bool and shape is int:
        return int(value)
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise RuleFault(shortened(f"{what} is of the wrong type: {error}")) from None


@cache
def _parameters(method: str) -> tuple[dict[str, Any], bool]:
    """Their types by name, and whether the last is `**keywords`, which crosses as one dict."""
    function = getattr(nomic.Game, method)
    shapes = {name: shape for name, shape in get_type_hints(function).items() if name != "return"}
    keywords = len(shapes) == function.__code__.co_argcount
    if keywords:
        shapes[next(reversed(shapes))] = dict
    return shapes, keywords


def request(text: object, bounded: bool) -> tuple[str, list[Any], dict[str, Any]]:
    """A method of Game, with its arguments and keywords."""
    match read(text, bounded):
        case ["emit", [str(name), fields]] if name in _EVENTS:
            return "emit", [shaped(fields, _EVENTS[name], f"a field of {name}")], {}
        case ["emit", _]:
            raise RuleFault("only a Signal or another event of the API can be emitted")
        case [str(method), list(given)] if method in METHODS and len(given) == len(_parameters(method)[0]):
            shapes, keywords = _parameters(method)
        case _:
            raise RuleFault("only the methods of Game can be called")
    arguments = []
    for value, (name, shape) in zip(given, shapes.items(), strict=True):
        arguments.append(shaped(value, shape, f'the argument "{name}" of {method}'))
        if bounded and name in _KEYS and type(value) is str:
            _require_key(value)
    return (method, arguments[:-1], arguments[-1]) if keywords else (method, arguments, {})
