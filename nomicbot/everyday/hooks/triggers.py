"""What happens by itself: at an event, or as soon as somebody qualifies."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nomicbot import nomic
from nomicbot.everyday.clauses import Endowment, Trigger
from nomicbot.everyday.hooks.deeds import charge, perform
from nomicbot.everyday.hooks.occasion import COMPARE, Occasion, key_of
from nomicbot.everyday.hooks.statuses import LEFT, TAKEN
from nomicbot.everyday.terms import POINTS, Dice, Has, Holds, Number, Status, find, walk
from nomicbot.nomic import Game, Rule

_EVENTS: dict[str, tuple[type[Any], ...]] = {
    "adopted": (nomic.Adopted,),
    "rejected": (nomic.Rejected,),
    "resolved": (nomic.Adopted, nomic.Rejected),
    "proposed": (nomic.Proposed,),
    "distributed": (nomic.Distributed,),
    "voted": (nomic.Voted,),
    "joined": (nomic.Joined,),
    "left": (nomic.Left,),
    "became": (nomic.Signal,),
    "ceased": (nomic.Signal,),
    "crossed": (nomic.HoldingChanged,),
    "invoked": (nomic.Invoked,),
    "selected": (nomic.Selected,),
    "judged": (nomic.Judged,),
    "overdue": (nomic.Overdue,),
    "cycle start": (nomic.CycleStarted,),
    "cycle end": (nomic.CycleEnded,),
    "day start": (nomic.Signal,),
    "day end": (nomic.Signal,),
    "week start": (nomic.WeekStarted,),
    "week end": (nomic.WeekEnded,),
    "enacted": (nomic.RulesChanged,),
    "always": (nomic.HoldingChanged, nomic.RulesChanged, nomic.Joined, nomic.Ruled),
}


def _occasion(game: Game, event: object) -> Occasion:
    facts = event.data if isinstance(event, nomic.Signal) else vars(event)
    actor = next((facts[role] for role in ("player", "voter", "judge", "invoker", "author") if role in facts), None)
    joining = isinstance(event, nomic.Joined)
    return Occasion(
        game, actor, None, facts.get("judge"), facts.get("proposal", 0), facts.get("case", 0), joining=joining
    )


def _has_happened(trigger: Trigger, event: Any, occasion: Occasion) -> bool:
    match trigger.about:
        case Holds(asset, op, amount):
            level = occasion.exactly(amount, event.player)
            return event.asset.lower() == asset.lower() and COMPARE[op](event.new, level) > COMPARE[op](
                event.old, level
            )
        case Status():
            signal = TAKEN if trigger.event == "became" else LEFT
            return bool(event.name == signal and event.data.get("status") == key_of(trigger.about))
    if isinstance(event, nomic.Signal):
        return event.name == trigger.event
    return trigger.event != "enacted" or bool(event.enacted)


def _concerns(trigger: Trigger) -> Callable[[Any, Occasion], bool]:
    """Whether a threshold needs another look. Most holdings that change can be ruled out by their own player."""
    who = trigger.actors or trigger.deeds[0].who
    assets = {term.asset.lower() for term in walk(trigger) if hasattr(term, "asset")}
    simple = not trigger.conditions and all(
        isinstance(test, Has) or isinstance(getattr(test, "amount", None), Number) for test in who.tests
    )

    def concerns(event: Any, occasion: Occasion) -> bool:
        if isinstance(event, nomic.Signal):
            return event.name in (TAKEN, LEFT)
        if not isinstance(event, nomic.HoldingChanged):
            return True
        return event.asset.lower() in assets and (
            not simple or bool(find(Has, who)) or occasion.includes(who, event.player)
        )

    return concerns


def add(rule: Rule, trigger: Trigger) -> None:
    concerns = _concerns(trigger) if trigger.event == "always" else None

    def act(game: Game, event: Any) -> None:
        occasion = _occasion(game, event)
        if not (concerns(event, occasion) if concerns else _has_happened(trigger, event, occasion)):
            return
        said = []
        for actor in occasion.players(trigger.actors) if trigger.actors else [occasion.actor or ""]:
            each = replace(occasion, actor=actor, known={})
            if each.meets(trigger.conditions) and not charge(each, trigger.quotas, actor):
                said += perform(each, trigger.deeds)
        if said:
            # A proposal may have been sent in private.
            (game.reply if trigger.event == "proposed" else game.announce)(" ".join(said))

    for event in (*_EVENTS[trigger.event], *([nomic.Signal] if concerns and find(Has, trigger) else [])):
        rule.on(event)(act)


def endow(rule: Rule, endowment: Endowment) -> None:
    def amount(game: Game, player: str) -> int:
        return Occasion(game, player, joining=True).amount(endowment.amount, player)

    if endowment.asset == POINTS and not find(Dice, endowment):
        # Rule 117 gives a starting score too, so Rule 106 decides.
        rule.define("starting points")(amount)
        return

    def give(game: Game, players: list[str]) -> None:
        for player, given in [(player, amount(game, player)) for player in players]:
            game.grant(player, endowment.asset, given)
            game.set("endowed", endowment.asset, f"@{game.person(player)}", True)

    rule.on(nomic.Joined)(lambda game, event: give(game, [event.player]))
    if not endowment.newcomers:

        @rule.on(nomic.RulesChanged)
        def catch_up(game: Game, event: nomic.RulesChanged) -> None:
            endowed = game.properties("endowed", endowment.asset)
            give(game, [player for player in game.players() if f"@{game.person(player)}" not in endowed])
