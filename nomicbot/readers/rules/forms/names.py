"""Phrases that name one thing: names, pronouns, and the properties of things."""

from collections.abc import Callable

from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import PROPOSAL, RULE
from nomicbot.meaning.language.phrases import NUMBER, PLAYER, Type
from nomicbot.meaning.language.sentences import SPEAKING, THIS_PROPOSAL
from nomicbot.meaning.language.vocabulary import Name
from nomicbot.readers.rules.forms.words import New
from nomicbot.readers.rules.scope import Referent, Scope
from nomicbot.readers.rules.trees import Forest, Unfit, form, includes
from nomicbot.readers.rules.typed import NOTHING, THINGS, Typed, is_thing, many
from nomicbot.readers.rules.wordings import Words, words_of

ANY = "a no each"
"""Every determiner that a caller can keep."""

includes("operand", "atom", example="Bob")


def type_of(s: Scope, name: Name) -> Type:
    return name.type or s.refuse("circular", name.name)


@form("atom", "[the] {given}", example="the victim")
def given_name(s: Scope, given: Words) -> Typed:
    found = s.latest(lambda each: each.name == given)
    if not found:
        s.cost += 5
        s.refuse("not given")
    s.cost -= 1
    return s.recall(found)


@form("atom", "{nickname}", example="Bob")
def nickname(s: Scope, nickname: Words) -> Typed:
    return s.described(Typed(p.Named("player", s.lexicon.spelling("nickname", nickname) or ""), PLAYER))


@form("atom", "[the] {thing}", example="the Bank")
def named_thing(s: Scope, thing: Words, place: int = 0) -> Typed:
    name = s.lexicon.names("thing", thing)[place]
    return s.described(Typed(p.Named(name.kind, name.name), Type(name.kind)), weak=name.kind != "thing")


@form("atom", "[the] {thing}", example="A1")
def namesake(s: Scope, thing: Words) -> Typed:
    """Two grids each have an A1."""
    return named_thing(s, thing, -1)


@form("atom", "{kind} (['#'] {number} | {thing})", example="Ticket 3")
def numbered_thing(s: Scope, kind: Words, number: int | None = None, thing: Words = ()) -> Typed:
    name = s.lexicon.names("kind", kind)[0].name
    named = next((each.name for each in s.lexicon.names("thing", thing) if each.kind == name), None)
    if name in ("player", "office", "currency") or (thing and not named):
        s.refuse("unknown thing")
    return s.described(Typed(p.Named(name, named or str(number)), Type(name)))


@form("atom", "the office of [the] {quality}", example="the office of Chair")
def named_office(s: Scope, quality: Words) -> Typed:
    return s.described(Typed(p.Named("office", office(s, quality)), Type("office")))


def office(s: Scope, words: Words) -> str:
    name = s.lexicon.quality("player", words)
    return name.name if name and name.office else s.refuse("no office")


@form("atom", "[the] {value}", example="the Pot")
def value(s: Scope, value: Words) -> Typed:
    name = s.lexicon.names("value", value)[0]
    s.cost += words_of(name.name) != value
    type_ = type_of(s, name)
    return s.described(Typed(p.Value(name.name), type_), weak=type_ != PLAYER)


@form("atom", "{option}", example="calm")
def option(s: Scope, option: Words) -> Typed:
    name = s.lexicon.spelling("option", option) or ""
    return Typed(p.Option(name), Type("option", options=(name,)))


@form("atom", "nobody | nothing | none | no [-] one", example="nobody")
def nobody(s: Scope) -> Typed:
    s.cost += bool(s.lexicon.spelling("option", words_of(s.written())))
    return Typed(p.NOBODY, NOTHING)


@form("atom", "this rule", example="this rule")
def this_rule(s: Scope) -> Typed:
    return s.described(Typed(p.ThisRule(), RULE))


def _fixed(s: Scope, variable: str, type_: Type) -> Typed:
    if variable not in s.given:
        s.refuse("only once")
    return s.described(Typed(p.Variable(variable), type_))


@form("atom", "this proposal", example="this proposal")
@form("object", "this [one] !(rule|proposal|cycle|week|day|month)", example="this", cost=2)
def this_proposal(s: Scope) -> Typed:
    return _fixed(s, THIS_PROPOSAL, PROPOSAL)


@form("atom", "i|me|myself|mine", example="me")
def speaker_of_the_words(s: Scope) -> Typed:
    return _fixed(s, SPEAKING, PLAYER)


def pronoun(s: Scope, *, player: bool) -> Typed:
    found = s.candidates(player)
    return s.recall(found[0]) if found else s.refuse("no player" if player else "no thing")


@form("atom", "e | em | emself", example="em")
def player_pronoun(s: Scope) -> Typed:
    groups = [each for each in s.candidates(player=False) if each.typed.type.many]
    if groups and not s.candidates(player=True) and s.written().lower() in ("they", "them"):
        return s.recall(groups[0])
    return pronoun(s, player=True)


@form("atom", "it|itself", example="it")
def thing_pronoun(s: Scope) -> Typed:
    return pronoun(s, player=False)


def last_introduced(s: Scope, noun: Words) -> Referent | None:
    kinds = {name.name for name in s.lexicon.names("kind", noun)} or {" ".join(noun)}
    statuses = {name.name for name in s.lexicon.names("quality", noun)}
    return s.latest(lambda each: each.typed.type.name in kinds or each.noun in statuses)


@form("atom", "that|those ({noun:kind} | {noun:quality} | plain=(number|text|thing))", example="that Ticket")
def that_kind(s: Scope, noun: Words = (), plain: str = "") -> Typed:
    found = last_introduced(s, noun or (plain,))
    return s.recall(found) if found else s.refuse("not introduced")


@form("atom", "(those | that many) {currency} | that amount", example="those points")
def those_points(s: Scope, currency: Words = ()) -> Typed:
    asset = asset_of(s, currency) if currency else ""
    found = s.latest(lambda each: _is_argument(each) and asset in ("", each.typed.asset))
    if not found and s.written().lower().startswith("that many"):
        found = s.latest(_is_argument)
    return s.recall(found)._replace(asset=asset or found.typed.asset) if found else s.refuse("not introduced")


def _is_argument(referent: Referent) -> bool:
    """Whether it is an amount that was gained, paid or named in acting, and no value or result of `let`."""
    return referent.typed.type == NUMBER and referent.weak and referent.again is None


def asset_of(s: Scope, currency: Words) -> str:
    return s.lexicon.names("currency", currency)[0].name


@form("atom", "the usual ({noun:property} | {noun:value})", example="the usual weight")
def usual(s: Scope, noun: Words) -> Typed:
    names = (*s.lexicon.names("property", noun), *s.lexicon.names("value", noun))
    if not s.usual or s.usual[0] not in (name.name for name in names):
        s.refuse("not usual")
    return Typed(p.Usual(), s.usual[1])


@form("atom", "'(' {phrase} ')'", example="(1 plus 2)")
def brackets(s: Scope, phrase: Forest) -> Typed:
    return s.phrase(phrase, keep=ANY)


@form("label", "'(' [the] {new} ')'", example="(the victim)")
def label(s: Scope, new: New) -> str:
    return new.text


# What things have. The part "owned" is given its owner.


@form("owned", "{property}", example="Location")
def owned_property(s: Scope, owner: Typed, property: Words) -> Typed:
    kind = owner.type.name
    name = s.lexicon.property(kind, property)
    if not name:
        if property == ("number",) and kind not in ("player", "thing", "office") and is_thing(owner.type):
            return Typed(p.Property(kind, "number", owner.node), NUMBER)
        s.refuse(
            "no property",
            s.called(Type(kind)),
            *(s.called(Type(n.kind)) for n in s.lexicon.names("property", property)),
        )
    type_ = type_of(s, name)
    if owner.type.many and is_thing(type_):
        type_ = many(type_)
    elif owner.type.many and type_ != NUMBER and not owner.determiner:
        s.refuse("wrong type", s.called(owner.type), s.called(Type(kind)))
    typed = Typed(p.Property(name.kind, name.name, owner.node), type_, several=owner.several and is_thing(type_))
    return s.described(typed, weak=type_.name != "player") if is_thing(type_) else typed


@form("owned", "[number of] {currency}", example="points")
def owned_currency(s: Scope, owner: Typed, currency: Words) -> Typed:
    asset = asset_of(s, currency)
    return Typed(p.Holding(asset, s.fitted(owner, THINGS).node), NUMBER, asset)


@form("owned", "score", example="score", cost=1)
def score(s: Scope, owner: Typed) -> Typed:
    return Typed(p.Holding(p.POINTS, s.fitted(owner, THINGS).node), NUMBER, p.POINTS)


@form("owned", "weight on {atom}", example="weight on proposal 3")
def weight_on(s: Scope, owner: Typed, atom: Forest) -> Typed:
    return Typed(p.Property("player", "weight", s.fitted(owner, PLAYER).node, s.node(atom, PROPOSAL)), NUMBER)


@form("owned", "{first:owned} 's {property}", example="patron's Location")
def owned_in_turn(s: Scope, owner: Typed, first: Forest, property: Words) -> Typed:
    return owned_property(s, s.read(first, owner), property)


@form("owned", "{first:owned} 's {currency}", example="patron's points")
def held_in_turn(s: Scope, owner: Typed, first: Forest, currency: Words) -> Typed:
    return owned_currency(s, s.read(first, owner), currency)


def _sole_owner(s: Scope, referents: list[Referent], having: Callable[[Scope, Typed], Typed]) -> Typed | None:
    """What is had by the only one of these that can have it."""
    able = {}
    for each in referents:
        try:
            having(s.copy(), each.typed)
        except Unfit:
            continue
        able[each.typed.node] = each
    strong = [each for each in able.values() if not each.weak] or list(able.values())
    return having(s, s.recall(strong[0])) if len(strong) == 1 else None


def possessor(s: Scope, word: str, having: Callable[[Scope, Typed], Typed]) -> Typed:
    """What `eir`, `its` or `my` has. If the first thing has no such property, the only one that has is meant."""
    if word == "my":
        return having(s, _fixed(s, SPEAKING, PLAYER))
    player = word != "its" and (word != "their" or bool(s.candidates(player=True)) or not s.candidates(player=False))
    try:
        having(s.copy(), pronoun(s.copy(), player=player))
    except Unfit:
        if not player and (found := _sole_owner(s, s.candidates(player), having)):
            return found
        raise
    return having(s, pronoun(s, player=player))


@form("atom", "word=(eir | its | my) [own] {owned}", example="eir Location")
def pronouns_property(s: Scope, word: str, owned: Forest) -> Typed:
    return possessor(s, word, lambda scope, owner: scope.read(owned, owner))


@form("atom", "{atom} ('s | ''' [s]) {owned}", example="Bob's points")
def possessive(s: Scope, atom: Forest, owned: Forest) -> Typed:
    return s.read(atom, check=lambda scope, owner: scope.read(owned, scope.settled(owner)))  # type: ignore[no-any-return]


@form("operand", "[the] {owned} of {operand}", example="the owner of Ticket 3")
def property_of(s: Scope, owned: Forest, operand: Forest) -> Typed:
    def having(scope: Scope, owner: Typed) -> Typed:
        if s.written(owned).lower() == "number" and (owner.type.many or owner.determiner):
            scope.refuse("wrong type", scope.called(owner.type), "one thing")
        return scope.read(owned, scope.settled(owner))  # type: ignore[no-any-return]

    return s.read(operand, check=having)  # type: ignore[no-any-return]


@form("operand", "the weight of {operand} on {atom}", example="the weight of Bob on proposal 3")
def weight_of(s: Scope, operand: Forest, atom: Forest) -> Typed:
    return weight_on(s, s.phrase(operand), atom)


@form("atom", "article=[the] {owned}", example="the author", cost=2)
def unowned(s: Scope, article: str, owned: Forest) -> Typed:
    """`the author`, where one thing has an author, and `points` in `with the most (points plus Hats)`."""
    if s.measured and not article:
        return s.read(owned, s.measured)  # type: ignore[no-any-return]
    others = [each for each in s.referents if is_thing(each.typed.type)]
    found = _sole_owner(s, others, lambda scope, owner: scope.read(owned, owner)) if article else None
    return found if found and not found.asset else s.refuse("whose")


@form("operand", "all [of] &(eir | its | my | the | those | <nickname>) {operand}", example="all eir points")
def all_of(s: Scope, operand: Forest) -> Typed:
    typed = s.phrase(operand)
    return typed if typed.asset or typed.type.many or isinstance(typed.node, p.Held) else s.fitted(typed, THINGS)
