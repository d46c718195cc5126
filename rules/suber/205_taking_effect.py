"""Rule 205, Mutable: Taking Effect

A rule change that is adopted takes effect, in full, as soon as the vote on it is resolved.
"""

from nomic import Rule

# The bot's kernel makes the change then itself.
rule = Rule()
