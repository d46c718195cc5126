"""Whether a rule's mechanics still carry out its text, and on what figures."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import structs

from nomicbot.meaning import figures
from nomicbot.meaning.language.sentences import Compiled, Refused
from nomicbot.meaning.language.vocabulary import Vocabulary
from nomicbot.meaning.manifest import Manifest
from nomicbot.meaning.precedence import split_claims
from nomicbot.meaning.prose import sentences
from nomicbot.meaning.wording import GAP, Basis, Comparison, Misreading, masked, plain

_SLOT = re.compile(r"\0(\d+)\0")


class _Swapped(NamedTuple):
    frame: str
    figures: dict[str, list[Any]]
    drops: bool


@lru_cache(1024)
def _clauses(text: str, wanted: tuple[tuple[str, int], ...]) -> list[str]:
    """The sentences of a basis, masked and without their claims."""
    whole = sentences(plain(text))
    marked = masked(" \1 ".join(whole), list(wanted)) or " \1 ".join(whole)
    return split_claims(marked.split(" \1 "))[1] if whole else []


def _fit(clause: str, sentence: str, wanted: list[tuple[str, int]]) -> dict[str, list[Any]] | None:
    """The figures of a sentence that is this clause in all else, with the words that fill its gap if it has one."""
    pieces = _SLOT.split(clause.removesuffix("."))
    sentence = sentence.removesuffix(".")
    if not sentence.lower().startswith(pieces[0].partition(GAP)[0].lower()):
        return None
    if len(pieces) == 1 and GAP not in clause:
        return {} if pieces[0].lower() == sentence.lower() else None
    slots = [wanted[int(slot)] for slot in pieces[1::2]]
    pieces[::2] = [re.escape(piece).replace(GAP, "(?P<gap>.{0,400})") for piece in pieces[::2]]
    pieces[1::2] = [f"(?P<slot{slot}>{figures.pattern(unit)})" for slot, (unit, _) in enumerate(slots)]
    if not (found := re.fullmatch("".join(pieces), sentence, re.IGNORECASE)):
        return None
    read = [(unit, place, figures.read(unit, found[f"slot{slot}"])) for slot, (unit, place) in enumerate(slots)]
    # No mechanics can run on a period of no length, or pay half a point.
    if any(
        f.numerator == 0 if unit == "period" else unit not in ("", "%") and f.denominator > 1 for unit, _, f in read
    ):
        return None
    gap = {GAP: [found["gap"]]} if GAP in clause else {}
    return {f"{unit} {place}": list(figure) for unit, place, figure in read} | gap


def _swapped(clause: str, sentence: str, basis: Basis, manifest: Manifest, place: int) -> Iterator[_Swapped]:
    """The ways in which a sentence is this clause with other words in the place of one of its phrases."""
    from nomicbot.readers.swaps import SWAPS

    names = {hook.name for hook in manifest.hooks if hook.kind != "define" or hook.clause in (0, place)}
    for swap in SWAPS:
        if swap.hook in names and (old := re.search(swap.words, clause)):
            marked = f"{clause[: old.start()]}{GAP}{clause[old.end() :]}"
            if (read := _fit(marked, sentence, basis.figures)) is not None:
                (words,) = read.pop(GAP)
                frames = [frame.format(words.strip(" ,")) for frame in swap.frames if bool(frame) == bool(words)]
                yield from (_Swapped(frame, read, swap.drops) for frame in frames)


def compare(text: str, basis: Basis, manifest: Manifest, vocabulary: Callable[[], Vocabulary]) -> Comparison:
    """Match the text to its basis sentence by sentence, and compile the sentences that are new."""
    claims, written = split_claims(sentences(plain(text)))
    comparison = Comparison((claims.precedes, claims.defers))
    clauses = _clauses(basis.text, tuple(basis.figures))
    missing = {place: clause for place, clause in enumerate(clauses, 1) if clause}
    added = []
    for sentence in filter(None, written):
        for place, clause in missing.items():
            if (read := _fit(clause, sentence, basis.figures)) is not None:
                comparison.figures |= read
                del missing[place]
                break
        else:
            added.append(sentence)
    if not added and not missing:
        return structs.replace(comparison, dropped=basis.dropped)
    return _with_new_sentences(text, added, missing, comparison, basis, manifest, vocabulary())


def _with_new_sentences(
    text: str,
    added: list[str],
    missing: dict[int, str],
    comparison: Comparison,
    basis: Basis,
    manifest: Manifest,
    known: Vocabulary,
) -> Comparison:
    """All or nothing, since the sentence that is not understood may be an exception to the rest."""
    from nomicbot.readers import swaps
    from nomicbot.readers.rules import compile_rule

    if not basis.settled:
        added = [_reframed(sentence, missing, comparison, basis, manifest, known) for sentence in added]
    found = compile_rule(" ".join(added) if basis.text else text, known)
    if isinstance(found, Refused) and _is_all_clauses(basis, manifest):
        # "Its author also gains a Hat" can only be read together with the sentence before it.
        whole = compile_rule(text, known)
        if isinstance(whole, Compiled):
            found, missing = whole, dict(enumerate(_clauses(basis.text, tuple(basis.figures)), 1))
    if isinstance(found, Refused):
        first = found.faults[0]
        return Comparison(comparison.claims, doubt=Misreading(first.sentence, first.cause), faults=list(found.faults))
    dropped = [*basis.dropped, *comparison.dropped, *missing]
    if found.sentences and manifest.hooks:
        gone = {hook.name for hook in manifest.hooks if hook.clause in dropped}
        found = swaps.fitted(found, gone, {hook.name for hook in manifest.hooks} - gone)
    if doubt := _doubt(missing, dropped, basis, manifest, found):
        return Comparison(comparison.claims, doubt=doubt)
    return structs.replace(comparison, dropped=dropped, compiled=found if found.sentences or found.prose else None)


def _reframed(
    sentence: str,
    missing: dict[int, str],
    comparison: Comparison,
    basis: Basis,
    manifest: Manifest,
    vocabulary: Vocabulary,
) -> str:
    """If it is a missing clause with one phrase swapped, a sentence that says just what the new words do."""
    from nomicbot.readers.rules import compile_rule

    for place, clause in missing.items():
        for swapped in _swapped(clause, sentence, basis, manifest, place):
            if not swapped.frame or isinstance(compile_rule(swapped.frame, vocabulary), Compiled):
                del missing[place]
                comparison.figures |= swapped.figures
                comparison.dropped = comparison.dropped + [place] * swapped.drops
                return swapped.frame
    return sentence


def _is_all_clauses(basis: Basis, manifest: Manifest) -> bool:
    return bool(manifest.hooks) and not basis.settled and all(hook.clause for hook in manifest.hooks)


def _doubt(
    missing: dict[int, str], dropped: list[int], basis: Basis, manifest: Manifest, compiled: Compiled
) -> Misreading | None:
    """A sentence that the mechanics need and that is gone, or one that is still there and is contradicted."""
    from nomicbot.readers import swaps

    if not basis.text:
        return None
    old = sentences(plain(basis.text))
    for place in missing:
        if not _replaced(place, basis, manifest, compiled):
            return Misreading(old[place - 1], "the mechanics depend on it, and it is gone")
    contradicted = swaps.defined(compiled, outright=True).intersection(swaps.CONTRADICTED)
    for hook in manifest.hooks if not basis.settled else []:
        if (
            hook.kind == "define"
            and hook.name in contradicted
            and 0 < hook.clause <= len(old)
            and hook.clause not in dropped
        ):
            return Misreading(old[hook.clause - 1], "a new sentence contradicts it, so replace it instead")
    return None


def _replaced(clause: int, basis: Basis, manifest: Manifest, compiled: Compiled) -> bool:
    """A clause can go if it has hooks of its own, and the new sentences settle something of what those defined."""
    from nomicbot.readers import swaps

    if not manifest.hooks and not basis.settled:
        return bool(compiled.sentences)
    if basis.settled or not compiled.sentences:
        return False
    hooks = [hook for hook in manifest.hooks if hook.clause == clause]
    names = {hook.name for hook in hooks if hook.kind == "define"}
    if hooks and (not names or names & swaps.defined(compiled)):
        return True
    return swaps.covers({hook.name for hook in manifest.hooks}, clause, compiled)
