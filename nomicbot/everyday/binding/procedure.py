"""Statements about the actions that the shipped rules grant: voting, proposing and judging."""

from typing import Any

from nomicbot.everyday.binding.acts import has_any, of_kind, split_conditions
from nomicbot.everyday.binding.powers import WINDOWS, Option, players_of, quotas_of
from nomicbot.everyday.clauses import Clause, Provision, Quota, Restriction, Spend
from nomicbot.everyday.drafts import CAN, CANNOT, MUST, ONLY, ONLY_IF, WHILE_PENDING, Faculty, Price, Range
from nomicbot.everyday.grammar.players import tests_of
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import AUTHOR, EACH, Cast, Who, narrowed, negated

_BALLOTS = ("vote", "abstain", "change vote", "retract vote")


def faculty_of(option: Option) -> Faculty | None:
    faculties = [faculty for faculty in of_kind(Faculty, [act.change for act in option.acts]) if not faculty.new]
    return faculties[0] if len(faculties) == 1 else None


def procedure(option: Option, faculty: Faculty) -> list[Clause]:
    others = [act.change for act in option.acts if act.change != faculty]
    prices = of_kind(Spend, others) + [price.spend for price in of_kind(Price, option.adjuncts)]
    tests, conditions = split_conditions(option.adjuncts)
    quotas = quotas_of(option)
    who = players_of(option)
    windowed = has_any(option.adjuncts, *WINDOWS)
    if conditions or len(others) > len(of_kind(Spend, others)) or prices[1:] or of_kind(Range, option.adjuncts):
        raise Unclear("the bot cannot make this action depend on that")
    if windowed and (faculty.name not in _BALLOTS or option.modal != CAN or WHILE_PENDING in option.adjuncts):
        raise Unclear("the bot cannot tie this action to a voting period")

    if faculty.name in _BALLOTS:
        if prices:
            raise Unclear("a price on a ballot would show who has voted in private")
        if faculty.name != "vote" or (option.modal == CAN and (who, tests, quotas) == (EACH, [], [])):
            return _provision(option, faculty, narrowed(who, *tests), quotas)
    if quotas and (faculty.name not in ("propose", "invoke") or any(q.total or q.period == "proposal" for q in quotas)):
        raise Unclear("it is not certain what the limit counts")
    if faculty.own:
        who = narrowed(AUTHOR, *who.tests) if who.role in ("each", "author") else who

    only = has_any(option.adjuncts, ONLY, ONLY_IF)
    if quotas or prices:
        if (option.modal == CANNOT and prices) or (only and (tests or who.tests)) or faculty.name == "be Judge":
            raise Unclear("it is not certain whom the limit binds")
        return [Restriction(faculty.name, narrowed(who, *tests), tuple(quotas), prices[0] if prices else None)]
    if option.modal == CANNOT and not only:
        return [Restriction(faculty.name, narrowed(who, *tests), choice=faculty.choice)]
    if option.modal == CAN and only and (tests or who != EACH):
        barred = Who("each", (negated(*tests_of(narrowed(who, *tests))),))
        barred = barred if ONLY in option.adjuncts else narrowed(who, negated(*tests))
        if tests or ONLY in option.adjuncts:
            return [Restriction(faculty.name, barred, choice=faculty.choice)]
    raise Unclear(
        "the bot cannot make a player act" if option.modal == MUST else "it changes nothing that the bot can see"
    )


def _provision(option: Option, faculty: Faculty, who: Who, quotas: list[Quota]) -> list[Clause]:
    name: Any = f"may {faculty.name}"
    who = EACH if who.tests == (Cast("any"),) and faculty.name != "abstain" else who
    if who != EACH or option.modal == MUST or faculty.own:
        raise Unclear("the bot can allow this to every player or to none")
    if not quotas:
        return [Provision(name, option.modal == CAN)]
    if faculty.name != "change vote" or quotas[1:] or quotas[0].period not in ("proposal", "game") or quotas[0].total:
        raise Unclear("it is not certain what the limit counts")
    limit = Restriction("change vote", EACH, (Quota(quotas[0].most, "proposal"),))
    return [Provision(name), limit] if option.modal == CAN else [limit]
