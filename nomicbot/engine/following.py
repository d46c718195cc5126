"""Whether a rule's mechanics still carry out its text, and on what figures."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import Struct

from nomicbot import everyday
from nomicbot.engine.manifest import Manifest
from nomicbot.everyday import Misreading
from nomicbot.reading import figures
from nomicbot.reading.precedence import split_claims
from nomicbot.reading.prose import sentences

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_SLOT = re.compile(r"\0(\d+)\0")


class Basis(Struct, omit_defaults=True):
    """The wording that a rule's source is known to carry out."""

    text: str = ""
    figures: list[tuple[str, int]] = []
    settled: bool = False
    """A ruling vouched for it, so its sentences are no longer the clauses that the hooks name."""
    dropped: list[int] = []
    sentences: list[Any] = []
    """With `dropped`, what the rule's mechanics had become when the ruling vouched for them."""


class Following(Struct, omit_defaults=True):
    claims: tuple[list[int], list[int]]
    figures: dict[str, list[Any]] = {}
    dropped: list[int] = []
    sentences: list[Any] = []
    doubt: Misreading | None = None
    """If there is any, only the claims can be relied on."""


def plain(text: str) -> str:
    return " ".join(text.replace("\0", "").translate(_QUOTES).split())


def masked(text: str, wanted: list[tuple[str, int]]) -> str | None:
    """The text with a numbered slot in the place of each figure, or None if one is missing."""
    text, spans = plain(text), {}
    for slot, (unit, place) in enumerate(wanted):
        found = figures.find(unit, text)
        if place >= len(found):
            return None
        spans[found[place].span()] = slot
    for (start, stop), slot in sorted(spans.items(), reverse=True):
        text = f"{text[:start]}\0{slot}\0{text[stop:]}"
    return text


@lru_cache(1024)
def _clauses(text: str, wanted: tuple[tuple[str, int], ...]) -> list[str]:
    """The sentences of a basis, masked and without their claims."""
    whole = sentences(plain(text))
    marked = masked(" \1 ".join(whole), list(wanted)) or " \1 ".join(whole)
    return split_claims(marked.split(" \1 "))[1] if whole else []


def _fit(clause: str, sentence: str, wanted: list[tuple[str, int]]) -> dict[str, list[Any]] | None:
    """The figures of a sentence that is this clause in all else."""
    pieces = _SLOT.split(clause.removesuffix("."))
    sentence = sentence.removesuffix(".")
    if len(pieces) == 1 or not sentence.lower().startswith(pieces[0].lower()):
        return {} if pieces[0].lower() == sentence.lower() else None
    slots = [wanted[int(slot)] for slot in pieces[1::2]]
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = [f"({figures.pattern(unit)})" for unit, _ in slots]
    if not (found := re.fullmatch("".join(pieces), sentence, re.IGNORECASE)):
        return None
    read = [(unit, place, figures.read(unit, text)) for (unit, place), text in zip(slots, found.groups(), strict=True)]
    # No mechanics can run on a period of no length, or pay half a point.
    if any(f.numerator == 0 if unit == "period" else unit not in ("", "%") and f.denominator > 1 for unit, _, f in read):
        return None
    return {f"{unit} {place}": list(figure) for unit, place, figure in read}


def follow(text: str, basis: Basis, manifest: Manifest, vocabulary: Callable[[], everyday.Vocabulary]) -> Following:
    """Match the text to its basis sentence by sentence, and compile the sentences that are new."""
    claims, written = split_claims(sentences(plain(text)))
    following = Following((claims.precedes, claims.defers))
    clauses = _clauses(basis.text, tuple(basis.figures))
    missing = {place: clause for place, clause in enumerate(clauses, 1) if clause}
    added = []
    for sentence in filter(None, written):
        for place, clause in missing.items():
            if (read := _fit(clause, sentence, basis.figures)) is not None:
                following.figures |= read
                del missing[place]
                break
        else:
            added.append(sentence)

    compiled = everyday.compile_sentences(added, vocabulary()) if added else []
    if isinstance(compiled, Misreading):
        return Following(following.claims, doubt=compiled)
    for place in missing:
        if not _replaced(place, basis, manifest, compiled):
            lost = sentences(plain(basis.text))[place - 1]
            return Following(following.claims, doubt=Misreading(lost, "the mechanics depend on it, and it is gone"))
    following.dropped = [*basis.dropped, *missing]
    following.sentences = [*basis.sentences, *compiled]
    return following


def _replaced(clause: int, basis: Basis, manifest: Manifest, compiled: list[Any]) -> bool:
    """A clause can go if it has hooks of its own, and the new sentences settle something of what those defined."""
    if not manifest.hooks and not basis.sentences and not basis.settled:
        return bool(compiled)
    hooks = [hook for hook in manifest.hooks if hook.clause == clause]
    if basis.settled or not hooks or not compiled:
        return False
    defined = {hook.name for hook in hooks if hook.kind == "define"}
    return not defined or any(hook["name"] in defined for hook in everyday.build(compiled).manifest["hooks"])
