import pytest

from tests.words.positions import WORDS, ask, position, rule_number


def amend(table, title, old, new):
    proposal = table.adopt(f'Amend Rule {rule_number(table, title)} by replacing "{old}" with "{new}".')
    assert [change["outcome"] for change in proposal["changes"]] == ["applied"]
    assert table.rule(rule_number(table, title))["mechanics"] == "live"


def test_every_rule_is_live_and_one_names_the_list(board):
    rules = [rule for number, rule in board.state["rules"].items() if int(number) > 124]
    assert {rule["mechanics"] for rule in rules} == {"live"}
    assert ["is in the test list." in rule["text"] for rule in rules].count(True) == 1


def test_a_proposal_brings_in_the_word_game(new_table):
    table = new_table(words=WORDS)
    table.adopt("Enact the word game.")
    players = table.state["players"].values()
    assert [(len(player["tiles"]), player["yaks"], player["vlop"]) for player in players] == [(5, 300, 1)] * 3


def test_a_ballot_weighs_the_vlop_at_the_close_and_a_leavers_weighs_one(table):
    table.rules('set the Keyword of Rack 2 to "HEARTH".')
    table.propose("")
    for voter, choice in [("Alice", "FOR"), ("Bob", "AGAINST"), ("Carol", "AGAINST")]:
        table.says(voter, f"I vote {choice} proposal 1.")
    table.says("Bob", "I forfeit.")
    table.at("23h").rules('set the Keyword of Rack 1 to "EAT".')
    table.rules('set the Keyword of Rack 3 to "".')
    table.at("1d1m").rules('set the Keyword of Rack 1 to "".')
    proposal = table.at("1d1h").proposal(1)
    assert (proposal["status"], proposal["for"], proposal["against"]) == ("adopted", 3, 1)
    assert table.points == {"Alice": 10, "Carol": 0}
    assert any("Alice (3)" in mail for mail in table.mail("list"))


@pytest.mark.parametrize("title", ["VLOP", "Racks"])
def test_votes_are_equal_again_after_a_repeal(table, title):
    table.rules('set the Keyword of Rack 1 to "HEARTH".')
    assert table.adopt(f"Repeal Rule {rule_number(table, title)}.")["for"] == 8
    assert table.adopt("")["for"] == 3


@pytest.mark.parametrize("number", range(125, 136))
def test_the_rest_keeps_running_when_any_rule_is_repealed(table, number):
    table.rules("set Alice's Tiles to A, T, B, C, D, F, G.")
    table.adopt(f"Repeal Rule {number}.")
    receipt = table.says("Alice", "I append AT to my Rack.\nI buy 3 Tiles.\nI create a Rack.\nI give Bob my B Tile.")
    answers = [ask(table, question) or "" for question in ("hand", "moves", "word eat")]
    table.at("6d")
    assert receipt.count("Done:") + receipt.count("Failed:") >= 3
    assert "code failed" not in receipt
    assert not any("gives no answer" in answer for answer in answers)
    assert not any(rule.failed for rule in table.view.rules())


def test_figures_follow_amendments(table):
    amend(table, "Yaks and Fees", "100 Yaks", "7 Yaks")
    amend(table, "Tiles", "2 Tiles", "four Tiles")
    amend(table, "Tiles", "10 Tiles", "1 Tile")
    amend(table, "Moves", "for 3 Tiles", "for 1 Tile")
    table.at("6d")
    assert (table.player("Bob")["yaks"], len(table.player("Bob")["tiles"])) == (307, 5)
    with position(table, "Q", Alice="EARTH") as game:
        assert game.attempt("I change my Keyword to DEARTH.") == ({1: "DEARTH"}, "Q")


def test_a_fee_is_what_was_last_set_or_amended(table):
    table.adopt("Set the Tile Fee to 10.")
    amend(table, "Yaks and Fees", "Rack Fee is 300", "Rack Fee is 200")
    assert "Tile Fee: 10 Yaks\nRack Fee: 200 Yaks" in ask(table, "hand")
    amend(table, "Yaks and Fees", "80 Yaks", "50 Yaks")
    assert "Tile Fee: 50 Yaks" in ask(table, "hand")


def test_a_word_is_eligible_while_a_rule_has_it_and_its_keyword_outlasts_it(table):
    assert "is not an eligible word" in ask(table, "word ezq")
    table.adopt('Enact a rule reading "The mascot is an Ezq."')
    assert "for as long as it is in the rules" in ask(table, "word ezq")
    assert "it is in the word list." in ask(table, "word HEARTH")
    table.rules("set Alice's Tiles to Z, Q.")
    table.says("Alice", "I append ZQ.")
    table.adopt("Repeal Rule 136.")
    assert "is not an eligible word" in ask(table, "word ezq")
    assert table.player("Alice")["vlop"] == 3


def test_moves_come_best_first_with_attacks(board):
    with position(board, "ABHRT", Alice="E", Bob="bEat"):
        lines = [line.strip() for line in ask(board, "moves").splitlines()]
    assert lines[lines.index("Raise your VLOP:") + 1] == '+4 Alice: I spend A, R, T, H to make Rack 1 "EARTH".'
    assert '-1 Bob: I spend B to make Rack 2 "Eat".' in lines[lines.index("Lower a rival's VLOP:") :]


def test_the_report_has_holdings_fees_and_the_weeks_moves(table):
    table.rules("set Alice's Tiles to A, T, Q.")
    table.says("Alice", "I append AT.")
    table.mail()
    [report] = [mail for mail in table.at("6d").mail("list") if mail.startswith("The Lexicographor's report")]
    assert f'Alice: VLOP 3, 400 Yaks Rack 1: "EAT" Tiles: {" ".join(table.player("Alice")["tiles"])}' in report
    assert "Tile Fee: 80 Yaks Rack Fee: 300 Yaks" in report
    assert 'Alice, for A T: Alice\'s Rack 1, "E" to "EAT"' in report
    assert "There were none." in table.at("13d").mail("list")[-1]


def test_a_move_must_be_public_and_talk_is_never_answered(table):
    table.rules("set Alice's Tiles to A, T.")
    assert "posted to the list" in table.says("Alice", "I append AT.", private=True)
    table.at("31d")
    assert table.says("Alice", "I add that Bob played well.") == ""
    assert "game is over" in table.says("Alice", "I append AT.")


def test_once_making_a_move_is_repealed_none_is_offered_or_made(table):
    table.adopt("Repeal Rule 134.")
    table.rules("set Alice's Tiles to A, T.")
    assert "no longer allowed. (Rule 134)" in table.says("Alice", "I change my Keyword to EAT.")
    assert "No rule lets a player make a move" in table.says("Alice", "moves", private=True)
    assert "No rule lets a player make a move" in table.says("Alice", "I vote FOR 1.\n\nmoves", private=True)


def test_making_rule_113_immutable_is_known_to_end_weighting(table):
    assert "Rule 113 would outrank Rule 127" in table.propose("Transmute Rule 113.")
    assert table.view.rule(127).outranked_by == []
    table.adopt("Transmute Rule 113.")
    assert table.view.rule(127).outranked_by == [113]


def test_a_proposal_that_gives_tiles_by_number_is_told_to_set_them(new_table):
    assert '"Tiles" can be set' in new_table(word_game=True).propose("Give Bob 3 Tiles.")
