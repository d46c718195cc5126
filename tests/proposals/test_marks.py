"""Marks that set off new text never become part of a rule."""

import pytest

from tests.proposals.club import adopt, swapped

PAIRS = [("<<", ">>"), ("<<<", ">>>"), ("<", ">"), ("'''", "'''"), ("***", "***"), ("[quote]", "[/quote]")]


@pytest.mark.parametrize(("opener", "closer"), PAIRS)
def test_a_pair_of_marks_sets_text_off(opener, closer):
    club = adopt(f"Amend Rule 107 to read:\n{opener}\nTea is at five.\n{closer}\n")
    assert club.changed == swapped(107, "four", "five")


def test_angle_marks_serve_within_a_line():
    assert adopt("Amend Rule 107 to read: <<Tea is at five.>>").changed == swapped(107, "four", "five")


@pytest.mark.parametrize(
    ("opener", "closer"), [("<<", ""), ("((", "))"), ("+++", "+++"), ("BEGIN", "END"), (">>", "<<")]
)
def test_other_marks_hold_the_change_back(opener, closer):
    club = adopt(f"Amend Rule 107 to read:\n{opener}\nTea is at five.\n{closer}\n")
    assert (club.outcomes, club.changed) == ("referee", {})
