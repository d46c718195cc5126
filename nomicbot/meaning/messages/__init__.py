"""What a game stores of each message, and how that becomes actions when its turn comes.

A message is read once, into the records of `stored`. They still name proposals as the sender did: "all", a title, an
author. `binding.bind` turns them into the actions of `bound`, given the game as it then stands, and does so again on
every replay. A change here can therefore change a stored game: it must give the same actions for every reading that a
release could have stored.
"""
