"""Quote marks at the start of a line."""

import re
from functools import cache

RARE_MARKS = "|:}#]%)+/"
"""These mean other things too, so they count in any position only after an attribution has shown them in use."""

BULLET_MARKS = "*_!~"
"""These count only on the very next line after an attribution."""

_LONGEST_BRACKETED = 500
_UNFINISHED = (" and", " or", " be", " is", " the", " to", " of", " that", " it", " I", " vote", " judge")
_SUPERCITE = r"[^\W\d_][\w.'-]{0,15}+(?<!-)>(?=[ >]|$)"
_TIGHT_QUOTE = re.compile(r">(?!From )\S")


@cache
def _prefix(adopted: str) -> re.Pattern[str]:
    # A bar that has another further on, or at the end of the line, belongs to a table.
    bar = r"\|(?=[ |>]{0,20}+(?:$|(?!.{0,400}?(?: \| |\|$))))(?![-=+]{2})"
    mark = rf">(?!= )|{bar}|:(?=[:>]?(?: |$))|{_SUPERCITE}" + (f"|[{re.escape(adopted)}]" if adopted else "")
    return re.compile(rf"[ \t]*+(?:{mark})(?:[ \t]{{0,4}}+(?:{mark})){{0,50}}+")


def unquote(row: str, adopted: str = "") -> tuple[int, str]:
    """How many times a line is quoted, and its text without the marks."""
    found = _prefix(adopted).match(row)
    if not found:
        return 0, row
    marks = found[0]
    depth = marks.count(">")
    if marks.strip("> "):
        depth += sum(marks.count(mark) for mark in {"|", ":", *adopted}) - marks.count("|>")
    return depth, row[found.end() :].removeprefix(" ")


def is_escaped_from(rows: list[str], number: int) -> bool:
    """Mail stores write `>From ` for `From `. Beside `>text`, or after an attribution, it is a quote."""
    before = rows[number - 1] or rows[max(number - 2, 0)] if number else ""
    after = rows[number + 1] if number + 1 < len(rows) else ""
    return not (
        before.endswith(":") or _TIGHT_QUOTE.match(before) or _TIGHT_QUOTE.match(after) or ">" in (before, after)
    )


def is_overflow(before: str, row: str, after: str) -> bool:
    """A client that wraps quoted lines without marking the overflow leaves a few words between two quoted lines."""
    if len(row) > 30 or not after.startswith(">") or "   " in before.lstrip("> "):
        return False
    if before.endswith(" vote") or (before.endswith(_UNFINISHED) and not row.startswith(("FOR", "AGAINST"))):
        return len(before) >= 60 or "," in before[-6:]
    goes_on = row[0].islower() and after.lstrip("> ")[:1].islower() and row[-1] not in ".!?"
    return goes_on and len(before) >= 60 and (before[-1].isalpha() or before[-1] == ",")


def groupwise_end(rows: list[str], number: int) -> int:
    """The row after `>>> Name <address> date >>>`, which may be wrapped, and under which GroupWise marks no quote."""
    row = rows[number]
    if not row.startswith(">>> ") or len(row) <= 12:
        return number
    if row.endswith(" >>>"):
        return number + 1
    last = rows[number + 1] if number + 1 < len(rows) else ""
    dated = row.endswith(("am", "pm", "AM", "PM")) or last[:1].isdigit()
    return number + 2 if "@" in row and dated and last.endswith(">>>") else number


def bracketed_end(rows: list[str], number: int, closer: str = "<<") -> int:
    """The row after a quote that is written `>> like this <<`, as on CompuServe, or the other way about, as on AOL."""
    if rows[number] == ">>" and closer == "<<":
        # On lines of their own, the marks can enclose whole paragraphs.
        for end in range(number + 1, min(number + _LONGEST_BRACKETED, len(rows))):
            if rows[end] == "<<":
                return end + 1
            if rows[end] == ">>":
                break
    for end, row in enumerate(rows[number : number + 20], number + 1):
        if not row or row.endswith(closer):
            return end if row else number
    return number
