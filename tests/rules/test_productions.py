"""Each production reads its own example, which then has a meaning and a restatement in a whole sentence."""

import pytest

from nomicbot.english.parser import Parser
from nomicbot.meaning.language.sentences import Compiled, OneOff
from nomicbot.readers.rules import compile_effects, compile_rule
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.saying.restating import restate
from nomicbot.readers.rules.trees import GRAMMAR, Parse
from tests.rules.game import NAMES, after

LEXICON = Lexicon(NAMES)
PRODUCTIONS = GRAMMAR.all_productions()
_DOING = "When a player (the victim) gains points, if there is a Ticket and there is a proposal: {}."
_PHRASES = [
    _DOING.replace("{}", "let the x be {}"),
    _DOING.replace("{}", "if {} is rich: e prays"),
    "When {} votes on a proposal: Bob prays.",
    "When {} distributes a proposal: Bob prays.",
    "When {} ends: Bob prays.",
    "A proposal is fine if {} is Bob.",
    "The weight of a player is {}.",
    "> Let the x be {}.",
    "> If Bob has voted on {}: Bob prays.",
]
_SUBJECTS = ("Bob", "the Pot", "the Motto", "the Queue", "B2", "Ticket 1", "proposal 1")
# For each part, sentences with a place for it. An example need fit only one. Those after ">" are effects.
FRAMES = {
    "atom, operand, product, sum, choice, phrase, others, several, subject, object, doer": _PHRASES,
    "speaker or game, item of list": _PHRASES,
    "owned": ["> Let the x be Bob's {}."],
    "noun, bare noun, counted": [_DOING.replace("{}", "if there are 2 {}: e prays")],
    "clause, relative": [f"> Let the x be the {kind} {{}}." for kind in ("players", "Squares", "Tickets", "rules")],
    "settable": ["> Create a Ticket whose {} is 1."],
    "label": ["A player can mug a player {}."],
    "direction": ["> Set the Pot to 1, {}."],
    "money, more money": ["> Bob gains 1 point and {}."],
    "sum of money, any money": ["When a player gains {}: e prays."],
    "any value, plain argument, argument, parameter, options": [
        "A player can try {}: e prays.",
        "A player can try on {}.",
    ],
    "comparison": ["> If the Pot is {} 3: Bob prays."],
    "standing": ["> Bob becomes {}."],
    "condition, simple": ["> If {}: Bob prays."],
    "predicates, predicate": [*(f"> If {each} {{}}: Bob prays." for each in _SUBJECTS), "A proposal passes if it {}."],
    "complement": [f"> If {each} is {{}}: Bob prays." for each in _SUBJECTS],
    "holding": [f"> If {each} has {{}}: Bob prays." for each in _SUBJECTS],
    "quantity": [f"> If {each} has 3 {{}}: Bob prays." for each in _SUBJECTS],
    "date": ["> If today is {}: Bob prays."],
    "how often, window": ["> If Bob has prayed {}: Bob prays."],
    "event": ["When {}: Bob prays."],
    "past event, moment": ["> If Bob has prayed since {}: Bob prays."],
    "effects, effect, last effect": ["> {}.", "> I pray; {}.", "When a cycle starts: {}."],
    "item": ["> (a) If the Pot is 1: Bob prays; (b) {}."],
    "joint": ["> Bob prays {} Carol prays."],
    "type": ["Each player has a Favourite, which is {}."],
    "one property": ["Each player has {}."],
    "doing": ["A player can try{}."],
    "terms, term": ["A player can try some points, with 1 support, {}: e prays.", "A player can try, {}: e prays."],
    "forbidden": ["{}."],
    "possible": ["{} only if the Pot is odd."],
    "imagined": ["When {}, instead: Bob prays."],
    "any sentence, sentence, new kind, new things, new status, new property, new definition, new verb": ["{}."],
}
_FRAMES = {part: frames for parts, frames in FRAMES.items() for part in parts.split(", ")}
# A short form with no long form is said back as it was written.
_SAID = [each for each in PRODUCTIONS if each.part in _FRAMES and each.name != "one_change_of_vote"]


def _name(production):
    return f"{production.part}: {production.name}"


@pytest.mark.parametrize("production", PRODUCTIONS, ids=_name)
def test_a_production_reads_its_example(production):
    context = Parse(LEXICON, [("victim",)])
    assert Parser(GRAMMAR, production.example, context).reads_by(production)


def _is_said(text):
    if text.startswith(">"):
        found = compile_effects(text[1:], NAMES)
        return isinstance(found, OneOff) and restate(found, Lexicon(NAMES))
    found = compile_rule(text, NAMES)
    return isinstance(found, Compiled) and all(restate(each, Lexicon(after(text, NAMES))) for each in found.sentences)


@pytest.mark.parametrize("production", _SAID, ids=_name)
def test_an_example_compiles_and_is_said_back(production):
    assert any(_is_said(frame.replace("{}", production.example)) for frame in _FRAMES[production.part])
