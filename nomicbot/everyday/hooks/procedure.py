"""Clauses that change how the shipped rules work, through the values and actions that those rules name."""

import math
from typing import Any

from msgspec.structs import replace

from nomicbot.everyday import restating
from nomicbot.everyday.clauses import (
    Bench,
    DefaultVote,
    Length,
    Majority,
    Procedure,
    Provision,
    Quorum,
    Restriction,
    Victory,
    Weight,
)
from nomicbot.everyday.hooks.deeds import charge
from nomicbot.everyday.hooks.occasion import Occasion
from nomicbot.everyday.hooks.powers import PERIOD, stage, unresolved
from nomicbot.everyday.terms import Variable, walk
from nomicbot.nomic import Closed, Distributed, Game, Rule, RulesChanged

_CHANGES = "changes of vote"


def add(rule: Rule, clause: Procedure) -> None:
    match clause:
        case Restriction("be Judge", who):
            rule.contribute("disqualified")(lambda game, case, player: Occasion(game, case=case).includes(who, player))
        case Restriction("change vote", quotas=(quota,)):
            _limit_changes(rule, quota.most)
        case Restriction():
            _restrict(rule, clause)
        case Provision():
            _provide(rule, clause)
        case Majority():
            _majority(rule, clause)
        case Quorum():
            _quorum(rule, clause)
        case DefaultVote(who, choice):
            rule.contribute("default votes")(
                lambda game, proposal: dict.fromkeys(
                    filter(game.player, Occasion(game, proposal=proposal).players(who)), choice
                )
            )
        case Weight():
            _weight(rule, clause)
        case Bench(who, which):

            def judges(game: Game, case: int) -> list[str]:
                """A draw among them is Rule 122's to make."""
                return [p for p in Occasion(game, case=case).players(replace(who, random=False)) if game.player(p)]

            for name in ("first", "later") if which == "all" else (which,):
                rule.define(f"{name} judges")(judges)
        case Victory(who):
            rule.define("winners")(lambda game: Occasion(game, deciding=True).players(who))
        case Length(name, seconds, cycles):
            rule.define(name)(lambda game: seconds or cycles * game.cycle())


def _restrict(rule: Rule, clause: Restriction) -> None:
    @rule.veto(clause.action)
    def restrict(game: Game, actor: str, **slots: Any) -> str | None:
        occasion = Occasion(game, actor, proposal=slots.get("proposal") or 0)
        if clause.choice not in ("any", slots.get("choice")) or not occasion.includes(clause.who, actor):
            return None
        if not clause.quotas and not clause.price:
            return restating.restriction(clause)
        for quota in clause.quotas:
            if quota.period == "time" and len(unresolved(game, actor)) >= quota.most:
                return f"the limit is {restating.quota(quota)}"
        if exceeded := charge(occasion, tuple(quota for quota in clause.quotas if quota.period != "time"), actor):
            return f"the limit is {restating.quota(exceeded)}"
        if clause.price:
            game.spend(actor, clause.price.asset, max(0, occasion.amount(clause.price.amount, actor)))
        return None


def _limit_changes(rule: Rule, most: int) -> None:
    """The count is sealed, like the ballot, and so needs a deadline of its own."""

    def open_counts(game: Game, event: object) -> None:
        for number in unresolved(game):
            if (closes := game.deadline(PERIOD, number)) and game.deadline(_CHANGES, number) is None:
                game.schedule(_CHANGES, number, closes)

    rule.on(Distributed)(open_counts)
    rule.on(RulesChanged)(open_counts)
    rule.deadline(_CHANGES)(lambda game, key: None)

    @rule.veto("vote")
    def count(game: Game, actor: str, proposal: int, choice: str) -> str | None:
        if stage(game, proposal) != "open" or game.deadline(_CHANGES, proposal) is None:
            return None
        earlier, changes = game.sealed(_CHANGES, proposal) or [game.sealed(PERIOD, proposal), 0]
        changes += earlier not in (None, choice)
        if changes > most:
            return f"you have changed your vote on Proposal {proposal} as often as the rule allows"
        game.seal(_CHANGES, proposal, [choice, changes])
        return None


def _provide(rule: Rule, clause: Provision) -> None:
    match clause.name:
        case "titles":
            rule.veto("propose")(lambda game, actor, title, text: None if title else "a proposal must have a title")
        case "public votes" | "private votes":
            public = clause.name == "public votes"
            reason = "a vote must be posted to the list" if public else "a vote must be sent privately to the Speaker"
            rule.veto("vote")(lambda game, actor, **slots: None if game.in_public() == public else reason)
        case "ties pass":
            rule.define("majority")(lambda game, votes_for, votes_against: 0 < votes_for == votes_against or None)
        case "needs quorum":
            rule.contribute("quorum waived")(lambda game: not clause.value)
        case "may vote":
            pass
        case _:
            rule.define(clause.name)(lambda game: clause.value)


def _majority(rule: Rule, clause: Majority) -> None:
    if clause.instead:
        # Whether it is met is left to the shortfall, which knows the proposal.
        rule.define("majority")(lambda game, votes_for, votes_against: votes_for > 0)

    @rule.contribute("shortfall")
    def shortfall(game: Game, proposal: int, votes_for: int, votes_against: int) -> str | None:
        if Occasion(game, proposal=proposal).meets(clause.conditions):
            return None
        return f"it could be adopted only if {restating.conditions(clause.conditions)}"


def _quorum(rule: Rule, clause: Quorum) -> None:
    def usual(game: Game, proposal: int) -> int:
        return max(0, math.ceil(Occasion(game, proposal=proposal).exactly(clause.amount)))

    def bounded(game: Game, proposal: int) -> int:
        quorums = [*game.values("usual quorum", proposal=proposal)[:1], usual(game, proposal)]
        return int(max(quorums) if clause.bound == "least" else min(quorums))

    if clause.bound:
        rule.define("quorum")(bounded)
    else:
        rule.contribute("usual quorum")(usual)
        rule.define("quorum")(usual)
    if Variable("players at the close") in walk(clause):
        rule.on(Closed)(
            lambda game, event: game.set("proposal", event.proposal, "players at the close", len(game.players()))
        )


def _weight(rule: Rule, clause: Weight) -> None:
    """A weight of 2 is one vote more than Rule 113 allows, whose claim to allow only one Rule 106 must settle."""
    rule.define("may weigh votes")(lambda game: True)

    @rule.contribute("extra votes")
    def extra(game: Game, proposal: int, voter: str) -> int | None:
        occasion = Occasion(game, proposal=proposal)
        if not (game.value("may weigh votes") and game.player(voter) and occasion.includes(clause.who, voter)):
            return None
        return occasion.amount(clause.amount, voter) - (0 if clause.extra else 1)
