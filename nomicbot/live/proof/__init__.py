"""Who wrote a message, and whether it came through the list."""
