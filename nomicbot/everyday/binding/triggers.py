"""Statements of what happens by itself."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from nomicbot.everyday.binding.acts import (
    VAGUE_PRONOUN,
    Act,
    Statement,
    conditions_in,
    extended,
    has_any,
    of_kind,
    split_conditions,
)
from nomicbot.everyday.clauses import (
    Change,
    Clause,
    Deed,
    Finish,
    Gain,
    Give,
    Leave,
    Quota,
    Roster,
    Set,
    Span,
    Spend,
    Take,
    Trigger,
    Victory,
    changes_of,
)
from nomicbot.everyday.drafts import (
    ANNOUNCED,
    EVERY,
    EXISTING,
    FIRST,
    FIRST_EACH,
    IF_ANY,
    IS,
    MUST,
    ONLY_IF,
    OR,
    OR_EVENT,
    THEN,
    TO,
    UNTIL_CLOSED,
    UNTIL_RESOLVED,
    VACANT,
    WHEN,
    WHILE_OPEN,
    WHILE_PENDING,
    YOU,
    Event,
    Faculty,
    Price,
)
from nomicbot.everyday.grammar.doings import done_by
from nomicbot.everyday.grammar.players import OTHER, tests_of
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import (
    ACTOR,
    EACH,
    PRONOUN,
    SOME,
    TARGET,
    Condition,
    Exists,
    Extreme,
    Holding,
    Holds,
    Number,
    Who,
    find,
    narrowed,
    negated,
    rewrite,
)

NO_TIME = "it does not say when this happens"
WIN = Finish("win")
_FOR_POWERS = (OR, TO, ANNOUNCED, VACANT, WHILE_OPEN, WHILE_PENDING, UNTIL_CLOSED, UNTIL_RESOLVED)
CALENDAR = ("cycle start", "cycle end", "day start", "day end", "week start", "week end", "enacted", "always")


def _merged(one: Event, other: Event) -> Event:
    if one.loose != other.loose and one.name.split()[0] == other.name.split()[0]:
        return other if one.loose else one
    if other.name == "so" and other.player == ACTOR:
        return one
    names = {one.name, other.name}
    if names in ({"resolved", "adopted"}, {"resolved", "rejected"}):
        names.remove("resolved")
    if one.player and other.player and not other.named and not other.player.tests:
        other = replace(other, player=None) if one.player.role == other.player.role else other
    if one.player == other.player == ACTOR and len(names) == 1 and one.about == other.about:
        return replace(one, named=one.named or other.named, conditions=one.conditions + other.conditions)
    if len(names) > 1 or (one.player and other.player):
        raise Unclear("it names two different times")
    main = one if one.player else other
    return replace(main, name=names.pop(), conditions=one.conditions + other.conditions)


def _events(items: list[Any]) -> tuple[list[Event], list[Quota]]:
    """The events, any of which will do, and the limits on how often."""
    events, quotas = of_kind(Event, items), of_kind(Quota, items)
    if has_any(items, FIRST, FIRST_EACH):
        loose = [event for event in events if event.loose]
        events = [event for event in events if not event.loose]
        period = loose[0].name.split()[0] if loose else "game"
        quotas.append(Quota(1, period, shared=FIRST in items))  # type: ignore[arg-type]
    if OR_EVENT in items:
        if items.count(OR_EVENT) != len(events) - 1:
            raise Unclear("it names two different times")
        return events, quotas
    while len(events) > 1:
        events[:2] = [_merged(*events[:2])]
    if len(quotas) == 1 and quotas[0] in (Quota(1, "cycle"), Quota(1, "day"), Quota(1, "week")):
        if not events:
            return [Event(f"{quotas[0].period} start")], []  # type: ignore[arg-type]
        if events[0].name.startswith(quotas[0].period):
            return events, []
    return events, quotas


def _groups(statement: Statement) -> list[tuple[list[Any], list[Act]]]:
    """Runs of acts that share a time, which is either in front of them all or after the last of each run."""
    groups: list[tuple[list[Any], list[Act]]] = []
    run: list[Act] = []
    timed = [act for act in statement.acts if of_kind(Event, act.trailing) or WHEN in act.trailing]
    each_has_own = len(timed) == len(statement.acts) and not of_kind(Event, statement.fronted)
    for act in statement.acts:
        run.append(act)
        if each_has_own or of_kind(Event, act.trailing):
            groups.append(([item for act in run for item in act.adjuncts], run))
            run = []
    if run and groups:
        if len(groups) > 1 or run[0].new_subject or len(of_kind(Event, statement.fronted)) > 0:
            raise Unclear("it is not certain when each part happens")
        groups[0] = ([*groups[0][0], *(item for act in run for item in act.adjuncts)], groups[0][1] + run)
    return groups or [([item for act in run for item in act.adjuncts], run)]


def _other_player(change: Change, actor: Who | None, who: Who) -> Change:
    if isinstance(change, Spend):
        return Gain(change.asset, change.amount, loss=True)
    if not isinstance(change, Give):
        return change
    other = change.other
    if other == PRONOUN and actor and who.role != "actor":
        return replace(change, other=actor)
    if other.role in ("some", "e"):
        raise Unclear("it does not say which player is meant")
    # Nobody gives to emself, so "each other player" needs no more saying.
    return replace(change, other=replace(other, tests=tuple(test for test in other.tests if test != OTHER)))


def _subject(act: Act, actor: Who | None, deeds: list[Deed]) -> Who:
    who = act.who
    if who == PRONOUN:
        choices = {deed.who.role if deed.who.role != "each" else deed.who for deed in deeds} | (
            {"actor"} if actor else set()
        )
        if len(choices) != 1:
            raise Unclear(VAGUE_PRONOUN)
        return actor or deeds[-1].who
    if who.role == "some":
        if actor and not set(who.tests) - {OTHER}:
            raise Unclear("it does not say which player is meant")
        who = replace(who, role="each")
    if OTHER in who.tests and deeds and deeds[-1].who.role != "actor":
        if actor or deeds[1:] or deeds[0].who.random:
            raise Unclear('it is not certain whom "other" leaves out')
        who = replace(who, tests=tuple(negated(*tests_of(deeds[0].who)) if t == OTHER else t for t in who.tests))
    return who


def deeds_of(acts: list[Act], actor: Who | None, earlier: tuple[Deed, ...] = ()) -> tuple[Deed, ...]:
    deeds, who = list(earlier), EACH
    for place, act in enumerate(acts):
        if isinstance(act.change, Faculty) or has_any(act.adjuncts, *_FOR_POWERS) or of_kind(Price, act.adjuncts):
            raise Unclear("it asks a player to act, which the bot cannot do for em")
        if not place or act.new_subject or act.who != acts[place - 1].who:
            who = _subject(act, actor, deeds)
            shared = act.leading
        elif conditions_in(act.trailing) and not conditions_in(acts[place - 1].trailing):
            raise Unclear("it is not certain how much of it the condition governs")
        tests, conditions = split_conditions(shared + act.trailing)
        if tests and actor and who.role != "actor":
            raise Unclear(VAGUE_PRONOUN)
        later = THEN in act.adjuncts or (bool(deeds) and isinstance(act.change, Finish) and who != deeds[-1].who)
        change = _other_player(act.change, actor, who)
        deeds = extended(deeds, Deed(narrowed(who, *tests), (change,), tuple(conditions), later and bool(deeds)))
    return tuple(deeds)


def _with_subject(acts: list[Act], old: Who, new: Who) -> list[Act]:
    return [dataclasses.replace(act, who=new) if act.who == old else act for act in acts]


def _actors(event: Event, fronted: list[Any], acts: list[Act]) -> tuple[Who | None, list[Condition], list[Act]]:
    """The players whom the sentence's pronouns mean, the conditions left over, and the acts with pronouns in place."""
    tests, conditions = split_conditions(fronted)
    subject = acts[0].who if acts else PRONOUN
    # "You" is not the subject by another name, as "e" can be.
    if event.player and not event.named and subject != PRONOUN and YOU not in fronted:
        event = done_by(subject, event) or event
        acts = _with_subject(acts, subject, PRONOUN)
    if event.player:
        alike = [act for act in acts[EVERY in fronted :] if act.who.tests == event.player.tests]
        if event.named and event.player.tests and alike:
            raise Unclear("it is not certain whether it means that player or all such players")
        return narrowed(event.player, *tests), conditions, acts
    if subject != PRONOUN:
        if not tests:
            return None, conditions, acts
        return None, conditions, _with_subject(acts, subject, narrowed(subject, *tests))
    named = [condition for condition in conditions if isinstance(condition, Exists)]
    if len(named) == 1:
        conditions.remove(named[0])
        who = named[0].who
        return narrowed(replace(who, role="each") if who.role == "some" else who, *tests), conditions, acts
    if YOU in fronted and (tests or event.name in CALENDAR):
        return None, conditions, _with_subject(acts, PRONOUN, Who("each", tuple(tests)))
    raise Unclear(VAGUE_PRONOUN)


def _folded(trigger: Trigger) -> Trigger:
    """Where only the actors are affected, they are affected together."""
    actors, deeds = trigger.actors, trigger.deeds
    if not actors or actors.role == "actor" or trigger.quotas or not deeds:
        return trigger
    if any(deed.who.role != "actor" for deed in deeds) or sum(who.role == "actor" for who in find(Who, deeds)) > len(
        deeds
    ):
        return trigger
    return replace(trigger, actors=None, deeds=tuple(replace(d, who=narrowed(actors, *d.who.tests)) for d in deeds))


def _settles(change: Change, tests: list[Holds]) -> bool:
    """Whether the change ends what called for it, so that it cannot go on for ever."""
    match change:
        case Gain(asset, amount, True):
            return Holds(asset, ">=", amount) in tests
        case Set(asset):
            return any(test.asset == asset for test in tests)
    return isinstance(change, Finish)


def _standing(trigger: Trigger, marks: list[Any]) -> Clause:
    """With no time given, it happens as soon as somebody qualifies."""
    who = trigger.actors or (trigger.deeds[0].who if trigger.deeds else EACH)
    tests, changes = of_kind(Holds, who.tests), changes_of(trigger)
    timed = bool(find(Span, changes))
    match changes:
        case [Take(status, term=None)] if (
            who.tests and not who.random and not trigger.conditions and not trigger.deeds[0].conditions
        ):
            if IS in marks or find(Extreme, who):
                return Roster(status, who)
    if not tests or who.random or (len(trigger.deeds) > 1 and not trigger.actors):
        raise Unclear(NO_TIME)
    settled = any(_settles(change, tests) for change in changes)
    if settled or (not timed and all(isinstance(change, Take | Leave) for change in changes)):
        return trigger
    if WHEN not in marks or len(tests) > 1:
        raise Unclear("it does not say how often this happens")
    deeds = trigger.deeds if trigger.actors else (replace(trigger.deeds[0], who=ACTOR),)
    actors = Who("actor", tuple(test for test in who.tests if test != tests[0]))
    return replace(trigger, event="crossed", actors=actors, deeds=deeds, about=tests[0])


def limited(trigger: Trigger, quota: Quota) -> Trigger:
    if quota.total:
        match changes_of(trigger):
            case [Gain(amount=Number(each))] if each > 0 and quota.most % each == 0:
                quota = replace(quota, most=quota.most // each, total=False)
            case _:
                raise Unclear("the bot cannot tell how much of the award the limit leaves")
    actors = trigger.actors or (trigger.deeds[0].who if len(trigger.deeds) == 1 else None)
    if not actors or quota.period in ("time", "proposal") or trigger.event in CALENDAR:
        raise Unclear("it is not certain what the limit counts")
    if quota.shared and (trigger.event == "voted" or actors.role == "each"):
        raise Unclear("votes are all counted at the close, so none is first")
    deeds = trigger.deeds if trigger.actors else (replace(trigger.deeds[0], who=ACTOR),)
    return replace(trigger, actors=actors, deeds=deeds, quotas=(*trigger.quotas, quota))


def _trigger(event: Event, fronted: list[Any], acts: list[Act], quotas: list[Quota], marks: list[Any]) -> Clause:
    actors, conditions, acts = _actors(event, fronted, acts)
    deeds = deeds_of(acts, ACTOR if actors else None)
    if event.name == "joined" and EXISTING in fronted:
        deeds = tuple(replace(deed, who=narrowed(deed.who, OTHER)) if deed.who == EACH else deed for deed in deeds)
    if event.name == "proposed" and not event.named and MUST in marks and find(Spend, [act.change for act in acts]):
        raise Unclear("what must be paid for each proposal is its price")
    if event.name == "voted" and IF_ANY in fronted and not any(who.role == "actor" for who in find(Who, deeds)):
        raise Unclear("it is not certain whether this happens once, or for each such vote")
    if event.name == "game end":
        if actors or conditions or [(deed.changes, deed.conditions) for deed in deeds] != [((WIN,), ())]:
            raise Unclear("once the game is over, nothing is left to do but name the winner")
        return Victory(deeds[0].who)
    if event.name == "so" or (deeds and deeds[0].who == TARGET):
        raise Unclear("it does not follow a sentence that it could refer to")
    trigger = Trigger(event.name, deeds, actors, (*event.conditions, *conditions), about=event.about)
    if actors and isinstance(event.about, Holds) and event.about.op in (">", ">=") and deeds == (Deed(ACTOR, (WIN,)),):
        return Trigger("always", (Deed(Who("each", (*actors.tests, event.about)), (WIN,)),), None, trigger.conditions)
    for quota in quotas:
        trigger = limited(trigger, quota)
    return _standing(_folded(trigger), marks) if event.name == "always" else _folded(trigger)


def triggers(statement: Statement) -> list[Clause]:
    clauses = []
    for adjuncts, acts in _groups(statement):
        items = statement.fronted + adjuncts
        events, quotas = _events(items)
        if (
            has_any(statement.fronted, *_FOR_POWERS)
            or of_kind(Price, statement.fronted)
            or (not events and acts and acts[0].who in (SOME, EACH) and not conditions_in(items))
        ):
            raise Unclear(NO_TIME)
        if not events and ONLY_IF in items:
            raise Unclear('"only if" says what is needed, and not what is enough')
        fronted = list(statement.fronted)
        if not events and acts and conditions_in(acts[-1].trailing):
            # With no time given, a condition at the end is what sets it all off.
            fronted += conditions_in(acts[-1].trailing)
            acts[-1].trailing = [item for item in acts[-1].trailing if not isinstance(item, Condition)]
        clauses += [_trigger(event, fronted, acts, quotas, items) for event in events or [Event("always")]]
    return clauses


def own_holdings(clause: Clause) -> Clause:
    """ "Eir points" are those of whoever is being tested or changed."""
    return rewrite(
        clause, lambda term: replace(term, role="subject") if isinstance(term, Holding) and term.role == "e" else term
    )
