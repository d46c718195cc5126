"""Finding a place in one rule's text, and editing it. Nothing here reads English."""
