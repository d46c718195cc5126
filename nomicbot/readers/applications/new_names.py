"""Compiles effects that use names which the game does not have, and finds the declarations that those need."""

import re
from collections.abc import Iterator

from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.effects import Set
from nomicbot.meaning.language.phrases import walk
from nomicbot.meaning.language.sentences import Compiled, Fault, OneOff, Refused
from nomicbot.meaning.language.vocabulary import Vocabulary, declared
from nomicbot.meaning.numbers import NUMBER
from nomicbot.readers.rules import compile_effects, compile_rule
from nomicbot.readers.rules.lexicon import plural, singular

MOST_TRIES = 100
_NAME = re.compile(r"[^\W\d_]\w*(?:(?<=\w)\s+(?-i:[A-Z])\w+)*")
_OWN = {word.casefold() for name in built_in.NAMES for word in (name.name, name.other)}
"""No slip for one of these, such as "Height" for "weight", could be set or given."""
_OWNED = re.compile(r"\b(?:whose|the(?= \w+ of\b)) (\w+)")
_MANY = re.compile(rf"(?:\b(?!1 |one ){NUMBER}|\dd\d+) \Z", re.IGNORECASE)
_BEFORE_A_NAME = re.compile(
    rf"(?:\b(?:{NUMBER}|an?|my|eir|its|their|whose|each|every|becomes?|is|be)|\d|\)|['\u2019]s) \Z"
    r"|(?:\A|\b(?:set|increase|decrease|reduce|becomes?|to|from) )the \Z",
    re.IGNORECASE,
)
"""Any other word in lower case is no name. Trying each such word as every sort of name would take seconds."""
_TYPES = ("a number", "some text", "a player", "a time", "a list of players")


def with_new_names(
    text: str, vocabulary: Vocabulary, tries: Iterator[int], coined: Compiled | None = None
) -> tuple[OneOff, Compiled] | Fault:
    """Each declaration that a new name could have is tried, and the checker decides which fits its use."""
    compiled, coined = compile_effects(text, vocabulary, proposal=False), coined or Compiled()
    if not isinstance(compiled, Refused):
        return compiled, coined
    fault, spellings = compiled.faults[0], _spellings(vocabulary)
    for name, declaration in _candidates(text, fault, vocabulary):
        if next(tries) >= MOST_TRIES or isinstance(new := compile_rule(declaration, vocabulary), Refused):
            continue
        wider = vocabulary.adding(each for sentence in new.sentences for each in declared(sentence))
        both = Compiled(coined.sentences + new.sentences, (*coined.says, declaration))
        if len(wider.names) == len(vocabulary.names):
            continue
        if isinstance(found := with_new_names(text, wider, tries, both), Fault):
            continue
        words = [each.name for sentence in found[1].sentences for each in declared(sentence)]
        if any(re.search(rf"\b{re.escape(name)}\s+{re.escape(singular(it))}", text, re.IGNORECASE) for it in words):
            continue  # Two words side by side are more likely one name than two new ones.
        sets = [it for it in walk(found[0]) if isinstance(it, Set)]
        if any(getattr(it.value, "name", "") == name != getattr(it.place, "name", "") for it in sets):
            continue  # A name that is new has no value to copy.
        spelt = {name.casefold(), singular(name).casefold()}
        slips = (word for word in sorted(spellings.keys() - _OWN) for form in spelt if _one_letter_apart(form, word))
        if near := spellings.get(next(slips, "")):
            return Fault(text, f'"{name}" is one letter from "{near}", so it is not clear whether it is a new name.')
        return found
    return fault


def _spellings(vocabulary: Vocabulary) -> dict[str, str]:
    words = [word for name in vocabulary.names.values() if name.sort != "verb" for word in (name.name, name.other)]
    return {word.casefold(): word for word in (*words, *vocabulary.players) if word}


def _candidates(text: str, fault: Fault, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """The name at fault, with each declaration that it could have."""
    kinds = [it.name for it in vocabulary.all("kind") if it.name.casefold() in text.casefold()]
    kinds = [kind for kind in kinds if kind.casefold() not in _OWN]
    for owned in _OWNED.finditer(text, max(fault.start - len("whose "), 0), fault.end + len(" of")):
        # Kinds can share the name of a property.
        yield from ((owned[1], declaration) for declaration in _properties(owned[1], kinds))
    if (written := _NAME.match(text, fault.start)) and written[0].casefold() not in _spellings(vocabulary):
        name, before = " ".join(written[0].split()), " ".join(text[: fault.start].split()[-3:]) + " "
        if name[0].isupper() or _BEFORE_A_NAME.search(before):
            yield from ((name, declaration) for declaration in _declarations(name, before, kinds))


def _properties(name: str, kinds: list[str]) -> list[str]:
    return [f"Each {kind} has a {name}, which is {type_}." for kind in kinds for type_ in _TYPES]


def _declarations(name: str, before: str, kinds: list[str]) -> Iterator[str]:
    """The likeliest first. A property may be of a player, or of any of the `kinds`."""
    one, after_the = singular(name), before.casefold().split()[-1:] == ["the"]
    many = one != name or _MANY.search(before)
    currency = f"{name if many else plural(name)} {'is' if many and one == name else 'are'} a currency."
    properties = _properties(name, [*kinds, "player"])
    yield from [currency, *properties] if many else [*properties, currency]
    yield f"{one} is {'an office' if after_the else 'a status'}."
    yield f"A {one} is a kind of thing."
    if after_the:
        yield from (f"The {name} is {type_}." for type_ in (*_TYPES, "a thing"))
        yield f"The {name} is a player, at first nobody."


def _one_letter_apart(one: str, other: str) -> bool:
    """One is changed, added or left out, or two are swapped."""
    start = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if start is None:
        return bool(other) and abs(len(one) - len(other)) == 1
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
