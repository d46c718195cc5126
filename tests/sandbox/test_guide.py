"""docs/rule-api.md, and the table of values, keep up with the API and the shipped rules."""

import re

from nomicbot.engine.programs import shipped_sources
from nomicbot.engine.sandbox import signatures, wire
from tests.sandbox.code import ROOT

GUIDE = (ROOT / "docs" / "rule-api.md").read_text("utf-8")


def test_every_value_that_a_blitz_rule_asks_for_has_a_type():
    """An answer of another type could stop voting, and so block the repeal of the rule that gave it."""
    blitz = "\n".join(source for name, source in shipped_sources().items() if name.startswith("blitz/"))
    asked = set(re.findall(r'game\.values?\("([^"]+)"', blitz))
    assert "quorum" in asked
    assert asked - signatures.VALUES.keys() == set()


def test_the_guide_names_every_method_and_value():
    names = [f"`{method}(" for method in wire.METHODS] + [f"`{value}`" for value in signatures.VALUES]
    assert [name for name in names if name not in GUIDE] == []


def test_the_guides_first_proposal_works(table):
    table.says("Alice", re.search(r"```text\n(.*?)```", GUIDE, re.DOTALL)[1])
    table.says("Bob", "I vote FOR proposal 1.")
    table.at("25h").says("Alice", "I tip Bob 2 points.")
    assert table.points["Bob"] == 2
