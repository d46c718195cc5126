"""Rule 104, Immutable: Every Proposal Is Put to a Vote

A rule change that is properly proposed goes to a vote. It is adopted if it gets the votes that it needs, and in no
other way.
"""

from nomic import Rule

# The procedure puts every proposal to a vote.
rule = Rule()
