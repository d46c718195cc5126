"""Reads what an application asks for: changes to the rules, or effects of the rule language with any new names.

- `clauses` parts the story from the effects, and puts those in the rule language.
- `dealings` reads one clause in which holdings change hands.
- `new_names` compiles the result, and declares what is new in it.
"""

import re
from itertools import count
from typing import cast

from nomicbot.meaning.applications import Applied
from nomicbot.meaning.changes import Change, model, orders
from nomicbot.meaning.changes.applying import leaves
from nomicbot.meaning.language.phrases import Number, Period, Select
from nomicbot.meaning.language.sentences import SPEAKING, Action, Compiled, Fault, Limit, OneOff, declared_verb
from nomicbot.meaning.language.vocabulary import Vocabulary, declared
from nomicbot.meaning.numbers import NUMBER, number
from nomicbot.readers.applications.clauses import Plain, in_plain_words
from nomicbot.readers.applications.dealings import Setting
from nomicbot.readers.applications.new_names import with_new_names
from nomicbot.readers.proposals import read_changes
from nomicbot.readers.rules import compile_effects, variables
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.saying.restating import restate

_I = re.compile(r"\Ai (?:hereby |now )?", re.IGNORECASE)
_IT_WORKS = re.compile(r"\A(?:it|this rule|the rule)(?= (?:also )?works\b)", re.IGNORECASE)
_CALLED = re.compile(r'(\bcreates? an? [^",;.]{1,60}?) (?:called|named) (?=["\u201c])', re.IGNORECASE)
_OFTEN = re.compile(
    rf"\b(?:(?:at most|only|up to|no more than) )?(?:(?P<word>once|twice)|(?P<count>{NUMBER}) times?) "
    r"(?:per|an?|each|every|in each) (?P<period>cycle|day|week|month)\b",
    re.IGNORECASE,
)
_TERMS = re.compile(
    r"\b(?:if|unless|only|when|whenever|while|until|provided|once|twice|times|per|most|least|than|not|cannot|no|first"
    r"|except|(?:each|every|an?) (?:\w+ )?(?:cycle|day|week|month|turn)s?|daily|weekly|whose|with"
    r"|who (?:is|has|owns|holds))\b",
    re.IGNORECASE,
)
_ADVICE = (
    'Say only what changes, as in "I gain 2 Hats", "I pay Bob 1 point", "I become a Monk", "I set my Location to '
    '\u201cTown\u201d" or "I create a Boat whose owner is me". Tell the story in a sentence of its own.'
)
_FOR_AUTHORS = re.compile(r"declare|could come|read on from|slip for|\beffect\b")
"""Advice on the grammar, and on declaring names, is for those who write rules."""


def read_application(under: str, text: str, vocabulary: Vocabulary, rule: str = "") -> Applied:
    if changes := _rule_changes(_IT_WORKS.sub(under, _I.sub("", text))):
        return Applied(changes)
    text = re.sub(r"\A(i) (?:hereby|now) ", r"\1 ", text, flags=re.IGNORECASE)
    text = _CALLED.sub(r"\1 whose name is ", text)
    if isinstance(effects := compile_effects(text, vocabulary, proposal=False), OneOff):
        return Applied([], effects, as_action=_as_action(effects, vocabulary, rule))
    plain = in_plain_words(text, Setting(vocabulary, rule))
    found = with_new_names(plain.effects, vocabulary, count()) if plain.effects else None
    if plain.doubt or not isinstance(found, tuple):
        return Applied(fault=_refusal(under, plain, found))
    effects, coined = found
    names = vocabulary.adding(name for sentence in coined.sentences for name in declared(sentence))
    return Applied([], effects, coined.sentences, coined.says, _as_action(effects, names, rule), ground=plain.story)


def _refusal(under: str, plain: Plain, found: tuple[OneOff, Compiled] | Fault | None) -> str:
    if plain.doubt and plain.likely and isinstance(found, tuple):
        return f"{plain.doubt} If this is what you mean, post it: Under {under}, {plain.effects}"
    if plain.doubt or not isinstance(found, Fault):
        return f"{plain.doubt or 'That tells what was done, but not what changes.'} {_ADVICE}"
    cause = f"The bot cannot follow \u201c{found.words}\u201d." if _FOR_AUTHORS.search(found.cause) else found.cause
    return f"{cause} {_ADVICE}" if found.words else cause


def _as_action(effects: OneOff, names: Vocabulary, rule: str) -> str:
    """Nothing, if the rule has a term that the sentence would leave out."""
    often = _OFTEN.search(rule)
    if _TERMS.search(_OFTEN.sub("", rule, 1)):
        return ""
    limits = []
    if often:
        most = number(often["count"]) if often["count"] else 1 if often["word"].lower() == "once" else 2
        limits.append(Limit(Number(most), cast(Period, often["period"].lower())))
    actor, verb = Select("_actor", "player"), declared_verb("claim")
    done = variables.renamed(effects.effects, {SPEAKING: actor.variable})
    action = variables.tidy(Action(verb, actor, terms=tuple(limits), effects=done))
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
