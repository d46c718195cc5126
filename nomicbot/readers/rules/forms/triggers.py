"""Sentences about what happens by itself, and about what is forbidden, owed or replaced."""

import re
from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.built_in import ONLY_BARRED
from nomicbot.meaning.language.effects import After, If
from nomicbot.meaning.language.hooks import VOTING
from nomicbot.meaning.language.phrases import LENGTH, PLAYER, PLAYERS, TIME, Act, Phrase, Select
from nomicbot.meaning.language.sentences import Sentence
from nomicbot.readers.rules.forms.acts import Use
from nomicbot.readers.rules.forms.amounts import UNIT, length, minute_of
from nomicbot.readers.rules.forms.declarations import Sentences
from nomicbot.readers.rules.forms.effects import THEN, governed, tested, until
from nomicbot.readers.rules.forms.events import (
    BARE_VERBS,
    BY,
    PASSIVES,
    Alternatives,
    alternatives,
    chosen,
    closing,
    doer,
)
from nomicbot.readers.rules.logic import among, asking_of_earlier, negated
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, Tree, form
from nomicbot.readers.rules.typed import Typed
from nomicbot.readers.rules.wordings import OWN_VERBS

_IF = "[[,] word=(if|unless) {condition}]"
_LIMITS = "[, &(once | twice | at most) {terms}]"
_OCCASION = "(when|whenever {event} | each time {event} | at {event:moment})"


def _for_each(s: Scope, forest: Forest, build: Callable[[Scope, Act], Sentence]) -> Sentences:
    """A sentence for each of the events or verbs that `or` joins."""
    start, count = s.copy(), 1
    found: list[Sentence] = []
    while len(found) < count:
        scope = start.copy() if found else s
        act, count = chosen(scope, forest, len(found))
        found.append(build(scope, act))
    return tuple(found)


def _limits(s: Scope, terms: Forest | None) -> tuple[core.Limit, ...]:
    found = s.read(terms) if terms else ()
    return found if all(isinstance(each, core.Limit) for each in found) else s.refuse("no limit", at=terms)


def _test(s: Scope, word: str, condition: Forest | None) -> Phrase | None:
    return tested(s, word, condition) if condition else None


def _awaited_result(found: core.Trigger) -> str:
    """A vote is heard of at the close, when its proposal is not yet adopted or rejected."""
    proposal = next(iter(found.event.arguments), None) if found.event.verb in VOTING else None
    if not isinstance(proposal, Select):
        return ""
    tests = [] if found.delay else [found.condition, *(it.condition for it in found.effects[:1] if isinstance(it, If))]
    asked = (
        it for it in (*proposal.where, *tests) if isinstance(it, p.Is) and it.what == p.Variable(proposal.variable)
    )
    return next((it.quality for it in asked if it.quality in ("adopted", "rejected")), "")


@form(
    "sentence",
    f"({_OCCASION} | {{delay:product}} after {{event}}) {_IF} {_LIMITS} {THEN} {{effects}}",
    example="When a proposal is adopted, if its author is rich: e gains 1 point",
)
def trigger(
    s: Scope, event: Forest, effects: Forest, delay: Forest | None = None, word: str = "",
    condition: Forest | None = None, terms: Forest | None = None,
) -> Sentences:  # fmt: skip
    def build(scope: Scope, act: Act) -> Sentence:
        wait = scope.node(delay, LENGTH) if delay else None
        test = _test(scope, word, condition)
        limits = _limits(scope, terms)
        # In `When X, if Y: A; otherwise: B`, the `if` is an effect.
        scope.cost -= bool(condition)
        found = core.Trigger(act, scope.read(effects), test, wait, limits)
        if result := _awaited_result(found):
            scope.refuse("no result yet", result, act.verb.removeprefix("vote "), at=event)
        return found if wait else asking_of_earlier(found)

    return _for_each(s, event, build)


@form(
    "sentence",
    f"when|whenever {{condition}} {_LIMITS} {THEN} {{effects}}",
    example="Whenever a player has at least 20 points: e wins the game",
    cost=3,
)
def whenever(s: Scope, condition: Forest, effects: Forest, terms: Forest | None = None) -> Sentences:
    test, limits = s.read(condition), _limits(s, terms)
    return (core.Whenever(test, s.read(effects), limits=limits),)


@form(
    "sentence",
    f"each ({{operand}} | {UNIT}) (:|, | &each) {{effects}}",
    example="Every 4 cycles: each player gains 1 point",
)
def repeating(s: Scope, effects: Forest, operand: Forest | None = None, unit: str = "") -> Sentences:
    if unit in ("cycle", "day", "week", "month"):
        return (core.Trigger(Act(f"{unit} starts"), s.read(effects)),)
    every = s.node(operand, LENGTH) if operand else length(s, unit).node
    if isinstance(every, p.Length) and isinstance(every.amount, p.Number) and every.amount.value <= 0:
        s.refuse("no time", at=operand)
    return (core.Repeating(every, s.read(effects)),)


@form(
    "sentence",
    "each|on ({days:weekday} ((, | [,] and) {days:weekday})* [at {figure} [utc]] | day at {figure} [utc]) (:|,)"
    " {effects}",
    example="Each Friday at 18:00: each Monk gains 1 point",
)
def weekly(s: Scope, days: tuple[int, ...], effects: Forest, figure: str = "0:00") -> Sentences:
    minute, done = minute_of(s, figure), s.read(effects)
    return tuple(core.Weekly(day, minute, done) for day in days or (None,))


@form(
    "sentence",
    f"{_OCCASION} {_IF} (,|:) {{who:others}} must {BARE_VERBS} (within {{period:sum}} | before|by {{time:sum}})"
    f" [[.|;|,] otherwise [:|,] {{effects}}]",
    example="When a proposal is distributed, each player must vote on it within 6 hours. Otherwise: e loses 4 points",
)
def duty(
    s: Scope, event: Forest, who: Forest, verbs: tuple[Forest, ...], word: str = "", condition: Forest | None = None,
    period: Forest | None = None, time: Forest | None = None, effects: Forest | None = None,
) -> Sentences:  # fmt: skip
    def build(scope: Scope, act: Act) -> Sentence:
        test = _test(scope, word, condition)
        typed = scope.subject(who, PLAYERS)
        owing = scope.selection(typed)
        member = Typed(p.Variable(owing.variable), PLAYER)
        with scope.having(members=scope.members), scope.unnoticed():
            scope.concerning(typed._replace(node=owing))
            acts = tuple(
                replace(scope.read(verb, Use("duty", member, borrows=verbs[-1])), subject=None) for verb in verbs
            )
        wait = scope.node(period, LENGTH) if period else until(scope, cast(Forest, time))
        with scope.enclosed(member):
            return core.Duty(act, owing, acts, wait, test, governed(scope, effects) if effects else ())

    return _for_each(s, event, build)


@form("sentence", "on|at {time:atom} (:|,) {effects}", example="On 1 January 2030 at 06:00: each player gains 1 point")
def on_a_date(s: Scope, time: Forest, effects: Forest) -> Sentences:
    when = s.node(time, TIME)
    if not isinstance(when, p.Date):
        s.refuse("no date", at=time)
    wait = After(p.Arithmetic("minus", when, p.Clock("now")), s.read(effects))
    return (core.Trigger(Act("enact", None, (p.ThisRule(),)), (wait,), p.Compare(p.Clock("now"), "<=", when)),)


# Bars, terms on a verb that exists, and `instead`

_CANNOT = "can|must not|never"


@form("forbidden", f"{{doer}} {_CANNOT} {BARE_VERBS}", example="a Monk cannot vote")
@form("possible", f"{{doer}} can {BARE_VERBS}", example="a person can join")
@form("imagined", f"{{doer}} would {BARE_VERBS}", example="a Monk would gain points")
def barred(s: Scope, doer: Forest, verbs: tuple[Forest, ...]) -> Alternatives:
    return alternatives("bar", doer, verbs)


@form("forbidden", f"{{others}} {_CANNOT} be {PASSIVES} {BY}", example="a proposal cannot be distributed")
@form("possible", f"{{others}} can be {PASSIVES} {BY}", example="a case can be judged")
@form("imagined", f"{{others}} would be {PASSIVES} {BY}", example="a Monk would be paid")
def barred_passive(s: Scope, others: Forest, verbs: tuple[Forest, ...], by: Forest | None = None) -> Alternatives:
    return alternatives("bar", others, verbs, passive=True, by=by)


@form("forbidden", f"{{who:others}} {_CANNOT} be {{standing}}", example="a Monk cannot be the Chair", cost=2)
def cannot_be(s: Scope, who: Forest, standing: Forest) -> Alternatives:
    def read(scope: Scope) -> Act:
        subject = doer(scope, who, "bar")
        return Act("become", subject.node, about=scope.read(standing, Use("bar", subject)))

    return [read]


@form("forbidden", f"[voting on] {{others}} {_CANNOT} close", example="proposal 3 cannot close")
def cannot_close(s: Scope, others: Forest) -> Alternatives:
    return closing(s, others)


@form("forbidden", f"(no {{things:counted}} | nobody | no one) can {BARE_VERBS}", example="no Monk can vote")
def nobody_can(s: Scope, verbs: tuple[Forest, ...], things: Forest | None = None) -> Alternatives:
    def read(scope: Scope, verb: Forest) -> Act:
        found = scope.read(things) if things else Select(scope.variable(), "player")
        scope.introduce(Typed(p.Variable(found.variable), p.Type(found.kind)))
        return cast(Act, scope.read(verb, Use("bar", Typed(found, p.Type(found.kind)), borrows=verbs[-1])))

    return [lambda scope, verb=verb: read(scope, verb) for verb in verbs]  # type: ignore[misc]


@form(
    "sentence",
    "{forbidden} [[,] word=(if|unless|while|when|until) {condition}]",
    example="A player cannot vote unless e is rich",
)
def bar(s: Scope, forbidden: Forest, word: str = "", condition: Forest | None = None) -> Sentences:
    word = "unless" if word == "until" else word
    return _for_each(s, forbidden, lambda scope, act: core.Bar(act, _test(scope, word, condition)))


@form(
    "sentence", f"{{forbidden}} [,] except to {BARE_VERBS} {_IF}", example="A Monk cannot act, except to vote or leave"
)
def bar_all_but(
    s: Scope, forbidden: Forest, verbs: tuple[Forest, ...], word: str = "", condition: Forest | None = None
) -> Sentences:
    trees = [tree for verb in verbs for tree in verb.trees if isinstance(tree, Tree)]
    act = chosen(s, forbidden, 0)[0]
    given = [s.written(forest) for tree in trees for _, forest in tree.parts["slots"]]
    if act.verb != "act" or not all(re.fullmatch(r"(an?|another|some) \w+", words) for words in given):
        s.refuse("no exception")
    return (core.Bar(act, _test(s, word, condition), tuple(dict.fromkeys(tree.parts["verb"].key for tree in trees))),)


@form("sentence", "only &(<doer> can) {possible}", example="Only a Monk can submit a proposal")
def only_some(s: Scope, possible: Forest) -> Sentences:
    def build(scope: Scope, act: Act) -> Sentence:
        anyone = Select(scope.variable(), "player")
        if not act.subject or " can be " in scope.written(possible):
            scope.refuse("wrong doer", act.verb, "a player")
        return core.Bar(replace(act, subject=anyone), negated(among(p.Variable(anyone.variable), act.subject)))

    return _for_each(s, possible, build)


@form("sentence", "{possible} [,] only {terms}", example="A person can join only with 1 support")
def only(s: Scope, possible: Forest, terms: Forest) -> Sentences:
    def build(scope: Scope, act: Act) -> Sentence:
        found = scope.read(terms)
        if act.verb in ONLY_BARRED or (act.verb in OWN_VERBS and OWN_VERBS[act.verb].subject != "player"):
            # Nobody announces these, so there is no one to pay, count or move a motion.
            if len(found) > 1 or not isinstance(found[0], core.Requirement):
                scope.refuse("no terms", OWN_VERBS[act.verb].words, at=terms)
            return core.Bar(act, negated(found[0].condition))
        return core.Only(act, found)

    found = _for_each(s, possible, build)
    # `can dig or fish only 3 times` is one allowance.
    tally = " or ".join(each.act.verb for each in found if isinstance(each, core.Only)) * (len(found) > 1)
    return p.rewrite(found, lambda node: replace(node, tally=tally) if isinstance(node, core.Limit) else node)


@form("sentence", "{possible} [,] only (publicly | in public)", example="A Monk can vote on a proposal only in public")
def only_in_public(s: Scope, possible: Forest) -> Sentences:
    def build(scope: Scope, act: Act) -> Sentence:
        if act.verb in OWN_VERBS and OWN_VERBS[act.verb].subject != "player":
            scope.refuse("no terms", OWN_VERBS[act.verb].words)
        return core.Bar(act, p.Not(p.InPublic()))

    return _for_each(s, possible, build)


@form(
    "sentence",
    f"when|whenever|if {{imagined}} {_IF} [,|:] instead [:|,] {{effects}}",
    example="When a Monk would gain points, instead: e gains 1 Hat",
)
def instead(s: Scope, imagined: Forest, effects: Forest, word: str = "", condition: Forest | None = None) -> Sentences:
    def build(scope: Scope, act: Act) -> Sentence:
        if act.verb in ONLY_BARRED:
            scope.refuse("not replaced", OWN_VERBS[act.verb].words)
        test = _test(scope, word, condition)
        return core.Instead(act, scope.read(effects), test)

    return _for_each(s, imagined, build)
