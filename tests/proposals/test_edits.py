"""Each group is one edit, in the many ways that people word it."""

import pytest

from tests.proposals.club import adopt, swapped

FIVE = swapped(107, "four", "five")
CAKE = swapped(107, "four.", "four. Cake follows.")
LATE = "A late member pays 2 coins more. "
BOTH = swapped(102, "10", "12", "pays 2", "pays 3")

SAME_EDIT = [
    (
        FIVE,
        [
            'Amend Rule 107 by replacing "four" with "five".',
            'Change the hour in Rule 107 from "four" to "five".',
            "Please change Rule 107 from four to five, thanks.",
            'Later Tea Act\n\nIn Rule 107, replace "four" with "five".\n\nThanks to Bob for the idea.\n\n-Carol',
            'Amend Rule 107 by replacing the entirety of its text with "Tea is at five."',
            "Amend Rule 107 to read: Tea is at five. [Not four.]",
            'Amend Rule 107, if it exists, by replacing, in its first sentence, "four" with "five".',
            "Amend Rule 107 by replacing;\n\n  four\n\nwith:\n\n  five",
            'amend rule 107 by replacing "four" with "five"',
            'AMEND RULE 107 BY REPLACING "four" WITH "five".',
            'Ammend 107 by by replacing "four" with "five."',
            'Amend R107/3, "Tea", by changing the text "four" to read "five".',
            'Amend R107, "Tea" by replacing the word \u201cfour" with the word \u201cfive\u201d.',
            'Amend Rule 107 ("Tea") to replace "Four" by "five".',
            "Amend Rule 107, Tea, by replacing 'four' with 'five'.",
            "Amend Rule 107 Tea by replacing `four` with `five`.",
            'Amend Tea (Rule 107) by substituting "five" for "four".',
            'Amend the rule entitled "tea" by replacing {four} with {{five}}.',
            'Amend the rule "Tea" by striking "four" and inserting "five".',
            'Amend Rule 107 (the one about refreshments) by deleting "four" and inserting "five" in its place.',
            'Amend Rule 107 by removing "four" and replacing it with "five".',
            'In Rule 107, replace "four" with "five".',
            'In rule 107 change "four" to "five" (for the late risers).',
            "In Rule 107, replace four with five.",
            'Replace "four" with "five" in Rule 107.',
            'Change "four" in Rule 107 to "five".',
            'Rule 107: replace "four" with "five".',
            'Rule 107 is hereby amended by replacing "four" with "five".',
            'I propose that Rule 107 be amended by replacing "four" with "five".',
            'I propose to amend Rule 107 by replacing "four" with "five".',
            'This proposal amends Rule 107 by replacing "four" with "five".',
            'Upon the adoption of this proposal, in Rule 107, "four" is replaced by "five".',
            '"four" in Rule 107 becomes "five".',
            'Amend Rule 107 so that "four" reads "five".',
            'Amend Rule 107 to say "five" instead of "four".',
            'Amend Rule 107 by replacing "four" with "five", if present.',
            'Amend Rule 107 by replacing the last word with "five".',
            'Amend Rule 107\r\nby replacing "at\r\nfour" with "at\u00a0five".',
            "Amend Rule 107 by replacing:\n  at four\nwith:\n  at five",
            "Amend Rule 107 by replacing the text\n\n\tat four\n\nWith the text\n\n\tat five\n",
            "Amend Rule 107 by replacing:\n\nat four\n\nwith:\n\nat five\n\n[Later.]",
            "Amend Rule 107 by replacing:\n> at four\nwith:\n> at five",
            "Amend Rule 107 by replacing\n```\nat four\n```\nwith\n```\nat five\n```",
            'Amend Rule 107 by changing the text:\n\n  "at four"\n\nto read:\n\n  "at five"',
            "In rule 107, change\n{{{\nfour\n}}}\nto\n{{{\nfive\n}}}\n[Later.]",
            "Amend Rule 107 by replacing: {\n  four\n} with {\n  five\n}",
            (
                "Amend Rule 107 by making the following replacements, in order:\n\n1) Replace:\n\n       four\n\n"
                "   with:\n\n       five"
            ),
            'Amend Rule 107 as follows: replace "four" with "five".',
            'Amend Rule 107 to read "Tea is at five."',
            'Set the text of Rule 107 to "Tea is at five."',
            "Amend Rule 107 to read, in whole:\n\n{\n\nTea is at five.\n\n}",
            "Amend Rule 107 by changing it to read as follows:\n\n  Tea is at five.",
            "Amend Rule 107 so it reads:\n      Tea is\nat\n      five.",
            "Amend Rule 107 to read as follows.\n\n    Tea is at five.",
            'Amend Rule 107 as follows:\n\n"Tea is at five."',
            'Replace the text of Rule 107 with "Tea is at five."',
            'Replace Rule 107 with the following: "Tea is at five."',
            "Replace the entire text of Rule 107 with:\n===\nTea is at five.\n===",
            'Rewrite Rule 107 as: "Tea is at five."',
            'Rule 107 shall now read: "Tea is at five."',
            'Rule 107 is replaced with: "Tea is at five."',
            "Rule 107 is amended to read in its entirety as follows: Tea is at five.",
            'Amend Rule 107 by changing its title to "High Tea" and amending its text to:\n\n  Tea is at five.',
            'Amend Rule 107 to be titled "High Tea" and to read in full:\n\n  Tea is at five.',
            'Retitle Rule 107 (Tea) to "High Tea", and amend it by replacing "four" with "five".',
            (
                "Title: Later\nAuthor: Bob\nAI: 2\n\n// Hm.\n/* Repeal Rule 102. */\n"
                'Amend Rule 107 by replacing "four" with "five".'
            ),
            'Amend Rule 107 by replacing "four" with "five".\n\n(Nobody is home by then.)\n\nRationale: I am busy.',
            'Proposal: Amend Rule 107 by replacing "four" with "five".',
            'I propose the following changes:\n\n1. Amend Rule 107 by replacing "four" with "five".',
            '{\nAmend Rule 107 by replacing "four" with "five".\n}',
        ],
    ),
    (
        CAKE,
        [
            'Amend Rule 107 by appending "Cake follows."',
            'Amend Rule 107 by replacing the final "." character with the following: ". Cake follows."',
            "Amend Rule 107 by inserting, after the text:\n\n  at four.\n\nthe text:\n\n  Cake follows.",
            'Amend Rule 107 by adding "Cake follows." at the end.',
            'Amend Rule 107 by adding, at the end, the sentence "Cake follows.".',
            "Amend Rule 107 by adding as a new paragraph:\n\n  Cake follows.",
            'Amend Rule 107 by adding a new final paragraph reading "Cake follows."',
            'Amend Rule 107 by appending the following sentence as a\nnew paragraph: "Cake follows."',
            "Amend Rule 107 by appending (to the end):\n\n  Cake follows.\n\n  [At last.]",
            'Amend Rule 107 by appending the following to the paragraph beginning "Tea": " Cake follows.".',
            (
                'Amend Rule 107 by appending to the paragraph beginning "Tea\nis" the following sentence:\n\n'
                "  Cake follows."
            ),
            "Amend Rule 107 by appending to this text:\n\n  Tea is at four.\n\nthis text:\n\n  Cake follows.",
            "Amend Rule 107 by inserting after:\n\n  Tea is at four.\n\nthe paragraph:\n\n  Cake follows.",
            "Amend Rule 107 by inserting this\nparagraph:\n  Cake follows.\nafter the paragraph beginning:\n  Tea is",
            "Amend Rule 107 by inserting\n{\n  Cake follows.\n}\n\nat the end of the first paragraph.",
            'Amend Rule 107 by inserting the following sentence after the words "at four":\n  {Cake follows.}',
            'Append "Cake follows." to Rule 107.',
            'Append to Rule 107: "Cake follows."',
            'Append to Rule 107 "Cake follows."',
            'Add the following to the end of Rule 107 ("Tea"):\n\nCake follows.',
            'Add a sentence to Rule 107 that reads "Cake follows."',
            'At the end of paragraph one of the rule 107 "Tea", append the sentence\n"Cake follows."',
            'To Rule 107, add "Cake follows."',
            'The following sentence is appended to Rule 107: "Cake follows."',
            'Amend Rule 107 by inserting "Cake follows." as its second sentence.',
        ],
    ),
    (
        swapped(102, LATE, ""),
        [
            "Amend Rule 102 by deleting its second sentence.",
            "Amend Rule 102 by removing:\n\n  A late member\n\nand:\n\n  pays 2 coins more.",
            'If there is a rule titled "Dues" amend it by deleting its second sentence.',
            "Delete the penultimate sentence of Rule 102.",
            "Repeal the 2nd sentence of Rule 102.",
            "Remove sentence 2 from Rule 102.",
            "Delete Rule 102's second sentence.",
            "The second sentence of Rule 102 is deleted.",
            'Strike the sentence containing "late" from Rule 102.',
            'Remove the sentence in Rule 102 that begins with "A late...".',
            'In Rule 102, delete the sentence ending "coins more".',
            'In Rule 102, delete the sentence "A late member pays 2 coins more".',
            "Remove the following sentence from Rule 102: {A late member pays 2 coins more.}",
            'Amend Rule 102 by deleting the text from "A late" to "more." (inclusive).',
            'Amend Rule 102 by replacing "A late member pays 2 coins more." with "".',
        ],
    ),
    (
        BOTH,
        [
            'Amend Rule 102 by replacing "10" with "12" and "2" with "3".',
            'Amend Rule 102 by replacing, as one amendment, the text "10" with "12" and the text "2" with "3".',
            "Amend Rule 102 by, as a single amendment (failing whole if a part does), in order:\n\n"
            '* Replacing "10" with "12"\n\n* Replacing the text:\n{\n2\n}\nwith:\n{\n3\n}',
            "Amend Rule 102 by, as a single amendment, doing the following (in order):\n"
            '* Replacing "10" with {12}\n* Replacing "2" with "3".',
            'Amend Rule 102 by replacing "10" with "12", then replacing "2" with "3".',
            'Amend Rule 102 by replacing "10" with "12". Then replace "2" with "3".',
            'Amend Rule 102 by (as a single amendment) replacing "10" with "12", and by replacing: "2" with "3".',
            'Amend Rule 102 by:\n\n  * replacing "10" with "12"; and\n  * replacing "2" with "3".',
            'Amend Rule 102 as follows:\n(a) replace "10" with "12";\n(b) replace "2" with "3".',
            'Amend Rule 102 as follows:\n\n  Replace "10" with "12". [Inflation.]\n\n  Replace "2" with "3".',
            'Make the following changes to Rule 102:\n- Replace "10" with "12"\n- Replace "2" with "3"',
            'In Rule 102:\n1. "10" becomes "12".\n2. In the second sentence, change "2" to "3".',
            "Amend Rule 102 by replacing:\n  10\nwith:\n  12\n\n[And the fine:]\n\nand by replacing:\n  2\nwith:\n  3",
            'Amend Rule 102 by replacing "10" with "12".\n\nAlso amend the same rule by replacing "2" with "3".',
            'Amend Rule 102 by replacing "10" with "12"\nAmend Rule 102 by replacing "2" with "3"',
        ],
    ),
    (
        swapped(102, "10 coins", "10 gems", "2 coins", "2 gems"),
        [
            'Amend Rule 102 by replacing all occurrences of the word "coins" with "gems".',
            'Replace "coins" with "gems" wherever it appears in Rule 102.',
            'In Rule 102, replace "coins" (both times) with "gems".',
            'Replace "coins" with "gems" throughout Rule 102.',
        ],
    ),
    (
        swapped(102, "2 coins", "2 gems"),
        [
            'Amend Rule 102 by replacing the last instance of "coins" with "gems".',
            'Amend Rule 102 by replacing the second "coins" with "gems".',
            'Amend the second sentence of Rule 102 by replacing "coins" with "gems".',
            'In the second sentence of Rule 102, replace "coins" with "gems".',
            'Amend Rule 102 by replacing "coins" in its second sentence with "gems".',
            'Amend Rule 102 by replacing "coins", the second time it appears, with "gems".',
        ],
    ),
    (
        swapped(103, "2. the dues owed; and", "2. the debts; and"),
        [
            'Amend Rule 103 by replacing item 2 with "the debts; and".',
            'Amend Rule 103 by changing the list item labeled (2) to read, in its entirety: "2. the debts; and"',
            'Amend Rule 103 by replacing the list item beginning "the dues" with the following\n\n{\nthe debts; and\n}',
            "Amend Rule 103 as follows:\n\n  Amend the second item of the list to read:\n\n    the debts; and",
            'Amend Rule 103 (The Clerk) section 2 by replacing "dues owed" with "debts".',
        ],
    ),
    (
        swapped(103, "minutes.", "minutes. 4. the menu."),
        [
            "Amend Rule 103 by appending the following item to the sole list:\n\n{\n4. the menu.\n}",
            'Amend Rule 103 by adding the following list item: "the menu."',
            "Amend Rule 103 by adding the following to the list:\n\n  4. the menu.",
            'Amend Rule 103 by inserting "4. the menu." after item 3.',
        ],
    ),
    (
        swapped(103, "minutes.", "minutes. Reports are public."),
        [
            "Amend Rule 103 by adding, after the numbered list:\n\n  Reports are public.",
            'Amend Rule 103 by inserting a new paragraph before the last paragraph: "Reports are public."',
            'Amend Rule 103 by inserting "Reports are public." between the second and third paragraphs.',
            (
                'Amend Rule 103 by inserting the following paragraph after the paragraph beginning "The Clerk '
                'reports":\n\n  Reports are public.'
            ),
        ],
    ),
    (
        swapped(103, "2. the dues owed; and 3.", "2."),
        ["Amend Rule 103 by removing item 2 and renumbering the list accordingly."],
    ),
    (
        swapped(103, " A late report is void. The Clerk may resign.", ""),
        [
            "Delete the final paragraph of Rule 103.",
            'Amend Rule 103 by deleting the text from "A late" (inclusive) to the end of the rule.',
            "Amend Rule 103 by deleting its last two sentences.",
        ],
    ),
    (swapped(104, "open each meeting", "ring the bell"), ['Amend Rule 104 by replacing item a) with "ring the bell".']),
    (swapped(104, "close it", "go home"), ['Replace item (b) of Rule 104 with "b) go home."']),
    (swapped(105, "rule- abiding", "good"), ['Amend Rule 105 by replacing "rule-abiding" with "good".']),
    (swapped(105, " - Blue: for the rest.", ""), ['Amend Rule 105 by deleting the list item beginning "Blue".']),
    (swapped(102, "Clerk\u2019s", "Chair's"), ['Amend Rule 102 by replacing "Clerk\'s" with "Chair\'s".']),
    (
        swapped(107, "four", "four, sharp"),
        ['Amend Rule 107 by inserting ", sharp" after "four".', 'Append ", sharp" to the first sentence of Rule 107.'],
    ),
    (
        swapped(107, "is at", "is always at"),
        ['In Rule 107, insert "always" between "is" and "at".', 'Amend Rule 107 by inserting "always " prior to "at".'],
    ),
    (swapped(102, " a month", ""), ['Amend Rule 102 by deleting "a month".', 'Amend Rule 102 by deleting " a month."']),
    (
        swapped(107, "Tea is", "Rest. Tea is"),
        [
            'Amend Rule 107 by adding this paragraph to the beginning of the rule:\n"Rest."',
            'Prepend "Rest." to Rule 107.',
        ],
    ),
    (
        {107: '"Tea" means cake.'},
        ['Amend Rule 107 to read:\n\n  "Tea" means cake.', 'Amend Rule 107 to read ""Tea" means cake."'],
    ),
    (
        swapped(102, "late", "tardy") | swapped(103, "late", "tardy"),
        [
            'Amend Rules 102 and 103 by replacing "late" with "tardy".',
            (
                'Amend each of Rule 102 ("Dues") and Rule 103 ("The Clerk"), in that order, by replacing "late" with '
                '"tardy".'
            ),
            (
                'Amend the following rules, in the order listed, by replacing every instance of "late" with '
                '"tardy":\n\n'
                "{\n\nRule 102 (Dues)\nRule 103 (The Clerk)\n\n}"
            ),
            'Amend Rule 102 by replacing "late" with "tardy", and Rule 103 by replacing "late" with "tardy".',
        ],
    ),
]


@pytest.mark.parametrize(("text", "changed"), [(text, changed) for changed, texts in SAME_EDIT for text in texts])
def test_a_wording_makes_exactly_its_edit(text, changed):
    club = adopt(text)
    assert club.changed == changed, club.results
    assert set(club.outcomes.split()) == {"applied"}, club.results


def test_layout_is_kept_so_that_later_edits_can_count_paragraphs():
    club = adopt(
        "Amend Rule 107 by appending:\n\n    Bring:\n\n      - a cup\n      - a plate\n\n"
        "Delete the first paragraph of Rule 107."
    )
    assert club.rules[107].text == "Bring:\n\n  - a cup\n  - a plate"


def test_a_list_after_a_full_stop_is_not_part_of_the_paragraph():
    club = adopt(
        "Enact a rule reading {\nHere are the hats.\n\n- Red. It is warm.\n\n- Blue.\n}\n"
        'Amend it by replacing the first paragraph with "Hats follow." and deleting the second sentence.'
    )
    assert club.rules[108].text == "Hats follow.\n\n- It is warm.\n\n- Blue."


@pytest.mark.parametrize("unit", ["sentence", "paragraph"])
def test_a_new_introduction_leaves_its_list_standing(unit):
    club = adopt(f'Replace the second {unit} of Rule 103 with "Reports give:"')
    assert club.changed == swapped(103, "The Clerk reports each week", "Reports give")


def test_a_block_may_begin_with_an_apostrophe():
    assert adopt("Amend Rule 107 to read:\n\n  'Tis time.").changed == {107: "'Tis time."}


def test_everything_after_a_quotation_can_be_deleted():
    assert adopt('In Rule 102, delete everything after "10 coins".').changed == {102: "Dues are 10 coins."}


def test_a_paragraph_break_can_be_inserted():
    club = adopt(
        'Amend Rule 102 by inserting a paragraph break before "The Clerk", then appending to the (new) final '
        'paragraph: "Sorry."'
    )
    assert club.rules[102].text.endswith("more.\n\nThe Clerk\u2019s word is final. Sorry.")
