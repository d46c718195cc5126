"""Rules 102 and 110 to 118: from a proposal to its awards."""

import pytest

NICE = 'Enact a rule reading "Be nice."'
SIX = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank")


def vote(table, number, ayes=(), noes=()):
    for names, choice in ((ayes, "FOR"), (noes, "AGAINST")):
        for name in names:
            table.says(name, f"I vote {choice} proposal {number}.")


def test_a_majority_adopts_and_the_author_and_dissenters_are_paid(table):
    table.propose(NICE, title="Manners")
    vote(table, 1, ["Alice", "Bob"], ["Carol"])
    assert table.at("24h4m").proposal(1)["status"] == "open"
    table.mail()
    assert table.at("24h5m").proposal(1)["status"] == "adopted"
    assert table.rule(125)["text"] == "Be nice."
    assert table.points == {"Alice": 10, "Carol": 5, "Bob": 0}
    (resolution,) = table.mail("list")
    assert "ADOPTED, 2 to 1. FOR: Alice, Bob AGAINST: Carol" in resolution


def test_a_tie_is_rejected_and_pays_nobody(table):
    table.propose(NICE)
    vote(table, 1, ["Bob"], ["Carol"])
    assert table.at("25h").proposal(1)["status"] == "rejected"
    assert set(table.points.values()) == {0}


@pytest.mark.parametrize(("players", "status"), [(5, "adopted"), (6, "rejected")])
def test_quorum_is_a_fifth_of_the_players_at_distribution(new_table, players, status):
    table = new_table(SIX[:players])
    table.propose(NICE)
    table.says("Grace", "I register.")
    vote(table, 1, ["Grace"])
    assert table.at("25h").proposal(1)["status"] == status


@pytest.mark.parametrize(("ayes", "noes", "mutable"), [(1, 0, True), (3, 1, True), (2, 1, False), (4, 2, False)])
def test_making_a_rule_mutable_needs_three_to_one(new_table, ayes, noes, mutable):
    table = new_table(SIX[: max(ayes + noes, 3)])
    table.propose("Transmute Rule 109 to mutable.")
    vote(table, 1, SIX[:ayes], SIX[ayes : ayes + noes])
    assert table.at("25h").rule(109)["mutable"] is mutable


def test_making_a_rule_immutable_needs_only_a_majority(table):
    table.propose("Transmute Rule 117 to immutable.")
    vote(table, 1, ["Alice", "Bob"], ["Carol"])
    assert table.at("25h").rule(117)["mutable"] is False


def test_the_first_vote_is_final_across_channels_and_rejoining(table):
    table.propose(NICE)
    table.says("Bob", "I vote AGAINST 1.", private=True)
    assert "Rule 113" in table.says("Bob", "I vote FOR 1.")
    table.says("Bob", "I forfeit. I register as Robert. I vote FOR 1.")
    assert table.proposal(1)["votes"] == {"Robert": "against"}


def test_an_author_who_returns_under_another_name_is_still_paid(table):
    table.propose(NICE)
    table.says("Alice", "I vote FOR 1. I forfeit. I register as Alicia.")
    assert table.at("25h").points["Alicia"] == 10


def test_a_leavers_vote_and_proposal_stand(table):
    table.propose(NICE)
    table.says("Alice", "I vote FOR 1. I forfeit.")
    assert table.at("25h").proposal(1)["status"] == "adopted"
    assert table.points == {"Bob": 0, "Carol": 0}


def test_the_voting_period_has_no_last_instant(table):
    table.propose(NICE)
    table.at("23h59m59s").says("Bob", "I vote FOR 1.")
    assert "is over" in table.at("24h").says("Carol", "I vote AGAINST 1.")
    assert table.proposal(1)["votes"] == {"Bob": "for"}


def test_voting_both_ways_casts_neither_vote(table):
    table.propose(NICE)
    table.propose(NICE)
    assert "both ways" in table.says("Bob", "I vote FOR 1 and 2. I vote AGAINST 1.")
    assert (table.proposal(1)["votes"], table.proposal(2)["votes"]) == ({}, {"Bob": "for"})


def test_voting_both_ways_counts_if_only_one_could_succeed(table):
    table.propose(NICE)
    table.says("Frank", "I vote AGAINST 1. I register. I vote FOR 1.")
    assert table.proposal(1)["votes"] == {"Frank": "for"}


def test_a_blanket_vote_passes_over_what_has_only_just_opened(table):
    table.propose(NICE)
    table.at("4h59m").propose("Give Carol 99 points.", "Carol")
    table.at("5h").says("Bob", "I vote FOR all open proposals.")
    assert (table.proposal(1)["votes"], table.proposal(2)["votes"]) == ({"Bob": "for"}, {})


def test_a_bare_reply_to_a_distribution_is_a_vote_on_it(table):
    table.propose(NICE)
    (distribution,) = table.store.outbox.latest(1)
    table.propose(NICE)
    table.says("Bob", "I vote FOR all.", headers={"In-Reply-To": distribution.message_id})
    assert (table.proposal(1)["votes"], table.proposal(2)["votes"]) == ({"Bob": "for"}, {})


def test_proposals_go_out_together_and_are_resolved_together(new_table):
    table = new_table(distribute="each cycle")
    table.propose(NICE, title="Manners")
    table.at("5h").propose("Repeal Rule 124.", "Bob", "Brevity", private=True)
    assert "not been distributed" in table.says("Carol", "I vote FOR 1.")
    assert table.at("23h").mail("list") == []
    (distribution,) = table.at("24h").mail("list")
    assert "Proposal 1: Manners (by Alice)" in distribution
    assert "Proposal 2: Brevity (by Bob)" in distribution
    (resolution,) = table.at("49h").mail("list")
    assert resolution.startswith("Resolution of Proposals 1-2")


def test_each_proposal_is_resolved_under_the_rules_that_the_last_one_left(table):
    table.propose('Amend Rule 114 by replacing "20%" with "50%".')
    table.propose(NICE)
    table.says("Bob", "I vote FOR 1 and 2.")
    table.at("25h")
    assert (table.proposal(1)["status"], table.proposal(2)["status"]) == ("adopted", "rejected")
