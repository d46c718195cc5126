"""Sentences beside a rule, one-off effects, and what follows when names go."""

import pytest

from tests.language.playing import DAY, HOUR, beside, does, enact, fails, points, told, value


def test_a_new_rule_does_not_hear_what_its_proposal_did_before_it(table):
    enact(table, "The Pot is a number.")
    table.adopt(
        "Bob gains 1 point.\n\nRepeal Rule 124.\n\n"
        + beside("""When a player gains points: increase the Pot by 1.
        When a rule is repealed: increase the Pot by 10. When this rule is enacted: set the Pot to 100.""")
        + "\nCarol gains (the Pot) points."
    )
    assert (value(table, "Pot"), table.points["Carol"]) == (101, 100)


def test_a_rule_hears_its_own_repeal_and_its_timers_go_with_it(table):
    enact(
        table,
        """When this rule is repealed: Bob gains 1 point. Every 30 hours: Carol gains 1 point.
        When this rule is enacted: after 3 days: Carol gains 1 point.""",
    )
    table.adopt("Repeal Rule 125.", "Bob")
    assert points(table.wait(5 * DAY)) == {"Bob": 11}


def test_sentences_stop_and_start_with_the_names_that_they_need(table):
    enact(
        table,
        "The Pot is a number, at first 3.",
        "A player can dip: e gains (the Pot) points. A player can pray: e gains 1 point.",
    )
    table.adopt("Repeal Rule 125.")
    assert table.rule(126)["mechanics"] == "stale"
    assert "no longer allowed" in fails(table, "Bob", "I dip.")
    does(table, "Bob", "I pray.")
    assert "sentences that name pot" in table.speaker.mailer.render("reports/speaker", table.now).lower()
    table.adopt(beside("The Pot is a number, at first 7."))
    does(table, "Carol", "I dip.")
    assert table.rule(126)["mechanics"] == "live"


def test_the_forecast_warns_of_a_duty_left_with_no_rule(table):
    receipt = table.propose("Rule 112 works like this: { A player can pray. }")
    assert "No rule would be left to have the Speaker do this: distribute" in receipt
    assert "No rule would be left" not in table.propose("Rule 112 also works like this: { A player can pray. }")


def test_the_forecast_warns_of_a_bar_on_the_speaker_that_is_outranked(table):
    bar = "The Speaker cannot distribute a proposal if today is Sunday."
    assert "outranked by Rule 112" in table.propose(beside(bar, text=""))
    assert "outranked" not in table.propose(beside(bar))


def test_a_refusal_lists_every_sentence_at_fault(table):
    receipt = table.propose(beside("A player can pray: increase eir Karma by 1. Monk is a status. A Nun can fast."))
    assert "Karma" in receipt and "Nun" in receipt


def test_a_ruling_has_effects_on_the_present(table):
    enact(table, "The Pot is a number. Chair is an office. When a player becomes the Chair: e gains 2 points.")
    table.rules("increase the Pot by 4.")
    table.rules("Bob becomes the Chair.")
    assert (value(table, "Pot"), points(table)) == (4, {"Bob": 2})
    notices = told(table)
    assert "The Pot is now 4." in notices and "Bob is now the Chair." in notices


@pytest.mark.parametrize(
    "ruling",
    ["adopt proposal 2.", "Bob votes for proposal 2.", "Bob abolishes Rule 124.", "after 1 hour: repeal Rule 124."],
)
def test_a_ruling_cannot_vote_adopt_or_change_a_rule(table, ruling):
    enact(table, "To abolish a rule: repeal it.")
    table.propose("Bob gains 1 point.")
    assert "Failed" in table.rules(ruling)
    assert (table.wait(2 * HOUR).proposal(2)["status"], table.proposal(2)["votes"]) == ("open", {})
    assert table.rule(124)


def test_a_players_ruling_cannot_have_effects(new_table):
    table = new_table(referee=None)
    assert "open question" in table.says("Bob", "Ruling: each player loses half of eir points.")


def test_a_rule_that_amends_another_is_in_its_history(table):
    enact(table, 'A player can dedicate a rule: amend it to read "Long live {eir nickname}."')
    does(table, "Bob", "I dedicate Rule 124.")
    assert "Long live Bob" in told(table)
    assert "amended under Rule 125" in table.says("Bob", "rule 124", private=True)


@pytest.mark.faulty
@pytest.mark.parametrize(
    "sentences",
    [
        "To echo: e echoes. When a cycle starts: Bob echoes.",
        "To echo: after 0 minutes: e echoes. When a cycle starts: Bob echoes.",
        "To echo: after 1 minute: e echoes and e echoes. When a cycle starts: Bob echoes.",
        "A Germ is a kind of thing. Every 1 minute: for each Germ: create a Germ. When a cycle starts: create a Germ.",
        'The Motto is some text, at first "ab". Every 1 hour: set the Motto to "{the Motto}{the Motto}".',
        "The weight of a player is the total weight of the players.",
    ],
)
def test_a_rule_that_runs_away_is_stopped_and_can_be_repealed(table, sentences):
    enact(table, sentences)
    table.at("2d20h")
    assert table.adopt("Repeal Rule 125.")["status"] == "adopted"
    assert "Rule 125" in " ".join(mail for mail in table.mail("list") if "failed" in mail or "suspended" in mail)
    assert (table.rule(125), table.difference()) == (None, None)


def test_undoing_a_proposal_puts_back_text_and_mechanics(table):
    enact(table, "A player can work: e gains 1 point.")
    before = table.state["rules"]
    changed = table.adopt(
        'Amend Rule 118 by replacing "10" with "15". Repeal Rule 124. Enact a rule reading "Be kind."\n\n'
        "Rule 125 works like this: { A player can work: e gains 7 points. }"
    )
    assert {change["outcome"] for change in changed["changes"]} == {"applied"}
    assert table.adopt("Undo Proposal 2.")["changes"][0]["outcome"] == "applied"
    assert table.state["rules"] == before
    assert "Bob: +1 point" in does(table, "Bob", "I work.")


def test_a_proposal_cannot_be_undone_once_one_of_its_rules_has_changed_again(table):
    table.adopt('Repeal Rule 124. Amend Rule 118 by replacing "10" with "15".')
    table.adopt('Amend Rule 118 by replacing "15" with "20".')
    (change,) = table.adopt("Undo Proposal 1.")["changes"]
    assert (change["outcome"], table.rule(124)) == ("void", None)
    assert "Rule 118 has been changed since" in change["reason"]


def test_a_proposal_can_suspend_a_rule_but_a_ruling_cannot(table):
    assert "Failed:" in table.rules("Suspend Rule 118.")
    assert "could pass no more proposals" in table.says(
        "Bob", "Preview\nI propose: { Suspend Rule 113. }", private=True
    )
    table.adopt("Suspend Rule 118 for 3 days.")
    assert "suspended until 2027-01-09" in table.says("Bob", "rule 118", private=True)
    table.adopt("Repeal Rule 124.")
    assert (points(table), table.rule(118)["suspended"]) == ({"Alice": 10}, True)
    table.wait(2 * DAY).adopt("Repeal Rule 123.")
    assert points(table) == {"Alice": 20}


def test_a_currency_is_hidden_once_no_rule_speaks_of_it(table):
    enact(table, "Hats are a currency.", "A player can work: e gains 1 Hat.", then="Bob gains 2 Hats.")
    table.adopt("Repeal Rule 125.")
    assert table.player("Bob")["assets"] == {"Hat": 2}
    table.adopt("Repeal Rule 126.")
    assert table.view.currencies() == {}
    enact(table, "Hats are a currency.")
    assert table.player("Bob")["assets"] == {"Hat": 2}


def test_a_receipt_says_when_a_status_ends(table):
    enact(table, "Monk is a status. A player can retreat: e becomes a Monk for 2 days.")
    assert "Bob is now a Monk, until 2027-01-08" in does(table, "Bob", "I retreat.")
