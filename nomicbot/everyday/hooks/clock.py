"""Days, and the ends of statuses' terms, neither of which the engine keeps.

A deadline's name belongs to the first rule in precedence that handles it. So every rule that needs one of these offers
to set it, in answer to the same event, and the first to hear does so for them all.
"""

from collections.abc import Callable

from nomicbot.everyday.clauses import Period
from nomicbot.nomic import CycleEnded, CycleStarted, Game, Rule, RulesChanged, Signal
from nomicbot.times import DAY

_TURN, _TERM, _ALARM = "turn of the day", "end of a term", "term begun"


def number(game: Game, period: Period) -> int:
    """Days run from the start of the game, so that a cycle of 24 hours is a day."""
    if period == "day":
        return (game.now() - game.start()) // DAY
    return game.cycle_number() if period == "cycle" else game.week_number() if period == "week" else 0


def _turn(game: Game, *edges: str, told: bool = True) -> None:
    day = number(game, "day")
    for edge in edges:
        if game.get("day", "", edge) != day:
            game.set("day", "", edge, day)
            if told:
                game.emit(Signal(f"day {edge}", {}))
    if game.deadline(_TURN, day + 1) is None:
        game.schedule(_TURN, day + 1, game.start() + (day + 1) * DAY)


def keep_days(rule: Rule) -> None:
    """A day that turns with a cycle keeps the cycle's place among the other events of that moment."""
    rule.on(RulesChanged)(lambda game, event: _turn(game, "end", "start", told=False))
    rule.on(CycleEnded)(lambda game, event: _turn(game, "end"))
    rule.on(CycleStarted)(lambda game, event: _turn(game, "start"))
    rule.deadline(_TURN)(lambda game, key: _turn(game, "end", "start"))


def set_alarm(game: Game, at: int) -> None:
    game.emit(Signal(_ALARM, {"at": at}))


def on_alarm(rule: Rule, ring: Callable[[Game, int], None]) -> None:
    """`ring` is given the time that was asked for, although a ruling may have put it off."""

    @rule.on(Signal)
    def schedule(game: Game, event: Signal) -> None:
        if event.name == _ALARM and isinstance(at := event.data.get("at"), int) and game.deadline(_TERM, at) is None:
            game.schedule(_TERM, at, at)

    rule.deadline(_TERM)(lambda game, key: ring(game, int(key)))
