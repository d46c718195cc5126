"""Applications that mix the story with the effects. Each is read with no game, as under one rule in prose."""

import pytest

from nomicbot.meaning.language.vocabulary import Vocabulary, declared
from nomicbot.readers.applications import new_names, read_application
from nomicbot.readers.rules import compile_rule

RULE = (
    "A player may row to the Quay or the Otter's Holt, making it eir Berth. A player may dredge, gaining 2 Pearls for "
    "every Net e owns. A player may buy a Net from the Chandlery for 5 Pearls, sell Eels, or polish 2 Pearls to gain 3 "
    "points. A player may race another. There is an office called Harbour Master."
)
PLAYERS = ["Alice", "Bob", "Carol"]
NEW = Vocabulary(players=PLAYERS)
_DECLARED = compile_rule(
    "Pearls are a currency. Nets are a currency. Eels are a currency. Each player has a Berth, which is some text.", NEW
)
KNOWN = NEW.adding(name for sentence in _DECLARED.sentences for name in declared(sentence))


def read(words, names=KNOWN):
    return read_application("Rule 130", words, names, RULE)


@pytest.mark.parametrize("names", [KNOWN, NEW], ids=["known names", "new names"])
@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("I whistle a shanty and gain 1 point", "I gain 1 point"),
        ("I claim my bounty of 7 Pearls", "I gain 7 Pearls"),
        ("I gain 7 Pearls, that's my bounty", "I gain 7 Pearls"),
        ("I get 8 pearls from my nets", "I gain 8 Pearls"),
        ("I dredge 4 Pearls", "I gain 4 Pearls"),
        ("I dredge with my two Nets and gain 4 Pearls", "I gain 4 Pearls"),
        ("I buy two Nets for 10 Pearls", "I spend 10 Pearls; I gain 2 Nets"),
        ("I buy a Net from the Chandlery for 5 Pearls", "I spend 5 Pearls; I gain 1 Net"),
        ("I pay 5 Pearls to the Chandlery and gain a Net", "I spend 5 Pearls; I gain 1 Net"),
        ("I spend 5 Pearls on another Net", "I spend 5 Pearls; I gain 1 Net"),
        ("I sell 3 Eels at the fair for 3 points", "I spend 3 Eels; I gain 3 points"),
        ("I sell Bob 3 Eels for 2 points", "I pay Bob 3 Eels; Bob pays me 2 points"),
        ("I give up 2 Pearls to gain 3 points", "I spend 2 Pearls; I gain 3 points"),
        ("I sell my haul, lose 3 Eels and gain 3 points", "I lose 3 Eels; I gain 3 points"),
        ("I sell 3 Eels, so I lose 3 Eels and gain 3 points", "I lose 3 Eels; I gain 3 points"),
        ("I collect 2 points from Carol", "Carol pays me 2 points"),
        ("I race Carol, who pays me 2 points in tribute", "Carol pays me 2 points"),
        ("I race Bob and Bob gets 1 point and a Pearl", "Bob gains 1 point; Bob gains 1 Pearl"),
        ("I dredge and get a d8 pearls", "I gain 1d8 Pearls"),
        ("I throw three four-sided dice and gain that many points minus 2", "I gain 3d4 minus 2 points"),
        ("I race, rolling two dice, and gain points equal to the total", "I gain 2d6 points"),
        (
            "I race Bob and roll a die; on a 5 or more Bob pays me 2 points as a prize, otherwise I pay Bob 1 point",
            "if 1d6 is at least 5: Bob pays me 2 points; otherwise: I pay Bob 1 point",
        ),
        ("I set my Berth to the Quay", 'I set my Berth to "Quay"'),
        ("I set my Berth to the Otter's Holt for a rest", 'I set my Berth to "Otter\'s Holt"'),
        ("I set my Berth to quay", 'I set my Berth to "Quay"'),
        ("I row to the Quay, making it my Berth", 'I set my Berth to "Quay"'),
        ("I take the empty office of Harbour Master", "I become the Harbour Master"),
    ],
)
def test_it_does_what_the_plain_words_do(words, plain, names):
    told, stated = read(f"{words}.", names), read(f"{plain}.", names)
    assert (told.fault, stated.fault) == ("", "")
    assert (told.effects.effects, told.coined) == (stated.effects.effects, stated.coined)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("I row to the Quay and gain 1 point.", 'I set my Berth to "Quay"; I gain 1 point.'),
        ("I polish 2 Pearls and gain 3 points.", "I spend 2 Pearls; I gain 3 points."),
        ("I gain 3 points for selling my three Eels.", "I spend 3 Eels; I gain 3 points."),
        ("I gain 3 points for 3 Eels.", "I spend 3 Eels; I gain 3 points."),
        ("I dredged and gained 4 Pearls.", "I gain 4 Pearls."),
        ("I take 2 Pearls and a Net from Bob.", "Bob pays me 2 Pearls; Bob pays me 1 Net."),
        ('I launch a Skiff named "Wren".', 'I set my Skiff to "Wren".'),
    ],
)
def test_what_is_only_likely_is_offered_and_not_done(words, offered):
    assert read(words).fault.endswith(f"post it: Under Rule 130, {offered}")
    assert not read(offered).fault


@pytest.mark.parametrize(
    "words",
    [
        "I race Bob for the fun of it.",
        "I sell my eels and gain 3 points.",
        "I sell all my Eels and gain 3 points.",
        "I buy a Net.",
        "I steal 3 Pearls.",
        "I dredge 2 Nets and gain 4 Pearls.",
        "I sell 3 Eels for 3 points and gain 3 points.",
        "I squander my Pearls and gain 1 point.",
        "I race Bob by staking 2 Pearls and gain 1 point.",
        "I race and roll a die.",
        "I threaten to take 2 points from Bob.",
        "I could dredge and gain 4 Pearls.",
        "I gain 4 Pearls, less 2.",
        "I gain 4 Pearls, just kidding.",
        "I gain 4 Pearls, as does Bob.",
        "I gain 4 Pearls, which I give to Bob.",
        "I gain 4 Pearls on Friday.",
        "I gain 4 Pearls and make Bob a Pilot.",
        "Bob and I sell 2 Eels for 2 points.",
    ],
)
def test_what_may_hide_a_change_is_refused_in_plain_words(words):
    fault = read(words).fault
    assert "Say only what changes" in fault
    assert not any(jargon in fault for jargon in ("could come", "declare", "tiles", "post it"))


def test_a_new_currency_is_spelt_as_it_was_counted():
    assert read("I gain 1d6 Sheep and 3 Gold.").coined_says == ("Sheep is a currency.", "Gold is a currency.")


@pytest.mark.parametrize(
    "words",
    [
        "I paddle slowly round the outer breakwater and gain 3 points for the lovely view.",
        "I lose my nerve before the foregoing difficult crossing.",
        "I race Bob for sundry reasons and roll one die; on a 4 or more Bob sulks, otherwise I mope about.",
    ],
)
def test_the_words_of_a_story_are_not_tried_as_names(words, monkeypatch):
    tried, compiled = [], new_names.compile_rule
    monkeypatch.setattr(new_names, "compile_rule", lambda text, names: tried.append(text) or compiled(text, names))
    read(words, NEW)
    assert len(tried) < 20
