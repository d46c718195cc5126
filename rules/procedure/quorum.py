"""The founders' quorum: a number or a share, of which the one that they did not choose is 0."""

from nomic import Game, Rule

rule = Rule()
NUMBER = rule.figure("")
SHARE = rule.figure("%")


@rule.define("quorum")
@rule.contribute("usual quorum")
def quorum(game: Game, proposal: int) -> int:
    return game.figure(NUMBER) + game.figure(SHARE, of=game.get("proposal", proposal, "players"))
