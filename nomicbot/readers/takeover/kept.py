"""What is found in a ruleset's files."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nomicbot.errors import NomicError
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.prose import squeeze

MOST_RULES = 5000
LONGEST_RULE = 100_000


class Dropped(NamedTuple):
    place: str
    """Such as "line 3", or a file's name."""
    text: str


@dataclass
class KeptRules:
    rules: dict[int, RuleText] = field(default_factory=dict)
    dropped: list[Dropped] = field(default_factory=list)
    powers: bool = False
    """The rules had powers, as Agora's do."""
    _places: dict[int, str] = field(default_factory=dict)

    def add(self, place: str, number: int, rule: RuleText) -> None:
        """A rule that is only a title has that for its text."""
        if not (rule.text or rule.title):
            self.drop(place, f"Rule {number}, which has no text")
            return
        if number in self.rules:
            raise NomicError(f"The ruleset has two rules numbered {number}: {self._places[number]} and {place}.")
        if number == 0:
            raise NomicError(f"The ruleset has a Rule 0 ({place}), but rules are numbered from 1.")
        if len(rule.text) > LONGEST_RULE:
            raise NomicError(f"Rule {number} ({place}) is longer than {LONGEST_RULE:,} characters.")
        if len(self.rules) == MOST_RULES:
            raise NomicError(f"The ruleset has more than {MOST_RULES:,} rules.")
        self.rules[number] = rule if rule.text else RuleText(rule.title or "", None, rule.mutable)
        self._places[number] = place

    def drop(self, place: str, text: str) -> None:
        if any(map(str.isalnum, text)):
            self.dropped.append(Dropped(place, squeeze(text)))
