"""Effects. Each production gives a tuple of them."""

from typing import cast

from msgspec.structs import replace

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import KINDS, PROPOSAL
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, TEXT, TIME, Act, Phrase, Select, Type
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.acts import Use
from nomicbot.readers.rules.forms.amounts import amount_for
from nomicbot.readers.rules.forms.descriptions import HIGHEST, LOWEST, rank
from nomicbot.readers.rules.forms.names import office, owned_property
from nomicbot.readers.rules.forms.words import LETTERINGS, New
from nomicbot.readers.rules.logic import negated
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import GRAMMAR, Forest, form, includes
from nomicbot.readers.rules.typed import GAME, NOTHING, SPEAKER, THINGS, Typed, many, one
from nomicbot.readers.rules.wordings import OWN_VERBS, Words

Effects = tuple[Effect, ...]
THEN = "(: | , [then] | then)"

GRAMMAR.add("joint", "joint", "; [and] [then] | [,] and [then] | , [then]", example="; and")
includes("last effect", "effect", example="nothing happens")


@form("effects", "({parts:effect} <joint>)* {parts:last effect}", example="Bob gains 1 point; Carol loses 1 point")
def in_order(s: Scope, parts: tuple[Forest, ...]) -> Effects:
    found: Effects = ()
    for part in parts:
        s.dangling = False
        found += s.read(part)
    return found


@form(
    "last effect",
    "{letters:letter} {items:item} ([<joint> | .] {letters:letter} {items:item})*",
    example="(a) Bob gains 1 point; (b) Carol wins",
)
def lettered(s: Scope, letters: tuple[str, ...], items: tuple[Forest, ...]) -> Effects:
    if not any(letters == each[: len(letters)] for each in LETTERINGS):
        s.cost += 5
        s.refuse("lettering")
    found: Effects = ()
    for item in items:
        found = s.read(item, found)
    s.dangling = False
    return found


@form("item", "{effects}", example="nothing happens")
def item(s: Scope, before: Effects, effects: Forest) -> Effects:
    return (*before, *s.read(effects))


@form("item", "otherwise [:|,] {effects}", example="otherwise: nothing happens")
def otherwise_item(s: Scope, before: Effects, effects: Forest) -> Effects:
    def attach(earlier: Effects) -> Effects:
        last = earlier[-1] if earlier else None
        if not isinstance(last, e.If):
            s.refuse("no if")
        return (
            *earlier[:-1],
            replace(last, otherwise=attach(last.otherwise) if last.otherwise else governed(s, effects)),
        )

    return attach(before)


@form("effect", "'(' {effects} ')'", example="(if Bob is rich: Bob wins)")
def grouped(s: Scope, effects: Forest) -> Effects:
    found: Effects = s.read(effects)
    s.dangling = False
    return found


def governed(s: Scope, effects: Forest) -> Effects:
    with s.enclosed():
        return cast(Effects, s.read(effects))


def tested(s: Scope, word: str, condition: Forest) -> Phrase:
    """What follows `if` or `unless`."""
    return negated(s.read(condition)) if word == "unless" else cast(Phrase, s.read(condition))


@form(
    "last effect",
    f"word=(if|unless) {{condition}} {THEN} {{effects}} [[;|,|.] [and] otherwise|else [:|,] {{otherwise:effects}}]",
    example="if the Pot is odd: Bob wins; otherwise: Carol wins",
)
def if_then(s: Scope, word: str, condition: Forest, effects: Forest, otherwise: Forest | None = None) -> Effects:
    with s.enclosed():
        test = tested(s, word, condition)
        then = governed(s, effects)
        if otherwise and s.dangling:
            s.cost += 5
            s.refuse("no if", at=otherwise)
        other = governed(s, otherwise) if otherwise else ()
    s.dangling = s.dangling or not otherwise
    return (e.If(test, then, other),)


@form("effects", "{effect} [,] word=(if|unless) {condition}", example="Bob gains 1 point if e is rich", cost=1)
def only_if(s: Scope, effect: Forest, word: str, condition: Forest) -> Effects:
    first, *rest = s.read(effect) or s.refuse("if first")
    test = tested(s, word, condition)
    s.dangling = True
    if not set(variables.bound((first, *rest))) & variables.used(test):
        return (e.If(test, (first, *rest)),)
    who = first.act.subject if isinstance(first, e.Do) else None
    if rest or not isinstance(who, Select) or set(variables.bound(first)) & variables.used(test) != {who.variable}:
        s.refuse("if first")
    return (e.ForEach(who, (e.If(test, (e.Do(replace(first.act, subject=p.Variable(who.variable))),)),)),)


@form(
    "last effect",
    f"for &(each | all) {{operand}} [, from the most=({HIGHEST}|{LOWEST}) {{by:operand}}] (:|,) {{effects}}",
    example="for each Monk, from the highest points: e gains 1 point",
)
def for_each(s: Scope, operand: Forest, effects: Forest, most: str = "", by: Forest | None = None) -> Effects:
    with s.enclosed():
        found = s.selection(s.phrase(operand, THINGS, many(TEXT)))
        member = Typed(p.Variable(found.variable), Type(found.kind))
        order = rank(s, member, most, by) if by else None
        with s.enclosed(member):
            return (e.ForEach(found, s.read(effects), order),)


@form("last effect", "after {sum} (:|,) {effects}", example="after 1 day: Bob gains 1 point")
def after(s: Scope, sum: Forest, effects: Forest) -> Effects:
    return (e.After(s.node(sum, LENGTH), governed(s, effects)),)


@form("last effect", "at {sum} : {effects}", example="at now plus 1 day: Bob gains 1 point")
def at_a_time(s: Scope, sum: Forest, effects: Forest) -> Effects:
    return (e.After(until(s, sum), governed(s, effects)),)


def until(s: Scope, time: Forest) -> Phrase:
    return p.Arithmetic("minus", s.node(time, TIME), p.Clock("now"))


@form("last effect", "[repeat] {atom} times : {effects}", example="3 times: Bob gains 1d6 points")
def repeat(s: Scope, atom: Forest, effects: Forest) -> Effects:
    return (e.Repeat(s.node(atom, NUMBER), governed(s, effects)),)


# Verbs


@form(
    "effect",
    "{doer} [each] {verbs:verb} (([,] and | ,) ({verbs:verb} | {verbs:more money}))*",
    example="Bob gains 2 points and loses 1 Hat",
)
def does(s: Scope, doer: Forest, verbs: tuple[Forest, ...]) -> Effects:
    subject = s.subject(doer)
    if subject.type == NOTHING:
        s.refuse("no doer", at=doer)
    found: list[Act] = []
    if len(verbs) > 1 and subject not in (SPEAKER, GAME) and not isinstance(subject.node, p.Variable | p.Named):
        subject = subject._replace(node=s.selection(subject))
    if subject.type.many and not subject.determiner and isinstance(subject.node, p.Listed | p.Value | p.Property):
        subject = subject._replace(node=s.selection(subject), determiner="all")
    for place, verb in enumerate(verbs):
        who = subject
        if place and isinstance(subject.node, Select):
            again = Select(s.variable(f"also{place}"), subject.node.kind, among=p.Variable(subject.node.variable))
            who = subject._replace(node=again)
        with s.having(members=s.members):
            s.concerning(who)
            act = s.read(verb, Use("effect", who))
        if not act.verb:
            earlier = found[-1]
            if earlier.verb not in ("gain", "lose"):
                s.refuse("no doer", "gain", at=verb)
            act = replace(act, verb=earlier.verb)
        found.append(act)
    return tuple(map(e.Do, found))


@form("more money", "{sum} {currency}", example="1 Hat", cost=1)
def more_money(s: Scope, use: Use, sum: Forest, currency: Words) -> Act:
    assert use.subject
    return Act("", use.subject.node, (s.node(sum, NUMBER),), s.lexicon.names("currency", currency)[0].name)


@form("effect", "{verb:bare verb}", example="repeal Rule 118", cost=1)
def command(s: Scope, verb: Forest) -> Effects:
    def own_or_done(scope: Scope, act: Act) -> Act:
        """A routine is done by the sentence's first player, if it has one."""
        if act.verb in OWN_VERBS:
            return act
        scope.cost += 1
        return replace(act, subject=scope.recall(doers[0]).node) if doers else act

    doers = s.candidates(player=True)
    return (e.Do(s.read(verb, Use("effect"), check=own_or_done)),)


@form("effect", "{others} is {passive}", example="Rule 118 is repealed", cost=1)
def is_done_to(s: Scope, others: Forest, passive: Forest) -> Effects:
    act = s.read(passive, Use("effect", gap=s.subject(others)))
    return (e.Do(act),) if act.verb in OWN_VERBS else s.refuse("no doer", s.written(passive))


@form("effect", "[voting on] {others} closes", example="proposal 3 closes")
def closes(s: Scope, others: Forest) -> Effects:
    return (e.Do(Act("close", None, (s.node(others, many(PROPOSAL)),))),)


# Properties, values and lists


def place_of(s: Scope, forest: Forest, *wanted: Type) -> tuple[e.Place, Type]:
    """Something that can be set, and its type. The caller puts `members` back."""

    def settable(scope: Scope, typed: Typed) -> tuple[e.Place, Type]:
        node = typed.node
        if not isinstance(node, p.Property | p.Value | p.Holding):
            scope.cost += 1
            scope.refuse("no place")
        type_ = NUMBER
        if not isinstance(node, p.Holding):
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


@form("effect", "set|reset|change {operand} to {phrase}", example="set the Pot to 3")
@form("effect", "{operand} is set|reset to {phrase}", example="the Pot is set to 3")
@form(
    "effect", "{operand} becomes {phrase} | {phrase:atom} becomes &the {operand}", example="the Pot becomes 3", cost=2
)
def set_to(s: Scope, operand: Forest, phrase: Forest) -> Effects:
    with s.having(members=s.members):
        place, type_ = place_of(s, operand)
        return (e.Set(place, amount_for(s, phrase, type_, getattr(place, "asset", "")).node),)


_CHANGE = "@increase~|@decrease~"


@form(
    "effect",
    f"how=({_CHANGE}) {{operand}} by {{phrase}} | {{operand}} [is] how=({_CHANGE}) by {{phrase}}",
    example="increase the Pot by 3",
)
@form("effect", "how=add {phrase} to {operand} | how=subtract {phrase} from {operand}", example="add 3 to the Pot")
def increase(s: Scope, how: str, operand: Forest, phrase: Forest) -> Effects:
    with s.having(members=s.members):
        place, type_ = place_of(s, operand, NUMBER, LENGTH, TIME)
        by = amount_for(s, phrase, NUMBER if type_ == NUMBER else LENGTH, getattr(place, "asset", "")).node
    return (e.Increase(place, by, not how.startswith(("inc", "rai", "add"))),)


def _list_and_items(s: Scope, items: Forest, operand: Forest) -> tuple[Phrase, e.Place]:
    what = s.phrase(items, THINGS, many(TEXT))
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

_WHOSE = "whose {names:property} is {values:phrase}"


@form(
    "effect",
    f"create (a | {{count:atom}}) [new] {{kind}} [{{label}}] [{_WHOSE} ((, | [,] and) {_WHOSE})*]",
    example="create a Ticket whose owner is Bob",
)
def create(
    s: Scope, kind: Words, names: tuple[Words, ...], values: tuple[Forest, ...], count: Forest | None = None,
    label: Forest | None = None,
) -> Effects:  # fmt: skip
    made = s.lexicon.names("kind", kind)[0].name
    if made in KINDS or any(name.kind == made for name in s.lexicon.names("thing", ("a1",))):
        s.refuse("not made", made)
    times = s.node(count, NUMBER) if count else None
    properties = []
    for words, value in zip(names, values, strict=True):
        owned_property(s.copy(), Typed(p.NOBODY, Type(made)), words)
        found = s.lexicon.property(made, words) or s.refuse("not settable")
        type_ = found.type if found.type and found.settable else s.refuse("not settable")
        properties.append((found.name, amount_for(s, value, type_).node))
    name = s.read(label) if label else ""
    creating = e.Create(s.variable(name=name), made, tuple(properties))
    if times:
        return (e.Repeat(times, (creating,)),)
    s.introduce(Typed(p.Variable(creating.variable), Type(made)), name)
    return (creating,)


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
    who = s.phrase(others, PLAYERS)
    with s.having(members=s.members):
        s.concerning(who)
        return (e.Tell(who.node, s.node(phrase, TEXT)),)


@form("effect", "elect [the | a [new]] {quality}", example="elect the Chair")
def elect(s: Scope, quality: Words) -> Effects:
    return (e.Elect(office(s, quality)),)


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
