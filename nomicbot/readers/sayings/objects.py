"""Finds the words after a declared verb that only repeat what its rule says, or say it in another order."""

import re
from collections.abc import Collection, Iterator

from nomicbot.english.inflection import singular
from nomicbot.meaning.numbers import NUMBER, number
from nomicbot.meaning.sayings import Grant
from nomicbot.readers.sayings import remarks

_OBJECT = re.compile(
    rf"(?P<action>I .+?) (?P<object>(?:(?P<own>my|the)(?: {NUMBER})?|an?|{NUMBER}) (?P<noun>[A-Za-z]+))"
)
_NUMBERED = re.compile(rf"(?P<action>I \w+) (?:(?:an?|the|my) )?(?:(?P<noun>[A-Za-z]+) )??(?P<number>{NUMBER})")
_DETERMINED = re.compile(r"(?P<verb>I .+?) (?:the|an?|some|my) (?P<noun>[A-Za-z]+)(?P<rest>(?: .+)?)")
_INDIRECT = re.compile(r"(?P<verb>I \w+) (?P<whom>.+?) (?P<what>(?:the|an?|some|my) .+)")
_CHANGES = re.compile(r"(?:\bby paying\b|:).*")


def _has(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b{pattern}\b", " ".join(text.split()), re.IGNORECASE))


def _opens_an_action(words: str, grants: Collection[Grant]) -> bool:
    return any(f"{grant.example} ".casefold().startswith(f"{words} ".casefold()) for grant in grants)


def in_declared_form(sentence: str, grants: Collection[Grant], terms: remarks.Terms) -> Iterator[str]:
    """ "I wash dishes" for "I wash the dishes", and "I send a card to Bob" for "I send Bob a card"."""
    found = _INDIRECT.fullmatch(sentence)
    if found and all(word in terms.players for word in found["whom"].casefold().split()):
        opening = f"{found['verb']} {found['what']} to"
        sentence = f"{opening} {found['whom']}"
        if _opens_an_action(opening, grants):
            yield sentence
    if found := _DETERMINED.fullmatch(sentence):
        opening, noun = f"{found['verb']} {found['noun']}", found["noun"].casefold()
        # "I burn my Shares" may be all of them.
        if noun not in terms.names and _opens_an_action(opening, grants):
            yield opening + found["rest"]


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
