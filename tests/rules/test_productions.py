"""Each production reads its own example."""

import pytest

from nomicbot.english.parser import Parser
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.trees import GRAMMAR, Parse
from tests.rules.game import NAMES

LEXICON = Lexicon(NAMES)


@pytest.mark.parametrize("production", GRAMMAR.all_productions(), ids=lambda each: f"{each.part}: {each.name}")
def test_a_production_reads_its_example(production):
    context = Parse(LEXICON, [("victim",)])
    assert Parser(GRAMMAR, production.example, context).reads_by(production)
