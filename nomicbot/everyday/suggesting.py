"""The nearest wording that would compile. It is only ever offered to the author, never enforced."""

import difflib
import re
from collections.abc import Iterator
from itertools import islice

from nomicbot.everyday import Misreading, Vocabulary
from nomicbot.everyday.compiling import MOST_WORDS, compile_clauses
from nomicbot.everyday.grammar import GRAMMAR
from nomicbot.everyday.tokens import Token, tokens

MOST_TRIES = 12
MOST_SENTENCES = 12
MODELS = (
    "At the start of each cycle, each player gains 2 points.",
    "At the end of each week, the player with the most points loses 10% of eir points.",
    "When a proposal is adopted, each player who voted for it gains 1 point.",
    "When a proposal is rejected, its author loses 3 points.",
    "When a player joins, e gains 5 points.",
    "A Judge who delivers a judgement on time gains 3 points.",
    "A player with at least 100 points wins the game.",
    "A player with fewer than 0 points loses the game.",
    "Once per cycle, a player can give up to 5 points to another player by announcement.",
    "Once per week, a player can claim 1d6 points by announcement.",
    "Hats are a currency. A player can spend 3 Hats to gain 1 point by announcement.",
    "A player can become a Monk, or cease to be one, by announcement.",
    "There are two teams, Red and Blue. A player can join a team by announcement.",
    "A proposal needs at least two thirds of the votes cast to be adopted.",
    "Quorum is half of the players, rounded up.",
    "A player can change or retract eir vote during the voting period.",
    "The author of a proposal is deemed to vote FOR it unless e votes otherwise.",
    "A player can spend 5 points to buy an extra vote on a proposal.",
    "The author of a proposal can withdraw it before it is resolved.",
    "A player cannot submit more than 2 proposals per cycle.",
    "Submitting a proposal costs 1 point.",
    "Every proposal must have a title.",
    "A player with negative points cannot be selected as Judge.",
)
_ASIDE = re.compile(r",? (?:who|that|which|unless|except|if|provided|as long as|for|in|but|and|because|so)\b")


def _repairs(sentence: str, unknown: list[Token], known: set[str]) -> Iterator[str]:
    respelled = sentence
    for token in reversed(unknown[:5]):
        for word in difflib.get_close_matches(token.word, sorted(known), 1, 0.8):
            respelled = respelled[: token.start] + word + respelled[token.start + len(token.text) :]
    yield respelled
    for token in unknown[:1]:
        if token.text.istitle():
            yield f"{token.text} {'are' if token.word.endswith('s') else 'is'} a currency. {sentence}"
    yield f"At the start of each cycle, {sentence[:1].lower()}{sentence[1:]}"
    yield f"{sentence.rstrip('.')} by announcement."
    if unknown:
        start, stop = unknown[0].start, unknown[-1].start + len(unknown[-1].text)
        yield sentence[:start] + sentence[stop:].lstrip()
        for aside in reversed(list(_ASIDE.finditer(sentence, 0, start))[-2:]):
            yield sentence[: aside.start()] + sentence[stop:]
            yield sentence[: aside.start()] + "."


def _likeness(words: set[str], model: str) -> int:
    return len(words & {token.word.removesuffix("s") for token in tokens(model) if len(token.word) > 3})


def suggest(sentences: list[str], sentence: str, vocabulary: Vocabulary) -> str | None:
    found = tokens(sentence[: MOST_WORDS * 20])
    if len(found) < MOST_WORDS / 2 and len(sentences) <= MOST_SENTENCES:
        earlier = sentences[: sentences.index(sentence)]
        known = GRAMMAR.lexicon | {token.word for other in earlier for token in tokens(other)}
        unknown = [token for token in found if token.word.isalpha() and token.word not in known and token.value is None]
        for repair in islice(_repairs(sentence, unknown, known), MOST_TRIES):
            parts = re.split(r"(?<=currency\.) ", repair)
            if repair != sentence and not isinstance(compile_clauses([*earlier, *parts], vocabulary), Misreading):
                return repair
    words = {token.word.removesuffix("s") for token in found}
    nearest = max(MODELS, key=lambda model: _likeness(words, model))
    return nearest if _likeness(words, nearest) > 1 else None
