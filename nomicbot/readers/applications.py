"""Reads what an application asks for: changes to the rules, or effects of the rule language with any new names."""

import re
from collections.abc import Iterator
from itertools import count

from nomicbot.english.inflection import plural, singular
from nomicbot.meaning.applications import Applied
from nomicbot.meaning.changes import Change, model, orders
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.language import built_in
from nomicbot.meaning.language.phrases import Select
from nomicbot.meaning.language.sentences import SPEAKING, Action, Compiled, Fault, OneOff, Refused, declared_verb
from nomicbot.meaning.language.vocabulary import Vocabulary, declared
from nomicbot.readers.proposals import read_changes
from nomicbot.readers.rules import compile_effects, compile_rule, variables
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.saying.restating import restate

_MOST_TRIES = 100
_I = re.compile(r"\Ai (?:hereby |now )?", re.IGNORECASE)
_IT_WORKS = re.compile(r"\A(?:it|this rule|the rule)(?= (?:also )?works\b)", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]\w*(?:(?<=\w)\s+(?-i:[A-Z])\w+)*")
_OWN = {word.casefold() for name in built_in.NAMES for word in (name.name, name.other)}
"""No slip for one of these, such as "Height" for "weight", could be set or given."""
_TYPES = ("a number", "some text", "a player", "a time", "a list of players")


def read_application(under: str, text: str, vocabulary: Vocabulary) -> Applied:
    if changes := _rule_changes(_IT_WORKS.sub(under, _I.sub("", text))):
        return Applied(changes)
    text = re.sub(r"\A(i) (?:hereby|now) ", r"\1 ", text, flags=re.IGNORECASE)
    found = _with_new_names(text, vocabulary, Compiled(), count())
    if isinstance(found, Fault):
        return Applied(fault=found.cause)
    effects, coined = found
    names = vocabulary.adding(name for sentence in coined.sentences for name in declared(sentence))
    return Applied([], effects, coined.sentences, coined.says, _as_action(effects, names))


def _as_action(effects: OneOff, names: Vocabulary) -> str:
    actor, verb = Select("_actor", "player"), declared_verb("claim")
    action = variables.tidy(Action(verb, actor, effects=variables.renamed(effects.effects, {SPEAKING: actor.variable})))
    said = restate(action, Lexicon(names.adding(declared(action))))
    return said.words if said else ""


def _rule_changes(text: str) -> list[Change]:
    """Nothing, unless that is all that the text holds."""
    changes = read_changes(text[:1].upper() + text[1:])
    return changes if all(_is_rule_change(leaf.action) for leaf in leaves(changes)) else []


def _is_rule_change(action: object) -> bool:
    if isinstance(action, model.Perform):
        return isinstance(action.order, orders.Mechanics)
    return isinstance(action, model.RuleAction | model.Enact)


def _with_new_names(
    text: str, vocabulary: Vocabulary, coined: Compiled, tries: Iterator[int]
) -> tuple[OneOff, Compiled] | Fault:
    """Each declaration that a new name could have is tried, and the checker decides which fits its use."""
    compiled = compile_effects(text, vocabulary, proposal=False)
    if not isinstance(compiled, Refused):
        return compiled, coined
    fault = compiled.faults[0]
    known = {
        word.casefold(): word for it in vocabulary.names.values() if it.sort != "verb" for word in (it.name, it.other)
    }
    known |= {player.casefold(): player for player in vocabulary.players}
    if not (written := _NAME.match(text, fault.start)) or (name := " ".join(written[0].split())).casefold() in known:
        return fault
    for declaration in _declarations(name, after_the=text[: fault.start].casefold().split()[-1:] == ["the"]):
        if next(tries) >= _MOST_TRIES or isinstance(new := compile_rule(declaration, vocabulary), Refused):
            continue
        wider = vocabulary.adding(each for sentence in new.sentences for each in declared(sentence))
        both = Compiled(coined.sentences + new.sentences, (*coined.says, declaration))
        if isinstance(found := _with_new_names(text, wider, both, tries), Fault):
            continue
        forms = {name.casefold(), singular(name).casefold()}
        if near := next(
            (known[word] for word in sorted(known.keys() - _OWN) for it in forms if _one_letter_apart(it, word)), None
        ):
            return Fault(text, f'"{name}" is one letter from "{near}", so it is not clear whether it is a new name.')
        return found
    return fault


def _declarations(name: str, after_the: bool) -> Iterator[str]:
    one = singular(name)
    currency = f"{name if one != name else plural(name)} are a currency."
    properties = [f"Each player has a {name}, which is {type_}." for type_ in _TYPES]
    yield from [currency, *properties] if one != name else [*properties, currency]
    yield from (f"{one} is a status.", f"A {one} is a kind of thing.")
    if after_the:
        yield from (f"The {name} is {type_}." for type_ in (*_TYPES, "a thing"))
        yield f"The {name} is a player, at first nobody."


def _one_letter_apart(one: str, other: str) -> bool:
    """One is changed, added or left out, or two are swapped."""
    start = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if start is None:
        return bool(other) and abs(len(one) - len(other)) == 1
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
