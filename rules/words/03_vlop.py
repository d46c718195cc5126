"""Rule, Mutable: VLOP

A player's VLOP, or voting limit on ordinary proposals, is the number of letters in all the Keywords of eir Racks.
Every proposal is ordinary.

A ballot weighs as many votes as its voter's VLOP when the voting period ends, or a single vote if e is no longer a
player. Weights decide every majority, but quorum and the rewards for voting count people. A ballot with no weight
counts for nothing at all. This rule takes precedence over Rule 113.
"""

from nomic import Game, Rule

rule = Rule()


@rule.define("VLOP")
def vlop(game: Game, player: str) -> int | None:
    """None once no rule provides Racks, so that repealing them does not silence every voter for good."""
    racks = game.value("racks", player=player)
    return None if racks is None else len("".join(racks.values()))


@rule.define("weight", clause=3)
def weight(game: Game, voter: str) -> int | None:
    player = game.player(voter)
    return 1 if player is None else game.value("VLOP", player=player)


@rule.contribute("player state")
def state(game: Game, player: str) -> dict[str, object]:
    return {"vlop": game.value("VLOP", player=player) or 0}
