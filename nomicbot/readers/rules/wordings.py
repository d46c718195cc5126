"""The ways in which each verb is worded, with the places of its arguments."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from nomicbot.english.tokens import tokens
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.sentences import Verb

Words = tuple[str, ...]
QUALITY = -1
"""The place, among a verb's arguments, of the status or adjective in `becomes rich`."""
OWN_VERBS = {verb.key: verb for verb in built_in.VERBS}
_FIXED = {verb.words.split()[0] for verb in built_in.VERBS if verb.key not in built_in.YIELDING_VERBS}

_PREPOSITIONS = (*WORD_CLASSES["preposition"], "as", "through", "towards", "under", "upon", "named", "called")
_PLAIN = {
    **{word: name for name in ("eir", "emself") for word in WORD_CLASSES[name]},
    "my": "eir",
    "myself": "emself",
    "an": "a",
    "tile": "tiles",
    "judgment": "judgement",
}
# A digit is the argument in that place, and Q is the quality. The first wording is the one that the bot uses.
_OWN = {
    "gain": ("gain 0", "get 0", "receive 0", "earn 0", "score 0"),
    "lose": ("lose 0", "forfeit 0"),
    "pay": ("pay 0 1", "pay 1 to 0", "give 0 1", "give 1 to 0", "transfer 1 to 0"),
    "share": ("share 0 among 1", "share 0 equally among 1", "share 0 between 1"),
    "become": ("become Q for 0", "become Q until 0"),
    "stand": ("stand for / Q", "run for / Q"),
    "cease": ("cease to be Q", "stop being Q", "be no longer Q"),
    "join": ("join", "join the game", "register", "become a player"),
    "leave": ("leave", "leave the game", "cease to be a player"),
    "post": ("post", "post to the list"),
    "win": ("win the game", "win"),
    "become eligible": ("become eligible for 0 tiles",),
    "submit": ("submit 0", "propose"),
    "vote on": ("vote on 0", "cast a vote on 0"),
    "vote for": ("vote for / 0", "vote for on / 0"),
    "vote against": ("vote against / 0", "vote against on / 0"),
    "abstain on": ("abstain on 0",),
    "change vote": ("change eir vote on 0",),
    "retract vote": ("retract eir vote on 0",),
    "cancel votes": ("cancel the votes on 0", "cancel all votes on 0"),
    "invoke": ("invoke 0", "invoke judgement"),
    "judge": ("judge 0 1", "judge 0 as 1"),
    "select": ("select 0 for 1", "select 0 to judge 1"),
    "extend": ("extend the voting on 0 by 1", "extend voting on 0 by 1", "extend 0 by 1"),
    "suspend": ("suspend 0 for 1", "suspend 0 until 1"),
    "revise": ("revise 0 to read 1",),
    "correct": ("correct 0 to read 1",),
    "amend": ("amend 0 to read 1",),
}


class Place(NamedTuple):
    before: Words
    at: int


class Wording(NamedTuple):
    """Only the first of the `words` inflects. Of two wordings that fit, the one of less `cost` is meant."""

    verb: Verb
    words: Words
    places: tuple[Place, ...]
    ending: Words = ()
    cost: int = 0


@lru_cache(8192)
def words_of(name: str) -> Words:
    return tuple(token.word for token in tokens(name))


def plain(words: Iterable[str]) -> Words:
    """With one spelling for words that never differ in a verb."""
    return tuple(_PLAIN.get(word, word) for word in words)


@lru_cache(4096)
def wordings(verb: Verb) -> tuple[Wording, ...]:
    yields = (verb.key in built_in.YIELDING_VERBS) * (1 + (verb.words in _FIXED))
    if verb.key in _OWN:
        first = _OWN[verb.key][0].split()[0]
        return tuple(_own(verb, source, yields if source.startswith(first) else 2) for source in _OWN[verb.key])
    if verb.key.endswith((" starts", " ends", "change")):
        return ()
    words = plain(words_of(verb.words))
    places = tuple(Place(plain(words_of(each.preposition)), at) for at, each in enumerate(verb.parameters))
    shadows = verb.key not in OWN_VERBS and words[0] in _FIXED
    return (Wording(verb, words, places, plain(words_of(verb.ending)), yields or int(shadows)),)


def _own(verb: Verb, source: str, cost: int) -> Wording:
    """Words before a slash are the verb's own, though they look like a preposition."""
    runs: list[list[str]] = [[]]
    indexes = []
    for word in source.split():
        if word.isdigit() or word == "Q":
            indexes.append(QUALITY if word == "Q" else int(word))
            runs.append([])
        else:
            runs[-1].append(word)
    words, before = (runs[0][:-1], []) if runs[0][-1] == "/" else split_preposition(runs[0])
    if not indexes:
        return Wording(verb, tuple(runs[0]), (), cost=cost)
    places = tuple(Place(tuple(run), index) for run, index in zip([before, *runs[1:]], indexes, strict=False))
    return Wording(verb, tuple(words), places, tuple(runs[-1]), cost)


GIVING_UP = (
    "spend", "pay", "use", "destroy", "eat", "forgo", "sacrifice", "discard", "surrender", "burn", "sell", "trade",
    "exchange", "swap", "redeem", "cash", "return", "risk", "bet", "wager", "gamble",
)  # fmt: skip
"""Verbs whose object the doer no longer has."""


def split_preposition(words: list[str]) -> tuple[list[str], list[str]]:
    """`travel to` is the verb `travel`, so that `When a player travels` needs no argument."""
    takes = len(words) > 1 and words[-1].lower() in _PREPOSITIONS
    return (words[:-1], words[-1:]) if takes else (words, [])


def own_wordings() -> Iterator[Wording]:
    return (wording for verb in built_in.VERBS for wording in wordings(verb))
