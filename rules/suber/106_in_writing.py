"""Rule 106, Immutable: In Writing

A proposal is put in writing before the vote. If it is adopted, what governs play is the very text that was voted on.
"""

from nomic import Rule

# The bot's kernel keeps each proposal's text, and applies that.
rule = Rule()
