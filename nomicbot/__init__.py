"""The Speaker and Lexicographor of a game of Nomic on a mailing list."""

# Importing `typing` would cost every command a few milliseconds. Type checkers know this name.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from nomicbot.meaning.changes.rulebook import RuleText
    from nomicbot.readers.proposals.standalone import amend

__all__ = ["RuleText", "amend"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from nomicbot.readers.proposals import standalone

    return getattr(standalone, name)
