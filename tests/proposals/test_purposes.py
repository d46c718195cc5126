"""Changes that say what they are for, or name their subject before their verb."""

import pytest

from nomicbot.meaning.changes.orders import Assign
from tests.proposals.club import adopt, swapped


@pytest.mark.parametrize(
    "text",
    [
        'In Rule 102, the monthly fee is raised from "10" to "12".',
        "In Rule 102, the fee is increased from 10 to 12.",
        "In Rule 102, the fee is now 12 instead of 10.",
        "The fee in Rule 102 goes up from 10 to 12.",
        'In Rule 102, raise the fee by replacing "10" with "12".',
        'Raise the fee in Rule 102 by replacing "10" with "12".',
        'Amend Rule 102 to boost our funds by replacing "10" with "12".',
    ],
)
def test_the_figures_alone_say_what_changes(text):
    assert adopt(text).changed == swapped(102, "10", "12")


@pytest.mark.parametrize(
    "text",
    [
        "In Rule 102, the fee is not raised from 10 to 12.",
        "In Rule 102, the fee next week is raised from 10 to 12.",
        "In Rule 102, the fee never rises from 10 to 12.",
        "In Rule 102, the fee won't go up from 10 to 12.",
        "In Rule 102, the fee may rise from 10 to 12.",
        'In Rule 102, raise the fee if needed by replacing "10" with "12".',
        'In Rule 102, avoid trouble by not replacing "10" with "12".',
        'In Rule 102, change the last sentence by replacing "10" with "12".',
    ],
)
def test_words_that_say_whether_when_or_where_are_not_passed_over(text):
    assert not adopt(text).changed


@pytest.mark.parametrize("figures", ["2 points to 3 points", "2 to 3 points", "2 points to 3"])
@pytest.mark.parametrize("verb", ["raise the wage", "the wage is raised"])
def test_a_unit_belongs_to_both_figures(table, verb, figures):
    table.adopt('Enact a rule reading "A player can dig: e gains 2 points."')
    table.adopt(f"In Rule 125, {verb} from {figures}.")
    assert table.rule(125)["text"] == "A player can dig: e gains 3 points."


@pytest.mark.parametrize(
    "text",
    [
        'Give Rule 107 the title "Cake".',
        'Title Rule 107 "Cake".',
        'The title of Rule 107 is now "Cake".',
        'Rule 107 is given a new title: "Cake".',
    ],
)
def test_a_rule_is_given_a_title(text):
    assert adopt(text).rules[107].title == "Cake"


@pytest.mark.parametrize(
    "text",
    [
        "Set Bob's, Carol's and Dave's points to 9.",
        "Each of Bob, Carol and Dave has eir score set to 9 points.",
        "Set Bob, Carol and Dave to 9 points each.",
        "Bob's, Carol's and Dave's scores are each set to 9.",
    ],
)
def test_several_scores_are_set_at_once(text):
    assert adopt(text).orders == [Assign("points", ["Bob", "Carol", "Dave"], "9")]


@pytest.mark.parametrize("text", ["Set Bob's score to 5 and Carol's to 4.", "Set Bob to 5 points and Carol to 4."])
def test_what_is_set_need_be_named_only_once(text):
    assert adopt(text).orders == [Assign("points", ["Bob"], "5"), Assign("points", ["Carol"], "4")]


@pytest.mark.parametrize("who", ["Everyone who voted for", "Everyone who votes for", "All who voted in favour of"])
def test_this_is_the_proposal(table, who):
    assert "who has voted for this proposal gains 3" in table.propose(f"{who} this will get 3 points.")


@pytest.mark.parametrize("fate", ["adopted", "pass"])
def test_having_had_a_proposal_adopted(table, fate):
    table.adopt("Repeal Rule 124.")
    table.adopt(f"Each player who has not yet had a proposal {fate} gains 3 points.")
    assert table.points == {"Alice": 20, "Bob": 3, "Carol": 3}


@pytest.mark.parametrize(
    "sentence",
    [
        "A player can proofread a rule (the copy), if e has not proofread the copy: e gains 1 point.",
        "When a proposal is adopted, if the Side of its author is not nobody: each player other than its author gains"
        " 2 points.",
        "When a player stands for Mayor: e gains 2 points.",
    ],
)
def test_a_sentence_is_read_back_in_its_own_words(table, sentence):
    names = "Reds and Blues are Parties. Each player has a Side, which is a Party. Mayor is an office."
    assert f"* {sentence}" in table.propose(f'Enact a rule reading "{names} {sentence}"')


def test_an_unknown_order_is_not_taken_for_a_name(table):
    receipt = table.propose("Italicise the first word of Rule 124.")
    assert "Left for a ruling" in receipt
    assert "is a status" not in receipt


def test_a_condition_that_is_false_for_now_is_not_forecast_as_void(table):
    table.propose("Repeal Rule 124.")
    receipt = table.propose("If Proposal 1 was adopted, Bob gains 3 points.")
    assert "Not yet:" in receipt
    assert "Void" not in receipt


def test_the_end_names_the_rule_that_chose_the_winners(table):
    table.adopt(
        'Enact a rule reading "Bob wins at the end. This rule takes precedence over Rule 119."'
        " It works like this: { The winners are Bob and Carol. }"
    )
    over = next(mail for mail in table.at("400d").mail("list") if "The game is over" in mail)
    assert "under Rule 119. The winners are Bob, Carol, under Rule 125." in over


def test_so_much_for_each_of_a_currency_that_the_rule_declares(table):
    table.adopt('Enact a rule reading "Ponies are a currency. A player can ride: e gains 1 point for each Pony e has."')
    table.rules("Bob gains 3 Ponies.")
    table.says("Bob", "I ride.")
    assert table.points["Bob"] == 3
