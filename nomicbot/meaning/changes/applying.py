"""Applies changes to a rulebook, in order, and says what came of each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from nomicbot.meaning.changes import model, orders
from nomicbot.meaning.changes.binding import Binder
from nomicbot.meaning.changes.editing.edits import Editor
from nomicbot.meaning.changes.editing.extent import check_pronoun, check_whole
from nomicbot.meaning.changes.editing.failure import Doubt, Failure, Refused, Void, shown
from nomicbot.meaning.changes.editing.matching import find, folded
from nomicbot.meaning.changes.model import Change
from nomicbot.meaning.changes.rulebook import UNMET, BareRulebook, Outcome, Result, Rulebook, RuleText

_NOT_ITS_WORDS = (
    'The rule does not say that just once, in those words. Write: Amend Rule N by replacing "old words" with'
    ' "new words".'
)


def leaves(changes: list[Change]) -> Iterator[Change]:
    """The changes themselves, from under any conditions."""
    for change in changes:
        if isinstance(change.action, model.If):
            yield from leaves(change.action.then + change.action.otherwise)
        else:
            yield change


def apply_changes(changes: list[Change], rulebook: Rulebook) -> list[Result]:
    """One result for each change, or for each rule that a change names."""
    return list(Rulekeeping(rulebook).results(changes))


class Rulekeeping:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.binder = Binder(rulebook)
        self.stopped: tuple[Outcome, str] | None = None
        self.editor, self._trial_editor = Editor(), Editor()
        self.antecedent: model.Edit | None = None
        """The edit that "it" may look back to, if no other change or rule has come between."""

    def results(self, changes: list[Change]) -> Iterator[Result]:
        for change in changes:
            text, action = change.text, change.action
            if self.stopped:
                yield Result(text, *self.stopped)
            elif isinstance(action, model.Unread):
                self.binder.forget()
                yield self._or_effect(change, Result(text, "void" if action.void else "referee", action.reason))
            elif change.held_by:
                yield self._held(change, f"It waits for a ruling on {shown(change.held_by)}, which may govern it.")
            elif isinstance(action, model.If):
                yield from self._conditional(change, action)
            elif isinstance(action, model.Halt):
                self.stopped = "void", "The proposal says that it has no effect from here on."
                yield Result(text, "applied", "The rest of the proposal has no effect.")
            elif isinstance(action, model.Perform):
                yield self._or_effect(change, self._performed(text, action))
            elif isinstance(action, model.Enact):
                yield _result(text, partial(self._enact, action))
            else:
                yield from (_result(text, partial(self._change, name, action)) for name in action.rules)

    def _or_effect(self, change: Change, result: Result) -> Result:
        if result.outcome != "referee" or not change.maybe_effect or change.held_by:
            return result
        outcome, reason = self.rulebook.try_effect(change.text)
        if outcome == "referee" and isinstance(change.action, model.Unread) and change.action.advised:
            return result
        if outcome == "referee":
            return replace(result, reason=f"{result.reason} {reason}".strip())
        # The effect may have repealed a rule.
        self.binder = Binder(self.rulebook)
        return Result(change.text, outcome, reason)

    def _held(self, change: Change, reason: str) -> Result:
        self.binder.forget()
        if any(isinstance(leaf.action, model.Halt) for leaf in leaves([change])):
            self.stopped = "referee", f"It waits for a ruling on {shown(change.text)}, which may govern it."
        return Result(change.text, "referee", reason)

    def _conditional(self, change: Change, action: model.If) -> Iterator[Result]:
        if action.inseverable and (failed := self._first_failure(action.then)):
            self.binder.forget()
            yield Result(change.text, failed.outcome, f"{failed.reason} The others stand or fall with it.")
            return
        try:
            answers = [self._holds(test) == test.wanted for test in action.conditions]
        except Failure as failure:
            yield self._held(change, str(failure))
            return
        branch = action.then if (any if action.either else all)(answers) else action.otherwise
        if branch:
            for result in self.results(branch):
                yield replace(result, text=change.text) if len(branch) == 1 else result
        elif all(isinstance(leaf.action, model.Halt) for leaf in leaves([change])):
            yield Result(change.text, "applied", "The proposal takes effect.")
        else:
            self.binder.forget()
            yield Result(change.text, "void", UNMET)

    def _first_failure(self, changes: list[Change]) -> Result | None:
        """They are tried on a copy, since a game's rulebook cannot take a change back."""
        trial = Rulekeeping(BareRulebook(self.rulebook.rules))
        trial.editor = self._trial_editor
        return next((result for result in trial.results(changes) if result.outcome != "applied"), None)

    def _holds(self, test: model.Condition) -> bool:
        if test.test == "adopted":
            if (adopted := self.rulebook.adopted(test.proposal)) is None:
                raise Doubt(f"There is no telling whether Proposal {test.proposal} was adopted.")
            return adopted
        if test.rule != model.IT:
            self.antecedent = None
        try:
            rule = self.rulebook.rules[self.binder.bind(test.rule)]
        except Void:
            if test.test in ("mutable", "titled") or test.rule.number in self.rulebook.rules:
                raise Doubt("It is not clear which rule the condition is about.") from None
            return False
        if test.quote and test.test == "titled":
            return folded(rule.title or "") == folded(test.quote.text)
        if test.quote:
            self.editor.charge(rule.text)
            return bool(find(rule.text, test.quote.text))
        return test.test == "exists" or rule.mutable

    def _performed(self, text: str, action: model.Perform) -> Result:
        try:
            number = self.binder.bind(action.rule) if action.rule else None
        except Failure as failure:
            return Result(text, failure.outcome, str(failure))
        outcome, reason = self.rulebook.perform(action.order, number)
        if isinstance(action.order, orders.EnactSet):
            self.binder = Binder(self.rulebook)
        return Result(text, outcome, reason)

    def _enact(self, action: model.Enact) -> str:
        self.binder.forget()
        self.antecedent = None
        rule = RuleText(action.text or "", action.title)
        if action.again and action.number is not None:
            rule = self._revived(action.number, rule, gloss=action.gloss)
        elif action.number is not None and action.number != (unused := self.rulebook.unused()):
            raise Doubt(f"The new rule would be Rule {unused}, not Rule {action.number}. Leave its number out.")
        number = self.rulebook.enact(rule, action.number if action.again else None)
        self.binder.last = self.binder.enacted = number
        self.binder.titled(number, rule.title)
        return f"Rule {number} is {'re-enacted' if action.again else 'enacted'}."

    def _revived(self, number: int, rule: RuleText, *, gloss: bool) -> RuleText:
        if number in self.rulebook.rules:
            raise Void(f"Rule {number} is in force")
        self.binder.require_present(number)
        old = self.rulebook.repealed(number)
        if old is None:
            raise Void(f"There has never been a Rule {number}")
        if not rule.text and not old.text:
            raise Doubt(f"The last text of Rule {number} is not known. Give it in full.")
        return RuleText(rule.text or old.text, old.title if gloss and old.text else rule.title or old.title)

    def _change(self, name: model.RuleName, action: model.RuleAction) -> str:
        earlier, self.antecedent = self.antecedent, None
        number = self.binder.bind(name)
        rule = self.rulebook.rules[number]
        if isinstance(action, model.Transmute | model.Retitle):
            # Each change stores the rule's whole text again.
            self.editor.charge(rule.text)
        if isinstance(action, model.Transmute):
            if action.mutable == rule.mutable:
                raise Void(f"Rule {number} is already {'mutable' if rule.mutable else 'immutable'}")
            self.rulebook.amend(number, replace(rule, mutable=not rule.mutable))
            return f"Rule {number} is now {'immutable' if rule.mutable else 'mutable'}."
        if isinstance(action, model.Repower):
            return f"Rules have no power here, so Rule {number} stays as it is."
        if not rule.mutable:
            raise Void(f"Rule {number} is immutable", "Transmute it first.")
        if isinstance(action, model.Amend) and action.mechanics:
            return self._edit_mechanics(number, action.edits, name)
        if isinstance(action, model.Amend):
            self.rulebook.amend(number, replace(rule, text=self._edited(rule.text, action.edits, earlier, name)))
            return f"Rule {number} is amended."
        if isinstance(action, model.Retitle):
            self.binder.titled(number, action.title, rule.title)
            self.rulebook.amend(number, replace(rule, title=action.title))
            return f"Rule {number} is now titled {shown(action.title)}."
        self.rulebook.repeal(number)
        self.binder.titled(number, None, rule.title)
        return f"Rule {number} is repealed."

    def _edit_mechanics(self, number: int, edits: list[model.Edit], name: model.RuleName) -> str:
        new = self.rulebook.edited_sentences(number, lambda old: self._edited(old, edits, None, name))
        if new is None:
            raise Doubt(
                f"Rule {number} does not work by sentences beside its text alone, so there are none to edit. "
                f"Amend its text, or write: Rule {number} works like this: {{ SENTENCES }}"
            )
        self.antecedent = None
        outcome, reason = self.rulebook.perform(orders.Mechanics("sentences", new), number)
        if outcome != "applied":
            raise Refused(outcome, reason)
        return reason

    def _edited(self, text: str, edits: list[model.Edit], earlier: model.Edit | None, name: model.RuleName) -> str:
        for edit in edits:
            self.antecedent = earlier if edit.pronoun and earlier else edit
            if earlier:
                check_pronoun(text, edit, earlier)
                # After an edit, "the rule now reads" may show only the part that has changed.
                if name == model.IT and edit.how == "replace" and edit.new and edit.place in (None, model.Place()):
                    check_whole(text, edit.new.text)
            earlier = self.antecedent
            try:
                text = self.editor.edited(text, edit)
            except Void:
                if edit.paraphrase:
                    raise Doubt(_NOT_ITS_WORDS) from None
                raise
        if not text:
            raise Doubt("That would leave the rule with no text. Repeal it instead.")
        return text


def _result(text: str, change: Callable[[], str]) -> Result:
    try:
        return Result(text, "applied", change())
    except Failure as failure:
        return Result(text, failure.outcome, str(failure))
