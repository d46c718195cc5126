"""Compiles rules written in everyday English to mechanics. docs/sentences.md has the forms.

`grammar` finds every reading of a sentence, `binding` makes clauses of the one that makes sense, and `hooks` makes a
rule of the clauses. Each is imported only when it is needed, since most commands compile nothing.
"""

from typing import Any

from msgspec import Struct, structs

from nomicbot import nomic


class Misreading(Struct, omit_defaults=True):
    """The sentence that kept a text from being compiled, why, and the nearest wording that would work."""

    sentence: str
    reason: str
    suggestion: str | None = None


class Vocabulary(Struct):
    """What the rest of the game has named: currencies, the compiled sentences of its other rules, and players."""

    assets: list[tuple[str, str]]
    sentences: list[Any]
    players: list[str] = []


def compile_sentences(sentences: list[str], vocabulary: Vocabulary) -> list[Any] | Misreading:
    """All or nothing, since the sentence that is not understood may be an exception to the rest."""
    from nomicbot.everyday.clauses import stored
    from nomicbot.everyday.compiling import compile_clauses
    from nomicbot.everyday.suggesting import suggest

    clauses = compile_clauses(sentences, vocabulary)
    if isinstance(clauses, Misreading):
        return structs.replace(clauses, suggestion=suggest(sentences, clauses.sentence, vocabulary))
    return stored(clauses)


def compiles(sentence: str, vocabulary: Vocabulary) -> bool:
    from nomicbot.everyday.compiling import compile_clauses

    return not isinstance(compile_clauses([sentence], vocabulary), Misreading)


def build(compiled: list[Any]) -> nomic.Rule:
    from nomicbot.everyday.clauses import loaded
    from nomicbot.everyday.hooks import rule_of

    return rule_of(loaded(compiled))


def restate(compiled: list[Any]) -> list[str]:
    """What the bot will enforce, in plain words."""
    from nomicbot.everyday.clauses import loaded
    from nomicbot.everyday.restating import restated

    return restated(loaded(compiled))
