"""Rule 103, Immutable: Rule Changes

To enact, repeal, amend or transmute a rule is to make a rule change. One happens only because a proposal is adopted,
or where the rules expressly provide for it. No two happen together: each follows the last. A rule change that is
specified ambiguously in any way is void, and does nothing.
"""

from nomic import Rule

# The bot's kernel makes rule changes in this way itself.
rule = Rule()
