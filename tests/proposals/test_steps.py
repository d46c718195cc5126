"""Amendments made in several steps, and the ways that one step points at its place."""

import pytest

from nomicbot import RuleText, amend
from nomicbot.meaning.prose import squeeze
from tests.proposals.club import adopt, swapped

FIVE = swapped(107, "four", "five")
CAKE = swapped(107, "four.", "four. Cake follows.")
BOTH = swapped(102, "10", "12", "pays 2", "pays 3")
REPEALED = {102: None, 107: None}
PARAGRAPHS = "Ants dig.\n\nBees hum. Bees sting.\n\nCats nap.\n\nDogs bark."
ITEMS = "Pay if:\n\n(1) tea or milk is spilt\n\n(2) a cup or pot is lost; or\n\n(3) it rains;"


def amended(text, edit):
    result = amend({101: RuleText(text)}, f"Amend Rule 101 by {edit}")
    return squeeze(result.rules[101].text), {change.outcome for change in result.changes}


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ('Amend Rule 102 by:\n\n* First, replacing "10" with "12".\n\n* Then, replacing "2" with "3".', BOTH),
        ('Amend Rule 102 by making these replacements: 1) "10" with "12" and 2) "2" with "3"', BOTH),
        (
            'Amend Rule 102 by making these replacements in the first sentence:\n- "10" with "12"',
            swapped(102, "10", "12"),
        ),
        ('Amend Rule 102 by making these replacements:\n1) Replace "10" with "12".\n2) Replace "2" with "3".', BOTH),
        ('Amend Rule 107 by making these changes to its text in order.\n\nReplace "four" with "five".', FIVE),
        ("Make the following changes atomically:\n\n1. Repeal Rule 102.\n\n2. Repeal Rule 107.", REPEALED),
        ("Repeal the following rules in the order they are listed: R102, R107.", REPEALED),
        ("Repeal Rules 102 and 107 (in that order).", REPEALED),
        ("Repeal Rule 102.Repeal Rule 107 if possible.", REPEALED),
        ("Whereas tea is dear, the members resolve the following\n  Repeal Rule 102\n  Repeal Rule 107", REPEALED),
        (
            'Amend Rules 102 and 107 -- in turn -- by, in each, replacing "is" with "was".',
            swapped(102, " is ", " was ") | swapped(107, " is ", " was "),
        ),
        ("Amed the rule with ID 107 such that it reads: {Tea is at five.}", FIVE),
        ('Amend Rule 107 \'Tea\' by replacing "four" with. "five".', FIVE),
        ('Amend Rule 107 by changing its title to "Tea" and its text to: {Tea is at five.}', FIVE),
        ('Amend the following text in Rule 107 "four" to read "five".', FIVE),
        ("Amend Rule 107 by replacing\n\n[\nfour\n]\n\nwith the word:\n\n[\nfive\n]\n\n[\nLater.\n]", FIVE),
        ("In Rule 107,\n\ns/four/five", FIVE),
        ("In Rule 102, s/coins/gems/g", swapped(102, "10 coins", "10 gems", "2 coins", "2 gems")),
        ('>From Rule 107, delete "at".', swapped(107, "at ", "")),
        ('Amend Rule 107 by deleting the word (if it exists): "at".', swapped(107, "at ", "")),
        ('In Rule 107, delete "four" and, where that text was, add "five".', FIVE),
        ('Amend Rule 107 by inserting "Cake follows." after the end of the rule.', CAKE),
        ("Amend Rule 107 by adding a paragraph consisting of this text: {Cake follows.}", CAKE),
        (
            'Amend Rule 105 by adding a new item below "Red"\n\n- Tan: none.',
            swapped(105, "- Blue", "- Tan: none. - Blue"),
        ),
        ("If Rule 107 does not have the following text, amend it to read: {Tea is at five.}", FIVE),
        ('Create an AI-1.5 rule reading "Hats."', {108: "Hats."}),
        ("Amend Rule 107 to read (in full): {Tea is at five.}", FIVE),
        ("Enact a rule which reads (in full): {Hats.}", {108: "Hats."}),
        ('Amend Rule 107, "Tea, by replacing {four} with {five}', FIVE),
        ('Amend Rule 107 by adding the following on the end.\n"\nCake follows.\n"', CAKE),
        ('Amend Rule 102 by, all as part of the same amendment, replacing "10" with "12" and "2" with "3".', BOTH),
        (
            'Amend Rule 107 by replacing "four" with:\n\n  "N" (where N is even)',
            swapped(107, "four", '"N" (where N is even)'),
        ),
        ('Enact a rule:\n\n  "Hat" (or cap) means headgear.', {108: '"Hat" (or cap) means headgear.'}),
        ("Amend Rule 105 to include the following badge(s):\n  - Tan.", swapped(105, "rest.", "rest. - Tan.")),
        ("If Rule 107 exists, then do all of the following: {Repeal Rule 102. Repeal Rule 107.}", REPEALED),
        ("Amend Rule 107 by removing the following text, if present: {at}", swapped(107, "at ", "")),
        ('Amend Rule 102 by making the single change of replacing "10" with "12" and "2" with "3".', BOTH),
        ('Repeal any rule titled "Tea".', {107: None}),
        (
            'Amend Rule 105 by replacing the item (excluding the leading dash) beginning "Blue" with {Tan.}',
            swapped(105, "Blue: for the rest", "Tan"),
        ),
        ("Re-enact Rule 106, amended to read: {Hats.}", {106: "Hats."}),
    ],
)
def test_a_way_of_setting_out_steps_is_read(text, changed):
    club = adopt(text)
    assert club.changed == changed, club.results
    assert set(club.outcomes.split()) == {"applied"}, club.results


@pytest.mark.parametrize(
    ("text", "edit", "old", "new"),
    [
        (PARAGRAPHS, 'deleting "Bees sting".', " Bees sting.", ""),
        (PARAGRAPHS, 'deleting "Ants dig".', "Ants dig. ", ""),
        (
            PARAGRAPHS,
            'deleting the two paragraphs beginning "Bees" and "Cats".',
            "Bees hum. Bees sting. Cats nap. ",
            "",
        ),
        (PARAGRAPHS, 'deleting the two sentences beginning "Cats".', " Cats nap. Dogs bark.", ""),
        (PARAGRAPHS, "deleting everything after the second paragraph.", " Cats nap. Dogs bark.", ""),
        (PARAGRAPHS, "deleting the third paragraph and all subsequent paragraphs.", " Cats nap. Dogs bark.", ""),
        (
            PARAGRAPHS,
            'deleting the text after (but not including) "hum." through the end of the paragraph containing it.',
            " Bees sting.",
            "",
        ),
        (PARAGRAPHS, 'replacing from "hum" to "sting." (inclusive on both ends) with "fly."', "hum. Bees sting", "fly"),
        (PARAGRAPHS, 'replacing "nap" with "purr" and adding "loudly" after the replaced text.', "nap", "purr loudly"),
        (PARAGRAPHS, 'replacing "nap" with "purr" and adding "loudly" immediately thereafter.', "nap", "purr loudly"),
        (
            "Ants dig.\n\nBring:\n\n- tea.\n\nGo.",
            "replacing everything after the first paragraph with {Ask:}",
            "Bring: - tea. Go.",
            "Ask:",
        ),
        (PARAGRAPHS, 'replacing from "hum" to "sting." (including both ends) with "fly."', "hum. Bees sting", "fly"),
        (
            ITEMS,
            'removing all items that contain "tea" or "milk" or "cup".',
            "(1) tea or milk is spilt (2) a cup or pot is lost; or ",
            "",
        ),
        (ITEMS, 'deleting the trailing " or" from item (2).', "lost; or", "lost;"),
        (ITEMS, "deleting the trailing semicolon from item (3).", "rains;", "rains"),
        (ITEMS, "appending a semicolon to item (1), if it does not already end in a semicolon.", "spilt", "spilt;"),
        (ITEMS, "appending a semicolon to item (3), if it does not already end in a semicolon.", "rains;", "rains;"),
        (ITEMS, "if item (1) does not end with a comma, append a comma to it.", "spilt", "spilt,"),
        ('The "Clerk\'s" word.', "removing any quotation marks.", '"Clerk\'s"', "Clerk's"),
        (
            'Terms:\n\n1. The word "soon" means 3 days.\n\n2. The word "late" means 3 days.',
            'replacing "3" in the definition of "late" with "9".',
            '"late" means 3',
            '"late" means 9',
        ),
        (
            "1) Boil.\n\n(A remark.)\n\n2) Pour.",
            'inserting a list bullet "2) Wait." after item 1 and renumbering each of the later top-level list bullets '
            "accordingly; that is, the old 2) becomes 3).",
            "(A remark.) 2)",
            "2) Wait. (A remark.) 3)",
        ),
    ],
)
def test_a_step_finds_its_place(text, edit, old, new):
    assert squeeze(text).count(old) == 1
    assert amended(text, edit) == (squeeze(text).replace(old, new), {"applied"})


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [
        ('deleting the two paragraphs beginning "Ants" and "Cats".', "referee"),
        ('deleting the two paragraphs beginning "Dogs".', "referee"),
        ('deleting the trailing "nap".', "void"),
        ('replacing "Cats" with "Kittens.".', "referee"),
        ('replacing "purr" with "nap" and adding "often" after the replaced text.', "void"),
        ('deleting "dig" and, in the same amendment, deleting "purr".', "void"),
        ("appending:\n\n  Eels swim. [I think.]", "referee"),
        ("appending:\n\n  Eels swim.\n\n  [I think.]\n\n  Foxes hide.", "referee"),
        ('replacing "dig" with:\n\n[\nOr not.\n]', "referee"),
        ('replacing "dig" with:\n\n  "delve" (a finer word)', "referee"),
        ("include the following text: {Eels swim.}", "referee"),
        ("s/n.p/purr/", "referee"),
    ],
)
def test_a_doubtful_step_changes_nothing(edit, outcome):
    assert amended(PARAGRAPHS, edit) == (squeeze(PARAGRAPHS), {outcome})


@pytest.mark.parametrize(("last", "outcome"), [("Repeal Rule 106.", "void"), ("Polish the urn.", "referee")])
def test_inseverable_changes_fail_together(last, outcome):
    club = adopt(f"Apply the following changes in order and non-severably:\n\n1. Repeal Rule 107.\n\n2. {last}")
    assert (club.changed, set(club.outcomes.split())) == ({}, {outcome})


@pytest.mark.parametrize(("title", "outcome"), [("Tea", "void"), ("High Tea", "applied")])
def test_a_condition_may_ask_for_a_title(title, outcome):
    club = adopt(f'If Rule 107 is not titled "{title}", retitle to "{title}".')
    assert (club.outcomes, club.rules[107].title) == (outcome, title)


def test_a_run_of_inseverable_heads_is_read_once():
    assert adopt("Make the following changes atomically:\n\n" * 500 + "Repeal Rule 107.").outcomes == "referee"
