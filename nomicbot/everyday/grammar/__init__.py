"""The forms of sentence that compile. Each module adds its parts to the one grammar."""

from importlib import import_module

from nomicbot.everyday.grammar.words import g as GRAMMAR

__all__ = ["GRAMMAR"]

_PARTS = (
    "players amounts events doings conditions changes statuses moves passives statements "
    "declarations provisos voting majorities quorum procedure riders"
)
for _part in _PARTS.split():
    import_module(f"{__name__}.{_part}")
