"""Words for the players who are left, once some have been named."""

THE_REST = (
    r"^(?:(?!\band\b|\bif\b|[;:]).){0,80}?\b(?:@everyone else|(?:@each|all|the|all the) other players?)\b(?! than)"
)
"""A sentence whose first clause has them, so that it may lean on the sentence before."""
