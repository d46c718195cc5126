"""Where the rules, templates, migrations and guide that ship with the bot are."""

from pathlib import Path

DEFAULT_SET = "blitz"
"""The folder of `rules/` on which a game stands unless it was founded on another."""

_PACKAGE = Path(__file__).parent


def folder(name: str) -> Path:
    """A checkout keeps the folder beside the package, and a wheel inside it."""
    inside = _PACKAGE / "_shipped" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
