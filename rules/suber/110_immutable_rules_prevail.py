"""Rule 110, Immutable: Immutable Rules Prevail

A mutable rule that conflicts with an immutable one gives way to it, and is void as a whole. A proposal to transmute an
immutable rule is no such conflict.
"""

from nomic import Rule

# The bot's kernel orders every rule's hooks in this way itself.
rule = Rule()
