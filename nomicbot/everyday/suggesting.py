"""The nearest wording that would compile. It is only ever offered to the author, never enforced."""

import difflib
from functools import lru_cache

from nomicbot.everyday import Misreading, Vocabulary
from nomicbot.everyday.compiling import MOST_WORDS, compile_clauses
from nomicbot.everyday.grammar import GRAMMAR
from nomicbot.everyday.tokens import Token, tokens

MOST_UNKNOWN = 3
MOST_SENTENCES = 12


@lru_cache(1024)
def _respellings(word: str) -> list[str]:
    """Only letters that have changed places, since "grains" is one letter from "gains"."""
    alike = sorted(known for known in GRAMMAR.lexicon if known[0] == word[0] and sorted(known) == sorted(word))
    return difflib.get_close_matches(word, alike, 1, 0.8)


def _respelled(sentence: str, unknown: list[Token]) -> str:
    for token in reversed(unknown):
        for word in _respellings(token.word):
            sentence = sentence[: token.start] + word + sentence[token.start + len(token.text) :]
    return sentence


def nearest(sentence: str, earlier: list[str], vocabulary: Vocabulary) -> str | None:
    """The sentence with its spelling mended, if that will do. Any other repair might mean something else."""
    found = tokens(sentence[: MOST_WORDS * 20])
    # Only the names that earlier sentences bring are wanted, and a shipped rule's own sentences do not compile.
    earlier = [] if isinstance(compile_clauses(earlier, vocabulary), Misreading) else earlier
    known = {token.word for other in earlier for token in tokens(other)}
    strange = (token for token in found if token.word.isalpha() and token.value is None)
    unknown = [token for token in strange if token.word not in GRAMMAR.lexicon and token.word not in known]
    if len(found) < MOST_WORDS / 2 and len(earlier) <= MOST_SENTENCES and len(unknown) <= MOST_UNKNOWN:
        repair = _respelled(sentence, unknown)
        if repair != sentence and not isinstance(compile_clauses([*earlier, repair], vocabulary), Misreading):
            return repair
    return None
