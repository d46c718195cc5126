"""A game in progress, from the files in which its record-keeper has kept it."""
