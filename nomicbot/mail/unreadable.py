"""The one error of this package."""

from nomicbot.errors import NomicError


class Unreadable(NomicError):
    """Mail that cannot be parsed, or that is past a limit."""
