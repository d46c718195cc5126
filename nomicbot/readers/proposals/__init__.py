"""The amendment reader. `read_changes` needs only the English, and `apply_changes` binds it to the rules."""

from nomicbot.readers.proposals import model, orders
from nomicbot.readers.proposals.applying import apply_changes, leaves
from nomicbot.readers.proposals.model import Change

__all__ = ["Change", "apply_changes", "edits_rules", "read_changes", "transmutes"]


def read_changes(text: str) -> list[Change]:
    """Every sentence that is not a comment gives at least one change, if only one that is `Unread`."""
    # Readings are stored, so most commands never need the grammar.
    from nomicbot.readers.proposals.grammar.statements import read_proposal

    return read_proposal(text)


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
