"""Rule 107, Immutable: Announcements

To do something "by announcement" is to post a message to the public forum, [list], that says clearly and without
ambiguity that its sender does it. The actions of one message happen one at a time, never together, and in the order
written unless the message gives another. Each happens at the time stamped on its message. To publish a document is to
post it to the public forum.
"""

from nomic import Rule

# The bot's kernel stamps messages and checks their route itself.
rule = Rule()
