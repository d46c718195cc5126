"""The founders' majority: the least share of the votes cast, or 0 for a simple one."""

from nomic import Game, Rule

rule = Rule()
SHARE = rule.figure("%")


@rule.define("majority")
def majority(game: Game, votes_for: int, votes_against: int) -> bool:
    needed = game.figure(SHARE, of=votes_for + votes_against)
    return votes_for >= needed if needed else votes_for > votes_against
