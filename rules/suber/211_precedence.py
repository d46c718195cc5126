"""Rule 211, Mutable: Precedence

Between conflicting rules of the same mutability, the lower number prevails. But where one of them expressly claims to
prevail over, or to yield to, some rule or kind of rule, that claim is followed instead. Where each claims to prevail
over the other, or each to yield, the numbers decide after all.
"""

from nomic import Rule

# The bot's kernel orders every rule's hooks in this way itself.
rule = Rule()
