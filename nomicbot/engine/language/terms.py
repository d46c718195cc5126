"""The conditions, limits and prices of an action."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from nomicbot.engine import holdings
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal, RuleFault
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import belongings, limits, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Gone, Scope, attempt, guarded
from nomicbot.engine.language.values import GAME, Money, Thing, members, pack, unpack
from nomicbot.meaning.language.nodes import Node, walk
from nomicbot.meaning.language.phrases import And, Holding, Named, Phrase, Property, Select, Value, Variable
from nomicbot.meaning.language.sentences import Limit, Price, Requirement, Term

T = TypeVar("T")
_MOST_FACTS = 4
_LONGEST_FACT = 80


class Terms(NamedTuple):
    """Those of one sentence, whose variables are bound in the scope. Its limits are counted under `name`."""

    scope: Scope
    terms: tuple[Term, ...]
    name: str
    granting: bool

    def all(self, sort: type[T]) -> list[T]:
        return [term for term in self.terms if isinstance(term, sort)]


def unmet(says: str, condition: Phrase, s: Scope) -> Refusal:
    reason = f"that is allowed only if {says}" if says else "its conditions are not met"
    stated = (fact for node in walk(condition) for fact in _facts(node, s))
    facts = list(dict.fromkeys([*_standings(condition, s), *stated]))[:_MOST_FACTS]
    return Refusal(f"{reason}, but {' and '.join(facts)}" if facts else reason, s.rule)


def _standings(condition: Phrase, s: Scope) -> Iterator[str]:
    """Where players are ranked by a holding: that of whoever had to rank so, and then that of one who does."""
    selections = [node for node in walk(condition) if isinstance(node, Select)]
    bound = {each.variable for each in selections}
    tested = [node.name for node in walk(condition) if isinstance(node, Variable) and node.name not in bound]
    for each in selections:
        if each.rank and isinstance(by := each.rank.by, Holding) and by.of == Variable(each.variable):
            for name in (*tested, each.variable):
                players = [it for it in members(s.vars.get(name, ())) if type(it) is Thing and it.kind == "player"]
                yield from (_held(player, by.asset, s) for player in players[:1])


def _held(player: Thing, asset: str, s: Scope) -> str:
    name = things.name_of(s.state, player)
    return f"{name} has {holdings.counted(s.state, holdings.balance(s.state, name, asset), asset)}"


def _facts(node: Node, s: Scope) -> Iterator[str]:
    """How a holding or a stored property stands. Nothing is worked out, since that could draw, or use up steps."""
    owners = [GAME] if isinstance(node, Value) else []
    if isinstance(node, Holding | Property) and isinstance(node.of, Variable):
        owners = [it for it in members(s.vars.get(node.of.name, ())) if type(it) is Thing]
    elif isinstance(node, Holding) and isinstance(node.of, Named) and node.of.kind == "player":
        owners = [it for it in [things.called(s, node.of.name, "player")] if it]
    if len(owners) != 1:
        return
    if isinstance(node, Holding) and owners[0].kind == "player":
        yield _held(owners[0], node.asset, s)
    elif isinstance(node, Property | Value) and (owners[0].kind, node.name) in s.declared.stored:
        kept = s.state.get(kinds.PROPERTY, owners[0].key, node.name)
        whose = "the" if isinstance(node, Value) else f"{things.name_of(s.state, owners[0])}'s"
        if kept is not None:
            yield f"{whose} {node.name} is {things.shown(s.state, unpack(kept))[:_LONGEST_FACT]}"


def _require(terms: Terms, deed: Deed, s: Scope) -> None:
    for term in terms.all(Requirement):
        whole = term.condition
        parts = whole.conditions if isinstance(whole, And) and len(whole.conditions) == len(term.says) else (whole,)
        for part, says in zip(parts, [*term.says, ""], strict=False):
            if not s.value(part):
                raise unmet(says, part, s)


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
        owed = s.value(price.amount) or 0
        owed, asset = (owed.amount, owed.asset) if type(owed) is Money else (owed, price.asset)
        payer, amount = deed.subject, max(0, things.kept_amount(s.declared, asset, owed))
        assert payer
        payees = members(s.value(price.to)) if price.to else ()
        for payee in payees or (None,):
            if s.context.action and s.context.action.name in ("vote", "retract") and s.context.sealed:
                _owe_for_ballot(s, deed, payer, payee, asset, int(amount))
            else:
                belongings.transfer(s, payer, payee, asset, belongings.affordable(s, payer, asset, amount))


def meet(every: list[Terms], deed: Deed) -> None:
    """Check them all, count the use and take the price, or refuse. Terms on another rule's verb that fail are none."""
    for step in (_require, _count, _pay):
        for terms in every:
            try:
                guarded(terms.scope, partial(step, terms, deed))
            except (RuleFault, Gone):
                if terms.granting:
                    raise
