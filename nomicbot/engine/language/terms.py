"""The conditions, limits and prices of an action."""

from functools import partial
from typing import NamedTuple, TypeVar

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal, RuleFault
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import belongings, limits, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Gone, Scope, attempt, guarded
from nomicbot.engine.language.values import Thing, members, pack, unpack
from nomicbot.meaning.language.phrases import And
from nomicbot.meaning.language.sentences import Limit, Price, Requirement, Term

T = TypeVar("T")


class Terms(NamedTuple):
    """Those of one sentence, whose variables are bound in the scope. Its limits are counted under `name`."""

    scope: Scope
    terms: tuple[Term, ...]
    name: str
    granting: bool

    def all(self, sort: type[T]) -> list[T]:
        return [term for term in self.terms if isinstance(term, sort)]


def unmet(says: str, rule: int) -> Refusal:
    return Refusal(f"it is not the case that {says}" if says else "its conditions are not met", rule)


def _require(terms: Terms, deed: Deed, s: Scope) -> None:
    for term in terms.all(Requirement):
        whole = term.condition
        parts = whole.conditions if isinstance(whole, And) and len(whole.conditions) == len(term.says) else (whole,)
        for part, says in zip(parts, [*term.says, ""], strict=False):
            if not s.value(part):
                raise unmet(says, s.rule)


def _count(terms: Terms, deed: Deed, s: Scope) -> None:
    limits.count(s, terms.all(Limit), terms.name, deed.subject)


def prices_key(proposal: str) -> str:
    return f"prices/{proposal}"


def _owe_for_ballot(s: Scope, deed: Deed, payer: Thing, payee: Thing | None, asset: str, amount: int) -> None:
    """It is taken at the close, since taking it now would show that e had voted."""
    state, key = s.state, prices_key(deed.arguments[0][0].name)
    owed = [state.get(kinds.SECRET, prices_key(it), payer.name, []) for it in state.keys("proposal", "open")]
    belongings.affordable(s, payer, asset, amount, sum(it[1] for each in owed for it in each if it[0] == asset))
    price = [asset, amount, pack(payee), s.rule]
    state.set(kinds.SECRET, key, payer.name, [*state.get(kinds.SECRET, key, payer.name, []), price])


def take_prices(kernel: Kernel, proposal: str) -> None:
    for voter, prices in sorted(kernel.state.object(kinds.SECRET, prices_key(proposal)).items()):
        for asset, amount, payee, rule in prices:
            payment = {"payer": Thing("player", voter), "payee": unpack(payee), "asset": asset, "amount": amount}
            attempt(Scope(kernel, rule), partial(belongings.transfer, **payment))
    kernel.state.destroy(kinds.SECRET, prices_key(proposal))


def _pay(terms: Terms, deed: Deed, s: Scope) -> None:
    for price in terms.all(Price):
        payer, amount = deed.subject, max(0, things.kept_amount(s.declared, price.asset, s.value(price.amount) or 0))
        assert payer
        payees = members(s.value(price.to)) if price.to else ()
        for payee in payees or (None,):
            if s.context.action and s.context.action.name in ("vote", "retract") and s.context.sealed:
                _owe_for_ballot(s, deed, payer, payee, price.asset, int(amount))
            else:
                belongings.transfer(s, payer, payee, price.asset, belongings.affordable(s, payer, price.asset, amount))


def meet(every: list[Terms], deed: Deed) -> None:
    """Check them all, count the use and take the price, or refuse. Terms on another rule's verb that fail are none."""
    for step in (_require, _count, _pay):
        for terms in every:
            try:
                guarded(terms.scope, partial(step, terms, deed))
            except (RuleFault, Gone):
                if terms.granting:
                    raise
