"""Compiles rules written in everyday English to mechanics. docs/sentences.md has the forms.

`grammar` finds every reading of a sentence, `binding` makes clauses of the one that makes sense, and `hooks` makes a
rule of the clauses. Each is imported only when it is needed, since most commands compile nothing.
"""

from typing import Any

from nomicbot import nomic
from nomicbot.meaning.wording import Misreading as Misreading
from nomicbot.meaning.wording import Vocabulary as Vocabulary


def compile_sentences(sentences: list[str], vocabulary: Vocabulary) -> list[Any] | Misreading:
    """All or nothing, since the sentence that is not understood may be an exception to the rest."""
    from nomicbot.everyday.clauses import stored
    from nomicbot.everyday.compiling import compile_clauses

    clauses = compile_clauses(sentences, vocabulary)
    return clauses if isinstance(clauses, Misreading) else stored(clauses)


def suggest(sentence: str, text: list[str], vocabulary: Vocabulary) -> str | None:
    """The nearest wording that would work, for a sentence that was misread among those of a rule's `text`."""
    from nomicbot.everyday.suggesting import nearest

    return nearest(sentence, text[: text.index(sentence)], vocabulary) if sentence in text else None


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
