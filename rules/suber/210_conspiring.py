"""Rule 210, Mutable: Conspiring

At a table, only team-mates may plan rule changes together. This game is played by mail, so any players may.
"""
