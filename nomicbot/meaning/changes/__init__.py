"""What a proposal asks for, in the form in which games store it, and how that is done to the rules.

A proposal is a list of changes, such as "replace these words in Rule 114" or "give Bob 7 points". Its English is read
once, by `readers.proposals`. The stored changes are applied whenever it is forecast, adopted or replayed.

- `model` holds the stored forms of changes to rules, and `orders` those of changes to anything else.
- `applying` makes the changes in order, to a `rulebook`, and gives each an outcome: applied, void (it cannot be done as
  written) or referee (a person must say what it means).
- `binding` finds which rule a name means, and `editing` finds and alters a place in a rule's text.
"""

from nomicbot.meaning.changes import model, orders
from nomicbot.meaning.changes.applying import apply_changes, leaves
from nomicbot.meaning.changes.model import Change

__all__ = ["Change", "apply_changes", "edits_rules", "transmutes"]


def transmutes(changes: list[Change]) -> bool:
    """Whether any of them would transmute a rule, either way and under whatever condition."""
    return any(isinstance(change.action, model.Transmute) for change in leaves(changes))


def edits_rules(change: Change) -> bool:
    """Whether it would enact, amend, repeal, retitle or transmute a rule."""
    actions = [leaf.action for leaf in leaves([change])]
    return any(
        isinstance(action, model.RuleAction | model.Enact)
        or (isinstance(action, model.Perform) and isinstance(action.order, orders.EnactSet))
        for action in actions
    )
