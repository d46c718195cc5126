"""Verbs with their arguments, which are read alike in an event, a question to the history, a bar and an effect."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from nomicbot.english import inflection
from nomicbot.english.parser import Parser
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language.built_in import LASTING
from nomicbot.meaning.language.phrases import LENGTH, NUMBER, PLAYERS, TEXT, TIME, Act, Phrase, Select, Type
from nomicbot.meaning.language.sentences import Parameter, Verb
from nomicbot.readers.rules.forms.names import asset_of
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import GRAMMAR, Forest, Tree, Unfit, class_of, form, includes
from nomicbot.readers.rules.typed import GAME, SPEAKER, THINGS, Typed, fits, is_thing, many
from nomicbot.readers.rules.variables import substituted
from nomicbot.readers.rules.wordings import OWN_VERBS, QUALITY, Place, Wording, Words, plain

Purpose = Literal["effect", "event", "history", "bar", "duty"]
Slots = tuple[tuple[int, Forest | None], ...]
"""The arguments that are given, by their places. None is the one that is spoken of elsewhere, as in a passive."""
_TEXT_INSTEAD = ("submit", "invoke")


class Use(NamedTuple):
    """How a verb is being used. In `gains or loses points`, the first verb `borrows` from the last."""

    purpose: Purpose
    subject: Typed | None = None
    gap: Typed | None = None
    borrows: Forest | None = None


def _slots(
    parser: Parser, wording: Wording, places: tuple[Place, ...], at: int, gap: bool
) -> Iterator[tuple[int, Slots]]:
    if not places:
        if not gap and (end := _after(parser, at, wording.ending)) is not None:
            yield end, ()
        return
    (before, index), rest = places[0], places[1:]
    if (start := _after(parser, at, before)) is not None:
        if gap and index != QUALITY:
            yield from ((end, ((index, None), *more)) for end, more in _slots(parser, wording, rest, start, False))
        for after, forest in parser.read(_part(wording.verb, index), start):
            yield from ((end, ((index, forest), *more)) for end, more in _slots(parser, wording, rest, after, gap))
    if index != QUALITY:
        yield from _slots(parser, wording, rest, at, gap)
        if wording.ending and not rest and not gap:
            yield at, ()


def _after(parser: Parser, at: int, words: Words) -> int | None:
    if plain(parser.words[at : at + len(words)]) == words:
        return at + len(words)
    if parser.explaining:
        parser.expect(at, words=(" ".join(words),))
    return None


def _part(verb: Verb, index: int) -> str:
    if index == QUALITY:
        return "standing"
    parameter = verb.parameters[index]
    if parameter.type == NUMBER and (verb.about == "asset" or (parameter.asset and verb.key not in OWN_VERBS)):
        return "sum of money"
    if verb.key in _TEXT_INSTEAD:
        return "operand"
    return "object" if is_thing(parameter.type) else "plain argument"


def _verbs(part: str, tense: str, *, gap: bool = False) -> None:
    @GRAMMAR.terminal(part, first_words=[class_of("verb")])
    def read(parser: Parser, at: int) -> Iterator[tuple[int, Forest]]:
        word = parser.words[at]
        for wording in parser.context.lexicon.verbs(word):
            first = wording.words[0]
            present = word in (first, inflection.third_person(first))
            if not {"plain": word == first, "present": present, "past": word in inflection.past_forms(first)}[tense]:
                continue
            if (start := _after(parser, at + 1, wording.words[1:])) is None:
                continue
            for end, slots in _slots(parser, wording, wording.places, start, gap):
                skipped = [index for index, _ in slots] != [place.at for place in wording.places[: len(slots)]]
                tree = Tree(_act, {"verb": wording.verb, "slots": slots}, wording.cost + skipped)
                yield end, parser.context.add(part, parser.span(at, end), tree)


_verbs("bare verb", "plain")
_verbs("verb", "present")
_verbs("past verb", "past")
_verbs("passive", "past", gap=True)


def _act(s: Scope, use: Use, verb: Verb, slots: Slots) -> Act:
    if not slots and use.borrows and verb.parameters:
        for tree in use.borrows.trees:
            if isinstance(tree, Tree) and 0 < len(tree.parts["slots"]) <= len(verb.parameters):
                try:
                    _act(s.copy(), use._replace(borrows=None), verb, tree.parts["slots"])
                except Unfit:
                    continue
                slots = tree.parts["slots"]
                break
    _check_use(s, use, verb)
    subject = use.subject if use.subject not in (SPEAKER, GAME) else None
    arguments: list[Phrase | None] = [None] * len(verb.parameters)
    about, members = "", s.members
    for index, forest in slots:
        if index == QUALITY:
            assert forest
            about = s.read(forest, use)
            continue
        typed = _argument(s, use, verb, verb.parameters[index], forest)
        arguments[index] = typed.node
        if verb.about == "asset" and "currency" in (typed.type.name, subject and subject.type.name):
            s.refuse("wrong type", "a currency", "a player or a thing")
        if typed.type == NUMBER and verb.about == "asset":
            about = s.asset = typed.asset
        if use.purpose == "effect" and not verb.parameters[index].type.many:
            s.concerning(typed)
    s.members = members
    if use.purpose == "effect":
        _check_effect(s, verb, subject, arguments)
    elif verb.key in LASTING and arguments[-1]:
        s.refuse("no length")
    elif any(isinstance(each, p.Sum) for each in arguments):
        s.refuse("no such sum")
    while arguments and arguments[-1] is None:
        arguments.pop()
    return related(s, Act(verb.key, subject.node if subject else None, tuple(arguments), about))


def related(s: Scope, act: Act) -> Act:
    """`the author of a proposal votes on it` is `a player votes on a proposal whose author is em`."""
    for thing in p.walk(act.subject) if s.loose else ():
        if (
            isinstance(thing, Select)
            and thing.variable in s.loose
            and (it := p.Variable(thing.variable)) in act.arguments
        ):
            assert act.subject
            held = act.subject if isinstance(act.subject, Select) and act.subject.among else None
            doer = Select(held.variable if held else s.variable("doer"), "player")
            whose = substituted(held.among if held and held.among else act.subject, thing, it)
            taken = replace(thing, where=(*thing.where, p.Among(whose, p.Variable(doer.variable))))
            s.loose -= {thing.variable}
            return replace(act, subject=doer, arguments=tuple(taken if each == it else each for each in act.arguments))
    return act


def each_owner(s: Scope, typed: Typed, forest: Forest) -> Select | None:
    """The Plots of `the owner of each Plot`."""
    node = typed.node
    while isinstance(node, p.Property):
        node = node.of
    distributes = (
        node is not typed.node and is_thing(typed.type) and re.search(r"\b(each|every)\b", s.written(forest), re.I)
    )
    return node if distributes and isinstance(node, Select) else None


def _check_use(s: Scope, use: Use, verb: Verb) -> None:
    allowed = {"effect": verb.effect, "bar": verb.barrable}.get(use.purpose, verb.event)
    if not allowed and (use.purpose, verb.key) == ("bar", "reject"):
        s.refuse("barred rejection")
    if not allowed:
        s.refuse(f"not for {'event' if use.purpose in ('history', 'duty') else use.purpose}", verb.words)
    if verb.key == "end":
        if use.subject not in (GAME, None):
            s.refuse("wrong doer", verb.words, "the game")
    elif use.subject == GAME or (use.subject == SPEAKER and verb.subject and verb.key in OWN_VERBS):
        s.refuse("wrong doer", verb.words, "a player")
    elif use.subject and use.subject != SPEAKER:
        if not verb.subject:
            cause = "an order" if use.purpose == "effect" else "wrong doer" if verb.barrable else "no agent"
            s.refuse(cause, verb.words, "the Speaker")
        doer = use.subject.type
        if verb.key not in OWN_VERBS and is_thing(doer) and doer.name not in ("player", "thing"):
            s.refuse("thing acting", verb.words, s.called(doer))
        s.fitted(use.subject, THINGS if verb.subject == "thing" else PLAYERS)


def _check_effect(s: Scope, verb: Verb, subject: Typed | None, arguments: list[Phrase | None]) -> None:
    for parameter, argument in zip(verb.parameters, arguments, strict=True):
        if argument is None and not (verb.key in LASTING and parameter is verb.parameters[-1]):
            wanted = f"some {parameter.asset or 'points'}" if parameter.asset or verb.about else ""
            wanted = wanted if wanted and parameter.type == NUMBER else s.called(parameter.type)
            s.cost += 1
            s.refuse("no argument", verb.words, wanted)
    if not subject and verb.subject and verb.key in OWN_VERBS and verb.key != "withdraw":
        s.cost += 3
        s.refuse("no doer", verb.words)


def _argument(s: Scope, use: Use, verb: Verb, parameter: Parameter, forest: Forest | None) -> Typed:
    if use.purpose == "effect" and verb.key in _TEXT_INSTEAD and forest:
        return s.read(forest, check=_its_text)  # type: ignore[no-any-return]
    wanted = many(parameter.type) if is_thing(parameter.type) else parameter.type
    if forest is None:
        assert use.gap
        if use.purpose == "effect" and not is_thing(wanted):
            s.refuse("wrong type", s.called(use.gap.type), s.called(wanted))
        if not fits(use.gap.type, wanted):
            s.refuse("wrong object", s.called(parameter.type), s.called(use.gap.type))
        return use.gap
    if verb.key in LASTING and wanted == LENGTH and s.shared.text[: forest.span.start].rstrip().endswith("until"):
        return Typed(p.Arithmetic("minus", s.node(forest, TIME), p.Clock("now")), LENGTH)
    member = s.members[-1].typed.node if s.members else None
    if (
        s.written(forest).lower() in ("em", "them", "that player")
        and use.subject
        and member == p.Variable(getattr(use.subject.node, "variable", ""))
    ):
        # In `each Monk pays em 1 point`, no Monk is meant to pay emself.
        with s.outside():
            return s.phrase(forest, wanted)
    with s.having(matching=use.purpose != "effect"):
        typed = s.phrase(forest, wanted, keep="a" if s.matching else "")
    if use.purpose == "effect" and not parameter.type.many and each_owner(s, typed, forest):
        s.refuse("for each", at=forest)
    if typed.determiner == "each" and use.purpose in ("event", "duty"):
        s.refuse("each in event", at=forest)
    if parameter.asset and verb.key not in OWN_VERBS and typed.asset != parameter.asset:
        s.refuse("wrong type", typed.asset, parameter.asset, at=forest)
    return typed


def _its_text(s: Scope, typed: Typed) -> Typed:
    """What is submitted or invoked by an effect does not exist yet, so only its words can be given."""
    match typed.node:
        case Select(where=(p.Compare(p.Property(_, "text" | "statement"), "=", text),)) if typed.determiner == "a":
            return Typed(text, TEXT)
    return typed if typed.type == TEXT else s.refuse("no words")


@form("standing", "[a | the] {quality}", example="a Monk")
def standing(s: Scope, use: Use, quality: Words) -> str:
    kind = use.subject.type.name if use.subject else "player"
    name = s.lexicon.quality(kind, quality) or s.refuse("no quality", s.called(Type(kind)))
    if use.purpose in ("effect", "bar") and name.sort != "status":
        s.refuse("no status", name.name)
    return name.name


# Arguments that stand for whatever is given


def anything(s: Scope, type_: Type, label: Forest | None = None, asset: str = "") -> Typed:
    if not s.matching:
        s.cost += 2
        s.refuse("how much" if type_ == NUMBER else "which")
    name = s.read(label) if label else ""
    found = Select(s.variable(name=name), type_.name)
    s.introduce(Typed(p.Variable(found.variable), type_, asset), name, weak=True)
    return Typed(found, type_, asset)


@form("any value", "(a | any) number [{label}] | text=([some | any] text) [{label}]", example="a number (the batch)")
def any_value(s: Scope, label: Forest | None = None, text: str = "") -> Typed:
    return anything(s, TEXT if text else NUMBER, label)


@form("any value", "a number from {low:atom} to {high:atom} [{label}]", example="a number from 1 to 9 (the guess)")
def number_in_range(s: Scope, low: Forest, high: Forest, label: Forest | None = None) -> Typed:
    ends = s.node(low, NUMBER), s.node(high, NUMBER)
    typed = anything(s, NUMBER, label)
    assert isinstance(typed.node, Select)
    it = p.Variable(typed.node.variable)
    return typed._replace(node=replace(typed.node, where=(p.Compare(it, ">=", ends[0]), p.Compare(it, "<=", ends[1]))))


@form("any money", "[some | any | a number of] {currency} [{label}]", example="some points (the offer)")
def any_money(s: Scope, currency: Words, label: Forest | None = None) -> Typed:
    return anything(s, NUMBER, label, asset_of(s, currency))


@form("sum of money", "{comparison} {sum} {currency} [{label}]", example="at least 5 points")
def bounded_money(
    s: Scope, comparison: p.Comparison, sum: Forest, currency: Words, label: Forest | None = None
) -> Typed:
    bound = s.node(sum, NUMBER)
    typed = anything(s, NUMBER, label, asset_of(s, currency))
    assert isinstance(typed.node, Select)
    test = p.Compare(p.Variable(typed.node.variable), comparison, bound)
    return typed._replace(node=replace(typed.node, where=(test,)))


@form("sum of money", "{money}", example="5 points")
def exact_money(s: Scope, money: Forest) -> Typed:
    matching = s.matching
    with s.having(matching=False):
        typed: Typed = s.read(money)
    if matching and s.written().lower().split()[0] in ("a", "an") and typed.node == p.Number(1):
        # Whoever gains 2 Hats gains a Hat.
        return anything(s, NUMBER, asset=typed.asset)
    return typed


for _name, _pattern, _meaning in (
    ("at_least", "at least | no less|fewer than | greater|more than or equal to", ">="),
    ("at_most", "at most | no more|greater than | less|fewer than or equal to | up to", "<="),
    ("more_than", "more|greater|higher|larger|longer|later than | over | above", ">"),
    ("less_than", "less|fewer|lower|smaller|shorter|earlier than | under | below", "<"),
    ("exactly", "exactly | equal to", "="),
):
    _example = " ".join(word.split("|")[0] for word in _pattern.split(" | ")[0].split())
    GRAMMAR.add("comparison", _name, _pattern, _meaning, example=_example)


@form("speaker or game", "the speaker", example="the Speaker")
def the_speaker(s: Scope) -> Typed:
    return SPEAKER


@form("speaker or game", "the game", example="the game")
def the_game(s: Scope) -> Typed:
    return GAME


includes("doer", "others", example="Bob")
includes("doer", "speaker or game", example="the Speaker")
includes("object", "others", example="Bob")
includes("plain argument", "sum", example="3")
includes("plain argument", "any value", example="a number")
includes("sum of money", "any money", example="points")
