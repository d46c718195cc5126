"""Who, how much, and on what condition."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from msgspec import structs

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import Phrase, Select, Variable
from nomicbot.readers.rules.short_forms import expansions
from nomicbot.readers.rules.short_forms.expansions import ACTOR as ACTOR
from nomicbot.readers.rules.short_forms.expansions import CASE
from nomicbot.readers.rules.short_forms.lots import LOTS
from nomicbot.readers.rules.short_forms.powers import PROPOSAL, Title

Old = dict[str, Any]

TARGET, ROLLED = Variable("target"), Variable("rolled")
AUTHOR = p.Property("proposal", "author", PROPOSAL)
BALLOTS = {"for": "vote for", "against": "vote against", "abstain": "abstain on", "any": "vote on"}
_ROLES: dict[str, Phrase] = {
    "target": TARGET,
    "author": AUTHOR,
    "invoker": p.Property("case", "invoker", CASE),
    "last judge": p.End(p.Property("case", "past Judges", CASE), last=True),
}
_VARIABLES: dict[str, Phrase] = {
    "chosen": LOTS,
    "rolled": ROLLED,
    "proposal": p.Property("proposal", "number", PROPOSAL),
    "cycle": p.Clock("cycle number"),
    **{name: p.Property("proposal", name, PROPOSAL) for name in ("players at the opening", "players at the close")},
}


def all_of(*conditions: Phrase) -> Phrase:
    return conditions[0] if len(conditions) == 1 else p.And(conditions)


def any_of(*conditions: Phrase) -> Phrase:
    return conditions[0] if len(conditions) == 1 else p.Or(conditions)


def title(status: Old) -> Title:
    return Title(status["name"], status.get("kind", "noun"))


def length(old: Old) -> p.Length:
    if old.get("cycles"):
        return p.Length(p.Number(old["cycles"]), "cycles")
    units: dict[p.Unit, int] = {"weeks": 604_800, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
    unit = next(unit for unit, seconds in units.items() if old.get("seconds", 0) % seconds == 0)
    return p.Length(p.Number(old.get("seconds", 0) // units[unit]), unit)


@dataclass(frozen=True)
class Scope:
    """What the old roles stand for in one sentence."""

    actor: Phrase = ACTOR
    subject: Phrase = ACTOR
    joining: bool = False
    """The actor is new, and so no part of the lowest, average or highest score."""
    deciding: bool = False
    """A win is at stake, so undetermined points are left out."""
    numbers: "count[int]" = field(default_factory=lambda: count(1))

    def fresh(self) -> Variable:
        return Variable(f"x{next(self.numbers)}")

    def of(self, subject: Phrase) -> "Scope":
        return replace(self, subject=subject)

    def role(self, role: str) -> Phrase:
        return self.actor if role in ("actor", "judge") else _ROLES.get(role, self.subject)

    def holding(self, asset: str, of: Phrase) -> Phrase:
        return expansions.certain(p.Holding(asset, of)) if self.deciding else p.Holding(asset, of)

    def who(self, old: Old, member: Variable | None = None) -> Select:
        member = member or self.fresh()
        role, tests = old.get("role", "each"), old.get("tests", [])
        found = Select(member.name, "player", among=None if role == "each" else self.role(role))
        for test in tests:
            if found.rank:
                inner = self.fresh()
                renamed = p.rewrite(found, lambda node, inner=inner: inner if node == member else node)  # type: ignore[misc]
                found = Select(member.name, "player", among=structs.replace(renamed, variable=inner.name))
            everyone = not found.where and not found.among
            if test["type"] == "Extreme" and not test.get("alone") and (everyone or not test.get("overall", True)):
                found = structs.replace(found, rank=p.Rank(self.holding(test["asset"], member), test["most"]))
            else:
                found = structs.replace(found, where=(*found.where, self.test(test, member)))
        return structs.replace(found, random=old.get("random", False))

    def includes(self, old: Old, player: Phrase) -> list[Phrase]:
        """The conditions under which a player is one of these."""
        role, tests = old.get("role", "each"), old.get("tests", [])
        if old.get("random") or any(test["type"] == "Extreme" for test in tests):
            return [p.Among(player, self.who(old))]
        in_role: list[Phrase] = (
            [] if role == "each" or self.role(role) == player else [p.Among(player, self.role(role))]
        )
        return in_role + [self.test(test, player) for test in tests]

    def test(self, old: Old, player: Phrase) -> Phrase:
        match old["type"]:
            case "Holds":
                return p.Compare(self.holding(old["asset"], player), old["op"], self.of(player).amount(old["amount"]))
            case "Extreme":
                ranked = {"tests": [old | {"alone": False}]}
                alone = [p.Compare(p.Count(self.who(ranked)), "=", p.Number(1))] if old.get("alone") else []
                return all_of(p.Among(player, self.who(ranked)), *alone)
            case "Has":
                return any_of(*(p.Is(player, status["name"]) for status in old["statuses"]))
            case "Cast" if old["choice"] in BALLOTS:
                return p.Did(p.Act(BALLOTS[old["choice"]], player, (PROPOSAL,)))
            case "Cast":
                return expansions.on_side(old["choice"] == "winning", player, PROPOSAL)
            case "Among":
                return all_of(*self.includes(old["who"], player))
            case "Named":
                return p.Among(player, p.Named("player", old["nickname"]))
        tests = [self.test(test, player) for test in old["tests"]]
        return p.Not(all_of(*tests)) if old["type"] == "Not" else any_of(*tests)

    def conditions(self, old: Old) -> list[Phrase]:
        return [self._condition(condition) for condition in old.get("conditions", [])]

    def _condition(self, old: Old) -> Phrase:
        match old["type"]:
            case "Compare":
                return p.Compare(self.amount(old["left"]), old["op"], self.amount(old["right"]))
            case "Exists":
                return p.Exists(self.who(old["who"]))
            case "Verdict":
                verdict = p.Property("case", "verdict", CASE)
                return any_of(*(p.Compare(verdict, "=", p.Option(name)) for name in old["verdicts"]))
            case "Quorate":
                return p.Is(PROPOSAL, "quorate", "proposal")
        return p.Not(all_of(*self.conditions(old)))

    def amount(self, old: Old) -> Phrase:
        match old["type"]:
            case "Number":
                return p.Number(old["value"])
            case "Scaled" if "over" in old:
                return p.Share(old["times"], old["over"], self.amount(old["amount"]))
            case "Scaled":
                return p.Arithmetic("times", p.Number(old["times"]), self.amount(old["amount"]))
            case "Pair":
                return p.Arithmetic(old["how"], self.amount(old["left"]), self.amount(old["right"]))
            case "Rounded":
                return p.Rounded(self.amount(old["amount"]), old["how"])
            case "Dice":
                return p.Dice(old.get("count", 1), old.get("sides", 6))
            case "Holding":
                return self.holding(old["asset"], self.role(old.get("role", "subject")))
            case "Statistic":
                member = self.fresh()
                over = self.who(old.get("among", {}), member)
                if self.joining:
                    over = structs.replace(over, where=(*over.where, p.Not(p.Among(member, self.actor))))
                return p.Aggregate(old["which"], self.holding(old["asset"], member), over)
            case "Count":
                return p.Count(self.who(old.get("who", {})))
            case "Votes" if old["choice"] == "abstain":
                return p.Count(self.who({"tests": [old | {"type": "Cast"}]}))
            case "Votes":
                return expansions.votes(old["choice"])
        return _VARIABLES[old["name"]]
