from nomicbot import everyday
from nomicbot.engine.hooks import checked
from nomicbot.meaning.prose import sentences

VOCABULARY = everyday.Vocabulary([("point", "points")], [], ["Alice", "Bob"])


def compiled(text):
    return everyday.compile_sentences(sentences(text), VOCABULARY)


def meaning(text):
    """The restatement of a text that must compile, and build into hooks that the engine accepts."""
    found = compiled(text)
    assert not isinstance(found, everyday.Misreading), found
    checked(everyday.build(found).manifest)
    return " ".join(everyday.restate(found))
