"""Calls the rules' hooks, each all or nothing, in order of precedence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from nomicbot.engine.faults import Exhausted, Overrun, RuleFault, Stop
from nomicbot.engine.lexicon import Lexicon
from nomicbot.engine.records import Notice
from nomicbot.engine.ruleset import Hook, Ruleset, in_force
from nomicbot.engine.scene import Edition, Scene
from nomicbot.engine.state import State

MOST_NESTING = 8
NO_KEYWORDS: Mapping[str, Any] = {}
_AFTER_THE_END = ("Ended", "Ruled")
_BUDGET = "budget"
_WITHHELD = "it failed on a private message, so the details are withheld"

Mark = tuple[int, int, int, int]


class Cited(NamedTuple):
    """A journalled copy of a message that a ruling or a dispute names."""

    entry: int
    stamp: int
    message_id: str
    author: str
    public: bool
    twin: int | None


class Archive(Protocol):
    """The little that the kernel asks of the journal."""

    def cited(self, reference: str) -> list[Cited]: ...

    def succeeded(self, entry: int) -> list[tuple[str, dict[str, Any]]]:
        """The name and arguments of each action that succeeded in an entry."""


class Kernel:
    def __init__(self, state: State, seed: str, archive: Archive, lexicon: Lexicon) -> None:
        # The host calls back into everything that is built on the kernel.
        from nomicbot.engine.bounds import BoundedHost
        from nomicbot.engine.host import Host

        self._host, self._bounded_host = Host, BoundedHost
        self.state = state
        self.seed = seed
        self.archive = archive
        self.lexicon = lexicon
        self.scene = Scene(0)

    @property
    def ruleset(self) -> Ruleset:
        return self.state.derived("rule", in_force)

    @property
    def over(self) -> bool:
        return "ended" in self.state.object("game", "")

    def mark(self) -> Mark:
        scene = self.scene
        return len(self.state.trail), len(scene.notices), len(scene.said), len(scene.revisits)

    def undo(self, mark: Mark) -> None:
        self.state.undo(mark[0])
        del self.scene.notices[mark[1] :], self.scene.said[mark[2] :], self.scene.revisits[mark[3] :]

    @contextmanager
    def rehearsal(self, now: int) -> Iterator[Scene]:
        """Whatever is done inside is undone afterwards."""
        outer, self.scene = self.scene, self.scene.rehearsal(now)
        mark = self.mark()
        try:
            yield self.scene
        finally:
            self.undo(mark)
            self.scene = outer

    def notify(self, template: str, to: str | None = None, **data: Any) -> None:
        self.scene.notices.append(Notice(template, data, to))

    def call(
        self, hook: Hook, arguments: Sequence[Any] = (), keywords: Mapping[str, Any] = NO_KEYWORDS, actor: str = ""
    ) -> Any:
        """A hook that stops short is undone, and its `Stop` raised."""
        scene, state = self.scene, self.state
        if scene.suspended and self.edition(hook.rule) in scene.suspended:
            raise RuleFault("it is suspended")
        if scene.depth >= MOST_NESTING:
            raise self._blame(state.rule, RuleFault(f"hooks are nested more than {MOST_NESTING} deep"))
        mark, outer_rule = self.mark(), state.rule
        state.rule = hook.rule
        scene.depth += 1
        try:
            if hook.trusted:
                return hook.program().call(hook.place, self._host(self, hook, actor), arguments, keywords)
            host = self._bounded_host(self, hook, actor)
            return self._watch(hook, lambda: hook.program().call(hook.place, host, arguments, keywords))
        except Stop as stop:
            self.undo(mark)
            if isinstance(stop, RuleFault):
                self._blame(hook.rule, stop)
            raise
        finally:
            scene.depth -= 1
            state.rule = outer_rule

    def edition(self, rule: int) -> Edition:
        return rule, self.state.get("rule", str(rule), "revisions", 0)

    def _blame(self, rule: int, fault: RuleFault) -> RuleFault:
        """Faults are published, and code can put in their words whatever it was given."""
        scene = self.scene
        if scene.secret:
            return fault
        if isinstance(fault, Overrun):
            scene.suspended.setdefault(self.edition(rule), str(fault))
        else:
            private = scene.message is not None and not scene.message.public
            scene.faults.setdefault(self.edition(rule), _WITHHELD if private else str(fault))
        return fault

    def _watch(self, hook: Hook, run: Callable[[], Any]) -> Any:
        """Whether code overruns depends on the machine, so an overrun is noted, and fails again without running."""
        scene = self.scene
        stall = self.edition(hook.rule), scene.secret, scene.dry
        if stall in scene.stalled:
            raise Overrun(scene.stalled[stall])
        key = scene.nth(f"overrun/{hook.rule}/{hook.place}/{self.state.get('rule', str(hook.rule), 'digest')}")
        records: list[dict[Any, Any]] = [scene.counts, scene.faults, scene.suspended]
        records += [scene.overruns, scene.stalled, scene.meddled]
        before, events = [dict(record) for record in records], len(self.state.trail)
        try:
            if noted := self.state.note(key):
                raise Exhausted if noted == _BUDGET else Overrun(noted)
            answer = run()
            if stall in scene.stalled:
                # Another of the rule's hooks overran inside this one.
                raise Overrun(scene.stalled[stall])
        except (Overrun, Exhausted) as overrun:
            # What is not run again must leave no trace of how far it got.
            for record, earlier in zip(records, before, strict=True):
                record.clear()
                record.update(earlier)
            scene.overruns[key] = _BUDGET
            if isinstance(overrun, Overrun):
                scene.overruns[key] = scene.stalled[stall] = str(overrun)
            raise
        if len(self.state.trail) > events:
            scene.meddled[hook.rule] = None
        return answer

    def attempt(
        self, hook: Hook, arguments: Sequence[Any] = (), keywords: Mapping[str, Any] = NO_KEYWORDS, actor: str = ""
    ) -> Any:
        """A hook that fails is undone alone, and answers None."""
        try:
            return self.call(hook, arguments, keywords, actor)
        except Stop:
            return None

    def emit(self, event: object) -> None:
        name = type(event).__name__
        for hook in self.ruleset.hooks("on", name):
            if not self.over or name in _AFTER_THE_END:
                self.attempt(hook, (event,))

    def value(self, name: str, about: Mapping[str, Any] = NO_KEYWORDS) -> Any:
        for hook in self.ruleset.hooks("define", name):
            if (answer := self.attempt(hook, (), about)) is not None:
                return answer
        return None

    def values(self, name: str, about: Mapping[str, Any] = NO_KEYWORDS) -> list[Any]:
        answers = [self.attempt(hook, (), about) for hook in self.ruleset.hooks("contribute", name)]
        return [answer for answer in answers if answer is not None]
