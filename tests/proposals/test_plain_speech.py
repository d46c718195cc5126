"""Rule changes as newcomers put them. Model-labelled."""

import pytest

from nomicbot.meaning.changes.model import Enact, RuleName, Transmute, Unread
from nomicbot.readers.proposals import read_changes


@pytest.mark.parametrize(
    "text",
    [
        "Let Rule 104 be transmuted, so that it is henceforth mutable.",
        "Transmute Rule 104 such that it shall hereafter be mutable.",
        "Rule 104 is henceforth mutable.",
        "Make Rule 104 mutable from now on.",
    ],
)
def test_a_transmutation_may_say_that_it_holds_from_now_on(text):
    assert [change.action for change in read_changes(text)] == [Transmute([RuleName(104)], True)]


@pytest.mark.parametrize("last", ["Nobody loses a point for trying.", "She gains 1 point.", "Someone gets a Hat."])
def test_a_sentence_that_names_no_player_belongs_to_the_new_rule(last):
    text = f"A player can fish once a day. {last}"
    assert [change.action for change in read_changes(f"Enact a new rule: {text}")] == [Enact(text)]


def test_one_that_names_a_player_may_not():
    [change] = read_changes("Enact a new rule: A player can fish once a day. Bob gains 1 point.")
    assert isinstance(change.action, Unread)


@pytest.mark.parametrize(
    ("purpose", "understood"),
    [
        ("to start them off", True),
        ("to cheer us up", True),
        ("to give them next week", False),
        ("to pay them 2 Hats", False),
    ],
)
def test_an_award_may_end_with_its_purpose(table, purpose, understood):
    assert ("Left for a ruling" not in table.propose(f"Everybody gets 3 points {purpose}.")) == understood
