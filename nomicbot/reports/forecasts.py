"""What a proposal would do if it were adopted now, and what its author should be warned of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec

from nomicbot import nomic
from nomicbot.engine import agenda, budget, calendar, installing, proposals, roster, shipped_sets
from nomicbot.engine.compiled import compiled
from nomicbot.engine.faults import Exhausted
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes, ending, starting
from nomicbot.engine.language_kinds import PROPERTY
from nomicbot.engine.ruleset import RUNNING
from nomicbot.engine.state import Event
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.changes.model import Enact
from nomicbot.meaning.changes.rulebook import Result, RuleText
from nomicbot.meaning.language.phrases import Act, ThisRule
from nomicbot.meaning.language.sentences import Compiled, Fault, Sentence, Trigger, Whenever
from nomicbot.meaning.prose import diff
from nomicbot.reports.cautions import Caution, caution, cautions
from nomicbot.reports.timings import timings
from nomicbot.reports.uses import Use, uses

_END = "end of the game"
_NEEDED_ACTIONS = ("propose", "vote")
_NEEDED_EVENTS = ("Distributed", "Closed", "Resolving", "Adopted")


@dataclass
class Effect:
    """On one rule."""

    number: int
    old: RuleText | None
    new: RuleText | None
    status: str
    doubt: dict[str, str] | None = None
    former: int | None = None
    """The number that it has now, if it would take another."""
    provisional: int = 0
    """Which of the proposal's new rules it is, if an earlier proposal may take its number."""
    code: bool = False
    void: bool = False
    outranked_by: list[tuple[int, bool]] = field(default_factory=list)
    """Each rule that would prevail over some of it, and whether that one is mutable."""
    outranks: list[int] = field(default_factory=list)
    """The rules that it would prevail over, once it is immutable."""
    compiled: Compiled | None = None
    """Its sentences in the rule language, if they are new."""
    had: tuple[Sentence, ...] = ()
    """Those that they replace."""
    beside: bool = False
    """They were given beside its text."""
    carried: list[tuple[str, str]] = field(default_factory=list)
    """Each figure in the sentences beside it that would follow its text, before and after."""
    stands_beside: str | None = None
    """Those sentences, if it would be stale and they are all its mechanics."""
    faults: list[Fault] = field(default_factory=list)
    """Why its text is not in the rule language."""
    lacks: list[str] = field(default_factory=list)
    """The names that its sentences would need, and not have."""
    cautions: list[Caution] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    timings: list[str] = field(default_factory=list)
    precedes: list[int] = field(default_factory=list)
    """The rules over which it claims precedence."""

    @property
    def known_as(self) -> int:
        return self.former or self.number

    @property
    def name(self) -> str:
        if not self.provisional:
            return f"Rule {self.number}"
        return "its new rule" if self.provisional == 1 else f"its new rule no. {self.provisional}"

    @property
    def reworded(self) -> bool:
        return bool(self.old and self.new and self.old.text != self.new.text)

    @property
    def diff(self) -> str:
        """By whole sentences."""
        return diff(self.old.text, self.new.text) if self.old and self.new else ""

    @property
    def misses_enactment(self) -> bool:
        """A new sentence of an old rule waits for that rule's enactment."""
        return bool(self.old) and any(it not in self.had and _awaits_enactment(it) for it in self.sentences)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.compiled.sentences if self.compiled else ()

    @property
    def enforced(self) -> list[str]:
        return list(filter(None, (self.compiled or Compiled()).says))


@dataclass
class Forecast:
    results: list[Result]
    effects: list[Effect]
    unlocks: bool
    wrecks: bool
    """No proposal could pass afterwards."""
    too_late: bool
    """The game would end before it was resolved."""
    moves_end: bool
    ends: int | None
    """When the game would then end, if at any set time."""
    ends_at_once: bool
    cite: Callable[[str], str]
    skipped: bool = False
    """There was no time to work it out."""
    faults: list[Fault] = field(default_factory=list)
    """Of the sentences that it gives as mechanics or as effects."""
    orphaned: list[str] = field(default_factory=list)
    """The Speaker's duties that no rule would carry out, since their mechanics would be replaced."""
    reads_holdings: bool = False


def _awaits_enactment(sentence: Sentence) -> bool:
    return isinstance(sentence, Trigger) and sentence.event == Act("enact", None, (ThisRule(),))


def forecast_of(kernel: Kernel, number: int, now: int, allowed: budget.Budget | None = None) -> Forecast:
    try:
        with budget.spending(allowed):
            budget.require()
            return _forecast(kernel, number, now)
    except Exhausted:
        return Forecast([], [], False, False, False, False, None, False, str, skipped=True)


def _forecast(kernel: Kernel, number: int, now: int) -> Forecast:
    state = kernel.state
    with state.keeping_what_is_derived(), kernel.dry_run(now):
        closes, mark = _closes(kernel, number), len(state.trail)
        ends = agenda.coming(kernel, _END)
        duties = {hook.declared.name: hook.rule for hook in kernel.ruleset.of_kind("duty")}
        results, executor = proposals.carry_out(kernel, number)
        earlier = {(event.key, event.name): event.old for event in reversed(state.trail[mark:]) if event.kind == "rule"}
        earlier = _before_renumbering(earlier, state.trail[mark:])
        effects = []
        dependents = {it: executor.rules.get(it) for it in sorted(executor.dependents - executor.before.keys())}
        for touched, old in (executor.before | dependents).items():
            key, rule = str(touched), state.object("rule", str(touched))
            effect = Effect(touched, old, executor.rules.get(touched), rule["status"], rule.get("doubt"))
            effect.former = rule["formerly"][-1] if (key, "formerly") in earlier else None
            effect.code = (key, "source") in earlier and "source" in rule and "shipped" not in rule
            effect.compiled = compiled(rule) if (key, "compiled") in earlier and "compiled" in rule else None
            effect.had = msgspec.convert(earlier.get((key, "compiled")) or {}, Compiled).sentences
            effect.beside, effect.lacks = (key, "beside") in earlier and "beside" in rule, rule.get("lacks", [])
            effect.carried = [it for _, made in executor.carried.get(effect.known_as, []) for it in made.changes]
            effect.stands_beside = installing.sentences_beside(rule) if effect.status == "stale" else None
            effect.precedes = rule.get("claims", [[]])[0]
            effect.faults = msgspec.convert(rule.get("faults", []), list[Fault])
            if (effect.code or effect.compiled) and touched in kernel.ruleset:
                effect.outranked_by = [
                    (rival, executor.rules[rival].mutable) for rival in kernel.ruleset.rivals(touched)
                ]
                effect.void = touched in kernel.ruleset.void
            if old and old.mutable and effect.new and not effect.new.mutable:
                ruleset = kernel.ruleset
                effect.outranks = [it for it in executor.rules if it in ruleset and touched in ruleset.rivals(it)]
            effects.append(effect)
        new = [it for it in effects if it.new and not it.old and earlier.get((str(it.number), "status")) is None]
        if new and not kernel.value("rule number", {"proposal": number}) and _follows_an_enactment(kernel, number):
            for place, effect in enumerate(new, 1):
                effect.provisional = place
        running = any(
            effect.status in RUNNING or earlier.get((str(effect.number), "status")) in RUNNING for effect in effects
        )
        moved = _new_end(kernel) if running else agenda.coming(kernel, _END)
        faults = [_traced(fault, effects) for fault in executor.faults]
        for fault, traced in zip(executor.faults, faults, strict=True):
            results = [replace(it, reason=it.reason.replace(fault.cause, traced.cause)) for it in results]
        forecast = Forecast(
            results,
            effects,
            executor.unlocked,
            wrecks=running and _wrecked(kernel, number),
            too_late=closes is not None and ends is not None and closes >= ends,
            moves_end=moved != ends,
            ends=moved,
            ends_at_once=moved is not None and moved <= (closes or now),
            cite=partial(shipped_sets.cite, state),
            faults=faults,
            reads_holdings=executor.reads_holdings and bool(kernel.ruleset.hooks("on", "Adopted")),
            orphaned=[it for it, by in duties.items() if by in executor.rules and not kernel.ruleset.hooks("duty", it)],
        )
        if worded := [effect for effect in effects if effect.compiled and effect.new and not effect.void]:
            _add_cautions(kernel, worded, mark, executor.statuses)
        return forecast


def _traced(fault: Fault, effects: list[Effect]) -> Fault:
    """A rule that is refused declares nothing, so advice to declare a name that it does declare would mislead."""
    name = f"\u201c{fault.words}\u201d"
    declaring = re.compile(rf"(?:^|[.!] )(?:An? |The )?{re.escape(fault.words.removesuffix('s'))}s? (?:is|are) an? ")
    refused = [" ".join(it.new.text.split()) for it in effects if it.faults and it.new]
    if not fault.cause.startswith(f"{name} has not been declared") or not any(map(declaring.search, refused)):
        return fault
    cause = f"{name} is declared in a rule that the bot cannot follow. Mend that rule first."
    return msgspec.structs.replace(fault, cause=cause)


def _add_cautions(kernel: Kernel, effects: list[Effect], mark: int, given: set[str]) -> None:
    state = kernel.state
    for effect in effects:
        assert effect.compiled
        effect.cautions = cautions(kernel, effect.number, effect.compiled, effect.had, given)
        effect.timings = timings(effect.compiled, effect.had)
        effect.uses = uses(kernel, effect.number, [it for it in effect.sentences if it not in effect.had])
    for effect in effects:
        new = set(effect.sentences) - set(effect.had)
        if not any(map(_fires_at_once, new)) or any(map(_awaits_enactment, new)):
            continue
        starting.begin_alone(kernel, effect.number)
        if not kernel.context.drew:
            made = [event for event in state.trail[mark:] if event.rule == effect.number]
            own = [event for event in made if event.kind != PROPERTY or event.old is not None]
            lines = changes.described(state, own) + ending.foreseen(state, effect.number)
            effect.cautions[:0] = [caution("", "at once", " ".join(lines))] if lines else []


def _fires_at_once(sentence: Sentence) -> bool:
    return isinstance(sentence, Whenever) or (isinstance(sentence, Trigger) and sentence.event.verb == "become")


def _follows_an_enactment(kernel: Kernel, number: int) -> bool:
    """Of a proposal that is public and undecided."""
    return any(
        isinstance(change.action, Enact)
        for status in ("open", "pending")
        for key, found in kernel.state.objects("proposal", status)
        if int(key) < number and (status == "open" or found["public"])
        for change in leaves(proposals.changes(kernel, int(key)))
    )


def _before_renumbering(earlier: dict[tuple[str, str], Any], events: list[Event]) -> dict[tuple[str, str], Any]:
    """What a rule only takes along to its new number has not changed."""
    for kind, new, name, _, formerly, _ in events:
        if (kind, name) == ("rule", "formerly") and formerly:
            now = {event.name: event.new for event in events if (event.kind, event.key) == ("rule", new)}
            if now["formerly"] == formerly:
                had = {name: earlier.get((str(formerly[-1]), name)) for name in now}
                earlier = {place: old for place, old in earlier.items() if place[0] != new}
                earlier |= {(new, name): old for name, old in had.items() if old != now[name]}
    return earlier


def _wrecked(kernel: Kernel, number: int) -> bool:
    ruleset, players = kernel.ruleset, len(roster.players(kernel.state))
    if not all(ruleset.hooks("action", name) for name in _NEEDED_ACTIONS):
        return True
    if not all(event in ruleset.raisers for event in _NEEDED_EVENTS):
        return True
    kernel.state.set("proposal", str(number), "players", players)
    quorum = kernel.value("quorum", {"proposal": number})
    return isinstance(quorum, int) and quorum > players


def _new_end(kernel: Kernel) -> int | None:
    """Only the rule that ends the game hears of the changes, and not if it is a player's code."""
    calendar.measure_cycle(kernel)
    enders = {hook.rule for hook in kernel.ruleset.hooks("deadline", _END)}
    for hook in kernel.ruleset.hooks("on", "RulesChanged"):
        if hook.trusted and hook.rule in enders:
            kernel.attempt(hook, (nomic.RulesChanged(False),))
    return agenda.coming(kernel, _END)


def _closes(kernel: Kernel, number: int) -> int | None:
    if waiting := agenda.find(kernel.state, "duty", f"distribute/{number}"):
        with kernel.concerning(number):
            return waiting.at + int(kernel.value("voting period") or 0)
    return agenda.coming(kernel, "voting period", number)
