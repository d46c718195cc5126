"""Rule 119, Mutable: Cycles and the End

A cycle lasts [cycle]. Once [cycles] cycles have passed since the start, whoever has the most points wins, jointly if
there is a tie, and the game is over.
"""

from nomic import Game, Rule, Ruled, RulesChanged

rule = Rule()
CYCLE = rule.figure("period", 0)
LENGTH = rule.figure("period", 1)


@rule.define("cycle", clause=1)
def cycle(game: Game) -> int:
    return game.figure(CYCLE)


@rule.on(RulesChanged, clause=2)
def set_the_end(game: Game, event: RulesChanged) -> None:
    end = game.start() + game.figure(LENGTH) + game.get("game", "", "extended", 0)
    game.schedule("end of the game", "", max(end, game.now()))


@rule.define("winners")
def leaders(game: Game) -> list[str]:
    scores = {
        player: game.balance(player, "points") - game.get("undetermined", game.person(player), "points", 0)
        for player in game.players()
    }
    most = max(scores.values(), default=0)
    return [player for player, score in scores.items() if score == most]


@rule.deadline("end of the game", clause=2)
def end(game: Game, key: str) -> None:
    game.set("ending", "", "_on points", True)
    game.end(game.value("winners"))


@rule.on(Ruled, clause=2)
def recount(game: Game, event: Ruled) -> None:
    if game.get("ending", "", "_on points"):
        game.end(game.value("winners"))
