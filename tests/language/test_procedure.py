"""The game's own verbs: barred, priced, replaced, required, and done as effects."""

from tests.language.playing import DAY, HOUR, beside, does, enact, fails, points, told, value

NICE = 'Enact a rule reading "Be nice."'


def entrench(table, sentences):
    """Only an immutable rule can restrict proposing."""
    enact(table, sentences, then="Transmute Rule 125.", text="This rule takes precedence over Rule 110.")


def test_a_bar_on_submitting_sees_the_text_and_the_proposal_takes_no_number(table):
    entrench(table, 'A player cannot submit a proposal if its text contains the word "nice".')
    assert "Failed" in table.propose(NICE, "Bob")
    assert "Proposal 2" in table.propose("Repeal Rule 124.", "Bob")


def test_a_mutable_bar_on_submitting_is_void_and_the_forecast_says_so(table):
    assert "void as a whole" in table.propose(beside("A player cannot submit a proposal."))


def test_a_private_proposal_is_paid_for_and_heard_of_at_distribution(new_table):
    table = new_table(distribute="each cycle")
    sentences = """A player can submit a proposal only by paying 3 points. The Count is a number.
        When a player submits a proposal: increase the Count by 1.
        The Seen is a number. A player can peek: set the Seen to the number of pending proposals."""
    table.propose(
        beside(sentences, "This rule takes precedence over Rule 110.") + "\nTransmute Rule 125.\n\nBob gains 4 points."
    )
    for name in ("Alice", "Bob", "Carol"):
        table.at("25h").says(name, "I vote FOR proposal 1.")
    assert "Done" in table.at("50h").propose(NICE, "Bob", private=True)
    assert "Failed" in table.propose(NICE, "Bob", private=True)
    does(table, "Carol", "I peek.")
    assert (table.points["Bob"], value(table, "Count"), value(table, "Seen")) == (4, 0, 0)
    assert (table.at("3d1m").points["Bob"], value(table, "Count")) == (1, 1)


def test_a_bar_on_submitting_counts_its_subjects_private_proposals(new_table):
    table = new_table(distribute="each cycle")
    sentences = "A player cannot submit a proposal if e has submitted a proposal this cycle."
    table.propose(beside(sentences, "This rule takes precedence over Rule 110.") + "\nTransmute Rule 125.")
    table.at("25h").says("Bob", "I vote FOR proposal 1.")
    assert "Done" in table.at("50h").propose(NICE, "Bob", private=True)
    assert "Failed" in table.propose(NICE, "Bob", private=True)
    assert "Done" in table.at("73h").propose(NICE, "Bob", private=True)


def test_a_private_proposal_that_is_held_back_is_published(table):
    enact(table, "The Speaker cannot distribute a proposal if the number of open proposals is at least 1.")
    table.propose(NICE, "Bob")
    table.propose("Repeal Rule 124.", "Carol", private=True)
    assert "Repeal Rule 124" in told(table)
    assert "Rule 125 holds back" in table.says("Alice", "proposal 3", private=True)
    assert table.proposal(3)["status"] == "pending"
    assert table.wait(DAY).proposal(3)["status"] == "open"


def test_the_price_of_a_ballot_waits_for_the_close(table):
    enact(table, "A player can vote against a proposal only by paying 2 points.", then="Bob gains 3 points.")
    table.propose(NICE)
    table.propose(NICE)
    does(table, "Bob", "I vote AGAINST proposal 2.", private=True)
    fails(table, "Bob", "I vote AGAINST proposal 3.", private=True)
    assert points(table) == {"Bob": 3}
    assert points(table.wait(DAY + 2 * HOUR)) == {"Bob": 1}


def test_a_ballot_is_replaced_at_the_close(table):
    enact(table, "When a player would vote against a proposal, instead: e votes for it; e loses 1 point.")
    table.propose(NICE)
    does(table, "Bob", "I vote AGAINST proposal 2.", private=True)
    assert points(table) == {}
    assert (table.wait(DAY + 2 * HOUR).proposal(2)["votes"], table.points["Bob"]) == ({"Bob": "for"}, -1)


def test_a_duty_to_vote_is_judged_at_the_close_by_when_the_ballot_was_sent(table):
    enact(
        table,
        "When a proposal is distributed, each player must vote on it within 6 hours. Otherwise: e loses 4 points.",
    )
    table.propose(NICE)
    does(table.wait(HOUR), "Bob", "I vote AGAINST proposal 2.", private=True)
    does(table.wait(9 * HOUR), "Carol", "I vote AGAINST proposal 2.", private=True)
    assert points(table) == {}
    assert points(table.wait(15 * HOUR)) == {"Alice": -4, "Carol": -4}


def test_a_sealed_act_discharges_a_duty_as_of_when_it_was_sent(table):
    enact(
        table,
        """A player can salute, secretly. A player can muster.
        When a player musters, each player must salute within 2 hours. Otherwise: e loses 4 points.""",
    )
    does(table, "Alice", "I muster.")
    does(table.wait(HOUR), "Bob", "I salute.", private=True)
    does(table.wait(2 * HOUR), "Carol", "I salute.", private=True)
    assert points(table) == {}
    assert points(table.at("2d")) == {"Alice": -4, "Carol": -4}


def test_a_duty_is_in_the_reminder(table):
    enact(table, "A player can salute. When this rule is enacted, Bob must salute within 1 day.")
    assert "must salute" in told(table.at("47h"), "Bob")


def test_adopting_pays_those_who_had_voted_against_in_private(table):
    enact(table, "A player can decree a proposal: adopt it.")
    table.propose(NICE)
    table.propose("Transmute Rule 109.")
    does(table, "Bob", "I vote AGAINST proposal 2.", private=True)
    assert "Bob" not in table.says("Carol", "Preview\n\nI decree proposal 2.", private=True)
    assert "only a vote" in does(table, "Carol", "I decree proposal 2. I decree proposal 3.")
    assert [table.proposal(number)["status"] for number in (2, 3)] == ["adopted", "open"]
    assert (points(table), table.rule(126)["text"]) == ({"Alice": 10, "Bob": 5}, "Be nice.")
    assert "ADOPTED" in told(table)
    assert points(table.wait(2 * DAY)) == {"Alice": 10, "Bob": 5}


def test_an_author_can_be_allowed_to_withdraw(table):
    enact(
        table,
        "A player can withdraw a proposal whose author is em. When a player withdraws a proposal: e loses 1 point.",
    )
    table.propose(NICE, "Bob")
    fails(table, "Carol", "I withdraw proposal 2.")
    does(table, "Bob", "I withdraw proposal 2.")
    assert (table.wait(2 * DAY).proposal(2)["status"], points(table)) == ("withdrawn", {"Bob": -1})
    assert "withdrawn" in table.says("Carol", "proposal 2", private=True)


def test_a_rule_can_submit_and_invoke_for_a_player(table):
    enact(table, 'A player can agitate: e submits "Repeal Rule 124."; e invokes "Snow is white."')
    does(table, "Bob", "I agitate.")
    assert (table.proposal(2)["author"], table.proposal(2)["status"], table.case(1)["invoker"]) == (
        "Bob",
        "open",
        "Bob",
    )


def test_the_judge_and_eir_time_can_be_ruled(table):
    enact(
        table,
        """The judging period of a case is 2 hours. The Speaker cannot select Bob for a case.
        A player can appeal a case: reopen it.""",
    )
    table.says("Alice", 'I call for judgement on the statement "Snow is white."')
    assert (table.case(1)["judge"], table.view.case(1).due) == ("Carol", table.now + 2 * HOUR)
    does(table, "Carol", "I judge case 1 TRUE.")
    does(table.wait(HOUR), "Bob", "I appeal case 1.")
    assert table.view.case(1).due == table.now + 2 * HOUR
    does(table, "Carol", "I judge case 1 FALSE.")


def test_what_code_gives_can_be_replaced_and_heard(table):
    enact(
        table,
        """The Bank is a thing. When Alice would gain points, instead: the Bank gains those points.
        When the Bank gains points: Bob gains 1 point.""",
    )
    table.adopt(NICE)
    assert (points(table), table.state["things"]["Bank"]["points"]) == ({"Bob": 1}, 10)


def test_all_who_win_by_one_cause_win_together(table):
    enact(
        table,
        """Whenever a player has at least 5 points: e wins the game.
        A player can feast: each player other than em gains 5 points.""",
    )
    does(table, "Alice", "I feast.")
    assert (table.wait(2 * HOUR).state["over"], table.state["winners"]) == (True, ["Bob", "Carol"])


def test_the_end_waits_while_it_is_barred_and_its_triggers_count(new_table):
    table = new_table(cycles=3)
    enact(
        table,
        """Monk is a status. The game cannot end if there is a Monk. A player can recant: e ceases to be a Monk.
        When the game ends: Carol gains 9 points.""",
        then="Bob becomes a Monk.\n\nBob gains 5 points.",
    )
    assert not table.at("4d").state["over"]
    does(table, "Bob", "I recant.")
    assert (table.wait(2 * HOUR).state["over"], table.state["winners"]) == (True, ["Carol"])
