"""Rule 103, Immutable: Rule Changes

A rule change enacts, amends or repeals a mutable rule, or else transmutes a rule from immutable to mutable or back. So
a new rule is mutable, and an immutable rule has to be transmuted before it can be amended or repealed. No rule is
beyond the reach of change.
"""

from nomic import Rule

# The bot's kernel makes rule changes in this way itself.
rule = Rule()
