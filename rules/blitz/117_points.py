"""Rule 117, Mutable: Points

Every player has a score in points, which starts at 0 whenever e joins. Points are won, lost or passed from player to
player only in ways that the rules allow.
"""

from nomic import Game, Joined, Rule

rule = Rule()
rule.asset("point", "points")
START = rule.figure("points?")


@rule.define("starting points", clause=1)
def starting_points(game: Game, player: str) -> int:
    return game.figure(START)


@rule.on(Joined)
def begin(game: Game, event: Joined) -> None:
    game.grant(event.player, "points", game.value("starting points", player=event.player))


@rule.action(
    "give points",
    "I give|transfer|pay|send|donate {to:player} {amount:int} [of my] points",
    "I give|transfer|pay|send|donate {amount:int} [of my] points to {to:player}",
    fallback=True,
)
def give(game: Game, actor: str, to: str, amount: int) -> None:
    game.refuse("no rule allows points to be given")
