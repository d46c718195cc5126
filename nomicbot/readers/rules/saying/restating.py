"""A restatement is shown only if it compiles to the same core."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from nomicbot.english.grammar import Span
from nomicbot.english.parser import TooComplex
from nomicbot.meaning.language import effects
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import Act, rewrite
from nomicbot.meaning.language.sentences import SPEAKING, THIS_PROPOSAL, Compiled, OneOff, Sentence
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.reading import Passage
from nomicbot.readers.rules.saying.mentions import Mentions, Unnamed, Unsayable
from nomicbot.readers.rules.saying.sentences import sentence
from nomicbot.readers.rules.short_forms.expansions import has_no_long_form
from nomicbot.readers.rules.trees import Unfit

T = TypeVar("T", bound=Sentence | OneOff)
_PARTS: dict[type, str] = {
    OneOff: "effects", core.Stored: "new property", core.Adjective: "new definition", core.Formula: "new definition",
    core.Action: "new verb", core.Routine: "new verb",
}  # fmt: skip
_ONLY_NAMES = (core.Kind, core.Thing, core.Grid, core.Currency, core.Status)


class Restatement(NamedTuple):
    words: str
    parts: dict[object, tuple[str, ...]]


def restate(whole: Sentence | OneOff, lexicon: Lexicon, written: str = "") -> Restatement | None:
    """The lexicon has the sentence's own names. Words that are as they were `written` need no trial."""
    for attempt in attempts(whole, lexicon, written):
        if isinstance(whole, _ONLY_NAMES) or attempt.words == written or _means(attempt.words, whole, lexicon):
            return attempt
    return None


def attempts(whole: Sentence | OneOff, lexicon: Lexicon, written: str = "") -> Iterator[Restatement]:
    """As it reads best, and then with names for pronouns and brackets round everything."""
    for explicit in (False, True):
        named: list[str] = []
        with suppress(Unsayable, RecursionError):
            while True:
                mentions = Mentions(lexicon, whole, named, explicit=explicit, written=written)
                try:
                    words = sentence(mentions, whole)
                except Unnamed as unnamed:
                    if unnamed.args[0] in named:
                        break
                    named.append(unnamed.args[0])
                else:
                    yield Restatement(words, mentions.parts)
                    break


def _means(words: str, whole: Sentence | OneOff, lexicon: Lexicon) -> bool:
    alone = isinstance(whole, OneOff)
    given = frozenset([SPEAKING, THIS_PROPOSAL] if alone else [])
    try:
        again = Passage(words, Span(0, len(words)), lexicon).read(
            _PARTS.get(type(whole), "sentence"), declared=True, given=given
        )
    except (Unfit, TooComplex, RecursionError):
        return False
    return variables.alike(again, whole.effects if isinstance(whole, OneOff) else (whole,))


def with_parts(whole: T, parts: dict[object, tuple[str, ...]]) -> T:
    """With words for each requirement that has none."""

    def worded(node: Any) -> Any:
        if isinstance(node, core.Requirement) and not node.says:
            return core.Requirement(node.condition, parts.get(node, ()))
        if isinstance(node, effects.Require) and not node.says:
            return effects.Require(node.condition, "".join(parts.get(node, ())))
        return node

    return rewrite(whole, worded) if parts else whole


def _reads_better(expansion: list[Sentence]) -> bool:
    """Whether a short form says more than what it expands into: a list of teams, or what each player starts with."""
    routine = len(expansion) > 1 and isinstance(expansion[0], core.Routine)
    return routine or any(isinstance(each, core.Status) and has_no_long_form(each) for each in expansion)


def restated(compiled: Compiled, lexicon: Lexicon) -> Compiled:
    """It comes with its sentences as they were written, and "" for each further one that the same words gave."""
    sentences, says = list(compiled.sentences), list(compiled.says)
    starts = [at for at, words in enumerate(says) if words or not at]
    for start, end in pairwise([*starts, len(says)]):
        found = [restate(each, lexicon, says[start] * (end - start == 1)) for each in sentences[start:end]]
        for at, each in enumerate(found, start):
            sentences[at] = with_parts(sentences[at], each.parts if each else {})
            if each and all(found) and not _reads_better(sentences[start:end]):
                says[at] = each.words
    heard = {it.event.verb for it in sentences if isinstance(it, core.Trigger) and isinstance(it.event, Act)}
    for at, whole in enumerate(sentences):
        if isinstance(whole, core.Action) and not whole.effects and whole.verb.key in heard:
            says[at] = says[at].replace(": nothing happens", "")
    return Compiled(tuple(sentences), tuple(says), compiled.prose)


def restated_effects(one_off: OneOff, lexicon: Lexicon) -> OneOff:
    found = restate(one_off, lexicon, one_off.says)
    return with_parts(OneOff(one_off.effects, found.words), found.parts) if found else one_off
