"""An answer names the real cause, and the figures or the words that its reader needs."""

import pytest

from tests.language.playing import does, enact, fails, points


def forecast(table, text):
    return table.says("Bob", f"I submit the following proposal:\n{{\n{text}\n}}")


def test_a_name_of_a_refused_rule_is_not_called_undeclared(table):
    rule = 'Enact a rule reading "{}Each cycle, each player grudgingly gains 1 point."\n\nCarol becomes a Sailor.'
    receipt = forecast(table, rule.format("Sailor is a status. "))
    assert "Mend that rule first" in receipt and "If it is a status" not in receipt
    assert "If it is a status" in forecast(table, rule.format(""))


def test_a_status_that_the_proposal_gives_is_not_called_empty(table):
    rule = 'Enact a rule reading "Sailor is a status. Each cycle, each Sailor gains 1 point."'
    assert "anyone so" in forecast(table, rule)
    assert "anyone so" not in forecast(
        table, f"{rule}\n\nEach player who voted against this proposal becomes a Sailor."
    )


def test_a_refusal_gives_both_figures(table):
    enact(
        table,
        """A player can dig: e gains 4 points.
        A player can tease another player (the star), if the star is a player with the most points: e gains 1 point.
        A player can beg, if e has less than (Alice's points) points: e gains 1 point.""",
    )
    does(table, "Carol", "I dig.")
    assert "Alice has 0 points and Carol has 4 points" in fails(table, "Bob", "I tease Alice.")
    assert "Carol has 4 points and Alice has 0 points" in fails(table, "Carol", "I beg.")


def test_the_suggestion_is_for_the_thing_named(table):
    enact(
        table,
        "Hats are a currency. A player can buy Tickets: e gains 1 point. A player can spend 3 points to gain 1 Hat.",
    )
    receipt = table.says("Bob", "I buy Tickets. I buy as many Hats as I can afford.").partition("Unclear:")[2]
    assert "Hats." in receipt and "Tickets" not in receipt


@pytest.mark.parametrize("numbers", ["1, 2 and 3", "1 to 3", "1-3"])
def test_several_motions_are_answered_one_by_one(table, numbers):
    enact(table, "A player can feast, with 1 support: e gains 1 point.")
    does(table, "Bob", "I feast 3 times.")
    receipt = does(table, "Carol", f"I second motions {numbers}.")
    assert '"I second motion 2"' in receipt and points(table) == {"Bob": 3}


def test_a_list_with_an_action_in_it_is_answered(table):
    enact(table, "A player can bow at the gate: e gains 1 point. A player can ring the bell: e gains 1 point.")
    receipt = table.says("Bob", "I yawn, ring the bell, bow at the gate and go home for a long and quiet evening.")
    assert '"I yawn"' in receipt and "I ring the bell. I bow at the gate." in receipt
    assert table.says("Bob", "I hope you stay, sing and ring the bell.") == ""
    assert points(table) == {}


def test_a_vote_for_a_player_is_told_the_form_of_the_election(table):
    enact(table, "Mayor is an office. A player can call a poll: elect the Mayor.")
    does(table, "Bob", "I call a poll.")
    table.propose("Nothing changes.", "Carol")
    receipt = table.says("Bob", "I vote for myself naturally.", private=True)
    assert "I vote for Bob as Mayor." in receipt and "proposal NUMBER" not in receipt


def test_support_for_an_offer_by_its_maker_is_told_its_number(new_table):
    table = new_table(referee=None)
    table.adopt("Whoever sang best gets 4 points.")
    table.says("Carol", "Ruling: proposal 1 means { Give Carol 4 points. }")
    assert "I support ruling 1." in table.says("Bob", "I support Carol's ruling.")
