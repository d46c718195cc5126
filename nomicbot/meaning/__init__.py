"""What games store, and all that runs again when a game is replayed. It imports no reader and no word list.

English is read once, into these forms: `messages` for what a player does, `changes` for what a proposal asks for,
`language` for how a rule works, and `applications` for what is played by hand.
"""
