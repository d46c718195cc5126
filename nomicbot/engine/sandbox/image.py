"""Loads a rule's source beside the API, and saves the interpreter as an image from which each hook starts."""

import ast
import re
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any

import pydantic_monty as monty

from nomicbot import nomic
from nomicbot.engine.sandbox import workers

API = Path(nomic.__file__).read_text("utf-8")
_GUEST = Path(__file__).with_name("guest.py").read_text("utf-8")
_ALWAYS_NEEDED = frozenset({"Game", "Rule", "refuse"})


@cache
def _bare(source: str) -> ast.Module:
    """Without docstrings or annotations of functions."""
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return module


def _pruned(body: list[ast.stmt], names: frozenset[str]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for node in body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name not in names and node.name[0] != "_":
            continue
        if isinstance(node, ast.ClassDef):
            node = copy(node)
            node.body = _pruned(node.body, names)
        kept.append(node)
    return kept


def _api_for(source: str) -> str:
    """Only the events and methods that the source names. Restoring all of them would be most of a hook's cost."""
    names = _ALWAYS_NEEDED.union(re.findall(r"\w+", source))
    return ast.unparse(ast.Module(_pruned(_bare(API).body, names), []))


def load(box: monty.MontySession, source: str) -> None:
    """Leaves `rule` and `guest` defined in the session."""
    files = {"/nomic.py": _api_for(source), "/guest.py": ast.unparse(_bare(_GUEST)), workers.RULE_FILE: source}

    def read(*, name: str, args: tuple[Any, ...], **_: Any) -> Any:
        if name != "Path.read_text":
            return monty.NOT_HANDLED
        if str(args[0]) not in files:
            raise FileNotFoundError(str(args[0]))
        return files[str(args[0])]

    box.feed_run("import guest\nfrom rule import rule", os=read, print_callback=workers.discard)


def build(source: str) -> bytes:
    """An image keeps the limits that it was made under, and a later session can only tighten them."""
    with workers.session(workers.LEEWAY) as box:
        try:
            load(box, source)
            return box.dump()
        except monty.MontyCrashedError as error:
            raise workers.Unavailable(f"The sandbox for players' code stopped: {error}.") from error
        except monty.MontyError as error:
            raise workers.fault(error) from None
