"""Turns each reading of a sentence into clauses: pronouns get their players, and riders their earlier sentence."""
