"""Effects. Within one, whom it concerns and each one's amount are worked out before anything changes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import belongings, elections, events, procedure, terms, things, timers, verbs, voting
from nomicbot.engine.language.amounts import show, text_of
from nomicbot.engine.language.descriptions import each_of, ordered, property_of
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import DEED, STEPS, STORED, Closure, Futile, Scope, Stopped, attempt, closure
from nomicbot.engine.language.values import GAME, Thing, alone, folded, members
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language import effects as core
from nomicbot.meaning.language.hooks import OWN_VERBS
from nomicbot.meaning.language.phrases import Act, Compare, Dice, Held, Holding, Number, Phrase, Property, Value


def _arguments(s: Scope, phrases: Sequence[Phrase | None], lists: Sequence[bool]) -> Iterator[tuple[Any, ...]]:
    """For each member of each argument that is not a list."""
    if not phrases:
        yield ()
        return
    value = None if phrases[0] is None else s.value(phrases[0])
    several = phrases[0] is not None and type(value) is tuple and not (lists and lists[0])
    for each in map(alone, each_of(s, phrases[0], value)) if several and phrases[0] and value is not None else [value]:
        for rest in _arguments(s, phrases[1:], lists[1:]):
            s.charge(STEPS, 2)
            yield each, *rest


def _deeds(s: Scope, act: Act, lists: Sequence[bool]) -> list[Deed]:
    subjects = each_of(s, act.subject, members(s.value(act.subject))) if act.subject else [None]
    return [
        Deed(act.verb, subject, given, act.about)
        for subject in subjects
        for given in _arguments(s, act.arguments, lists)
    ]


@closure.register
def _do(node: core.Do) -> Closure:
    own = OWN_VERBS.get(node.act.verb)

    def do(s: Scope) -> None:
        hooks = () if own else s.kernel.ruleset.hooks("on", f"do {node.act.verb}")
        verb = getattr(hooks[0].sentence, "verb", None) if hooks else own
        deeds = _deeds(s, node.act, [each.type.many for each in verb.parameters] if verb else [])
        insists, s.insists = s.insists, s.insists and len(deeds) == 1
        s.peers = tuple(deed.subject for deed in deeds) if node.act.verb == "become" else ()
        for deed in deeds:
            verbs.perform(s, deed)
        s.insists, s.peers = insists, ()

    return do


def _places(s: Scope, place: core.Place) -> list[Property | Value | Holding]:
    return [Holding(it.name, place.of) for it in s.value(place.currency)] if isinstance(place, Held) else [place]


def _read(s: Scope, place: Property | Value | Holding, owner: Thing) -> Any:
    if isinstance(place, Holding):
        return things.balance(s.state, owner, place.asset)
    return property_of(s, owner.kind, place.name, (owner,))


def _write_own(s: Scope, owner: Thing, name: str, value: Any) -> None:
    if name in ("title", "text"):
        voting.reword(s, owner, name, text_of(s, value))
    elif name == "verdict":
        procedure.set_verdict(s, owner, value) if value else verbs.perform(s, Deed("reopen", None, ((owner,),)))
    elif name == "Judge":
        for judge in value[:1]:
            verbs.perform(s, Deed("select", None, ((judge,), (owner,))))
    else:
        holders = [Thing("player", person) for person in things.holders(s.state, "player", owner.name)]
        for player in value[:1] or holders:
            verbs.perform(s, Deed("become" if value else "cease", player, about=owner.name))


def _write(s: Scope, place: Property | Value | Holding, owner: Thing, value: Any) -> None:
    s.charge(STEPS, DEED // 5)
    if isinstance(place, Holding):
        if things.exists(s, owner):
            s.charge(STORED, 50)
            things.hold(s.state, owner, place.asset, things.kept_amount(s.declared, place.asset, value or 0))
    elif (owner.kind, place.name) in built_in.SETTABLE:
        verbs.tolerate(s, partial(_write_own, s, owner, place.name, value))
    else:
        # A change is in no history, since most concern no rule.
        heard = s.kernel.ruleset.hooks("on", "when change")
        before = _read(s, place, owner) if heard else None
        things.write(s, owner, things.stored(s, owner.kind, place.name), value)
        if heard and _read(s, place, owner) != before:
            events.set_off(s.kernel, Deed("change", None, () if owner == GAME else ((owner,),), place.name))


def _change(place: core.Place, phrase: Phrase, combine: Any = None) -> Closure:
    """`combine` makes the new value from the old one and the phrase's."""
    evaluate = closure(phrase)

    def change(s: Scope) -> None:
        owners = [GAME] if isinstance(place, Value) else each_of(s, place.of, members(s.value(place.of)))
        for owner, it, value in [(owner, it, evaluate(s)) for owner in owners for it in _places(s, place)]:
            _write(s, it, owner, combine(_read(s, it, owner), value) if combine else value)

    return change


@closure.register
def _set(node: core.Set) -> Closure:
    return _change(node.place, node.value)


@closure.register
def _increase(node: core.Increase) -> Closure:
    return _change(node.place, node.by, lambda old, by: old - (by or 0) if node.decrease else old + (by or 0))


@closure.register
def _add(node: core.Add) -> Closure:
    """A list holds nothing twice. What is added to its front moves there, and what is added to its end does not."""
    return _change(node.to, node.what, lambda old, new: (*members(new), *old) if node.front else (*old, *members(new)))


@closure.register
def _remove(node: core.Remove) -> Closure:
    def without(old: tuple[Any, ...], unwanted: Any) -> tuple[Any, ...]:
        gone = set(map(folded, members(unwanted)))
        return tuple(member for member in old if folded(member) not in gone)

    return _change(node.out_of, node.what, without)


@closure.register
def _create(node: core.Create) -> Closure:
    def create(s: Scope) -> None:
        values = [(things.stored(s, node.kind, name), s.value(phrase)) for name, phrase in node.properties]
        s.vars[node.variable] = (thing := things.create(s, node.kind),)
        for stored, value in values:
            things.write(s, thing, stored, value)
        for stored, _ in things.declared_for(s.state, thing):
            things.begin(s, thing, stored)
        events.note(s.kernel, Deed("create", None, ((thing,),)))

    return create


def _forget(kernel: Kernel, rule: int, thing: Thing) -> None:
    attempt(Scope(kernel, rule), partial(belongings.strip, thing=thing))


def _destroy_one(s: Scope, thing: Thing) -> None:
    if thing.kind in built_in.KINDS:
        raise Futile(f"{things.name_of(s.state, thing)} cannot be destroyed")
    s.charge(STORED, 100)
    if things.exists(s, thing):
        s.state.set(kinds.THING, thing.key, "exists", False)
        events.note(s.kernel, deed := Deed("destroy", None, ((thing,),)))
        if events.listeners(s.kernel, "when", deed):
            # Its triggers can still read its properties.
            events.later(s.kernel, partial(_forget, s.kernel, s.rule, thing))
        else:
            belongings.strip(s, thing)


@closure.register
def _destroy(node: core.Destroy) -> Closure:
    def destroy(s: Scope) -> None:
        for thing in members(s.value(node.what)):
            verbs.tolerate(s, partial(_destroy_one, s, thing))

    return destroy


@closure.register
def _forfeit(node: core.Forfeit) -> Closure:
    def forfeit(s: Scope) -> None:
        for owner in each_of(s, node.who, members(s.value(node.who))):
            payees = [(each,) for each in members(s.value(node.to))[:1]] if node.to else []
            for asset in s.state.keys("asset") if payees or not node.to else ():
                s.charge(STEPS, 1)
                if (held := things.balance(s.state, owner, asset)) > 0:
                    verbs.perform(s, Deed("pay" if payees else "lose", owner, (*payees, held), asset))

    return forfeit


@closure.register
def _announce(node: core.Announce) -> Closure:
    return lambda s: s.announce(text_of(s, s.value(node.text)))


@closure.register
def _tell(node: core.Tell) -> Closure:
    def tell(s: Scope) -> None:
        for player in each_of(s, node.who, members(s.value(node.who))):
            if player.kind == "player":
                s.announce(text_of(s, s.value(node.text)), things.nickname(s.state, player))

    return tell


@closure.register
def _elect(node: core.Elect) -> Closure:
    def elect(s: Scope) -> None:
        for office in [each.name for each in members(s.value(node.which))] if node.which else [node.office]:
            verbs.tolerate(s, partial(elections.call, s, office))

    return elect


@closure.register
def _let(node: core.Let) -> Closure:
    return lambda s: s.vars.update({node.variable: s.value(node.value)})


@closure.register
def _for_each(node: core.ForEach) -> Closure:
    def for_each(s: Scope) -> None:
        found = members(s.value(node.what))
        if node.order:
            found = tuple(member for _, member in ordered(s, node.what, found, node.order))
        insists, s.insists = s.insists, False
        for _ in each_of(s, node.what, found):
            s.run(node.effects)
        s.insists = insists

    return for_each


@closure.register
def _if(node: core.If) -> Closure:
    def branch(s: Scope) -> None:
        holds = s.value(node.condition)
        if outcome := outcomes[bool(holds)]:
            show(s, outcome)
        s.run(node.then if holds else node.otherwise)

    match node.condition:
        case Compare(Dice(1, 100), "<=", Number(chance)):
            outcomes = f"The {chance}% chance missed: it needs {chance} or less.", f"The {chance}% chance came up."
        case Compare(Dice()):
            outcomes = "That roll missed." * (not node.otherwise), ""
        case _:
            outcomes = "", ""
    return branch


@closure.register
def _after(node: core.After) -> Closure:
    return lambda s: timers.delay(s, node.length, node.effects)


@closure.register
def _repeat(node: core.Repeat) -> Closure:
    def repeat(s: Scope) -> None:
        for _ in range(int(s.value(node.times) or 0)):
            s.charge(STEPS, 1)
            s.run(node.effects)

    return repeat


@closure.register
def _require(node: core.Require) -> Closure:
    def require(s: Scope) -> None:
        if not s.value(node.condition):
            raise terms.unmet(node.says, node.condition, s) if s.strict else Stopped

    return require
