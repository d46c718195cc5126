"""A rule's clauses so far, to which each sentence adds."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from nomicbot.everyday.actions import action_name
from nomicbot.everyday.binding.acts import MODALS, VAGUE_PRONOUN, Statement, has_any, of_kind, sort
from nomicbot.everyday.binding.checks import check
from nomicbot.everyday.binding.powers import Option, options, power
from nomicbot.everyday.binding.procedure import faculty_of, procedure
from nomicbot.everyday.binding.references import with_other_case, with_status, with_unit
from nomicbot.everyday.binding.riders import NOTHING_BEFORE, qualified, restricted, with_price
from nomicbot.everyday.binding.triggers import CALENDAR, WIN, deeds_of, own_holdings, triggers
from nomicbot.everyday.clauses import (
    AddVotes,
    Clause,
    Exclusive,
    Leave,
    Majority,
    Power,
    Quorum,
    Quota,
    Restriction,
    Seats,
    Span,
    Spend,
    Take,
    Trigger,
    changes_of,
)
from nomicbot.everyday.drafts import (
    ALSO,
    ANNOUNCED,
    AT_ONCE,
    BY_HAVING,
    CAN,
    CANNOT,
    EARNED,
    EVERY,
    EXISTING,
    HAVING_VOTED,
    IS,
    MUST,
    ONLY,
    ONLY_IF,
    OTHERWISE,
    THEN,
    TO,
    YOU,
    Event,
    Items,
    Qualifier,
    Remark,
)
from nomicbot.everyday.grammar.players import OTHER
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import (
    ACTOR,
    CHOSEN,
    EACH,
    PRONOUN,
    ROLLED,
    Cast,
    Condition,
    Exists,
    Status,
    Term,
    Who,
    find,
    walk,
)


class Draft(Term, frozen=True):
    clauses: tuple[Clause, ...] = ()
    recent: int = 0
    """Where the clauses begin that a rider, or a sentence such as "E also gains a Hat", refers to."""

    def adding(self, added: list[Clause]) -> "Draft":
        return Draft((*self.clauses, *added), len(self.clauses))

    def revising(self, revised: list[Clause]) -> "Draft":
        return Draft((*self.clauses[: self.recent], *revised), self.recent)

    @property
    def last(self) -> list[Clause]:
        return list(self.clauses[self.recent :])


def _continues(statement: Statement, draft: Draft) -> bool:
    items = statement.adjuncts
    if not draft.last or not all(isinstance(clause, Trigger | Power) for clause in draft.last):
        return False
    if events := of_kind(Event, items):
        return [event.name for event in events] == ["so"]
    if (
        of_kind(Quota, items)
        or any(condition.who.role == "some" for condition in of_kind(Exists, items))
        or (YOU in items and ROLLED not in walk(statement.items))
    ):
        return False
    bound = all(act.who.role not in ("each", "some") or find(Cast, act.who) for act in statement.acts)
    unfinished = any(not clause.deeds for clause in draft.last if isinstance(clause, Trigger))
    return bound or unfinished or has_any(statement.fronted + statement.acts[0].leading, ALSO, THEN)


def _continued(clause: Trigger | Power, statement: Statement) -> Clause:
    so = of_kind(Event, statement.adjuncts)
    if so and (not so[0].player or so[0].player.tests):
        raise Unclear(NOTHING_BEFORE)
    statement = sort(statement.items)
    for act in statement.acts:
        act.leading += [item for item in statement.fronted if not isinstance(item, Event)]
    if isinstance(clause, Trigger):
        return replace(clause, deeds=deeds_of(statement.acts, clause.actors and ACTOR, clause.deeds))
    if clause.target and not so and statement.subject == PRONOUN:
        raise Unclear(VAGUE_PRONOUN)
    return replace(clause, deeds=clause.deeds + deeds_of(statement.acts, ACTOR))


def _with_option(clauses: list[Clause], option: Option, start: int) -> list[Clause]:
    if faculty := faculty_of(option):
        return clauses + procedure(option, faculty)
    if option.modal == MUST and not (
        isinstance(option.acts[0].change, Spend) and any(TO in a.leading for a in option.acts)
    ):
        raise Unclear("the bot cannot make a player act")
    new = power(option)
    same = [
        place for place, old in enumerate(clauses) if isinstance(old, Power) and action_name(old) == action_name(new)
    ]
    if len(same) == 1 and option.modal == CAN and (priced := with_price(of_kind(Power, clauses[same[0] :])[0], new)):
        return [*clauses[: same[0]], priced, *clauses[same[0] + 1 :]]
    only = has_any(option.adjuncts, ONLY, ONLY_IF)
    if find(Span, new) and (same or only or option.modal == CANNOT or IS in option.adjuncts):
        raise Unclear("it is not certain what lasts that long")
    narrows = (
        only
        or option.modal != CAN
        or (not new.who.tests and (new.quotas or new.most or new.ceiling) and ANNOUNCED not in option.adjuncts)
    )
    if same and narrows and (option.modal == CANNOT or same[0] < start):
        for place in same:
            old: Any = clauses[place]
            if option.modal != MUST and CHOSEN not in walk(new) and changes_of(new)[-1:] != changes_of(old)[-1:]:
                raise Unclear("it is not certain whether it limits the earlier action or adds another")
            clauses[place] = restricted(old, new, option.modal == CANNOT, only)
        return clauses
    if option.modal != CANNOT:
        return [*clauses, new]
    targeted = new.target and set(new.target.tests) - {OTHER}
    fixed = any(hasattr(change, "amount") and CHOSEN not in walk(change) for change in changes_of(new))
    if (
        targeted
        or fixed
        or new.conditions
        or new.most
        or len(changes_of(new)) != 1
        or not action_name(new).startswith(("give", "become", "join"))
    ):
        raise Unclear(NOTHING_BEFORE)
    return [*clauses, Restriction(action_name(new), new.who, new.quotas)]


def _grants_without_saying(statement: Statement) -> bool:
    """ "A player becomes a Monk by announcement" says that e can."""
    items, subject = statement.adjuncts, statement.subject
    if ANNOUNCED not in items or has_any(items, *MODALS) or of_kind(Event, items):
        return False
    return (subject.role == "some" or subject == EACH) and isinstance(statement.acts[0].change, Take | Leave)


def _with_statement(draft: Draft, statement: Statement) -> Draft:
    if statement.acts and _grants_without_saying(statement):
        statement.acts[0].leading.append(CAN)
    items, acts = statement.adjuncts, statement.acts
    first_modal = next((place for place, act in enumerate(acts) if has_any(act.leading, CAN, CANNOT)), 0)
    if first_modal and not set(statement.fronted) - {EVERY, EXISTING} and not any(act.new_subject for act in acts[1:]):
        # "Monks gain 1 point each cycle and cannot be Judge" says two things.
        draft = _with_statement(draft, dataclasses.replace(statement, acts=acts[:first_modal]))
        return _with_statement(draft, dataclasses.replace(statement, acts=acts[first_modal:]))
    if (
        has_any(items, CAN, CANNOT) and not (BY_HAVING in items and ANNOUNCED not in items and CANNOT not in items)
    ) or (MUST in items and TO in items):
        clauses = list(draft.clauses)
        for option in options(statement):
            if option.who == PRONOUN and YOU not in items:
                whos = {clause.who for clause in draft.last if isinstance(clause, Power)}
                if len(whos) != 1:
                    raise Unclear(VAGUE_PRONOUN)
                for act in option.acts:
                    act.who = EACH if act.who == PRONOUN and not act.is_object else act.who
                option.who = EACH if option.modal == CANNOT or not find(Who, tuple(whos))[0].tests else whos.pop()
            clauses = _with_option(clauses, option, len(draft.clauses))
        return Draft(tuple(clauses), len(draft.clauses) if len(clauses) > len(draft.clauses) else draft.recent)
    if ONLY in items:
        raise Unclear('it is not certain what "only" leaves out')
    if not statement.acts and not of_kind(Event, items) and not of_kind(Exists, items):
        if WIN not in walk(draft.last) or set(items) - {THEN, ALSO, *MODALS}:
            raise Unclear("it says of nobody that e wins")
        return draft
    if statement.acts and _continues(statement, draft):
        return draft.revising(
            [_continued(clause, statement) for clause in draft.last if isinstance(clause, Trigger | Power)]
        )
    unnamed = any(event.player and not event.named for event in of_kind(Event, items))
    if unnamed and statement.subject == PRONOUN and YOU not in items and find(Status, draft.last):
        raise Unclear(VAGUE_PRONOUN)
    added = triggers(statement)
    if statement.ends_game and statement.acts and WIN not in [act.change for act in statement.acts]:
        raise Unclear("it says of nobody that e wins")
    return draft.adding(added)


def _with_whole(draft: Draft, whole: Any, marks: Items) -> Draft:
    whole = with_status(with_unit(whole, draft.last), draft.clauses)
    if isinstance(whole, Qualifier):
        return draft.revising(qualified(draft.last, whole))
    if all(isinstance(item, Remark) for item in whole):
        if whole[0].about and not any(type(term).__name__ == whole[0].about for term in walk(draft.clauses)):
            raise Unclear(NOTHING_BEFORE)
        return draft
    if all(isinstance(item, Clause) for item in whole):
        if AT_ONCE in marks and any(isinstance(item, Majority | Quorum) for item in whole):
            raise Unclear("the bot resolves no proposal early")
        return draft.adding(list(whole))
    if HAVING_VOTED in whole and not find(AddVotes, whole):
        raise Unclear("whether a player has voted is sealed until the close")
    if EARNED in whole and (EACH in whole or not any(event.name not in CALENDAR for event in of_kind(Event, whole))):
        raise Unclear("it says what the award is for, but not who has earned it")
    statement = sort((*(mark for mark in marks if mark != AT_ONCE), *with_other_case(whole, draft.last)))
    draft = _with_statement(draft, statement)
    for qualifier in of_kind(Qualifier, whole):
        draft = draft.revising(qualified(draft.last, qualifier))
    return draft


def _frames(whole: Any) -> bool:
    return isinstance(whole, tuple) and any(
        isinstance(item, Event | Quota | Condition) or item == OTHERWISE for item in whole
    )


def _check_scope(reading: Items) -> None:
    """A time or limit at the front of a sentence may be meant for all of it, so no later part can do without one."""
    if isinstance(reading[0], tuple) and _frames(reading[0][:1]):
        for whole in reading[1:]:
            narrows = (
                isinstance(whole, Qualifier) or CANNOT in whole or isinstance(whole[0], Remark | Seats | Exclusive)
            )
            if not narrows and not _frames(whole):
                raise Unclear("it is not certain how much of it the opening words govern")


def extend(draft: Draft, reading: Items, marks: Items) -> Draft:
    """With one reading of the next sentence. `marks` are what the sentence shows as a whole. Raises Unclear."""
    _check_scope(reading)
    for whole in reading:
        before, draft = draft.clauses, _with_whole(draft, whole, marks)
        clauses = tuple(clause if clause in before else own_holdings(clause) for clause in draft.clauses)
        for clause in clauses:
            if clause not in before:
                check(clause)
        draft = Draft(clauses, draft.recent)
    return draft
