"""How far a sentence that governs others can reach."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from nomicbot.readers.messages.layout.delimiters import delimited
from nomicbot.readers.messages.scene import Finding, Scene, Sentence
from nomicbot.readers.messages.wording import framing
from nomicbot.readers.messages.wording.words import Phrase

_MOST_FRAMING = 500
"""How many sentences are looked at, each side of the last announcement."""


class Scope(NamedTuple):
    """The stretch of the page that a sentence governs."""

    start: int
    end: int
    kinds: tuple[str, ...] = ()
    """The kinds of finding that it governs, if not all."""
    verbless: bool = False
    """It leaves alone whatever says "I"."""

    def holds(self, found: Finding) -> bool:
        if not self.start <= found.sentence.start < self.end or (self.kinds and found.kind not in self.kinds):
            return False
        return not (self.verbless and found.personal and not (found.kind == "judge" and found.said.tentative))


Finder = Callable[[Sentence, Scene], Scope | None]


@dataclass(frozen=True, eq=False)
class Frame:
    find: Finder
    phrases: tuple[Phrase, ...] = ()
    """It is sought in a sentence that could hold one of these..."""
    endings: str = ""
    """...or that ends with one of these marks. A space stands for no mark."""

    def __post_init__(self) -> None:
        FRAMES.append(self)


FRAMES: list[Frame] = []


def until(sentence: Sentence, scene: Scene, ends: Callable[[Sentence], object]) -> int:
    later = scene.sentences[sentence.index + 1 : sentence.index + _MOST_FRAMING]
    return next((each.start for each in later if ends(each)), len(scene.page.text))


def is_earnest(sentence: Sentence) -> bool:
    cued = not framing.EARNEST.cues.isdisjoint(sentence.vocabulary)
    return cued and framing.EARNEST.within(sentence.words) and not framing.FUTURE.within(sentence.words)


def last_acting(sentence: Sentence, scene: Scene) -> Sentence | None:
    earlier = scene.sentences[max(sentence.index - _MOST_FRAMING, 0) : sentence.index]
    return next((each for each in reversed(earlier) if not each.is_talk), None)


def passage_below(sentence: Sentence, scene: Scene) -> Scope | None:
    """The delimited text, indented lines or paragraph that follows."""
    page = scene.page
    start, depth = page.next_word(sentence.end), page.indent(sentence.end - 1)
    if start == len(page.text) or start in page.quotes:
        return None
    if span := delimited(page, start):
        return Scope(start, span.after)
    return Scope(start, page.indented_end(start, depth) if page.indent(start) > depth else page.paragraph_end(start))
