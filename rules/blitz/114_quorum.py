"""Rule 114, Mutable: Quorum

A proposal's quorum is 20% of the number of players that there were when its voting period opened.
"""

from nomic import Game, Rule

rule = Rule()
SHARE = rule.figure("%")


@rule.define("quorum", clause=1)
@rule.contribute("usual quorum", clause=1)
def quorum(game: Game, proposal: int) -> int:
    return game.figure(SHARE, of=game.get("proposal", proposal, "players"))
