"""The verbs of holdings and statuses. Each is given a deed that no bar or `instead` has stopped."""

from msgspec.structs import replace

from nomicbot import nomic
from nomicbot.engine import holdings
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal
from nomicbot.engine.language import bars, events, things, timers
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import DEED, STEPS, STORED, Futile, Gone, Scope
from nomicbot.engine.language.values import Amount, Thing, members, pack, ratio, unpack
from nomicbot.engine.state import Properties


def change_of(thing: Thing, asset: str, amount: Amount) -> Deed:
    return Deed("gain" if amount > 0 else "lose", thing, (abs(amount),), asset)


def move(s: Scope, deed: Deed) -> None:
    """A gain or a loss."""
    thing, amount = deed.subject, deed.arguments[0]
    if thing and amount and things.can_pay(s, thing):
        s.charge(STORED, 50)
        held = things.balance(s.state, thing, deed.about)
        things.hold(s.state, thing, deed.about, held + (amount if deed.verb == "gain" else -amount))
        events.note(s.kernel, deed)


def affordable(s: Scope, payer: Thing, asset: str, amount: Amount, owed: Amount = 0) -> Amount:
    """In an action it is all or nothing. Elsewhere it is what e has."""
    held = things.balance(s.state, payer, asset) - owed
    if s.strict and amount > max(held, 0):
        taken, has = holdings.counted(s.state, int(amount), asset), things.shown(s.state, held)
        raise Refusal(f"that takes {taken}, and {things.name_of(s.state, payer)} has {has}", s.rule)
    return max(0, min(amount, held))


def transfer(s: Scope, payer: Thing, payee: Thing | None, asset: str, amount: Amount) -> None:
    """A loss and a gain. If either is barred, there is neither."""
    if not amount or payer == payee:
        return
    halves = [change_of(payer, asset, -amount), *([change_of(payee, asset, amount)] if payee else [])]
    for half in halves:
        if barred := bars.refusal(s.kernel, half, s.rule):
            raise Futile(str(barred), barred.rule)
    if payee:
        events.note(s.kernel, Deed("pay", payer, ((payee,), amount), asset))
    for half in halves:
        if not bars.replaced(s, half):
            move(s, half)


def pay(s: Scope, deed: Deed) -> None:
    payer, ((payee,), amount) = deed.subject, deed.arguments
    if payer and things.can_pay(s, payer) and things.exists(s, payee):
        transfer(s, payer, payee, deed.about, affordable(s, payer, deed.about, amount))


def share(s: Scope, deed: Deed) -> None:
    payer, (amount, among) = deed.subject, deed.arguments
    payees = [payee for payee in members(among) if things.exists(s, payee)]
    if not (payer and payees and things.can_pay(s, payer)):
        return
    rounding = s.declared.roundings.get(deed.about.casefold())
    each = ratio(affordable(s, payer, deed.about, amount), len(payees))
    each = each if rounding and rounding.direction is None else int(each)
    for payee in payees:
        s.charge(STEPS, DEED)
        if not bars.refusal(s.kernel, change_of(payee, deed.about, 1), s.rule):
            transfer(s, payer, payee, deed.about, each)


def _set_holders(s: Scope, deed: Deed, thing: Thing, holders: list[str]) -> None:
    key = things.status_key(thing.kind, deed.about)
    s.charge(STORED, 50 + 4 * len(holders))
    s.state.set(kinds.STATUS, key, "holders", holders or None)
    events.note(s.kernel, replace(deed, arguments=()))
    if thing.kind == "player" and not s.context.secret:
        data = {"player": things.nickname(s.state, thing), "status": key}
        s.kernel.emit(nomic.Signal("status taken" if deed.verb == "become" else "status left", data, s.rule))


def cease(s: Scope, deed: Deed) -> None:
    thing = deed.subject
    if thing and thing.name in (holders := things.holders(s.state, thing.kind, deed.about)):
        timers.stop(s.state, timers.term(thing, deed.about))
        _set_holders(s, deed, thing, [other for other in holders if other != thing.name])


def become(s: Scope, deed: Deed) -> None:
    """Taking a status again can lengthen its term, but never shortens it."""
    thing, name = deed.subject, deed.about
    if not (thing and things.exists(s, thing)):
        return
    if (status := s.declared.statuses.get((thing.kind, name))) is None:
        raise Gone
    key, length = timers.term(thing, name), next(iter(deed.arguments), None)
    holding = thing.name in things.holders(s.state, thing.kind, name)
    running = timers.due(s.state, kinds.TIMER_DUE, key)
    if length is None:
        timers.stop(s.state, key)
    elif running or not holding:
        timers.start(s, "term", max(s.context.now + int(length or 0), running or 0), key, of=pack(thing), status=name)
    if holding:
        return
    for holder in things.holders(s.state, thing.kind, name) if status.office else ():
        if Thing(thing.kind, holder) not in s.peers:
            cease(s, Deed("cease", Thing(thing.kind, holder), about=name))
    _set_holders(s, deed, thing, [*things.holders(s.state, thing.kind, name), thing.name])


def end_term(timer: Properties, s: Scope) -> None:
    cease(s, Deed("cease", unpack(timer["of"]), about=timer["status"]))


def strip(s: Scope, thing: Thing) -> None:
    """It has left the game, or been destroyed."""
    for kind, name in s.declared.statuses:
        if kind == thing.kind:
            cease(s, Deed("cease", thing, about=name))
    things.forget(s.state, thing)
