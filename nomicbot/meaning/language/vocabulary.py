"""The names that sentences declare, and those that they need."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal

from msgspec import Struct, structs

from nomicbot.meaning.language import effects, phrases, sentences
from nomicbot.meaning.language.phrases import Type
from nomicbot.meaning.language.sentences import Sentence, Verb

Sort = Literal["kind", "thing", "property", "value", "currency", "status", "adjective", "verb"]
Key = tuple[str, str, str]


class Name(Struct, frozen=True, cache_hash=True):
    """One word of the game.

    `name` is as the core spells it, so a currency's is its plural and a verb's its key. `other` is the other number:
    the plural of a kind or status, or the singular of a currency. `kind` is what a thing is, or what has the property,
    status or adjective. `rule` declares it, and is 0 for the game's own. One that `yields` gives way to a declaration.
    A kind is `made` if there are none of it until an effect creates one.
    """

    sort: Sort
    name: str
    kind: str = ""
    type: Type | None = None
    other: str = ""
    settable: bool = False
    redefinable: bool = False
    office: bool = False
    verb: Verb | None = None
    rule: int = 0
    yields: bool = False
    made: bool = False

    @property
    def key(self) -> Key:
        return key(self.sort, self.name, self.kind)


@lru_cache(8192)
def key(sort: Sort, name: str, kind: str = "") -> Key:
    """A sentence that asks `is rich` does not care whether that is an adjective or a status."""
    return "adjective" if sort == "status" else sort, kind.casefold(), name.casefold()


Contents = tuple[tuple[Name, ...], tuple[str, ...]]


class Vocabulary:
    """Names in order of precedence, of which the first with a key counts, and the players' nicknames."""

    def __init__(self, names: Iterable[Name] = (), players: Iterable[str] = ()) -> None:
        self.players = tuple(players)
        self.names: dict[Key, Name] = {}
        for name in names:
            if self.names.setdefault(name.key, name).yields:
                self.names[name.key] = name

    @property
    def contents(self) -> Contents:
        """As a key for what has been worked out from them."""
        return tuple(self.names.values()), self.players

    def find(self, sort: Sort, name: str, kind: str = "") -> Name | None:
        return self.names.get(key(sort, name, kind))

    def all(self, sort: Sort) -> list[Name]:
        return [name for name in self.names.values() if name.sort == sort]

    def adding(self, names: Iterable[Name]) -> "Vocabulary":
        more = list(names)
        return Vocabulary([*self.names.values(), *more], self.players) if more else self


def squares(grid: sentences.Grid) -> list[str]:
    return [f"{column}{row}" for column in ascii_uppercase[: grid.columns] for row in range(1, grid.rows + 1)]


def declared(sentence: Sentence, rule: int = 0) -> list[Name]:
    return [structs.replace(name, rule=rule) for name in _declared(sentence)]


def _declared(sentence: Sentence) -> Iterator[Name]:
    match sentence:
        case sentences.Kind(name, plural, names, count):
            yield Name("kind", name, other=plural, made=not (names or count))
            yield from (Name("thing", each, name) for each in names)
        case sentences.Thing(name):
            yield Name("thing", name, "thing")
        case sentences.Grid(name, kind, plural):
            yield Name("kind", kind, other=plural)
            yield Name("value", name, type=Type(kind, many=True))
            yield from (Name("thing", each, kind) for each in squares(sentence))
            yield from (Name("property", each, kind, phrases.NUMBER, yields=True) for each in ("column", "row"))
        case sentences.Stored(kind, name, type_) | sentences.Formula(kind, name, type_) if name != "extra votes":
            settable = isinstance(sentence, sentences.Stored)
            yield Name("property" if kind else "value", name, kind, type_, settable=settable)
        case sentences.Currency(singular, plural):
            yield Name("currency", plural, other=singular)
        case sentences.Status(name, plural, kind, office):
            yield Name("status", name, kind, other=plural, office=office, settable=True)
        case sentences.Adjective(kind, name):
            yield Name("adjective", name, kind)
        case sentences.Action(verb) | sentences.Routine(verb):
            yield Name("verb", verb.key, verb=verb)


@lru_cache(8192)
def needed(part: object) -> set[Key]:
    """The names that a sentence, or any part of one, cannot run without."""
    return {each for node in phrases.walk(part) for each in _needed(node)}


_NO_KIND = {"", "number", "text", "time", "length", "truth", "option", "thing"}


def _needed(node: phrases.Node) -> Iterator[Key]:
    match node:
        case phrases.Property(kind, name) if name != "number":
            yield key("property", name, kind)
        case phrases.Value(name):
            yield key("value", name)
        case phrases.Named("currency", name):
            yield key("currency", name)
        case phrases.Named(kind, name) if kind not in ("player", "office") and not name.isdigit():
            yield key("thing", name, kind)
        case phrases.Is(_, quality, kind):
            yield key("adjective", quality, kind)
        case effects.Elect(office, None):
            yield key("status", office, "player")
        case phrases.Holding(asset) | sentences.Price(asset) | sentences.Parameter(asset=asset) if asset:
            yield key("currency", asset)
        case phrases.Act(verb, subject, arguments, about):
            yield key("verb", verb)
            if verb in ("become", "cease", "stand"):
                yield key("adjective", about, subject.kind if isinstance(subject, phrases.Select) else ANY_KIND)
            elif verb == "change":
                if not arguments:
                    yield key("value", about)
                elif isinstance(owner := arguments[0], phrases.Select | phrases.Named):
                    yield key("property", about, owner.kind)
            elif about:
                yield key("currency", about)
        case effects.Create(_, kind, properties):
            yield from (key("property", name, kind) for name, _ in properties)
    kind = node.name if isinstance(node, Type) else getattr(node, "kind", "")
    if kind not in _NO_KIND:
        yield key("kind", kind)


ANY_KIND = "*"


def provided(names: Iterable[Name]) -> set[Key]:
    """The needs that these names meet."""
    keys = {name.key for name in names}
    return keys | {(sort, ANY_KIND, name) for sort, _, name in keys if sort == "adjective"}


def missing(part: object, vocabulary: Vocabulary) -> list[Key]:
    """What it needs that nobody declares."""
    return sorted(needed(part) - provided(vocabulary.names.values()))
