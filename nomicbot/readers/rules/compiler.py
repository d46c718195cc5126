"""A text to its core, or to the fault in each sentence that has one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self

from msgspec.structs import replace

from nomicbot.english.grammar import Span
from nomicbot.english.parser import TooComplex
from nomicbot.meaning.language.effects import Effect
from nomicbot.meaning.language.sentences import SPEAKING, THIS_PROPOSAL, Compiled, Fault, OneOff, Refused, Sentence
from nomicbot.meaning.language.vocabulary import Contents, Vocabulary, declared
from nomicbot.meaning.prose import squeeze
from nomicbot.readers.rules import variables
from nomicbot.readers.rules.cutting import cut
from nomicbot.readers.rules.faults import fault_in
from nomicbot.readers.rules.forms.declarations import STAGES, Sentences
from nomicbot.readers.rules.forms.definitions import UNKNOWN
from nomicbot.readers.rules.lexicon import Lexicon
from nomicbot.readers.rules.reading import Passage, Unparsed
from nomicbot.readers.rules.saying.restating import restated, restated_effects
from nomicbot.readers.rules.short_forms.actions import SHORT
from nomicbot.readers.rules.short_forms.expanding import EFFECT_REWORDINGS, expanded, in_long_form, with_the_rest
from nomicbot.readers.rules.short_forms.implied import declarations, implied
from nomicbot.readers.rules.trees import GRAMMAR, Unfit, includes

MOST_CHARACTERS = 20_000
_VERBS = "new verb"
_STUCK = re.compile(r"(?:on from|After|as far as) \u201c([^\u201d]*)\u201d")

includes("any sentence", "sentence", example="A Monk cannot vote")
for _part in (*STAGES, _VERBS):
    includes("any sentence", _part, example=GRAMMAR.productions[_part][0].example)


def compile_rule(text: str, vocabulary: Vocabulary) -> Compiled | Refused:
    """A rule's text, or the sentences beside it. The vocabulary holds the names of the other rules in force."""
    if len(text) > MOST_CHARACTERS:
        return _too_long(text)
    return _compiled(text, vocabulary.contents)


@lru_cache(4)
def _lexicon(contents: Contents) -> Lexicon:
    """Only its copies are read with."""
    return Lexicon(Vocabulary(*contents))


@lru_cache(512)
def _compiled(text: str, contents: Contents) -> Compiled | Refused:
    """A proposal is compiled for its receipt, for its distribution, and on adoption."""
    known, (blanked, spans, prose) = _lexicon(contents), cut(text)
    lexicon = known.copy()
    rule = _Rule([Passage(blanked, span, lexicon) for span in spans], lexicon).read()
    rule = _in_short(rule, known.copy()) if rule.errors else rule
    if rule.errors:
        return Refused(rule.faults)
    return restated(Compiled(rule.sentences, tuple(rule.says), prose), rule.lexicon)


def _in_short(first: "_Rule", lexicon: Lexicon) -> "_Rule":
    """The rule read again, with the names that it implies, and with each sentence that failed taken as a short form."""
    written = [each.written for each in first.passages]
    coined = implied(written, first.lexicon)
    first.add(coined)
    origins = dict(expanded(first.passages, first.errors, first.lexicon))
    rule = _Rule([Passage(each.text, each.span, lexicon) for each in origins], lexicon)
    rule.origins = dict(zip(rule.passages, origins.values(), strict=True))
    rule.add(coined)
    for sentence, words in declarations(coined, written):
        rule.sentences += (sentence,)
        rule.says.append(words)
    rule.read()
    for passage, origin in rule.origins.items():
        # A sentence with a colon was meant as a long form, and is best explained in its own words.
        if passage not in rule.errors or origin not in first.errors:
            continue
        if (":" in passage.written and not coined) or _misquotes(passage, rule.errors[passage], origin):
            rule.errors[origin] = first.errors[origin]
            del rule.errors[passage]
    return rule


def _misquotes(passage: Passage, error: Exception, origin: Passage) -> bool:
    """Whether the fault in a reworded sentence would show words that its author never wrote."""
    if not isinstance(error, Unparsed) or passage.text is origin.text:
        return False
    quoted = _STUCK.findall(fault_in(passage, error).cause)
    return any(words.casefold() not in origin.written.casefold() for words in quoted)


def compile_effects(
    text: str, vocabulary: Vocabulary, *, speaking: bool = True, proposal: bool = True
) -> OneOff | Refused:
    """Sentences of effects that stand alone. `I` is whoever is `speaking`, and `this proposal` needs a `proposal`."""
    if len(text) > MOST_CHARACTERS:
        return _too_long(text)
    blanked, spans, _ = cut(text)
    lexicon = _lexicon(vocabulary.contents).copy()
    known: dict[str, Any] = {"given": frozenset([*[SPEAKING] * speaking, *[THIS_PROPOSAL] * proposal])}
    effects: list[Effect] = []
    faults = []
    for passage in with_the_rest([Passage(blanked, span, lexicon) for span in spans or [Span(0, len(text))]]):
        try:
            passage, found = _effects(passage, known)
            effects += found
        except (Unfit, TooComplex, RecursionError) as error:
            faults.append(fault_in(passage, error))
        if scope := passage.scope:
            # Each sentence has its own `e`, but keeps the names that were given before it.
            named = tuple(each for each in scope.referents if each.name)
            known = {"given": scope.given, "referents": named, "alone": False}
    if faults:
        return Refused(tuple(faults))
    return restated_effects(OneOff(variables.tidy(tuple(effects)), " ".join(blanked.split())), lexicon)


def _effects(passage: Passage, known: dict[str, Any]) -> tuple[Passage, tuple[Effect, ...]]:
    try:
        return passage, passage.read("effects", **known)
    except Unfit:
        for short in in_long_form(passage, EFFECT_REWORDINGS):
            with suppress(Unfit):
                return short, short.read("effects", **known)
        raise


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
        self.errors: dict[Passage, Exception] = {}
        self.origins: dict[Passage, Passage] = {}
        """What each sentence stands for, if the rule has short forms."""

    @property
    def faults(self) -> tuple[Fault, ...]:
        found: dict[Span, Fault] = {}
        causes = {each: getattr(error, "cause", "") for each, error in self.errors.items()}
        for passage, error in self.errors.items():
            # Whatever uses a formula waits for its type, and is not to blame if the formula is at fault.
            if causes[passage] == "circular" and any(
                cause != "circular" and self.parts.get(each) == STAGES[-1] for each, cause in causes.items()
            ):
                continue
            fault, origin = fault_in(passage, error), self.origins.get(passage, passage)
            if origin.text is not passage.text:
                at = origin.text.find(fault.words, *origin.span) if fault.words else -1
                start, end = (at, at + len(fault.words)) if at >= 0 else origin.span
                fault = Fault(origin.written, fault.cause, squeeze(origin.text[start:end]), start, end)
            found.setdefault(origin.span, fault)
        return tuple(found[span] for span in sorted(found))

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
                try:
                    found = passage.heading(part)
                except (Unfit, TooComplex, RecursionError):
                    continue
                if found is not None:
                    self.add(found)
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
            self.add(self.done[passage])
            queue += waiting.pop(getattr(self.done[passage][0], "name", ""), [])
        return len(self.done) - before

    def add(self, sentences: Iterable[Sentence]) -> None:
        for name in (name for sentence in sentences for name in declared(sentence)):
            self.lexicon.add(replace(name, type=None) if name.type == UNKNOWN else name)

    def read(self) -> Self:
        self.declare()
        previous = None
        for passage in self.passages:
            try:
                found = self.done.get(passage) or self._read(passage, previous)
            except (Unfit, TooComplex, RecursionError) as error:
                self.errors[passage] = error
                continue
            origin = self.origins.get(passage, passage)
            words = "" if previous and self.origins.get(previous) is origin else origin.written
            previous = passage
            self.add(found)
            self.sentences += tuple(map(variables.tidy, found))
            self.says += [words, *[""] * len(found)][: len(found)]
        return self

    def _read(self, passage: Passage, previous: Passage | None) -> Sentences:
        part = self.parts.get(passage)
        known: dict[str, Any] = {"earlier": self.sentences, "previous": previous and previous.scope}
        try:
            found = passage.read(part or "any sentence", declared=bool(part), **known)
        except Unfit as fault:
            if not self.origins or fault.cause in ("two unsaid", "mixed"):
                raise
            try:
                found = passage.read(SHORT, **known)
            except Unfit as other:
                raise other if isinstance(fault, Unparsed) and not isinstance(other, Unparsed) else fault from None
        assert passage.scope
        self.sentences = passage.scope.earlier
        return tuple(found) if isinstance(found, tuple | list) else (found,)
