"""Rule 209, Mutable: A Limit on Mutable Rules

A rule change that would raise the number of mutable rules above 25 is void.
"""

from nomic import Game, Rule

rule = Rule()
MOST = rule.figure("")


@rule.contribute("limit on mutable rules")
def too_many(game: Game, before: int, after: int) -> str | None:
    if after > max(before, game.figure(MOST)):
        return f"it would make {after} mutable rules, and the most is {game.figure(MOST)}"
    return None
