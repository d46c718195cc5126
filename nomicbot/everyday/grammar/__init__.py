"""The forms of sentence that compile. Each module adds its parts to the one grammar."""

from nomicbot.everyday.grammar import (
    amounts,
    changes,
    declarations,
    events,
    players,
    procedure,
    riders,
    statements,
    voting,
)
from nomicbot.everyday.grammar.words import g as GRAMMAR

__all__ = [
    "GRAMMAR",
    "amounts",
    "changes",
    "declarations",
    "events",
    "players",
    "procedure",
    "riders",
    "statements",
    "voting",
]
