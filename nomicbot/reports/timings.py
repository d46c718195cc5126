"""When each timer, watch and election of a rule first happens, and whether it recurs."""

from collections.abc import Iterable, Iterator

from nomicbot.engine.compiled import restated
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.effects import Elect
from nomicbot.meaning.language.phrases import Act, walk
from nomicbot.reports.cautions import caution


def timings(new: core.Compiled, had: Iterable[core.Sentence] = ()) -> list[str]:
    """A line for each sort that the new sentences have. A short form has no opening words to quote."""
    old, found = set(had), dict[str, list[str]]()
    for sentence, says in restated(new):
        opening, colon, _ = says.partition(": ")
        for topic in _topics(sentence) if colon and sentence not in old else ():
            found.setdefault(topic, []).append(opening.partition(", if ")[0])
    return [caution("", topic, "\u201d, \u201c".join(dict.fromkeys(each))).note for topic, each in found.items()]


def _topics(sentence: core.Sentence) -> Iterator[str]:
    match sentence:
        case core.Repeating():
            yield "repeats"
        case core.Whenever(limits=()):
            yield "turns true"
        case core.Trigger(delay=delay) if delay:
            yield "delayed"
        case core.Trigger(Act("change")):
            yield "next change"
    if any(isinstance(node, Elect) for node in walk(sentence)):
        yield "election"
