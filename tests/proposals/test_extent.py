"""Edits that may be meant for a part of a rule, and must not be made to the whole of it."""

import pytest

from nomicbot import RuleText, amend
from tests.proposals.club import adopt

FIRST, SECOND = "Dues are 10 coins. Pay the Clerk.", "Guests pay 2 coins. That is final."
OLD = f"{FIRST}\n\n{SECOND}"
RAISED = OLD.replace("10", "12")
IN_FIRST = 'In the first paragraph of Rule 101, replace "10" with "12".'


def amended(proposal):
    result = amend({101: RuleText(OLD), 102: RuleText("Tea is at four.")}, proposal)
    return " ".join(change.outcome for change in result.changes), result.rules[101].text


@pytest.mark.parametrize(
    "proposal",
    [
        "Amend Rule 101 as follows: {Dues are 12 coins.}",
        'Rule 101 is amended as follows: "12 coins"',
        "Amend Rule 101 as follows: {Hats are worn. So is a tie. No boots. No spurs.}",
        'Amend Rule 101 with "Hats are worn."',
        "Amend the first paragraph of Rule 101 as follows: {Dues are 12 coins.}",
        "Amend Rule 101 by changing the first paragraph as follows: {Dues are 12 coins.}",
        'Amend Rule 101 to read: "... 12 coins ..."',
    ],
)
def test_what_may_be_an_excerpt_replaces_nothing(proposal):
    assert amended(proposal) == ("referee", OLD)


@pytest.mark.parametrize(
    "proposal",
    [
        f'{IN_FIRST} Then append "Be prompt." to it.',
        f"{IN_FIRST}\n\nAmend it by deleting the last sentence.",
        f'{IN_FIRST}\n\nAmend it to read "Dues are low."',
        f'{IN_FIRST} Replace "coins" in it with "gems".',
        'Amend Rule 101 by replacing "10" with "12" in the first paragraph and deleting its last sentence.',
        'Amend Rule 101 by replacing "10" with "12" in the first paragraph and adding "Be prompt." at its end.',
        'Amend Rule 101 as follows:\n- In the first paragraph, replace "10" with "12".\n- Append "Be prompt." to it.',
        'Amend the first paragraph of Rule 101 by replacing "10" with "12" and appending "Be prompt." to the rule.',
        'In Rule 101, replace "10" with "12".\n\nThe rule now reads:\n\n  Dues are 12 coins.',
    ],
)
def test_a_sequel_for_either_the_part_or_the_rule_waits(proposal):
    assert amended(proposal) == ("applied referee", RAISED)


@pytest.mark.parametrize(
    ("proposal", "text"),
    [
        (f"Amend Rule 101 as follows:\n{{\n{RAISED}\n}}", RAISED),
        ("Amend Rule 101 by changing the first paragraph as follows: {Dues are 12 coins. Pay the Clerk.}", RAISED),
        ("Rewrite Rule 101 as follows: {Pay.}", "Pay."),
        ("Amend Rule 101 by replacing the first paragraph as follows: {Pay.}", f"Pay.\n\n{SECOND}"),
        (f'In Rule 101, replace "10" with "12".\n\nThe rule now reads:\n{{\n{RAISED}\n}}', RAISED),
        ('In Rule 101, replace "10" with "12". Then append "Be prompt." to it.', f"{RAISED} Be prompt."),
        ('Amend Rule 101 by deleting the first paragraph and appending "Be prompt." to it.', f"{SECOND} Be prompt."),
        (f"{IN_FIRST} Then delete the last paragraph of it.", FIRST.replace("10", "12")),
        (f'{IN_FIRST} Replace "Clerk" in it with "Chair".', RAISED.replace("Clerk", "Chair")),
        (f'{IN_FIRST} If Rule 101 exists, append "Be prompt." to it.', f"{RAISED} Be prompt."),
        ('Amend the first sentence of Rule 102 to read {Tea.} Amend Rule 101 by adding "Go." to it.', f"{OLD} Go."),
        ("Amend the first paragraph of Rule 101 by deleting its last sentence.", OLD.replace(" Pay the Clerk.", "")),
        ('Delete "10" from Rule 101. Replace it with "12".', RAISED),
        ('Delete "10" from Rule 101, then replace it with "12".', RAISED),
        ('In Rule 101, delete "Dues are 10 coins." Replace it with "Dues are 12 coins."', RAISED),
    ],
)
def test_a_plain_extent_is_applied(proposal, text):
    outcomes, after = amended(proposal)
    assert (set(outcomes.split()), after) == ({"applied"}, text)


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("- Tea.\n" * 9000, 'Amend Rule 108 by appending the item "Cake."'),
        ("Tea is good. " * 5000, 'Retitle it to "Cake".'),
        ("ab " * 20_000, f'Amend it by deleting "{"ab " * 10_000}a".'),
    ],
    ids=["lists", "titles", "near matches"],
)
def test_the_work_of_one_proposal_is_bounded(text, change):
    club = adopt(f"Enact a rule reading {{\n{text}}}\n\n" + f"{change}\n" * 20)
    assert club.results[-1].outcome == "referee"
    assert "too many" in club.results[-1].reason
