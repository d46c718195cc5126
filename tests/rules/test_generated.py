"""Any well-typed rule compiles, and what the printer says of it compiles to the same core."""

from random import Random

import pytest

from nomicbot.meaning.language.sentences import Compiled
from nomicbot.readers.rules import compile_rule
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.saying.restating import restate
from tests.rules.game import NAMES, after, compiled, same
from tests.rules.generator import Generator


@pytest.mark.parametrize("seed", range(12))
def test_printing_and_compiling_again_gives_the_same_core(seed):
    generator = Generator(Random(seed), depth=2 + seed % 6)
    for _ in range(12):
        text = generator.rule(2)
        first = compiled(text)
        lexicon = Lexicon(after(text, NAMES))
        printed = [restate(sentence, lexicon) for sentence in first.sentences]
        assert all(printed), text
        assert same(first, compiled(" ".join(each.words for each in printed))), text


@pytest.mark.parametrize("seed", range(4))
def test_damaged_rules_compile_or_are_refused_with_a_place(seed):
    random = Random(seed)
    generator = Generator(random, depth=3, bare=0.5)
    for _ in range(50):
        words = generator.sentence().split()
        other = generator.sentence().split()
        at = random.randrange(len(words))
        words[at : at + random.randrange(3)] = random.sample(other, random.randrange(3))
        text = " ".join(words)
        found = compile_rule(text, NAMES)
        if isinstance(found, Compiled):
            assert same(found, compiled(" ".join(found.says))), text
        else:
            assert all(each.words == text[each.start : each.end] and each.cause for each in found.faults), text
