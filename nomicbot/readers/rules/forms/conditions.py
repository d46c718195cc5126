"""Conditions."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import NUMBER, TEXT, Phrase, Select, Type
from nomicbot.readers.rules.forms.descriptions import PRONOUN, Noun, reflexive, select
from nomicbot.readers.rules.forms.names import ANY
from nomicbot.readers.rules.logic import all_of, any_of, negated, quantified
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form, includes
from nomicbot.readers.rules.typed import NOTHING, THINGS, Typed, many

_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def asserted(s: Scope, read: Callable[[], Phrase], no: object = False) -> Phrase:
    """A condition, inside the `a`, `no` and `each` phrases that it holds. A `not` covers them all."""
    with s.having(quantified=(), matching=False, measured=None):
        condition = read()
        condition = quantified(s.quantified or (), condition)
    return negated(condition) if no else condition


def joined(s: Scope, found: list[Phrase], joints: tuple[str, ...], no: object = False) -> Phrase:
    """Conditions with `and` or `or` between them. After `no`, `or` means neither."""
    if len(set(joints)) > 1:
        whole = s.either(
            any_of(map(all_of, _runs(found, joints, "or"))), all_of(map(any_of, _runs(found, joints, "and")))
        )
    else:
        whole = any_of(found) if "or" in joints else all_of(found)
    if no and "and" in joints:
        return s.either(negated(whole), all_of([negated(found[0]), *found[1:]]))
    return negated(whole) if no else whole


def _runs(found: list[Phrase], joints: tuple[str, ...], between: str) -> list[list[Phrase]]:
    runs: list[list[Phrase]] = []
    for joint, condition in zip((between, *joints), found, strict=False):
        runs += [[]] * (joint == between)
        runs[-1] = [*runs[-1], condition]
    return runs


def joint_words(joints: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(joint.strip(", ").replace("but", "and") for joint in joints)


@form(
    "condition",
    "[either] {parts:simple} (joints=([,] and|or|but) {parts:simple})*",
    example="Bob is rich and the Pot is 3",
)
def conditions(s: Scope, parts: tuple[Forest, ...], joints: tuple[str, ...]) -> Phrase:
    found: list[Phrase] = []
    between: list[str] = []
    for joint, part in zip(("", *joint_words(joints)), parts, strict=True):
        s.joined = ""
        condition = s.read(part)
        # In `e is rich or is a Monk and ...`, the one subject does not stand for brackets.
        inner = getattr(condition, "conditions", None) if s.joined and joints else None
        if s.joined and not inner and {s.joined} != set(joint_words(joints)) and joints:
            s.refuse("mixed")
        found += inner or [condition]
        between += [joint, *[s.joined] * (len(inner) - 1 if inner else 0)]
    s.joined = ""
    return joined(s, found, tuple(between[1:]))


@form("simple", "'(' {condition} ')'", example="(Bob is rich or Bob is a Monk)")
def in_brackets(s: Scope, condition: Forest) -> Phrase:
    return cast(Phrase, s.read(condition))


@form("simple", "(not | it is not true that | it is not the case that) {simple}", example="not (Bob is rich)")
def negation(s: Scope, simple: Forest) -> Phrase:
    return negated(s.read(simple))


includes("subject", "sum", example="Bob")
includes("subject", "several", example="Bob and Carol")
includes("subject", "speaker or game", example="the Speaker")


@form("simple", "{subject} {predicates}", example="a Monk is rich")
def statement(s: Scope, subject: Forest, predicates: Forest) -> Phrase:
    def read(scope: Scope, typed: Typed) -> Phrase:
        if typed.type == NOTHING:
            noun = Noun("player")
            typed = Typed(select(scope, noun), Type(noun.kind), determiner="no")
        elif typed.determiner == "all":
            typed = typed._replace(determiner="each")
        return cast(Phrase, scope.read(predicates, scope.settled(typed)))

    found = asserted(s, lambda: s.read(subject, check=read))
    if PRONOUN.search(s.written(predicates)) and any(
        reflexive(each) for each in p.walk(found) if not isinstance(each, p.Act)
    ):
        s.refuse("itself")
    return found


@form("predicates", "{parts:predicate} (joints=([,] and|or|but) {parts:predicate})*", example="is rich and is a Monk")
def predicates(s: Scope, subject: Typed, parts: tuple[Forest, ...], joints: tuple[str, ...]) -> Phrase:
    with s.having(topic=subject.node):
        found = [s.read(part, restated(s, subject, place)) for place, part in enumerate(parts)]
    s.joined = joint_words(joints)[0] if joints else ""
    return joined(s, found, joint_words(joints))


@form("predicate", "'(' {predicates} ')'", example="(is rich or is a Monk)")
def bracketed_predicates(s: Scope, subject: Typed, predicates: Forest) -> Phrase:
    return cast(Phrase, s.read(predicates, subject))


def restated(s: Scope, subject: Typed, place: int) -> Typed:
    if place and any(
        isinstance(node, p.Dice | p.Pick | p.RandomNumber) or getattr(node, "random", 0)
        for node in p.walk(subject.node)
    ):
        s.refuse("drawn twice")
    return subject._replace(node=s.again(subject.node)) if place else subject


@form("simple", "for &(each | a | another | any | no) {operand} , {simple}", example="for each Monk, (e is rich)")
def for_all_or_some(s: Scope, operand: Forest, simple: Forest) -> Phrase:
    def read() -> Phrase:
        member = s.phrase(operand, THINGS, many(TEXT))
        with s.enclosed(member):
            return cast(Phrase, s.read(simple))

    return asserted(s, read)


@form("simple", "there is no=[not] {operand}", example="there is no Monk")
def there_is(s: Scope, no: str, operand: Forest) -> Phrase:
    with s.having(quantified=None, matching=False, measured=None):
        found = s.phrase(operand, THINGS, many(TEXT), keep=ANY)
    exists = p.Exists(found.node)
    return negated(exists) if bool(no) != (found.determiner == "no") else exists


HOW_MANY = "[{comparison}] {count:sum} [or more=(more|fewer|less)]"


def bound(comparison: str, more: str) -> p.Comparison:
    return cast(p.Comparison, comparison or {"": "=", "more": ">="}.get(more, "<="))


@form("simple", f"there is no=[not] {HOW_MANY} {{things:counted}}", example="there are at least 3 Monks")
def there_are(s: Scope, no: str, count: Forest, things: Forest, comparison: str = "", more: str = "") -> Phrase:
    def read() -> Phrase:
        number = s.node(count, NUMBER)
        return p.Compare(p.Count(s.read(things)), bound(comparison, more), number)

    return asserted(s, read, no)


@form(
    "simple",
    "{comparison} {count:operand} [of the] {things:counted} {predicates}",
    example="at least 3 players are rich",
)
def so_many(s: Scope, comparison: p.Comparison, count: Forest, things: Forest, predicates: Forest) -> Phrase:
    number, found = s.node(count, NUMBER), s.read(things)
    member = Typed(p.Variable(found.variable), Type(found.kind))
    with s.enclosed(member):
        test = s.read(predicates, member)
    if found.rank:
        s.refuse("two ranks")
    return p.Compare(p.Count(replace(found, where=(*found.where, test))), comparison, number)


@form("counted", "{noun} {clauses:clause}*", example="Monks who are rich")
def counted(s: Scope, noun: Forest, clauses: tuple[Forest, ...]) -> Select:
    return select(s, s.read(noun), clauses)


@form("simple", "today|it is no=[not] {days:date} ([,] [or] {days:date})*", example="today is Friday or 25 December")
def today(s: Scope, no: str, days: tuple[Forest, ...]) -> Phrase:
    return asserted(s, lambda: any_of(s.read(day) for day in days), no)


@form("date", "[a] {weekday}", example="Friday")
def day_of_week(s: Scope, weekday: int) -> Phrase:
    return p.Today(weekday)


@form("date", "[the] {figure} [of] {month} | {month} {figure}", example="25 December")
def day_of_year(s: Scope, figure: str, month: int) -> Phrase:
    day = figure.rstrip("stndrh")
    if not day.isdecimal() or not 0 < int(day) <= _DAYS_IN_MONTH[month - 1]:
        s.refuse("no date")
    return p.Today(None, int(day), month)
