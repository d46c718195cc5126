"""Rule 107, Immutable: No Reaching Back

Whatever it may say, a rule change cannot take effect before the vote that adopts it is over, and never applies to the
past.
"""

from nomic import Rule

# The bot's kernel refuses such changes itself.
rule = Rule()
