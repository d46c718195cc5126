"""The bot's behaviour follows the text."""

import pytest

NICE = 'Enact a rule reading "Be nice."'


@pytest.mark.parametrize(
    ("written", "paid"), [("12 points", 12), ("twenty-one points", 21), ("a point", 1), ("no points", 0)]
)
def test_an_amended_award_is_paid(table, written, paid):
    table.adopt(f'Amend Rule 118 by replacing "10 points" with "{written}".')
    table.adopt(NICE, "Bob")
    assert table.rule(118)["mechanics"] == "live"
    assert (table.points["Alice"], table.points["Bob"]) == (10, paid)


@pytest.mark.parametrize(
    ("written", "hours"), [("two cycles", 48), ("half a cycle", 12), ("an hour", 1), ("3 days", 72)]
)
def test_an_amended_voting_period_applies_to_the_next_proposal(table, written, hours):
    table.adopt(f'Amend Rule 112 by replacing "one cycle later" with "{written} later".')
    table.propose(NICE)
    assert table.view.proposal(2).closes - table.now == hours * 3600


def test_a_new_cycle_leaves_running_periods_alone_and_moves_the_end(new_table):
    table = new_table(cycles=10)
    table.propose('Amend Rule 119 by replacing "24 hours" with "12 hours".')
    table.says("Bob", "I vote FOR 1.")
    table.at("20h").propose(NICE)
    assert table.at("43h").proposal(2)["status"] == "open"
    assert not table.at("4d23h").state["over"]
    assert table.at("5d").state["over"]


def test_an_end_moved_into_the_past_comes_after_the_proposals_last_change(table):
    table.adopt('Amend Rule 119 by replacing "30 cycles" with "1 cycle". Give Carol 11 points.')
    assert table.wait(300).state["winners"] == ["Carol"]


def test_a_cycle_of_no_length_is_not_followed(table):
    table.adopt('Amend Rule 119 by replacing "24 hours" with "0 hours".')
    assert (table.rule(119)["mechanics"], table.view.cycle) == ("stale", 24 * 3600)


def test_a_repealed_rule_stops_and_can_be_re_enacted(table):
    table.adopt("Repeal Rule 121.")
    assert "no rule in force" in table.says("Bob", 'I invoke judgement on the statement "Courts exist."').lower()
    table.adopt("Re-enact Rule 121.")
    table.says("Bob", 'I invoke judgement on the statement "Courts exist."')
    assert table.case(1)["invoker"] == "Bob"


def test_with_rule_119_repealed_the_game_has_no_end(new_table):
    table = new_table(cycles=3)
    table.adopt("Repeal Rule 119.")
    assert "ends" not in table.says("Bob", "status", private=True)
    assert not table.at("9d").state["over"]


def test_a_repealed_number_stays_used(table):
    table.adopt(NICE)
    table.adopt(f"Repeal Rule 125.\n\n{NICE}")
    assert (table.rule(125), table.rule(126)["text"]) == (None, "Be nice.")


def test_a_reworded_rule_is_stale_and_everyone_is_told_until_it_is_settled(table):
    receipt = table.propose('Amend Rule 118 by replacing "voted against" with "argued bravely against".')
    assert "Rule 118 would be stale" in receipt
    assert "Rule 118 would be stale" in table.mail("list")[0]
    table.says("Bob", "I vote FOR 1.")
    assert "Ruling: Rule 118 keeps its mechanics." in table.at("25h").mail("referee")[0]
    assert all("Rule 118 is stale" in report for report in table.at("6d").mail("list"))
    table.adopt(NICE, "Bob")
    assert table.points["Bob"] == 10

    table.rules("Rule 118 keeps its mechanics.")
    assert (table.rule(118)["mechanics"], table.state["questions"]) == ("live", {})
    table.adopt('Amend Rule 118 by replacing "10 points" with "3 points".')
    table.adopt(NICE, "Carol")
    assert table.points["Carol"] == 3


def test_restoring_the_wording_makes_a_stale_rule_live(table):
    table.adopt('Amend Rule 118 by replacing "voted against" with "argued bravely against".')
    table.adopt('Amend Rule 118 by replacing "argued bravely" with "voted".')
    assert (table.rule(118)["mechanics"], table.state["questions"]) == ("live", {})


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Repeal Rule 109.", "Void"),
        ("Whoever wrote the limerick gets 4 points.", "Left for a ruling"),
        ("Repeal Rule 113.", "could pass no more proposals"),
        ('Amend Rule 114 by replacing "20%" with "200%".', "could pass no more proposals"),
        ("Repeal Rule 119.", "no longer end at a set time"),
        ('Amend Rule 119 by replacing "24 hours" with "12 hours".', "would then end at 2027-01-20 00:00"),
        ('Amend Rule 119 by replacing "30 cycles" with "1 cycle".', "end as soon as this was adopted"),
        ("Transmute Rule 109 to mutable.", "Rule 102"),
        ('Enact a rule reading "Quorum is 2."', "outranked by Rule 114"),
        (NICE, "not enforce it"),
    ],
)
def test_the_author_and_the_list_are_warned_before_the_vote(table, text, warning):
    assert warning in table.propose(text)
    assert warning in table.mail("list")[0]


def test_a_proposal_that_would_outlast_the_game_is_flagged(new_table):
    table = new_table(cycles=2)
    assert "would lapse" not in table.at("23h").propose(NICE)
    assert "would lapse" in table.at("24h").propose(NICE)


def test_the_receipt_shows_the_difference(table):
    receipt = table.propose('Amend Rule 114 by replacing "20%" with "35%".')
    assert "- Rule 114: A proposal's quorum is 20%" in receipt
    assert "+ Rule 114: A proposal's quorum is 35%" in receipt


def test_a_rules_own_claim_decides_precedence(table):
    table.adopt('Enact a rule reading "Quorum is 3."')
    assert "does nothing where it conflicts with Rule 114" in table.says("Bob", "rule 125", private=True)
    table.propose('Amend Rule 125 by appending "This rule takes precedence over Rule 114."')
    table.propose(NICE)
    table.says("Bob", "I vote FOR 2 and 3.")
    table.at("50h")
    assert (table.proposal(2)["status"], table.proposal(3)["status"]) == ("adopted", "rejected")


def test_a_rule_that_conflicts_with_an_immutable_one_is_void_as_a_whole(table):
    text = "A player cannot make more than one proposal per cycle. When a player joins, e gains 2 points."
    assert "void as a whole" in table.propose(f'Enact a rule reading "{text}"')
    table.says("Bob", "I vote FOR 1.")
    table.at("25h").says("Frank", "I register.")
    assert (table.rule(125)["void"], table.points["Frank"]) == (True, 0)


def test_a_repealed_rules_actions_are_still_recognised_and_refused(new_table):
    table = new_table(word_game=True)
    table.adopt(" ".join(f"Repeal Rule {number}." for number in table.state["rules"] if int(number) > 124))
    for deed in ("I buy 3 Tiles.", 'I spend a B to add it to my Rack, making "bE".', "I give Carol 5 Yaks."):
        assert "no longer allowed" in table.says("Bob", deed)
    assert table.says("Bob", "I add that it was fun. I spend too long on this.") == ""


def test_the_ruleset_gives_each_rules_history(table):
    table.adopt('Amend Rule 114 by replacing "20%" with "35%".', "Bob")
    answer = table.says("Carol", "rule 114", private=True)
    assert "enacted at the founding, 2027-01-05; amended by Proposal 1 (Bob), 2027-01-06. Mechanics: live" in answer


def test_a_proposal_can_appoint_the_referee(table):
    table.adopt("Bob is the referee.")
    assert "only the referee" in table.rules("set Bob's points to 1.").lower()
    table.says("Bob", "Ruling: set Carol's points to 1.")
    assert table.points["Carol"] == 1
