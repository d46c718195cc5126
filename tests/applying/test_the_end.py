"""Claims that meet the end of the game. It comes at 96h."""

import pytest

from tests.table import moment

FOUR = ("Alice", "Bob", "Carol", "Dave")


@pytest.fixture
def game(new_game):
    return new_game(FOUR, cycles=4)


def status(game, number=1):
    return game.state["applications"][str(number)]["status"]


def challenged(game, at="50h"):
    game.at(at).says("Bob", "Under Rule 125, I gain 20 points and repeal Rule 124.")
    assert status(game) == "waiting"
    game.says("Alice", "I challenge application 1.")
    return game.case(1)["judge"]


def away_until(game, offset):
    game.now = moment(offset)
    with game.speaker.transaction():
        game.speaker.attend(game.now)


@pytest.mark.parametrize(("judged", "back"), [("51h", "97h"), ("51h", "130h"), ("71h58m", None), ("72h", None)])
def test_one_that_was_due_before_the_end_is_made_however_late_it_is_counted(game, judged, back):
    judge = challenged(game, "50h")
    game.at(judged).says(judge, "I judge case 1 TRUE.")
    game.mail()
    away_until(game, back) if back else game.at("97h")
    assert (status(game), game.state["winners"], game.rule(124)) == ("upheld", ["Bob"], None)
    posts = game.mail("list")
    assert sum(post.startswith("Application 1 upheld") for post in posts) == 1
    assert [post[:26] for post in posts if "game is over" in post] == ["The game is over: Bob wins"]
    assert game.at("131h").view.seed


def test_one_that_was_outnumbered_before_the_end_is_struck_for_that(game):
    judge = challenged(game)
    game.says(judge, "I judge case 1 TRUE.")
    game.says("Carol" if judge == "Dave" else "Dave", "I challenge application 1.")
    game.mail()
    away_until(game, "97h")
    assert "struck, with 2 for it and 2 against" in game.mail("list")[0]
    assert game.state["winners"] == ["Alice"]


def test_one_that_the_end_will_strike_says_so_and_the_closing_notice_lists_it(game):
    judge = challenged(game, "60h")
    game.at("73h").mail()
    game.says(judge, "I judge case 1 TRUE.")
    assert "set to end before it can be made" in game.mail("list")[0]
    assert "set to end before it can be made" in game.says("Carol", "Under Rule 125, I repeal Rule 118.")
    closing = game.at("97h").mail("list")[-1]
    assert "STRUCK BY THE END Application 1, by Bob" in closing
    assert closing.count("since the game ended first") == 2


def test_the_result_is_not_final_before_an_offer_that_was_due(new_table):
    table = new_table(referee=None, cycles=2)
    table.adopt("Whoever wrote Monday's limerick gets 40 points.")
    table.at("47h58m").says("Bob", "Ruling: proposal 1 means { Give Bob 40 points. }")
    table.says("Carol", "I support ruling 1.")
    assert (table.at("73h").state["winners"], bool(table.view.seed)) == (["Bob"], True)


def test_one_that_waits_is_warned_when_a_challenge_could_outlast_the_game(game):
    assert "could leave no time" in game.says("Carol", "Under Rule 125, I repeal Rule 124.")
    game.mail()
    assert "could leave no time" in game.at("49h").mail("list")[0]
