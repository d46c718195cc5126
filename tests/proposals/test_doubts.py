"""What is void, what goes to the referee, and what waits with it."""

import pytest

from tests.proposals.club import adopt, swapped


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Repeal Rule 106.", "no Rule 106"),
        ("Repeal Rule 101.", "immutable"),
        ("Make Rule 107 mutable.", "already mutable"),
        ('Repeal Rule 107 ("Dues").', "title of Rule 102"),
        ('Repeal the rule titled "Hats".', "No rule is titled"),
        ('Amend Rule 102 by replacing "coins" with "gems".', "2 times"),
        ('Amend Rule 102 by replacing "0 coins" with "1 coin".', "does not contain"),
        ('Amend Rule 102 by replacing "Dues ... month" with "Fees".', "does not contain"),
        ('Amend Rule 104 by deleting "meeting and".', "does not contain"),
        ("Amend Rule 107 by deleting its third sentence.", "only 1 sentence"),
        ('Amend Rule 107 by inserting "hot".', "where"),
        ('Amend Rule 102 by, as a single amendment, deleting "late" and deleting "early".', '"early"'),
    ],
)
def test_a_void_change_does_nothing_and_says_why(text, reason):
    club = adopt(text)
    assert (club.outcomes, club.changed) == ("void", {})
    assert reason in club.results[0].reason
    assert "is void." in club.results[0].reason


@pytest.mark.parametrize(
    "text",
    [
        "Do not repeal Rule 107.",
        "Repeal Rule 107?",
        "Repeal Rule 107 or Rule 104.",
        "Repeal Rule 107, or Rule 104.",
        "Repeal Rule 107 (if Bob agrees).",
        "Repeal Rule 107 (last sentence only).",
        "Repeal Rule 107 in three cycles.",
        "Repeal Rule 107\nunless Bob objects.",
        "Repeal Rule 107, but only in winter.",
        "Repeal Rule 107 and replace it with something better.",
        'Repeal Rule 107 ("Coffee").',
        "Repeal it.",
        "In Rule 102, increase 10 by 2.",
        'Amend Rule 102 by swapping "10" with "2".',
        "Give Bob 5 points for the next three cycles.",
        "Give Bob 5 points. He only gets them if he sings.",
        "Repeal Rule 107. Sorry, I meant Rule 105.",
        "Repeal Rule 107.\n\nBob must agree first.",
        "Wait three cycles. Then repeal Rule 107.",
        "The Chair picks one of these.\n\nRepeal Rule 107.\n\nRepeal Rule 105.",
        "Enact a rule:\n\n    Hats are worn.\n\nThey are warm.\n\n    So are caps.",
        "Delete the second sentence of Rule 103.",
        "For the purposes of this proposal, Bob is no player.\n\nEach player gains 1 point.",
        "Enact a rule\n   allowing hats.",
        "Enact a rule: Hats are worn. I like hats.",
        'Amend Rule 107 by replacing "four" with: "five" if Bob agrees.',
        'If "four" appears in Rule 107, replace it with "five".',
        'Amend Rule 103 by deleting the paragraphs beginning "A late" and "The Clerk is".',
        "Only In Winter\n\nRepeal Rule 107.",
        "If Bob agrees, then\nRepeal Rule 107.",
        "If Bob agrees:\n\nRepeal Rule 107.\n\nRepeal Rule 104.",
        "If Bob agrees, repeal Rule 107. Then repeal Rule 104.",
        "If Bob agrees, repeal Rule 107. Otherwise, repeal Rule 104.",
        "If Proposal 9 passed, this proposal has no effect.\n\nRepeal Rule 107.",
        "None of what follows happens unless it rains.\n\nRepeal Rule 107.",
        "Repeal Rule 107.\n\nRepeal Rule 104.\n\nThis proposal takes effect only in winter.",
        "Repeal Rule 107. This applies only if Bob agrees.",
        "Repeal Rule 107.\n\nUnless Bob objects.",
        "Repeal Rule 107.\n\n(This change lasts for one week.)",
        "Repeal Rule 107.\n\nIf it rains, repeal Rule 104 instead.",
        "Repeal Rule 107.\n\nRepeal Rule 104.\n\nApply these changes in reverse order.",
        "Do one of the following:\n\n- Repeal Rule 107.\n- Repeal Rule 104.",
        "Bob wrote:\n> Repeal Rule 107.",
        "Ratify the following document: {\n\nRepeal Rule 107.\n\n}",
        'Amend Rule 107 by appending "Cake.\n\nRepeal Rule 104.',
        "Enact a rule reading {Hats.\n\nRepeal Rule 104.",
        'Amend Rule 107 by replacing "four" with a later hour.',
        'Amend Rule 107 by replacing "four" with "five" or "six".',
        'Amend Rule 107 by replacing "four" with "five" and by adding cake if Bob agrees.',
        "Amend Rule 107 by replacing:\n  four\nor, if it rains, this text:\n  Tea\nwith:\n  five",
        'Amend Rule 102 as a single amendment:\n- Delete "late".\n- Make it kinder.',
        'Amend Rule 107 by deleting "Tea is at four."',
        'Amend Rule 105 by deleting the paragraph beginning "Red".',
        "Enact a rule: Hats are worn. Repeal Rule 107.",
        "Enact a rule as follows:\nHats are worn.\nSet the Hat Fee to 3.",
        "Enact a rule as follows:\n\nHats are worn.\n\nI think we need it.",
        'Enact an immutable rule reading "Hats."',
        'Enact Rule 150, reading "Hats."',
        "Re-enact Rule 106.",
        "[Never closed.\n\nRepeal Rule 107.",
    ],
)
def test_a_doubt_changes_nothing_and_goes_to_the_referee(text):
    club = adopt(text)
    assert (club.changed, club.orders) == ({}, []), club.results
    assert set(club.outcomes.split()) == {"referee"}, club.results


@pytest.mark.parametrize(
    "other",
    [
        "Grant each officer a card.",
        "Tea is a waste of time.",
        "bob becomes the Clerk",
        "For the purposes of this proposal, a regular is whoever came last week.",
        "This makes the afternoon longer when we are busy.",
        "Each player who voted for this proposal earns a ribbon.",
        "If Bob has a hat, destroy it.",
        "When this proposal passes, flip the switch of every office if it is on.",
        "Set the seating to the following:\n\n  Bob  Carol\n  Dave Erin",
        "Make Rule 104 friendlier.",
    ],
)
def test_an_unread_sentence_that_governs_nothing_holds_nothing_back(other):
    for text, outcomes in (
        (f"{other}\n\nRepeal Rule 107.", "referee applied"),
        (f"Repeal Rule 107.\n\n{other}", "applied referee"),
    ):
        club = adopt(text)
        assert (club.outcomes, club.changed) == (outcomes, {107: None})


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ('Amend Rule 107 by deleting "hot" and by replacing "four" with "five".', "void applied"),
        ('Amend Rule 107 by replacing "four" with "five" and by making it rhyme.', "applied referee"),
        ('Amend Rule 107 as follows:\n- Make it rhyme.\n- Replace "four" with "five".', "referee applied"),
        (
            'In Rule 107, replace "four" with "five".\n\nWhat follows needs a full moon.\n\nRepeal Rule 104.',
            "applied referee referee",
        ),
        ("Amend Rule 107 to read:\n\nTea is at five.\n\nRepeal Rule 199.", "applied void"),
    ],
)
def test_each_edit_has_its_own_outcome(text, outcomes):
    club = adopt(text)
    assert (club.outcomes, club.changed) == (outcomes, swapped(107, "four", "five"))


@pytest.mark.parametrize(
    "text",
    [
        "If Rule 106 exists, repeal Rule 107.",
        "Repeal Rule 107 unless Proposal 1 passed.",
        'If Rule 107 contains "five", amend it as follows:\n- Delete "Tea".\n- Delete "four".',
        "If Proposal 2 was not adopted, this does nothing.\n\nRepeal Rule 107.",
        "Repeal Rule 107.\n\nThis proposal has no effect unless Proposal 2 has been adopted.",
        "Repeal Rule 107.\n\nThis proposal takes effect only if Rule 106 exists.",
    ],
)
def test_a_condition_that_is_not_met_stops_its_changes(text):
    club = adopt(text)
    assert club.changed == {}
    assert "referee" not in club.outcomes, club.results


@pytest.mark.parametrize("text", ["", "[Only a comment.]", "Title: Nothing", "This proposal does nothing."])
def test_a_proposal_may_be_empty(text):
    assert adopt(text).outcomes in ("", "applied")
