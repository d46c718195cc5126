"""Rule 124, Mutable: Interpretation

What the rules actually say comes first in reading and applying them. Where they say nothing, contradict each other or
leave doubt, the gap is filled from the customs of the game, common sense, earlier judgements and what is best for the
game.
"""
