"""Rule 114, Immutable: Change Stays Possible

A rule change that would leave fewer than 1 mutable rule is void. The rules can never forbid rule changes altogether.
"""

from nomic import Game, Rule

rule = Rule()
FEWEST = rule.figure("")


@rule.contribute("limit on mutable rules")
def too_few(game: Game, before: int, after: int) -> str | None:
    if after < min(before, game.figure(FEWEST)):
        return f"it would leave {after or 'no'} mutable rules"
    return None
