"""Every pattern of the reader runs on its own example."""

import pytest

from nomicbot.readers.messages.checks.table import CHECKS
from nomicbot.readers.messages.layout.shapes import SHAPES
from nomicbot.readers.messages.reader import READERS
from nomicbot.readers.messages.wording.words import GRAMMAR, Words


@pytest.mark.parametrize("production", GRAMMAR.all_productions(), ids=lambda each: each.name)
def test_a_wording_reads_its_example(production):
    """An example may go on past the wording, to show what must follow it."""
    words = Words(production.example)
    matches = production.notation.pattern.match(words, [(0, ())])
    meanings = [production.mean(words, 0, end, captures) for end, captures in matches if end]
    assert any(each is not None for each in meanings)
    if production.part in ("act", "request", "heading"):
        assert all(each.name in READERS for each in meanings)


@pytest.mark.parametrize("shape", SHAPES, ids=lambda each: each.example)
def test_a_shape_is_found_in_its_example(shape):
    assert any(found[0] or found.start() or "(?=" in shape.compiled.pattern for found in shape.finditer(shape.example))


def test_each_check_has_its_own_name_and_a_reason():
    assert len({check.name for check in CHECKS if check.reason}) == len(CHECKS)
