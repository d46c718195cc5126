"""Finds the words after a declared verb that only repeat what its rule says, or say it in another order."""

import re
from collections.abc import Collection, Iterator
from itertools import product

from nomicbot.english.inflection import article, plural, singular
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.numbers import NUMBER, number
from nomicbot.meaning.sayings import Grant
from nomicbot.readers.sayings import remarks

_OBJECT = re.compile(
    rf"(?P<action>I .+?) (?P<object>(?:(?P<own>my|the)(?: {NUMBER})?|an?|{NUMBER}) (?P<noun>[A-Za-z]+))"
)
_NUMBERED = re.compile(rf"(?P<action>I \w+) (?:(?:an?|the|my) )?(?:(?P<noun>[A-Za-z]+) )??(?P<number>{NUMBER})")
_DETERMINERS = ("the", "a", "an", "some", "my")
_AS_A_NOUN = re.compile(
    r"I (?:(?:take|make) (?:an?|another|my)(?: daily| usual| customary)?"
    r"|give (?P<object>the \w+) (?:an?|another)) (?P<verb>[a-z]+)"
)
_ONCE_MORE = re.compile(r"(?P<action>I \w+) the (?P<noun>[a-z]+) (?:again|once (?:more|again)|one more time)")
_INDIRECT = re.compile(r"(?P<verb>I \w+) (?P<whom>.+?) (?P<what>(?:the|an?|some|my) .+)")
_POSSESSIVE = re.compile(r"(?P<verb>I \w+) (?P<whose>\w+(?: [A-Z]\w+)*)'s (?P<noun>[A-Za-z]+)")
_CHANGES = re.compile(r"(?:\bby paying\b|:).*")


def _has(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b{pattern}\b", " ".join(text.split()), re.IGNORECASE))


def in_declared_form(sentence: str, grants: Collection[Grant], terms: remarks.Terms) -> Iterator[str]:
    """With the small words of the rule's own form, in its order, and without words that only echo the rule."""
    if (found := _AS_A_NOUN.fullmatch(sentence)) and found["verb"] not in terms.names:
        sentence = f"I {found['verb']} {found['object'] or ''}".strip()
    found = _INDIRECT.fullmatch(sentence)
    if found and all(word in terms.players for word in found["whom"].casefold().split()):
        sentence = f"{found['verb']} {found['what']} to {found['whom']}"
    for grant in grants:
        if sentence.split()[1] != grant.example.split()[1]:
            continue
        yield _fitted(sentence.split()[2:], grant, terms)
        # What is done again is the action, whatever its object is called, and one that is free risks nothing.
        if (found := _ONCE_MORE.fullmatch(sentence)) and found["action"] == grant.example:
            yield from [] if "by paying" in grant.says or _matters(found["noun"], terms) else [grant.example]


def without_possessive(sentence: str) -> Iterator[str]:
    """ "I shake hands with Bob" for "I shake Bob's hand". But "I steal Bob's Hats" may be all of them."""
    if (found := _POSSESSIVE.fullmatch(sentence)) and singular(found["noun"]) == found["noun"]:
        noun = found["noun"]
        for what, link in product((plural(noun), f"{article(noun)} {noun}", f"the {noun}"), ("with", "of", "from")):
            yield f"{found['verb']} {what} {link} {found['whose']}"


def _matters(word: str, terms: remarks.Terms) -> bool:
    return word in terms.players or word in terms.names or remarks.is_measure(word)


def _echoed(grant: Grant) -> set[str]:
    """The words of its rule's title, and those after its verb in a clause of the text."""
    title, _, text = grant.rule.casefold().rpartition("\n")
    clauses = re.findall(rf"\b{re.escape(grant.example.split()[1])}s?\b([^.,;:]*)", text)
    plain = (re.split(r"\b(?:or|but|not|if|unless|except|and)\b", clause)[0] for clause in clauses)
    return {singular(word) for word in re.findall(r"[a-z]+", " ".join([title, *plain]))}


def _fitted(said: list[str], grant: Grant, terms: remarks.Terms) -> str:
    """As "I file a return" for "I file my tax return", and "I bet 5" for "I bet 5 points on the coin"."""
    form, echoed = grant.example.split(), _echoed(grant)
    folded, words = grant.example.casefold().split(), form[:2]
    small: list[str] = []
    for word in said:
        low = word.casefold()
        # "I burn my Shares" may be all of them.
        counts = low in terms.players or (low in terms.names and words[-1] != "as")
        if low in _DETERMINERS or (low in WORD_CLASSES["preposition"] and low in echoed and low not in folded):
            small.append(word)
            continue
        if low in folded[2:] and len(small) == 1 and small[0] in _DETERMINERS and not counts:
            before = form[folded.index(low, 2) - 1]
            words += [before, word] if before in _DETERMINERS else [word]
        elif (
            low in folded[2:]
            or singular(low) not in echoed
            or (_matters(low, terms) and not _is_unit(words[-1], low, grant))
        ):
            words += [*small, word]
        elif small and "".join(folded[len(words) : len(words) + 1]) in _DETERMINERS:
            continue  # It may describe the form's own noun, which is yet to come.
        small = []
    return " ".join(words + small)


def _is_unit(amount: str, word: str, grant: Grant) -> bool:
    """Of an action that takes a bare number, where the rule's text has a number of these after the verb."""
    counted = (
        rf"{re.escape(grant.example.split()[1])}s?(?: \w+){{0,4}}? (?:{NUMBER}|some|of) {re.escape(singular(word))}s?"
    )
    return grant.example.endswith(" N") and bool(re.fullmatch(NUMBER, amount)) and _has(grant.rule, counted)


def _has_amount(rule: str, verb: str, words: str) -> bool:
    """Whether the rule has the same amount after the verb, be it in figures or in words."""
    if not (said := re.fullmatch(rf"({NUMBER}) (\w+)", words)):
        return False
    written = re.findall(rf"\b{re.escape(verb)}s? ({NUMBER}) {said[2]}\b", " ".join(rule.split()), re.IGNORECASE)
    return number(said[1]) in map(number, written)


def without_object(sentence: str, grants: Collection[Grant], names: Collection[str]) -> Iterator[str]:
    """ "I borrow" for "I borrow 10 points", and "I play 9" for "I play a 9" or "I play the card 9"."""
    if found := _NUMBERED.fullmatch(sentence):
        named = rf"{found['action'][2:]}s? (?:an?|one) {found['noun']}"
        if not found["noun"] or any(_has(grant.rule, named) for grant in grants):
            yield f"{found['action']} {found['number']}"
    if not (found := _OBJECT.fullmatch(sentence)) or remarks.is_measure(found["noun"]):
        return
    noun = found["noun"].casefold()
    either = f"(?:{noun}|{singular(noun)})"
    for grant in grants:
        if grant.example.casefold() != found["action"].casefold():
            continue
        quoted = _has(grant.rule, rf"{re.escape(found['action'][2:])}s? {re.escape(found['object'])}")
        quoted = quoted or _has_amount(grant.rule, found["action"][2:], found["object"])
        # "I divest my Shares" may be all of them, so it must be something that the action leaves alone.
        untouched = not _has("".join(_CHANGES.findall(grant.says)), either) and noun in names
        if quoted or (found["own"] and untouched and _has(grant.says, either)):
            yield grant.example
