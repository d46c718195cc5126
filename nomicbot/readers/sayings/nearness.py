"""Finds the action at which some words aim, when no rule takes them. Words that are near to none are talk.

The signs are the same for every action: its verb, its own words, the words of its rule, and arguments that fit it.
"""

import re

from nomicbot.english.inflection import bases, singular
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.sayings import OTHER_FORM, UNKNOWN, Grant, Miss, Play
from nomicbot.readers.messages.doubts import NO_SUBJECT
from nomicbot.readers.sayings import remarks

MOST_NAMED = 3
_MOST_WORDS = 14
_EMPTY = remarks.any_of(
    """the an? my your his her eir their our this that these those with from them they have than then each every some
    other more into what when which and for player point rule time game proposal number"""
)
_NO_DEEDS = {*WORD_CLASSES["think"], *"miss find propose intend admire welcome enjoy regret".split()}  # noqa: SIM905
_DEALING = remarks.any_of("buy purchase acquire sell dump cash redeem collect claim exchange")
_SIDES = dict.fromkeys((*WORD_CLASSES["support"], "second"), "support") | {
    "object": "object to",
    "challenge": "challenge",
}
_CLAUSE = re.compile(r"(?:(?![,;:(]| -+ | because | since ).)*\b(?:is|are|was|were|would|should)\b")
"""Before any afterthought, it shows a remark, as in "I add that my Rack is bare"."""
_LISTING = re.compile(r"(?:,? and (?:then )?|, (?:then )?)(?:I )?")
_REPORTING = re.compile(r"\b(?:you|we|they|who|that|not|never)\b|n't\b", re.IGNORECASE)
"""After these, the later verbs of a list may be somebody else's, or be denied."""
_SPELT = re.compile(r"[A-Za-z][A-Z]|\b[B-HJ-Z]\b|\b(?:the|an?) [a-z]\b")
_SHORT_DEED = re.compile(
    r"I [a-z]+ (?:(?:out|up|in|off|back|down|for|on) )?(?:\d+ (?!of )\w.*|(?:an?|another|the|my)(?: \w+){1,2})"
)
_BEFORE_THE_VERB = re.compile(
    r"(?:(?:ok|okay|and|also|then|now|so),? )*(?:i must |i have to |let me |time to |i(?:'| a)m (?=\w+ing\b)"
    r"|(?P<planned>i(?:'ll| will| shall) ))?(?:also |just )?",
    re.IGNORECASE,
)
_BECOMING = re.compile(r"my (?:key)?word (?:is now|becomes|->) ", re.IGNORECASE)
_THE_SAME = re.compile(r"(?:(?:and|i|do|repeat|this|that|so|it|the same) )*")
_TAKING_BACK = re.compile(
    r"I (?:withdraw|retract|rescind|revoke|cancel|drop|take back) (?:my |the )?(?P<noun>challenge|objection|support"
    r"|proposal(?= #?\d))(?:\b.{0,12}?(?P<claim>(?:application|ruling) #?\d{1,9})|\b)",
    re.IGNORECASE,
)


def of_sentence(text: str, play: Play) -> Miss | None:
    """It begins with "I", and is in the present tense."""
    clauses = _LISTING.split(text)
    if len(clauses) > 2:
        return _of_list(text, clauses, play) or _of_clause(text, play)
    return _of_clause(text, play) or _of_list(text, clauses, play)


def _of_list(text: str, clauses: list[str], play: Play) -> Miss | None:
    """A list with an action in it is no talk, though some other part of it kept it from being done."""
    if not 1 < len(clauses) <= _MOST_WORDS or '"' in text or _CLAUSE.match(text.casefold()):
        return None
    if _NO_DEEDS.intersection(text.casefold().split()[1:2]) or _REPORTING.search(clauses[0][2:]):
        return None
    known = {each: play.knows(each) for each in (clauses[0], *(f"I {it}" for it in clauses[1:]))}
    if all(known.values()) or not any(known.values()):
        return None
    meant = []
    for each, is_action in known.items():
        meant += [f"{each}."] if is_action else miss.meant[:1] if (miss := _of_clause(each, play)) else []
    unknown = next(each for each, is_action in known.items() if not is_action)
    return Miss(f'no rule has an action in the words "{unknown[:60]}", which held back the rest', [" ".join(meant)])


def _of_clause(text: str, play: Play) -> Miss | None:
    words = re.findall(r"\w+", text.casefold())
    if found := _TAKING_BACK.match(text):
        return _on_taking_back(found["noun"].casefold(), found["claim"])
    if not 1 < len(words) <= _MOST_WORDS or _CLAUSE.match(text.casefold()):
        return None
    if words[1] in _NO_DEEDS and words[1] not in play.done:
        return None
    if words[1] in _SIDES and (waiting := _answered(words[1], words[2:], play)):
        meant = [f"I {_SIDES[words[1]]} {each}." for each in waiting[-MOST_NAMED:]]
        return Miss("it does not give the number of what it answers", meant)
    scores = {grant: _nearness(text, words, grant, play) for grant in play.grants}
    if not (best := max(scores.values(), default=0)):
        return None
    nearest = [grant for grant, score in scores.items() if score == best][:MOST_NAMED]
    meant = list(dict.fromkeys(play.suggestion(grant, text) for grant in nearest))
    # A likely sentence is to be posted to the list, where a secret one would be given away.
    likely = (
        len(meant) == 1 and not nearest[0].secret and play.knows(meant[0].rstrip(".")) and not _SPELT.search(meant[0])
    )
    return Miss(OTHER_FORM if words[1] in nearest[0].verbs else UNKNOWN, meant, likely)


def among_actions(text: str, play: Play) -> Miss | None:
    """A short deed beside actions that rules define was probably meant as one, though it is near to none."""
    return Miss(UNKNOWN) if _SHORT_DEED.fullmatch(text) and text.split()[1] not in _NO_DEEDS and play.acts else None


def of_remark(text: str, play: Play) -> Miss | None:
    """For words that are no announcement, such as "Buy 5 hats", but would be with "I" and the present tense."""
    if play.done and remarks.is_repeating(_THE_SAME.sub("", text.casefold(), 1)):
        return Miss('to repeat an action, say so in its own sentence, as with "twice" or "3 times"')
    opening = _BEFORE_THE_VERB.match(text)
    planned, said = opening and opening["planned"], text[opening.end() if opening else 0 :].partition(":")[0]
    first, _, rest = (_BECOMING.sub("make my Keyword ", said) if _BECOMING.match(said) else said).partition(" ")
    for verb in bases(first.casefold()) if first.casefold().endswith("ing") else [first.casefold()]:
        # Beside other actions, "I'll dig" is more likely to be one than to be a plan.
        if (verb not in play.verbs and verb not in _SIDES) or (
            planned and (verb in play.done or not play.has_business)
        ):
            continue
        sentence = f"I {verb} {rest}".strip()
        numbered = verb in _SIDES and re.fullmatch(r"(?i)(?:to )?(?:application|ruling|motion) #?\d{1,9}", rest)
        known = any(play.knows(head) for head, tail in remarks.cuts(sentence) if remarks.is_idle(tail))
        if numbered or known or (_SPELT.search(sentence) and play.is_move(sentence)):
            return Miss(NO_SUBJECT, [f"{sentence}."], not any(it.secret and verb in it.verbs for it in play.grants))
        # With no subject, it takes an amount or a "my" to show that the words are the sender's own deed.
        own = verb == "challenge" or re.match(r"(?:\w+ )?(?:\d|my\b)", rest)
        if own and not _BECOMING.match(said) and (miss := of_sentence(sentence, play)):
            return miss
    return None


def _nouns(text: str, shortest: int = 4) -> set[str]:
    nouns = {singular(word) for word in re.findall(r"\w+", text.casefold()) if len(word) >= shortest}
    return {noun for noun in nouns if not _EMPTY.fullmatch(noun)}


def _nearness(text: str, words: list[str], grant: Grant, play: Play) -> int:
    """0 if the words do not aim at it. Each sign outweighs all those after it."""
    verb, rest, form = words[1], " ".join(words[2:]), grant.example.split()
    own = _nouns(" ".join(word for word in form[1:] if not word.isupper()), 3)
    named, spoken = _nouns(rest, 3) & own, _nouns(rest) & _nouns(f"{grant.example} {grant.rule}")
    if verb in grant.verbs:
        opening = grant.example[2:].partition(next((word for word in form[1:] if word.isupper()), "\0"))
        begun = bool(opening[1]) and f"{verb} {rest} ".startswith(opening[0].casefold())
        near = (
            named
            or spoken
            or verb in play.done
            or (grant.says and (begun or remarks.is_idle(rest) or play.given(grant, text)))
        )
        return 10 + len(named) + len(set(words) & set(grant.example.casefold().split())) if near else 0
    if not grant.says:
        return int(bool(grant.spelt and spoken and _SPELT.search(text)))
    given = list(play.given(grant, text).values())
    inflected = own & {base for word in words[2:] for base in bases(word)}
    signs = [
        named,
        inflected and (given or play.acts),
        any(re.search(r"[A-Za-z] ?\d", each) for each in given),
        _DEALING.match(verb) and _nouns(rest) & _nouns(" ".join(re.findall(r"\b[A-Z]\w+", grant.says[1:]))),
        spoken and any(each.isdigit() for each in given),
        given and len(words) <= 4 and play.acts,
    ]
    return next((8 - place for place, sign in enumerate(signs) if sign), 0)


def _answered(verb: str, rest: list[str], play: Play) -> list[str]:
    """What awaits an answer, of the kind that the words name. A bare "I accept" may be about any motion."""
    bare = set(rest) <= {"this", "that", "it", "to"}
    acted = any(grant.says and _nouns(" ".join(rest)) & _nouns(grant.example) for grant in play.grants)
    kinds = {"ruling" if word == "offer" else word for word in rest} | ({"motion"} if bare or acted else set())
    if verb == "challenge":
        kinds = (kinds | ({"application", "ruling"} if bare else set())) - {"motion"}
    fitting = {name: maker for name, maker in play.waiting().items() if name.split()[0] in kinds}
    return [name for name, maker in fitting.items() if maker.casefold() in rest] or list(fitting)


def _on_taking_back(noun: str, claim: str | None) -> Miss:
    if not claim:
        return Miss(f"no rule has an action that takes back that {noun}")
    reason = f"your {noun} cannot be taken back, but you can change sides, and your latest answer counts"
    return Miss(reason, [f"I {'challenge' if noun == 'support' else 'support'} {claim.casefold()}."])
