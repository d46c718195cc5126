"""Reads the English of a proposal or a ruling into the changes that it asks for (`meaning.changes`).

It needs only the text, and never sees the rules. `grammar` holds the wordings, and `standalone` is `nomicbot.amend`.
"""

from nomicbot.meaning.changes.model import Change


def read_changes(text: str) -> list[Change]:
    """Every sentence that is not a comment gives at least one change, if only one that is `Unread`."""
    # Readings are stored, so most commands never need the grammar.
    from nomicbot.readers.proposals.grammar.statements import read_proposal

    return read_proposal(text)
