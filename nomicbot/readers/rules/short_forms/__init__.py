"""The short forms: everyday sentences that expand into the core. They are tried only where the long form has a fault.

- `sequels`, `manner`, `truisms`, `voting`, `possessions`, `people`, `permissions`, `occasions` and `thresholds`
  put a sentence into the words of the long form.
- `actions`, `standings` and `procedure` read the sentences that have no long form.
- `implied` finds the names that a rule declares by using them.
"""

from nomicbot.readers.rules.short_forms import actions, procedure, standings

__all__ = ["actions", "procedure", "standings"]
