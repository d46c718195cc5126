"""Which rule a name means, at one point in a proposal."""

import re
from functools import cached_property

from nomicbot.meaning.changes.editing.failure import Doubt, Failure, Void, shown
from nomicbot.meaning.changes.model import RuleName
from nomicbot.meaning.changes.rulebook import Rulebook

_STEM = 5
_BY_NUMBER = "Give the rule's number."
_SMALL_WORDS = frozenset({"the", "a", "an", "of", "and", "for", "to", "rule"})


def _words(title: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", title.casefold())) or (title,)


def _stems(title: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in _words(title) if word not in _SMALL_WORDS}


def _gist(words: tuple[str, ...]) -> list[str]:
    """What "the pickpocket rule" has in common with "Pickpockets"."""
    return [word.removesuffix("s") for word in words if word not in _SMALL_WORDS] or list(words)


def _resembles(given: str, title: str) -> bool:
    """A title may be shortened or padded. One with a word exchanged may be that of another rule."""
    fewer, more = sorted((_stems(given), _stems(title)), key=len)
    return bool(fewer) and fewer <= more


def _is_capitalised(words: str) -> bool:
    """As a title is, and a description is not."""
    return all(not word[0].islower() for word in words.split() if len(word) > 3)


class Binder:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.last: int | Failure = Doubt("It does not say which rule is meant.")
        """What "it" means now."""
        self.enacted: int | None = None
        self._former: set[tuple[int, tuple[str, ...]]] = set()

    @cached_property
    def _titles(self) -> dict[int, tuple[str, ...]]:
        return {number: _words(rule.title) for number, rule in self.rulebook.rules.items() if rule.title}

    def titled(self, number: int, title: str | None, former: str | None = None) -> None:
        """Note a rule's new title, or that it has none or is gone."""
        if former:
            self._former.add((number, _words(former)))
        if "_titles" in vars(self):
            self._titles.pop(number, None)
            self._titles.update({number: _words(title)} if title else {})

    def forget(self) -> None:
        self.enacted = None
        self.last = Doubt('It is not clear which rule "it" is, since the change before was not made.')

    def bind(self, name: RuleName) -> int:
        """The number of a rule in force."""
        if name.enacted:
            self.last = self.enacted or Doubt("It is not clear which rule is the new one. Give its title.")
        elif name.number is not None or name.title is not None:
            try:
                self.last = self._named(name)
            except Failure as failure:
                self.last = failure
        if isinstance(self.last, Failure):
            raise self.last
        if self.last not in self.rulebook.rules:
            self.require_present(self.last)
            raise Void(f"There is no Rule {self.last}")
        return self.last

    def require_present(self, number: int) -> None:
        if now := self.rulebook.renumbered(number):
            raise Void(f"Rule {number} has become Rule {now}", "Give its new number.")

    def _known_by(self, gist: set[str]) -> list[int]:
        """The rules with these words in their titles. None if a rule with no title could as well be meant."""
        untitled = (rule.text for rule in self.rulebook.rules.values() if not rule.title)
        if any(gist <= set(_gist(_words(text))) for text in untitled):
            return []
        return [number for number, words in self._titles.items() if gist <= set(_gist(words))]

    def _named(self, name: RuleName) -> int:
        rule = None if name.number is None else self.rulebook.rules.get(name.number)
        wanted = _words(name.title or "")
        if name.number is not None and (not rule or not name.title or _words(rule.title or "") == wanted):
            return name.number
        title = shown(name.title or "")
        holders = [number for number, words in self._titles.items() if words == wanted]
        if name.number is None:
            if name.gloss and not holders:
                holders = [number for number, words in self._titles.items() if _gist(words) == _gist(wanted)]
                holders = holders or self._known_by(set(_gist(wanted)))
            if len(holders) != 1:
                fault = f"{'More than one' if holders else 'No'} rule is titled {title}"
                raise Doubt(f"{fault}. {_BY_NUMBER}") if name.gloss else Void(fault, _BY_NUMBER)
            return holders[0]
        if holders:
            raise Void(f"{title} is the title of Rule {holders[0]}, not of Rule {name.number}")
        if rule and rule.title:
            given = name.title or ""
            mistaken = (not name.gloss or _is_capitalised(given)) and not _resembles(given, rule.title)
            if mistaken or (name.number, wanted) in self._former:
                raise Doubt(f"Rule {name.number} is titled {shown(rule.title)}, not {title}.")
        return name.number
