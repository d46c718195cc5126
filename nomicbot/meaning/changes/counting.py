"""How many changes a proposal makes, whether or not they would succeed."""

from collections.abc import Callable
from typing import NamedTuple

from nomicbot.meaning.changes import model, orders
from nomicbot.meaning.changes.binding import Binder
from nomicbot.meaning.changes.editing.failure import Failure
from nomicbot.meaning.changes.model import Change
from nomicbot.meaning.changes.rulebook import Rulebook


class Counts(NamedTuple):
    rules: int
    """Edits to one rule's text, title and mechanics are one change, and those to a new rule are part of enacting it."""
    others: int
    unread: int


class Tally:
    def __init__(self, rulebook: Rulebook, is_effect: Callable[[str], bool]) -> None:
        self._binder, self._is_effect = Binder(rulebook), is_effect
        self._last: object = None
        self._enacted: object = None
        self._titles: dict[str, object] = {}
        self._edited: set[object] = set()

    def count(self, changes: list[Change]) -> Counts:
        counted = [self._count(change) for change in changes]
        return Counts(*(sum(each[place] for each in counted) for place in range(3)))

    def _count(self, change: Change) -> Counts:
        match change.action:
            case model.If(conditions, then, otherwise):
                for condition in conditions:
                    self._rule(condition.rule)
                edited = set(self._edited)
                first, self._edited, edited = self.count(then), edited, self._edited
                second = self.count(otherwise)
                self._edited |= edited
                return Counts(*map(max, first, second))
            case model.Enact(title=title):
                self._last = self._enacted = self._titles[(title or "").casefold()] = object()
                self._edited.add(self._last)
                return Counts(1, 0, 0)
            case model.Amend(names) | model.Retitle(names) | model.Repower(names):
                return Counts(sum(map(self._edit, names)), 0, 0)
            case model.RuleAction(names):
                return Counts(len([self._rule(name) for name in names]), 0, 0)
            case model.Perform(orders.Mechanics(), name) if name:
                return Counts(self._edit(name), 0, 0)
            case model.Perform():
                return Counts(0, 1, 0)
            case model.Unread(void=True):
                return Counts(1, 0, 0)
            case model.Unread():
                return Counts(0, 1, 0) if change.maybe_effect and self._is_effect(change.text) else Counts(0, 0, 1)
        return Counts(0, 0, 0)

    def _rule(self, name: model.RuleName) -> object:
        if name.enacted:
            self._last = self._enacted
        elif name.number is not None:
            self._last = name.number
        elif name.title is not None:
            try:
                self._last = self._titles.get(name.title.casefold()) or self._binder.bind(name)
            except Failure:
                self._last = name.title.casefold()
        return self._last

    def _edit(self, name: model.RuleName) -> bool:
        """Whether it is the first edit of that rule."""
        first = (rule := self._rule(name)) not in self._edited
        self._edited.add(rule)
        return first
