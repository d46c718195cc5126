"""Sentences that declare a name, other than verbs.

Names can be used before they are declared, so these are read twice. The first time, in the order of `STAGES`, only
for the names: a part that was made by `later` is then skipped, and arrives as `SKIPPED`.
"""

import re
from collections.abc import Iterator
from typing import Any

from nomicbot.english import inflection
from nomicbot.english.parser import Parser
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, TEXT, TIME, Phrase, Type
from nomicbot.meaning.language.sentences import Sentence
from nomicbot.meaning.language.vocabulary import Name
from nomicbot.readers.rules.forms.descriptions import Noun
from nomicbot.readers.rules.forms.words import New
from nomicbot.readers.rules.lexicon import plural, singular
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import GRAMMAR, SKIPPED, Forest, Unfit, form, includes
from nomicbot.readers.rules.typed import Typed, is_thing, many
from nomicbot.readers.rules.wordings import OWN_VERBS, Words, words_of

Sentences = tuple[Sentence, ...]
STAGES = ("new kind", "new things", "new status", "new property", "new definition")
MOST_THINGS = 1000
MOST_COLUMNS = 26
_NOUNS = ("nickname", "kind", "thing", "value", "currency", "quality")
_RESERVED = re.compile(
    r"(speaker|game|lexicographor|number|text|time|length|thing|kind|list|grid|status|office|currenc(y|ie)|judge"
    r"|second|minute|hour|day|week|cycle|now|today|nobody|nothing|everyone|month|cycle number|quorum|voting period"
    r"|electorate|judging period|weight|usual .*|other .*|no .*|all .*)(e?s)?"
)
_NEXT_PROPERTY = re.compile(r"(, and|,|and) (an?|some) (\w+ ){1,6}(\( (an?|some|one|text) |, which )")
_PASSIVES = {
    (form, "" if verb.key in ("create", "destroy") else kind)
    for verb in OWN_VERBS.values()
    if verb.key not in built_in.YIELDING_VERBS - {"destroy"}
    for form in inflection.past_forms(verb.words.split()[0])
    for kind in ("player" if each.type.name == "thing" else each.type.name for each in verb.parameters)
}


def is_own_passive(name: str, kind: str) -> bool:
    """`A proposal can be resolved` declares nothing, but `An Auction can be resolved` does."""
    return not _PASSIVES.isdisjoint({(name.split()[0], kind), (name.split()[0], "")})


def later(part: str, stands_for: str) -> None:
    """A part that runs to the sentence's end, and that cannot be read until all names are known."""

    @GRAMMAR.terminal(part)
    def read(parser: Parser, at: int) -> Iterator[tuple[int, Any]]:
        if not parser.context.heading:
            yield from parser.read(stands_for, at)
        elif at < parser.end and ":" not in parser.words:
            yield parser.end, SKIPPED


@GRAMMAR.terminal("first value")
def _first_value(parser: Parser, at: int) -> Iterator[tuple[int, Any]]:
    if not parser.context.heading:
        yield from parser.read("phrase", at)
        return
    depth = 0
    for end in range(at, parser.end + 1):
        depth += (parser.words[end] == "(") - (parser.words[end] == ")")
        if (
            depth < 0
            or end == parser.end
            or (not depth and _NEXT_PROPERTY.match(" ".join(parser.words[end : end + 13]) + " "))
        ):
            yield end, SKIPPED
            return


def fresh(s: Scope, new: New, sort: str, kind: str = "", type_: Type | None = None) -> str:
    """The name, unless it already means something else. Another rule's very same declaration can be repeated."""
    words = words_of(new.text)
    if s.shared.declared:
        return new.text
    if sort != "property" and _RESERVED.fullmatch(" ".join(words)):
        raise Unfit("own name", new.span)
    if sort != "property" and s.lexicon.spelling("nickname", words):
        raise Unfit("taken", new.span, "a player's nickname")
    sorts = ("property", "currency") if sort == "property" else _NOUNS[1:]
    for other in (name for each in sorts for name in s.lexicon.names(each, words)):
        if other.yields:
            continue
        qualities = {sort, other.sort} <= {"status", "adjective"}
        if (qualities or other.sort == "property") and other.kind != kind:
            continue
        if (
            sort == "value"
            and other.sort in ("kind", "status", "adjective")
            and words_of(other.name) != words != words_of(other.other)
        ):
            continue
        respelt = words_of(other.name) != words
        if respelt and (other.sort == "value" != sort or (other in built_in.NAMES and other.sort == sort != "kind")):
            continue
        if other in built_in.NAMES:
            raise Unfit("own name", new.span)
        stored = sort not in ("property", "value") or (other.settable and other.type == type_)
        if (other.sort, other.kind) != (sort, kind) or not stored or sort == "adjective":
            raise Unfit("taken", new.span, _called(s, other))
        return other.name if sort != "currency" else new.text
    return new.text


def _called(s: Scope, name: Name) -> str:
    what = s.called(Type(name.kind)) if name.sort == "thing" else s.called(Type(name.sort))
    return f"{what} in Rule {name.rule}" if name.rule else what


def _names(article: str) -> str:
    one = f"[{article}] {{names:new}}"
    return f"{one} [((, | [,] and) {one})* [,] and {one}]"


_NAMES = _names("the")


@form("new kind", f"{_names('a')} is (a kind | kinds) of thing|things", example="A Permit is a kind of thing")
def kinds(s: Scope, names: tuple[New, ...]) -> Sentences:
    one = s.written().lower().split()[0] in ("a", "an")
    return tuple(
        _kind(s, new if one else new._replace(text=singular(new.text)), "" if one else new.text) for new in names
    )


def _kind(s: Scope, new: New, written: str = "", **details: Any) -> core.Kind:
    name = fresh(s, new, "kind")
    known = s.lexicon.vocabulary.find("kind", name)
    return core.Kind(
        name, known.other if known else written if written not in ("", new.text) else plural(name), **details
    )


def _plural_kind(s: Scope, new: New, *, several: bool, **details: Any) -> core.Kind:
    return _kind(s, new._replace(text=singular(new.text)) if several else new, new.text, **details)


@form("new kind", f"{_NAMES} is (a thing | things)", example="The Mint is a thing")
def things(s: Scope, names: tuple[New, ...]) -> Sentences:
    return tuple(core.Thing(fresh(s, new, "thing", "thing")) for new in names)


@form("new kind", f"{_names('the | a')} is (a currency | currencies)", example="Gems are a currency")
def currencies(s: Scope, names: tuple[New, ...]) -> Sentences:
    """`Gold is a currency` has one word for one and for many."""
    counted = s.written().lower().split()[0] in ("a", "an")
    found = []
    for new in names:
        name = fresh(s, new, "currency")
        known = s.lexicon.names("currency", words_of(name))
        spelt = (
            (known[0].other, known[0].name) if known else (name, plural(name)) if counted else (_one_of(s, name), name)
        )
        found.append(core.Currency(*spelt))
    return tuple(found)


def _one_of(s: Scope, name: str) -> str:
    """Only the rule's other words can tell one of its `Cookies` from one of its `Berries`."""
    forms = (name[: len(each)] for each in inflection.singulars(name.lower()) if name.lower().startswith(each))
    return next((each for each in forms if re.search(rf"\b{re.escape(each)}\b", s.shared.text)), singular(name))


@form("new kind", f"{_names('the | a')} is [a] what=(status|statuses|office|offices)", example="Clerk is an office")
def statuses(s: Scope, names: tuple[New, ...], what: str) -> Sentences:
    found = (fresh(s, new, "status", "player") for new in names)
    return tuple(core.Status(name, plural(name), office=what.startswith("office")) for name in found)


@form(
    "new kind",
    "[the] {new} is a grid of {columns:number} by {rows:number} {squares:new}",
    example="The Map is a grid of 3 by 4 Fields",
)
def grid(s: Scope, new: New, columns: int, rows: int, squares: New) -> Sentences:
    if not (0 < columns <= MOST_COLUMNS and 0 < rows * columns <= MOST_THINGS):
        s.refuse("grid size", str(MOST_COLUMNS), str(MOST_THINGS))
    kind = _plural_kind(s, squares, several=True)
    return (core.Grid(fresh(s, new, "value"), kind.name, kind.plural, columns, rows),)


@form("new things", "there is {count:number} {new}", example="There are 6 Plots")
def numbered_things(s: Scope, count: int, new: New) -> Sentences:
    if not 0 < count <= MOST_THINGS:
        s.refuse("too many things", str(MOST_THINGS))
    if len(words_of(new.text)) > 1 and not all(word[0].isupper() for word in new.text.split()[1:]):
        raise Unfit("no kind", new.span)
    return (_plural_kind(s, new, several=count > 1, count=count),)


@form("new things", f"{_NAMES} is one=[a] {{new}}", example="North, East and South are Regions")
def named_things(s: Scope, names: tuple[New, ...], one: str, new: New) -> Sentences:
    """So that `Cheating is wrong` declares nothing, a new kind has a capital or several members."""
    known = s.lexicon.names("kind", words_of(new.text))
    several = not one and singular(new.text) != new.text
    if not known and not (several if len(names) > 1 else one and new.text[0].isupper()):
        s.cost += 5
        raise Unfit("no kind", new.span)
    if known and known[0].name in built_in.KINDS:
        s.refuse("no first", new.text)
    kind = _plural_kind(s, new, several=not one)
    return (core.Kind(kind.name, kind.plural, tuple(fresh(s, each, "thing", kind.name) for each in names)),)


@form(
    "new status",
    "[a | each | any] {kind} can be [a] {names:new} [(, {names:new})* [,] or {names:new}]",
    example="A proposal can be Pinned",
)
def can_be(s: Scope, kind: Words, names: tuple[New, ...]) -> Sentences:
    owner = s.lexicon.names("kind", kind)[0].name
    for new in names:
        own = is_own_passive(new.text, owner)
        if own or (len(new.text.split()) > 1 and not new.text[0].isupper()):
            raise Unfit("own name" if own and " " not in new.text else "no status name", new.span)
    return tuple(core.Status(name := fresh(s, new, "status", owner), plural(name), owner) for new in names)


# Properties and values

for _name, _pattern, _example, _type in (
    ("number", "a [whole] number", "a number", NUMBER),
    ("text", "[some | a] text", "some text", TEXT),
    ("time", "a time", "a time", TIME),
    ("length", "a length [of time]", "a length", LENGTH),
    ("texts", "a list of texts|words", "a list of texts", many(TEXT)),
    ("thing", "a thing", "a thing", Type("thing")),
):
    form("type", _pattern, example=_example, name=f"type_{_name}")(lambda s, type_=_type: type_)


@form("type", "a several=[list of] {kind}", example="a list of players")
def type_of_kind(s: Scope, several: str, kind: Words) -> Type:
    return Type(s.lexicon.names("kind", kind)[0].name, bool(several))


GRAMMAR.add("signed", "signed", "minus=[-] {number}", lambda minus, number: -number if minus else number, example="-5")
includes("type", "options", example="one of slow and urgent")


@form("options", "one of {names:new} (, {names:new})* [,] and|or {names:new}", example="one of slow and urgent")
def options(s: Scope, names: tuple[New, ...]) -> Type:
    return Type("option", options=tuple(s.lexicon.spelling("option", words_of(new.text)) or new.text for new in names))


_FIRST = "[from {low:signed} to {high:signed}] [[,] (at first | initially) {first:first value}]"


def _stored(
    s: Scope, kind: str, variable: str, new: New, type: Forest, first: Forest | None, **ends: int
) -> core.Stored:
    type_: Type = s.read(type)
    name = fresh(s, new, "property" if kind else "value", kind, type_)
    value = s.node(first, type_) if first and first is not SKIPPED else None
    bounds = (ends["low"], ends["high"]) if ends else None
    if bounds and (type_ != NUMBER or bounds[0] > bounds[1]):
        s.refuse("no range")
    if bounds and not value and not bounds[0] <= 0 <= bounds[1]:
        value = p.Number(min(bounds, key=abs))
    owner = variable if p.Variable(variable) in p.walk(value) else ""
    return core.Stored(kind, name, type_, None if value == p.NOBODY else value, owner, bounds)


@form(
    "one property",
    f"[a | some] {{new}} ([,] which is {{type}} {_FIRST} | '(' {{type}} {_FIRST} ')' {_FIRST})",
    example="a Karma (a number)",
)
def one_property(
    s: Scope, owner: Typed, new: New, type: Forest, first: Forest | None = None, **ends: int
) -> core.Stored:
    assert isinstance(owner.node, p.Variable)
    return _stored(s, owner.type.name, owner.node.name, new, type, first, **ends)


@form(
    "new property",
    "[each | a] {noun} [{label}] [also] has {parts:one property} ((, | [,] and) {parts:one property})*",
    example="Each player has a Home, which is a Place, at first Town",
)
def properties(s: Scope, noun: Forest, parts: tuple[Forest, ...], label: Forest | None = None) -> Sentences:
    variable, found, _ = defined_for(s, noun, label)
    owner = Typed(p.Variable(variable), Type(found.kind))
    return tuple(s.read(part, owner) for part in parts)


@form("new property", f"{_NAMES} is {{type}} {_FIRST}", example="The Mill Price is a number, at first 12")
def values(s: Scope, names: tuple[New, ...], type: Forest, first: Forest | None = None, **ends: int) -> Sentences:
    type_: Type = s.read(type)
    if is_thing(type_) and not type_.many and not first and type_.name not in built_in.KINDS:
        s.refuse("no first", type_.name)
    return tuple(_stored(s, "", "", new, type, first, **ends) for new in names)


def defined_for(s: Scope, noun: Forest, label: Forest | None) -> tuple[str, Noun, list[Phrase]]:
    """The variable for the thing, and what the definition says that it must be: `a Monk`."""
    found: Noun = s.read(noun)
    name = s.read(label) if label else ""
    member = p.Variable(s.variable(name=name))
    s.introduce(Typed(member, Type(found.kind)), name, noun=found.status)
    tests = [(p.Is(member, quality, found.kind), holds) for quality, holds in found.qualities]
    return member.name, found, [test if holds else p.Not(test) for test, holds in tests]
