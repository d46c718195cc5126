"""Tells the words beside an action that change nothing from those that might be a condition, a time or an amount."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from nomicbot.meaning.numbers import NUMBER
from nomicbot.readers.messages.checks.clauses import conditions
from nomicbot.readers.messages.wording.common import LATER, PROXY
from nomicbot.readers.messages.wording.words import Words

_MOST_WORDS = 16


class Terms(NamedTuple):
    """The words that mean something in the game, folded."""

    players: Collection[str]
    names: Collection[str]
    verbs: Collection[str]
    """With which any wording of an action begins."""
    units: Mapping[str, set[str]]
    """The actions' own verbs, each with the currencies that it takes."""
    choices: Sequence[set[str]] = ()
    """The options of each argument that has them."""


def any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b", re.IGNORECASE)


_UNMEANT = any_of(
    r"""maybe perhaps possibly probably supposedly allegedly hypothetical\w* theor\w+ pretend\w* imagin\w+ dreams?
    kidding jok\w+ jest lie lying sarcas\w+ ironic\w* figurative\w* metaphoric\w* mentally in_spirit in_my_head sort_of
    kind_of example test practice draft preview cancel\w* ignore disregard undo retract\w* secret\w* private\w*
    oops wrong mistake typo each every per apiece"""
)
_DENYING = any_of(
    r"""not never no nobody nothing none neither nor nope nah \w+n't cannot without except instead rather or but only
    almost nearly hardly would could might may should will shall can \w+'d \w+'ll"""
)
_OTHER_TIME = any_of(
    r"""yesterday ago earlier previously already last next soon shortly after before while during till always usually
    often sometimes normally \w+days? (?:second|minute|hour|day|night|week|weekend|month|year|cycle|turn|round)s?
    (?:dai|night|week|month|year|hour)ly future was were did had"""
)
_AMOUNT = any_of(
    rf"""\w*\d\w* {NUMBER.replace(" ", "_")} twice thrice times doubl\w+ tripl\w+ half all both more less again extra
    another everything everyone everybody rest others? lots? several many much few couple max\w* min\w*mum free
    repeated\w* heavily fully massively continu\w+ constantly endlessly same also too plus then"""
)
NTH = r"second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+(?:nd|rd|th)|first|last|final"
TIMES = re.compile(
    rf"(?:again |another |a further )?(?:(?P<word>once|twice|thrice)|(?P<count>{NUMBER}) (?:more |last )?times?"
    rf"|[x\u00d7] ?(?P<after>\d{{1,9}})|(?P<before>\d{{1,9}}) ?[x\u00d7]|(?:for )?(?:an?|the) (?:{NTH}) time"
    r"|(?<=another )time)(?: (?:more|over|again|in a row|in succession|running|in all|in total))?(?: |$)",
    re.IGNORECASE,
)
_COURTESY = (
    r"(?:yet |once )?again|too|as well|also|please|(?:right )?now|for now|today|tonight|already"
    r"|this (?:morning|afternoon|evening|time|turn|cycle|week)|for (?:today|the day|this (?:turn|cycle))"
    r"|as (?:usual|always|ever|before)|of course|after all|at last|anyway|instead|in (?:return|turn|kind)|first|next"
    r"|for (?:luck|fun|good measure|a change|once|kicks)|why not|no less|no hard feelings|no offen[cs]e|lol|haha"
    r"|i'm afraid|i am afraid|i (?:suppose|guess)|(?:wish me|for good) luck|(?:with|from the bottom of) all my heart"
    r"|with all my (?:might|strength|love)|(?:with )?(?:many|much) (?:thanks|love|regret)|(?:you )?all|everyone|folks"
    r"|while (?:i'm|i am) (?:at it|here)|t?here|(?:right )?back"
)
_COURTESIES = re.compile(rf"(?:(?:{_COURTESY})\b ?)+", re.IGNORECASE)
_REASON = re.compile(
    r"(?:(?:just|simply|mainly|mostly|purely) )?"
    r"(?:because|since|seeing|given|who|whom|whose|though|although|so that|so (?=i |we )|hoping|in the hope"
    r"|for (?:not |never |always )?(?!\w*thing)\w{2,}ing"
    rf"|as (?!(?:many|much|often|far|if|though|of|follows|well|(?!one ){NUMBER})\b)(?=\w+ \w))\b",
    re.IGNORECASE,
)
_ABOUT_EM = re.compile(r"(?:he|she|e)\b", re.IGNORECASE)
_MOTIVE = re.compile(
    r"(?:by way of|out of|in (?:thanks|gratitude|honou?r|memory|recognition|revenge|protest|celebration|search|pursuit)"
    r"|on account of|thanks to|in order to|so as to|as an?|like an?|for (?:the|my|our|his|her|eir|their|your|\w+'s)"
    r"|which|where)\b",
    re.IGNORECASE,
)
_CIRCUMSTANCE = re.compile(
    r"(?:for|with|in|(?:at|on)(?= the )|to(?! (?:the|an?|my|his|her|their|you|them|him|me)\b)) \w", re.IGNORECASE
)
_ADDRESS = re.compile(r"(?:(?:sorry|thanks|thank you|cheers|take that|dear|well done) )?(\w+)", re.IGNORECASE)
_NAMING = re.compile(r"(named |called )?([A-Z][a-z]+)")
_NEW_THING = re.compile(r"I \w+ an? [a-z]+")
"""As in "I rescue a kitten, Tom"."""
_JOINED = re.compile(r"\b(?:and|then|&) (?:then |also )?(\w+)")
_PAUSE = re.compile(r"[,;:()\[\]!\u2013\u2014]|\.{2,}|\u2026|(?<!\w)-+(?!\w)|--|[\u2600-\u27bf\U0001f000-\U0001faff]")
_LETTERS = re.compile(r"[\"'][A-Za-z]+[\"']|\b[B-HJ-Z]\b|[A-Za-z][A-Z]|\b(?i:racks?|keywords?|tiles?|\w*case)\b")
"""As the word game gives its moves."""
_ALTERING = any_of(
    rf"""not never no nobody nothing none neither nor nope nah \w+n't cannot except instead rather or
    yesterday ago earlier previously last next soon shortly after before while during till always usually often
    sometimes normally (?:mon|tues|wednes|thurs|fri|satur|sun|week)days? (?:dai|night|week|month|year|hour)ly future
    \w*\d\w* (?!one\b){NUMBER.replace(" ", "_")} twice thrice times doubl\w+ tripl\w+ half both more less again extra
    another several max\w* min\w*mum repeated\w* continu\w+ constantly endlessly plus then
    actually wait correction means? meant make_(?:it|that) (?:scratch|strike|forget|scrap|belay)_(?:it|that|this)
    (?:it|that|this)_back my_mind hold_on hang_on jk psych sike lied said says? wrote writes"""
)
"""Anywhere in a tail, these deny the action, put it off, count it, offer another, correct it, or only report it."""
_LIMITING = any_of(r"but only just almost nearly hardly would could might may should will shall can was were did had")
_FUNCTION = r"(?:for|to|with|without|from|at|on|in|into|by|of|over|within|against|via|and|also|as|using|\w{3,}ing)"
_ADJUNCT = re.compile(rf"(?:\w+ly )?{_FUNCTION}\b", re.IGNORECASE)
_WAIVING = re.compile(
    r"\bwithout (?:\w+ing|(?:\w+ )?(?:cost|charge|fee|price|payment|limit|effect)s?)\b", re.IGNORECASE
)
_UNFINISHED = re.compile(
    r"^I(?:'\w+)?(?: \w+)?$|\b(?:I|we)(?: (?:would|could|might|may|should|will|shall|did|was|had)|'ll|'d)"
    r"(?:$| (?:\w+ )?do (?:it|that|so|this)\b)",
    re.IGNORECASE,
)
"""As in "I wish" and "or I would", whose verb or object is the action itself."""
_FRAGMENT = 3
"""So few words are no clause of their own, and lean on the action."""


def cuts(text: str, most: int = _MOST_WORDS) -> list[tuple[str, str]]:
    """Each opening of the text with the rest of it, the longest first."""
    ends = [found.end() for found in re.finditer(r'"[^"]*"|\w+(?:[-\'.]\w+)*', text)][1:most]
    return [(text[:end], text[end:]) for end in reversed(ends)]


def pieces(text: str) -> list[str]:
    """The first is what stands before any pause, and may be empty."""
    return [piece.strip(" .") for piece in _PAUSE.split(text)]


def is_manner(word: str) -> bool:
    return bool(word.islower() and Words(word).longest("manner")) and not any(
        each.search(word) for each in (_UNMEANT, _DENYING, _OTHER_TIME, _AMOUNT)
    )


def is_measure(word: str) -> bool:
    """Of time, or of how often."""
    return any(each.search(word) for each in (_UNMEANT, _DENYING, _OTHER_TIME, _AMOUNT)) or word == "time"


def is_courtesy(piece: str) -> bool:
    """Or else no more than adverbs, or a picture."""
    words = re.findall(r"[\w']+", piece)
    if any(map(is_manner, words)):
        words = [word for word in words if not is_manner(word) and word not in ("and", "very", "most")]
    return not words or bool(_COURTESIES.fullmatch(" ".join(words)))


def is_repeating(piece: str) -> bool:
    return piece in ("again", "once more") or bool(TIMES.fullmatch(piece))


def is_idle(text: str) -> bool:
    """Whether it says no more than how often, or how."""
    return all(is_courtesy(TIMES.sub("", piece, 1)) for piece in pieces(text))


def is_remark(piece: str, action: str, terms: Terms, attached: bool = False) -> bool:
    """One that is `attached`, with no pause before it, could more easily be a part of the action."""
    if is_courtesy(piece):
        return True
    if opening := _COURTESIES.match(piece) or (is_manner(piece.split()[0]) and re.match(r"\S+ ", piece)):
        rest = piece[opening.end() :]
        if _REASON.match(rest) or _MOTIVE.match(rest) or _CIRCUMSTANCE.match(rest):
            piece = piece if piece.lower().startswith("instead") else rest
    words = Words(piece)
    if conditions(words) or LATER.within(words) or PROXY.within(words) or _UNMEANT.search(piece):
        return False
    if any(word in terms.verbs for word in _JOINED.findall(piece)) or " and then " in piece:
        return False
    if _REASON.match(piece) or (not attached and _ABOUT_EM.match(piece)):
        return True
    if any(word in terms.units for word in re.findall(r"\bI (?:\w+ly |also |then )?(\w+)", piece)):
        return False
    name = _NAMING.fullmatch(piece) if _NEW_THING.fullmatch(action) else None
    if name and (name[1] or not attached) and name[2].casefold() not in terms.players and not is_measure(name[2]):
        return name[2].casefold() not in terms.names and not _ALTERING.search(piece)
    if not attached:
        return not _could_alter(piece, action, terms)
    if any(each.search(piece) for each in (_DENYING, _OTHER_TIME, _AMOUNT)):
        return False
    if _MOTIVE.match(piece):
        return True
    said = re.findall(r"\w+", piece)
    purpose = said[0] == "to" and len(said) > 2 and said[1].islower()
    if any(word.casefold() in terms.players for word in said) or _LETTERS.search(piece):
        return False
    if not purpose and any(word.casefold() in terms.names or word.istitle() for word in said if word != "I"):
        return False
    # "I work for a bank" and "I fish to relax" are talk.
    return len(action.split()) > 2 and bool(_CIRCUMSTANCE.match(piece))


def _could_alter(piece: str, action: str, terms: Terms) -> bool:
    """After a pause, words are a remark unless they show otherwise."""
    said = re.findall(r"\w+", piece)
    if not said:
        return False
    if _ALTERING.search(piece) or _LIMITING.match(piece) or _WAIVING.search(piece) or _UNFINISHED.search(piece):
        return True
    # A phrase such as "for a week" or "all of them" belongs to the action, as a clause with its own subject does not.
    phrase = bool(_ADJUNCT.match(piece))
    leaning = " ".join(
        said if len(re.findall(r"[\w']+", piece)) < _FRAGMENT else said[: _FRAGMENT + 1 if phrase else 1]
    )
    if _AMOUNT.search(leaning) or _OTHER_TIME.search(leaning) or (phrase and _AMOUNT.fullmatch(said[-1])):
        return True
    if _MOTIVE.match(piece):
        return False
    return said[0].casefold() in terms.verbs or _has_argument(piece, action, terms, phrase)


def _has_argument(piece: str, action: str, terms: Terms, phrase: bool) -> bool:
    """Whether it names something that could stand in the action, beside or in place of what does."""
    said, given = re.findall(r"\w+", piece), re.findall(r"\w+", action)[2:]
    own = {word.casefold() for word in given}
    new = {word.casefold() for word in said} - own
    if not new.isdisjoint(terms.players):
        # In "I praise Bob, Carol", she may be spoken to, or praised.
        greeted = len(said) > 1 and _ADDRESS.fullmatch(piece)
        if phrase or not (greeted or own.isdisjoint(terms.players)):
            return True
    if any(own & options and new & options for options in terms.choices):
        return True
    if _LETTERS.search(piece) and (phrase or _LETTERS.search(" ".join(given))):
        return True
    capitals = {word.casefold() for word in said[len(said) > _FRAGMENT :] if word.istitle() and word != "I"}
    named = (new & {*terms.names, *capitals}).difference(terms.players)
    if phrase:
        purpose = said[0] == "to" and len(said) > 2 and said[1].islower()
        return bool(named) and not purpose
    takes_name = any(it.casefold() in terms.names or it.istitle() for it in given if it.casefold() not in terms.players)
    return bool(named) and (takes_name or (len(said) < _FRAGMENT and not named.isdisjoint(terms.names)))


def is_sequel(piece: str, terms: Terms) -> bool:
    """As in "I sail to B4 and grab the loot": a second verb, which is no action and names no other party."""
    said = re.findall(r"\w+", piece.casefold())
    if (
        len(said) < 2
        or said[0] in terms.names
        or said[0] in terms.units
        or not re.match(r"[a-z]{2,}(?:[^s\W]|ss) ", piece)
    ):
        return False
    if said[0] in ("the", "his", "her", "their", "some", "that", "this", "back", "onto", "for", "with", "from", "you"):
        return False
    words = Words(piece)
    return not (
        any(word in terms.players for word in said)
        or any(each.search(piece) for each in (_UNMEANT, _DENYING, _OTHER_TIME, _AMOUNT, _LETTERS))
        or conditions(words)
        or LATER.within(words)
    )


def may_describe_a_move(text: str) -> bool:
    return bool(_LETTERS.search(text) or re.search(r"\b(?:mak|giv|leav|spell|form|gett|us|spend|pay)ing\b", text))
