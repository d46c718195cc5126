"""Rule 115, Immutable: Self-Reference

The rules that allow and govern rule changes are as open to change as any others, even by a change that undoes its own
authority. That a rule refers or applies to itself is never, alone, a reason to disallow a change or a move.
"""
