import pytest

from tests.messages.docket import bound, done

DISTRIBUTION = "Re: Distribution of Proposals 4-9"
ROWS = "> 4    Alice     Longer Cycles\n> 5    Bob       Tax the Rich\n"
SECTIONS = """\
> Proposal 4: Longer Cycles (by Alice)
>
>     Proposal 7: is void.
>     8    Bob     pays
{}
> mailto:speaker@example.org?body=I%20vote%20FOR%20proposal%204.
>
> Proposal 5 (by Bob)
>
>     Repeal Rule 124.
{}
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("I vote FOR 4 because it is short, and AGAINST 5 because it is not.", "4+ 5-"),
        ("I vote yes on 4 and no on 5.", "4+ 5-"),
        ("I vote 4 FOR, 5 AGAINST.", "4+ 5-"),
        ("I vote to reject proposal four.", "4-"),
        ("I cast a FOR vote on #4.", "4+"),
        ("My vote on 4 is FOR.", "4+"),
        ("Put me down as AGAINST on 4.", "4-"),
        ("I'd like to vote for P4 & P5", "4+ 5+"),
        ("I change my vote on proposal 4 to FOR.", "4+"),
        ("I retract my vote on 4.", "retract:4"),
        ("I vote FOR 4, 5 is terrible.", "4+"),
        ("I vote against 5, for all the reasons above.", "5-"),
        ("I vote FOR 4, even if nobody else does.", "4+"),
        ("I vote FOR 4\nI vote AGAINST 5\nCarol", "4+ 5-"),
        ("I vote FOR Free Hats and Longer Cycles.", "9+ 4+"),
        ("I vote for the hats proposal.", "9+"),
        ("I vote FOR all except 5 (AGAINST).", "4+ 6+ 7+ 8+ 9+ 5-"),
        ("I vote FOR everything but 5 and 6.", "4+ 7+ 8+ 9+"),
        ("I'm still thinking about 7. I vote AGAINST 4 and FOR the rest.", "4- 5+ 6+ 8+ 9+ ?"),
        ("Proposal 4 is great. I vote FOR it.", "4+"),
        ("I vote FOR 4 and AGAINST 4.", "4+ 4-"),
        ("Free Hats: FOR\nAgainst All Odds - AGAINST", "9+ 7-"),
        ("| 4 | FOR |\n| 5 | AGAINST |", "4+ 5-"),
        ("- 4: for\n- 5: against", "4+ 5-"),
        ("1. FOR 4\n2. AGAINST 5", "4+ 5-"),
        ("      FOR  AGAINST\n4      X\n5            X", "4+ 5-"),
        ("FOR\n4 Longer Cycles\n6 For Great Justice\n\nAGAINST\n5 Tax the Rich", "4+ 6+ 5-"),
        ("I vote FOR these:\n - 4\n - 7", "4+ 7+"),
        ("Proposal 4 ..... FOR\nProposal 5 ..... AGAINST", "4+ 5-"),
        ("4   FOR   more sleep\n5   AGAINST   theft", "4+ 5-"),
        ("I vote FOR all six.", "4+ 5+ 6+ 7+ 8+ 9+"),
        ("Except for 5, I vote FOR everything.", "4+ 6+ 7+ 8+ 9+ ?"),
        ("I vote AGAINST 5; I cast no vote on 7.", "5-"),
        ("4 for 5 against", "4+ 5-"),
        ("4: [x] FOR [ ] AGAINST\n5: [ ] FOR [x] AGAINST", "4+ 5-"),
        ("FOR:\n4\n6\n\nAGAINST:\n5", "4+ 6+ 5-"),
        ("Proposal 4: Longer Cycles\nFOR\n\nProposal 5: Tax the Rich\nAGAINST", "4+ 5-"),
        ("4-8: FOR\nthe rest: AGAINST", "4+ 5+ 6+ 7+ 8+ 9-"),
        ("> 4    Alice     Longer Cycles\nToo long, so AGAINST.", "4-"),
        ("> 4    Alice     Longer Cycles\nFOR\nI like sleep", "4+"),
        (SECTIONS.format("FOR", "AGAINST"), "4+ 5-"),
    ],
)
def test_votes(body, expected):
    assert done(body, DISTRIBUTION) == expected


@pytest.mark.parametrize(
    "body",
    [
        "I vote FOR 4 or 5.",
        "I vote FOR 1-999999999.",
        "I vote FOR 4. Just kidding.",
        "I vote FOR 4. But only if Bob does.",
        "I vote FOR 4 (if 5 passes).",
        "I vote FOR 4, no wait, AGAINST.",
        "If 5 passes, I vote FOR 4.",
        "Tomorrow I vote FOR 4.",
        "On behalf of Bob, I vote FOR 4.",
        "I vote with Bob on 4.",
        "I voet FOR 4.",
        "4: FRO",
        "I abstain on 4.",
        "4: FOR x3",
        ROWS + "FOR",
        "FOR\n\n" + ROWS,
    ],
)
def test_unclear_attempts_do_nothing_and_are_answered(body):
    assert done(body, DISTRIBUTION) == "?"


@pytest.mark.parametrize(
    "body",
    [
        "4: FOR (Alice, Bob)",
        "Proposal 4   3 to 1 against",
        "Do I vote FOR 4?",
        "Every time I vote FOR 4, it fails.",
        "Bob thinks I vote FOR 4.",
        "Bob said, I vote FOR 4.",
        "Bob: I vote FOR 4.",
        "Suppose this. I vote FOR 4. Then it passes.",
        "To vote, send this:\n\n    I vote FOR 4.",
        "Bob's votes:\n\n4: FOR\n5: AGAINST",
        "Here is how I would vote.\n\n4: FOR\n5: AGAINST",
        "4: FOR\n5: AGAINST\n\nThose are not my real votes.",
        "Proposal 4:\nFOR: 5\nAGAINST: 6",
        "It passed. 5 FOR, 4 AGAINST.",
        "FOR: it makes the game longer.\nAGAINST: it makes the game longer.",
        "For 4, I think the wording is off.",
        "I will wait and vote FOR 4 later.",
        "Give me a hat and I vote FOR 9.",
        "> 4    Alice     Longer Cycles\nNo, that is not its title.",
    ],
)
def test_talk_draws_nothing(body):
    assert done(body, DISTRIBUTION) == ""


def test_a_top_posted_choice_is_for_the_one_proposal_distributed():
    assert done("FOR\n\n> Proposal 4 (by Alice)", "Re: Distribution of Proposal 4") == "4+"


def test_votes_written_above_their_rows_are_not_given_to_the_row_before():
    body = "FOR\n> 4    Alice     Longer Cycles\nAGAINST\n> 5    Bob       Tax the Rich\n"
    assert done(body, DISTRIBUTION) == "4+ ?"


def test_a_blanket_vote_names_the_fresh_proposals_that_it_leaves_out():
    votes = bound("I vote FOR all open proposals.", fresh=(8, 9))
    assert [each.arguments["proposal"] for each in votes] == [4, 5, 6, 7]
    assert "8 and 9" in votes[0].note


def test_abstaining_acts_only_where_a_rule_allows_it():
    assert done("4: PRESENT", allowed=("for", "against", "abstain")) == "40"
    assert done("4: PRESENT") == "?"


def test_the_rest_covers_a_fresh_distribution_that_the_message_votes_on():
    fresh = (4, 5, 6, 7, 8, 9)
    assert done("I vote against 4 and 5, and for the rest.", fresh=fresh) == "4- 5- 6+ 7+ 8+ 9+"
    assert done("I vote for the rest.", fresh=fresh) == "?"


def test_a_row_deep_in_a_long_message_that_is_no_ballot_is_only_offered():
    body = "The old ruleset had many headings, and some of them were odd.\n\n" * 30 + "4. Vote AGAINST Without Fear\n"
    assert [each.likely for each in bound(body)] == [True]


@pytest.mark.parametrize(
    ("body", "votes"),
    [
        ("I support 4 and oppose the rest.", "4+ 5- 6- 7- 8- 9-"),
        ("I am opposed to Proposals 5 and 6.", "5- 6-"),
        ("Just between us: FOR 5, obviously.", "5+"),
    ],
)
def test_a_bare_side_votes_in_private_and_is_asked_about_on_the_list(body, votes):
    assert done(body, private=True) == votes
    assert set(done(body).split()) == {"?"}


def test_a_private_opinion_is_no_vote_if_the_sender_has_more_to_say_of_voting():
    assert done("I support 4. I have not decided how to vote.", private=True) == "?"


def test_a_proposal_that_the_message_votes_on_is_not_said_to_be_left_out():
    notes = [each.note for each in bound(f"{ROWS}AGAINST both.\n\nI vote FOR 6, 7 and 8.", DISTRIBUTION) if each.note]
    assert notes == ["This leaves out proposal 9."]


@pytest.mark.parametrize(
    ("other", "counted"),
    [
        ("I vote for Erin as mayor.", True),
        ("I vote for Erin for mayor, long may she reign", True),
        ("I vote for Erin.", False),
        ("I vote for Erin for once.", False),
    ],
)
def test_a_vote_in_an_election_leaves_the_rest_certain(other, counted):
    body, subject = f"no to 4, yes to the other five. {other}", "Re: Distribution of Proposals 4-9"
    assert done(body, subject, phrases=("I vote for Erin as mayor",)).startswith("4- 5+ 6+ 7+ 8+ 9+") == counted
