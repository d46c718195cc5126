"""Actions by announcement. They keep the names and the wordings that release 1.0.0 stored for them."""

from collections.abc import Iterator, Mapping

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as s
from nomicbot.readers.rules.short_forms import powers
from nomicbot.readers.rules.short_forms.powers import PROPOSAL, TOTAL, Deed, Point, Power
from nomicbot.readers.rules.short_forms.wordings import wordings
from nomicbot.store.translating.deeds import FINISHES, effects
from nomicbot.store.translating.terms import ACTOR, TARGET, Old, Scope, title

_DEEDS: dict[str, Deed] = {
    "Give": "give", "Gain": "gain", "Set": "set", "Roll": "roll", "Take": "become", "Leave": "cease",
    "Withdraw": "withdraw", "AddVotes": "buy votes",
}  # fmt: skip


def limit(quota: Old) -> s.Limit:
    period, total = quota["period"], quota.get("total", False)
    return s.Limit(
        p.Number(quota["most"]),
        per=period if period in ("cycle", "day", "week") else None,
        shared=quota.get("shared", False),
        total=TOTAL.name * total,
        on=PROPOSAL.name if period == "proposal" else "",
        tally=f"{quota.get('tally', '')}{' total' * total}",
    )


def action(old: Old, stored: Mapping[str, str]) -> Iterator[s.Sentence]:
    """`stored` has every wording that the rule ever had, each with the name of its action."""
    scope = Scope()
    prices = [change for role, change in _changes(old) if change["type"] == "Spend" and role == "actor"]
    unpaid = [
        deed | {"changes": [change for change in deed["changes"] if not any(change is price for price in prices)]}
        for deed in old["deeds"]
    ]
    most = old.get("ceiling") or ("most" in old and {"type": "Number", "value": old["most"]})
    power = Power(
        scope.who(old["who"], ACTOR),
        _point(old, scope),
        effects([deed for deed in unpaid if deed["changes"]], scope, chosen=True),
        p.Select(TARGET.name, "player", tuple(scope.includes(old["target"], TARGET))) if "target" in old else None,
        tuple(s.Price(price["asset"], scope.amount(price["amount"])) for price in prices),
        (*map(s.Requirement, scope.conditions(old)), *map(limit, old.get("quotas", []))),
        old.get("least", 1),
        scope.amount(most) if most else None,
        old.get("verb", ""),
        old.get("wording", ""),
    )
    # Today's wordings serve only while they are among the stored ones, or a new synonym would change the past.
    had = [_renamed(wording) for wording, name in stored.items() if name == power.name]
    return powers.expanded(power, had if had and not set(wordings(power)) <= set(had) else wordings(power))


def in_brief(sentence: s.Sentence) -> str:
    """For a sentence that has no long form. The rule's own text says the rest."""
    if isinstance(sentence, s.Action):
        return f"A player can {sentence.verb.words}, as the rule's text says."
    return "What the rule's text says."


def _changes(old: Old) -> list[tuple[str, Old]]:
    return [(deed["who"].get("role"), change) for deed in old["deeds"] for change in deed["changes"]]


def _point(old: Old, scope: Scope) -> Point:
    rest = [each for each in _changes(old) if each[1]["type"] != "Spend" and each[0] in ("actor", "target")]
    if not rest:
        return Point()
    role, change = max(rest, key=lambda each: each[0] == "target" or (each[1]["type"] == "Give" and "target" in old))
    deed = FINISHES[change["how"]] if "how" in change else _DEEDS[change["type"]]
    amount = change.get("amount") or change.get("dice")
    return Point(
        "lose" if change.get("loss") else "take" if change.get("taking") else deed,
        change.get("asset", ""),
        scope.amount(amount) if amount else None,
        title(change.get("status", {"name": "?"})),
        role == "target",
        tuple(change.get("stages", ["pending", "open", "closed"] if deed == "withdraw" else ["open"])),
    )


def _renamed(wording: str) -> str:
    return wording.replace("{proposal:", "{number:").replace("{to:", "{a1:")
