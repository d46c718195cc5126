"""The currencies, statuses and players that sentences can name."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

import inflection

from nomicbot.everyday.clauses import Currency
from nomicbot.everyday.terms import POINTS, Status
from nomicbot.everyday.tokens import tokens

T = TypeVar("T")
LONGEST = 5
"""In words."""

TEAMS = "team|faction|house|clan|tribe|guild|party|club|side|camp"
"""What a rule may call its teams."""

_ADJECTIVAL = ("ed", "ive", "ous", "ful", "less", "mune")
_RULERS = re.compile(
    r"(?i)(?:king|queen|emperor|empress|monarch|ruler|tsar|czar|sultan|pope|dictator|overlord|president|chancellor|"
    r"governor|mayor|treasurer|sheriff|captain|chief|boss|chair(?:man)?|leader|champion)(?: of .*)?|"
    r".* of the (?:week|cycle|day)"
)
"""With no article, as in "becomes King", these are offices, as is "Player of the Week".
Any other word may be an adjective.
"""
_PLURAL_VERBS = r"(?:are|have|gain|lose|get|receive|pay|earn)\b"
_ENDS_IN_IE = re.compile(r"(?i)(?:^[pt]|cook|brown|zomb|good|smooth|vegg|self|calor|pix|bird|freeb|loon)ies$")


@lru_cache(1024)
def singular(name: str) -> str:
    if " of " in name:
        head, _, tail = name.partition(" of ")
        return f"{singular(head)} of {tail}"
    if not name.endswith("s"):
        return name
    return name[:-1] if _ENDS_IN_IE.search(name) else inflection.singularize(name) or name


@lru_cache(1024)
def plural(name: str) -> str:
    head, of, tail = name.partition(" of ")
    return inflection.pluralize(head) + of + tail


class Glossary(Generic[T]):
    def __init__(self) -> None:
        self.meanings: dict[tuple[str, ...], T] = {}

    def add(self, meaning: T, *spellings: str) -> T:
        """Returns what the first spelling means, which is something else if it was already known."""
        keys = [tuple(token.word for token in tokens(spelling)) for spelling in spellings]
        meaning = next((self.meanings[key] for key in keys if key in self.meanings), meaning)
        self.meanings |= dict.fromkeys(keys, meaning)
        return meaning

    def at(self, words: list[str], start: int) -> Iterator[tuple[int, T]]:
        for end in range(start + 1, min(start + LONGEST + 1, len(words))):
            if (meaning := self.meanings.get(tuple(words[start:end]))) is not None:
                yield end, meaning


class Names:
    def __init__(self, text: str, assets: Iterable[tuple[str, str]], players: Iterable[str]) -> None:
        self.words = re.findall(r"\w+", text.lower())
        self.assets, self.statuses, self.players = Glossary[Currency](), Glossary[Status](), Glossary[str]()
        self.verbs = Glossary[str]()
        for one, many in [("point", POINTS), *assets]:
            self.add_currency(Currency(one, many))
        for nickname in players:
            self.players.add(nickname, nickname)

    def add_currency(self, currency: Currency) -> None:
        self.assets.add(
            currency, currency.plural, currency.singular, plural(currency.singular), f"{currency.singular}s"
        )

    def add_status(self, status: Status) -> Status:
        return self.statuses.add(status, status.name, plural(status.name), singular(status.name))

    def currency(self, name: str, counted: bool) -> Currency:
        """ "Gold" has no plural, unless it is `counted` or the rule gives it one."""
        if known := self.assets.meanings.get(tuple(name.lower().split())):
            return known
        if singular(name) != name:
            used = (form for form in (name[:-1], name[:-2]) if form.lower().rpartition(" ")[2] in self.words)
            return Currency(next(used, singular(name)), name)
        if f"{name.lower().rpartition(' ')[2]}s" in self.words:
            return Currency(name, f"{name}s")
        return Currency(name, plural(name) if counted or plural(name).lower().split()[-1] in self.words else name)

    def has_only_points(self) -> bool:
        return not any(key[-1] in self.words for key, named in self.assets.meanings.items() if named.plural != POINTS)

    def has_status_beyond(self, sentence: list[str]) -> bool:
        return any(self.words.count(key[-1]) > sentence.count(key[-1]) for key in self.statuses.meanings)

    def as_used(self, status: Status) -> Status:
        """A name that came with no article is an office if the rule says "the Monarch", and a noun if "a Monarch"."""
        if status.kind != "adjective" or (" " in status.name and " of " not in status.name):
            return status
        one, text = singular(status.name), " ".join(self.words)
        alone = rf"{re.escape(one.lower())}\b(?! (?:player|status|title|role))"
        if re.search(rf"\bthe (?:current |previous |new )?{alone}(?! {_PLURAL_VERBS})", text) and not one.endswith(
            _ADJECTIVAL
        ):
            return Status(one, "office")
        counted = re.search(rf"\b(?:an?|each|every) {alone}", text)
        if counted or (one != status.name and not status.name.endswith(("ss", "us"))):
            return Status(one)
        is_office = _RULERS.fullmatch(status.name) or re.search(rf"\b(?:crowned|elected) {alone}", text)
        return Status(status.name, "office") if is_office else status

    def opposite(self, word: str) -> Status | None:
        return (
            next(filter(None, (self.statuses.meanings.get((f"{no}{word}",)) for no in ("in", "un"))), None)
            if word
            else None
        )

    def teams(self) -> tuple[Status, ...]:
        return tuple(status for status in dict.fromkeys(self.statuses.meanings.values()) if status.kind == "team")

    def known(self) -> set[str]:
        glossaries = (self.assets.meanings, self.statuses.meanings, self.players.meanings, self.verbs.meanings)
        return {word for glossary in glossaries for key in glossary for word in key}
