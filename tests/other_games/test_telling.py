"""What receipts and resolutions say of a turn."""

import pytest

from tests.language.playing import beside
from tests.other_games.playing import decide

KIND = 'Enact a rule reading "Be kind."'
MUDDLE = "Rule 206 ought somehow to be gentler."


def enacted(table, sentences):
    """It is then Bob's turn."""
    assert decide(table, beside(sentences), "Alice")["status"] == "adopted"
    table.mail()
    return table


def resolution(table):
    return next(post for post in table.mail("list") if post.startswith("Resolution"))


def test_a_vote_beside_its_proposal_is_cast_by_a_yes(suber):
    receipt = suber.says("Alice", f"I submit the following proposal:\n{{\n{KIND}\n}}\n\nI vote FOR 301.")
    assert "Failed: Vote FOR on Proposal 301" in receipt and "To cast the vote, reply YES" in receipt
    post = next(post for post in suber.store.outbox.latest(5) if post.kind == "receipt")
    answer = suber.says("Alice", "Yes", private=True, headers={"In-Reply-To": post.message_id})
    assert "Done: Vote FOR on Proposal 301" in answer


def test_no_vote_is_offered_on_what_waits_for_the_next_cycle(new_table):
    table = new_table(distribute="each cycle")
    table.propose(KIND)
    receipt = table.says("Bob", "I vote FOR proposal 1.")
    assert "not been distributed" in receipt and "YES" not in receipt


def test_a_case_cannot_be_judged_before_its_judge_is_announced(suber):
    receipt = suber.says("Carol", 'I call for judgement on "Snow is white." I judge case 1 TRUE.')
    assert "is yet to be announced" in receipt and "not the Judge" not in receipt and "new Judge" not in receipt
    assert "not the Judge" in suber.says("Bob", "I judge case 1 TRUE.")


def test_a_preview_out_of_turn_has_its_forecast(suber):
    receipt = suber.says("Bob", "Preview\n\nI submit the following proposal:\n{\nRepeal Rule 210.\n}", private=True)
    assert "Alice's turn" in receipt and "If it could be submitted" in receipt and "Rule 210 is repealed" in receipt
    assert "were adopted" not in suber.propose("Repeal Rule 210.", "Bob")
    assert "It is Proposal 301" in suber.propose(KIND)


def test_a_proposal_that_is_not_understood_is_told_the_way_on(suber):
    preview = suber.says("Alice", f"Preview\n\nI submit the following proposal:\n{{\n{MUDDLE}\n}}", private=True)
    assert "it would use your turn" in preview
    assert 'any player posts "Under Proposal 301,"' in suber.propose(MUDDLE)
    for name in ("Alice", "Bob", "Carol"):
        suber.says(name, "I vote FOR 301.")
    suber.wait(25 * 3600)
    assert "Done:" in suber.says("Bob", "Under Proposal 301, amend Rule 206 by replacing 10 with 5.")


@pytest.mark.parametrize("early", [False, True])
def test_a_resolution_tells_what_happened_at_the_close(suber, early):
    closing = "Whenever each player has voted on an open proposal: close that proposal." * early
    enacted(suber, f"When a proposal closes: each player who has voted on it gains 3 points. {closing}")
    before = suber.points
    decide(suber, KIND, "Bob") if not early else vote_at_once(suber)
    told = resolution(suber)
    assert "Points under Rule 301, when voting closed: Alice +3, Bob +3, Carol +3." in told
    assert "Points under Rule 202: Bob +11." in told and ("closed early" in told) == early
    assert {name: suber.points[name] - before[name] for name in before} == {"Alice": 3, "Bob": 14, "Carol": 3}


def vote_at_once(table):
    table.propose(KIND, "Bob")
    for name in ("Alice", "Bob", "Carol"):
        table.says(name, "I vote FOR 302.")
    table.wait(3600)


def test_a_draw_that_ends_the_game_is_told_once_with_the_score_that_it_forestalls(suber):
    decide(suber, beside("When this rule is enacted: a random player gains 250 points."), "Alice")
    told = resolution(suber)
    assert told.count("+250") == 1 and "ALSO" not in told
    assert "The game ended before Rule 202 could act" in told


def test_a_receipt_for_judging_shows_what_a_rule_paid(suber):
    enacted(suber, "When a player judges a case: e gains 6 points.")
    suber.says("Carol", 'I call for judgement on "Snow is white."')
    assert "Alice: +6 points." in suber.says("Alice", "I judge case 1 TRUE.")


def test_dice_are_a_figure_that_needs_no_quotes(suber):
    decide(
        suber, beside("A player can spin: e gains (2d6 minus 4) points.", "A spin pays 2d6 minus 4 points."), "Alice"
    )
    decide(suber, "Amend rule 301 by changing 2d6 to 4d6", "Bob")
    assert "roll of 4d6" in suber.says("Carol", "I spin.")
