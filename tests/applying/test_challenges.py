import pytest

FOUR = ("Alice", "Bob", "Carol", "Dave")


def status(game, number=1):
    return game.state["applications"][str(number)]["status"]


def judge(game, verdict, case=1, **how):
    return game.says(game.case(case)["judge"], f"I judge case {case} {verdict}.", **how)


def test_a_challenge_takes_back_all_that_followed_and_true_restores_it(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    game.at("27h").says("Bob", "I give Carol 4 points.")
    game.at("50h").mail()
    game.says("Alice", "I challenge application 1. Bob has done nobody a kindness.")
    assert game.points == {"Alice": 10, "Bob": 0, "Carol": 0}
    assert (game.case(1)["about"], game.case(1)["judge"]) == ("application 1", "Carol")
    told, assigned = game.mail("list")
    assert "Carol's points: was 4, now 0" in told
    assert "assigned to Carol" in assigned
    judge(game.at("52h"), "TRUE")
    assert status(game.at("75h")) == "challenged"
    assert (status(game.at("77h")), game.points) == ("upheld", {"Alice": 10, "Carol": 4, "Bob": 1})
    assert "It waits" in game.says("Alice", "Under Rule 125, I gain 1 point.")
    assert "one application a cycle" in game.says("Alice", "Under Rule 125, I gain 2 points.")


def test_undecided_strikes_it_and_asks_the_referee_nothing(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    game.says("Alice", "I challenge application 1.")
    judge(game, "UNDECIDED")
    assert (status(game), game.state["questions"], game.points["Bob"]) == ("struck", {}, 0)


def test_a_judge_cannot_force_it_past_a_majority(new_game):
    game = new_game((*FOUR, "Erin"))
    game.says("Alice", "Under Rule 125, I gain 500 points.")
    game.says("Bob", "I challenge application 1.")
    judge(game, "TRUE")
    for name in {"Carol", "Dave", "Erin"} - {game.case(1)["judge"]}:
        game.says(name, "I challenge application 1.")
    assert (status(game.at("52h")), game.points["Alice"]) == ("struck", 10)


def test_later_joiners_have_no_say(game):
    game.says("Alice", "Under Rule 125, I gain 5 points.")
    assert "only those who were players" in game.says("Frank", "I register.\n\nI challenge application 1.").lower()
    game.says("Bob", "I challenge application 1.")
    assert game.case(1)["judge"] == "Carol"


def test_with_nobody_to_judge_it_is_struck_and_costs_no_trust(new_game):
    game = new_game(("Alice", "Bob"))
    game.says("Alice", "Under Rule 125, I gain 5 points.")
    game.says("Bob", "I challenge application 1.")
    game.says("Alice", "Under Rule 125, I gain 1 point.")
    assert (status(game), status(game, 2), game.points["Alice"]) == ("struck", "standing", 11)


def test_three_cycles_with_no_judgement_strike_it_and_close_the_case(new_game):
    game = new_game(FOUR)
    game.says("Alice", "Under Rule 125, I gain 5 points.")
    game.says("Bob", "I challenge application 1.")
    assert "Failed" in game.says("Alice", "Under Rule 125, set the verdict of case 1 to TRUE.")
    assert (status(game.at("6d")), game.points["Carol"], game.points["Dave"]) == ("struck", -10, -10)


def test_one_that_stood_on_another_stays_open_and_is_struck_if_it_still_fails(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.\nUnder Rule 125, I pay Carol 5 points.")
    game.says("Alice", "I challenge application 1.")
    judge(game, "FALSE")
    assert (status(game, 2), game.points["Carol"]) == ("waiting", 0)
    assert status(game.at("73h"), 2) == "struck"


@pytest.mark.parametrize("verb", ["close", "adopt"])
def test_ballots_that_close_early_stay_sealed_while_one_is_open(new_game, verb):
    game = new_game(more=f'Enact a rule reading "A player can guillotine a proposal: {verb} that proposal."')
    game.says("Bob", "Under Rule 125, I gain 2 points.")
    game.at("27h").propose("Repeal Rule 124.")
    game.says("Carol", "I vote FOR 2.", private=True)
    game.at("30h").says("Alice", "I guillotine proposal 2.")
    assert "Failed" in game.says("Bob", "I vote AGAINST 2.")
    assert not any("Carol" in post.partition("SCORES")[0] for post in game.at("50h").mail("list"))
    assert game.rule(124)
    assert (game.at("52h").proposal(2)["votes"], game.rule(124)) == ({"Carol": "for"}, None)


def test_after_the_end_cases_go_on_without_fines_and_the_seed_waits(new_game):
    game = new_game(FOUR, cycles=3)
    game.at("60h").says("Bob", "Under Rule 125, I gain 20 points.\nUnder Rule 125, I repeal Rule 118.")
    (closing,) = game.at("73h").mail("list")
    assert "Application 1, by Bob" in closing
    assert (game.state["winners"], status(game, 2)) == (["Bob"], "struck")
    game.at("80h").says("Alice", "I challenge application 1.")
    assert (game.at("110h").state["winners"], game.view.seed) == (["Alice"], None)
    judge(game, "FALSE")
    assert status(game) == "challenged"
    game.says(next(name for name in ("Carol", "Dave") if name != game.case(1)["judge"]), "I challenge application 1.")
    assert (status(game), game.points["Carol"], game.points["Dave"]) == ("struck", 0, 0)
    assert game.at("111h").view.seed


def test_play_resumes_if_the_ending_is_taken_back(new_game):
    game = new_game(more='Enact a rule reading "A player can triumph, if e has at least 50 points: e wins the game."')
    game.propose("Repeal Rule 124.")
    game.at("27h").says("Bob", "Under Rule 125, I gain 50 points.\nI triumph.")
    assert game.at("28h").state["winners"] == ["Bob"]
    closes = game.view.proposal(2).distributed + game.view.cycle
    game.at("47h").says("Alice", "I challenge application 1.")
    assert any("play resumes" in post for post in game.mail("list"))
    assert (game.state["over"], game.view.proposal(2).closes) == (False, closes + 20 * 3600)


def test_a_referee_cannot_rule_a_challenge_away(table):
    table.rules("set Alice's points to 7.")
    table.says("Bob", "I challenge ruling 1.", id="protest")
    assert table.points["Alice"] == 7
    table.rules("message <protest@example.org> has no effect.")
    judge(table, "FALSE", id="verdict")
    table.rules("message <verdict@example.org> has no effect.")
    assert "no ruling can undo" in table.at("1h").rules(
        "message <verdict@example.org> was sent at 2027-01-05 00:30 UTC."
    )
    assert (table.points["Alice"], table.case(1)["verdict"]) == (0, "FALSE")


def test_striking_a_ruling_on_the_past_restores_the_past(table):
    table.propose("Give Bob 7 points.")
    table.says("Carol", "I vote FOR 1.", id="aye")
    table.at("26h").rules("message <aye@example.org> has no effect.")
    assert table.at("27h").proposal(1)["status"] == "rejected"
    table.says("Bob", "I challenge ruling 1.")
    judge(table, "FALSE")
    assert (table.at("28h").proposal(1)["status"], table.points["Bob"]) == ("adopted", 7)


def test_a_ruling_on_a_sealed_ballot_is_published_at_the_close(table):
    table.propose("Repeal Rule 124.")
    table.says("Carol", "When pigs fly.", private=True, id="riddle")
    table.at("1h").mail()
    table.says("referee", 'Ruling: message <riddle@example.org> means "I vote AGAINST 1".', private=True)
    assert table.at("23h").mail("list") == []
    assert any("This is ruling 1" in post for post in table.at("25h").mail("list"))


def test_an_appeal_turns_an_objection_into_a_challenge(new_table):
    table = new_table(referee=None)
    table.adopt("Whoever wrote Monday's limerick gets 4 points.")
    table.says("Bob", "Ruling: proposal 1 means { Give Bob 4 points. }")
    receipt = table.says("Carol", "I object to ruling 1.")
    assert "If Bob appeals, ruling 1 goes to a Judge, and those who objected are its challengers" in receipt
    assert "I appeal ruling 1." in table.mail("Bob")[-1]
    assert "Failed" in table.says("Alice", "I appeal ruling 1.")
    table.says("Bob", "I appeal ruling 1.")
    assert table.case(1)["invoker"] == "Carol"
    assert any("It arose when Bob appealed against Carol's objection" in it for it in table.at("26h").mail("list"))
    judge(table, "TRUE")
    table.mail()
    assert table.at("52h").points["Bob"] == 4
    (post,) = [it for it in table.mail("list") if "Bob's points: was 0, now 4" in it]
    assert "Ruling 1 upheld" in post


def test_a_challenge_with_no_number_is_told_what_is_open(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    assert "I challenge application 1." in game.says("Alice", "I challenge Bob's application.")
    assert status(game) != "challenged"


def test_an_offer_can_be_seconded_or_withdrawn(new_table):
    table = new_table(referee=None)
    table.adopt("Whoever wrote Monday's limerick gets 4 points.")
    table.says("Bob", "Ruling: proposal 1 means { Give Bob 4 points. }")
    table.says("Carol", "Ruling: proposal 1 means { Give Carol 4 points. }")
    table.says("Alice", "I support ruling 2.")
    assert "Only Carol can withdraw" in table.says("Bob", "I withdraw ruling 2.")
    table.mail()
    assert table.says("Carol", "I withdraw ruling 2, and I second ruling 1.").count("Done:") == 2
    assert "It was withdrawn" in table.mail("list")[0]
    assert "Ruling 2 was withdrawn" in table.says("Bob", "I support ruling 2.")
    assert table.at("50h").points == {"Alice": 10, "Bob": 4, "Carol": 0}


def test_withdrawing_closes_the_case_and_the_next_one_says_why_it_waits(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    game.says("Alice", "I challenge application 1.")
    game.says("Bob", "I withdraw application 1.")
    assert "Case 1 is closed" in game.mail("list")[-1]
    assert "withdrew a challenged application" in game.at("50h").says("Bob", "Under Rule 125, I gain 1 point.")
    assert "since it would change more than" in game.says("Carol", "Under Rule 125, I repeal Rule 124.")


def test_a_late_judge_and_the_list_both_learn_that_the_case_goes_on(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    game.says("Alice", "I challenge application 1.")
    game.at("50h").mail()
    assert "Case 1 has not been judged" in judge(game.at("50h2m"), "TRUE")
    assert "Carol gave no judgement in time" in game.at("50h6m").mail("list")[0]


def test_the_notice_leaves_out_the_other_actions_of_the_challenger(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    game.at("27h").mail()
    game.says("Alice", "I give Carol 4 points.\n\nI challenge application 1.\n\nI propose: { Repeal Rule 124. }")
    changes = game.mail("list")[0].partition("What has changed:")[2]
    assert changes.strip() == "* Bob's points: was 5, now 0."


def test_one_that_is_restored_is_not_said_to_be_open_and_one_that_waits_says_why(game):
    game.says("Bob", "Under Rule 125, I gain 5 points.")
    game.says("Alice", "I challenge application 1.")
    judge(game, "TRUE")
    assert any("It was upheld, and is in effect again." in mail for mail in game.at("52h").mail())
    game.says("Alice", "Under Rule 125, I gain 1 point.")
    assert any("It must wait since Alice lost a challenge" in mail for mail in game.at("73h").mail("list"))
