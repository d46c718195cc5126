"""A ruleset that is kept as a file for each rule."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.readers.takeover.kept import KeptRules
from nomicbot.readers.takeover.lines import Line, is_blank, joined, lines_of, mutability, tidy
from nomicbot.readers.takeover.openings import opening

_FRONT_MATTER = re.compile(r"\n*+(---|\+\+\+)\n((?:.*\n)*?)(?:\1|\.\.\.)(?:\n|\Z)")
_FIELD = re.compile(r"^(\w+) *[:=] *(.*)", re.MULTILINE)


def number_of(path: PurePath) -> int | None:
    """Of the rule that a file holds, if it holds one."""
    found = re.search(r"\d{1,9}", path.stem)
    return int(found[0]) if found and path.suffix.lower() in (".md", ".txt") else None


def read_folder(files: Mapping[PurePath, str]) -> KeptRules:
    """`files` has the text of each, by its path within the folder."""
    kept = KeptRules()
    for path in sorted(files):
        if (number := number_of(path)) is None:
            kept.drop(str(path), "the whole file")
        else:
            _read_file(kept, path, number, tidy(files[path]))
    kept.rules = dict(sorted(kept.rules.items()))
    return kept


def _read_file(kept: KeptRules, path: PurePath, number: int, text: str) -> None:
    front = _FRONT_MATTER.match(text)
    fields = {name.lower(): value.strip("\"' ") for name, value in _FIELD.findall(front[2])} if front else {}
    lines = lines_of(text[front.end() :] if front and fields else text)
    folders = [said for name in path.parent.parts if (said := mutability(name)) is not None]
    immutable = folders[-1:] == [False] or mutability(fields.get("type", "")) is False
    title, first = fields.get("title", ""), ""

    top = next((place for place, line in enumerate(lines) if not is_blank(line)), None)
    found = None if top is None else opening(lines[top])
    if top is not None and found and found.number == number:
        title, first, immutable = found.title or title, found.text, immutable or found.immutable
        lines = lines[top + 1 :]
    elif top is not None and lines[top].level and not _heads_the_rule(lines[top]):
        title, lines = title or lines[top].heading, lines[top + 1 :]

    if (start := next((place for place, line in enumerate(lines) if _heads_the_rule(line)), None)) is not None:
        ends = (place for place in range(start + 1, len(lines)) if 0 < lines[place].level <= lines[start].level)
        end = next(ends, len(lines))
        kept.drop(str(path), joined([*lines[:start], *lines[end:]], first))
        lines, first = lines[start + 1 : end], ""
    kept.add(str(path), number, RuleText(joined(lines, first), title or None, not immutable))


def _heads_the_rule(line: Line) -> bool:
    return line.heading.strip("*_: ").lower() == "rule"
