"""Noun phrases: `each rich Monk whose Location is Town`."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, TEXT, TIME, Phrase, Select, Type
from nomicbot.meaning.language.sentences import SPEAKING
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.names import last_introduced, owned_property, possessor
from nomicbot.readers.rules.lexicon import is_noun
from nomicbot.readers.rules.logic import among, any_of, conjuncts
from nomicbot.readers.rules.scope import Referent, Scope
from nomicbot.readers.rules.trees import Forest, form
from nomicbot.readers.rules.typed import THINGS, Typed, is_thing, many, one
from nomicbot.readers.rules.wordings import Words, words_of

RANKED = (NUMBER, TIME, LENGTH, TEXT)
PRONOUN = re.compile(r"\b(?:e|em|eir|they|them|their|it|its|(?<=\s)that player)\b", re.IGNORECASE)
_DETERMINERS = {"": "all", "all": "all", "every": "each", "another": "a", "an": "a", "any": "a", "some": "a"}

_OR_WHO = r"[^()]* or (?:who|whose|that|which) "
_THE_REST = re.compile(r"every(?:one|body) else", re.IGNORECASE)


class Noun(NamedTuple):
    kind: str
    qualities: tuple[tuple[str, bool], ...] = ()
    """Each adjective or status, and whether it holds."""
    plural: bool = False
    status: str = ""
    words: Words = ()
    other: bool = False


@form("noun", "{kind}", example="Tickets")
def kind_as_noun(s: Scope, kind: Words) -> Noun:
    name = s.lexicon.names("kind", kind)[0]
    return Noun(
        name.name, plural=kind == words_of(name.other) or kind not in (words_of(name.name), ("person",)), words=kind
    )


@form("noun", "{quality}", example="Monks")
def status_as_noun(s: Scope, quality: Words) -> Noun:
    name = next((name for name in s.lexicon.names("quality", quality) if is_noun(name)), None)
    if not name:
        s.cost += 3
        s.refuse("no noun")
    return Noun(name.kind, ((name.name, True),), quality != words_of(name.name), name.name, quality)


@form("noun", "non=[non -] {quality} [,] {noun}", example="rich Monk")
def with_adjective(s: Scope, non: str, quality: Words, noun: Forest) -> Noun:
    found: Noun = s.read(noun)
    name = s.lexicon.quality(found.kind, quality) or s.refuse("no quality", s.called(Type(found.kind)))
    return found._replace(qualities=((name.name, not non), *found.qualities))


@form("noun", "non - {quality}", example="non-Monk")
def without_status(s: Scope, quality: Words) -> Noun:
    noun = status_as_noun(s, quality)
    return noun._replace(qualities=((noun.status, False),), status="")


@form("noun", "other {noun}", example="other player")
def other_noun(s: Scope, noun: Forest) -> Noun:
    return s.read(noun)._replace(other=True)  # type: ignore[no-any-return]


def select(
    s: Scope, noun: Noun, clauses: tuple[Forest, ...] = (), name: str = "", among: Phrase | None = None
) -> Select:
    variable = s.variable(name=name)
    member = Typed(p.Variable(variable), Type(noun.kind))
    tests = [(p.Is(member.node, quality, noun.kind), holds) for quality, holds in noun.qualities]
    where: list[Phrase] = [test if holds else p.Not(test) for test, holds in tests]
    if noun.other:
        earlier = [each for each in s.referents if each.typed.type.name == noun.kind]
        named = [each for each in earlier if not _is_group(each)]
        # `everyone else` can leave out a whole group, so long as a variable holds those who were in it.
        if _THE_REST.match(s.written()):
            named = [each for each in earlier if not each.typed.type.many]
        if not earlier and noun.kind == "player" and SPEAKING in s.given and s.alone:
            named = [Referent(Typed(p.Variable(SPEAKING), member.type))]
        if not named:
            s.refuse("no other")
        unique = {each.typed.node: each for each in named}.values()
        where += [p.Not(p.Among(member.node, s.recall(each).node)) for each in unique]
    return narrowed(s, Select(variable, noun.kind, tuple(where), among), clauses, name)


def _is_group(referent: Referent) -> bool:
    """After `each player`, `another player` cannot mean one who is none of them."""
    return referent.typed.type.many or (referent.weak and referent.typed.several)


def narrowed(s: Scope, found: Select, clauses: tuple[Forest, ...], name: str = "") -> Select:
    s.reach("noun")
    if clauses and s.written(clauses[0]).lower().startswith("and "):
        s.cost += 5
        s.refuse("no clause before", at=clauses[0])
    if clauses[1:] and all(any(re.match(each, s.written(it)) for it in clauses) for each in ("and ", _OR_WHO)):
        s.refuse("mixed")
    member = Typed(p.Variable(found.variable), Type(found.kind))
    known = s.referents
    with s.enclosed(member, name), s.having(quantified=None, matching=False, measured=None, describing=member.node):
        for clause in clauses:
            said = _clause(s, clause, member)
            if isinstance(said, p.Rank):
                found = replace(found, rank=said) if not found.rank else s.refuse("two ranks", at=clause)
            elif isinstance(said, Typed) and found.among is None:
                found = replace(found, among=said.node)
            else:
                said = p.Among(member.node, said.node) if isinstance(said, Typed) else said
                found = replace(found, where=found.where + conjuncts(said))
    s.referents = known
    return found


def _clause(s: Scope, clause: Forest, member: Typed) -> Any:
    """Nobody means to compare a player with emself, so in `who has more points than em`, e is the sentence's player."""
    pronouns = PRONOUN.findall(s.written(clause))
    if not pronouns or not any(map(reflexive, p.walk(s.copy().read(clause, member)))):
        return s.read(clause, member)
    with s.outside():
        if len(pronouns) > 1 or not s.candidates(member.type.name == "player"):
            s.refuse("itself", at=clause)
        return s.read(clause, member)


def reflexive(node: p.Node) -> bool:
    match node:
        case p.Compare(first, _, second) | p.Among(first, second) | p.NextTo(first, second):
            return first == second and bool(variables.used(first))
        case p.Act(_, p.Variable() as subject, arguments):
            return subject in arguments
    return False


def described(s: Scope, determiner: str, noun: Noun, found: Select, name: str = "") -> Typed:
    """Introduce what a noun phrase selects."""
    several = determiner in ("each", "all")
    type_ = Type(noun.kind, several)
    typed = Typed(found, type_, determiner=determiner, several=found.rank is not None and not found.random)
    if determiner == "the" and not name and not found.random and not found.rank:
        return s.described(typed, noun=noun.status)
    variable = Typed(p.Variable(found.variable), one(type_), several=several or typed.several)
    again = found if determiner == "the" and not found.random else None
    s.introduce(variable, name, noun=noun.status, weak=several or determiner == "no", again=again)
    return typed


_DETERMINER = "determiner=[each | a | another | any | some | no | the | all [[of] the] | each of the]"


@form("atom", f"{_DETERMINER} {{noun}} [{{label}}]", example="each Monk (the pilgrim)")
@form("operand", f"{_DETERMINER} {{noun}} [{{label}}] {{clauses:clause}}+", example="each Monk other than Bob")
@form(
    "operand",
    f"{_DETERMINER} {{noun}} {{clauses:clause}}+ {{label}}",
    example="each Ticket that Bob owns (the stub)",
    cost=1,
)
def noun_phrase(
    s: Scope, determiner: str, noun: Forest, label: Forest | None = None, clauses: tuple[Forest, ...] = ()
) -> Typed:
    found: Noun = s.read(noun)
    word = determiner.partition(" ")[0]
    found = found._replace(other=found.other or word == "another")
    name = s.read(label) if label else ""
    if word in ("", "the") and not found.plural:
        known = s.lexicon.quality(found.kind, found.words)
        office = bool(found.status and known and known.office)
        if not word and not office:
            s.cost += 3
            s.refuse("which")
        if not (clauses or office or name):
            # The Leader may be anyone with that status, but the Monk is the one who was just spoken of.
            earlier = last_introduced(s, found.words)
            if earlier and not found.other and len(found.qualities) == bool(found.status):
                s.reach("noun")
                return _only_one(s, found, s.recall(earlier))
            if not found.qualities:
                s.refuse("not introduced")
        word = "the"
    elif word == "the":
        word = "all"
    return described(s, _DETERMINERS.get(word, word), found, select(s, found, clauses, name), name)


def _only_one(s: Scope, noun: Noun, typed: Typed) -> Typed:
    alike = {each.typed.node for each in s.referents if each.typed.type.name == noun.kind and not each.weak}
    return typed if noun.status or len(alike) < 2 else s.refuse("which one")


@form(
    "operand",
    "word=(everyone|everybody|anyone|anybody|someone|somebody) other=[else] {clauses:clause}*",
    example="everyone",
)
def everyone(s: Scope, word: str, other: str, clauses: tuple[Forest, ...]) -> Typed:
    noun = Noun("player", other=bool(other))
    return described(s, "each" if word.startswith("every") else "a", noun, select(s, noun, clauses))


@form(
    "operand",
    "word=(a|another|one) random {noun} [{label}] {clauses:clause}* [[,] weighted by {by:operand}]",
    example="a random Monk weighted by points",
)
def random_one(
    s: Scope,
    word: str,
    noun: Forest,
    clauses: tuple[Forest, ...],
    label: Forest | None = None,
    by: Forest | None = None,
) -> Typed:
    found: Noun = s.read(noun)
    found = found._replace(other=found.other or word == "another")
    name = s.read(label) if label else ""
    chosen = select(s, found, clauses, name)
    weight = measure(s, by, Typed(p.Variable(chosen.variable), Type(found.kind)), NUMBER).node if by else None
    return described(s, "the", found, replace(chosen, random=True, weight=weight), name)


@form(
    "operand",
    "word=(each | any | one | a random one) [{label}] of {atom:operand} {clauses:clause}*",
    example="each of the Queue",
    cost=1,
)
def member_of(s: Scope, word: str, atom: Forest, clauses: tuple[Forest, ...], label: Forest | None = None) -> Typed:
    known = s.referents
    group = s.phrase(atom, THINGS, many(TEXT))
    s.referents = known
    noun, name = Noun(group.type.name), s.read(label) if label else ""
    found = replace(select(s, noun, clauses, name, group.node), random="random" in word)
    return described(s, "the" if found.random else "each" if word in ("each", "every") else "a", noun, found, name)


@form("operand", "{owner:atom} ('s | ''') {noun} {clauses:clause}*", example="Bob's Tickets", cost=1)
@form("operand", "word=(eir | its | my) [own] {noun} {clauses:clause}*", example="eir Tickets", cost=1)
def owned_things(
    s: Scope, noun: Forest, clauses: tuple[Forest, ...], word: str = "", owner: Forest | None = None
) -> Typed:
    found: Noun = s.read(noun)
    whose = s.phrase(owner) if owner else possessor(s, word, lambda _, typed: typed)
    chosen = select(s, found, clauses)
    chosen = replace(
        chosen, where=(*chosen.where, owns(s, whose, Typed(p.Variable(chosen.variable), Type(found.kind))))
    )
    # "eir own proposal" is any of them.
    return described(s, "all" if found.plural else "a" if s.matching else "the", found, chosen)


def owns(s: Scope, owner: Typed, thing: Typed) -> Phrase:
    noun = {"proposal": "author", "rule": "author", "case": "invoker", "office": "holder"}.get(thing.type.name, "owner")
    known = s.referents
    held = owned_property(s, thing, (noun,))
    s.referents = known
    s.fitted(owner, many(held.type))
    return p.Among(owner.node, held.node) if held.type.many else among(held.node, owner.node)


def measure(s: Scope, forest: Forest, member: Typed, *wanted: Type) -> Typed:
    """An amount that is worked out for each member of a description."""
    known = s.referents
    with s.enclosed(member), s.having(quantified=None, matching=False, measured=member):
        typed = s.read(forest, check=lambda scope, found: scope.fitted(_counted(scope, found, member), *wanted))
    s.referents = known
    # In `the total Hats of the electorate of it`, the Hats are each member's.
    s.cost += 2 * (member.node not in p.walk(typed.node))
    return typed  # type: ignore[no-any-return]


def _counted(s: Scope, typed: Typed, member: Typed) -> Typed:
    """`the most Tickets` counts those that the member owns."""
    node = typed.node
    if not (typed.type.many and is_thing(typed.type)):
        return s.settled(typed)
    if isinstance(node, Select) and member.node not in p.walk(node):
        owned = owns(s, member, Typed(p.Variable(node.variable), Type(node.kind)))
        node = replace(node, where=(*node.where, owned))
    return Typed(p.Count(node), NUMBER)


PLACES = ("", "second", "third", "fourth", "fifth")
HIGHEST = "most|highest|greatest|largest|latest|longest"
LOWEST = "fewest|lowest|least|smallest|earliest|shortest"


def rank(s: Scope, member: Typed, most: str, by: Forest, count: Phrase | None = None) -> p.Rank:
    return p.Rank(measure(s, by, member, *RANKED).node, most in HIGHEST.split("|"), count)


@form(
    "clause",
    f"(with | [and] who has) the nth=[second|third|fourth|fifth] [-] most=({HIGHEST}|{LOWEST}) {{by:operand}}",
    example="with the most Hats",
)
def with_the_most(s: Scope, member: Typed, nth: str, most: str, by: Forest) -> p.Rank:
    return replace(rank(s, member, most, by), skip=PLACES.index(nth))


@form(
    "operand",
    "the {count:atom} most=(highest|lowest) {noun} [{label}] {clauses:clause}* by {by:operand} {later:clause}*",
    example="the 3 highest players by points",
)
def highest_few(
    s: Scope, count: Forest, most: str, noun: Forest, clauses: tuple[Forest, ...], by: Forest,
    later: tuple[Forest, ...], label: Forest | None = None,
) -> Typed:  # fmt: skip
    number = s.node(count, NUMBER)
    found: Noun = s.read(noun)
    name = s.read(label) if label else ""
    chosen = select(s, found, clauses + later, name)
    if chosen.rank:
        s.refuse("two ranks")
    ranked = rank(s, Typed(p.Variable(chosen.variable), Type(found.kind)), most, by, number)
    return described(s, "all", found, replace(chosen, rank=ranked), name)


@form("relative", "who|that|which {predicates}", example="who is rich")
def who(s: Scope, member: Typed, predicates: Forest) -> Phrase:
    s.reach("clause")
    return s.read(predicates, member)  # type: ignore[no-any-return]


@form("relative", "whose {owned} {predicates}", example="whose Location is Town")
def whose(s: Scope, member: Typed, owned: Forest, predicates: Forest) -> Phrase:
    s.reach("clause")
    return s.read(predicates, s.read(owned, member))  # type: ignore[no-any-return]


@form(
    "clause",
    "[and] {parts:relative} (or {parts:relative})*",
    example="whose points are 1 or who is rich",
)
def relatives(s: Scope, member: Typed, parts: tuple[Forest, ...]) -> Phrase:
    if parts[1:]:
        s.reach("clause")
    return any_of(s.read(part, member) for part in parts) if parts[1:] else s.read(parts[0], member)


@form("clause", "[and] (for whom|which | such that | where) {condition:simple}", example="for whom (the Pot is 3)")
def such_that(s: Scope, member: Typed, condition: Forest) -> Phrase:
    return s.read(condition)  # type: ignore[no-any-return]


@form("clause", "[and] [that|which] {owner:operand} no=[does not] own|owns", example="that Bob owns")
@form("clause", "[and] no=[not] owned by {owner:operand}", example="owned by Bob")
def that_owns(s: Scope, member: Typed, owner: Forest, no: str) -> Phrase:
    owned = owns(s, s.phrase(owner, keep="a"), member)
    return p.Not(owned) if no else owned


@form("clause", "[and] (other than | except [for]) {others}", example="other than Bob")
def other_than(s: Scope, member: Typed, others: Forest) -> Phrase:
    with s.outside():
        return p.Not(among(member.node, s.phrase(others, many(member.type), keep="a each").node))


@form("clause", "in|among {operand}", example="in the Queue")
@form("clause", "on {operand:atom}", example="on the Board", cost=2)
def in_list(s: Scope, member: Typed, operand: Forest) -> Typed:
    with s.outside():
        group = s.phrase(operand, many(member.type))
    return group if group.type.many else s.refuse("wrong type", s.called(group.type), s.called(many(member.type)))


@form("clause", "&(next | adjacent) {complement}", example="next to A1")
def next_to_clause(s: Scope, member: Typed, complement: Forest) -> Phrase:
    with s.outside():
        return s.read(complement, member)  # type: ignore[no-any-return]


@form("clause", "with {holding}", example="with at least 5 points", cost=1)
def with_holding(s: Scope, member: Typed, holding: Forest) -> Phrase:
    return s.read(holding, member)  # type: ignore[no-any-return]
