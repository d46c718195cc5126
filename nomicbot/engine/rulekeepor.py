"""Makes rule changes in a game, and keeps each rule's history."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import msgspec

from nomicbot import nomic
from nomicbot.engine import budget, calendar, chance, declared, installing, questions, renumbering
from nomicbot.engine.installing import digest as digest
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import FirstRule
from nomicbot.engine.ruleset import IN_FORCE, PROCEDURE
from nomicbot.engine.shipped_sets import cite
from nomicbot.engine.state import Properties, State
from nomicbot.meaning.changes.editing.failure import Void
from nomicbot.meaning.changes.rulebook import Result, RuleText
from nomicbot.meaning.language.sentences import Compiled
from nomicbot.meaning.wording import Carried

FOUNDING = 0
"""Stands for the founding, among proposal numbers."""


def numbers_in_force(state: State) -> list[int]:
    return sorted(int(key) for status in IN_FORCE for key in state.keys("rule", status))


def rulings_on(number: int, revision: Properties) -> str:
    """The key of the note that holds rulings on the mechanics that a rule had after a revision."""
    origin = f"{revision['by']}@{revision['position'][0]}" if "by" in revision else revision["proposal"]
    return f"mechanics/{number}/{origin}"


def _wording(rule: Properties) -> RuleText:
    return RuleText(rule["text"], rule.get("title"), rule["mutable"])


class RulesInForce(Mapping[int, RuleText]):
    def __init__(self, state: State) -> None:
        self._state = state

    def __getitem__(self, number: int) -> RuleText:
        rule = self._state.object("rule", str(number))
        if rule.get("status") not in IN_FORCE:
            raise KeyError(number)
        return _wording(rule)

    def __iter__(self) -> Iterator[int]:
        return iter(numbers_in_force(self._state))

    def __len__(self) -> int:
        return len(numbers_in_force(self._state))


class Rulekeepor:
    """Carries out the rule changes of one proposal, or of the founding."""

    def __init__(self, kernel: Kernel, proposal: int, by: str = "") -> None:
        """`by` names what makes them if no proposal does, such as "Rule 130"."""
        self.by = by
        self.dependents: set[int] = set()
        """The rules whose sentences have stopped or started with the names that they need."""
        self.kernel = kernel
        self.state = kernel.state
        self.proposal = proposal
        self.cause = kernel.context.cause if by else f"proposal {proposal}"
        self.before: dict[int, RuleText | None] = {}
        """Each rule that has been touched, as it first stood."""
        self.carried: dict[int, list[tuple[str, Carried]]] = {}
        """For each rule, the sentences beside it as they were before each change of figures, and that change."""
        self.unlocked = False
        self.attachments = 0
        """How many blocks of code it has been given to check."""
        self._enactments: list[str] = []
        self._offered: int | None = kernel.value("rule number", {"proposal": proposal}) if proposal else None
        """The number that the rules give to a rule that this proposal touches."""

    @property
    def rules(self) -> Mapping[int, RuleText]:
        return RulesInForce(self.state)

    def repealed(self, number: int) -> RuleText | None:
        rule = self.state.object("rule", str(number))
        return _wording(rule) if rule.get("status") == "repealed" else None

    def renumbered(self, number: int) -> int | None:
        now: int | None = self.state.get("rule", str(number), "now")
        return now

    def unused(self) -> int:
        if self._offered and not self._taken(self._offered):
            return self._offered
        first = max(self._least(), max(self.rules, default=0) + 1)
        return next(number for number in itertools.count(first) if not self._taken(number))

    def adopted(self, proposal: int) -> bool | None:
        status = self.state.get("proposal", str(proposal), "status")
        return None if status is None else status == "adopted"

    def enact(self, rule: RuleText, number: int | None = None) -> int:
        self._require_room(rule.mutable)
        number = self._enter(rule, number)
        installing.match_to_text(self.kernel, number, self.cause)
        return number

    def install(self, first: FirstRule) -> int:
        """Enact a rule that comes with its mechanics."""
        number = self._enter(RuleText(first.text, first.title, first.mutable), first.number)
        origin = {"shipped": first.shipped, "retelling": first.retelling}
        installing.attach(self.kernel, number, self.cause, first.source, first.basis or "", **origin)
        return number

    def _enter(self, rule: RuleText, number: int | None) -> int:
        if number is None and self._offered and not self._taken(self._offered):
            number = self._offered
        elif number is None:
            self._enactments.append(digest(rule.text))
            key = f"{self.cause}/{self._enactments[-1]}/{self._enactments.count(self._enactments[-1])}"
            number = chance.number(self.kernel, "rule", key, self._taken, self._least())
        earlier = self.state.object("rule", str(number))
        status = "live" if "source" in earlier or "compiled" in earlier else "none"
        self.record(number, "re-enacted" if earlier else "enacted", rule)
        self.state.set("rule", str(number), "status", status)
        return number

    def _taken(self, number: int) -> bool:
        return bool(self.state.object("rule", str(number)))

    def _least(self) -> int:
        """Under the procedure, a gap among the numbers may be a rule that was repealed before the bot's time."""
        used = map(int, self.state.keys("rule")) if self.state.keys("rule", PROCEDURE) else []
        return max([self.kernel.initial_set.first_number - 1, *used]) + 1

    def _require_room(self, more: int) -> None:
        """For so many more mutable rules."""
        for hook in self.kernel.ruleset.hooks("contribute", "limit on mutable rules") if more else []:
            before = sum(rule.mutable for rule in self.rules.values())
            if reason := self.kernel.attempt(hook, (), {"before": before, "after": before + more}):
                raise Void(f"Under Rule {hook.rule} {reason}")

    def amend(self, number: int, rule: RuleText) -> None:
        old = self.rules[number]
        self._require_room(rule.mutable - old.mutable)
        self.unlocked |= rule.mutable and not old.mutable
        change = "transmuted" if rule.mutable != old.mutable else "retitled" if rule.title != old.title else "amended"
        self.record(number, change, rule)
        beside = installing.sentences_beside(self.state.object("rule", str(number))) or ""
        if rule.text != old.text and (carried := installing.match_to_text(self.kernel, number, self.cause)):
            self.carried.setdefault(number, []).append((beside, carried))

    def repeal(self, number: int) -> None:
        self._require_room(-self.rules[number].mutable)
        self.record(number, "repealed", self.rules[number])
        self.state.update("rule", str(number), {"status": "repealed", "paused": None})

    def record(self, number: int, change: str, rule: RuleText) -> None:
        budget.require()
        key, context = str(number), self.kernel.context
        self.before.setdefault(number, self.rules.get(number))
        count = self.state.get("rule", key, "revisions", 0) + 1
        wording = {"text": rule.text, "title": rule.title, "mutable": rule.mutable}
        made = {"change": change, "proposal": self.proposal, "position": [context.now, context.entry]}
        made |= {"by": self.by} if self.by else {}
        self.state.set("revision", f"{number}/{count}", "record", wording | made)
        self.state.update("rule", key, wording | {"revisions": count, "suspended": None, "failed": None})
        if change in ("amended", "repealed"):
            questions.close(self.state, questions.open_about(self.state, f"rule {number}", "suspended"))
        if change != "amended" or self.before[number] is not None:
            self.kernel.interpreter.revised(self.kernel, number, change)

    def set_mechanics(self, number: int, how: str, source: str, sentences: object = None) -> None:
        """Raises RuleFault if the code fails its check."""
        if how == "code":
            installing.attach(self.kernel, number, self.cause, source.strip(), self.rules[number].text)
        elif sentences is not None:
            found = sentences if isinstance(sentences, Compiled) else msgspec.convert(sentences, Compiled)
            installing.attach_sentences(self.kernel, number, self.cause, source, found, how == "more sentences")
        elif how == "keep":
            installing.keep(self.kernel, number, self.cause)
        else:
            installing.detach(self.state, number)

    def reconcile(self) -> None:
        if self.before:
            self.dependents.update(declared.reconcile(self.state))

    def renumber(self, results: list[Result]) -> list[Result]:
        """After all the changes, so that each can name the rule as its author knew it. One rule gets the number."""
        old, new = next((number for number in self.before if number in self.rules), None), self._offered
        if old is None or new is None or self._taken(new):
            return results
        for topic in ("stale", "suspended"):
            questions.close(self.state, questions.open_about(self.state, f"rule {old}", topic))
        renumbering.renumber(self.kernel, old, new)
        self.before = {new if number == old else number: rule for number, rule in self.before.items()}
        for place, result in reversed(list(enumerate(results))):
            if result.outcome == "applied" and re.search(rf"\bRule {old}\b", result.reason):
                told = f"{result.reason} It becomes Rule {new}{cite(self.state, 'renumbering')}."
                return [*results[:place], replace(result, reason=told), *results[place + 1 :]]
        return results

    def finish(self) -> None:
        """Once all the changes are made, apply later rulings on them, and let the rules and the referee know."""
        if not self.before:
            return
        state = self.state
        for number in self.before:
            if number in self.rules:
                made = state.get("revision", f"{number}/{state.get('rule', str(number), 'revisions')}", "record")
                for ruling in state.note(rulings_on(number, made)) or []:
                    self.set_mechanics(number, *ruling)
        self.reconcile()
        for number in [*self.before, *sorted(self.dependents - self.before.keys())]:
            questions.close(state, questions.open_about(state, f"rule {number}", "stale"))
            if state.get("rule", str(number), "status") == "stale":
                questions.ask(self.kernel, f"rule {number}", "stale", rule=number, proposal=self.proposal)
        calendar.measure_cycle(self.kernel)
        for hook in self.kernel.ruleset.hooks("on", "RulesChanged"):
            self.kernel.attempt(hook, (nomic.RulesChanged(self.before.get(hook.rule, True) is None),))
