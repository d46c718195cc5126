"""The core of the rule language: what its sentences compile to.

`phrases`, `effects` and `sentences` hold the nodes, `vocabulary` the names that sentences declare and use, and
`built_in` the game's own names. Games store the nodes for years. A class's name is its tag, so rename nothing, and give
each new field a default.
"""
