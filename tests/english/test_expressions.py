"""The words without which a pattern cannot match."""

import pytest

from nomicbot.english.expressions import needs


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"\bgains? (?:one|two) \w+", (("gain",), ("one", "two"))),
        (r"(?:also )?(?!never)wins|(?P<how>loses)", (("wins", "loses"),)),
        (r"(?<=a\s)tie[sd(]{1,2}", (("a",), ("tie",))),
        (r"wins|\d+", ()),
        (r"the following", (("the",),)),
    ],
)
def test_a_pattern_needs_one_word_of_each_group(pattern, words):
    assert needs(pattern) == words
