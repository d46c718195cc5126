"""Conditions."""

import operator
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from nomicbot.engine.language import built_in, history, leavers, things
from nomicbot.engine.language.amounts import text_of, words
from nomicbot.engine.language.descriptions import each_of
from nomicbot.engine.language.scope import STEPS, Closure, Gone, Scope, cached, closure, nested
from nomicbot.engine.language.values import Thing, folded, members
from nomicbot.meaning.language import hooks
from nomicbot.meaning.language import phrases as core

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip


@closure.register
def _compare(node: core.Compare) -> Closure:
    left, right, holds = closure(node.left), closure(node.right), _COMPARISONS[node.comparison]

    def compare(s: Scope) -> bool:
        one, other = left(s), right(s)
        if type(one) is int and type(other) is int:
            return holds(one, other)
        ones, others = members(one), members(other)
        s.charge(STEPS, len(ones) * len(others))
        return bool(ones) and all(any(holds(folded(a), folded(b)) for b in others) for a in ones)

    return compare


@closure.register
def _multiple(node: core.Multiple) -> Closure:
    amount, of = closure(node.amount), closure(node.of)

    def multiple(s: Scope) -> bool:
        whole, part = amount(s) or 0, of(s)
        return not (whole % part if part else whole)

    return multiple


_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23)
"""Enough for the Miller-Rabin test to be exact below 3 * 10**18."""


def _is_prime(number: int) -> bool:
    if number < 2 or any(not number % each for each in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    powers = [[pow(base, (number - 1) >> at, number) for at in range(1, twos + 1)] for base in _WITNESSES]
    return all(each[-1] == 1 or number - 1 in each for each in powers)


@closure.register
def _prime(node: core.Prime) -> Closure:
    amount = closure(node.amount)

    def prime(s: Scope) -> bool:
        number = amount(s) or 0
        s.charge(STEPS, int(number).bit_length() ** 2 // 16)
        return number == int(number) and _is_prime(int(number))

    return prime


def has_quality(s: Scope, thing: Thing, kind: str, quality: str) -> bool:
    if (kind, quality) in s.declared.statuses:
        return thing.kind == kind and thing.name in things.holders(s.state, kind, quality)
    if adjective := s.declared.adjectives.get((kind, quality)):
        s.charge(STEPS, 5)
        inner = s.inner(s.declared.rules[adjective], {adjective.variable: (thing,)})
        return bool(nested(inner, cached(adjective.condition)))
    if holds := built_in.ADJECTIVES.get((kind, quality)):
        return holds(s, thing)
    if kind == "player" and s.kernel.ruleset.hooks("define", hooks.PLAYERS_WHO_ARE + quality):
        return things.nickname(s.state, thing) in (built_in.ask(s, hooks.PLAYERS_WHO_ARE + quality) or ())
    raise Gone


@closure.register
def _is(node: core.Is) -> Closure:
    what, kind, quality = closure(node.what), node.kind, node.quality

    def is_so(s: Scope) -> bool:
        found = what(s)
        return bool(found) and all(has_quality(s, thing, kind, quality) for thing in found)

    return is_so


@closure.register
def _among(node: core.Among) -> Closure:
    what, group = closure(node.what), closure(node.group)
    if node.group == core.NOBODY:
        return lambda s: what(s) in ((), "")

    def among(s: Scope) -> bool:
        found, others = members(what(s)), members(group(s))
        s.charge(STEPS, (len(found) + len(others)) // 4)
        if (leaver := s.context.firing.leaving) and (leaver,) in (found, others):
            return leavers.as_before(s, among)
        return bool(found) and set(map(folded, others)).issuperset(map(folded, found))

    return among


def _around(square: Thing) -> list[Thing]:
    if not square.name[1:].isdigit():
        return []
    column, row = ord(square.name[0]), int(square.name[1:])
    steps = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up]
    return [Thing(square.kind, f"{chr(column + across)}{row + up}") for across, up in steps]


@closure.register
def _next_to(node: core.NextTo) -> Closure:
    what, square, through = closure(node.what), closure(node.square), closure(node.through or core.NOBODY)

    def next_to(s: Scope) -> bool:
        found, edge, passable = what(s), list(square(s)), set(through(s))
        reached: set[Thing] = set()
        while edge:
            s.charge(STEPS, 8)
            new = [each for each in _around(edge.pop()) if each not in reached]
            reached.update(new)
            edge += [each for each in new if each in passable]
        return bool(found) and reached.issuperset(found)

    return next_to


def witnesses(s: Scope, node: core.Exists) -> tuple[Any, ...]:
    """Those of which it is true."""
    found = members(s.value(node.what))
    if node.condition is not None:
        holds = cached(node.condition)
        found = tuple([member for member in each_of(s, node.what, found) if holds(s)])
    if isinstance(node.what, core.Select):
        s.vars[node.what.variable] = found
    return found


@closure.register
def _exists(node: core.Exists) -> Closure:
    return lambda s: witnesses(s, node) not in ((), ("",))


@closure.register
def _every(node: core.Every) -> Closure:
    what, holds = closure(node.what), closure(node.condition)
    return lambda s: not [member for member in each_of(s, node.what, members(what(s))) if not holds(s)]


@closure.register
def _contains(node: core.Contains) -> Closure:
    text, part = closure(node.text), closure(node.part)

    def contains(s: Scope) -> bool:
        whole, wanted = (" ".join(text_of(s, each(s)).casefold().split()) for each in (text, part))
        if node.how == "contains the word":
            return f" {' '.join(words(wanted))} " in f" {' '.join(words(whole))} " and bool(words(wanted))
        if node.how == "contains":
            return wanted in whole
        return whole.startswith(wanted) if node.how == "begins with" else whole.endswith(wanted)

    return contains


@closure.register
def _did(node: core.Did) -> Closure:
    least = closure(node.least or core.Number(1))

    def did(s: Scope) -> bool:
        needed = min(max(0, -int(-least(s) // 1)), STEPS.most)
        found = history.during(s, node.act, node.window)
        if node.already:
            return [deed for _, deed in islice(found, 2)] not in ([], [s.occasion])
        return sum(1 for _ in islice(found, needed)) == needed

    return did


@closure.register
def _today(node: core.Today) -> Closure:
    def today(s: Scope) -> bool:
        date = datetime.fromtimestamp(s.context.now, UTC)
        return (
            node.weekday in (None, date.weekday()) and node.day in (None, date.day) and node.month in (None, date.month)
        )

    return today


@closure.register
def _would(node: core.Would) -> Closure:
    proposals, fits = closure(node.proposal), None if node.rules is None else history.fitter(node.rules)

    def changes(s: Scope, proposal: Thing) -> bool:
        def meant(rule: str) -> bool:
            return not fits or fits(s, (Thing("rule", rule),))

        if node.change == "enact":
            return any(verb == "enact" for verb, _ in built_in.rule_changes(s, proposal, meant))
        return any(verb == node.change and meant(rule) for verb, rule in built_in.rule_changes(s, proposal))

    def would(s: Scope) -> bool:
        found = proposals(s)
        return bool(found) and all(changes(s, proposal) for proposal in found)

    return would


@closure.register
def _in_public(node: core.InPublic) -> Closure:
    return lambda s: bool(s.context.message and s.context.message.public)


@closure.register
def _provided(node: core.Provided) -> Closure:
    return lambda s: bool(s.kernel.value(node.name))


@closure.register
def _not(node: core.Not) -> Closure:
    holds = closure(node.condition)
    return lambda s: not holds(s)


@closure.register
def _and(node: core.And) -> Closure:
    parts = [closure(part) for part in node.conditions]
    return lambda s: all(part(s) for part in parts)


@closure.register
def _or(node: core.Or) -> Closure:
    parts = [closure(part) for part in node.conditions]
    return lambda s: any(part(s) for part in parts)
