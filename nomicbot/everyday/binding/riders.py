"""Sentences that alter the clauses before them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from nomicbot.everyday.binding.acts import VAGUE_PRONOUN, of_kind, split_conditions
from nomicbot.everyday.binding.triggers import limited
from nomicbot.everyday.clauses import (
    AddVotes,
    Clause,
    Deed,
    Endowment,
    Exclusive,
    Gain,
    Give,
    Leave,
    Power,
    Quorum,
    Quota,
    Restriction,
    Set,
    Span,
    Spend,
    Take,
    Trigger,
    changes_of,
)
from nomicbot.everyday.drafts import UNPRICED, Qualifier, Quantity, Range
from nomicbot.everyday.grammar.players import OTHER
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import (
    ACTOR,
    CHOSEN,
    EACH,
    Extreme,
    Number,
    Pair,
    Rounded,
    Scaled,
    Statistic,
    Test,
    find,
    narrowed,
    negated,
    rewrite,
    scaled,
    walk,
)

NOTHING_BEFORE = "it does not follow a sentence that it could refer to"


def _at_price(power: Power, prices: tuple[Spend, ...]) -> tuple[Deed, ...]:
    return (Deed(ACTOR, prices), *(deed for deed in power.deeds if deed.changes != (UNPRICED,)))


def with_price(one: Power, other: Power) -> Power | None:
    """Of two sentences about one purchase, one may grant it and the other say what each unit costs."""
    if (UNPRICED in changes_of(one)) == (UNPRICED in changes_of(other)):
        return None
    granted, priced = (one, other) if UNPRICED in changes_of(one) else (other, one)
    match changes_of(granted), changes_of(priced):
        case [_, Gain(amount=bought) | AddVotes(bought)], [Spend(asset, price), Gain(amount=unit) | AddVotes(unit)]:
            each = price.times if isinstance(price, Scaled) else getattr(price, "value", 1)
            if unit == CHOSEN and price == scaled(CHOSEN, each) and priced == Power(EACH, priced.deeds):
                return replace(granted, deeds=_at_price(granted, (Spend(asset, scaled(bought, each)),)))
    raise Unclear("it is not certain how much the price buys")


def _limit(clause: Clause, items: tuple[Any, ...]) -> Clause:
    quotas, prices, ranges = of_kind(Quota, items), of_kind(Spend, items), of_kind(Range, items)
    tests, conditions = split_conditions(items)
    if isinstance(clause, Trigger | Power):
        assets = {getattr(change, "asset", None) for change in changes_of(clause)}
        if any(quantity.asset not in assets for quantity in of_kind(Quantity, items)):
            return clause
    if isinstance(clause, Trigger) and quotas:
        return limited(clause, quotas[0])
    if not isinstance(clause, Power) or (ranges and CHOSEN not in walk(clause)):
        return clause
    if prices and CHOSEN in walk(clause) and not find(Give, clause):
        raise Unclear("it is not certain how much the price buys")
    deeds = _at_price(clause, tuple(prices)) if prices else clause.deeds
    return replace(
        clause,
        who=narrowed(clause.who, *tests),
        deeds=deeds,
        conditions=(*clause.conditions, *conditions),
        quotas=(*clause.quotas, *quotas),
        most=ranges[0].most if ranges else clause.most,
    )


def _except(clause: Clause, tests: tuple[Test, ...]) -> Clause:
    match clause:
        case Power() | Restriction():
            return replace(clause, who=narrowed(clause.who, *tests))
        case Trigger(deeds=(deed,)) if (not clause.actors or deed.who.role == "actor") and not find(Give, deed):
            if deed.who.random or not find(Extreme, deed.who):
                return replace(clause, deeds=(replace(deed, who=narrowed(deed.who, *tests)),))
            raise Unclear("it is not certain whether the next player takes the place of one who is exempt")
        case Trigger():
            raise Unclear(VAGUE_PRONOUN)
    return clause


def _rewriter(qualifier: Qualifier) -> Callable[[Any], Any]:
    def change(term: Any) -> Any:
        match qualifier.kind, term:
            case "rounding", Gain() | Set() | Give() | Spend() | Quorum() | Endowment() if _fractional(term.amount):
                return replace(term, amount=Rounded(term.amount, qualifier.rounding))
            case "floor", Gain(loss=True):
                return replace(term, bound=of_kind(Number, qualifier.items)[0].value)
            case "no loss", Gain(loss=False) if find(Pair, term):
                return replace(term, amount=Pair("greater", term.amount, Number(0)))
            case "no ties", Extreme():
                return replace(term, alone=True)
            case "ousting", Take():
                return replace(term, ousting=True)
            case "term", Take(status, term=None) if status in qualifier.items:
                return replace(term, term=of_kind(Span, qualifier.items)[0])
            case "other", Power(target=target) if target:
                return replace(term, target=narrowed(target, OTHER))
        return term

    return change


def _fractional(amount: object) -> bool:
    return not isinstance(amount, Rounded) and bool(find(Scaled, amount) or find(Statistic, amount))


def _says_again(qualifier: Qualifier, clauses: list[Clause]) -> bool:
    if qualifier.kind == "covered":
        return bool(find(Power, clauses) and find(Give, clauses)) and not any(
            give.taking for give in find(Give, clauses)
        )
    if qualifier.kind == "other":
        return any(isinstance(clause, Power) and clause.target for clause in clauses)
    if qualifier.kind == "given":
        said = of_kind(Quantity, qualifier.items)[0]
        return bool(find(Extreme, clauses)) and [(g.asset, g.amount) for g in find(Gain, clauses)] == [
            (said.asset, said.amount)
        ]
    return False


def qualified(clauses: list[Clause], qualifier: Qualifier) -> list[Clause]:
    if qualifier.kind == "no switching" and find(Leave, clauses):
        raise Unclear("the bot cannot keep a player who has left one team from joining another")
    if qualifier.kind in ("exclusive", "switching", "no switching"):
        rivals = tuple(dict.fromkeys(take.status for take in find(Take, clauses)))
        changed = [*clauses, Exclusive(rivals, qualifier.kind == "switching")] if rivals[1:] else clauses
    elif qualifier.kind == "limit":
        changed = [_limit(clause, qualifier.items) for clause in clauses]
    elif qualifier.kind == "except":
        changed = [_except(clause, qualifier.items) for clause in clauses]  # type: ignore[arg-type]
    else:
        changed = [rewrite(clause, _rewriter(qualifier)) for clause in clauses]
    if changed == clauses and not _says_again(qualifier, clauses):
        raise Unclear(NOTHING_BEFORE)
    return changed


def restricted(earlier: Power, limit: Power, forbidding: bool, only: bool) -> Power:
    """A later sentence about the same action narrows it, and does not grant it a second time."""
    narrows = bool(limit.quotas) or limit.most is not None or limit.ceiling is not None
    if narrows and limit.who.tests and (forbidding or not only):
        raise Unclear("the bot cannot limit only some of the players who can do this")
    who, target, conditions = earlier.who, earlier.target, limit.conditions
    targets = [test for test in limit.target.tests if test != OTHER] if limit.target else []
    if forbidding and not narrows:
        if conditions or bool(targets) == bool(limit.who.tests):
            raise Unclear("it forbids what the rule has just allowed")
        who = narrowed(who, negated(*limit.who.tests)) if limit.who.tests else who
        target = narrowed(target, negated(*targets)) if target and targets else target
    elif forbidding and (targets or conditions):
        raise Unclear("it is not certain what the limit counts")
    else:
        who, target = narrowed(who, *limit.who.tests), target and narrowed(target, *targets)
    prices = [] if find(Spend, earlier) else find(Spend, limit)
    return replace(
        earlier,
        who=who,
        target=target,
        deeds=(Deed(ACTOR, tuple(prices)), *earlier.deeds) if prices else earlier.deeds,
        conditions=earlier.conditions + conditions,
        quotas=earlier.quotas + limit.quotas,
        ceiling=earlier.ceiling or limit.ceiling,
        most=min((most for most in (earlier.most, limit.most) if most is not None), default=None),
    )
