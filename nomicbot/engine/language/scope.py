"""One run of one sentence: its variables, and what it may spend."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache, singledispatch
from typing import Any, NamedTuple, TypeVar, cast

from nomicbot.engine import budget, chance
from nomicbot.engine.declared import Declared, declared
from nomicbot.engine.faults import MISTAKES, Exhausted, Overrun, Refusal, RuleFault, Stop
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language.values import Thing, pack, unpack
from nomicbot.engine.rulekeepor import Rulekeepor
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import Node

log = logging.getLogger(__name__)
T = TypeVar("T")
Drawn = TypeVar("Drawn", int, str)


class Limit(NamedTuple):
    place: int
    most: int
    excess: str


STEPS = Limit(0, 500_000, "it took more than {:,} steps at one go")
STORED = Limit(1, 500_000, "it stored more than {:,} characters at one go")
NOTICES = Limit(2, 300, "it sent more than {:,} notices at one go")
MAILED = Limit(3, 300_000, "it wrote more than {:,} characters of mail at one go")
_LIMITS = (STEPS, STORED, NOTICES, MAILED)
"""For one rule, on one action, deadline or duty. None depends on the machine, so replay always agrees."""
DEED = 25
"""The steps that one change counts for."""
MOST_NESTING = 24


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("it needs a name that no rule declares any longer")


class Futile(Refusal):
    """A verb can do nothing, like closing a proposal that is not open. The other effects go on."""


class Stopped(Exception):
    """A requirement outside any action was not met. What its sentence did before that stands."""


class Scope:
    def __init__(self, kernel: Kernel, rule: int, variables: dict[str, Any] | None = None) -> None:
        self.kernel = kernel
        self.state = kernel.state
        self.context = context = kernel.context
        self.rule = rule
        self.vars = {} if variables is None else variables
        self.strict = False
        """It is part of an action, which fails whole if any of it cannot be done."""
        self.insists = False
        """A verb that can do nothing is a failure."""
        self.forbidden: frozenset[str] = frozenset()
        self.executor: Rulekeepor | None = None
        """Who is credited with its rule changes, if not its rule."""
        self.privy: Thing | None = None
        """The player whose private proposals it can see."""
        self.usual: Callable[[], Any] | None = None
        self.peers: tuple[Any, ...] = ()
        """Those who take an office by one effect, and so do not oust each other."""
        self.occasion: object = None
        """The deed that set off its trigger."""
        self.member = ""
        """Whom an amount is being worked out for. A draw stays with em, however the past is corrected."""
        # What a ballot costs may depend on a sealed one, so it must not use up anything that others could notice.
        meters, secret = context.firing.meters, context.secret
        self.total = meters.setdefault(secret, [0] * len(_LIMITS))
        self.earlier = meters.setdefault((secret, context.cause), self.total.copy())
        self.meter = meters.setdefault((secret, context.cause, rule), [0] * len(_LIMITS))

    @property
    def declared(self) -> Declared:
        return declared(self.state)

    def inner(self, rule: int, variables: dict[str, Any]) -> "Scope":
        """For a formula or a verb, which its caller pays for."""
        scope = Scope.__new__(Scope)
        vars(scope).update(vars(self), rule=rule, vars=variables, usual=None, peers=())
        return scope

    def value(self, node: Node) -> Any:
        return cached(node)(self)

    def run(self, effects: tuple[Effect, ...]) -> None:
        for effect in effects:
            self.charge(STEPS, DEED)
            cached(effect)(self)

    def charge(self, limit: Limit, amount: int) -> None:
        self.total[limit.place] += amount
        self.meter[limit.place] += amount
        if self.meter[limit.place] > limit.most:
            raise Overrun(limit.excess.format(limit.most))

    def draw(self, label: str, options: Sequence[Drawn]) -> Drawn:
        self.charge(STEPS, DEED)
        self.charge(STORED, 50)
        if len(options) == 1:
            return options[0]
        if self.context.secret:
            # A noted draw would move on the rule's counter, and so show in its later ones.
            key, self.context.drew = self.context.nth(f"sealed/{self.rule}"), True
            return options[chance.draw("" if self.context.dry else self.kernel.seed, key, len(options))]
        return chance.choose(
            self.kernel, f"{self.rule}/language", f"{label} for {self.member}".removesuffix(" for "), options
        )

    def announce(self, text: str, to: str | None = None) -> None:
        """To the list, or else to the player with this nickname."""
        self.charge(NOTICES, 1)
        self.charge(MAILED, len(text))
        if text.strip():
            self.kernel.notify("announcement", to, text=text, rule=self.rule)

    def saved(self) -> dict[str, Any]:
        variables = {name: pack(value) for name, value in self.vars.items()}
        self.charge(STORED, len(repr(variables)))
        return variables

    def restore(self, saved: dict[str, Any]) -> None:
        self.vars |= {name: unpack(value) for name, value in saved.items()}


Closure = Callable[[Scope], Any]


@singledispatch
def closure(node: Node) -> Closure:
    """What evaluates a phrase, or carries out an effect. Each kind of node is registered beside its fellows."""
    raise NotImplementedError(node)


cached: Callable[[Node], Closure] = lru_cache(16384)(closure)


def nested(scope: Scope, work: Callable[[Scope], T]) -> T:
    firing = scope.context.firing
    if firing.nesting >= MOST_NESTING:
        raise RuleFault(f"its verbs or formulas call on one another more than {MOST_NESTING} deep")
    firing.nesting += 1
    try:
        return work(scope)
    except Stopped:
        return cast(T, None)
    finally:
        firing.nesting -= 1


def guarded(scope: Scope, work: Callable[[Scope], T], blame: bool = True) -> T:
    """Like a hook of code: if it stops short it is undone, a fault is laid to its rule, and the `Stop` is raised."""
    kernel, state, context = scope.kernel, scope.state, scope.context
    if context.suspended and kernel.edition(scope.rule) in context.suspended:
        raise RuleFault("it is suspended")
    budget.require()
    # Only earlier actions count. However wasteful the rules, an action that is sent alone can still be done.
    asked = context.message and context.action and not context.firing.unprompted
    if asked and any(scope.earlier[limit.place] > limit.most for limit in _LIMITS):
        raise Exhausted
    mark, outer_rule = kernel.mark(), state.rule
    state.rule = scope.rule or outer_rule
    try:
        try:
            scope.charge(STEPS, DEED)
            return nested(scope, work)
        except MISTAKES as error:
            log.warning("A sentence of Rule %d failed", scope.rule, exc_info=True)
            raise RuleFault(f"{type(error).__name__}: {error}") from error
    except Stop as stop:
        kernel.undo(mark)
        if isinstance(stop, RuleFault) and scope.rule and blame:
            kernel.blame(scope.rule, stop)
        raise
    finally:
        state.rule = outer_rule


def attempt(scope: Scope, work: Callable[[Scope], T]) -> T | None:
    """A sentence that fails is undone alone, and answers None."""
    try:
        return guarded(scope, work)
    except Stop:
        return None
