"""A quick look at a sentence's words. Most are talk, and need no parsing. The tests check that it hides nothing."""

from itertools import pairwise

from nomicbot.english.word_classes import WORD_CLASSES


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NO_DEED = frozenset(WORD_CLASSES["auxiliary"] + WORD_CLASSES["think"] + WORD_CLASSES["preposition"]) | word_set(
    """not never always often sometimes just even already almost seldom once ever kind sort and or but the a
    don didn haven hadn wasn won wouldn couldn shouldn cannot"""
)
"""After "I", none of these is the verb of an action."""

NO_VERB = (NO_DEED | word_set("m d ll ve")) - {"have", "do", "up", "down", *WORD_CLASSES["think"]} | word_set(
    "think believe know guess suppose hope mean thought said"
)
"""These cannot be one even where a rule defines it."""

_ANYWHERE = word_set(
    "behalf please pls kindly cfj cfjs judgement judgment verdict ruling decision answer finding judged dismissed im"
)
_VOTING = word_set("vote votes voting ballot casts")
_BEFORE_VOTING = word_set("my a me hereby undersigned player following these same and but so")
_OPENING = word_set(
    """proposal proposals prop proto protoproposal submitting proposing calling invoking
    requesting judging registering"""
)
"""These can head an announcement with no "I"..."""
_FIRST = word_set("draft case judge another")
"""...and so can these, if they come even earlier."""
_WITH = {
    "me": word_set("put mark count record consider register deregister unregister add enrol enroll sign deal"),
    "we": word_set("hereby officially formally like wish"),
    "court": word_set("finds rules judges holds"),
    "one": word_set("titled entitled called more second"),
    "proposal": word_set("here following below contains titled entitled called submit distribute this"),
    "proposals": word_set("here following below distribute"),
}
_AFTER_I = {
    **dict.fromkeys(("would", "should", "d"), word_set("like love")),
    **dict.fromkeys(("have", "ve", "agree", "disagree", "like", "love", "hate"), word_set("to proposal proposals and")),
    **dict.fromkeys(("will", "shall", "ll", "can", "feel"), word_set("have hereby now ahead only to vote")),
    **dict.fromkeys(("wish", "want", "must", "am", "m", "do", "guess", "suppose", "assume"), word_set("i")),
}
"""What else a sentence must hold, if "I" and this word are to begin an announcement."""
_BEFORE_CLAUSE = word_set("so not that it we i this there")
_CUES = _ANYWHERE | _VOTING | _OPENING | _FIRST | {"i", *_WITH}


def may_announce(vocabulary: list[str]) -> bool:
    for word in _CUES.intersection(vocabulary):
        at = -1
        for _ in range(vocabulary.count(word)):
            if _is_cue(vocabulary, at := vocabulary.index(word, at + 1)):
                return True
    return False


def is_brief_thought(vocabulary: list[str]) -> bool:
    thinks = 1 < len(vocabulary) <= 10 and vocabulary[0] == "i" and vocabulary[1] in WORD_CLASSES["think"]
    return thinks and _BEFORE_CLAUSE.isdisjoint(vocabulary[2:3])


def may_be_declared(vocabulary: list[str]) -> bool:
    """Whether a short sentence has an "I" and a verb that is an action only where a rule says so."""
    if len(vocabulary) > 20 or "i" not in vocabulary:
        return False
    # A thought is an action only in a few words, as in "I thank Bob".
    thinks = WORD_CLASSES["think"] if len(vocabulary) > 5 else ()
    return any(word == "i" and verb not in NO_VERB and verb not in thinks for word, verb in pairwise(vocabulary))


def _is_cue(vocabulary: list[str], at: int) -> bool:
    word, following = vocabulary[at], vocabulary[at + 1] if at + 1 < len(vocabulary) else "a"
    if word == "i":
        return not _AFTER_I[following].isdisjoint(vocabulary) if following in _AFTER_I else following not in NO_DEED
    if word in _VOTING:
        return at < 4 or word == "voting" or not _BEFORE_VOTING.isdisjoint(vocabulary[at - 2 : at])
    if (
        at < (6 if word in _OPENING else 3 if word in _FIRST else 0)
        and vocabulary[0] != "i"
        and following != "s"
        and not (at and following.isdigit() and word == "proposal")
    ):
        return True
    return word in _ANYWHERE or (word in _WITH and not _WITH[word].isdisjoint(vocabulary))
