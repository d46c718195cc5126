"""What the list and each sender are sent in an ordinary day."""

import pytest

from nomicbot.reports.diffs import passages

BEGGING = 'Enact a rule reading "A player can beg: e gains 2 points."'


@pytest.fixture
def daily(new_table):
    return new_table(distribute="each cycle")


def test_scores_and_the_weekly_report_wait_for_that_moments_resolution(daily):
    daily.at("4d1h").propose("Repeal Rule 124.")
    daily.at("5d1h").says("Bob", "I vote FOR 1.")
    daily.propose("Repeal Rule 109.")
    daily.mail()
    distribution, resolution, report, _ = daily.at("6d1h").mail("list")
    assert "SCORES" not in distribution
    assert "Alice 10" in resolution
    assert "Alice 10" in report
    assert "awaits resolution" not in report


def test_a_day_with_no_other_post_has_the_scores_if_they_have_changed(daily):
    daily.propose(BEGGING)
    daily.at("1d1h").says("Bob", "I vote FOR 1.")
    daily.at("2d1h").mail()
    assert daily.at("3d1h").mail("list") == []
    daily.says("Bob", "I beg.")
    assert daily.at("5d1h").mail("list") == ["Scores, 2027-01-09 SCORES Alice 10, Bob 2, Carol 0."]


def test_two_new_rules_are_not_forecast_under_one_number(daily):
    assert "may take that number" not in daily.propose('Enact a rule reading "Be kind to whoever comes last."')
    assert "may take that number" in daily.propose('Enact a rule reading "Be stern with whoever comes first."')
    (distribution,) = daily.at("25h").mail("list")
    assert distribution.count("Rule 125") == distribution.count("text of its new rule") == 1


def test_a_receipt_asks_for_one_yes(table):
    table.propose("Repeal Rule 124.")
    table.propose("Repeal Rule 109.")
    receipt = table.says(
        "Bob", "I'll vote for 1.\nI'll vote against 2.", headers={"Subject": "Re: Distribution of Proposals 1-2"}
    )
    assert (receipt.count("Did you mean:"), receipt.count("reply YES")) == (2, 1)


def test_a_receipt_does_not_say_that_nothing_was_done_of_votes_that_count(table):
    table.propose("Repeal Rule 124.")
    receipt = table.says("Bob", 'I vote FOR proposal 1 and "Free Lunch".')
    assert "Only part of it was understood" in receipt
    assert "Vote FOR on Proposal 1" in receipt


def test_a_new_paragraph_is_shown_apart_from_the_next():
    assert passages("A b.\n\nC d.", "A b.\n\nNew one.\n\nC d.") == [("C d.", "New one. [paragraph] C d.")]
    assert passages("A b.\n\nC d.", "A b.\n\nC e.") == [("C d.", "C e.")]


def test_a_crowded_square_counts_those_whom_it_cannot_name(table):
    board = "The Island is a grid of 5 by 5 Squares. Each player has a Position, which is a Square, at first C3."
    table.adopt(f'Enact a rule reading "{board}"')
    report = next(post for post in table.at("6d1h").mail("list") if "ISLAND" in post)
    assert "Alice+2" in report
    assert "C3: Alice; Bob; Carol" in report
