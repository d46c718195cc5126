"""Sentences that no rule takes, but that were plainly attempts."""

from unittest.mock import patch

import pytest

from nomicbot.readers.sayings import nearness
from tests.language.playing import does, enact, points


@pytest.fixture
def game(table):
    enact(
        table,
        """A player can seize the throne: e gains 1 point.
        A player can plant a seed: e gains 2 points.
        A player can hold a feast, with 1 support: e gains 1 point.""",
    )
    return table


@pytest.mark.parametrize(
    ("words", "form"),
    [("I plant some seeds.", "I plant a seed."), ("I take the throne from Carol.", "I seize the throne.")],
)
def test_other_words_for_an_action_are_told_its_form(game, words, form):
    receipt = game.says("Bob", words)
    assert "Unclear:" in receipt and form in receipt
    assert points(game) == {}


@pytest.mark.parametrize("words", ["I hate the throne.", "I hold my breath.", "I accept.", "I support Carol's ruling."])
def test_talk_is_not_answered(game, words):
    assert game.says("Bob", words) == ""


@pytest.mark.parametrize("words", ["I accept.", "I support the feast."])
def test_an_answer_with_no_number_is_told_what_waits(game, words):
    does(game, "Bob", "I hold a feast.")
    assert "I support motion 1." in game.says("Carol", words)
    assert points(game) == {}


def test_two_verbs_share_a_subject(game):
    does(game, "Bob", "I seize the throne and plant a seed.")
    assert points(game) == {"Bob": 3}


@pytest.mark.parametrize(
    ("words", "form"),
    [
        ("Plant a seed.", "I plant a seed."),
        ("planting 2 seeds", "I plant a seed."),
        ("Challenge application 12. It is wrong.", "I challenge application 12."),
        ("I must seize the throne.", "I seize the throne."),
    ],
)
def test_an_action_that_is_not_announced_is_told_its_form(game, words, form):
    assert form in game.says("Bob", words)
    assert points(game) == {}


@pytest.mark.parametrize("words", ["Plant a seed?", "Planting seeds is dull.", "I'll plant a seed.", "Hold on."])
def test_short_talk_is_not_answered(game, words):
    assert game.says("Bob", words) == ""


def test_going_ahead_acts_and_a_request_to_repeat_is_answered(game):
    receipt = game.says("Bob", "I'll go ahead and plant a seed. I do this 5 more times.")
    assert "in its own sentence" in " ".join(receipt.split())
    assert points(game) == {"Bob": 2}


def test_a_cited_sentence_that_a_rule_declines_is_still_an_application(new_table):
    assert "no Rule 160" in " ".join(
        new_table(word_game=True).says("Bob", "Under Rule 160, I set my Bid to 10.").split()
    )


@pytest.mark.parametrize("words", ["make my word BECK", "spending 50 yaks for 4 pts", "Buy 5 Tiles."])
def test_a_move_with_no_subject_is_answered(new_table, words):
    assert "Unclear:" in new_table(word_game=True).says("Bob", words)


@pytest.fixture
def election(table):
    enact(table, "Chair is an office. When this rule is enacted: elect the Chair.")
    does(table, "Carol", "I hereby declare my candidacy for the office of Chair.")
    return table


@pytest.mark.parametrize(
    "words",
    [
        "My vote for Chair goes to Carol!",
        "Carol for Chair.",
        "Carol gets my vote for Chair.",
        "I vote for Carol.",
        "I vote Carol",
        "I back Carol in the election.",
    ],
)
def test_a_vote_in_other_words_is_offered(election, words):
    assert "I vote for Carol as Chair." in " ".join(election.says("Bob", words).split())
    assert "You voted" not in election.says("Bob", "status", private=True)


def test_yes_casts_the_offered_vote(election):
    election.says("Bob", "Carol for Chair!")
    receipt = election.store.outbox.latest(1)[0]
    election.says("Bob", "YES", private=True, headers={"In-Reply-To": receipt.message_id})
    assert "You voted for Carol" in election.says("Bob", "status", private=True)


def test_a_vote_for_oneself_beside_a_candidacy_is_cast(election):
    receipt = election.says("Bob", "I announce my candidacy for Chair, and I vote for myself.")
    assert receipt.count("Done:") == 2 and "I vote for myself as Chair" in receipt


@pytest.mark.parametrize("words", ["I'll run for Chair.", "I am a candidate for Chair.", "Me for Chair!"])
def test_a_candidacy_in_other_words_is_told_its_form(election, words):
    assert "I stand for Chair." in election.says("Bob", words)


@pytest.mark.parametrize("words", ["Who is running for Chair?", "I won't run for Chair.", "Carol is a fine Chair."])
def test_talk_of_an_election_is_not_answered(election, words):
    assert election.says("Bob", words) == ""


@pytest.mark.parametrize("words", ["I resign as Chair.", "I am now a Knight.", "I vote for the pub."])
def test_a_first_person_sentence_that_cites_a_rule_is_answered(table, words):
    assert "Unclear:" in table.says("Bob", f"Under Rule 160, {words}")


def test_talk_is_looked_at_once_and_not_on_replay(game):
    with patch.object(nearness, "of_remark", wraps=nearness.of_remark) as read:
        assert "I plant a seed." in game.says("Bob", "Plant a seed.")
        assert game.difference() is None
    assert read.call_count == 1
