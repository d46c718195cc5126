"""What people are shown: the public view of a game, each player's own, and the templates that word them."""
