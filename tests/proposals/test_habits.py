"""The layouts, slips and asides that long-running Nomics' proposals have."""

import pytest

from nomicbot import RuleText, amend
from tests.proposals.club import adopt, swapped

FIVE = swapped(107, "four", "five")
CAKE = swapped(107, "four.", "four. Cake follows.")
BOTH = swapped(102, "10", "12", "pays 2", "pays 3")
REPEALED = {102: None, 107: None}


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Amend Rule 107 by replacing {four} with {five}\n\nReasoning: We are always late.", FIVE),
        ('Amend Rule 107 by replaceing "four" in the the first pargraph with "five".', FIVE),
        ('Amend Rule 107 by replacing "four". with "five".', FIVE),
        ('Amend Rule 107 by replacing "four" with "five" in the following:\n\n  is at four', FIVE),
        ('Amend Rule 107 by replacing "four" at the end of the first sentence with "five".', FIVE),
        ('Amend Rule 107/2 (Power=1) "Tea" by replacing the first and only instance of "four" with "five".', FIVE),
        ('Amend Rule 107 - Tea - by replacing the substring "four" with "five".', FIVE),
        ('Amend Rule 107 by changing the sentence beginning, "Tea" to read "Tea is at five."', FIVE),
        ('For Rule 107, replace "four" with "five".', FIVE),
        ("Amend Rule 107 to read in full.\n\n  Tea is at five.", FIVE),
        ("Rewrite Rule 107 as follows:\n\n  Tea is at five.", FIVE),
        ("> Amend Rule 107 to\nread:\n> ---\n> Tea is at\nfive.\n> ---", FIVE),
        ('=Later. Tea.=\n\nIn Rule 107, replace "four" with "five".', FIVE),
        ("Amend Rule 107 by appending to the first paragraph as follows: {Cake follows.}", CAKE),
        (
            'Amend Rule 107 as follows:\n\nAdd this:\n\n  "Cake follows."\n\nDirectly after this text:\n\n  "four."',
            CAKE,
        ),
        ('Amend Rule 107 by adding the following text (including a list): "Cake follows."', CAKE),
        ("Repeal Rule 104\n\nTo the end of Rule 107, add: {Cake follows.}", CAKE | {104: None}),
        (
            'Amend Rule 102 by adding "Hello." at the start and by moving the last sentence to the start.',
            {102: "The Clerk\u2019s word is final. Hello. Dues are 10 coins a month. A late member pays 2 coins more."},
        ),
        ('In Rule 104, in "meeting, and", change the comma to a semicolon.', swapped(104, ",", ";")),
        ('Amend Rule 102 as a single amendment: {\nReplacing "10" with "12".\n\nReplacing "2" with "3".\n}', BOTH),
        ("Amend Rule 102 by 1) replacing:\n\n  10\n\nwith:\n\n  12\n\nand 2) replacing {2} with {3}", BOTH),
        ('Amend Rule 102 by replacing:\n\n* "10" with "12"\n* "2" with "3"', BOTH),
        ('These rules are repealed in order: R102 "Dues", and R107 "Tea".', REPEALED),
        ("Repeal the following rules, in ascending numerical order by ID:\n\n* Rule 102\n\n* Rule 107", REPEALED),
        ("Repeal the following:\n\n- R102\n- R107", REPEALED),
        ('Repeal the rules entitled "Dues" and "Tea".', REPEALED),
        ("Repeal, in order, Rule 102, then Rule 107.", REPEALED),
        ("Each of the following occurs in order:\n1. Repeal Rule 102.\n2. Repeal Rule 107.", REPEALED),
        ('Create a power one rule with the text "Hats."', {108: "Hats."}),
        (
            "Amend Rule 107 to read:\n\n    Tea.\n\n   (Or else coffee.)\n\n    Cake.",
            {107: "Tea. (Or else coffee.) Cake."},
        ),
    ],
)
def test_a_habit_is_read(text, changed):
    club = adopt(text)
    assert club.changed == changed, club.results
    assert set(club.outcomes.split()) == {"applied"}, club.results


@pytest.mark.parametrize(
    "text",
    [
        "Enact a rule:\n\n  Hats are worn.\n\n[Or caps?]\n\n  They are warm.",
        "Amend Rule 107 by appending the following paragraph: {\nCake.\n\nBuns.\n}",
        'Amend Rule 107 by inserting the paragraph "Cake." after "Tea".',
        "Repeal Rule 107 (Coffee Mornings).",
        "Rewrite Rule 107 as follows: make it shorter.",
        'Amend Rule 102 by moving each instance of "coins" to the end.',
        "The following changes apply only if:\n\n- it rains\n\nRepeal Rule 107.",
        "The following changes take effect when:\n\n- it rains\n\nRepeal Rule 107.",
        "Pick one of the following:\n\n1. Repeal Rule 107.\n\n[Or else...]\n\n2. Repeal Rule 104.",
    ],
)
def test_a_doubtful_habit_goes_to_the_referee(text):
    club = adopt(text)
    assert (club.changed, set(club.outcomes.split())) == ({}, {"referee"}), club.results


@pytest.mark.parametrize(
    "other",
    [
        'If the proposal titled "Hats" has passed:\n  Repeal Rule 104.',
        'Set each badge to its old value with the following changes:\n\n* swap "red" and "blue"\n* polish it',
        "If Bob has not won, e hereby does so.",
        "The following are destroyed: all hats.",
        "This proposal fixes a bug where nothing happens if tea is late.",
        "Each hat becomes what it was before the above changes, if anything.",
    ],
)
def test_a_sentence_that_is_complete_in_itself_holds_nothing_back(other):
    club = adopt(f"Repeal Rule 102.\n\n{other}\n\nRepeal Rule 107.")
    assert (club.outcomes, club.changed) == ("applied referee applied", REPEALED)


def test_a_title_in_parentheses_names_a_re_enacted_rule_only_if_its_old_title_is_lost():
    rules = {101: RuleText("Old.", "Hats"), 103: RuleText("Last.")}
    proposal = "Repeal Rule 101. Re-enact Rule 101 (Caps). Re-enact Rule 102 (Caps) with the text {New.}"
    assert [amend(rules, proposal).rules[number].title for number in (101, 102)] == ["Hats", "Caps"]


def test_only_a_short_list_is_taken_as_part_of_an_unread_sentence():
    club = adopt("Polish the following:\n" + "- a badge\n" * 300 + "\nRepeal Rule 107.")
    assert (club.changed, set(club.outcomes.split())) == ({}, {"referee"})


def test_a_figure_may_have_an_article():
    assert adopt("Change the 10 in rule 102 to 12").changed == swapped(102, "10", "12")
    rules = {118: RuleText("Win 10 points.")}
    assert amend(rules, "Change the 10 points in rule 118 to 20 points").rules[118].text == "Win 20 points."


def test_the_reason_for_a_penalty_may_cite_a_rule():
    cited = adopt("Bob loses 3 points for calling Carol a thief (Rule 101).")
    assert (cited.outcomes, cited.orders) == ("applied", adopt("Bob loses 3 points.").orders)


def test_the_author_of_a_bare_rule_is_told_how_to_enact_it():
    (result,) = adopt("Each member shall wear a hat.").results
    assert result.outcome == "referee"
    assert "Enact a rule reading" in result.reason
