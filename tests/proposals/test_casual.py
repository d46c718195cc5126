"""Proposals in casual words, and their look-alikes that must do nothing."""

import pytest

from nomicbot import RuleText, amend
from tests.proposals.club import adopt, swapped
from tests.rules.game import after, compiled, faults, same

GOATS = after("Goats are a currency.")
NAMED = {
    1: RuleText("Each guest gets 2 buns. The host gets 1 cake.", "Tea Time"),
    2: RuleText("Be quiet.", "Quiet Time"),
}


@pytest.mark.parametrize(
    "text",
    [
        'Amend Rule 107 so it says "five" instead of "four".',
        'Rule 107 should read "five" rather than "four".',
        'In Rule 107, change "four" to "five" please.',
        'In Rule 107, change "four" to "five", it\'s too early.',
    ],
)
def test_one_replacement(text):
    assert adopt(text).changed == swapped(107, "four", "five")


@pytest.mark.parametrize(
    ("text", "now"),
    [
        ("Change Tea Time so it gives 3 buns instead of 2.", "Each guest gets 3 buns. The host gets 1 cake."),
        ("Amend the tea rule so each guest gets 1 bun instead of 2.", "Each guest gets 1 bun. The host gets 1 cake."),
        ('In Tea Time, change "cake" to "pie".', "Each guest gets 2 buns. The host gets 1 pie."),
        ("Amend the Tea rule by changing 2 to 5.", "Each guest gets 5 buns. The host gets 1 cake."),
        ("Amend Rule 1 so the host gets 4 cakes instead of 1.", "Each guest gets 2 buns. The host gets 4 cakes."),
    ],
)
def test_a_new_figure_instead_of_the_old(text, now):
    assert amend(NAMED, text).rules[1].text == now


@pytest.mark.parametrize(
    "text",
    [
        "Amend Rule 1 so the host gets 3 buns instead of 2.",
        "Change Rule 1 to be 3 points.",
        "Repeal the time rule.",
        "Repeal the coffee rule.",
    ],
)
def test_what_fits_no_rule_or_several_waits(text):
    found = amend(NAMED, text)
    assert (found.rules, [each.outcome for each in found.changes]) == (NAMED, ["referee"])


def test_how_often_needs_no_quotes():
    found = amend({1: RuleText("Ring the bell once a day.")}, "Change Rule 1 from once a day to twice a week.")
    assert found.rules[1].text == "Ring the bell twice a week."


def test_a_word_of_a_title_is_not_enough_if_an_untitled_rule_has_it():
    rules = NAMED | {3: RuleText("Tea is free.")}
    assert amend(rules, "Repeal the tea rule.").rules == rules
    assert 1 not in amend(NAMED, "Let's get rid of the tea rule.").rules


@pytest.mark.parametrize("remark", ["nobody drinks it", "no one's thirsty", "it's far too dull", "just because"])
def test_a_remark_after_a_change(remark):
    assert adopt(f"Repeal Rule 107, {remark}.").changed == {107: None}


@pytest.mark.parametrize(
    "proviso",
    ["it's temporary", "it's back on Monday", "that's a joke", "nobody can object", "it is replaced", "it's optional"],
)
def test_what_may_limit_a_change_is_no_remark(proviso):
    assert adopt(f"Repeal Rule 107, {proviso}.").changed == {}


def test_an_award_straight_after_loose_text_is_told_how_to_stand_apart(table):
    text = "Enact a rule: A player can hum: e gains 1 point.\nBob gets 4 points."
    assert 'begins "Bob gets" is to happen once, put a blank line' in table.propose(text)
    table.adopt(text.replace("\n", "\n\n"))
    assert (table.rule(125)["mechanics"], table.points["Bob"]) == ("live", 4)


def test_what_recurs_is_part_of_loose_text():
    text = "Buns are a currency. Everyone gets 1 Bun per day."
    assert adopt(f"New rule: {text}").changed == {108: text}


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Alice must pay each other player 3 points.", (4, 3, 3)),
        ("Each player gains 1 point, and the player with the most points gains a further 5.", (16, 1, 1)),
        ("Whoever is in last place gets a one-off bonus of 2 points.", (10, 2, 2)),
        ("Double everybody's points.", (20, 0, 0)),
    ],
)
def test_effects_that_happen_once(table, text, points):
    table.adopt(text)
    assert tuple(table.points[name] for name in ("Alice", "Bob", "Carol")) == points


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "Each week, each player gains 2 Goats, and the player with the fewest points gains another 3.",
            "When a week starts: each player gains 2 Goats; the player with the fewest points gains 3 Goats.",
        ),
        ("Each week, each player gains 2 Goats as interest.", "When a week starts: each player gains 2 Goats."),
        (
            "A player can cash in by paying 9 Goats. E then gains 1 point.",
            "A player can cash in, by paying 9 Goats: e gains 1 point.",
        ),
        (
            "If you vote against a proposal that passes, you lose 2 points.",
            "When a proposal is adopted: each player who voted against it loses 2 points.",
        ),
    ],
)
def test_a_rule_in_casual_words(text, meant):
    assert same(compiled(text, GOATS), compiled(meant, GOATS))


def test_a_verb_with_a_currency_for_its_noun_gets_its_point_from_a_trigger():
    text = "Once per day, a player can groom a goat by paying 2 Goats. When a player grooms a goat, e gains 1 point."
    assert compiled(text, GOATS).says[0] == "A player can groom a goat, by paying 2 Goats, once per day."


@pytest.mark.parametrize(
    "text",
    [
        "A player can burn a Goat by paying 2 points. When a player burns a Goat, e gains 5 points.",
        "A player can cash in. E then gains 1 point.",
        "A player can buy a Goat by paying 2 points. E then gains 1 point.",
        "A player can take a bath. Taking a walk earns them 2 points.",
    ],
)
def test_a_gain_is_not_given_for_less_than_was_meant(text):
    assert faults(text, GOATS)


@pytest.mark.parametrize(("gain", "status", "points"), [(1, "live", 3), (7, "stale", 0)])
def test_sentences_that_only_repeated_the_text_follow_a_new_text(table, gain, status, points):
    beside = f"A player can hum: e gains {gain} points."
    table.adopt(f'Enact a rule reading "A player can hum to gain 1 point." It works like this: {{ {beside} }}')
    table.adopt('Amend Rule 125 to read "A player can yodel, once per day: e gains 3 points."')
    table.says("Bob", "I yodel.")
    assert (table.rule(125)["mechanics"], table.points["Bob"]) == (status, points)
