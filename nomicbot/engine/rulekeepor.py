"""Makes rule changes in a game, and keeps each rule's history."""

from collections.abc import Iterator, Mapping

import msgspec

from nomicbot import nomic
from nomicbot.engine import budget, calendar, chance, declared, installing, questions
from nomicbot.engine.installing import digest as digest
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import FirstRule
from nomicbot.engine.ruleset import IN_FORCE
from nomicbot.engine.state import Properties, State
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.language.sentences import Compiled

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
        self.unlocked = False
        self.attachments = 0
        """How many blocks of code it has been given to check."""
        self._enactments: list[str] = []

    @property
    def rules(self) -> Mapping[int, RuleText]:
        return RulesInForce(self.state)

    def repealed(self, number: int) -> RuleText | None:
        rule = self.state.object("rule", str(number))
        return _wording(rule) if rule.get("status") == "repealed" else None

    def adopted(self, proposal: int) -> bool | None:
        status = self.state.get("proposal", str(proposal), "status")
        return None if status is None else status == "adopted"

    def enact(self, rule: RuleText, number: int | None = None) -> int:
        number = self._enter(rule, number)
        installing.match_to_text(self.kernel, number, self.cause)
        return number

    def install(self, first: FirstRule) -> int:
        """Enact a rule that comes with its mechanics."""
        number = self._enter(RuleText(first.text, first.title, first.mutable), first.number)
        installing.attach(self.kernel, number, self.cause, first.source, first.basis or "", first.shipped)
        return number

    def _enter(self, rule: RuleText, number: int | None) -> int:
        if number is None:
            self._enactments.append(digest(rule.text))
            key = f"{self.cause}/{self._enactments[-1]}/{self._enactments.count(self._enactments[-1])}"
            number = chance.number(self.kernel, "rule", key, self._taken)
        earlier = self.state.object("rule", str(number))
        status = "live" if "source" in earlier or "sentences" in earlier or "compiled" in earlier else "none"
        self.record(number, "re-enacted" if earlier else "enacted", rule)
        self.state.set("rule", str(number), "status", status)
        return number

    def _taken(self, number: int) -> bool:
        return number < self.kernel.initial_set.first_number or bool(self.state.object("rule", str(number)))

    def amend(self, number: int, rule: RuleText) -> None:
        old = self.rules[number]
        self.unlocked |= rule.mutable and not old.mutable
        change = "transmuted" if rule.mutable != old.mutable else "retitled" if rule.title != old.title else "amended"
        self.record(number, change, rule)
        if rule.text != old.text:
            installing.match_to_text(self.kernel, number, self.cause)

    def repeal(self, number: int) -> None:
        self.record(number, "repealed", self.rules[number])
        self.state.set("rule", str(number), "status", "repealed")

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
