"""Words that lean on what came before: "it", "otherwise", and a number with no unit."""

from typing import Any

from msgspec.structs import replace

from nomicbot.everyday.clauses import Clause, Currency, Deed, Endowment, Gain, Give, Power, Spend, Trigger
from nomicbot.everyday.drafts import IT, OTHERWISE, SAME, Event, Items
from nomicbot.everyday.parsing import Unclear
from nomicbot.everyday.terms import AUTHOR, CHOSEN, PRONOUN, Holding, Status, Unless, Who, find, rewrite, walk

_OTHER_FATE = {Event("adopted"): Event("rejected"), Event("rejected"): Event("adopted")}
_MOVES = (Gain, Give, Spend)


def _assets(term: object) -> list[str]:
    return [part.asset for part in walk(term) if hasattr(part, "asset")]


def with_unit(whole: Any, last: list[Clause]) -> Any:
    """A number with no unit is of the one currency named before it, in its own statement or else in the last."""
    if SAME not in (named := _assets(whole)):
        return whole
    assets = set(named[: named.index(SAME)]) or set(_assets(last) if set(named) == {SAME} else [])
    if not assets and (find(Endowment, whole) or CHOSEN in walk(whole)):
        assets = {currency.plural for currency in find(Currency, last)}
    # What is bought is not likely to be what it is paid in.
    if len(assets) != 1 or (find(Spend, whole) and SAME in _assets(find(Gain, whole))):
        raise Unclear("it is not certain which currency is meant")
    shares = any(holding.asset == SAME for holding in find(Holding, whole))
    if shares and (set(named) == {SAME} or any(part.asset != SAME for part in walk(whole) if isinstance(part, _MOVES))):
        raise Unclear("it is not certain whether the share is of a holding, or of the amount just named")
    (asset,) = assets
    return rewrite(whole, lambda term: replace(term, asset=asset) if getattr(term, "asset", "") == SAME else term)


def with_status(whole: Any, earlier: tuple[Clause, ...]) -> Any:
    """ "It" and "one" are the status last named."""
    statuses = find(Status, [earlier, whole])
    if IT not in statuses:
        return whole
    before = statuses[: statuses.index(IT)]
    if not before or len(set(find(Status, whole)) - {IT}) > 1:
        raise Unclear("it is not certain which status is meant")
    return rewrite(whole, lambda term: before[-1] if term == IT else term)


def _is_the_authors_alone(deeds: tuple[Deed, ...], subject: object) -> bool:
    """Whether the author is paid whatever else is so, and is certainly who is meant now."""
    whos = {deed.who for deed in deeds}
    meant = subject == AUTHOR or (subject == PRONOUN and whos == {AUTHOR})
    return meant and AUTHOR in whos and not any(deed.conditions for deed in deeds)


def with_other_case(whole: Items, last: list[Clause]) -> Items:
    """With "otherwise" spelt out: the other fate of a proposal, or the failure of the one condition just given."""
    if OTHERWISE not in whole:
        return whole
    place = whole.index(OTHERWISE)
    before, after = whole[:place], whole[place + 1 :]
    if OTHERWISE not in after and not find(Event, after):
        match [item for item in before if item in _OTHER_FATE], last:
            case [fate], _ if not find(Who, before[before.index(fate) :] + after):
                return (*before, *after, _OTHER_FATE[fate])
            case _, [Trigger("adopted" | "rejected" as name, deeds, None, ())] if not before and _is_the_authors_alone(
                deeds, after[0]
            ):
                return (_OTHER_FATE[Event(name)], AUTHOR, *after[1:])
            case _, [Trigger(deeds=deeds, conditions=()) | Power(deeds=deeds, conditions=())] if not before:
                if after[0] == PRONOUN and [deed for deed in deeds if deed.conditions] == [*deeds[-1:]] != []:
                    return (Unless(deeds[-1].conditions), *after)
    raise Unclear('it is not certain what "otherwise" is the other case of')
