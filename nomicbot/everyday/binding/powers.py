"""Statements of what a player can, cannot or must do."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from nomicbot.everyday.binding.acts import (
    MODALS,
    VAGUE_PRONOUN,
    Act,
    Statement,
    extended,
    has_any,
    of_kind,
    split_conditions,
    undoes,
)
from nomicbot.everyday.clauses import (
    AddVotes,
    Change,
    Deed,
    Finish,
    Gain,
    Give,
    Leave,
    Power,
    Quota,
    Roll,
    Set,
    Spend,
    Stage,
    Take,
    Withdraw,
)
from nomicbot.everyday.drafts import (
    ANNOUNCED,
    BOUGHT,
    CANNOT,
    MORE_THAN,
    ONLY,
    OR,
    OR_EVENT,
    OWN,
    TO,
    UNPRICED,
    UNTIL_CLOSED,
    UNTIL_RESOLVED,
    VACANT,
    WHILE_OPEN,
    WHILE_PENDING,
    WILLING,
    Event,
    Faculty,
    Mark,
    Price,
    Range,
    Wording,
)
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import (
    ACTOR,
    CHOSEN,
    PRONOUN,
    ROLLED,
    TARGET,
    Cast,
    Exists,
    Extreme,
    Has,
    Named,
    Unless,
    Who,
    find,
    narrowed,
    rewrite,
    walk,
)

WINDOWS: dict[Mark, tuple[Stage, ...]] = {
    WHILE_PENDING: ("pending",),
    WHILE_OPEN: ("open",),
    UNTIL_CLOSED: ("pending", "open"),
    UNTIL_RESOLVED: ("pending", "open", "closed"),
}


@dataclass
class Option:
    """One thing that a statement allows or forbids, with every adjunct that governs it."""

    who: Who
    modal: Mark
    acts: list[Act]
    adjuncts: list[Any]


def _split(acts: list[Act], *marks: Mark) -> list[list[Act]]:
    runs: list[list[Act]] = []
    for act in acts:
        if not runs or has_any(act.leading, *marks) or (OR in marks and undoes(act.change, runs[-1])):
            runs.append([])
        runs[-1].append(act)
    return runs


def options(statement: Statement) -> list[Option]:
    found = []
    who = statement.subject
    for group in _split(statement.acts, *MODALS):
        if group[0].new_subject and group[0] is not statement.acts[0] and group[0].who != PRONOUN:
            raise Unclear("it speaks of two kinds of player")
        modal = next((item for item in group[0].leading if item in MODALS), None)
        if modal is None:
            raise Unclear("it mixes what happens with what a player can do")
        runs = _split(group, OR)
        own = [[item for act in run for item in act.trailing] for run in runs]
        each_has_own = any(of_kind(Quota, items) or of_kind(Price, items) or ANNOUNCED in items for items in own[:-1])
        shared = [] if each_has_own else [item for item in own[-1] if not _is_part(item, runs[-1])]
        if len(runs) > 1 and of_kind(Wording, statement.fronted + group[0].leading + shared):
            raise Unclear("it is not certain which action the quoted words announce")
        for run, items in zip(runs, own, strict=True):
            leading = [item for act in run for item in act.leading]
            governing = [*statement.fronted, *group[0].leading, *leading, *items, *shared]
            found.append(Option(who, modal, _priced(run, runs[0]), list(dict.fromkeys(governing))))
    return found


def _is_part(item: object, run: list[Act]) -> bool:
    """Of a verb's own meaning, as a team to switch from is."""
    return isinstance(item, Range) or item in (OWN, WILLING, BOUGHT) or (len(run) > 1 and item in run[0].trailing[:1])


def _priced(run: list[Act], first: list[Act]) -> list[Act]:
    """ "Spend 5 points to join Red or Blue" puts the price on both."""
    if run is first or not isinstance(first[0].change, Spend) or isinstance(run[0].change, Spend | Leave):
        return run
    if isinstance(first[-1].change, Take) and isinstance(run[0].change, Take):
        return [first[0], *run]
    if any(TO in act.leading for act in first):
        raise Unclear("it is not certain what the price is for")
    return run


def quotas_of(option: Option, chosen: Range | None = None) -> list[Quota]:
    """ "Up to 5 points each cycle" limits the total, and "2 points each cycle" the number of times."""
    quotas = of_kind(Quota, option.adjuncts)
    if quotas and (MORE_THAN in option.adjuncts) != (option.modal == CANNOT):
        raise Unclear("it is not certain what the limit allows")
    for event in of_kind(Event, option.adjuncts):
        if not event.loose or OR_EVENT in option.adjuncts:
            raise Unclear("the bot cannot keep an action for one moment")
        period: Any = event.name.split()[0]
        if quotas and quotas[0].period == "game":
            quotas[0] = replace(quotas[0], period=period)
        elif chosen and chosen.most is not None:
            quotas.append(Quota(chosen.most, period, total=True))
        elif chosen or option.modal == CANNOT:
            raise Unclear("it is not certain what the limit allows")
        else:
            quotas.append(Quota(1, period))
    return quotas


def players_of(option: Option) -> Who:
    who = option.who
    if who.random or who.role not in ("each", "some", "e", "author", "invoker", "last judge"):
        raise Unclear("it does not say which players are meant")
    return replace(who, role="each") if who.role in ("some", "e") else who


def _target(who: Who, targets: list[Who]) -> Who:
    if who.role == "some":
        targets.append(replace(who, role="each"))
        return TARGET
    if who == PRONOUN:
        if not targets:
            raise Unclear(VAGUE_PRONOUN)
        return TARGET
    return who


def _is_one_player(who: Who) -> bool:
    """But for a tie, in which the actor chooses."""
    return any(
        isinstance(t, Extreme | Named) or (isinstance(t, Has) and t.statuses[0].kind == "office") for t in who.tests
    )


def _deeds(option: Option, targets: list[Who]) -> list[Deed]:
    deeds: list[Deed] = []
    changes: list[tuple[Who, Change]] = [(ACTOR, price.spend) for price in of_kind(Price, option.adjuncts)]
    for place, act in enumerate(option.acts):
        change = act.change
        if act.is_object:
            who = _target(act.who, targets)
        elif act.who == option.who or (act.who == PRONOUN and not targets):
            who = ACTOR
        elif act.who == TARGET and place:
            who = TARGET
        else:
            raise Unclear(VAGUE_PRONOUN)
        if isinstance(change, Faculty):
            if place or not change.new:
                raise Unclear("it joins an action of the rules to another action")
            if change.target:
                _target(change.target, targets)
            continue
        if isinstance(change, Give):
            other = change.other
            # A gift "to each other player" may go to all at once, or be allowed once for each of them.
            chooses = other.role == "each" and not other.random
            if chooses and not _is_one_player(other):
                raise Unclear("it is not certain whether it means one of those players or all")
            change = replace(change, other=_target(replace(other, role="some") if chooses else other, targets))
        changes.append((who, _in_window(change, option.adjuncts)))
    for who, change in changes:
        deeds = extended(deeds, Deed(who, (change,)))
    return deeds


def _in_window(change: Change, adjuncts: list[Any]) -> Change:
    windows = [WINDOWS[mark] for mark in of_kind(Mark, adjuncts) if mark in WINDOWS]
    if isinstance(change, Withdraw):
        return Withdraw(tuple(stage for stage in change.stages if all(stage in window for window in windows)))
    return change


def _parts_with(change: Change) -> bool:
    return (isinstance(change, Gain) and change.loss) or (isinstance(change, Give) and not change.taking)


def power(option: Option) -> Power:
    adjuncts, who = option.adjuncts, players_of(option)
    targets: list[Who] = []
    deeds = _deeds(option, targets)
    changes = [change for deed in deeds for change in deed.changes]
    if of_kind(Withdraw, changes):
        if who.role != "author" and OWN not in adjuncts:
            raise Unclear("it does not say whose proposal can be withdrawn")
        who = replace(who, role="each")
    elif has_any(adjuncts, *WINDOWS) and not of_kind(AddVotes, changes):
        raise Unclear("the bot cannot tie this action to a voting period")

    ranges = of_kind(Range, adjuncts)
    if len(targets) > 1 or sum(len(of_kind(Range, act.trailing)) for act in option.acts) > 1:
        raise Unclear("it leaves the player more than one choice")
    chosen = ranges[0] if ranges else None
    if chosen and option.modal == CANNOT and chosen.least:
        chosen = Range(None, chosen.least - 1)
    quotas = quotas_of(option, chosen)
    tests, conditions = split_conditions(adjuncts)
    if tests and targets and not any(isinstance(change, Give) for change in changes):
        raise Unclear(VAGUE_PRONOUN)
    if VACANT in adjuncts:
        if not (takes := of_kind(Take, changes)):
            raise Unclear("it names no office that could be vacant")
        conditions.append(Unless((Exists(Who("each", (Has((takes[0].status,)),))),)))

    first = option.acts[0].change
    verb = first.name if isinstance(first, Faculty) else ""
    passive = all(isinstance(change, Gain | Set) or change == Finish("lose") for change in changes)
    passive = passive or (changes == [Finish("win")] and not (who.tests or tests or conditions))
    if of_kind(AddVotes, changes):
        # Whether e has voted is sealed. An extra vote counts only with a ballot, which comes to the same.
        who = replace(who, tests=tuple(test for test in who.tests if test != Cast("any")))
    if BOUGHT in adjuncts and not of_kind(Spend, changes):
        deeds = [Deed(ACTOR, (UNPRICED,)), *deeds]
    if passive and option.modal != CANNOT and not (has_any(adjuncts, ANNOUNCED, WILLING) or quotas or targets):
        raise Unclear('it does not say how; add "by announcement"')
    if deeds and not verb and all(deed.who.role == "each" for deed in deeds):
        raise Unclear("it gives the action no name by which to announce it")
    if ONLY in adjuncts and not who.tests:
        raise Unclear('it is not certain what "only" leaves out')
    least, most = (chosen.least or 1, chosen.most) if chosen else (1, None)
    target, ceiling = targets[0] if targets else None, chosen.ceiling if chosen else None
    if chosen and not find(Roll, deeds):
        deeds = list(rewrite(tuple(deeds), lambda term: CHOSEN if term == ROLLED else term))
        changes = [change for deed in deeds for change in deed.changes if change != UNPRICED]
    prices = of_kind(Spend, changes)
    if of_kind(Price, adjuncts) and any(isinstance(act.change, Spend) for act in option.acts):
        raise Unclear("it is not certain what is paid for what")
    own = [change for deed in deeds if deed.who == ACTOR for change in deed.changes]
    if any(price.bare for price in of_kind(Price, adjuncts)) and any(map(_parts_with, own)):
        raise Unclear("it is not certain what is paid for what")
    bought = [change for change in changes if not isinstance(change, Spend)]
    if prices and bought and (CHOSEN in walk(bought)) != (CHOSEN in walk(prices)) and not of_kind(Give, changes):
        raise Unclear("it is not certain how much the price buys")
    if prices and any(not give.taking and CHOSEN not in walk(give) for give in of_kind(Give, changes)):
        raise Unclear('it is not certain whether the gift is new ("award") or eir own ("transfer")')
    if ceiling and (option.modal == CANNOT or any(event.loose for event in of_kind(Event, adjuncts))):
        raise Unclear("it is not certain what the limit allows")
    wording = "".join(said.words for said in of_kind(Wording, adjuncts))
    if wording and (chosen or target or any(isinstance(change, Withdraw | AddVotes) for change in changes)):
        raise Unclear("the words that it quotes leave something out")
    limits = tuple(dict.fromkeys(quotas))
    return Power(
        narrowed(who, *tests), tuple(deeds), target, tuple(conditions), limits, least, most, verb, ceiling, wording
    )
