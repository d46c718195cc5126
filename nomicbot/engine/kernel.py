"""Calls the rules' hooks, each all or nothing, in order of precedence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import msgspec

from nomicbot.engine.context import Concerning, Context, Edition
from nomicbot.engine.faults import Exhausted, Overrun, RuleFault, Stop
from nomicbot.engine.hooks import Caller, Hook
from nomicbot.engine.lexicon import Lexicon
from nomicbot.engine.reading import Readers
from nomicbot.engine.records import Notice, Result
from nomicbot.engine.ruleset import Ruleset, in_force, kept_while_in_force
from nomicbot.engine.shipped_sets import SetFacts, all_facts
from nomicbot.engine.state import State
from nomicbot.meaning.changes.rulebook import Outcome

MOST_NESTING = 8
NO_KEYWORDS: Mapping[str, Any] = {}
_AFTER_THE_END = ("Ended", "Ruled")
_JUDGING = ("Selected", "Judged", "Overdue")
CHALLENGES = "_challenge"
"""The kind of object that says, by a case's number, what was challenged."""
_BUDGET = "budget"
_WITHHELD = "it failed on a private message, so the details are withheld"

T = TypeVar("T")
Mark = tuple[int, int, int, int, int]


class Cited(NamedTuple):
    """A journalled copy of a message that a ruling or a dispute names."""

    entry: int
    stamp: int
    message_id: str
    author: str
    public: bool
    twin: int | None


class JournalLookup(Protocol):
    """The little that the kernel asks of the journal."""

    def cited(self, reference: str) -> list[Cited]: ...

    def succeeded(self, entry: int) -> list[tuple[str, dict[str, Any]]]:
        """The name and arguments of each action that succeeded in an entry."""

    def refused(self, entry: int) -> list[Result]:
        """Each action that failed when an entry was last applied."""

    def posts(self) -> tuple[int, list[tuple[int, str]]]:
        """The latest entry, and the stamp and author of each message up to it that came through the list."""


class Interpreter(Protocol):
    """Runs the rule language. It is built on all the rest of the engine, which knows no more of it than this."""

    def answer(self, kernel: "Kernel", hook: Hook, about: Mapping[str, Any]) -> Any:
        """What a sentence defines or contributes."""

    def hear(self, kernel: "Kernel", event: object, tell_code: Callable[[], None]) -> None: ...

    def grant(self, kernel: "Kernel", player: str, asset: str, amount: int, spent: bool = False) -> None:
        """A gain or loss that code or an order gives. One that was `spent` has been made, and is only heard of."""

    def end(self, kernel: "Kernel", winners: list[str]) -> None: ...

    def revised(self, kernel: "Kernel", rule: int, change: str) -> None: ...

    def renumbered(self, kernel: "Kernel", old: int, new: int) -> None: ...

    def one_off(self, kernel: "Kernel", text: str, executor: Any) -> tuple[Outcome, str]: ...

    def settle(self, kernel: "Kernel", since: Mark) -> None:
        """Fire whatever has been set off."""

    def discharge(self, kernel: "Kernel", kind: Literal["deadline", "duty"], item: str) -> None:
        """Pass a deadline, or do a duty, before its time."""


class Kernel:
    def __init__(
        self,
        state: State,
        seed: str,
        journal: JournalLookup,
        lexicon: Lexicon,
        initial_set: str,
        readers: Readers,
        host_for: Callable[["Kernel", Hook, str], Caller],
        interpreter: Interpreter,
    ) -> None:
        """`host_for` makes the `game` that a hook is given. That calls on everything that is built on the kernel."""
        self._host_for = host_for
        self.readers = readers
        self.interpreter = interpreter
        self._initial_set = initial_set
        self.state = state
        self._kept = kept_while_in_force(state)
        self.seed = seed
        self.journal = journal
        self.lexicon = lexicon
        self.context = Context(0)

    @property
    def ruleset(self) -> Ruleset:
        return self._kept.get(Ruleset) or in_force(self.state)

    @property
    def initial_set(self) -> SetFacts:
        """Of the shipped set of rules on which the game was founded."""
        return all_facts()[self._initial_set]

    @property
    def over(self) -> bool:
        return self.state.get("game", "", "ended") is not None

    def mark(self) -> Mark:
        context = self.context
        return (
            len(self.state.trail),
            len(context.notices),
            len(context.said),
            len(context.recomputations),
            len(context.pending),
        )

    def undo(self, mark: Mark) -> None:
        self.state.undo(mark[0])
        del self.context.notices[mark[1] :], self.context.said[mark[2] :], self.context.recomputations[mark[3] :]
        del self.context.pending[mark[4] :]

    @contextmanager
    def dry_run(self, now: int) -> Iterator[Context]:
        """Whatever is done inside is undone afterwards."""
        outer, self.context = self.context, self.context.dry_run(now)
        mark = self.mark()
        try:
            yield self.context
        finally:
            self.undo(mark)
            self.context = outer

    def kept(self, key: str) -> Any:
        return self.context.readings[key] if key in self.context.readings else self.state.note(key)

    def keep(self, key: str, value: Any) -> None:
        """Make a note that stands even if what is being done fails, and is undone. A dry run keeps none."""
        self.context.readings[key] = value

    def read_once(self, key: str, shape: type[T], read: Callable[[], T]) -> T:
        """Like `State.once`, but the note is kept."""
        if self.kept(key) is None:
            self.keep(key, msgspec.to_builtins(read()))
        return msgspec.convert(self.kept(key), shape)

    def judges_cases(self, rule: int) -> bool:
        """Whether it is a rule that selects Judges, or hears them."""
        return rule in map(self.ruleset.raisers.get, _JUDGING)

    def goes_on(self, rule: int, case: object) -> bool:
        """Whether a rule's deadline, duty or hook still runs. After the end, only the cases of challenges go on."""
        return not self.over or (self.state.get(CHALLENGES, str(case), "open", False) and self.judges_cases(rule))

    def notify(self, template: str, to: str | None = None, **data: Any) -> None:
        self.context.notices.append(Notice(template, data, to))

    def call(
        self, hook: Hook, arguments: Sequence[Any] = (), keywords: Mapping[str, Any] = NO_KEYWORDS, actor: str = ""
    ) -> Any:
        """A hook that stops short is undone, and its `Stop` raised."""
        context, state = self.context, self.state
        if context.suspended and self.edition(hook.rule) in context.suspended:
            raise RuleFault("it is suspended")
        if context.depth >= MOST_NESTING:
            raise self.blame(state.rule, RuleFault(f"hooks are nested more than {MOST_NESTING} deep"))
        mark, outer_rule = self.mark(), state.rule
        state.rule = hook.rule
        context.depth += 1
        try:
            if (program := hook.program) is None:
                return self.interpreter.answer(self, hook, keywords)
            host = self._host_for(self, hook, actor)
            if hook.trusted:
                return program().call(hook.place, host, arguments, keywords)
            return self._watch(hook, lambda: program().call(hook.place, host, arguments, keywords))
        except Stop as stop:
            self.undo(mark)
            if isinstance(stop, RuleFault):
                context.failed[hook.rule, hook.place] = hook, stop
                self.blame(hook.rule, stop)
            raise
        finally:
            context.depth -= 1
            state.rule = outer_rule

    def edition(self, rule: int) -> Edition:
        return rule, self.state.get("rule", str(rule), "revisions", 0)

    def blame(self, rule: int, fault: RuleFault) -> RuleFault:
        """Faults are published, and code can put in their words whatever it was given."""
        context = self.context
        if context.secret:
            return fault
        if isinstance(fault, Overrun):
            context.suspended.setdefault(self.edition(rule), str(fault))
        else:
            private = context.message is not None and not context.message.public
            context.faults.setdefault(self.edition(rule), _WITHHELD if private else str(fault))
        return fault

    def _watch(self, hook: Hook, run: Callable[[], Any]) -> Any:
        """Whether code overruns depends on the machine, so an overrun is noted, and fails again without running."""
        context = self.context
        run_key = self.edition(hook.rule), context.secret, context.dry
        if run_key in context.overran:
            raise Overrun(context.overran[run_key])
        key = context.nth(f"overrun/{hook.rule}/{hook.place}/{self.state.get('rule', str(hook.rule), 'digest')}")
        records: list[dict[Any, Any]] = [context.counts, context.faults, context.suspended]
        records += [context.overruns, context.overran, context.writers, context.failed]
        before, events = [dict(record) for record in records], len(self.state.trail)
        try:
            if noted := self.state.note(key):
                raise Exhausted if noted == _BUDGET else Overrun(noted)
            answer = run()
            if run_key in context.overran:
                # Another of the rule's hooks overran inside this one.
                raise Overrun(context.overran[run_key])
        except (Overrun, Exhausted) as overrun:
            # What is not run again must leave no trace of how far it got.
            for record, earlier in zip(records, before, strict=True):
                record.clear()
                record.update(earlier)
            context.overruns[key] = _BUDGET
            if isinstance(overrun, Overrun):
                context.overruns[key] = context.overran[run_key] = str(overrun)
            raise
        if len(self.state.trail) > events:
            context.writers[hook.rule] = None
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

        def tell_code() -> None:
            for hook in self.ruleset.hooks("on", name):
                if name in _AFTER_THE_END or self.goes_on(hook.rule, getattr(event, "case", "")):
                    self.attempt(hook, (event,))

        self.interpreter.hear(self, event, tell_code)

    def concerning(self, proposal: int) -> Concerning:
        """Rules with code ask for a weight, a voting period or a majority without saying of which proposal."""
        return Concerning(self.context.firing, proposal)

    def value(self, name: str, about: Mapping[str, Any] = NO_KEYWORDS) -> Any:
        for hook in self.ruleset.hooks("define", name):
            if (answer := self.attempt(hook, (), about)) is not None:
                return answer
        return None

    def values(self, name: str, about: Mapping[str, Any] = NO_KEYWORDS) -> list[Any]:
        answers = [self.attempt(hook, (), about) for hook in self.ruleset.hooks("contribute", name)]
        return [answer for answer in answers if answer is not None]
