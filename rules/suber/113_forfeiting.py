"""Rule 113, Immutable: Forfeiting

A player is always free to forfeit instead of playing on or bearing a penalty. No penalty can be imposed that the player
who would bear it thinks worse than losing.
"""

from nomic import Rule

# The procedure lets any player leave.
rule = Rule()
