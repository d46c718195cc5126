"""Phrases with their types, and what fits where."""

from typing import NamedTuple

from nomicbot.english.inflection import article
from nomicbot.meaning.language.phrases import NOBODY, Phrase, Type

NOTHING = Type("nothing")
"""The type of `nobody` and `nothing`, which fits any kind."""
THING, THINGS = Type("thing"), Type("thing", many=True)
"""Where one is wanted, anything of any kind."""
PLAIN = frozenset({"number", "text", "time", "length", "truth", "option", "the Speaker", "the game"})


class Typed(NamedTuple):
    node: Phrase
    type: Type
    asset: str = ""
    """The currency that a number is an amount of."""
    determiner: str = ""
    """Of a noun phrase: "a", "no", "each", "all" for a plural, or "the"."""
    several: bool = False
    """It is worded as one thing, but may be more, as when players tie."""
    stated: bool = False
    """Its currency was written after a figure, as in `5 Hats`, so it is no bare number."""


SPEAKER = Typed(NOBODY, Type("the Speaker"))
GAME = Typed(NOBODY, Type("the game"))
"""These can be the subjects of verbs, and nothing else."""


def is_thing(type_: Type) -> bool:
    return type_.name not in PLAIN


def one(type_: Type) -> Type:
    return Type(type_.name, options=type_.options)


def many(type_: Type) -> Type:
    return Type(type_.name, True, type_.options)


def fits(found: Type, wanted: Type) -> bool:
    """Where a list is wanted, one thing will do."""
    if found.many and not wanted.many:
        return False
    if found == NOTHING or wanted == NOTHING:
        return all(is_thing(each) or each.name in ("option", "text") for each in (found, wanted))
    if wanted.name == "thing":
        return is_thing(found)
    return found.name == wanted.name and set(found.options) <= set(wanted.options)


def common(first: Type, second: Type) -> Type | None:
    """The type of what is either one or the other."""
    if NOTHING in (first, second):
        other = second if first == NOTHING else first
        return other if fits(NOTHING, other) else None
    if first.name != second.name:
        return Type("thing", first.many or second.many) if is_thing(first) and is_thing(second) else None
    return Type(first.name, first.many or second.many, tuple(dict.fromkeys(first.options + second.options)))


def listed(items: list[str] | tuple[str, ...], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def with_article(noun: str) -> str:
    return f"{article(noun)} {noun}"
