"""Descriptions, and the phrases that can be of any type."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from nomicbot.engine import renumbering, roster
from nomicbot.engine.language import built_in, leavers, things
from nomicbot.engine.language.scope import STEPS, Closure, Gone, Scope, cached, closure, nested
from nomicbot.engine.language.values import GAME, Thing, alone, empty, folded, is_of, members
from nomicbot.meaning.language import built_in as own
from nomicbot.meaning.language import hooks
from nomicbot.meaning.language import phrases as core
from nomicbot.meaning.language.phrases import Phrase, Type
from nomicbot.meaning.language.vocabulary import squares


def each_of(s: Scope, phrase: Phrase, value: Sequence[Any]) -> Iterator[Any]:
    """Each member in turn, with the phrase's variable standing for it meanwhile."""
    variable = phrase.variable if type(phrase) is core.Select else phrase.name if type(phrase) is core.Variable else ""
    whole, outer = s.vars.get(variable), s.member
    s.charge(STEPS, len(value))
    try:
        for member in value:
            s.vars[variable] = alone(member)
            s.member = member.name if type(member) is Thing else outer
            yield member
    finally:
        s.vars[variable], s.member = () if whole is None else whole, outer


@closure.register
def _variable(node: core.Variable) -> Closure:
    name = node.name
    return lambda s: s.vars.get(name, ())


def _reader(s: Scope, kind: str, name: str) -> tuple[Callable[[Scope, Thing], Any], Type]:
    if declared := s.declared.stored.get((kind, name)):
        return lambda s, thing: things.read(s, thing, declared), declared.type
    if formula := s.declared.formulas.get((kind, name)):
        rule, evaluate = s.declared.rules[formula], cached(formula.value)
        return lambda s, thing: nested(s.inner(rule, {formula.variable: (thing,)}), evaluate), formula.type
    if read := built_in.PROPERTIES.get((kind, name)):
        return read, own.PROPERTIES[kind][name]
    if not kind and s.kernel.ruleset.hooks("define", hooks.VALUE_OF + name):
        return lambda s, _: built_in.ask(s, hooks.VALUE_OF + name) or 0, core.NUMBER
    if name == "number":
        return lambda s, thing: int(thing.name) if thing.name.isdigit() else 0, core.NUMBER
    if name in ("column", "row") and any(grid.kind == kind for grid in s.declared.grids.values()):
        return partial(_coordinate, name), core.NUMBER
    raise Gone


def _coordinate(name: str, s: Scope, square: Thing) -> int:
    if not square.name[1:].isdigit():
        return 0
    return int(square.name[1:]) if name == "row" else ord(square.name[0]) - ord("A") + 1


def property_of(s: Scope, kind: str, name: str, owners: Sequence[Thing]) -> Any:
    read, type_ = _reader(s, kind, name)
    s.charge(STEPS, 2 * len(owners))
    if len(owners) == 1:
        return read(s, owners[0])
    values = [read(s, owner) for owner in owners]
    if not values:
        return empty(type_)
    if type_ in (core.NUMBER, core.LENGTH):
        return sum(values)
    return tuple(dict.fromkeys(member for value in values for member in members(value)))


@closure.register
def _property(node: core.Property) -> Closure:
    kind, name, of = node.kind, node.name, closure(node.of)
    if node.on is None:
        return lambda s: property_of(s, kind, name, of(s))
    on = closure(node.on)
    return lambda s: sum(built_in.weight(s, voter, proposal.name) for proposal in on(s)[:1] for voter in of(s))


@closure.register
def _value(node: core.Value) -> Closure:
    def value(s: Scope) -> Any:
        if grid := s.declared.grids.get(node.name):
            s.charge(STEPS, grid.columns * grid.rows)
            return tuple(thing for name in squares(grid) if things.exists(s, thing := Thing(grid.kind, name)))
        return property_of(s, "", node.name, (GAME,))

    return value


@closure.register
def _usual(node: core.Usual) -> Closure:
    return lambda s: s.usual() if s.usual else 0


@closure.register
def _conditional(node: core.Conditional) -> Closure:
    holds, then, otherwise = closure(node.condition), closure(node.then), closure(node.otherwise)
    return lambda s: then(s) if holds(s) else otherwise(s)


@closure.register
def _named(node: core.Named) -> Closure:
    def named(s: Scope) -> tuple[Thing, ...]:
        if node.kind == "player":
            return things.playing(s.state, [roster.named(s.state, node.name)])
        name = str(renumbering.present(s.state, int(node.name))) if node.kind == "rule" else node.name
        thing = Thing(node.kind, name)
        return (thing,) if things.exists(s, thing) else ()

    return named


@closure.register
def _this_rule(node: core.ThisRule) -> Closure:
    return lambda s: (Thing("rule", str(s.rule)),) if s.rule else ()


@closure.register
def _listed(node: core.Listed) -> Closure:
    items = [closure(item) for item in node.items]
    return lambda s: tuple(dict.fromkeys(member for item in items for member in members(item(s))))


def ordered(s: Scope, what: core.Select, found: Sequence[Any], rank: core.Rank) -> list[tuple[Any, Any]]:
    """Each with its score, best first, and otherwise as they were."""
    by = cached(rank.by)
    scored = [(folded(by(s)), member) for member in each_of(s, what, found)]
    return sorted(scored, key=lambda pair: pair[0], reverse=rank.highest)


def _weighted(s: Scope, what: core.Select, weight: Phrase, found: list[Any]) -> list[Any]:
    """Weights count to a thousandth. If none is more than 0, nobody is drawn."""
    totals = list(accumulate(max(0, min(int(1000 * (s.value(weight) or 0)), 10**12)) for _ in each_of(s, what, found)))
    if not totals[-1]:
        return []
    return [found[bisect_right(totals, s.draw(f"a random {what.kind}, by weight", range(totals[-1])))]]


@closure.register
def _select(node: core.Select) -> Closure:
    variable, kind, rank = node.variable, node.kind, node.rank
    among = None if node.among is None else closure(node.among)
    tests = [closure(test) for test in node.where]
    cost = 1 + sum(1 for _ in core.walk(node.where)) // 3

    def select(s: Scope) -> Any:
        pool = among(s) if among else things.every(s, kind)
        if type(pool) is not tuple:
            s.vars[variable] = pool
            return pool
        found = [member for member in pool if is_of(member, kind)] if among else list(pool)
        s.charge(STEPS, cost * len(pool) + 1)
        for test in tests:
            found = [member for member in each_of(s, node, found) if test(s)]
        if rank and found:
            scored = ordered(s, node, found, rank)
            for _ in range(rank.skip):
                scored = [pair for pair in scored if pair[0] != scored[0][0]]
            count = min(len(scored), 1 if rank.count is None else int(s.value(rank.count)))
            found = [
                member
                for at, (score, member) in enumerate(scored)
                if count > 0 and (at < count or score == scored[count - 1][0])
            ]
        if node.weight and found:
            found = _weighted(s, node, node.weight, found)
        elif node.random and found:
            options = {things.shown(s.state, member): member for member in found}
            found = [options[s.draw(f"a random {kind}", list(options))]]
        s.vars[variable] = chosen = tuple(found)
        return chosen

    return select


def _one(found: tuple[Any, ...]) -> Any:
    return alone(found[0]) if found else ()


@closure.register
def _end(node: core.End) -> Closure:
    of = closure(node.of)
    if node.place:
        place = closure(node.place)
        return lambda s: _one(members(of(s))[at - 1 :] if (at := int(place(s) or 0)) > 0 else ())
    return lambda s: _one(members(of(s))[-1:] if node.last else members(of(s)))


@closure.register
def _neighbour(node: core.Neighbour) -> Closure:
    of, within, step = closure(node.of), closure(node.within), -1 if node.before else 1

    def neighbour(s: Scope) -> Any:
        wanted, ring = members(of(s)), members(within(s))
        s.charge(STEPS, len(wanted) * (1 + len(ring) // 20))
        if (leaver := s.context.firing.leaving) and leaver in wanted:
            return tuple(member for member in leavers.as_before(s, neighbour) if member != leaver)
        return tuple(ring[(ring.index(member) + step) % len(ring)] for member in wanted if member in ring)

    return neighbour
