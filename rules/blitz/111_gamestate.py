"""Rule 111, Immutable: The Gamestate

The gamestate, or state of the game, is at any moment made up of those properties that matter under the rules, of those
objects that the rules recognise. A change in such a property is an event. Every event comes about through the sending
of messages.
"""

from nomic import Rule

# The bot's kernel keeps objects, properties and events itself.
rule = Rule()
