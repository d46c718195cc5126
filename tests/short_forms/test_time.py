"""Days, and statuses that end by themselves."""

import pytest

from nomicbot.times import DAY
from tests.short_forms.test_play import amend, enact

MONKS = "A player can become a Monk for 2 cycles by announcement. A Monk can cease to be a Monk by announcement."


def is_monk(table, name):
    return name in table.store.kernel.state.get("status", "monk", "holders", [])


@pytest.mark.parametrize("cycle", ["7 hours", "24 hours", "3 days"])
def test_a_day_is_24_hours_whatever_the_cycle(new_table, cycle):
    table = new_table(cycle=cycle)
    enact(table, "Each day, each player gains 1 point. Once a day, a player can claim 100 points.")
    before = table.at("4d23h").points["Bob"]
    table.says("Bob", "I claim 100 points.")
    table.at("5d1h").says("Bob", "I claim 100 points.")
    table.at("5d23h").says("Bob", "I claim 100 points.")
    assert table.at("8d1h").points["Bob"] - before == 204


def test_two_rules_share_the_days_and_one_outlasts_the_other(new_table):
    table = new_table(cycle="2 days")
    enact(table, "Each day, each player gains 1 point.", 'Enact a rule reading "Each player gains 100 points daily."')
    assert table.at("4d1h").points["Bob"] == 202
    table.adopt("Repeal Rule 125.")
    before = table.points["Bob"]
    assert table.wait(3 * DAY).points["Bob"] - before == 300


def test_the_last_day_ends_before_the_game_does(new_table):
    table = new_table(cycles=2)
    enact(table, "At the end of each day, the player with the fewest points gains 20 points.")
    assert table.at("2d1h").state["winners"] == ["Bob", "Carol"]


def test_a_status_ends_with_its_term(table):
    enact(table, f"{MONKS} Each cycle, each Monk gains 1 point. When a player ceases to be a Monk, e gains 10 points.")
    assert "Bob is now a Monk, until 2027-01-08 06:00" in table.at("30h").says("Bob", "I become a Monk.")
    assert "already" in table.at("60h").says("Bob", "I become a Monk.")
    assert table.at("77h").points["Bob"] == 2
    assert table.at("78h").points["Bob"] == 12


def test_a_term_that_was_cut_short_does_not_end_the_next(table):
    enact(table, MONKS)
    table.at("30h").says("Bob", "I become a Monk.")
    table.at("40h").says("Bob", "I cease to be a Monk.\n\nI become a Monk.")
    assert [is_monk(table.at(time), "Bob") for time in ("87h", "88h")] == [True, False]


def test_earning_a_status_again_renews_its_term(table):
    enact(table, "When a player submits a proposal, e becomes a Monk for 10 hours.")
    table.at("30h").propose("Nothing changes.", "Bob")
    table.at("35h").propose("Nothing changes.", "Bob")
    assert [is_monk(table.at(time), "Bob") for time in ("44h", "45h")] == [True, False]


def test_terms_run_on_through_other_rules_and_amendments(table):
    enact(table, "A player can become a Nun for a week by announcement.", f'Enact a rule reading "{MONKS}"')
    table.at("30h").says("Bob", "I become a Monk.")
    assert amend(table, 125, 'to read "Each cycle, each player gains 1 point."') == "live"
    assert [is_monk(table.at(time), "Bob") for time in ("77h", "78h")] == [True, False]


def test_a_ruling_extends_a_term(table):
    enact(table, MONKS)
    table.at("30h").says("Bob", "I become a Monk.")
    table.rules("extend all deadlines by 2 hours.")
    assert [is_monk(table.at(time), "Bob") for time in ("79h", "80h")] == [True, False]
