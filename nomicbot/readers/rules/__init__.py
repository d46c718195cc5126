"""The compiler of the rule language, which makes the core of `meaning.language` from English.

- `forms` has the grammar. Each production is a pattern, an example, and a function that checks types and builds core.
- `trees` holds what the parser finds, and `scope` chooses among those readings and knows what pronouns mean.
- `compiler` cuts a text into sentences, finds the names that they declare, and reads each.
- `saying` is the printer.
- `faults` says why a sentence was refused.
"""

from nomicbot.readers.rules.compiler import compile_effects, compile_rule

__all__ = ["compile_effects", "compile_rule"]
