"""A message's parts, and which check took or dropped what was found in each, for `nomicbot read --explain`."""

from typing import NamedTuple

from nomicbot.letter import Letter
from nomicbot.readers.messages import scene_of
from nomicbot.readers.messages.checks.table import CHECKS
from nomicbot.readers.messages.layout.shapes import shortened
from nomicbot.readers.messages.scene import Finding

_REASONS = {check.name: check.reason for check in CHECKS}


class Fate(NamedTuple):
    kind: str
    outcome: str
    """ "taken", "tentative", "asked", "unclear" or "dropped"."""
    check: str
    reason: str


class Part(NamedTuple):
    kind: str
    text: str
    fates: list[Fate]


def explain(letter: Letter) -> list[Part]:
    scene = scene_of(letter)
    page = scene.page
    placed = [(start, Part(kind, page.verbatim(start, end), [])) for start, end, kind in scene.parts]
    placed += [(each.start, Part("sentence", each.text, [*map(_fate, each.findings)])) for each in scene.sentences]
    placed += [
        (len(page.text), Part("message", each.said.text, [_fate(each)]))
        for each in scene.findings
        if each not in each.sentence.findings
    ]
    placed += [
        (start, Part("quoted row" if quote.proposals else "quote", quote.ending(1), []))
        for start, quote in page.quotes.items()
    ]
    parts = [part for _, part in sorted(placed, key=lambda pair: pair[0])]
    for kind in ("signature", "footer"):
        if text := " ".join(line.text for line in letter.lines if line.kind == kind):
            parts.append(Part(kind, text, []))
    return [part._replace(text=shortened(part.text)) for part in parts]


def _fate(found: Finding) -> Fate:
    said = found.said
    if found.dropped:
        return Fate(found.kind, "dropped", found.check, _REASONS[found.check])
    if said.doubt:
        return Fate(found.kind, "asked" if said.likely else "unclear", found.check, said.doubt)
    return Fate(found.kind, "tentative" if said.tentative else "taken", "", "")
