"""The nearest wording that would compile. It is only ever offered to the author, never enforced."""

import difflib
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from nomicbot.everyday import Misreading, Vocabulary
from nomicbot.everyday.compiling import MOST_WORDS, compile_clauses
from nomicbot.everyday.grammar import GRAMMAR
from nomicbot.everyday.tokens import Token, tokens

MOST_UNKNOWN = 3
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


@lru_cache(1024)
def _respellings(word: str) -> list[str]:
    alike = sorted(known for known in GRAMMAR.lexicon if known[0] == word[0] and abs(len(known) - len(word)) < 2)
    return difflib.get_close_matches(word, alike, 1, 0.8)


def _repairs(sentence: str, unknown: list[Token]) -> Iterator[str]:
    respelled = sentence
    for token in reversed(unknown):
        for word in _respellings(token.word):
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


def _stems(sentence: str) -> set[str]:
    return {token.word.removesuffix("s") for token in tokens(sentence) if len(token.word) > 3}


@cache
def _models() -> dict[str, set[str]]:
    return {model: _stems(model) for model in MODELS}


def nearest(sentence: str, earlier: list[str], vocabulary: Vocabulary) -> str | None:
    """A repair of the sentence if a small one will do, or else the model most like it."""
    found = tokens(sentence[: MOST_WORDS * 20])
    stems = _stems(sentence[: MOST_WORDS * 20])
    model = max(MODELS, key=lambda model: len(stems & _models()[model]))
    if len(stems & _models()[model]) < 2:
        return None
    # Only the names that earlier sentences bring are wanted, and a shipped rule's own sentences do not compile.
    earlier = [] if isinstance(compile_clauses(earlier, vocabulary), Misreading) else earlier
    known = {token.word for other in earlier for token in tokens(other)}
    strange = (token for token in found if token.word.isalpha() and token.value is None)
    unknown = [token for token in strange if token.word not in GRAMMAR.lexicon and token.word not in known]
    if len(found) < MOST_WORDS / 2 and len(earlier) <= MOST_SENTENCES and len(unknown) <= MOST_UNKNOWN:
        for repair in _repairs(sentence, unknown):
            parts = re.split(r"(?<=currency\.) ", repair)
            if repair != sentence and not isinstance(compile_clauses([*earlier, *parts], vocabulary), Misreading):
                return repair
    return model if 2 * len(stems & _models()[model]) > max(len(stems), len(_models()[model])) else None
