"""Lists: finding them, counting paragraphs around them, and keeping their numbers in order."""

import pytest

from nomicbot import RuleText, amend
from nomicbot.meaning.prose import squeeze

TWO_LISTS = "Bring:\n\n(1) tea;\n\n(2) milk.\n\nLeave:\n\n(1) dogs;\n\n(2) cats;\n\n(3) newts."
ENDS_WITH_LIST = "Hats exist.\n\nThey are:\n\n- Red: warm.\n\n- Blue: cold."
MIXED = "Steps:\n\n1. Boil.\n\n2. Pour:\n\n   * milk first;\n   * tea first.\n\nAvoid:\n\n- haste."
TERMS = "Badges follow.\n\nRed (R): early.\n\nBlue (B): late.\n\nGold (G): never."
INTERRUPTED = "1) One.\n\n2) Two.\n\nA remark.\n\n3) Three."


def amended(text, edit):
    result = amend({101: RuleText(text)}, f"Amend Rule 101 by {edit}")
    return squeeze(result.rules[101].text), {change.outcome for change in result.changes}


@pytest.mark.parametrize(
    ("text", "edit", "old", "new"),
    [
        (
            TWO_LISTS,
            "adding this after item (1) of the second list:\n\n  (2) hens;\nand renumbering the list accordingly.",
            "(2) cats; (3)",
            "(2) hens; (3) cats; (4)",
        ),
        (
            TWO_LISTS,
            'adding "hens;" as an item before the item beginning "cats".',
            "(2) cats; (3)",
            "(2) hens; (3) cats; (4)",
        ),
        (TWO_LISTS, 'deleting the item containing "dogs" and renumbering.', "(1) dogs; (2) cats; (3)", "(1) cats; (2)"),
        (TWO_LISTS, "renumbering item (3) as (7).", "(3)", "(7)"),
        (MIXED, "renumbering items 1 - 2 to be items 4 - 5.", "1. Boil. 2.", "4. Boil. 5."),
        ("Do:\n\n2. this;\n\n2. that.", "renumbering the list so that it is consecutive.", "2. this", "1. this"),
        (
            INTERRUPTED,
            "deleting item 1 and renumbering the rest.",
            "1) One. 2) Two. A remark. 3)",
            "1) Two. A remark. 2)",
        ),
        (MIXED, 'adding "Warm." as item 2.', "2. Pour", "2. Warm. 3. Pour"),
        (MIXED, 'adding "noise." to the bulleted list.', "haste.", "haste. - noise."),
        (
            MIXED,
            'changing the numbered list to read "1. Sip."',
            "1. Boil. 2. Pour: * milk first; * tea first.",
            "1. Sip.",
        ),
        (MIXED, 'replacing "first" in the second sub-bullet under item 2 with "last".', "tea first", "tea last"),
        (MIXED, "deleting item 2 and everything after it.", " 2. Pour: * milk first; * tea first. Avoid: - haste.", ""),
        (MIXED, 'inserting after item 1 the phrase "Later:"', "Boil.", "Boil. Later:"),
        (ENDS_WITH_LIST, "deleting the last paragraph and its list.", " They are: - Red: warm. - Blue: cold.", ""),
        (
            ENDS_WITH_LIST,
            "replacing the last paragraph with:\n\n  Only:\n\n  - Tan.",
            "They are: - Red: warm. - Blue: cold.",
            "Only: - Tan.",
        ),
        (ENDS_WITH_LIST, 'appending to the last paragraph: "Wear one."', "cold.", "cold. Wear one."),
        (ENDS_WITH_LIST, 'inserting the paragraph "Hi." before the last paragraph.', "They", "Hi. They"),
        (ENDS_WITH_LIST, 'deleting the item (including the bullet point) that contains "Red".', "- Red: warm. ", ""),
        (ENDS_WITH_LIST, "deleting the definition of Red.", "- Red: warm. ", ""),
        (ENDS_WITH_LIST, 'deleting the "Red" list item.', "- Red: warm. ", ""),
        (ENDS_WITH_LIST, 'deleting from ": warm" to the end of the item.', "Red: warm.", "Red"),
        (ENDS_WITH_LIST, 'adding the following hat below "Red":\n\n  - Tan: dry.', "- Blue", "- Tan: dry. - Blue"),
        (ENDS_WITH_LIST, 'adding an item after the one starting "Red" that reads "Tan."', "- Blue", "- Tan. - Blue"),
        (ENDS_WITH_LIST, 'adding "- Tan." between the lines starting "Red" and "Blue".', "- Blue", "- Tan. - Blue"),
        (
            ENDS_WITH_LIST,
            'moving the last item before the item beginning "Red".',
            "Red: warm. - Blue: cold",
            "Blue: cold. - Red: warm",
        ),
        (TERMS, 'deleting the item starting "Blue".', "Blue (B): late. ", ""),
        (
            TERMS,
            'moving the item starting "Gold" so that it falls between the items starting "Red" and "Blue".',
            "Blue (B): late. Gold (G): never.",
            "Gold (G): never. Blue (B): late.",
        ),
        (TERMS, "deleting the last two paragraphs.", " Blue (B): late. Gold (G): never.", ""),
    ],
)
def test_an_edit_to_a_list(text, edit, old, new):
    assert squeeze(text).count(old) == 1
    assert amended(text, edit) == (squeeze(text).replace(old, new), {"applied"})


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        (ENDS_WITH_LIST, "deleting the last paragraph."),
        (ENDS_WITH_LIST, 'replacing the paragraph beginning "They" with "Here they are."'),
        (ENDS_WITH_LIST, 'appending "and so on" to the last paragraph.'),
        (TWO_LISTS, "renumbering the list so that it starts at 4 and is consecutive."),
        ("2. a\n\n2. b\n\nThen:\n\n(3) c\n\n(3) d", "renumbering the list."),
        ("A hat is a cap.", "deleting the definition of Hat."),
    ],
)
def test_a_doubt_about_a_list_goes_to_the_referee(text, edit):
    assert amended(text, edit) == (squeeze(text), {"referee"})
