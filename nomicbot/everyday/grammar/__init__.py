"""The forms of sentence that compile. Each module adds its parts to the one grammar."""

from importlib import import_module

from nomicbot.everyday.grammar.words import g as GRAMMAR

__all__ = ["GRAMMAR"]

_PARTS = """
    players amounts quantities formulas events doings subjects conditions changes trades statuses moves passives
    adjuncts statements movables asides declarations provisos voting defaults majorities quorum procedure judges riders
    remarks orders
"""
for _part in _PARTS.split():
    import_module(f"{__name__}.{_part}")
