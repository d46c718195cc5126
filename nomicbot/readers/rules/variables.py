"""Variables are named for their places in the text while a sentence is read, and in order afterwards."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import structs

from nomicbot.meaning.language import effects, sentences
from nomicbot.meaning.language.phrases import Node, Select, Variable, rewrite, walk

T = TypeVar("T")
_FIELDS: dict[type, tuple[str, ...]] = {
    Variable: ("name",),
    sentences.Formula: ("variable", "on"),
    sentences.Limit: ("total", "on"),
    **dict.fromkeys(
        (Select, effects.Create, effects.Let, sentences.Stored, sentences.Adjective, sentences.DefaultVote),
        ("variable",),
    ),
}
_FIXED = ("", sentences.SPEAKING, sentences.THIS_PROPOSAL)


def is_given(variable: str) -> bool:
    """Whether the text gave this name, as in `another player (the victim)`."""
    return variable not in _FIXED and not variable.startswith("_")


def _names(node: Node) -> Iterator[str]:
    return (getattr(node, field) for field in _FIELDS.get(type(node), ()))


def used(part: object) -> set[str]:
    return {name for node in walk(part) if isinstance(node, Variable | sentences.Limit) for name in _names(node)}


def bound(part: object) -> list[str]:
    nodes = (node for node in walk(part) if not isinstance(node, Variable | sentences.Limit))
    return [name for node in nodes for name in _names(node) if name not in _FIXED]


def renamed(part: T, names: dict[str, str]) -> T:
    def rename(node: Any) -> Any:
        fields = {f: names[old] for f in _FIELDS.get(type(node), ()) if (old := getattr(node, f)) in names}
        return structs.replace(node, **fields) if fields else node

    return rewrite(part, rename) if names else part


def substituted(part: T, old: Node, new: Node) -> T:
    return rewrite(part, lambda node: new if node == old else node)


def only_names(node: object) -> bool:
    """Whether it is a `Select` that does nothing but give a name to another phrase."""
    return isinstance(node, Select) and node.among is not None and not (node.where or node.rank or node.random)


def tidy(part: T, *, keep_given: bool = True) -> T:
    """Without the names that nothing uses, and with the rest numbered."""
    wanted = used(part) | {each.variable for node in walk(part) for each in _needing_names(node)}

    def unwrapped(node: Any) -> Any:
        return node.among if only_names(node) and node.variable not in wanted else node

    part = rewrite(part, unwrapped)
    names = dict.fromkeys(name for name in bound(part) if not (keep_given and is_given(name)))
    return renamed(part, {name: f"_{place}" for place, name in enumerate(names, 1)})


def _needing_names(node: Node) -> Iterator[Select]:
    """The fields that can hold nothing but a `Select`."""
    for field in _SELECTS.get(type(node).__name__, ()):
        held = getattr(node, field)
        yield from held if isinstance(held, tuple) else (held,)


_SELECTS = {
    "Aggregate": ("over",), "Every": ("what",), "ForEach": ("what",), "Duty": ("who",),
    "Action": ("who", "arguments"), "Routine": ("who", "arguments"),
}  # fmt: skip


def alike(first: object, second: object) -> bool:
    """Whether two parts of the core differ at most in what they call their variables, and in their restatements."""
    return bool(_bare(first) == _bare(second))


def _bare(part: object) -> object:
    def unsaid(node: Any) -> Any:
        if isinstance(node, sentences.Requirement):
            return sentences.Requirement(node.condition)
        return effects.Require(node.condition) if isinstance(node, effects.Require) else node

    return tidy(rewrite(part, unsaid), keep_given=False)


def hidden(part: object, loose: frozenset[str] = frozenset()) -> str:
    """A variable that is bound while each member of a description is tested, and is spoken of outside it.

    Nor can a `loose` description's own variable be.
    """
    if isinstance(part, tuple) and all(isinstance(each, sentences.Sentence) for each in part):
        return next(filter(None, (hidden(each, loose) for each in part)), "")
    uses = Counter(node.name for node in walk(part) if isinstance(node, Variable))
    for select in (node for node in walk(part) if isinstance(node, Select)):
        inside = Counter(node.name for node in walk(select) if isinstance(node, Variable))
        for name in (*bound(select.where), *{select.variable} & loose):
            if uses[name] > inside[name]:
                return name
    return ""
