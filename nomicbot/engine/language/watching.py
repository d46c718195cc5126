"""`Whenever`, and becoming or ceasing to be what an adjective says. Each is looked at only if what it reads changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from nomicbot.engine import holdings
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.compiled import digest_of
from nomicbot.engine.declared import Declared, declared
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import built_in, events, limits, things
from nomicbot.engine.language.conditions import witnesses
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import STORED, Scope, attempt
from nomicbot.engine.language.values import Thing, alone, pack, unpack
from nomicbot.engine.ruleset import HOOKED, Ruleset, in_force
from nomicbot.engine.state import Event, State
from nomicbot.meaning.language import phrases as core
from nomicbot.meaning.language.hooks import VOTING
from nomicbot.meaning.language.sentences import Whenever

Input = tuple[str, str]
_ANYTHING: Input = ("", "")
"""What is read by a condition that can change with no event, such as one that tells the time."""
_UPSETTING = frozenset({"player", kinds.THING, kinds.COINED})
_FIXED = frozenset({"nickname", "number", "title", "text", "author", "statement", "invoker", "Judge", "verdict"})
_ADJECTIVES = "adjectives"


def _inputs(names: Declared, part: object, seen: set[object]) -> Iterator[Input]:
    for node in core.walk(part):
        inner: Any = None
        match node:
            case core.Holding(asset):
                yield "asset", holdings.plural(asset)
            case core.Property(name=name) | core.Value(name):
                key = getattr(node, "kind", ""), name
                inner = names.formulas.get(key) or names.stored.get(key)
                yield ("property", name) if inner or name in _FIXED or name in names.grids else _ANYTHING
            case core.Is(_, quality, kind):
                inner = names.adjectives.get((kind, quality))
                by_code = kind == "player" and (kind, quality) not in names.statuses
                unsteady = not inner and (quality in ("passes", "quorate") or kind == "office" or by_code)
                yield _ANYTHING if unsteady else ("status", things.status_key(kind, quality))
            case core.Act(verb):
                yield from [("deed", "vote on"), ("kind", "proposal")] if verb in VOTING else [("deed", verb)]
            case core.Current("cycle" | "week" as period):
                yield "deed", f"{period} starts"
            case core.Clock("cycle number" | "week number" as reading):
                yield "deed", reading.replace("number", "starts")
            case (
                core.Clock()
                | core.Today()
                | core.Current()
                | core.Previous()
                | core.Last()
                | core.Would()
                | core.Provided()
            ):
                yield _ANYTHING
            case (
                core.Dice()
                | core.Pick()
                | core.RandomNumber()
                | core.Select(random=True)
                | core.Select(kind="Rack")
                | core.Held()
            ):
                yield _ANYTHING
        if (kind := getattr(node, "kind", "")) in ("proposal", "case", "rule"):
            yield "kind", kind
        if inner and inner not in seen:
            seen.add(inner)
            yield from _inputs(names, inner, seen)


def _changed(event: Event) -> Input:
    kind, key, name, _, new, _ = event
    if kind in ("holdings", kinds.BELONGINGS) or (kind == kinds.PROPERTY and name.startswith(things.REMAINDER)):
        return "asset", name.removeprefix(things.REMAINDER)
    if kind == kinds.HISTORY:
        return "deed", "vote on" if new[2] in VOTING else new[2]
    if kind in (kinds.BALLOTS, "withheld"):
        return "kind", "proposal"
    return ("property", name) if kind == kinds.PROPERTY else ("status", key) if kind == kinds.STATUS else ("kind", kind)


def _changes_mechanics(state: State, event: Event) -> bool:
    return state.get("rule", event.key, "status") in HOOKED or (event.name == "status" and event.old in HOOKED)


def those_who_are(kind: str, quality: str) -> core.Select:
    return core.Select("it", kind, (core.Is(core.Variable("it"), quality, kind),))


def adjectives_named(names: Declared, name: str) -> list[tuple[str, str]]:
    return [key for key in (*names.adjectives, *built_in.ADJECTIVES) if key[1] == name]


class Watchers:
    """Each is a rule with either a `Whenever`, or the description of those whom an adjective fits."""

    def __init__(self, ruleset: Ruleset, names: Declared) -> None:
        adjectives = {
            key: hook.rule
            for hook in ruleset.hooks("on", "qualities")
            for node in core.walk(hook.sentence)
            if isinstance(node, core.Act) and node.verb in ("become", "cease")
            for key in adjectives_named(names, node.about)
        }
        self.all: list[tuple[int, Any]] = [(rule, those_who_are(*key)) for key, rule in adjectives.items()]
        self.adjectives = {"/".join(key) for key in adjectives}
        self.all += [(hook.rule, hook) for hook in ruleset.hooks("on", "watch")]
        self._by_input: dict[Input, list[int]] = defaultdict(list)
        for place, (_, watcher) in enumerate(self.all):
            sentence = watcher.sentence if isinstance(watcher, Hook) else None
            for each in set(_inputs(names, getattr(sentence, "condition", watcher), set())):
                self._by_input[each].append(place)

    def concerned(self, state: State, changes: Iterable[Event]) -> list[tuple[int, Any]]:
        inputs = {_ANYTHING}
        for event in changes if self.all else ():
            if event.kind in _UPSETTING or (event.kind == "rule" and _changes_mechanics(state, event)):
                return self.all
            inputs.add(_changed(event))
        return [self.all[place] for place in sorted({at for each in inputs for at in self._by_input.get(each, ())})]


_recent = lru_cache(8)(Watchers)


def _watchers(state: State) -> Watchers:
    return _recent(in_force(state), declared(state))


def forget_unwatched(state: State) -> None:
    for name in sorted(state.object(kinds.WATCH, _ADJECTIVES).keys() - state.derived("rule", _watchers).adjectives):
        state.set(kinds.WATCH, _ADJECTIVES, name, None)


def _swap(s: Scope, key: str, name: str, found: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """Keep what is true now, and return what was true at the last look, if there was one."""
    old, new = s.state.get(kinds.WATCH, key, name), pack(found)
    if old != new:
        s.charge(STORED, 50 + 4 * len(new))
        s.state.set(kinds.WATCH, key, name, new)
    return None if old is None else found if old == new else tuple(unpack(old))


def _look_at_adjective(what: Any, s: Scope) -> None:
    quality = what.where[0].quality
    now = s.value(what)
    if (before := _swap(s, _ADJECTIVES, f"{what.kind}/{quality}", now)) is not None:
        for verb, these, those in (("cease", before, set(now)), ("become", now, set(before))):
            for thing in these:
                if thing not in those and things.exists(s, thing):
                    events.note(s.kernel, Deed(verb, thing, about=quality))


@lru_cache(4096)
def _each(condition: core.Phrase) -> core.Exists | None:
    """The condition as one about each of some things, if it is."""
    first, *rest = condition.conditions if isinstance(condition, core.And) else (condition,)
    if not (isinstance(first, core.Exists) and isinstance(first.what, core.Select)):
        return None
    return core.Exists(first.what, core.And((*filter(None, [first.condition]), *rest)))


def _newly_true(sentence: Whenever, s: Scope) -> list[Any]:
    each = _each(sentence.condition)
    now = witnesses(s, each) if each else (True,) * bool(s.value(sentence.condition))
    before = _swap(s, str(s.rule), digest_of(sentence), now)
    if before is None and sentence.changes:
        return []
    known = set(before or ())
    return [member for member in now if member not in known]


def _fire(sentence: Whenever, member: Any, s: Scope) -> None:
    # The condition is read again for the names that it gives.
    if each := _each(sentence.condition):
        assert isinstance(each.what, core.Select) and each.condition
        s.vars[each.what.variable], s.member = alone(member), getattr(member, "name", "")
        s.value(core.And(each.what.where))
    s.value(each.condition if each and each.condition else sentence.condition)
    limits.count(s, sentence.limits, digest_of(sentence), member if type(member) is Thing else None)
    s.run(sentence.effects)


def look_at(kernel: Kernel, hook: Hook) -> None:
    sentence = hook.sentence
    assert isinstance(sentence, Whenever)
    if hook.rule in kernel.ruleset:
        for member in attempt(Scope(kernel, hook.rule), partial(_newly_true, sentence)) or ():
            events.happen(kernel, hook.rule, sentence, partial(_fire, sentence, member))


def look(kernel: Kernel, since: int) -> None:
    """At all that the events since then can have changed. What has turned true is left pending."""
    for rule, watcher in kernel.state.derived("rule", _watchers).concerned(kernel.state, kernel.state.trail[since:]):
        if isinstance(watcher, Hook):
            events.later(kernel, partial(look_at, kernel, watcher))
        else:
            attempt(Scope(kernel, rule), partial(_look_at_adjective, watcher))
