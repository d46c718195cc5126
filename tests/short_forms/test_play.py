"""Compiled rules in play. Adopting a rule gives Alice 10 points."""

import pytest

from nomicbot.times import DAY, MINUTE


def enact(table, text, changes=""):
    table.adopt(f'Enact a rule reading "{text}"\n\n{changes}')
    assert table.rule(125)["mechanics"] == "live"


def amend(table, number, how):
    table.adopt(f"Amend Rule {number} {how}")
    return table.rule(number)["mechanics"]


def resolve(table, *ballots, author="Alice", private=False):
    table.propose("Nothing changes.", author)
    number = max(map(int, table.state["proposals"]))
    for voter, words in ballots:
        table.says(voter, words if " " in words else f"I vote {words} {number}.", private=private)
    return table.wait(DAY + 5 * MINUTE).proposal(number)


def test_a_total_limits_gifts_until_the_next_cycle(table):
    enact(table, "Players may give up to 5 points per cycle to other players.")
    table.says("Alice", "I give Bob 3 points.\n\nI give Carol 3 points.\n\nI send 2 points to Carol.")
    assert table.points == {"Alice": 5, "Bob": 3, "Carol": 2}
    table.wait(DAY).says("Alice", "I give Bob 5 points.")
    table.says("Carol", "I give Bob 3 points.")
    assert table.points == {"Alice": 0, "Bob": 8, "Carol": 2}


def test_an_exchange_keeps_its_rate(table):
    enact(table, "Hats are a currency. Each player starts with 7 Hats. A player can spend 3 Hats to gain 1 point.")
    table.says("Bob", "I spend 3 Hats to gain 2 points.\n\nI spend 4 Hats to gain 1 point.")
    assert "Bob: -6 Hats. Bob: +2 points." in table.says("Bob", "I trade 6 Hats for 2 points.\n\nI buy a point.")
    assert (table.points["Bob"], table.player("Bob")["assets"]) == (2, {"Hat": 1})


def test_each_effect_sees_what_the_last_did(table):
    enact(table, "Each cycle, the leader loses 20 points and the player with the fewest points gains 1 point.")
    assert table.wait(DAY).points == {"Alice": -9, "Bob": 0, "Carol": 0}


def test_a_rule_misses_the_resolution_that_brought_it(table):
    enact(
        table,
        "When a proposal is resolved, its author gains points equal to the votes for it minus the votes against it.",
    )
    assert table.points["Alice"] == 10
    resolve(table, ("Bob", "AGAINST"))
    assert table.points["Alice"] == 9


def test_a_roll_at_an_event_is_announced(table):
    enact(table, "At the start of each cycle, the player with the most points gains 1d6 points.")
    table.mail()
    gained = table.wait(DAY).points["Alice"] - 10
    assert f"Alice: +{gained} point" in " ".join(table.mail("list"))


def test_a_status_can_belong_to_whoever_fits_it(table):
    enact(table, "The player with the most points is the Leader. At the end of each cycle, the Leader loses 1 point.")
    assert (table.wait(DAY).points["Alice"], table.player("Alice")["statuses"]) == (9, ["Leader"])


def test_a_floor_holds_each_time(table):
    enact(table, "No player's score can go below 0. Each cycle, each player loses 4 points.")
    assert table.wait(3 * DAY).points == {"Alice": 0, "Bob": 0, "Carol": 0}


def test_a_later_sentence_limits_the_total_of_gifts(table):
    enact(table, "A player may give points to other players. No player can give more than 5 points per week.")
    table.says("Alice", "I give Bob 3 points.\n\nI give Carol 3 points.\n\nI give Carol 2 points.")
    assert table.points == {"Alice": 5, "Bob": 3, "Carol": 2}


def test_what_players_start_with_is_given_once(table):
    enact(table, "Hats are a currency. Each player starts with 5 Hats.")
    assert amend(table, 125, 'by replacing "5 Hats" with "7 Hats"') == "live"
    table.says("Dave", "I register.")
    assert [table.player(name)["assets"] for name in ("Bob", "Dave")] == [{"Hat": 5}, {"Hat": 7}]


def test_a_bound_on_quorum_can_follow_the_quorum(table):
    assert amend(table, 114, 'to read "Quorum is a tenth of the players. Quorum is never less than 2."') == "live"
    assert resolve(table, ("Bob", "FOR"))["status"] == "rejected"


def test_a_proposal_and_a_ruling_take_effects_in_short(table):
    table.adopt("The player with the fewest points is awarded half of the highest score.")
    table.rules("the leader is fined 10% of eir points.")
    assert table.points == {"Alice": 9, "Bob": 5, "Carol": 5}


def test_all_who_pass_a_threshold_together_win(table):
    enact(table, "The first player to reach 20 points wins.", "Give Bob 20 points. Give Carol 25 points.")
    assert table.wait(10 * MINUTE).state["winners"] == ["Bob", "Carol"]


def test_a_crossing_is_paid_once(table):
    enact(table, "Each cycle, each player gains 4 points. When a player reaches 12 points, e gains 100 points.")
    assert table.wait(2 * DAY).points == {"Alice": 118, "Bob": 8, "Carol": 8}


def test_a_player_is_on_one_team_and_leaves_it_with_the_game(table):
    enact(table, "A player can join the Red Team or the Blue Team, but not both. Each cycle, Red players gain 1 point.")
    table.says("Bob", "I join the Blue team.\n\nI join Red.")
    table.says("Carol", "I join team Red.")
    assert table.wait(DAY).points == {"Alice": 10, "Bob": 0, "Carol": 1}
    table.says("Carol", "I forfeit.\n\nI register.")
    assert table.wait(DAY).points["Carol"] == 0


def test_whoever_takes_an_office_replaces_its_holder(table):
    enact(table, "A player can become the King by announcement. Each cycle, the King gains 1 point.")
    table.says("Bob", "I become King.")
    table.says("Carol", "I become the King.")
    assert table.wait(DAY).points == {"Alice": 10, "Bob": 0, "Carol": 1}


def test_leaving_my_team_leaves_the_one_that_i_am_on(table):
    enact(table, "There are two teams, Red and Blue. A player can join or leave a team by announcement.")
    assert "Bob is no longer on the Blue team." in table.says("Bob", "I enlist in the Blue team.\n\nI leave my team.")


def test_a_newcomer_is_not_an_existing_player(table):
    enact(table, "When a new player joins, each existing player gains 1 point.")
    table.says("Dave", "I register.")
    assert table.points == {"Alice": 11, "Bob": 1, "Carol": 1, "Dave": 0}


def test_a_rule_can_quote_its_announcement(table):
    enact(table, "Once per cycle, a player can say 'I dig for treasure' to gain 2 points.")
    table.says("Bob", "I dig for treasure.\n\nI dig for treasure.")
    assert table.points["Bob"] == 2


def test_a_price_can_be_in_two_currencies(table):
    enact(
        table,
        "Wood and Stone are currencies. Each player starts with 5 Wood and 3 Stone. "
        "A player can spend 2 Wood and 1 Stone to gain 5 points.",
    )
    table.says("Bob", "I spend 4 Wood and 1 Stone to gain 10 points.\n\nI spend 1 Stone and 2 Wood to gain 5 points.")
    assert (table.points["Bob"], table.player("Bob")["assets"]) == (5, {"Wood": 3, "Stone": 2})


def test_otherwise_is_the_other_fate_of_a_proposal(table):
    assert amend(table, 118, 'by appending "Otherwise, the author loses 3 points."') == "live"
    resolve(table, ("Carol", "AGAINST"), author="Bob")
    assert table.points["Bob"] == -3


@pytest.mark.parametrize(
    ("text", "words", "points"),
    [
        ("A player can claim 2 points by announcement.", "I collect my weekly 2 points.", 12),
        ("A player can claim 2 points by announcement.", "I claim another 2 points.", 12),
        ("A player can claim 2 points by announcement.", "I claim my 2-point bonus again.", 12),
        ("A player can give points to another player.", "I make a gift of 3 pts to Bob for voting.", 7),
        ("A player can spend 4 points to become a Monk.", "I sign up as a Monk.", 6),
        ("Hats are a currency. A player can buy a Hat for 4 points.", "I buy myself another Hat.", 6),
    ],
)
def test_an_action_is_announced_in_many_ways(table, text, words, points):
    enact(table, text)
    table.says("Alice", words)
    assert table.points["Alice"] == points


def test_only_its_author_can_withdraw_a_proposal(table):
    enact(table, "The author of a proposal can withdraw it by announcement.")
    assert resolve(table, ("Bob", "FOR"), ("Bob", "I withdraw proposal 2."))["status"] == "adopted"
    assert resolve(table, ("Bob", "FOR"), ("Alice", "I withdraw proposal 3."))["status"] == "withdrawn"


@pytest.mark.parametrize(("claim", "votes"), [("", 1), (" This rule takes precedence over Rule 113.", 3)])
def test_extra_votes_need_precedence(table, claim, votes):
    enact(table, f"A player can buy extra votes for 2 points each.{claim}")
    assert resolve(table, ("Alice", "I buy 2 extra votes on proposal 2."), ("Alice", "FOR"))["for"] == votes


def test_a_status_can_weigh_a_vote(table):
    assert amend(table, 113, 'by appending "The player with the most points has 3 votes."') == "live"
    assert resolve(table, ("Alice", "FOR"), ("Bob", "FOR"))["for"] == 4


def test_changes_of_vote_can_be_counted(table):
    how = 'by replacing its last sentence with "A player can change eir vote only once."'
    assert amend(table, 113, how) == "live"
    assert resolve(table, ("Bob", "FOR"), ("Bob", "AGAINST"), ("Bob", "FOR"))["votes"] == {"Bob": "against"}


def test_a_bound_on_quorum_leaves_the_share_in_force(table):
    assert amend(table, 114, 'by appending "However, quorum is never less than 2."') == "live"
    assert resolve(table, ("Bob", "FOR"))["status"] == "rejected"
    assert resolve(table, ("Bob", "FOR"), ("Carol", "FOR"))["status"] == "adopted"


def test_an_abstention_can_be_left_out_of_quorum(table):
    table.adopt('Amend Rule 114 to read "Quorum is 2. A player may abstain. Abstentions do not count towards quorum."')
    assert resolve(table, ("Bob", "FOR"), ("Carol", "I abstain on proposal 2."))["status"] == "rejected"


def test_a_lower_majority_can_be_swapped_in(table):
    how = 'by replacing "more votes for than against" with "at least as many votes for as against"'
    assert amend(table, 116, how) == "live"
    assert resolve(table, ("Bob", "FOR"), ("Carol", "AGAINST"))["status"] == "adopted"
    assert resolve(table, ("Bob", "FOR"), ("Carol", "AGAINST"), ("Alice", "AGAINST"))["status"] == "rejected"


def test_rule_116_can_be_rewritten(table):
    assert amend(table, 116, 'to read "A proposal is adopted if it gets at least 2 votes for it."') == "live"
    assert resolve(table, ("Bob", "FOR"))["status"] == "rejected"
    assert resolve(table, ("Bob", "FOR"), ("Carol", "FOR"))["status"] == "adopted"


def test_the_fewest_points_can_win(new_table):
    table = new_table(cycles=3)
    assert amend(table, 119, 'by replacing "most points" with "fewest points"') == "live"
    assert table.at("3d1h").state["winners"] == ["Bob", "Carol"]


def test_votes_can_be_made_public(table):
    assert amend(table, 113, 'by replacing "in public or in private" with "in public"') == "live"
    assert resolve(table, ("Bob", "FOR"), private=True)["votes"] == {}
    assert resolve(table, ("Bob", "FOR"))["votes"] == {"Bob": "for"}


def test_a_swapped_fine_replaces_the_old_one(new_table):
    table = new_table(players=("Alice", "Bob"))
    assert amend(table, 123, 'by replacing "is fined 10 points" with "loses half of eir points"') == "live"
    table.says("Bob", 'I invoke judgement on the statement "Alice is awake."')
    assert table.wait(DAY + 10 * MINUTE).points["Alice"] == 5


def test_the_first_judge_can_be_named(table):
    how = 'by replacing its first sentence with "The Judge is the player with the most points."'
    assert amend(table, 122, how) == "live"
    table.says("Bob", 'I invoke judgement on the statement "Alice is awake."')
    assert table.case(1)["judge"] == "Alice"
    assert table.wait(DAY + 10 * MINUTE).case(1)["judge"] == "Carol"


def test_an_award_can_be_dropped(table):
    assert amend(table, 118, 'by deleting ", and its author gains 10 points"') == "live"
    resolve(table, ("Alice", "FOR"), ("Bob", "FOR"), ("Carol", "AGAINST"))
    assert table.points == {"Alice": 10, "Bob": 0, "Carol": 5}


def test_newcomers_can_start_with_the_average(table):
    assert amend(table, 117, 'by replacing "starts at 0" with "starts at the average score"') == "live"
    table.says("Dave", "I register.")
    assert table.points["Dave"] == 3


@pytest.mark.parametrize(
    ("number", "how"),
    [
        (114, 'by appending "Quorum is 3."'),
        (113, 'by appending "A player can change eir vote."'),
        (113, 'by deleting "A vote that has been cast is final."'),
        (116, 'by replacing "more votes for than against" with "a warm welcome"'),
        (119, 'by replacing "most points" with "most friends"'),
        (115, 'to read "Each cycle, each player gains 1 point."'),
    ],
)
def test_a_contradiction_or_a_gap_is_stale(table, number, how):
    assert amend(table, number, how) == "stale"


def test_the_receipt_restates_a_rule_or_names_its_fault(table):
    receipt = table.propose('Enact a rule reading "If your proposal fails, you are fined two points."')
    assert "When a proposal is rejected: its author loses 2 points." in receipt
    assert "“recieves" in table.propose('Enact a rule reading "Each cycle, each player recieves 2 points."')


def test_an_award_of_ones_own_creates_nothing(table):
    enact(table, "Players may award their points to other players.")
    table.says("Alice", "I give Bob 4 points.\n\nI give Carol 7 points.")
    assert table.points == {"Alice": 6, "Bob": 4, "Carol": 0}


def test_an_order_is_for_the_player_whom_its_time_concerns(table):
    enact(table, "When your proposal is rejected, lose 2N points, where N is the number of votes against it.")
    resolve(table, ("Bob", "AGAINST"), ("Carol", "AGAINST"))
    assert table.points == {"Alice": 6, "Bob": 0, "Carol": 0}


def test_a_title_of_several_words_can_be_announced(table):
    enact(table, "A player can become a Knight of the Realm. Knights of the Realm gain 1 point each cycle.")
    table.says("Bob", "I become a Knight of the Realm.")
    assert table.wait(DAY).points == {"Alice": 10, "Bob": 1, "Carol": 0}
