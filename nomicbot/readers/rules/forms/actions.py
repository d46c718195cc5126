"""Actions and routines, which declare verbs."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from nomicbot.english import inflection
from nomicbot.english.grammar import Span
from nomicbot.english.parser import Parser
from nomicbot.english.tokens import QUOTATION
from nomicbot.english.word_classes import WORD_CLASSES
from nomicbot.meaning.language import phrases as p
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.built_in import LASTING, YIELDING_VERBS
from nomicbot.meaning.language.effects import Do
from nomicbot.meaning.language.phrases import PLAYER, PLAYERS, Select
from nomicbot.meaning.language.sentences import Parameter, Verb
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.forms.acts import related
from nomicbot.readers.rules.forms.declarations import Sentences
from nomicbot.readers.rules.forms.effects import Effects
from nomicbot.readers.rules.forms.names import ANY
from nomicbot.readers.rules.forms.terms import Terms
from nomicbot.readers.rules.forms.words import New
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.scope import Scope
from nomicbot.readers.rules.trees import GRAMMAR, SKIPPED, Forest, Unfit, form, includes
from nomicbot.readers.rules.typed import Typed, is_thing, many
from nomicbot.readers.rules.wordings import GIVING_UP, OWN_VERBS, own_wordings, plain, split_preposition, words_of

MOST_VERB_WORDS = 8
_TERM = re.compile(
    r"(once|twice|secretly|if|unless|only|without|within|or|and|when|whenever|while|provided|per|at most|up to"
    r"|by (paying|spending|announcement|a vote)|with the consent|with (\S+ )?support"
    r"|with (\S+ \S+ )?notice|by a \S+ (to \S+ )?vote|\S+ times)( |$)"
)
_CLAUSE = re.compile(r"(who|whom|whose|that|which|where|other than|except|is|are|has)( |$)")
_GRANTED = ("withdraw", "win")
"""Those of the game's own verbs for players that no shipped rule lets a player announce."""
_AFTER_NOUN = re.compile(r" (?:\(|(?:who|whose|that|which|other than|except|in|with|owned)\b)")
_WORD = re.compile(r"[^\W_]+(?:[-'\u2019][^\W_]+)*")
_BARE_NOUN = re.compile(r"an? (.*)", re.IGNORECASE)
_THE_SAME = re.compile(r" (it|that .*)$")
_NO_VERB = frozenset({"be", "not", "never", "no", "also", "the", "a", "an", "each", "all", "always", "still", "then"})
_ADVERB = re.compile(r"\w{3,}(?<![pfl])ly|\w{3,}ally")
_NEEDS_EFFECTS = frozenset({
    *WORD_CLASSES["give"], *WORD_CLASSES["gain"], "spend", "buy", "sell", "trade", "exchange", "do", "become",
    "make", "have", "resign", "abdicate",
    *(wording.words[0] for wording in own_wordings() if wording.verb.key != "withdraw"),
})  # fmt: skip


def _argument_at(parser: Parser, at: int) -> bool:
    words, lexicon = parser.words, parser.context.lexicon
    word = plain([words[at]])[0]
    if words[at : at + 2] == ["one", "of"]:
        return bool(parser.read("options", at))
    if word not in ("a", "another", "some", "any", "eir"):
        return False
    at += 1 + (words[at + 1] == "own")
    if word != "eir" and words[at] in ("number", "text"):
        return True
    if word in ("some", "any") and parser.read("currency", at):
        return True
    if word == "eir" and any(lexicon.property("player", name) for _, name in parser.read("property", at)):
        return False
    ends = [end for end, _ in parser.read("noun", at)]
    if not ends or (word == "eir" and words[max(ends) - 1].endswith("s")):
        return False
    # In `can buy a Ticket: create a Ticket`, there is no Ticket yet for the player to name.
    noun, rest = " ".join(words[at : max(ends)]), " ".join(words[max(ends) :])
    made = re.search(rf"\bcreate an? (new )?{re.escape(noun)}\b", rest)
    used = (
        re.search(rf"\b(it|its|(that|the) {re.escape(noun)})\b|^(\(|who|that|which)", rest[: made.start()])
        if made
        else None
    )
    return not made or bool(used)


@GRAMMAR.terminal("verb words")
def _verb_words(parser: Parser, at: int) -> Iterator[tuple[int, New]]:
    """All the words up to an argument, a term or a mark."""
    words, end = parser.words, at
    if words[at] == "not":
        return
    while (words[end][:1].isalnum() or (end > at and words[end] in ("-", "'s"))) and end - at <= MOST_VERB_WORDS:
        following = " ".join(words[end : end + 6])
        if _TERM.match(following) or _CLAUSE.match(following) or _argument_at(parser, end):
            break
        end += 1
    if 0 < end - at <= MOST_VERB_WORDS:
        yield end, New(" ".join(parser.written(at, end).split()), parser.span(at, end))


@GRAMMAR.terminal("quoted verb", first_words=[QUOTATION])
def _quoted_verb(parser: Parser, at: int) -> Iterator[tuple[int, New]]:
    """In `can "draw a Card"` every word is the verb's own, so a player names no Card."""
    words = parser.written(at, at + 1)[1:-1].split() if parser.words[at] == QUOTATION else []
    if 0 < len(words) <= MOST_VERB_WORDS and words[0] != "I" and all(map(_WORD.fullmatch, words)):
        yield at + 1, New(" ".join(words), parser.span(at, at + 1))


@GRAMMAR.terminal("later doing")
def _later_doing(parser: Parser, at: int) -> Iterator[tuple[int, Any]]:
    if not parser.context.heading:
        yield from parser.read("doing", at)
        return
    rest = " ".join(parser.words[at:]).removeprefix(", ")
    if rest.startswith(("or ", "and ")):
        return
    if (parser.words[at] in ",:" or _TERM.match(rest)) and (
        ":" in parser.words[at:] or "only" not in parser.words[at:]
    ):
        yield parser.end, SKIPPED


class Argument(NamedTuple):
    parameter: Parameter
    select: Select


includes("argument", "any value", example="a number")
includes("argument", "operand", example="a Ticket")


@form("argument", "&(some | any | a number) {money:any money}", example="some points (the offer)")
def some_money(s: Scope, money: Forest) -> Typed:
    return cast(Typed, s.read(money))


@form("argument", "{options} [{label}]", example="one of rock and paper (the throw)")
def one_option(s: Scope, options: Forest, label: Forest | None = None) -> Typed:
    type_, name = s.read(options), s.read(label) if label else ""
    found = Select(s.variable(name=name), "option")
    s.introduce(Typed(p.Variable(found.variable), type_), name, weak=True)
    return Typed(found, type_)


@GRAMMAR.terminal("at argument")
def _at_argument(parser: Parser, at: int) -> Iterator[tuple[int, bool]]:
    if _argument_at(parser, at):
        yield at, True


@form("parameter", "[{before:verb words} | joint=and] <at argument> {argument}", example="to a Place (the goal)")
def parameter(s: Scope, argument: Forest, before: New | None = None, joint: str = "") -> Argument:
    if before:
        # Words that can be a clause about the argument before are one.
        s.cost += 3 * (" " in before.text)
        _mentioned(s, before)
    with s.having(matching=True):
        typed = s.phrase(argument, keep="a")
    if not isinstance(typed.node, Select) or typed.node.random:
        s.refuse("no parameter", at=argument)
    if is_thing(typed.type) and _is_plural(s, argument):
        group = Typed(p.Variable(typed.node.variable), many(typed.type), several=True)
        s.referents = tuple(
            each._replace(typed=group, weak=True) if each.typed.node == group.node else each for each in s.referents
        )
        return Argument(Parameter(group.type, before.text if before else joint), typed.node)
    return Argument(Parameter(typed.type, before.text if before else joint, typed.asset), typed.node)


def _is_plural(s: Scope, argument: Forest) -> bool:
    """`some Tickets` and `some rich Monks` are several, in an order that the player gives."""
    row = words_of(_AFTER_NOUN.split(s.written(argument))[0])
    nouns = (name for sort in ("kind", "quality") for at in range(len(row)) for name in s.lexicon.names(sort, row[at:]))
    return row[0] in ("some", "any") and any(row[-1] != words_of(name.name)[-1] for name in nouns)


def _mentioned(s: Scope, words: New) -> None:
    """In `can rob the Bank`, the Bank is part of the verb, and can still be what `it` means."""
    row = words_of(words.text)
    for at in range(len(row)):
        for name in (s.lexicon.names("thing", found)[0] for found in s.lexicon.spelt("thing", row, at)):
            s.described(Typed(p.Named(name.kind, name.name), p.Type(name.kind)), weak=True)


_SIGNATURE = (
    "({words:verb words} | {words:quoted verb}) [{parameters:parameter}+ [{ending:verb words} | {ending:quoted verb}]]"
)


def _signature(
    s: Scope, words: New, parameters: tuple[Forest, ...], ending: New | None
) -> tuple[Verb, tuple[Select, ...]]:
    row = words.text.split()
    empty = row[0].lower() == "have" and ":" not in s.written()
    if empty or row[0].lower() in _NO_VERB or _ADVERB.fullmatch(row[0]) or not row[0][0].isalpha():
        s.cost += 5
        raise Unfit("no verb", words.span)
    _mentioned(s, words)
    found: list[Argument] = [s.read(each) for each in parameters]
    taken = [each.parameter for each in found]
    if taken and not taken[0].preposition:
        row, before = split_preposition(row)
        taken[0] = replace(taken[0], preposition=" ".join(before).lower())
    if ending:
        s.cost += 3
        _mentioned(s, ending)
    verb = core.declared_verb(" ".join([row[0].lower(), *row[1:]]), tuple(taken), ending.text if ending else "")
    return verb, tuple(each.select for each in found)


def _own(verb: Verb, *, bare: bool = False) -> Verb | None:
    """The game's own verb that this one repeats, perhaps without all its arguments. A `bare` one has no effects."""
    said = plain(words_of(" ".join([verb.words, *(each.preposition for each in verb.parameters)])))
    if said == ("end", "the", "game"):
        return OWN_VERBS["end"]
    for wording in own_wordings():
        places = wording.places[: len(verb.parameters)]
        types = [wording.verb.parameters[place.at].type.name for place in places if place.at >= 0]
        same = (*wording.words, *(word for place in places for word in place.before)) == said
        if (
            same
            and types == [each.type.name for each in verb.parameters]
            and not (wording.verb.subject == "thing" and places)
        ):
            yields = wording.verb.key in YIELDING_VERBS
            return wording.verb if wording.cost == yields and (bare or not yields) else None
    return None


def _heard_of(s: Scope, verb: Verb) -> bool:
    """Whether another sentence of the rule speaks of it, and so can give a point to a verb that has no effects."""
    first, *rest = verb.words.split()
    forms = "|".join(map(re.escape, {inflection.third_person(first), *inflection.past_forms(first), f"must {first}"}))
    others = " ".join(f"{s.shared.text[: s.span.start]} {s.shared.text[s.span.end :]}".split())
    return bool(re.search(rf"\b(?:{forms})\b ?{re.escape(' '.join(rest))}", others, re.IGNORECASE))


def _is_a_pastime(row: tuple[str, ...]) -> bool:
    """In `race a yak` the currency's name is only a noun. In `burn a Yak` it is an amount, which must be lost."""
    return row[1:2] in (("a",), ("an",), ("the",)) and row[0] not in _NEEDS_EFFECTS and row[0] not in GIVING_UP


@form("doing", "[[,] [only] {terms}] [: {effects}]", example=", once per cycle: Bob gains 1 point")
def doing(s: Scope, terms: Forest | None = None, effects: Forest | None = None) -> tuple[Terms, Effects]:
    return s.read(terms) if terms else (), s.read(effects) if effects else ()


@form(
    "new verb",
    f"only=[only] {{who:others}} can [also] {_SIGNATURE} again=[that <kind>] {{rest:later doing}}",
    example="A player can mug another player (the victim), once: the victim pays em 2 points",
)
def action(
    s: Scope,
    only: str,
    who: Forest,
    words: New,
    parameters: tuple[Forest, ...],
    rest: Forest,
    again: str,
    ending: New | None = None,
) -> Sentences:
    bare = ":" not in s.shared.text[words.span.end : s.span.end]
    if bare and (only or s.shared.text[rest.span.start : rest.span.end].lstrip(", ").startswith("only")):
        s.cost += 5
        s.refuse("no effects")
    actor = doer_of(s, who)
    verb, arguments = _signature(s, words, parameters, ending)
    if it := _THE_SAME.search(f"{words.text} {again}".strip()):
        actor, verb, arguments = _about_the_same(
            s, actor, words._replace(text=f"{words.text} {again}"[: it.start()]), arguments
        )
    own = _own(verb, bare=bare)
    if own and own.subject and own.key not in _GRANTED:
        raise Unfit("own verb", words.span, own.words)
    whole = own and len(own.parameters) - (own.key in LASTING) == len(arguments)
    own = own if own and own.effect and whole and not ending else None
    row = words_of(f"{words.text} {ending.text if ending else ''}")
    counted = any(word.isdecimal() or any(s.lexicon.spelt("currency", row, at)) for at, word in enumerate(row))
    if counted and " by paying " in s.written() and _is_a_pastime(row):
        counted = not _heard_of(s, verb)
    prose = len(row) > (3 if parameters or "," in s.written() else 2)
    moves = row[0] in (*WORD_CLASSES["give"], "trade") or {p.NUMBER, PLAYER} <= {it.type for it in verb.parameters}
    paid = moves and " by paying " in s.written()
    unclear = (row[0] in _NEEDS_EFFECTS or prose) and not re.search(r' confirms? ["\u201c]', s.written())
    if bare and not own and (counted or (unclear and not paid and not _heard_of(s, verb))):
        raise Unfit("no effects", words.span)
    terms, effects = ((), ()) if rest is SKIPPED else s.read(rest)
    if own and not own.subject and not any(getattr(node, "verb", "") == own.key for node in p.walk(effects)):
        # Whoever can repeal a rule does repeal it, though the effects do not say so.
        effects = (Do(p.Act(own.key, None, tuple(p.Variable(each.variable) for each in arguments))), *effects)
    elif own and own.subject:
        # Granting the game's own verb does it, so to say so again must not do it twice.
        given, doer = tuple(p.Variable(each.variable) for each in arguments), p.Variable(actor.variable)
        effects = tuple(each for each in effects if each not in (Do(p.Act(own.key, it, given)) for it in (doer, None)))
    if not own and any(isinstance(each, Do) and _is_again(each.act, verb, actor, arguments) for each in effects):
        raise Unfit("calls itself", words.span, verb.words)
    found = core.Action(own if own and own.subject else verb, actor, arguments, terms, effects)
    if rest is not SKIPPED and is_idle(found, s.lexicon) and (noun := _BARE_NOUN.fullmatch(s.written(parameters[0]))):
        raise Unfit("noun or argument", Span(words.span.start, parameters[0].span.end), verb.words, noun[1])
    return (found,)


def is_idle(action: core.Action, lexicon: Lexicon) -> bool:
    """Whether its object is a thing that effects make, of which it makes no use. The noun may then be only a word."""
    if not (action.arguments and action.effects) or action.verb.parameters[0].preposition:
        return False
    first = action.arguments[0]
    kind = lexicon.vocabulary.find("kind", first.kind)
    used = first.variable in variables.used(action) or variables.is_given(first.variable)
    return bool(kind and kind.made) and not (used or first.where or first.among or action.verb.parameters[0].type.many)


def _is_again(act: p.Act, verb: Verb, actor: Select, arguments: tuple[Select, ...]) -> bool:
    given = tuple(p.Variable(each.variable) for each in arguments)
    return act == p.Act(verb.key, p.Variable(actor.variable), given)


def _about_the_same(
    s: Scope, actor: Select, words: New, others: tuple[Select, ...]
) -> tuple[Select, Verb, tuple[Select, ...]]:
    """`The Judge of a case can decline it` takes the case as its argument."""
    things = [each for each in p.walk(actor.among) if isinstance(each, Select) and each.variable in s.loose]
    if len(things) != 1 or others:
        raise Unfit("no parameter", words.span)
    act = related(s, p.Act("", actor, (p.Variable(things[0].variable),)))
    row, before = split_preposition(words.text.split())
    verb = core.declared_verb(" ".join(row).lower(), (Parameter(p.Type(things[0].kind), " ".join(before)),))
    return cast(Select, act.subject), verb, cast(tuple[Select, ...], act.arguments)


def doer_of(s: Scope, who: Forest) -> Select:
    known = s.referents
    with s.having(matching=True):
        typed = s.phrase(who, PLAYERS, keep=ANY)
    if typed.determiner == "no" or typed.node == p.NOBODY:
        s.cost += 5
        s.refuse("no effects")
    found = s.selection(typed)
    actor = Typed(p.Variable(found.variable), PLAYER)
    new = s.referents[len(known) :]
    s.referents = known
    s.introduce(actor, noun=new[-1].noun if new else "")
    s.referents += tuple(each for each in new if each.name or each.typed.type.name != "player")
    return found


@form(
    "new verb",
    f"to {_SIGNATURE} &: {{rest:later doing}}",
    example="To knight a player: that player gains 3 points",
)
def routine(s: Scope, words: New, parameters: tuple[Forest, ...], rest: Forest, ending: New | None = None) -> Sentences:
    actor = Select(s.variable(), "player")
    s.introduce(Typed(p.Variable(actor.variable), PLAYER))
    verb, arguments = _signature(s, words, parameters, ending)
    if own := _own(verb):
        raise Unfit("own verb", words.span, own.words)
    return (core.Routine(verb, actor, arguments, () if rest is SKIPPED else s.read(rest)[1]),)
