"""What a sentence does, and to whom."""

from dataclasses import replace

from msgspec import structs

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import Phrase, Select, Variable
from nomicbot.readers.rules.short_forms import expansions, powers
from nomicbot.store.translating.terms import ROLLED, Old, Scope, all_of, length, title

FINISHES: dict[str, powers.Deed] = {"win": "win", "lose": "lose the game", "leave": "leave"}


def effects(deeds: list[Old], scope: Scope, chosen: bool = False) -> tuple[Effect, ...]:
    """Whom each deed concerns is settled before any is done. An actor who has `chosen` is refused the impossible."""
    settled: list[Effect] = []
    done: list[Effect] = []
    for deed in _joined(deeds):
        wins = {"type": "Finish", "how": "win"} in deed["changes"]
        who = _affected(deed, replace(scope, deciding=wins))
        several = len(deeds) > 1 or len(deed["changes"]) > 1
        if several and isinstance(who, Select):
            name = scope.fresh()
            late = deed.get("later") or ROLLED in p.walk(who)
            (done if late else settled).append(e.Let(name.name, who))
            who = name
        if any(change["type"] == "Roll" for change in deed["changes"]):
            member = scope.fresh()
            each = tuple(effect for change in deed["changes"] for effect in _change(change, member, scope, chosen))
            done.append(e.ForEach(Select(member.name, "player", among=who), each))
        else:
            done += [effect for change in deed["changes"] for effect in _change(change, who, scope, chosen)]
    return (*settled, *done)


def _joined(deeds: list[Old]) -> list[Old]:
    """Each player has eir own roll, so what follows from it is done in the same turn."""
    joined: list[Old] = []
    for deed in deeds:
        last = joined[-1] if joined else {"changes": []}
        if any(change["type"] == "Roll" for change in last["changes"]) and last | deed == last | {
            "changes": deed["changes"]
        }:
            joined[-1] = last | {"changes": last["changes"] + deed["changes"]}
        else:
            joined.append(deed)
    return joined


def _affected(deed: Old, scope: Scope) -> Phrase:
    member = scope.fresh()
    who, conditions = scope.who(deed["who"], member), scope.of(member).conditions(deed)
    if conditions and (who.rank or who.random):
        return Select(member.name, "player", tuple(conditions), scope.who(deed["who"]))
    who = structs.replace(who, where=(*who.where, *conditions))
    return who.among if who.among and not (who.where or who.rank or who.random) else who


def _change(old: Old, who: Phrase, scope: Scope, chosen: bool) -> list[Effect]:
    each = who if isinstance(who, Select) else Select(scope.fresh().name, "player", among=who)
    member = Variable(each.variable)
    asset, amount = old.get("asset", ""), scope.of(member).amount(old["amount"]) if "amount" in old else p.NOBODY
    held = p.Holding(asset, member)
    match old["type"]:
        case "Gain":
            if "bound" in old:
                amount = expansions.bounded(amount, held, p.Number(old["bound"]), loss=old.get("loss", False))
            return [e.Do(p.Act("lose" if old.get("loss") else "gain", each, (amount,), asset))]
        case "Spend":
            covered = e.Require(p.Compare(held, ">=", amount), f"there are enough {asset} to pay")
            return [e.ForEach(each, (covered, e.Do(p.Act("lose", member, (amount,), asset))))]
        case "Set":
            return [e.Set(p.Holding(asset, each), amount)]
        case "Give":
            return _gift(old, each, amount, scope, chosen)
        case "Roll":
            return [e.Let(ROLLED.name, scope.amount(old["dice"]))]
        case "Take":
            return _taking(old, each, scope, chosen)
        case "Leave":
            return [e.Do(p.Act("cease", who, about=old["status"]["name"]))]
        case "Finish":
            return [e.Do(p.Act(FINISHES[old["how"]], who))]
        case "Withdraw":
            return [e.Do(p.Act("withdraw", who, (powers.PROPOSAL,)))]
    # Bought votes are counted from the history of the action that buys them.
    return []


def _gift(old: Old, each: Select, amount: Phrase, scope: Scope, chosen: bool) -> list[Effect]:
    """Release 1.0.0 let a gift overdraw, unless the payer had chosen to make it."""
    asset, member, others, other = old["asset"], Variable(each.variable), scope.fresh(), scope.fresh()
    payer, payee = (other, member) if old.get("taking") else (member, other)
    size = scope.fresh()
    moves = [p.Act("lose", payer, (size,), asset), p.Act("gain", payee, (size,), asset)]
    if chosen and not (old.get("taking") and asset == p.POINTS):
        moves = [p.Act("pay", payer, (payee, size), asset)]
    between = Select(other.name, "player", (p.Not(p.Among(other, member)),), others)
    return [
        e.Let(others.name, scope.who(old["other"])),
        e.ForEach(each, (e.Let(size.name, amount), e.ForEach(between, tuple(map(e.Do, moves))))),
    ]


def _taking(old: Old, each: Select, scope: Scope, chosen: bool) -> list[Effect]:
    name, takers, holder = old["status"]["name"], scope.fresh(), scope.fresh()
    taken = list(powers.taking(takers, title(old["status"]), length(old["term"]) if "term" in old else None))
    taken = taken if chosen else taken[:1]
    if old.get("ousting"):
        ousted = Select(holder.name, "player", (all_of(p.Is(holder, name), p.Not(p.Among(holder, takers))),))
        taken.insert(0, e.Do(p.Act("cease", ousted, about=name)))
    return [e.Let(takers.name, each), *taken]
