"""Lists, and the places in them."""

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import NUMBER, TEXT, Select, Type
from nomicbot.readers.rules.forms.descriptions import Noun, described, kind_as_noun, select
from nomicbot.readers.rules.forms.names import asset_of, property_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form, includes
from nomicbot.readers.rules.typed import THING, THINGS, Typed, common, many, one
from nomicbot.readers.rules.wordings import Words


@form("operand", "{atom} &(other | except | who | whose) {clauses:clause}+", example="the Queue other than Bob", cost=2)
def part_of_list(s: Scope, atom: Forest, clauses: tuple[Forest, ...]) -> Typed:
    group = _list(s, atom)
    if not group.type.many or group.determiner:
        s.cost += 5
        s.refuse("wrong type", s.called(group.type), "a list", at=atom)
    noun = Noun(group.type.name)
    return described(s, "all", noun, select(s, noun, clauses, among=group.node))


LOTS = p.Dice(1, 10**15)
"""To rank by this is to draw lots."""

includes("others", "operand", example="Bob")
includes("others", "several", example="Bob and Carol")


includes("item of list", "atom", example="Bob")


@form("item of list", "the {owned} of {atom}", example="the owner of Ticket 1", cost=1)
def property_as_item(s: Scope, owned: Forest, atom: Forest) -> Typed:
    return property_of(s, owned, atom)


@form(
    "several", "{items:item of list} (, {items:item of list})* [,] and {last:operand}", example="Alice, Bob and Carol"
)
def several(s: Scope, items: tuple[Forest, ...], last: Forest) -> Typed:
    known = s.referents
    found = [s.phrase(item, THINGS) for item in (*items, last)]
    type_ = found[0].type
    for each in found:
        type_ = common(type_, each.type) or type_
    s.referents = (*known, *(each._replace(weak=True) for each in s.referents[len(known) :]))
    return s.described(Typed(p.Listed(tuple(each.node for each in found)), many(type_)))


def _list(s: Scope, forest: Forest, noun: Forest | None = None) -> Typed:
    known = s.referents
    group = s.phrase(forest, many(Type(s.read(noun).kind)) if noun else THINGS, *(() if noun else (many(TEXT),)))
    s.referents = known
    return group


@form("operand", "the end=(first|last) [{noun:bare noun}] of|in {operand}", example="the first of the Queue")
def end_of(s: Scope, end: str, operand: Forest, noun: Forest | None = None) -> Typed:
    group = _list(s, operand, noun)
    return s.described(Typed(p.End(group.node, end == "last"), one(group.type)))


@form("operand", "item {place:atom} of|in {operand}", example="item 2 of the Queue")
def item_of(s: Scope, place: Forest, operand: Forest) -> Typed:
    at, group = s.node(place, NUMBER), _list(s, operand)
    return s.described(Typed(p.End(group.node, place=at), one(group.type)))


@form("operand", "the position of {of:operand} in {operand}", example="the position of Bob in the Queue", cost=3)
def position(s: Scope, of: Forest, operand: Forest) -> Typed:
    with s.unnoticed():
        what = s.phrase(of, THING, TEXT)
        return Typed(p.Position(what.node, s.node(operand, many(what.type))), NUMBER)


@form("operand", "{count:atom} random {noun} [{label}] {clauses:clause}*", example="3 random Monks")
def random_few(
    s: Scope, count: Forest, noun: Forest, clauses: tuple[Forest, ...], label: Forest | None = None
) -> Typed:
    number, found, name = s.node(count, NUMBER), s.read(noun), s.read(label) if label else ""
    chosen = select(s, found, clauses, name)
    if chosen.rank:
        s.refuse("two ranks")
    return described(s, "all", found, replace(chosen, rank=p.Rank(LOTS, count=number)), name)


@form("bare noun", "{kind}", example="player")
def bare_noun(s: Scope, kind: Words) -> Noun:
    return kind_as_noun(s, kind)


@form("operand", "the end=(oldest|newest) {noun} {clauses:clause}*", example="the oldest open proposal")
def oldest(s: Scope, end: str, noun: Forest, clauses: tuple[Forest, ...]) -> Typed:
    found: Noun = s.read(noun)
    return s.described(Typed(p.End(select(s, found, clauses), end == "newest"), Type(found.kind)))


@form(
    "operand",
    "the [next] {noun:bare noun} side=(after|before) {of:operand} in {operand}",
    example="the player after Bob in the Queue",
)
def neighbour(s: Scope, noun: Forest, side: str, of: Forest, operand: Forest) -> Typed:
    type_, known = Type(s.read(noun).kind), s.referents
    start = s.node(of, type_)
    s.referents = known
    return s.described(Typed(p.Neighbour(start, _list(s, operand, noun).node, side == "before"), type_))


@form("operand", "{atom} {label}", example="its author (the payee)", cost=3)
def labelled(s: Scope, atom: Forest, label: Forest) -> Typed:
    known = s.referents
    typed, name = s.phrase(atom, THINGS), s.read(label)
    s.referents = known
    found = Select(s.variable(name=name), typed.type.name, among=typed.node)
    s.introduce(Typed(p.Variable(found.variable), one(typed.type), several=typed.several or typed.type.many), name)
    return typed._replace(node=found, determiner="")


@form(
    "operand",
    "the [number of] {currency} ([that|which] {owner:operand} (has | hold~ | own~) | held|owned by {owner:operand})",
    example="the number of Hats that e has",
)
def held_by(s: Scope, currency: Words, owner: Forest) -> Typed:
    asset = asset_of(s, currency)
    return Typed(p.Holding(asset, s.node(owner, THINGS)), NUMBER, asset)
