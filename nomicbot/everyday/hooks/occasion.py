"""What the terms of a clause come to, at the moment that it acts."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from nomicbot.everyday import terms
from nomicbot.everyday.terms import Amount, Condition, Op, Role, Rounding, Status, Test, Who
from nomicbot.nomic import Game

Exact = Fraction | int
COMPARE: dict[Op, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_ROUND: dict[Rounding, Callable[[Exact], int]] = {
    "up": math.ceil,
    "down": math.floor,
    "to the nearest": lambda value: math.floor(value + Fraction(1, 2)),
    "towards zero": math.trunc,
}
_PAIR: dict[str, Callable[[Any, Any], Exact]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "greater": max,
    "lesser": min,
}


def key_of(status: Status) -> str:
    return status.name.lower()


@dataclass
class Occasion:
    game: Game
    actor: str | None = None
    target: str | None = None
    judge: str | None = None
    proposal: int = 0
    case: int = 0
    chosen: int = 1
    joining: bool = False
    """The actor is new, and so no part of the lowest, average or highest score."""
    deciding: bool = False
    """A win is at stake, so undetermined points are left out (Rule 123)."""
    moved: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By how much the deeds have changed each player's holding of each asset."""
    rolls: dict[str | None, int] = field(default_factory=dict)
    known: dict[object, Any] = field(default_factory=dict)
    """What is the same for every player, until the next change. Without it, a round of awards would be quadratic."""

    def _once(self, key: object, find: Callable[[], Any]) -> Any:
        if key not in self.known:
            self.known[key] = find()
        return self.known[key]

    def balance(self, player: str, asset: str) -> int:
        held = self.game.balance(player, asset)
        return held - int(self.game.get("undetermined", self.game.person(player), asset, 0)) if self.deciding else held

    def holders(self, status: Status) -> set[str]:
        def find() -> set[str]:
            described = self.game.value(f"holders of {key_of(status)}")
            people = self.game.get("status", key_of(status), "holders", []) if described is None else described
            return set(filter(None, map(self.game.player, people)))

        holders: set[str] = self._once(status, find)
        return holders

    def ballots(self) -> dict[str, tuple[str, int]]:
        """Each voter's choice and weight. A ballot of weight 0 counts for nothing."""

        def find() -> dict[str, tuple[str, int]]:
            weights = self.game.get("proposal", self.proposal, "weights", {})
            votes = self.game.get("proposal", self.proposal, "votes", {}).items()
            return {
                self._name(voter): (choice, weights.get(voter, 1)) for voter, choice in votes if weights.get(voter, 1)
            }

        ballots: dict[str, tuple[str, int]] = self._once("ballots", find)
        return ballots

    def _name(self, nickname: str) -> str:
        return self.game.player(nickname) or nickname

    def _in_role(self, role: Role, subject: str | None) -> list[str]:
        game = self.game
        match role:
            case "each":
                return game.players()
            case "author":
                name = game.get("proposal", self.proposal, "author")
            case "invoker":
                name = game.get("case", self.case, "invoker")
            case "last judge":
                name = game.get("case", self.case, "judges", [None])[-1]
            case _:
                name = {"actor": self.actor, "target": self.target, "judge": self.judge}.get(role, subject)
        return [self._name(name)] if name else []

    def players(self, who: Who, subject: str | None = None) -> list[str]:
        found = self._in_role(who.role, subject)
        for test in who.tests:
            if isinstance(test, terms.Extreme) and not test.overall:
                found = self._extremes(test, found)
            else:
                found = [player for player in found if self.passes(player, test)]
        return [self.game.choose(found)] if who.random and found else found

    def includes(self, who: Who, player: str) -> bool:
        if who.role == "each" and not who.random and not any(isinstance(test, terms.Extreme) for test in who.tests):
            return all(self.passes(player, test) for test in who.tests)
        return player in self._once(who, lambda: set(self.players(who)))

    def _extremes(self, test: terms.Extreme, players: list[str]) -> list[str]:
        held = {player: self.balance(player, test.asset) for player in players}
        best = (max if test.most else min)(held.values(), default=0)
        found = [player for player in players if held[player] == best]
        return [] if test.alone and found[1:] else found

    def passes(self, player: str, test: Test) -> bool:
        match test:
            case terms.Holds(asset, op, amount):
                return COMPARE[op](self.balance(player, asset), self.exactly(amount, player))
            case terms.Extreme():
                return player in self._once(test, lambda: set(self._extremes(test, self.game.players())))
            case terms.Has(statuses):
                return any(player in self.holders(status) for status in statuses)
            case terms.Cast(choice):
                if choice in ("winning", "losing"):
                    adopted = self.game.get("proposal", self.proposal, "status") == "adopted"
                    choice = "for" if adopted == (choice == "winning") else "against"
                return player in self.ballots() and choice in ("any", self.ballots()[player][0])
            case terms.Among(who):
                return self.includes(who, player)
            case terms.Named(nickname):
                return self.game.player(nickname) == player
            case terms.Not(tests):
                return not all(self.passes(player, test) for test in tests)
            case terms.Either(tests):
                return any(self.passes(player, test) for test in tests)

    def meets(self, conditions: tuple[Condition, ...], subject: str | None = None) -> bool:
        return all(self._is_met(condition, subject) for condition in conditions)

    def _is_met(self, condition: Condition, subject: str | None) -> bool:
        match condition:
            case terms.Compare(left, op, right):
                return COMPARE[op](self.exactly(left, subject), self.exactly(right, subject))
            case terms.Exists(who):
                return bool(self._once(condition, lambda: self.players(who)))
            case terms.Verdict(verdicts):
                return self.game.get("case", self.case, "verdict") in verdicts
            case terms.Quorate():
                return len(self.ballots()) >= int(self.game.get("proposal", self.proposal, "quorum", 0))
            case terms.Unless(conditions):
                return not self.meets(conditions, subject)

    def amount(self, amount: Amount, subject: str | None = None) -> int:
        """Unless the rule says otherwise, a share is rounded towards zero."""
        return math.trunc(self.exactly(amount, subject))

    def exactly(self, amount: Amount, subject: str | None = None) -> Exact:
        match amount:
            case terms.Number(value):
                return value
            case terms.Scaled(part, times, over):
                return Fraction(self.exactly(part, subject) * times, over)
            case terms.Pair(how, left, right):
                return _PAIR[how](self.exactly(left, subject), self.exactly(right, subject))
            case terms.Rounded(part, how):
                return _ROUND[how](self.exactly(part, subject))
            case terms.Dice(sides, count):
                label = self.game.person(subject) if subject else ""
                return sum(self.game.random(sides, label) + 1 for _ in range(count))
            case terms.Holding(asset, role):
                return sum(self.balance(player, asset) for player in self._in_role(role, subject))
            case terms.Variable(name):
                return self._variable(name, subject)
        figure: Exact = self._once(amount, lambda: self._figure(amount))
        return figure

    def _figure(self, amount: terms.Statistic | terms.Count | terms.Votes) -> Exact:
        match amount:
            case terms.Votes(choice):
                sides = ("for", "against") if choice == "any" else (choice,)
                return sum(weight for side, weight in self.ballots().values() if side in sides)
            case terms.Count(Who("each", (terms.Cast() as cast,))):
                # A leaver's vote stands.
                return sum(self.passes(voter, cast) for voter in self.ballots())
            case terms.Count(who):
                return len(self.players(who))
        assert isinstance(amount, terms.Statistic)
        players = [player for player in self.players(amount.among) if not (self.joining and player == self.actor)]
        held = [self.balance(player, amount.asset) for player in players] or [0]
        if amount.which == "average":
            return Fraction(sum(held), len(held))
        return min(held) if amount.which == "lowest" else max(held)

    def _variable(self, name: str, subject: str | None) -> int:
        match name:
            case "chosen":
                return self.chosen
            case "rolled":
                return self.rolls.get(subject, next(iter(self.rolls.values()), 0))
            case "proposal":
                return self.proposal
            case "cycle":
                return self.game.cycle_number()
        recorded = "players" if name == "players at the opening" else name
        return int(self.game.get("proposal", self.proposal, recorded, len(self.game.players())))
