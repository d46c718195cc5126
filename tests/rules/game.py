"""A game's names, for tests that compile rules and play none."""

from nomicbot.meaning.language.sentences import Compiled, Refused
from nomicbot.meaning.language.vocabulary import Name, Vocabulary, declared
from nomicbot.readers.rules import compile_rule
from nomicbot.readers.rules.variables import alike
from tests.rules.generator import DECLARATIONS

FOUNDED = Vocabulary([Name("currency", "points", other="point", rule=117)], ["Alice", "Bob", "Carol"])


def compiled(text, vocabulary=None):
    found = compile_rule(text, vocabulary or NAMES)
    assert isinstance(found, Compiled), found
    return found


def after(text, vocabulary=FOUNDED):
    return vocabulary.adding(name for each in compiled(text, vocabulary).sentences for name in declared(each, 125))


NAMES = after(DECLARATIONS)


def faults(text, vocabulary=NAMES):
    found = compile_rule(text, vocabulary)
    assert isinstance(found, Refused), found.says
    return found.faults


def same(first, second):
    """Whether two compiled rules have one meaning."""
    return len(first.sentences) == len(second.sentences) and all(map(alike, first.sentences, second.sentences))
