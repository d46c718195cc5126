"""Effects in order, those that govern others, and verbs as effects. Each production gives a tuple of them."""

import re
from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from nomicbot.meaning.language import effects as e
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import PROPOSAL, YIELDING_VERBS
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, TEXT, TIME, Act, Phrase, Select, Type
from nomicbot.meaning.language.sentences import SPEAKING
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.acts import Use, each_owner
from nomicbot.readers.rules.forms.descriptions import HIGHEST, LOWEST, rank
from nomicbot.readers.rules.forms.names import possessor, speaker_of_the_words
from nomicbot.readers.rules.forms.words import LETTERINGS
from nomicbot.readers.rules.logic import negated
from nomicbot.readers.rules.scope import Referent, Scope
from nomicbot.readers.rules.trees import GRAMMAR, Forest, form, includes
from nomicbot.readers.rules.typed import GAME, NOTHING, SPEAKER, THINGS, Typed, many, one
from nomicbot.readers.rules.wordings import OWN_VERBS

Effects = tuple[Effect, ...]
_FIXED = ("author", "invoker", SPEAKING)
THEN = "(: | , [then] | then)"

GRAMMAR.add("joint", "joint", "; [and] [then] | [,] and [then] | , [then]", example="; and")
includes("last effect", "effect", example="nothing happens")


@form("effects", "({parts:effect} <joint>)* {parts:last effect}", example="Bob gains 1 point; Carol loses 1 point")
def in_order(s: Scope, parts: tuple[Forest, ...]) -> Effects:
    def read() -> Effects:
        found: Effects = ()
        for part in parts:
            s.dangling = False
            found += s.read(part)
        return found

    return _fixing(s, read)


def _fixing(s: Scope, read: Callable[[], Effects]) -> Effects:
    """In `if the Chair is rich: e ceases to be the Chair; e gains 1 point`, the second `e` is still the same player."""
    first = next(iter(s.candidates(player=True)), None)
    node = first.typed.node if first else None
    if (
        not first
        or node is None
        or first.again is not node
        or isinstance(node, p.Named)
        or getattr(node, "name", "") in _FIXED
    ):
        return read()
    variable = p.Variable(s.variable("fixed"))
    fixed = first._replace(typed=first.typed._replace(node=variable))
    s.referents = tuple(fixed if each is first else each for each in s.referents)
    found = read()
    s.referents = tuple(first if each is fixed else each for each in s.referents)
    if len(found) == 1 and not hasattr(found[0], "effects") and not isinstance(found[0], e.If):
        return p.rewrite(found, lambda each: s.again(node) if each == variable else each)
    return (e.Let(variable.name, s.again(node)), *found) if variable in p.walk(found) else found


@form(
    "last effect",
    "{letters:letter} {items:item} ([<joint> | .] {letters:letter} {items:item})*",
    example="(a) Bob gains 1 point; (b) Carol wins",
)
def lettered(s: Scope, letters: tuple[str, ...], items: tuple[Forest, ...]) -> Effects:
    if not any(letters == each[: len(letters)] for each in LETTERINGS):
        s.cost += 5
        s.refuse("lettering")
    # After (h), a last item (i) is the ninth, and no inner list of one.
    s.cost += letters == ("i",)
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
        return _branches(s, tested(s, word, condition), effects, otherwise)


def _branches(s: Scope, test: Phrase, effects: Forest, otherwise: Forest | None) -> Effects:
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


@form(
    "last effect",
    "with a {atom} (% | percent) chance (:|,) {effects} [[;|,|.] otherwise [:|,] {otherwise:effects}]",
    example="with a 70% chance: Bob gains 1 point",
)
def by_chance(s: Scope, atom: Forest, effects: Forest, otherwise: Forest | None = None) -> Effects:
    chance = s.node(atom, NUMBER)
    if isinstance(chance, p.Number) and chance.over != 1:
        s.refuse("no chance", at=atom)
    return _branches(s, p.Compare(p.Dice(1, 100), "<=", chance), effects, otherwise)


@form("last effect", "after {sum} (:|,) {effects}", example="after 1 day: Bob gains 1 point")
def after(s: Scope, sum: Forest, effects: Forest) -> Effects:
    return _later(s, s.node(sum, LENGTH), effects)


@form("last effect", "at {sum} : {effects}", example="at now plus 1 day: Bob gains 1 point")
def at_a_time(s: Scope, sum: Forest, effects: Forest) -> Effects:
    return _later(s, until(s, sum), effects)


def _later(s: Scope, length: Phrase, effects: Forest) -> Effects:
    with s.having(delayed=True):
        return (e.After(length, governed(s, effects)),)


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
    if things := each_owner(s, subject, doer):
        member = Typed(p.Variable(things.variable), Type(things.kind))
        owner = Typed(variables.substituted(subject.node, things, member.node), one(subject.type))
        s.referents = tuple(each for each in s.referents if each.again is not subject.node)
        with s.enclosed(member):
            s.members += (Referent(owner),)
            return (e.ForEach(things, _deeds(s, owner, verbs)),)
    return _deeds(s, subject, verbs)


def _deeds(s: Scope, subject: Typed, verbs: tuple[Forest, ...]) -> Effects:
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
        with s.having(members=s.members, topic=getattr(who.node, "among", None) or who.node):
            s.concerning(who)
            act = s.read(verb, Use("effect", who))
        _check_its(s, who, act, verb)
        if not act.verb:
            earlier = found[-1]
            if earlier.verb not in ("gain", "lose"):
                s.refuse("no doer", "gain", at=verb)
            act = replace(act, verb=earlier.verb)
        found.append(act)
    return _naming_the_new(s, tuple(map(e.Do, found)), verbs[-1])


def _naming_the_new(s: Scope, deeds: Effects, verb: Forest) -> Effects:
    """After `e invokes a case whose statement is ...`, `that case` is the one that it made, if it made one."""
    last = deeds[-1]
    kind = {"invoke": "case", "submit": "proposal"}.get(last.act.verb) if isinstance(last, e.Do) else None
    new = s.latest(lambda each: each.typed.type.name == kind) if kind else None
    if not (kind and new and isinstance(it := new.typed.node, p.Variable)) or f"{kind} whose" not in s.written(verb):
        return deeds
    if not re.match(rf"[^.]*\b(its?|(that|the) {kind})\b", s.shared.text[verb.span.end :]):
        return deeds
    before = e.Let(s.variable("before"), p.Count(Select(s.variable("old"), kind)))
    place = p.Arithmetic("plus", p.Variable(before.variable), p.Number(1))
    return before, *deeds, e.Let(it.name, p.End(Select(s.variable("all"), kind), place=place))


def _check_its(s: Scope, payer: Typed, act: Act, verb: Forest) -> None:
    """In `the Pot pays Bob all its points`, a reader takes them for the Pot's, whatever thing came first."""
    first = next(iter(s.candidates(player=False)), None)
    if not first or act.verb not in ("pay", "lose", "spend") or payer.type.name == "player":
        return
    holders = {node.of for node in p.walk(act.arguments) if isinstance(node, p.Holding)}
    own = {payer.node, s.topic, getattr(payer.node, "among", None), p.Variable(getattr(payer.node, "variable", ""))}
    if first.typed.node in holders - own and "its" in s.written(verb).lower().split():
        s.refuse("its own", s.called(first.typed.type), at=verb)


@form("more money", "{money}", example="1 Hat", cost=1)
def more_money(s: Scope, use: Use, money: Forest) -> Act:
    assert use.subject
    with s.having(asset=""):
        amount = s.read(money)
    return Act("", use.subject.node, (amount.node,), amount.asset)


@form("effect", "{verb:bare verb}", example="repeal Rule 118", cost=1)
def command(s: Scope, verb: Forest) -> Effects:
    def own_or_done(scope: Scope, act: Act) -> Act:
        """A routine is done by the sentence's first player, if it has one."""
        if act.verb in OWN_VERBS:
            scope.cost -= act.verb in YIELDING_VERBS
            return act
        scope.cost += 1
        return replace(act, subject=scope.recall(doers[0]).node) if doers else act

    doers = s.candidates(player=True)
    return (e.Do(s.read(verb, Use("effect"), check=own_or_done)),)


@form("effect", "i {effect}", example="I set the Pot to 3", cost=3)
def in_first_person(s: Scope, effect: Forest) -> Effects:
    speaker_of_the_words(s)
    return cast(Effects, s.read(effect))


@form("effect", "{others} is {passive}", example="Rule 118 is repealed", cost=1)
def is_done_to(s: Scope, others: Forest, passive: Forest) -> Effects:
    act = s.read(passive, Use("effect", gap=s.subject(others)))
    return (e.Do(act),) if act.verb in OWN_VERBS else s.refuse("no doer", s.written(passive))


@form(
    "effect",
    "cancel (word=(eir|my) vote | {voter:atom} 's vote | the vote of {voter:operand}) on {others}",
    example="cancel the vote of Bob on proposal 3",
)
def cancel_vote(s: Scope, others: Forest, word: str = "", voter: Forest | None = None) -> Effects:
    who = s.phrase(voter, PLAYERS) if voter else possessor(s, word, lambda _, typed: typed)
    return (e.Do(Act("retract vote", who.node, (s.node(others, many(PROPOSAL)),))),)


@form("effect", "{atom} spends|spend {money}", example="Bob spends 2 Hats", cost=3)
def spends(s: Scope, atom: Forest, money: Forest) -> Effects:
    """Unlike losing, it fails if e has too few."""
    who, amount = s.phrase(atom, Type("thing")).node, s.read(money)
    if not isinstance(who, p.Variable | p.Named) or not isinstance(amount.node, p.Number | p.Variable):
        s.refuse("no spending")
    enough = p.Compare(p.Holding(amount.asset, who), ">=", amount.node)
    return e.Require(enough), e.Do(Act("lose", who, (amount.node,), amount.asset))


@form(
    "effect",
    "{others} (loses|lose | pays|pay {to:operand}) all [of] (eir | its | my) holdings",
    example="Bob pays the Bank all eir holdings",
)
def forfeits(s: Scope, others: Forest, to: Forest | None = None) -> Effects:
    return (e.Forfeit(s.subject(others, THINGS).node, s.node(to, Type("thing")) if to else None),)


@form("effect", "{verb:bare verb}", example="gain 1 point", cost=3)
def also_mine(s: Scope, verb: Forest) -> Effects:
    """The second verb of `I create a Ticket and gain 1 point`."""
    if p.Variable(SPEAKING) not in (each.again for each in s.referents):
        s.cost += 5
        s.refuse("no doer")
    return (e.Do(s.read(verb, Use("effect", speaker_of_the_words(s)))),)


@form("effect", "[voting on] {others} closes", example="proposal 3 closes")
def closes(s: Scope, others: Forest) -> Effects:
    return (e.Do(Act("close", None, (s.node(others, many(PROPOSAL)),))),)
