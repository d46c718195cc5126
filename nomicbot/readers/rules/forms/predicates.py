"""What a condition says of its subject. A "complement" follows `is`, and a "holding" follows `has`."""

from functools import partial
from typing import cast

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import PROPOSAL, RULE
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, TEXT, TIME, Phrase, Select, Type
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.conditions import HOW_MANY, asserted, bound, joined, joint_words, restated
from nomicbot.readers.rules.forms.descriptions import HIGHEST, LOWEST, owns, rank
from nomicbot.readers.rules.forms.names import ANY, owned_currency, owned_property
from nomicbot.readers.rules.logic import among, any_of, negated
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import GAME, NOTHING, SPEAKER, THINGS, Typed, common, is_thing, many, one
from nomicbot.readers.rules.wordings import Words

_ORDERED = (NUMBER, TIME, LENGTH, TEXT)

# What follows `is`


@form(
    "predicate",
    "is no=[not] [either] {parts:complement} ((, {parts:complement})* joints=([,] and|or) {parts:complement})*",
    example="is not rich",
)
@form(
    "predicate",
    "is no=neither {parts:complement} (joints=nor {parts:complement})+",
    example="is neither rich nor a Monk",
)
def is_so(s: Scope, subject: Typed, no: str, parts: tuple[Forest, ...], joints: tuple[str, ...]) -> Phrase:
    joints = tuple(joint.replace("nor", "or") for joint in joint_words(joints))

    def read(place: int, part: Forest) -> Phrase:
        return asserted(s, lambda: s.read(part, restated(s, subject, place)))

    return joined(s, [read(*each) for each in enumerate(parts)], joints, no)


@form("predicate", "not {complement}", example="not rich", cost=1)
def and_not(s: Scope, subject: Typed, complement: Forest) -> Phrase:
    """The end of `is a Monk and not rich`."""
    return asserted(s, lambda: s.read(complement, subject), no=True)


@form(
    "complement", "'(' {parts:complement} (joints=(and|or) {parts:complement})+ ')'", example="(rich or a Monk)", cost=1
)
def bracketed(s: Scope, subject: Typed, parts: tuple[Forest, ...], joints: tuple[str, ...]) -> Phrase:
    return is_so(s, subject, "", parts, joints)


@form("complement", "{quality}", example="rich")
def has_quality(s: Scope, subject: Typed, quality: Words) -> Phrase:
    name = s.lexicon.quality(subject.type.name, quality) or s.refuse("no quality", s.called(one(subject.type)))
    return p.Is(subject.node, name.name, name.kind)


@form("complement", "[the same as] {sum}", example="a Monk", cost=1)
def is_the_same(s: Scope, subject: Typed, sum: Forest) -> Phrase:
    return cast(Phrase, s.read(sum, check=lambda scope, other: _same(scope, subject, other)))


def _same(s: Scope, subject: Typed, other: Typed) -> Phrase:
    if subject in (SPEAKER, GAME):
        s.refuse("wrong type", subject.type.name, s.called(other.type))
    if other.type == NOTHING and subject.type == TEXT:
        return p.Compare(subject.node, "=", p.Text())
    if not common(subject.type, other.type) or (is_thing(subject.type) and _apart(subject.type, other.type)):
        s.refuse("wrong type", s.called(other.type), s.called(one(subject.type)))
    if subject.type.name == "option" == other.type.name and not set(subject.type.options) & set(other.type.options):
        s.refuse("wrong type", s.called(other.type), s.called(subject.type))
    if not is_thing(other.type) and not other.type.many:
        return p.Compare(subject.node, "=", s.settled(other).node)
    if other.determiner == "a" and isinstance(other.node, Select) and not variables.is_given(other.node.variable):
        # `that Monk`, after `its owner is a Monk`, is the owner.
        member = p.Variable(other.node.variable)
        s.referents = tuple(
            each._replace(typed=subject, weak=True) if each.typed.node == member else each for each in s.referents
        )
        return among(subject.node, other.node)
    return among(subject.node, s.settled(other).node)


def _apart(first: Type, second: Type) -> bool:
    return first.name != second.name and not {first.name, second.name} & {"thing", "nothing"}


@form("complement", "({comparison} | side=(before|after)) {sum}", example="at least 3")
@form("complement", "{sum} or side=(more|less|fewer|higher|lower)", example="3 or more")
def compared(s: Scope, subject: Typed, sum: Forest, comparison: str = "", side: str = "") -> Phrase:
    if comparison == "=":
        return is_the_same(s, subject, sum)
    s.fitted(subject, *_ORDERED)
    how = comparison or {"before": "<", "after": ">", "more": ">=", "higher": ">="}.get(side, "<=")
    return p.Compare(subject.node, cast(p.Comparison, how), s.node(sum, subject.type))


@form("complement", "between {low:sum} and {high:sum} | from {low:sum} to {high:sum}", example="from 1 to 9")
def between(s: Scope, subject: Typed, low: Forest, high: Forest) -> Phrase:
    return p.And((compared(s, subject, low, ">="), compared(s, restated(s, subject, 1), high, "<=")))


@form("complement", "word=(odd|even) | (a multiple of | divisible by) {operand}", example="a multiple of 3")
def multiple(s: Scope, subject: Typed, word: str = "", operand: Forest | None = None) -> Phrase:
    test = p.Multiple(s.fitted(subject, NUMBER).node, s.node(operand, NUMBER) if operand else p.Number(2))
    return p.Not(test) if word == "odd" else test


@form("complement", "prime | a prime [number]", example="prime", cost=1)
def prime(s: Scope, subject: Typed) -> Phrase:
    return p.Prime(s.fitted(subject, NUMBER).node)


@form("complement", "word=(positive|negative)", example="negative", cost=1)
def signed(s: Scope, subject: Typed, word: str) -> Phrase:
    return p.Compare(s.fitted(subject, NUMBER).node, ">" if word == "positive" else "<", p.Number(0))


@form("complement", "empty", example="empty", cost=1)
def empty(s: Scope, subject: Typed) -> Phrase:
    return _same(s, s.fitted(subject, THINGS, many(TEXT)), Typed(p.NOBODY, NOTHING))


@form("complement", "(in | among | one of) {others}", example="in the Queue")
def is_in(s: Scope, subject: Typed, others: Forest) -> Phrase:
    group = s.phrase(others, many(subject.type))
    if group.type == TEXT:
        return p.Contains(group.node, "contains", subject.node)
    if not group.type.many:
        s.refuse("wrong type", s.called(group.type), s.called(many(subject.type)), at=others)
    return among(subject.node, group.node)


@form(
    "complement", "next|adjacent to {operand} | connected to {operand} through {through:operand}", example="next to A1"
)
def next_to(s: Scope, subject: Typed, operand: Forest, through: Forest | None = None) -> Phrase:
    squares = many(subject.type)
    if not any(name.kind == subject.type.name for name in s.lexicon.names("thing", ("a1",))):
        s.refuse("wrong type", s.called(subject.type), "a Square of a grid")
    other = s.node(operand, squares)
    return p.NextTo(subject.node, other, s.phrase(through, squares, keep="a each").node if through else None)


@form("complement", "owned|held by {operand}", example="owned by Bob")
def owned_by(s: Scope, subject: Typed, operand: Forest) -> Phrase:
    return owns(s, s.phrase(operand, THINGS), subject)


# What follows `has`


@form(
    "predicate",
    "(has | holds|hold|owns|own | no=(does not) has|hold|own | has no=not &<comparison>) {holding}",
    example="has at least 5 points",
)
def has(s: Scope, subject: Typed, holding: Forest, no: str = "") -> Phrase:
    return asserted(s, lambda: s.read(holding, subject), no)


@form("quantity", "{currency}", example="points")
def quantity_held(s: Scope, subject: Typed, currency: Words) -> Phrase:
    return owned_currency(s, subject, currency).node


@form("quantity", "{property}", example="votes FOR")
def quantity_of_property(s: Scope, subject: Typed, property: Words) -> Phrase:
    typed = owned_property(s, subject, property)
    return p.Count(typed.node) if typed.type.many else s.fitted(typed, NUMBER).node


@form("quantity", "{counted}", example="Tickets", cost=1)
def quantity_owned(s: Scope, subject: Typed, counted: Forest) -> Phrase:
    found = s.read(counted)
    owned = owns(s, subject, Typed(p.Variable(found.variable), Type(found.kind)))
    return p.Count(replace(found, where=(*found.where, owned)))


@form("quantity", "unit=(words|lines|characters|word|line|character)", example="words", cost=1)
def quantity_in_text(s: Scope, subject: Typed, unit: str) -> Phrase:
    return p.Count(p.Pieces(unit.removesuffix("s") + "s", s.fitted(subject, TEXT).node))  # type: ignore[arg-type]


@form("holding", f"{HOW_MANY} {{quantity}} [or more=(more|fewer|less)]", example="at least 5 points")
def so_much(s: Scope, subject: Typed, count: Forest, quantity: Forest, comparison: str = "", more: str = "") -> Phrase:
    number = s.node(count, NUMBER)
    return p.Compare(s.read(quantity, subject), bound(comparison, more), number)


@form("holding", "{comparison} {phrase:sum}", example="at least half of Bob's points", cost=1)
def as_much_as(s: Scope, subject: Typed, comparison: p.Comparison, phrase: Forest) -> Phrase:
    amount = s.phrase(phrase, NUMBER)
    held = p.Holding(amount.asset or s.refuse("no currency"), s.fitted(subject, THINGS).node)
    return p.Compare(held, comparison, amount.node)


@form("holding", "word=(a | any | some | no) ({currency} | {property})", example="no Hats")
def any_at_all(s: Scope, subject: Typed, word: str, currency: Words = (), property: Words = ()) -> Phrase:
    typed = owned_currency(s, subject, currency) if currency else owned_property(s, subject, property)
    if typed.type == NUMBER:
        return p.Compare(typed.node, "<=" if word == "no" else ">", p.Number(0))
    lacking = _same(s, typed, Typed(p.NOBODY, NOTHING))
    return lacking if word == "no" else negated(lacking)


@form("holding", "a {property} (of {sum} | [of] {comparison} {sum})", example="a Rating of at least 3")
def property_of_so_much(s: Scope, subject: Typed, property: Words, sum: Forest, comparison: str = "=") -> Phrase:
    return compared(s, owned_property(s, subject, property), sum, comparison)


@form(
    "holding",
    "(how=(more|fewer|less) {quantity} than | how=([at least] as many|much) {quantity} as) {operand}",
    example="more points than Bob",
)
def more_than(s: Scope, subject: Typed, how: str, quantity: Forest, operand: Forest) -> Phrase:
    comparison = {"more": ">", "fewer": "<", "less": "<", "at": ">=", "as": "="}[how.split()[0]]
    own, other = s.read(quantity, subject), s.phrase(operand, THINGS, keep=ANY)
    # "More than any other player" is more than each.
    every = other.determiner == "all" or s.written(operand).lower().startswith("any")
    other = s.settled(other._replace(determiner="each") if every else other)
    return p.Compare(own, cast(p.Comparison, comparison), s.read(quantity, other))


@form("holding", f"the most=({HIGHEST}|{LOWEST}) {{by:operand}}", example="the most points", cost=1)
def the_most(s: Scope, subject: Typed, most: str, by: Forest) -> Phrase:
    found = Select(s.variable(), s.fitted(subject, THINGS).type.name)
    member = Typed(p.Variable(found.variable), Type(found.kind))
    return p.Among(subject.node, replace(found, rank=rank(s, member, most, by)))


@form("holding", "the same {owned} as {operand}", example="the same Location as Carol")
def the_same(s: Scope, subject: Typed, owned: Forest, operand: Forest) -> Phrase:
    with s.unnoticed():
        own = s.read(owned, subject)
    other = s.phrase(operand, THINGS)
    with s.unnoticed():
        return _same(s, own, s.read(owned, other))


@form("holding", "{others}", example="a Ticket", cost=2)
def a_thing(s: Scope, subject: Typed, others: Forest) -> Phrase:
    things = s.phrase(others, THINGS)
    return owns(s, subject, s.quantify(things._replace(determiner="each")) if things.type.many else things)


# Texts and proposals


@form(
    "predicate",
    "no=[does not] how=(contain~ [the word] | include~ | begin~|start~ with | end~ with) {parts:sum} ((,"
    " {parts:sum})* joints=([,] and|or) {parts:sum})*",
    example='contains the word "moon"',
)
def contains(s: Scope, subject: Typed, no: str, how: str, parts: tuple[Forest, ...], joints: tuple[str, ...]) -> Phrase:
    manner = {"beg": "begins with", "sta": "begins with", "end": "ends with"}.get(how[:3], "contains")
    manner += " the word" * how.endswith("word")

    def read(place: int, part: Forest) -> Phrase:
        whole = restated(s, subject, place)
        if subject.type.many and manner == "contains":
            return among(s.node(part, subject.type), whole.node)
        return p.Contains(s.fitted(whole, TEXT).node, manner, s.node(part, TEXT))  # type: ignore[arg-type]

    found = [asserted(s, partial(read, *each)) for each in enumerate(parts)]
    return joined(s, found, joint_words(joints), no)


_CHANGE = "changes=(enact|amend|repeal|transmute)"


@form(
    "predicate", f"would no=[not] {_CHANGE} ([,] [or] {_CHANGE})* {{others}}", example="would amend or repeal Rule 118"
)
def would(s: Scope, subject: Typed, no: str, changes: tuple[str, ...], others: Forest) -> Phrase:
    def read(place: int, change: str) -> Phrase:
        proposal = s.fitted(restated(s, subject, place), PROPOSAL).node
        with s.unnoticed():
            rules: Phrase | None = s.phrase(others, many(RULE), keep="a").node
        if isinstance(rules, Select) and rules == Select(rules.variable, "rule"):
            rules = None
        if change == "enact" and rules and not (isinstance(rules, Select) and rules.where and not rules.among):
            s.refuse("unborn rule", at=others)
        return p.Would(proposal, change, rules)  # type: ignore[arg-type]

    return asserted(s, lambda: any_of(read(*each) for each in enumerate(changes)), no)


@form(
    "clause",
    "[and] that|which {proposal:atom} would change=(amend|repeal|transmute)",
    example="that proposal 1 would amend",
)
def that_would_change(s: Scope, member: Typed, proposal: Forest, change: str) -> Phrase:
    with s.outside():
        return p.Would(s.node(proposal, PROPOSAL), change, s.fitted(member, RULE).node)  # type: ignore[arg-type]


@form("predicate", "would no=[not] usually pass | would usually no=not pass", example="would usually pass")
def usually_passes(s: Scope, subject: Typed, no: str) -> Phrase:
    if not s.usual or s.usual[0] != "passes" or not isinstance(s.fitted(subject, PROPOSAL).node, p.Variable):
        s.refuse("not usual")
    return p.Not(p.Usual()) if no else p.Usual()


@form("predicate", "[still] exists|exist | no=(does not exist | no longer exists)", example="exists")
def exists(s: Scope, subject: Typed, no: str = "") -> Phrase:
    kind = s.fitted(subject, THINGS).type.name
    return asserted(s, lambda: p.Among(subject.node, Select(s.variable(), kind)), no)


@form("predicate", "passes | would pass | no=(does|would not) pass", example="passes")
def passes(s: Scope, subject: Typed, no: str = "") -> Phrase:
    return asserted(s, lambda: has_quality(s, subject, ("passes",)), no)
