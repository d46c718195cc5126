"""The Speaker and Lexicographor of a game of Nomic on a mailing list."""
