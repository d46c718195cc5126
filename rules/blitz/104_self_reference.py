"""Rule 104, Immutable: Self-Reference

The rules that govern rule changes are as open to change as any others. A change may even amend or repeal the very rule
that authorises it. That a rule refers or applies to itself is never, alone, a reason to disallow a change or a move.
"""
