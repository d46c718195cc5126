"""The words for descriptions. `amounts` and `conditions` add those for the other phrases."""

from enum import IntEnum
from functools import singledispatch
from typing import Literal

from nomicbot.english.inflection import article
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.phrases import Phrase, Select, Type
from nomicbot.meaning.language.vocabulary import Name
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.descriptions import PLACES
from nomicbot.readers.rules.forms.lists import LOTS
from nomicbot.readers.rules.lexicon import reads_as_noun
from nomicbot.readers.rules.saying.mentions import OBJECT, OWNER, Mentions, Unsayable
from nomicbot.readers.rules.typed import is_thing, listed

Role = Literal["any", "one", "list", "a", "each", "no"]
"""How a description is to be worded. With "any" it can be singular or plural, whichever reads best."""


class Level(IntEnum):
    """How tightly some words hold together."""

    PHRASE = 0
    CHOICE = 1
    SUM = 2
    PRODUCT = 3
    OPERAND = 4
    ATOM = 5


Said = tuple[str, Level]
_AFTER_NOUN = ("passes", "being rewarded")


def say(m: Mentions, node: Phrase, level: Level = Level.OPERAND, role: Role = "any", case: int = OBJECT) -> str:
    if isinstance(node, p.Variable):
        return m.pronoun(node.name, case)
    lone = role == "one" or (role == "a" and is_of_any(getattr(node, "among", None)))
    if variables.only_names(node) and lone and isinstance(node, Select) and not m.label(node.variable):
        assert node.among is not None
        with m.inside():
            words = say(m, node.among, level, role, case)
        m.mention(p.Variable(node.variable), node.kind)
        return words
    if case == OWNER:
        return f"{say(m, node, Level.ATOM, role)}'s"
    nested, m.nested = m.nested, False
    words, tightness = words_for(node, m, role)
    m.nested = nested
    runs_on = (nested and tightness < Level.ATOM and _has_clause(node)) or (m.explicit and tightness < Level.ATOM)
    return f"({words})" if tightness < level or runs_on else words


def is_of_any(node: Phrase | None) -> bool:
    """As `the owner of a Ticket` is."""
    return isinstance(node, p.Property) and isinstance(node.of, Select) and not (node.of.rank or node.of.random)


def _has_clause(node: Phrase) -> bool:
    return any(
        isinstance(each, p.Times | p.Latest)
        or (
            isinstance(each, Select)
            and (each.rank or each.weight or each.among or len(each.where) > len(_qualities(each)))
        )
        for each in p.walk(node)
    )


def role_for(type_: Type | None) -> Role:
    return "any" if not type_ or not is_thing(type_) else "list" if type_.many else "one"


def type_of(m: Mentions, node: Phrase) -> Type | None:
    """Of a property or value."""
    kind = node.kind if isinstance(node, p.Property) else ""
    name = m.lexicon.vocabulary.find("property" if kind else "value", getattr(node, "name", ""), kind)
    return name.type if name and isinstance(node, p.Property | p.Value) else None


def member_of(m: Mentions, node: Phrase) -> str:
    """The kind of what a stored list holds. A list's name may be singular or plural, so its members are spoken of."""
    type_ = type_of(m, node)
    return type_.name if type_ and type_.many and is_thing(type_) and not m.explicit else ""


@singledispatch
def words_for(node: object, m: Mentions, role: Role) -> Said:
    raise Unsayable


@singledispatch
def clause_for(condition: object, m: Mentions, member: Select, plural: bool) -> str:
    """`conditions` has the words."""
    raise Unsayable


def _owned(m: Mentions, name: str, owner: Phrase, role: Role) -> Said:
    if isinstance(owner, p.Variable):
        words = say(m, owner, case=OWNER)
        if not words.endswith("'s"):
            return f"{words} {name}", Level.ATOM
    if isinstance(owner, p.Named) and owner.kind == "player":
        return f"{say(m, owner, case=OWNER)} {name}", Level.ATOM
    if name == "number" and isinstance(owner, Select):
        return f"{say(m, owner, role='one', case=OWNER)} number", Level.ATOM
    return f"the {name} of {say(m, owner, role=role)}", Level.OPERAND


@words_for.register
def _property(node: p.Property, m: Mentions, role: Role) -> Said:
    type_ = type_of(m, node)
    if node.on:
        return f"{say(m, node.of, role='one', case=OWNER)} weight on {say(m, node.on, Level.ATOM, 'one')}", Level.ATOM
    owners: Role = "any" if role in ("any", "list") or (type_ and type_.many) else "one"
    if role == "list" and type_ and not type_.many:
        owners = "list"
    elif role == "a":
        owners = "a" if isinstance(node.of, Select) and not node.of.rank else "any"
    said = _owned(m, node.name, node.of, "each" if role == "each" and isinstance(node.of, Select) else owners)
    if type_ and is_thing(type_):
        m.mention(node, type_.name, weak=type_ != p.PLAYER)
    return said


@words_for.register
def _holding(node: p.Holding, m: Mentions, role: Role) -> Said:
    return _owned(m, node.asset, node.of, "each" if role == "each" else "any")


@words_for.register
def _held(node: p.Held, m: Mentions, role: Role) -> Said:
    whose = say(m, node.of, role="each" if role == "each" else "any", case=OWNER)
    return f"{whose} holding of {say(m, node.currency, Level.ATOM, 'one')}", Level.OPERAND


@words_for.register
def _sum(node: p.Sum, m: Mentions, role: Role) -> Said:
    if node.currency in (each.currency for each in p.walk(node.amount) if isinstance(each, p.Held)):
        return say(m, node.amount), Level.OPERAND
    return f"{figure(m, node.amount)} of {say(m, node.currency, role='one')}", Level.OPERAND


@words_for.register
def _value(node: p.Value, m: Mentions, role: Role) -> Said:
    type_ = type_of(m, node) or p.NUMBER
    m.mention(node, type_.name, weak=type_ != p.PLAYER)
    return f"the {node.name}", Level.ATOM


@words_for.register
def _usual(node: p.Usual, m: Mentions, role: Role) -> Said:
    return f"the usual {m.usual}" if m.usual != "passes" else "it would usually pass", Level.ATOM


@words_for.register
def _conditional(node: p.Conditional, m: Mentions, role: Role) -> Said:
    with m.followed():
        then = say(m, node.then, Level.PRODUCT, role)
    with m.inside():
        test = words_for(node.condition, m, "any")[0]
    return f"{then} if {test}, and otherwise {say(m, node.otherwise, Level.CHOICE, role)}", Level.CHOICE


@words_for.register
def _named(node: p.Named, m: Mentions, role: Role) -> Said:
    if node.kind == "currency":
        return node.name, Level.ATOM
    numbered = node.name.isdecimal() and node.kind != "player"
    m.mention(node, node.kind, weak=not numbered and node.kind not in ("player", "thing", "office"))
    before = {"thing": "the ", "office": "the office of ", "rule": "Rule "}.get(node.kind, f"{node.kind} " * numbered)
    return before + node.name, Level.ATOM


@words_for.register
def _this_rule(node: p.ThisRule, m: Mentions, role: Role) -> Said:
    m.mention(node, "rule")
    return "this rule", Level.ATOM


@words_for.register
def _listed(node: p.Listed, m: Mentions, role: Role) -> Said:
    if not node.items:
        return "nobody", Level.ATOM
    with m.inside():
        return listed([say(m, item, Level.ATOM) for item in node.items]), Level.CHOICE


def _qualities(node: Select) -> list[str]:
    """The adjectives and statuses with which its tests begin."""
    found = []
    for test in node.where:
        if not isinstance(test, p.Is) or test.what != p.Variable(node.variable) or test.quality in _AFTER_NOUN:
            break
        found.append(test.quality)
        if node.kind == "player" and reads_as_noun(Name("adjective", test.quality)):
            break
    return found


def _noun(m: Mentions, node: Select, plural: bool) -> tuple[str, bool]:
    """Also whether it is an office."""
    qualities = _qualities(node)
    last = m.lexicon.vocabulary.find("status", qualities[-1], node.kind) if qualities else None
    if last and reads_as_noun(last) and node.kind == "player" and f"{last.name.lower()} player" not in m.written:
        return " ".join([*qualities[:-1], m.plural(last.name, node.kind) if plural else last.name]), last.office
    return " ".join([*qualities, m.plural(node.kind) if plural else node.kind]), False


@words_for.register
def _select(node: Select, m: Mentions, role: Role) -> Said:
    variable = p.Variable(node.variable)
    if variables.only_names(node) and node.among is not None:
        with m.inside():
            named = m.label(node.variable)
            words = say(
                m,
                node.among,
                Level.ATOM if named or role in ("each", "a") else Level.OPERAND,
                "one" if role == "one" else "any",
            )
        m.mention(variable, node.kind, several=role == "each")
        if role in ("each", "a"):
            type_ = type_of(m, node.among)
            noun = f" {node.kind}{named} in" if type_ and type_.many and is_thing(type_) else f"{named} of"
            return f"{'each' if role == 'each' else 'any'}{noun} {words}", Level.OPERAND
        return words + named, Level.OPERAND
    tests = list(node.where[len(_qualities(node)) :])
    office = _noun(m, node, False)[1] and not tests and len(node.where) == 1 and not node.among
    counted = node.rank is not None and node.rank.count is not None
    if role == "any":
        role = "one" if office or (node.rank and not counted) else "list"
    plural = counted or (role == "list" and not node.random)
    others = {each.node for each in m.mentioned if each.kind == node.kind and not each.several}
    other = bool(tests) and len(others) == 1 and not m.explicit and tests[0] == p.Not(p.Among(variable, *others))
    other &= "other than" not in m.written
    before = f"the {say(m, node.rank.count, Level.ATOM)} {_most(node.rank)} " if node.rank and node.rank.count else ""
    if node.rank and node.rank.count and node.rank.by == LOTS:
        before = f"{figure(m, node.rank.count)} random "
    noun = "other " * other + _noun(m, node, plural)[0]
    if node.random:
        noun, before = f"random {noun}", "a "
    elif not before:
        before = {"a": f"{article(noun)} ", "each": "each ", "no": "no "}.get(role, "the ")
    words = f"{before}{noun}".replace("an other ", "another ") + m.label(node.variable)
    clauses = _clauses(m, node, tests[other:], plural)
    definite = before == "the " and not plural and not node.rank and node.variable not in m.used
    m.mention(node if definite else variable, node.kind, several=plural or role in ("each", "no"))
    return " ".join([words, *clauses]), Level.OPERAND if clauses or node.random else Level.ATOM


def _clauses(m: Mentions, node: Select, tests: list[Phrase], plural: bool) -> list[str]:
    found = []
    if node.among is not None:
        with m.inside(nested=True):
            found.append(f"in {say(m, node.among, role='list')}")
    with m.inside(node, nested=True):
        for place, test in enumerate(tests):
            joint = "and " if place and not found[-1].startswith("other than") else ""
            found.append(joint + clause_for(test, m, node, plural))
    if node.rank and node.rank.by != LOTS:
        by = measure(m, node.rank.by, node)
        most = _most(node.rank)
        most = {"highest": "most", "lowest": "fewest"}[most] if isinstance(node.rank.by, p.Holding) else most
        found.append(
            f"by {by}" if node.rank.count else f"with the {PLACES[node.rank.skip]} {most} {by}".replace("  ", " ", 1)
        )
    if node.weight:
        found.append(f"weighted by {measure(m, node.weight, node)}")
    return found


def _most(rank: p.Rank) -> str:
    return "highest" if rank.highest else "lowest"


def measure(m: Mentions, amount: Phrase, member: Select) -> str:
    match amount:
        case p.Holding(name, of) | p.Property(_, name, of, None) if of == p.Variable(member.variable):
            return name
    with m.inside(member):
        return figure(m, amount)


@words_for.register
def _end(node: p.End, m: Mentions, role: Role) -> Said:
    with m.inside():
        which = f"item {figure(m, node.place)}" if node.place else "the last" if node.last else "the first"
        return f"{which} of {say(m, node.of, role='list')}", Level.OPERAND


@words_for.register
def _position(node: p.Position, m: Mentions, role: Role) -> Said:
    with m.inside():
        of = say(m, node.of, Level.ATOM, "one")
        return f"the position of {of} in {say(m, node.within, role='list')}", Level.OPERAND


@words_for.register
def _neighbour(node: p.Neighbour, m: Mentions, role: Role) -> Said:
    type_ = type_of(m, node.within)
    known = m.about(node.within) or m.about(node.of)
    kind = type_.name if type_ else getattr(node.within, "kind", known.kind if known else "player")
    with m.inside(nested=True):
        of = say(m, node.of, Level.ATOM, "one")
    with m.inside():
        within = say(m, node.within, role="list")
    m.mention(node, kind)
    return f"the {kind} {'before' if node.before else 'after'} {of} in {within}", Level.OPERAND


@words_for.register
def _pieces(node: p.Pieces, m: Mentions, role: Role) -> Said:
    return f"the {node.unit} in {say(m, node.text)}", Level.OPERAND


def figure(m: Mentions, amount: Phrase) -> str:
    """An amount before a unit or a currency."""
    words = say(m, amount, Level.ATOM)
    return words if isinstance(amount, p.Number | p.Dice) or words[0] + words[-1] == "()" else f"({words})"
