"""The hooks of the rules in force, in order of precedence."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from typing import Any

import msgspec

from nomicbot.engine.compiled import running as running_sentences
from nomicbot.engine.hooks import Hook
from nomicbot.engine.programs import program
from nomicbot.engine.state import Properties, State
from nomicbot.meaning.language.hooks import declarations
from nomicbot.meaning.language.phrases import Usual, walk
from nomicbot.meaning.language.sentences import Currency, Sentence
from nomicbot.meaning.manifest import Manifest
from nomicbot.meaning.phrases import Phrase, phrase
from nomicbot.meaning.precedence import ALL

RUNNING = ("live", "stale")
IN_FORCE = (*RUNNING, "none")
"""A rule's status says how far its mechanics follow its text, until it is "repealed"."""
PROCEDURE = "procedure"
"""The status of a part of the procedure, whose number is below 0."""
HOOKED = (*RUNNING, PROCEDURE)
CONTESTED = {
    ("veto", "distribute"): ("duty", "distribute"),
    ("veto", "resolve"): ("duty", "resolve"),
    ("veto", "close"): ("deadline", "voting period"),
    ("veto", "end"): ("deadline", "end of the game"),
    ("define", "judging period"): ("deadline", "judgement"),
    ("define", "electorate"): ("action", "vote"),
}
"""What a sentence contends with, where code settles the matter under another name."""
_NONE: list[Hook] = []
_JOINING = "register"
"""Whoever another rule prevents cannot join, so to prevent that is no conflict."""


@dataclass(frozen=True, slots=True)
class Mechanics:
    hooks: list[Hook]
    raises: list[str]
    assets: list[tuple[str, str]]


def mechanics(number: int, rule: Properties) -> Mechanics:
    """Those of a rule's source that are still tied to its text, then those of its compiled sentences."""
    parts = msgspec.json.encode([rule.get("manifest"), rule.get("dropped", [])])
    return _mechanics(number, rule.get("source"), "shipped" in rule, parts, tuple(running_sentences(rule)))


@lru_cache(2048)
def _mechanics(
    number: int, source: str | None, shipped: bool, parts: bytes, worded: tuple[tuple[Sentence, str], ...]
) -> Mechanics:
    declared, dropped = msgspec.json.decode(parts)
    manifest = msgspec.convert(declared, Manifest) if source else Manifest()
    load = partial(program, source or "")
    coded = [Hook(number, place, hook, load, shipped, shipped) for place, hook in enumerate(manifest.hooks)]
    said = [
        Hook(number, place, hook, None, True, False, sentence, says)
        for place, (sentence, says) in enumerate(worded)
        for hook in declarations(sentence)
    ]
    currencies = [(sentence.singular, sentence.plural) for sentence, _ in worded if isinstance(sentence, Currency)]
    # A sentence added to a rule makes an exception to it, so its definitions are asked first.
    defining = [hook for hook in said + coded if hook.declared.kind == "define"]
    others = [hook for hook in coded + said if hook.declared.kind != "define"]
    return Mechanics(
        hooks=[hook for hook in defining + others if hook.declared.clause not in dropped],
        raises=list(manifest.raises),
        assets=[*manifest.assets, *currencies],
    )


class Ruleset:
    """`rules` are those whose mechanics run, by number."""

    def __init__(self, rules: dict[int, Properties]) -> None:
        self._rules = rules
        self._any_defers = any(rule["claims"][1] for rule in rules.values() if "claims" in rule)
        self._hooks: dict[tuple[str, str], list[Hook]] = defaultdict(list)
        self._kinds: dict[str, list[Hook]] = defaultdict(list)
        self._by_verb: dict[str, list[tuple[Hook, Phrase]]] = {}
        self._closed_by_verb: dict[str, list[Phrase]] = {}
        raisers: dict[str, list[int]] = defaultdict(list)
        parts = {number: mechanics(number, rules[number]) for number in sorted(rules)}
        claimed = {event for number, found in parts.items() if number > 0 for event in found.raises}
        self.yielded = {number for number, found in parts.items() if number < 0 and claimed.intersection(found.raises)}
        parts = {number: found for number, found in parts.items() if number not in self.yielded}
        self.void = _in_conflict(rules, parts)
        for number, found in parts.items():
            for hook in [] if number in self.void else found.hooks:
                self._place(hook, self._hooks[hook.declared.kind, hook.declared.name])
                self._kinds[hook.declared.kind].append(hook)
            for event in found.raises:
                raisers[event].append(number)
        self.raisers = {
            event: reduce(lambda first, other: other if self.outranks(other, first) else first, numbers)
            for event, numbers in raisers.items()
        }

    def _place(self, hook: Hook, rivals: list[Hook]) -> None:
        """Claims can be circular, so no sort will do. Only rivals are compared, so a claim passes no others."""
        rule = self._rules[hook.rule]
        # Every rule outranks the procedure, whose hooks are therefore the last.
        procedure = rivals and rivals[-1].rule < 0
        if rule["mutable"] and "claims" not in rule and not (self._any_defers or procedure):
            # Hooks are placed in order of number, so it outranks none of them.
            rivals.append(hook)
            return
        outranked = (place for place, rival in enumerate(rivals) if self.outranks(hook.rule, rival.rule))
        rivals.insert(next(outranked, len(rivals)), hook)

    def merged(self, lists: list[list[Hook]]) -> list[Hook]:
        found: list[Hook] = []
        for hook in sorted((hook for hooks in lists for hook in hooks), key=lambda hook: (hook.rule, hook.place)):
            self._place(hook, found)
        return found

    def hooks(self, kind: str, name: str) -> list[Hook]:
        """In order of precedence."""
        return self._hooks.get((kind, name), _NONE)

    def of_kind(self, kind: str) -> list[Hook]:
        """In order of number."""
        return self._kinds.get(kind, [])

    @cached_property
    def phrases(self) -> list[tuple[Hook, Phrase]]:
        """Of actions, in order of precedence, with the fallbacks last."""
        actions: list[Hook] = []
        for hook in self.of_kind("action"):
            if hook.declared.phrases:
                self._place(hook, actions)
        actions.sort(key=lambda hook: hook.declared.fallback)
        return [(hook, phrase(pattern)) for hook in actions for pattern in hook.declared.phrases]

    def phrases_with(self, verb: str) -> list[tuple[Hook, Phrase]]:
        """Those that a sentence could match if this were its second word."""
        verb = verb if verb in self.verbs else ""
        if verb not in self._by_verb:
            self._by_verb[verb] = [each for each in self.phrases if not each[1].verbs or verb in each[1].verbs]
        return self._by_verb[verb]

    def closed_phrases_with(self, verb: str) -> list[Phrase]:
        """The same, but for those that take any words."""
        verb = verb if verb in self.verbs else ""
        if verb not in self._closed_by_verb:
            self._closed_by_verb[verb] = [
                pattern
                for hook, pattern in self.phrases_with(verb)
                if (hook.sentence or not hook.declared.fallback) and ":text}" not in pattern.pattern
            ]
        return self._closed_by_verb[verb]

    @cached_property
    def verbs(self) -> set[str]:
        return {verb for _, pattern in self.phrases for verb in pattern.verbs or ()}

    def binds(self, bar: int, grant: int) -> bool:
        """Whether one rule can restrict what another allows. Any can restrict what no rule in force does."""
        return bar == grant or grant not in self or (bar in self and self.outranks(bar, grant))

    def outranks(self, one: int, other: int) -> bool:
        """Immutable over mutable; then the rules' own claims, unless they cancel; then the lower number."""
        if (one < 0) != (other < 0):
            return other < 0
        first, second = self._rules[one], self._rules[other]
        if first["mutable"] != second["mutable"]:
            return bool(second["mutable"])
        lead = _claim(first, other) - _claim(second, one)
        return lead > 0 if lead else one < other

    def rivals(self, number: int) -> list[int]:
        """The outranking rules that define what it defines, or grant what it restricts or grants.

        Shipped rules are written to give way to one another, so theirs are only those that they claim to prevail over.
        """
        rule, rivals = self._rules[number], set()
        for hook in mechanics(number, rule).hooks:
            kind, name = hook.declared.kind, hook.declared.name
            if hook.sentence and name == _JOINING:
                continue
            if kind in ("define", "veto") or (kind == "action" and not hook.declared.phrases):
                usual = ("define" if kind == "define" else "action", name)
                others = self.hooks(*(CONTESTED.get((kind, name), usual) if hook.sentence else usual))
                found = {it.rule for it in others if not (it.declared.fallback or _builds_on_the_usual(it.sentence))}
                rivals |= {other for other in found if not hook.shipped or _claim(rule, other) > 0}
        return sorted(rival for rival in rivals if self.outranks(rival, number))

    def __contains__(self, rule: int) -> bool:
        return rule in self._rules


@lru_cache(8192)
def _builds_on_the_usual(sentence: Sentence | None) -> bool:
    """Such a definition leaves the rules behind it their say."""
    return any(isinstance(node, Usual) for node in walk(sentence))


def _in_conflict(rules: dict[int, Properties], parts: dict[int, Mechanics]) -> set[int]:
    """A mutable rule is void if its sentences restrict what an immutable one grants. Code may not conflict."""

    def named(number: int, kind: str) -> set[str]:
        return {hook.declared.name for hook in parts[number].hooks if hook.declared.kind == kind}

    granted = {name for number, rule in rules.items() if not rule["mutable"] for name in named(number, "action")}
    worded = [number for number, rule in rules.items() if rule["mutable"] and "source" not in rule]
    return {number for number in worded if named(number, "veto") & granted - {_JOINING}}


def _claim(rule: Properties, other: int) -> int:
    """1 if the rule says that it prevails over the other, and -1 if it defers. Naming it counts before "all"."""
    if "claims" not in rule:
        return 0
    precedes, defers = rule["claims"]
    return ((other in precedes) - (other in defers)) or ((ALL in precedes) - (ALL in defers))


_recent: dict[bytes, Ruleset] = {}


def kept_while_in_force(state: State) -> dict[Any, Any]:
    """It is emptied whenever a rule whose mechanics run changes."""
    return state.kept_among("rule", HOOKED)


def in_force(state: State) -> Ruleset:
    kept = kept_while_in_force(state)
    if Ruleset not in kept:
        kept[Ruleset] = _in_force(state)
    found: Ruleset = kept[Ruleset]
    return found


def _in_force(state: State) -> Ruleset:
    """Most rule changes, and every forecast once undone, leave the hooks as they were, so recent rulesets are kept."""
    running = {
        int(key): rule
        for status in HOOKED
        for key, rule in state.objects("rule", status)
        if "void" not in rule and "suspended" not in rule and "paused" not in rule
    }
    signature = msgspec.json.encode(
        [
            (
                number,
                it["mutable"],
                it.get("claims"),
                it.get("digest"),
                "shipped" in it,
                it.get("dropped"),
                it.get("compiled digest"),
                it.get("stopped"),
            )
            for number, it in running.items()
        ]
    )
    if (found := _recent.get(signature)) is None:
        if len(_recent) > 16:
            _recent.clear()
        found = _recent[signature] = Ruleset({number: dict(rule) for number, rule in running.items()})
    return found
