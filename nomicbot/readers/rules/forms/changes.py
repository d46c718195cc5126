"""Effects that are no verbs: on properties, values, lists and things."""

from typing import cast

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import KINDS, RULE
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, TEXT, TIME, Phrase, Select, Type
from nomicbot.meaning.language.sentences import THIS_PROPOSAL
from nomicbot.readers.rules.forms.acts import Use, standing
from nomicbot.readers.rules.forms.amounts import amount_for
from nomicbot.readers.rules.forms.effects import Effects, tested
from nomicbot.readers.rules.forms.lists import several
from nomicbot.readers.rules.forms.names import office, owned_property
from nomicbot.readers.rules.forms.words import New
from nomicbot.readers.rules.logic import negated
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import Forest, form, includes
from nomicbot.readers.rules.typed import THINGS, Typed, many, one
from nomicbot.readers.rules.wordings import Words

# Properties, values and lists


def place_of(s: Scope, forest: Forest, *wanted: Type) -> tuple[e.Place, Type]:
    """Something that can be set, and its type. The caller puts `members` back."""

    def settable(scope: Scope, typed: Typed) -> tuple[e.Place, Type]:
        node = typed.node
        if not isinstance(node, p.Property | p.Value | p.Holding | p.Held):
            scope.cost += 1
            scope.refuse("no place")
        type_ = NUMBER
        if not isinstance(node, p.Holding | p.Held):
            kind = getattr(node, "kind", "")
            name = scope.lexicon.vocabulary.find("property" if kind else "value", node.name, kind)
            type_ = name.type if name and name.type and name.settable else scope.refuse("not settable")
        owner = getattr(node, "of", None)
        for each in scope.referents:
            if isinstance(owner, Select) and each.typed.node == p.Variable(owner.variable) and each.weak:
                scope.concerning(Typed(owner, Type(owner.kind), determiner="each"))
        # In `set the owner of that Ticket to em`, the old owner is not who is meant.
        scope.referents = tuple(each._replace(weak=True) if each.again is node else each for each in scope.referents)
        return node, scope.fitted(Typed(node, type_), *wanted).type

    return s.read(forest, check=settable)  # type: ignore[no-any-return]


includes("place", "operand", example="the Pot")


@form(
    "place", "{owners:atom} 's (, {owners:atom} 's)* [,] and {last:atom} 's {owned}", example="Bob's and Carol's Hats"
)
def of_several(s: Scope, owners: tuple[Forest, ...], last: Forest, owned: Forest) -> Typed:
    """Only as a place, since as an amount it could be their total or each one's."""
    return cast(Typed, s.read(owned, several(s, owners, last)))


@form("effect", "set|reset|change {operand:place} to {phrase}", example="set the Pot to 3")
@form("effect", "{operand} is set|reset to {phrase}", example="the Pot is set to 3")
@form(
    "effect", "{operand} becomes {phrase} | {phrase:atom} becomes &the {operand}", example="the Pot becomes 3", cost=2
)
def set_to(s: Scope, operand: Forest, phrase: Forest) -> Effects:
    with s.having(members=s.members):
        place, type_ = place_of(s, operand)
        value = amount_for(s, phrase, type_, getattr(place, "asset", "")).node
    if isinstance(place, p.Property) and (place.kind, place.name, value) == ("case", "Judge", p.NOBODY):
        s.refuse("no judge", at=phrase)
    return (e.Set(place, value),)


_CHANGE = "@increase~|@decrease~"


@form(
    "effect",
    f"how=({_CHANGE}) {{operand:place}} by {{phrase}} | {{operand}} [is] how=({_CHANGE}) by {{phrase}}",
    example="increase the Pot by 3",
)
@form("effect", "how=add {phrase} to {operand} | how=subtract {phrase} from {operand}", example="add 3 to the Pot")
def increase(s: Scope, how: str, operand: Forest, phrase: Forest) -> Effects:
    with s.having(members=s.members):
        place, type_ = place_of(s, operand, NUMBER, LENGTH, TIME)
        by = amount_for(s, phrase, NUMBER if type_ == NUMBER else LENGTH, getattr(place, "asset", "")).node
    return (e.Increase(place, by, not how.startswith(("inc", "rai", "add"))),)


def _list_and_items(s: Scope, items: Forest, operand: Forest) -> tuple[Phrase, e.Place]:
    what = s.subject(items, THINGS, many(TEXT))
    with s.having(members=s.members):
        place, type_ = place_of(s, operand)
    if not type_.many:
        s.refuse("wrong type", s.called(type_), "a list", at=operand)
    return s.fitted(what, type_).node, place


@form(
    "effect",
    "add|append {others} to [the end=(front|start|back|end) of] {operand}",
    example="add Bob to the front of the Queue",
)
def add(s: Scope, others: Forest, operand: Forest, end: str = "") -> Effects:
    return (e.Add(*_list_and_items(s, others, operand), end in ("front", "start")),)


@form("effect", "remove {others} from {operand}", example="remove Bob from the Queue")
def remove(s: Scope, others: Forest, operand: Forest) -> Effects:
    return (e.Remove(*_list_and_items(s, others, operand)),)


@form("effect", "clear|empty {operand}", example="clear the Queue")
def clear(s: Scope, operand: Forest) -> Effects:
    with s.having(members=s.members):
        place, type_ = place_of(s, operand, THINGS, many(TEXT))
    return (e.Set(place, p.Text() if type_ == TEXT else p.NOBODY),)


@form("effect", "let [the] {new} be {phrase}", example="let the prize be 3")
def let(s: Scope, new: New, phrase: Forest) -> Effects:
    with s.unnoticed():
        typed = s.phrase(phrase)
    variable = s.variable(name=new.text)
    s.introduce(typed._replace(node=p.Variable(variable)), new.text, weak=typed.type.many)
    return (e.Let(variable, typed.node),)


# Things


@form("settable", "{property}", example="price")
def settable_property(s: Scope, kind: str, property: Words) -> tuple[str, Type]:
    owned_property(s.copy(), Typed(p.NOBODY, Type(kind)), property)
    found = s.lexicon.property(kind, property)
    return (found.name, found.type) if found and found.type and found.settable else s.refuse("not settable")


_WHOSE = "whose {names:settable} is {values:phrase}"


@form(
    "effect",
    f"create (a | {{count:atom}}) [new] {{statuses:quality}}* {{kind}} [{{label}}] [{_WHOSE} ((, | [,] and)"
    f" {_WHOSE})*]",
    example="create a Ticket whose owner is Bob",
)
def create(
    s: Scope, kind: Words, statuses: tuple[Words, ...], names: tuple[Forest, ...], values: tuple[Forest, ...],
    count: Forest | None = None, label: Forest | None = None,
) -> Effects:  # fmt: skip
    made = s.lexicon.names("kind", kind)[0].name
    if made in KINDS or any(name.kind == made for name in s.lexicon.names("thing", ("a1",))):
        s.refuse("not made", made)
    times = s.node(count, NUMBER) if count else None
    properties = []
    for forest, value in zip(names, values, strict=True):
        property_name, type_ = s.read(forest, made)
        properties.append((property_name, amount_for(s, value, type_).node))
    name = s.read(label) if label else ""
    creating = e.Create(s.variable(name=name), made, tuple(properties))
    thing = Typed(p.Variable(creating.variable), Type(made))
    taking = (e.Do(p.Act("become", thing.node, about=standing(s, Use("effect", thing), each))) for each in statuses)
    if times:
        return (e.Repeat(times, (creating, *taking)),)
    s.introduce(thing, name)
    return (creating, *taking)


@form("effect", "destroy {others} | {others} is destroyed", example="destroy Ticket 3")
def destroy(s: Scope, others: Forest) -> Effects:
    typed = s.phrase(others, THINGS)
    return (e.Destroy(typed.node),) if one(typed.type).name not in KINDS else s.refuse("not made", typed.type.name)


# The rest


@form("effect", "(announce | the speaker announces) {phrase}", example='announce "Hello"')
def announce(s: Scope, phrase: Forest) -> Effects:
    return (e.Announce(s.node(phrase, TEXT)),)


@form("effect", "(tell | the speaker tells) {others} {phrase}", example='tell Bob "Hello"')
def tell(s: Scope, others: Forest, phrase: Forest) -> Effects:
    who = s.subject(others, PLAYERS)
    with s.having(members=s.members):
        s.concerning(who)
        return (e.Tell(who.node, s.node(phrase, TEXT)),)


@form("effect", "elect [the | a [new]] {quality}", example="elect the Chair")
def elect(s: Scope, quality: Words) -> Effects:
    return (e.Elect(office(s, quality)),)


@form("effect", "elect {operand}", example="elect each vacant office", cost=2)
def elect_described(s: Scope, operand: Forest) -> Effects:
    return (e.Elect("", s.node(operand, many(Type("office")))),)


@form("effect", "{others} becomes vacant | vacate {others}", example="the office of Chair becomes vacant")
def vacate(s: Scope, others: Forest) -> Effects:
    return (e.Set(p.Property("office", "holder", s.node(others, many(Type("office")))), p.NOBODY),)


@form("effect", "[the] {quality} becomes vacant | vacate [the] {quality}", example="the Chair becomes vacant")
def vacate_named(s: Scope, quality: Words) -> Effects:
    return (e.Set(p.Property("office", "holder", p.Named("office", office(s, quality))), p.NOBODY),)


@form("effect", "transmute {others} [to immutable] | enact a rule reading {text:operand}", example="transmute Rule 118")
def changes_a_rule(s: Scope, others: Forest | None = None, text: Forest | None = None) -> Effects:
    """A proposal has its own reader for those that it makes at once, which also counts them."""
    if THIS_PROPOSAL in s.given and not s.delayed:
        s.refuse("in a proposal")
    if text:
        return (e.Do(p.Act("enact", None, (s.node(text, TEXT),))),)
    return (e.Do(p.Act("transmute", None, (s.node(cast(Forest, others), many(RULE)),))),)


@form("effect", "nothing happens | do nothing", example="nothing happens")
def nothing_happens(s: Scope) -> Effects:
    return ()


@form(
    "effect",
    "(it | the action) fails word=(if|unless) {condition:simple}",
    example="the action fails unless Bob is rich",
)
def fails(s: Scope, word: str, condition: Forest) -> Effects:
    return (e.Require(negated(tested(s, word, condition))),)
