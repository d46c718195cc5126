import pytest

from nomicbot.meaning.precedence import ALL, split_claims


@pytest.mark.parametrize(
    ("sentence", "precedes", "defers", "rest"),
    [
        ("This rule takes precedence over Rules 113 and 114.", [113, 114], [], ""),
        ("This rule beats Rule 117.", [117], [], ""),
        ("In case of conflict with Rule 110, this rule prevails.", [110], [], ""),
        ("In the event of a conflict between Rule 113 and this rule, this rule governs.", [113], [], ""),
        ("To the extent that this rule conflicts with Rule 113, this rule shall prevail over it.", [113], [], ""),
        ("If this rule and Rule 114 disagree, this rule wins.", [114], [], ""),
        ("This rule takes precedence in case of conflict with Rule 114.", [114], [], ""),
        ("In case of conflict, this rule prevails.", [ALL], [], ""),
        ("In case of conflict with Rule 110, that rule prevails.", [], [110], ""),
        ("If Rule 110 contradicts this rule, Rule 110 prevails.", [], [110], ""),
        ("Where this rule conflicts with any other rule, this rule defers to that rule.", [], [ALL], ""),
        ("This rule is subject to Rule 118.", [], [118], ""),
        ("Subject to Rule 114, quorum is 3.", [], [114], "Quorum is 3."),
        ("Except as otherwise provided in Rule 114, quorum is 3.", [], [114], "Quorum is 3."),
        ("Quorum is 3, unless another rule says otherwise.", [], [ALL], "Quorum is 3."),
        ("Quorum is 3, no matter what Rule 114 says.", [114], [], "Quorum is 3."),
        ("The provisions of Rule 114 notwithstanding, quorum is 3.", [114], [], "Quorum is 3."),
        ("Notwithstanding anything to the contrary in Rule 114, quorum is 3.", [114], [], "Quorum is 3."),
    ],
)
def test_a_claim_is_taken_out_of_its_sentence(sentence, precedes, defers, rest):
    assert split_claims([sentence]) == ((precedes, defers), [rest])


@pytest.mark.parametrize(
    "sentence",
    [
        "In case of conflict with Rule 110, this rule does not prevail.",
        "In case of conflict with Rule 110, this rule prevails on Tuesdays.",
        "In case of conflict with Rule 110, Rule 111 prevails.",
        "In case of conflict with Rule 110, it prevails.",
        "If Rule 110 and Rule 111 conflict, this rule prevails.",
        "If they disagree, this rule wins.",
        "This rule wins.",
        "This rule is not subject to Rule 118.",
        "This rule is subject to repeal.",
        "Unless Rule 114 is repealed, quorum is 3.",
    ],
)
def test_what_is_no_clear_claim_is_left_whole(sentence):
    assert split_claims([sentence]) == (([], []), [sentence])
