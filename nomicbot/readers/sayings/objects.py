"""Finds the words after a declared verb that only repeat what its rule says."""

import re
from collections.abc import Collection, Iterator

from nomicbot.english.inflection import singular
from nomicbot.meaning.numbers import NUMBER
from nomicbot.meaning.sayings import Grant
from nomicbot.readers.sayings import remarks

_OBJECT = re.compile(
    rf"(?P<action>I .+?) (?P<object>(?:(?P<own>my|the)(?: {NUMBER})?|an?|{NUMBER}) (?P<noun>[A-Za-z]+))"
)
_NUMBERED = re.compile(rf"(?P<action>I \w+) (?:(?:an?|the|my) )?(?:(?P<noun>[A-Za-z]+) )??(?P<number>{NUMBER})")
_CHANGES = re.compile(r"(?:\bby paying\b|:).*")


def _has(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b{pattern}\b", " ".join(text.split()), re.IGNORECASE))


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
        # "I divest my Shares" may be all of them, so it must be something that the action leaves alone.
        untouched = not _has("".join(_CHANGES.findall(grant.says)), either) and noun in names
        if quoted or (found["own"] and untouched and _has(grant.says, either)):
            yield grant.example
