"""Wordings whose likeliest misreading would change a rule, and the plain ones that lie next to them."""

import pytest

from nomicbot import RuleText, amend
from tests.proposals.club import adopt, swapped

FIVE = swapped(107, "four", "five")
CAKE = swapped(107, "four.", "four. Cake follows.")
BOTH = swapped(102, "10", "12", "pays 2", "pays 3")
FIRST, SECOND, THIRD = (
    "Dues are 10 coins a month.",
    "A late member pays 2 coins more.",
    "The Clerk\u2019s word is final.",
)
ONLY_MINUTES = swapped(103, "1. the members, with their addresses; 2. the dues owed; and ", "")
FULL = "    Tea is served to all of the members in the hall, as is"


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Amend Rule 102 by deleting the first sentence and the second sentence.", {102: THIRD}),
        ("Amend Rule 102 by deleting the last sentence and the penultimate sentence.", {102: FIRST}),
        ("Amend Rule 102 by deleting the first sentence, then deleting the second sentence.", {102: SECOND}),
        ("Amend Rule 102 (Last Sentence) to read {Pay.}", {102: f"{FIRST} {SECOND} Pay."}),
        ("Amend Rule 102 by deleting the first through second sentences.", {102: THIRD}),
        ('Amend Rule 102 by deleting the sentences beginning "Dues" and "A late".', {102: THIRD}),
        (
            'In Rule 102, replace the first instance of "coins" with "gems" and the second "coins" with {p}.',
            swapped(102, "10 coins", "10 gems", "2 coins", "2 p"),
        ),
        ('Amend Rule 102 by replacing "10" and "2" with "12" and "3", respectively.', BOTH),
        (
            'Amend Rule 102 in the following ways:\n(a) by replacing "10" with "12"\n(b) by replacing "2" with "3".',
            BOTH,
        ),
        ('Amend Rule 102 to:\n\n  - replace "10" with "12"; and\n  - replace "2" with "3".', BOTH),
        ("Amend Rule 103 by deleting items (1) and (2).", ONLY_MINUTES),
        ("Amend Rule 103 by deleting items (1) through (2).", ONLY_MINUTES),
        ("Amend Rule 103 by deleting item (1) and paragraph (2).", ONLY_MINUTES),
        ('Amend Rule 105 by deleting "Blue: for the rest."', swapped(105, " - Blue: for the rest.", "")),
        ('In Rule 105, replace "Blue: for the rest." with {- Tan.}', swapped(105, "Blue: for the rest", "Tan")),
        (
            "Amend Rule 105 by adding the following badge colour to the list of club badges:\n\n  - Tan.",
            swapped(105, "rest.", "rest. - Tan."),
        ),
        ('Amend Rule 102 by inserting "non-" before "final".', swapped(102, "final", "non-final")),
        ('Amend Rule 107 by replacing "four" with "five", leaving the rest unchanged.', FIVE),
        ('Amend Rule Rule 107 be replacing the instance of "four" with with "five".', FIVE),
        ('Amend Rule 107 - "Tea" by replacing the phrase, "four", with the phrase, "five".', FIVE),
        ('Amend the Tea rule by replacing the single occurrence of "four" with "five".\n\n-- \nAlice', FIVE),
        (
            'Amend Rules 102 and 107 by replacing "is" with "was" in each.',
            swapped(102, " is", " was") | swapped(107, "is", "was"),
        ),
        ('Title: Later tea. Amend Rule 107 by replacing "four" with "five".', FIVE),
        ('I submit the following proposal:\n\nTitle: Tea\n\n{\nIn Rule 107, replace "four" with "five".\n}', FIVE),
        ("Amend Rule 107 by replacing the whole rule with the below:\n\n  Tea is at five.", FIVE),
        ("Amend Rule 107 by rewriting the first sentence as follows:\n\n  Tea is at five.", FIVE),
        ("Amend Rule 107 by replacing the entirety of the first sentence with one that reads {Tea is at five.}", FIVE),
        ("Amend Rule 107 by replacing:\n  four\nwith:\n  five\nwherever it appears.", FIVE),
        ("Amend Rule 107 by appending to its text the following in a new paragraph:\n\n  Cake follows.", CAKE),
        ("Amend Rule 107 by adding to the end of the rule's text a sentence stating {Cake follows.}", CAKE),
        ("Amend Rule 107 by adding a new paragraph after the first paragraph, reading:\n\n  Cake follows.", CAKE),
        ("Amend Rule 107 by inserting:\n  Cake follows.\nright after the first paragraph.", CAKE),
        ('Amend Rule 107 by appending:\n  Cake follows.\nand by retitling it to "Cake".', CAKE),
        ("Amend Rule 107 by appending:\n\nCake follows.\n\nand by setting its power to 2.", CAKE),
        ("Amend Rule 107 by appending:\n\nCake follows.\n\nIncrease the power of Rule 107 to 2.", CAKE),
        ("Amend Rule 107 by appending:\n\nCake follows.\n\nUpdate Rule 102 to read {Pay.}", CAKE | {102: "Pay."}),
        (
            f"Amend Rule 107 to read:\n\n{FULL}\nat the\n    end of the day usual.",
            {107: f"{FULL.strip()} at the end of the day usual."},
        ),
        ('Enact a rule reading "Hats." In Rule 107, replace "four" with "five". Repeal the new rule.', FIVE),
        (
            f"Amend Rule 107 to read:\n\n{FULL} cake\n(when\n    there is any)\n\n    Nobody pays.",
            {107: f"{FULL.strip()} cake (when there is any) Nobody pays."},
        ),
        ("Amend Rule 107 by appending:\n\nCake follows.\n\n(A treat.)\n\nRepeal Rule 104.", CAKE | {104: None}),
        ("If Rule 107 exists, repeal it. Then repeal Rule 104.", {104: None, 107: None}),
    ],
)
def test_the_plain_reading_is_applied(text, changed):
    club = adopt(text)
    assert club.changed == changed, club.results
    assert set(club.outcomes.split()) == {"applied"}, club.results


@pytest.mark.parametrize(
    "text",
    [
        'Amend Rule 102 by replacing "10" with "12", so that it reads:\n\n  Dues are 12 coins a month.',
        "Amend Rule 102 to:\n\n  make dues lower.",
        "Amend Rule 102 to read:\n\n  Dues are low.\n\n  [...]\n\n  That is final.",
        "Amend Rule 107 to read:\n\nRule 107/2 (Power=1)\nTea\n\n    Tea is at five.",
        "Amend Rule 104 (the bit about closing) to read {Close it.}",
        'Amend Rule 102 by replacing each instance of "coins" with "gems", excluding the first.',
        'Amend Rule 102 by replacing each instance of "member" with "guest" (including plurals).',
        'Amend Rule 102 by replacing "10" with "2" and "2" with "10".',
        'Amend Rule 102 by deleting the sentence beginning "Dues" and the second sentence.',
        "Amend Rule 103 by deleting the first sentence and the last sentence of the last paragraph.",
        'Amend Rule 102 by replacing "late" with "tardy," and by replacing "10" with "12".',
        'Amend Rule 102 by deleting the sentence "A late member".',
        'Amend Rule 102 by replacing the first sentence with "Dues are low".',
        'Amend Rule 102 by inserting "s" after "member".',
        'Amend Rule 103 by appending "or its guests" to item 1.',
        "Amend Rule 103 by appending:\n\n  4. the weather.",
        "Amend Rule 102 by adding the following sentence:\n\n  Pay up.\n\nThis goes after the first sentence.",
        "Enact a rule:\n\n  It began on DATE.\n\nIn the above text, DATE is replaced by today's date.",
        "Enact a rule:\n\n  Club Hats\n\n  Hats are worn.",
        "Amend Rule 107 by appending:\n\nCake follows.\n\nBob becomes the Baker.",
        "Amend Rule 107 by appending:\n\nCake follows.\n\nBob assumes the post of Baker.",
        "Amend Rule 107 to read:\n\nTea is at five.\n\n(Summer hours differ.)\n\nCake follows.",
        "Amend Rule 107 by appending:\n\n  Cake follows.\n\n  (It seemed fair to me.)",
        "Amend Rule 107 by appending:\n\n  Cake follows. // obviously",
        "Amend Rule 107 by appending:\n\n  Cake follows.\n\n  Repeal Rule 104.",
        "Amend Rule 107 by appending:\n  Cake follows.\nif there is any.",
        "Amend Rule 107 to read:\n\n  Tea is at five.\nCake follows.",
        "Amend Rule 107 to read:\n\n  Tea is one of:\n\n- Green.\n- Black.",
        f"Amend Rule 107 to read:\n\n{FULL} said\nin Rule 102.",
        f"Amend Rule 107 to read:\n\n{FULL} said here:\nRepeal Rule 102.",
        "If Rule 106 exists, repeal Rule 107. Then repeal Rule 104.",
        "Repeal the new rule.",
    ],
)
def test_two_readings_go_to_the_referee(text):
    club = adopt(text)
    assert (club.changed, set(club.outcomes.split())) == ({}, {"referee"}), club.results


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Amend Rule 102 by deleting the first sentence and deleting the second sentence.", {102: f"{SECOND} {THIRD}"}),
        (
            'Amend Rule 103 by, in the first paragraph, replacing "an" with "one" and deleting the last sentence.',
            swapped(103, "an office", "one office"),
        ),
    ],
)
def test_an_edit_that_the_one_before_makes_doubtful_waits_alone(text, changed):
    club = adopt(text)
    assert (club.outcomes, club.changed) == ("applied referee", changed)


@pytest.mark.parametrize(
    "text",
    [
        'Enact a new rule "Hats"\n\n  Hats are worn.',
        'Enact a new rule, "Hats", power 1.\n\n  Hats are worn.',
        'Enact a rule with the text:\n  Hats are worn.\nand the title "Hats".',
        'Enact "Hats" (power 1), the text of which is:\n\n  Hats are worn.',
        'Enact a rule with a title of "Hats" and the text below.\n\n  Hats are worn.',
        "Enact a rule (Title: Hats, Power: 1) with the following as its text:\n\n  Hats are worn.",
        "Enact a rule with the following properties:\n\nTitle: Hats\nPower: 1\nText:\n{\nHats are worn.\n}",
        "Enact the following rule:\n\n  Hats (Power=1)\n\n  Hats are worn.",
        "Enact the following rule:\n\n  Hats\n  ----\n  Hats are worn.",
        "Enact the following rule:\n\nRule 108/0 (Power=1)\nHats\n\n      Hats are worn.",
    ],
)
def test_a_title_is_told_from_the_text(text):
    club = adopt(text)
    assert (club.outcomes, club.rules.get(108)) == ("applied", RuleText("Hats are worn.", "Hats"))


NESTED = "Terms:\n\n1. Times:\n\n   a. Days.\n\n   b. Weeks.\n\n2. Places."
WRAPPED = "  The Clerk hands every one of the members a copy\nto\n  keep."


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (NESTED, 'replacing item 1(b) with "Years."', NESTED.replace("Weeks", "Years")),
        (NESTED, 'replacing item 1 with "Spans:"', NESTED.replace("Times", "Spans")),
        ("The Clerk CAN go.", 'replacing "Clerk" with "Chair."', "The Chair CAN go."),
        ("Ask Bob Smith.", 'replacing "Bob" with "Jo."', None),
        (" ".join(WRAPPED.split()), f"replacing:\n\n{WRAPPED}\n\nwith:\n\n  None.", "None."),
    ],
)
def test_an_edit_to_other_text(before, edit, after):
    amended = amend({101: RuleText(before)}, f"Amend Rule 101 by {edit}")
    assert amended.rules[101].text == (after or before)
    assert [change.outcome for change in amended.changes] == ["applied" if after else "referee"]


@pytest.mark.parametrize(("given", "outcome"), [("Birthday", "applied"), ("The Birthday Tournament", "referee")])
def test_a_title_may_be_shortened_but_not_altered(given, outcome):
    (change,) = amend({101: RuleText("Cake.", "The Birthday Gift")}, f'Repeal Rule 101 ("{given}").').changes
    assert change.outcome == outcome


def test_sentences_under_one_condition_count_towards_the_limit():
    (result,) = adopt("If Rule 107 exists, repeal it. " + "Then repeal it. " * 5000).results
    assert "at most 1,000 changes" in result.reason
