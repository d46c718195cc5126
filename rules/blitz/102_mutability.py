"""Rule 102, Immutable: Mutability and Numbers

A rule is mutable or else immutable. A proposal that makes an immutable rule mutable needs at least 3 times as many
votes for it as against it. No rule is transmuted by implication: the proposal has to say so outright.

Rules are numbered. A new rule takes the first number above 100 that no rule has been given. It keeps that number for
good.
"""

from nomic import Game, Rule

rule = Rule()
RATIO = rule.figure("")


@rule.contribute("shortfall")
def transmutation(game: Game, proposal: int, votes_for: int, votes_against: int) -> str | None:
    needed = game.figure(RATIO, of=votes_against)
    if votes_for < needed and game.unlocks(proposal):
        return f"it makes an immutable rule mutable, and so needed {needed} votes FOR"
    return None
