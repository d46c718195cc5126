"""Rule 106, Immutable: Precedence

An immutable rule prevails over a mutable rule that conflicts with it, and the mutable rule is then void as a whole. A
proposal to transmute an immutable rule is no such conflict.

Between conflicting rules of the same mutability, the lower number prevails. But where one of them expressly claims to
prevail over, or to yield to, some rule or kind of rule, that claim is followed instead of the numbers. Where rules
each claim to prevail over the other, or each to yield, the numbers decide after all.
"""

from nomic import Rule

# The bot's kernel orders every rule's hooks in this way itself.
rule = Rule()
