"""What every part of the core is, the types of phrases, and how to go through one."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct, structs

T = TypeVar("T")


class Node(Struct, frozen=True, tag=True, tag_field="node", omit_defaults=True, cache_hash=True):
    """Any part of a compiled sentence."""


class Type(Node, frozen=True):
    """`name` is "number", "text", "time", "length", "truth", "option", a kind, or "thing" for a thing of no kind.

    `many` makes it a list. `options` are the words after `one of`.
    """

    name: str
    many: bool = False
    options: tuple[str, ...] = ()


def rewrite(part: T, change: Callable[[Any], Any]) -> T:
    """With `change` applied to every node inside, from the inside out."""
    rewritten: Any = part
    if isinstance(part, Node):
        rewritten = change(type(part)(*rewrite(structs.astuple(part), change)))
    elif isinstance(part, tuple):
        rewritten = tuple(rewrite(inner, change) for inner in part)
    return cast(T, rewritten)


def walk(part: object) -> Iterator[Node]:
    """A node, or each of several, and every node inside."""
    waiting = [part]
    while waiting:
        if isinstance(part := waiting.pop(), Node):
            yield part
            waiting += structs.astuple(part)[::-1]
        elif isinstance(part, tuple):
            waiting += part[::-1]
