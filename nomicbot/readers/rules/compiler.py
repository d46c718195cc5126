"""A text to its core, or to the fault in each sentence that has one."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from nomicbot.english.grammar import Span
from nomicbot.english.parser import TooComplex
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.sentences import SPEAKING, THIS_PROPOSAL, Compiled, Fault, OneOff, Refused, Sentence
from nomicbot.meaning.language.vocabulary import Vocabulary, declared
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.cutting import cut
from nomicbot.readers.rules.faults import fault_in
from nomicbot.readers.rules.forms.declarations import STAGES, Sentences
from nomicbot.readers.rules.forms.definitions import UNKNOWN
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.reading import Passage, Unparsed
from nomicbot.readers.rules.saying.restating import restated, restated_effects
from nomicbot.readers.rules.trees import GRAMMAR, Unfit, includes

MOST_CHARACTERS = 20_000
SHORT = "short sentence"
"""The part that is tried where the language proper has no reading."""
_VERBS = "new verb"

includes("any sentence", "sentence", example="A Monk cannot vote")
for _part in (*STAGES, _VERBS):
    includes("any sentence", _part, example=GRAMMAR.productions[_part][0].example)


def compile_rule(text: str, vocabulary: Vocabulary) -> Compiled | Refused:
    """A rule's text, or the sentences beside it. The vocabulary holds the names of the other rules in force."""
    if len(text) > MOST_CHARACTERS:
        return _too_long(text)
    blanked, spans, prose = cut(text)
    lexicon = Lexicon(vocabulary)
    rule = _Rule([Passage(blanked, span, lexicon) for span in spans], lexicon)
    rule.declare()
    rule.read()
    if rule.faults:
        return Refused(tuple(rule.faults))
    return restated(Compiled(rule.sentences, tuple(rule.says), prose), rule.lexicon)


def compile_effects(
    text: str, vocabulary: Vocabulary, *, speaking: bool = True, proposal: bool = True
) -> OneOff | Refused:
    """Sentences of effects that stand alone. `I` is whoever is `speaking`, and `this proposal` needs a `proposal`."""
    if len(text) > MOST_CHARACTERS:
        return _too_long(text)
    blanked, spans, _ = cut(text)
    lexicon = Lexicon(vocabulary)
    known: dict[str, Any] = {"given": frozenset([*[SPEAKING] * speaking, *[THIS_PROPOSAL] * proposal])}
    effects: list[Effect] = []
    faults = []
    for span in spans or [Span(0, len(text))]:
        passage = Passage(blanked, span, lexicon)
        try:
            effects += passage.read("effects", **known)
        except (Unfit, TooComplex, RecursionError) as error:
            faults.append(fault_in(passage, error))
        if scope := passage.scope:
            # Each sentence has its own `e`, but keeps the names that were given before it.
            named = tuple(each for each in scope.referents if each.name)
            known = {"given": scope.given, "referents": named}
    if faults:
        return Refused(tuple(faults))
    return restated_effects(OneOff(variables.tidy(tuple(effects)), " ".join(blanked.split())), lexicon)


def _too_long(text: str) -> Refused:
    start = Span(0, 60)
    return Refused(
        (fault_in(Passage(text, start, Lexicon(Vocabulary())), Unfit("too long", start, f"{MOST_CHARACTERS:,}")),)
    )


class _Rule:
    def __init__(self, passages: list[Passage], lexicon: Lexicon) -> None:
        self.passages = passages
        self.lexicon = lexicon
        self.parts: dict[Passage, str] = {}
        """The sort of declaration that each sentence is, if it is one."""
        self.done: dict[Passage, Sentences] = {}
        self.sentences: Sentences = ()
        self.says: list[str] = []
        self.faults: list[Fault] = []

    def declare(self) -> None:
        """Find the names. A verb's arguments can need a formula's type, and a formula can need a verb or a formula."""
        for part in STAGES:
            self._find(part)
        formulas = [each for each, part in self.parts.items() if part == STAGES[-1]]
        while self._find(_VERBS) + self._work_out(formulas):
            pass

    def _find(self, part: str) -> int:
        before = len(self.parts)
        for passage in self.passages:
            if passage not in self.parts:
                with suppress(Unfit, TooComplex, RecursionError):
                    self._add(passage.read(part, heading=True))
                    self.parts[passage] = part
        return len(self.parts) - before

    def _work_out(self, passages: list[Passage]) -> int:
        """A formula that needs another's type waits for it."""
        before = len(self.done)
        queue = [each for each in passages if each not in self.done]
        waiting: dict[str, list[Passage]] = {}
        for passage in queue:
            try:
                self.done[passage] = passage.read(self.parts[passage], declared=True)
            except (Unfit, TooComplex, RecursionError) as error:
                if isinstance(error, Unfit) and error.cause == "circular":
                    waiting.setdefault(error.details[0], []).append(passage)
                continue
            self._add(self.done[passage])
            queue += waiting.pop(getattr(self.done[passage][0], "name", ""), [])
        return len(self.done) - before

    def _add(self, sentences: Iterable[Sentence]) -> None:
        for name in (name for sentence in sentences for name in declared(sentence)):
            self.lexicon.add(replace(name, type=None) if name.type == UNKNOWN else name)

    def read(self) -> None:
        previous = None
        for passage in self.passages:
            try:
                found = self.done.get(passage) or self._read(passage, previous)
            except (Unfit, TooComplex, RecursionError) as error:
                self.faults.append(fault_in(passage, error))
                continue
            previous = passage
            self._add(found)
            self.sentences += tuple(map(variables.tidy, found))
            self.says += [passage.written, *[""] * len(found)][: len(found)]

    def _read(self, passage: Passage, previous: Passage | None) -> Sentences:
        part = self.parts.get(passage)
        known: dict[str, Any] = {"earlier": self.sentences, "previous": previous and previous.scope}
        try:
            found = passage.read(part or "any sentence", declared=bool(part), **known)
        except Unfit as fault:
            if SHORT not in GRAMMAR.productions or fault.cause in ("two unsaid", "mixed"):
                raise
            try:
                found = passage.read(SHORT, **known)
            except Unfit as other:
                raise other if isinstance(fault, Unparsed) and not isinstance(other, Unparsed) else fault from None
        assert passage.scope
        self.sentences = passage.scope.earlier
        return tuple(found) if isinstance(found, tuple | list) else (found,)
