"""The hooks of the rules in force, in the order that Rule 106 gives them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import msgspec

from nomicbot import everyday
from nomicbot.engine.manifest import Declaration, Manifest
from nomicbot.engine.phrases import Phrase, phrase
from nomicbot.engine.programs import Native, Program, checked, program
from nomicbot.engine.state import Properties, State
from nomicbot.reading.precedence import ALL

RUNNING = ("live", "stale")
IN_FORCE = (*RUNNING, "none")
"""A rule's status says how far its mechanics follow its text, until it is "repealed"."""


@dataclass(frozen=True, slots=True)
class Hook:
    rule: int
    place: int
    declared: Declaration
    program: Callable[[], Program]
    trusted: bool
    """Shipped or compiled, rather than a player's own code."""


@dataclass(frozen=True, slots=True)
class Mechanics:
    hooks: list[Hook]
    raises: list[str]
    assets: list[tuple[str, str]]


def mechanics(number: int, rule: Properties) -> Mechanics:
    """Those of a rule's source that are still tied to its text, then those of its compiled sentences."""
    parts = msgspec.json.encode([rule.get("manifest"), rule.get("dropped", []), rule.get("sentences")])
    return _mechanics(number, rule.get("source"), "shipped" in rule, parts)


@lru_cache(2048)
def _mechanics(number: int, source: str | None, shipped: bool, parts: bytes) -> Mechanics:
    declared, dropped, sentences = msgspec.json.decode(parts)
    programs: list[tuple[Manifest, Callable[[], Program], bool]] = []
    if source:
        programs.append((msgspec.convert(declared, Manifest), partial(program, source), shipped))
    if sentences:
        compiled = Native(everyday.build(sentences))
        programs.append((checked(compiled.manifest()), lambda: compiled, True))
    return Mechanics(
        hooks=[
            Hook(number, place, hook, load, trusted)
            for manifest, load, trusted in programs
            for place, hook in enumerate(manifest.hooks)
            if hook.clause not in dropped
        ],
        raises=[event for manifest, _, _ in programs for event in manifest.raises],
        assets=[asset for manifest, _, _ in programs for asset in manifest.assets],
    )


class Ruleset:
    """Derived from the objects of kind "rule", and rebuilt when one changes."""

    def __init__(self, state: State) -> None:
        self._state = state
        running = [
            int(key)
            for status in RUNNING
            for key, rule in state.objects("rule", status)
            if not rule.get("void") and not rule.get("suspended")
        ]
        self.order: list[int] = []
        for number in sorted(running):
            # Claims can be circular, so no sort will do: each rule goes before the first that it outranks.
            rivals = (place for place, other in enumerate(self.order) if self.outranks(number, other))
            self.order.insert(next(rivals, len(self.order)), number)

        self._hooks: dict[tuple[str, str], list[Hook]] = defaultdict(list)
        self.all: list[Hook] = []
        self.raisers: dict[str, int] = {}
        self.assets: list[tuple[str, str]] = []
        for number in self.order:
            found = mechanics(number, state.object("rule", str(number)))
            self.all += found.hooks
            self.assets += found.assets
            for event in found.raises:
                self.raisers.setdefault(event, number)
        for hook in self.all:
            self._hooks[hook.declared.kind, hook.declared.name].append(hook)

    def hooks(self, kind: str, name: str) -> list[Hook]:
        return self._hooks.get((kind, name), [])

    def of_kind(self, kind: str) -> Iterator[Hook]:
        return (hook for hook in self.all if hook.declared.kind == kind)

    @cached_property
    def phrases(self) -> list[tuple[Hook, Phrase]]:
        """Of actions, with the fallbacks last."""
        actions = sorted(self.of_kind("action"), key=lambda hook: hook.declared.fallback)
        return [(hook, phrase(pattern)) for hook in actions for pattern in hook.declared.phrases]

    def outranks(self, one: int, other: int) -> bool:
        """Rule 106: immutable over mutable; then the rules' own claims, unless they cancel; then the lower number."""
        first, second = self._state.object("rule", str(one)), self._state.object("rule", str(other))
        if first["mutable"] != second["mutable"]:
            return bool(second["mutable"])
        lead = _claim(first, other) - _claim(second, one)
        return lead > 0 if lead else one < other


def _claim(rule: Properties, other: int) -> int:
    """1 if the rule says that it prevails over the other, and -1 if it defers. Naming it counts before "all"."""
    if "claims" not in rule:
        return 0
    precedes, defers = rule["claims"]
    return ((other in precedes) - (other in defers)) or ((ALL in precedes) - (ALL in defers))
