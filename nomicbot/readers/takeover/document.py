"""A ruleset that is kept in one file."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.readers import ruleset
from nomicbot.readers.takeover.kept import KeptRules
from nomicbot.readers.takeover.lines import PLAIN, Line, is_blank, joined, lines_of, mutability, runs_on, tidy
from nomicbot.readers.takeover.openings import Opening, opening

_CITES = re.compile(r"\b(?:rules?|proposals?)$", re.IGNORECASE)
_NOTES = re.compile(r"(?:History|Annotations):|[-=]{20,}$")


def read_document(text: str) -> KeptRules:
    text = tidy(text)
    lines = lines_of(text)
    openings = _of_first_form(lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    headed = ruleset.headed_rules(text)
    first = min(openings, default=len(lines))
    if headed and bisect_right(starts, headed[0].start) - 1 < first + (first in openings and not lines[first].level):
        return _from_headings(text, starts, headed)
    return _from_openings(lines, openings)


def _from_headings(text: str, starts: list[int], headed: list[ruleset.Headed]) -> KeptRules:
    kept, end = KeptRules(powers=any(each.power for each in headed)), 0

    def drop(start: int, stop: int) -> None:
        between = text[start:stop]
        words = start + len(between) - len(between.lstrip("-= \n"))
        kept.drop(f"line {bisect_right(starts, words)}", re.sub(r"[-=]{4,}", "", between))

    for each in headed:
        drop(end, each.start)
        kept.add(f"line {bisect_right(starts, each.start)}", each.number, each.rule)
        end = each.end
    drop(end, len(text))
    return kept


def _of_first_form(lines: list[Line]) -> dict[int, Opening]:
    """By their places among the lines."""
    found = {place: it for place, line in enumerate(lines) if (it := opening(line))}
    found = {place: it for place, it in found.items() if not _continues(lines, place, it)}
    # A numbered heading with a rule straight under it is that of a section.
    spans = pairwise([*found, len(lines)])
    firsts = [place for place, end in spans if found[place].text or not all(map(is_blank, lines[place + 1 : end]))]
    if not found:
        return {}
    form = found[firsts[0] if firsts else min(found)].form
    found = {place: it for place, it in found.items() if it.form == form}
    model = lines[next((place for place, it in found.items() if it.certain), min(found))]
    if form == "heading":
        named = "rule" in model.heading[:8].lower()
        return {
            place: it for place, it in found.items() if it.certain or (lines[place].level == model.level and not named)
        }
    spaced = 2 * sum(place == 0 or is_blank(lines[place - 1]) for place in found) > len(found)
    return {
        place: it
        for place, it in found.items()
        if _indent(lines[place]) <= _indent(model) + 1 and not (spaced and runs_on(lines[place - 1 : place]))
    }


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _continues(lines: list[Line], place: int, found: Opening) -> bool:
    """Wrapping can bring the number in "under Rule 201." to the start of a line."""
    before = lines[place - 1 : place]
    return found.form != "heading" and runs_on(before) and bool(_CITES.search(before[0].text[-20:]))


def _from_openings(lines: list[Line], openings: dict[int, Opening]) -> KeptRules:
    kept, place = KeptRules(), 0
    sections: list[Line] = []
    while place < len(lines):
        line, found = lines[place], openings.get(place)
        end = place + 1
        while end < len(lines) and end not in openings and not _ends(line, found, lines[end]):
            end += 1
        if line.level:
            # A section in plain text lasts until the next such, whatever the level of its rules' headings.
            sections = [it for it in sections if it.level < line.level or (found and it.level == PLAIN)]
        body = lines[place + 1 : end]
        following = openings.get(end)
        heads = following and 0 < line.level < lines[end].level and not joined(body)
        if found and not heads:
            said = [it for section in sections if (it := mutability(section.heading)) is not None]
            mutable = not found.immutable and said[-1:] != [False]
            kept.add(
                f"line {line.number}", found.number, RuleText(joined(body, found.text), found.title or None, mutable)
            )
        else:
            sections += [line] if line.level else []
            start = next((it for it in [line, *body] if not is_blank(it)), line)
            kept.drop(f"line {start.number}", " ".join(it.text for it in [line, *body] if not is_blank(it)))
        place = end
    return kept


def _ends(start: Line, found: Opening | None, line: Line) -> bool:
    if found and found.form == "heading":
        return 0 < line.level <= start.level or line.level == PLAIN
    return line.level > 0 or bool(found and found.form == "named" and _NOTES.match(line.text))
