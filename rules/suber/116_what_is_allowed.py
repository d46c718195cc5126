"""Rule 116, Immutable: What Is Allowed

Players are free to do whatever no rule forbids or regulates, except to change the rules. That they can do only where
the rules allow it, in so many words or by implication.
"""
