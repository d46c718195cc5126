"""Events, and what the history is asked about them."""

from collections.abc import Callable
from functools import partial
from typing import cast

from nomicbot.meaning.language import built_in
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import PROPOSAL
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, Act, Phrase, Select
from nomicbot.readers.rules.forms.acts import Purpose, Use
from nomicbot.readers.rules.forms.amounts import UNIT, length
from nomicbot.readers.rules.forms.conditions import HOW_MANY, asserted, bound, joined
from nomicbot.readers.rules.forms.names import asset_of, owned_property
from nomicbot.readers.rules.logic import negated
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import GAME, SPEAKER, THINGS, Typed
from nomicbot.readers.rules.wordings import Words

Alternatives = list[Callable[[Scope], Act]]
"""`digs or prays` is two events. Each is read in a scope of its own, with the rest of its sentence."""


def _or(part: str) -> str:
    return f"{{verbs:{part}}} [((, | [,] or) {{verbs:{part}}})* [,] or {{verbs:{part}}}]"


VERBS, BARE_VERBS, PASSIVES = _or("verb"), _or("bare verb"), _or("passive")
BY = "[by {by:doer}]"


def doer(s: Scope, forest: Forest, purpose: Purpose) -> Typed:
    """Whoever an event or a bar is about."""
    with s.having(matching=True, quantified=None):
        typed = s.subject(forest, keep="a no")
    if typed.determiner == "no" or (typed.determiner in ("each", "all") and purpose == "event"):
        s.refuse("each in event", at=forest)
    return typed if typed in (SPEAKER, GAME) else s.fitted(typed, THINGS)


def alternatives(
    purpose: Purpose, subject: Forest, verbs: tuple[Forest, ...], *, passive: bool = False, by: Forest | None = None
) -> Alternatives:
    def read(verb: Forest, s: Scope) -> Act:
        first = doer(s, subject, purpose)
        if passive:
            use = Use(purpose, doer(s, by, purpose) if by else None, first)
        else:
            use = Use(purpose, first, borrows=verbs[-1])
        with s.having(quantified=None):
            return cast(Act, s.read(verb, use))

    return [partial(read, verb) for verb in verbs]


def chosen(s: Scope, forest: Forest, place: int, *passed: object) -> tuple[Act, int]:
    """One of the alternatives that some words give, and how many there are."""
    return s.read(forest, *passed, check=lambda scope, found: (found[min(place, len(found) - 1)](scope), len(found)))  # type: ignore[no-any-return]


@form("event", f"{{doer}} {VERBS}", example="a player gains or loses points")
def active_event(s: Scope, doer: Forest, verbs: tuple[Forest, ...]) -> Alternatives:
    return alternatives("event", doer, verbs)


@form("event", f"{{others}} is {PASSIVES} {BY}", example="a proposal is adopted")
def passive_event(s: Scope, others: Forest, verbs: tuple[Forest, ...], by: Forest | None = None) -> Alternatives:
    return alternatives("event", others, verbs, passive=True, by=by)


@form("event", "[voting on] {others} closes", example="a proposal closes")
@form("past event", "[voting on] {others} closed", example="proposal 3 closed")
def closing(s: Scope, others: Forest) -> Alternatives:
    return [lambda scope: Act("close", None, (scope.fitted(doer(scope, others, "event"), PROPOSAL).node,))]


@form("event", "{operand} changes|change", example="a player's Location changes")
def changing(s: Scope, operand: Forest) -> Alternatives:
    def read(scope: Scope) -> Act:
        with scope.having(matching=True):
            place = scope.phrase(operand).node
        if not isinstance(place, p.Property | p.Value):
            scope.refuse("no change", at=operand)
        kind = place.kind if isinstance(place, p.Property) else ""
        name = scope.lexicon.vocabulary.find("property" if kind else "value", place.name, kind)
        if not name or not name.settable or name in built_in.NAMES:
            scope.refuse("no change", at=operand)
        scope.loose -= {getattr(getattr(place, "of", None), "variable", "")}
        return Act("change", None, (place.of,) if isinstance(place, p.Property) else (), place.name)

    return [read]


_PERIOD = "a|each|the|this [new] period=(cycle|day|week|month)"


@form("event", f"{_PERIOD} edge=(starts|begins|ends)", example="a cycle starts")
@form("past event", f"{_PERIOD} [last] edge=(started|began|ended)", example="the week started")
@form("moment", f"the edge=(start|beginning|end) of {_PERIOD}", example="the end of each cycle")
def turn_of_period(s: Scope, period: str, edge: str) -> Alternatives:
    if period == "month" and edge.startswith("end"):
        s.refuse("no month end")
    return [lambda _: Act(f"{period} {'ends' if edge.startswith('end') else 'starts'}")]


@form("event", "{doer} votes for or against {object}", example="a player votes for or against a proposal")
def either_vote(s: Scope, doer: Forest, object: Forest) -> Alternatives:
    return [partial(_ballot, verb, doer, object) for verb in ("vote for", "vote against")]


def _ballot(verb: str, voter: Forest, proposal: Forest, s: Scope) -> Act:
    return Act(
        verb, s.fitted(doer(s, voter, "event"), PLAYERS).node, (s.fitted(doer(s, proposal, "event"), PROPOSAL).node,)
    )


@form("event", "{first:event} [,] or [when] {second:event}", example="a player joins or a cycle starts", cost=1)
def either_event(s: Scope, first: Forest, second: Forest) -> Alternatives:
    def read(forest: Forest, place: int, scope: Scope) -> Act:
        return chosen(scope, forest, place)[0]

    return [partial(read, each, at) for each in (first, second) for at in range(chosen(s.copy(), each, 0)[1])]


@form("past event", "{doer} [last] {verb:past verb}", example="Bob became the Chair")
def active_past(s: Scope, doer: Forest, verb: Forest) -> Alternatives:
    return alternatives("history", doer, (verb,))


@form("past event", f"{{others}} was [last] {{passive}} {BY}", example="this rule was enacted")
def passive_past(s: Scope, others: Forest, passive: Forest, by: Forest | None = None) -> Alternatives:
    return alternatives("history", others, (passive,), passive=True, by=by)


# Windows


@form("window", "[in | during] (this | the current) period=(cycle|week|day|month) | period=today", example="this cycle")
def current(s: Scope, period: str) -> p.Window:
    return p.Current(cast(p.Period, "day" if period == "today" else period))


@form("window", f"in|within|during the last|past ({{operand}} | {UNIT})", example="in the last 2 days")
def last(s: Scope, operand: Forest | None = None, unit: str = "") -> p.Window:
    with s.having(matching=False, quantified=None):
        return p.Last(s.node(operand, LENGTH) if operand else length(s, unit).node)


@form(
    "window",
    "(last | in|during the previous) period=(cycle|week|day|month) | period=yesterday",
    example="last cycle",
)
def previous(s: Scope, period: str) -> p.Window:
    return p.Previous(cast(p.Period, "day" if period == "yesterday" else period))


@form("window", "since ({event:past event} | {event:moment})", example="since Bob became the Chair")
def since(s: Scope, event: Forest) -> p.Window:
    with s.unnoticed():
        return p.Since(chosen(s, event, 0)[0])


@form("window", "since {atom}", example="since the Curfew", cost=1)
def since_a_time(s: Scope, atom: Forest) -> p.Window:
    """What was done at that very time is inside it."""
    with s.having(matching=False, quantified=None):
        passed = p.Arithmetic("minus", p.Clock("now"), s.node(atom, p.TIME))
    return p.Last(p.Arithmetic("plus", passed, p.Length(p.Number(1), "seconds")))


# Questions to the history


@form("how often", "[{comparison}] ({sum:operand} times|time | word=(once|twice))", example="at least 3 times")
def how_often(s: Scope, comparison: str = "", sum: Forest | None = None, word: str = "") -> tuple[str, Phrase]:
    """`has dug 3 times` is exact, as `has 3 points` is."""
    return comparison or "=", s.node(sum, NUMBER) if sum else p.Number(1 if word == "once" else 2)


_WHEN = "[{often:how often}] [{window}]"
_HAS = "has no=[not | never] [ever | yet | already]"


def _did(s: Scope, verb: Forest, use: Use, often: Forest | None, window: Forest | None) -> Phrase:
    def ask() -> Phrase:
        act = s.read(verb, use)
        comparison, count = s.read(often) if often else (None, None)
        during = s.read(window) if window else None
        if comparison is None or count is None:
            return p.Did(act, during)
        return p.Did(act, during, count) if comparison == ">=" else p.Compare(p.Times(act, during), comparison, count)

    return asserted(s, ask)


def _by(s: Scope, by: Forest | None) -> Typed | None:
    return doer(s, by, "history") if by else None


@form(
    "predicate",
    f"{_HAS} {{verbs:past verb}} (joints=(and|or) {{verbs:past verb}})* {_WHEN}",
    example="has not voted on proposal 3 this cycle",
)
@form(
    "predicate",
    f"{_HAS} passive=been {{verbs:passive}} (joints=(and|or) {{verbs:passive}})* {BY} {_WHEN}",
    example="has been paid at least 2 times",
)
@form(
    "predicate",
    f"(no=(did not) {{verbs:bare verb}} | {{verbs:past verb}}) {_WHEN}",
    example="voted for proposal 3",
    cost=2,
)
@form("predicate", f"passive=was no=[not | never] {{verbs:passive}} {BY} {_WHEN}", example="was paid today", cost=1)
def has_done(
    s: Scope, subject: Typed, verbs: tuple[Forest, ...] | Forest, no: str = "", joints: tuple[str, ...] = (),
    passive: str = "", by: Forest | None = None, often: Forest | None = None, window: Forest | None = None,
) -> Phrase:  # fmt: skip
    verbs = verbs if isinstance(verbs, tuple) else (verbs,)
    found = []
    for place, verb in enumerate(verbs):
        who = subject._replace(node=s.again(subject.node)) if place else subject
        use = Use("history", _by(s, by), who) if passive else Use("history", who, borrows=verbs[-1])
        found.append(_did(s, verb, use, often, window))
    return joined(s, found, joints, no)


@form("predicate", f"{_HAS} been {{standing}} [{{window}}]", example="has been the Chair", cost=2)
def has_been(s: Scope, subject: Typed, no: str, standing: Forest, window: Forest | None = None) -> Phrase:
    quality = s.read(standing, Use("history", subject))
    ceased = p.Did(Act("cease", s.again(subject.node), about=quality), s.read(window) if window else None)
    was = p.Or((p.Is(subject.node, quality, subject.type.name), ceased))
    return negated(was) if no else was


@form(
    "predicate",
    f"{_HAS} had (a | any | none=no | {HOW_MANY}) [of eir] proposal|proposals"
    " fate=(adopted|accepted|pass|passed|rejected|defeated|fail|failed) [yet]",
    example="has not yet had a proposal adopted",
)
def has_had(
    s: Scope, subject: Typed, no: str, fate: str, none: str = "", count: Forest | None = None, comparison: str = ""
) -> Phrase:
    def ask() -> Phrase:
        it = Typed(p.Variable(variable := s.variable()), PROPOSAL)
        status = "adopted" if fate in ("adopted", "accepted", "pass", "passed") else "rejected"
        with s.unnoticed():
            author = owned_property(s, it, ("author",)).node
        found = Select(variable, "proposal", where=(p.Is(it.node, status, "proposal"), p.Among(author, subject.node)))
        if count:
            return p.Compare(p.Count(found), bound(comparison, ""), s.node(count, NUMBER))
        return p.Not(p.Exists(found)) if none else p.Exists(found)

    return asserted(s, ask, no)


@form(
    "clause",
    f"[and] that|which|who|whom {{by:operand}} ({_HAS} | no=[never]) {{passive}} {_WHEN}",
    example="that Bob has paid",
)
@form("clause", f"no=[not] {{passive}} by {{by:atom}} {_WHEN}", example="paid by Bob today", cost=1)
def done_to(
    s: Scope,
    member: Typed,
    by: Forest,
    no: str,
    passive: Forest,
    often: Forest | None = None,
    window: Forest | None = None,
) -> Phrase:
    with s.outside():
        who = _by(s, by)
    did = _did(s, passive, Use("history", who, member), often, window)
    return negated(did) if no else did


_TIMES = "[the] number of times [that]"


@form(
    "operand",
    f"{_TIMES} {{who:doer}} [has] {{verb:past verb}} [{{window}}]",
    example="the number of times that Bob has voted today",
)
@form(
    "operand",
    f"{_TIMES} {{who:doer}} passive=(has been | was) {{verb:passive}} {BY} [{{window}}]",
    example="the number of times that Bob has been paid",
)
def times(
    s: Scope, who: Forest, verb: Forest, passive: str = "", by: Forest | None = None, window: Forest | None = None
) -> Typed:
    with s.unnoticed(), s.having(measured=None):
        act = alternatives("history", who, (verb,), passive=bool(passive), by=by)[0](s)
        return Typed(p.Times(act, s.read(window) if window else None), NUMBER)


@form(
    "operand",
    "the [total] [number of] {currency} [that] {who:atom} [has] {passive} [{window}]",
    example="the points that Bob has gained this cycle",
)
def total_moved(s: Scope, currency: Words, who: Forest, passive: Forest, window: Forest | None = None) -> Typed:
    asset, amount = asset_of(s, currency), Select(s.variable(), "number")
    with s.unnoticed(), s.having(quantified=None, measured=None):
        act = s.read(passive, Use("history", doer(s, who, "history"), Typed(amount, NUMBER, asset)))
        return Typed(p.Times(act, s.read(window) if window else None, p.Variable(amount.variable)), NUMBER, asset)


@form("operand", "the last time [that] {event:past event}", example="the last time that Bob joined")
def last_time(s: Scope, event: Forest) -> Typed:
    with s.unnoticed(), s.having(measured=None):
        return Typed(p.Latest(chosen(s, event, 0)[0]), p.TIME)
