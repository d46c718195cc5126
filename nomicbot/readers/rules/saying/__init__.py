"""The printer, which says a sentence of the core in the language again.

`mentions` knows what each variable can be called, `phrases`, `conditions` and `sentences` find the words, and
`restating` makes sure that they compile to the same core.
"""

from nomicbot.readers.rules.saying import amounts

__all__ = ["amounts"]
