import pytest

from nomicbot.meaning.prose import diff, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["The pot (syn. kitty) is shared.", "Nobody owns it."],
        ["Bring food, e.g. Brie, i.e. Cheese.", "Eat it."],
        ['Say "I win. You lose." to win.', 'Then say "Sorry."', '"Sorry" means nothing.'],
        ["The Chair shall: a) open; and b) close.", "That is all."],
        ["The Chair shall: 1. Open; 2. Close.", "A fee is 2.5 coins."],
        ["Tiles run from A to Z.", "30 are dealt.", "e may pass.", "(Nobody counts them.)"],
    ],
)
def test_sentences(expected):
    assert sentences("\n  ".join(expected)) == expected


def test_a_list_set_apart_is_part_of_its_sentence():
    assert sentences("Fees\n\nPay:\n\n1. dues, and\n\n2. fines.") == ["Fees", "Pay: 1. dues, and 2. fines."]


def test_a_diff_shows_only_the_sentences_that_changed():
    old, new = "Tea is at four. Bring a cup. Sit\ndown. Leave.", "Tea is at five. Bring a cup. Sit down."
    assert diff(old, new) == "- Tea is at four.\n+ Tea is at five.\n\n- Leave."
    assert diff(old, old.replace(" ", "\n")) == ""


def test_a_diff_fits_mail():
    lines = diff("", "word " * 100).splitlines()
    assert len(lines) > 1
    assert all(line.startswith("+ ") and len(line) <= 72 for line in lines)
