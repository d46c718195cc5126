"""What games store, and all that runs again when a game is replayed. It imports no reader and no word list."""
