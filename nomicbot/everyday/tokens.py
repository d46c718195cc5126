"""A sentence as words, with spellings and pronouns that mean the same made one."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from nomicbot.english.numbers import NUMBER, number

_SAME = {
    "a": "an",
    "is": "are be was were",
    "has": "have had",
    "does": "do did",
    "can": "may",
    "shall": "will must",
    "when": "whenever",
    "each": "every",
    "e": "he she they you",
    "em": "him them",
    "eir": "their his her your",
    "emself": "themself themselves himself herself yourself eirself emselves",
    "anyone": "anybody",
    "everyone": "everybody",
    "someone": "somebody",
    "fewer": "less",
    "below": "beneath",
    "on": "upon",
    "towards": "toward",
    "judgement": "judgment",
    "judgements": "judgments",
    "penalised": "penalized",
    "initialised": "initialized",
    "favour": "favor",
    "points": "pts",
    "point": "pt",
    "%": "percent",
    "and": "&",
    "plus": "+",
    "equals": "=",
}
_USUAL = {other: word for word, others in _SAME.items() for other in others.split()}
_SHORTENED = {
    "cannot": "can not",
    "can't": "can not",
    "won't": "shall not",
    "shan't": "shall not",
    "it's": "it is",
    "let's": "let us",
    "there's": "there is",
    "thereof": "of it",
    "thereon": "on it",
}
_ENDINGS = {"n't": "not", "'re": "is", "'ve": "has", "'ll": "shall"}
_SIGNS = {"nobody": "nobody", "percent": "%", "minus": "minus"}
_MODALS = {
    **{f"is {word} to": "can" for word in ("allowed", "permitted", "able", "free")},
    **{f"is not {word} to": "can not" for word in ("allowed", "permitted", "able")},
    **{f"is {word} to": "can not" for word in ("forbidden", "unable")},
    **dict.fromkeys(("has to", "need to", "needs to", "is obliged to"), "shall"),
}
_DENIALS = frozenset({"no", "not", "never", "nobody", "without", "if", "provided"})
_IRREGULAR = {
    "is": "been being",
    "has": "having",
    "does": "done doing",
    "become": "became",
    "begin": "began begun beginning",
    "bring": "brought",
    "buy": "bought",
    "choose": "chose chosen",
    "draw": "drew drawn",
    "drop": "dropped dropping",
    "fall": "fell fallen",
    "get": "got gotten getting",
    "give": "gave given",
    "go": "went gone",
    "hit": "hitting",
    "hold": "held",
    "leave": "left",
    "lose": "lost",
    "make": "made",
    "meet": "met",
    "pay": "paid",
    "quit": "quitting",
    "rise": "rose risen",
    "send": "sent",
    "spend": "spent",
    "stop": "stopped stopping",
    "submit": "submitted submitting",
    "take": "took taken",
    "transfer": "transferred transferring",
    "win": "won winning",
    "withdraw": "withdrew withdrawn",
    "write": "wrote written",
}
_TOKEN = re.compile(
    rf"""(?P<minus> (?<=\ )[-\u2212\u2013](?=\ (?:the\ )?(?:number\ of\ )?(?:votes\ against|against\ votes)) )
    | (?P<label> (?<!\S) (?: \(?(?:[a-z]|[ivx]{{2,4}})\) | (?<![a-z]\ )\(?\d\) | [-*•] ) (?=\s)
                  | (?:^|(?<=[:;]\ )) (?:\d|[a-z])\.(?=\s) )
    | (?P<skip> \(s\) | (?<=[a-z]\ )\(\d+\)(?=\ ) | [."*_] | !(?=["']|$)
               | \b(?:immediately|instantly|hereby|thereupon|simply|just(?=\ by\b))\b
               | (?<=\w)-(?=\w) | (?<!\w)'(?!s\b) | (?<=[^s\s])'(?!\w) )
    | (?P<pause> [,;:()\u2013\u2014] | -- )
    | (?P<pronoun> \b(?:he(?:/|\ or\ )she|s/he|his(?:/|\ or\ )her|him(?:self)?(?:/|\ or\ )her(?:self)?)\b )
    | (?P<nobody> \bno[- ]one\b ) | (?P<percent> \bper\ cent\b )
    | \b\d{{0,3}}d\d{{1,6}}\b | \d{{1,9}}[./:]\d{{1,6}}\b
    | (?P<number> (?:(?<![\w-])[-\u2212](?=\d)|\b) {NUMBER.replace(" ", "[ ]").replace("[-[ ]]", "[- ]")} )
    | [^\W\d_]+(?:n't|'re|'ve|'ll)\b | \b(?:it|let|there)'s\b | [^\W\d_]+ | 's\b | \S""",
    re.IGNORECASE | re.VERBOSE,
)


QUOTED = re.compile(r"""["']I ([A-Za-z][A-Za-z0-9 ]{0,60})[.!,]?["']""")
"""The words of an announcement, as a rule quotes them."""


class Token(NamedTuple):
    word: str
    text: str
    start: int
    value: int | None = None
    pause: str = ""
    """The punctuation before it. The label of a list's item is a semicolon."""


def _words(text: str) -> list[str]:
    if text in _SHORTENED:
        return _SHORTENED[text].split()
    stem, ending = next(((text[:-3], word) for end, word in _ENDINGS.items() if text.endswith(end)), (text, None))
    return [_USUAL.get(stem, "'s" if stem == "'" else stem), *([ending] if ending else [])]


def _with_plain_modals(found: list[Token]) -> list[Token]:
    """ "Is allowed to" is "can", and "has to" is "shall". But "nobody has to" is not "nobody shall"."""
    words = [token.word for token in found]
    plain, at = [], 0
    while at < len(found):
        size, modal = next(
            ((size, _MODALS[key]) for size in (4, 3, 2) if (key := " ".join(words[at : at + size])) in _MODALS), (1, "")
        )
        denied = words[at + size : at + size + 1] == ["not"] or (modal == "shall" and _DENIALS.intersection(words[:at]))
        if modal and not denied:
            first, *rest = modal.split()
            plain += [found[at]._replace(word=first), *(found[at]._replace(word=word, pause="") for word in rest)]
        else:
            plain += found[at : at + size]
        at += size
    return plain


@lru_cache(256)
def tokens(sentence: str) -> list[Token]:
    found: list[Token] = []
    pause = ""
    for mark in _TOKEN.finditer(sentence):
        text, start = mark[0], mark.start()
        if mark["skip"]:
            # "Five (5) points" repeats a number. Anywhere else, "(5)" is a label.
            if text[1:-1].isdigit() and not (found and found[-1].value == int(text[1:-1])):
                pause += ";"
        elif mark["label"] or mark["pause"]:
            pause += ";" if mark["label"] else text
        else:
            value = number(text.lstrip("-\u2212")) * (1 if text[0].isalnum() else -1) if mark["number"] else None
            word = re.split("/| or ", text.replace("s/", ""))[0] if mark["pronoun"] else text
            spelt = next((same for kind, same in _SIGNS.items() if mark[kind]), word)
            words = _words(spelt.lower())
            found += [Token(word, text, start, value, "" if place else pause) for place, word in enumerate(words)]
            pause = ""
    return _with_plain_modals(found)


@cache
def spellings(word: str) -> set[str]:
    """What a word of the grammar matches: itself and its plural or, if it ends in `~`, the verb in any tense."""
    stem = word.removesuffix("~")
    forms = {_USUAL.get(stem, stem)}
    if len(stem) > 2 and stem.isalpha():
        forms.add(third_person(stem))
    if stem == "go":
        forms.add("goes")
    if word.endswith("~"):
        root = stem.removesuffix("e")
        forms |= {f"{root}ed", f"{root}ing", *_IRREGULAR.get(stem, "").split()}
    return forms


def third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x")) else f"{verb}s"


def words_of(text: str) -> frozenset[str]:
    return frozenset(form for word in text.split() for form in spellings(word))
