"""Compiles rules written in everyday English to mechanics. docs/sentences.md has the forms."""

import re
from typing import Any

from msgspec import Struct

from nomicbot import nomic


class Misreading(Struct, omit_defaults=True):
    """The sentence that kept a text from being compiled, why, and the nearest wording that would work."""

    sentence: str
    reason: str
    suggestion: str | None = None


class Vocabulary(Struct):
    """What the rest of the game has named: its currencies, and the compiled sentences of its other rules."""

    assets: list[tuple[str, str]]
    sentences: list[Any]


def compile_sentences(sentences: list[str], vocabulary: Vocabulary) -> list[Any] | Misreading:
    compiled = []
    for sentence in sentences:
        if not (found := re.fullmatch(r"At the start of each cycle, each player gains (\d{1,9}) points?\.", sentence)):
            return Misreading(sentence, "it is not in a form that the bot knows")
        compiled.append({"income": int(found[1])})
    return compiled


def build(compiled: list[Any]) -> nomic.Rule:
    rule = nomic.Rule()

    @rule.on(nomic.CycleStarted)
    def pay(game: nomic.Game, event: nomic.CycleStarted) -> None:
        for player in game.players():
            game.grant(player, "points", sum(clause["income"] for clause in compiled))

    return rule


def restate(compiled: list[Any]) -> list[str]:
    return [f"At the start of each cycle, each player gains {clause['income']} points." for clause in compiled]
