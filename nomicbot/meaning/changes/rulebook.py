"""What changes are applied to, and what comes of each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from nomicbot.meaning.changes.orders import Order

Outcome = Literal["applied", "void", "referee"]

FIRST_NUMBER = 101
UNMET = "Its condition is not met, so it does nothing."


@dataclass(frozen=True, slots=True)
class RuleText:
    text: str
    title: str | None = None
    mutable: bool = True


@dataclass(frozen=True, slots=True)
class Result:
    text: str
    """The change as the proposal words it."""
    outcome: Outcome
    reason: str

    @property
    def is_unmet(self) -> bool:
        return self.reason == UNMET


class Rulebook(Protocol):
    """A game's rules, or a bare mapping of them. Each call sees what the calls before it did."""

    @property
    def rules(self) -> Mapping[int, RuleText]: ...

    def repealed(self, number: int) -> RuleText | None:
        """The last text of a rule that is no longer in force."""

    def renumbered(self, number: int) -> int | None:
        """The present number of a rule that used to have this one."""

    def unused(self) -> int:
        """The number that a new rule would take."""

    def adopted(self, proposal: int) -> bool | None:
        """None if there is no telling."""

    def edited_sentences(self, number: int, edit: Callable[[str], str]) -> str | None:
        """What `edit` makes of the sentences after `It works like this`, if they are all of the rule's mechanics."""

    def enact(self, rule: RuleText, number: int | None = None) -> int:
        """A number is given only to re-enact a repealed rule."""

    def amend(self, number: int, rule: RuleText) -> None:
        """Also retitles and transmutes. The caller has checked that the change is allowed."""

    def repeal(self, number: int) -> None: ...

    def perform(self, order: Order, rule: int | None) -> tuple[Outcome, str]:
        """Carry out an order. `rule` is the existing rule that `Mechanics`, `Void` or `Restore` names."""

    def try_effect(self, text: str) -> tuple[Outcome, str]:
        """Carry out words of the rule language, such as `Each player loses half of eir points.`

        The outcome is "referee" if they are not in that language. The reason can then be empty.
        """


class BareRulebook:
    """A gap among the numbers is taken for a repealed rule whose text is lost, so its number stays used."""

    def __init__(self, rules: Mapping[int, RuleText]) -> None:
        self.rules = dict(rules)
        self._repealed: dict[int, RuleText] = {}
        self._unused = max(FIRST_NUMBER, max(rules, default=0) + 1)

    def repealed(self, number: int) -> RuleText | None:
        if number in self.rules or number >= self._unused:
            return None
        return self._repealed.get(number, RuleText(""))

    def renumbered(self, number: int) -> int | None:
        return None

    def unused(self) -> int:
        return self._unused

    def adopted(self, proposal: int) -> bool | None:
        return None

    def edited_sentences(self, number: int, edit: Callable[[str], str]) -> str | None:
        return None

    def enact(self, rule: RuleText, number: int | None = None) -> int:
        if number is None:
            number, self._unused = self._unused, self._unused + 1
        self.rules[number] = rule
        return number

    def amend(self, number: int, rule: RuleText) -> None:
        self.rules[number] = rule

    def repeal(self, number: int) -> None:
        self._repealed[number] = self.rules.pop(number)

    def perform(self, order: Order, rule: int | None) -> tuple[Outcome, str]:
        return "referee", "This is not a change to the rules, and there is no game here to apply it to."

    def try_effect(self, text: str) -> tuple[Outcome, str]:
        return "referee", ""
