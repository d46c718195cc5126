"""What stands between changes and is marked as not being one: comments, header lines and rules across the page."""

import re

from nomicbot.english.expressions import phrase
from nomicbot.readers.proposals.grammar import cues, provisos
from nomicbot.readers.proposals.grammar.cursor import Cursor

_LINE = re.compile(r"//|#+(?!\d)|[-=_*~]{3,}+ *+$|=++[^=\n]++=++ *$", re.MULTILINE)
_HEADER = (
    r"(?:title|name|subject|id|(?:co-?)?authors?(?:\(s\))?|by|ai|adoption index|chamber|class|date|version)"
    r" *[:=] *|(?P<loose>(?:proposal|proto)(?: #?\d+)?(?: text)?|text|body|changes"
    r"|(?:part|section|step|change) \w+) *: *"
)
_REMARK = (
    r"(?:comments?|commentary|notes?|n\.?b\.?|p\.?s\.?|rationale|reason(?:s|ing)?|explanation|justification"
    r"|motivation|background|summary|context|why|purpose) *:"
)


_COURTESY = re.compile(
    r"(?:[Ww]ith )?(?:[Mm]any )?(?:[Tt]hanks|[Tt]hank you|Cheers)\b[A-Za-z ,'\n]{0,100}(?:[.!]|\Z)"
    r"|[-~\u2013\u2014]+ ?\n?[A-Z]\w*\.?\s*\Z"
)
_TITLE = re.compile(
    r"\s*+([A-Z][\w'-]*+(?: (?:[A-Z][\w'-]*+|v?\d[\d.]*+|of|the|and|for|a|an|to|in|on)){1,7}) *+\n\s*\n"
)


def skip_title(cursor: Cursor) -> None:
    """A first line in title case, standing alone above the changes."""
    title = _TITLE.match(cursor.source)
    if title and title.end() < len(cursor.source.rstrip()):
        meant = f"{cues.INSTRUCTION}|{cues.ORDER}|{provisos.CONDITIONAL}|(?:rule |R)\\d+|\\b(?:not|void|draft|loses)\\b"
        cursor.at = cursor.at if phrase(meant).search(title[1]) else title.end()


def skip_comments(cursor: Cursor) -> None:
    while True:
        cursor.at = cursor.past_space(cursor.at)
        end = comment_end(cursor, cursor.at) or _header_end(cursor, cursor.at)
        if end is None:
            return
        cursor.at = end


def comment_end(cursor: Cursor, at: int) -> int | None:
    """Brackets are always a comment. Parentheses and notes are one unless they instruct or qualify."""
    source = cursor.source
    if source.startswith("[", at) and at in cursor.brackets:
        end = cursor.brackets[at] + 1
        return end + source.startswith(".", end)
    if source.startswith("/*", at):
        return source.find("*/", at) + 2 if source.find("*/", at) > 0 else None
    if _LINE.match(source, at):
        return cursor.line_end(at)
    if source.startswith("(", at) and cursor.parentheses.get(at, 0) > at + 5:
        start, end = at + 1, cursor.parentheses[at] + 1
    elif courtesy := _COURTESY.match(source, at):
        start, end = courtesy.span()
        return (
            None if phrase(rf"{provisos.CONDITIONAL}|\b(?:points?|rules?)\b").search(cursor.flat, start, end) else end
        )
    elif remark := phrase(_REMARK).match(cursor.flat, at):
        start = cursor.past_space(remark.end())
        end = cursor.paragraph_end(start)
    else:
        return None
    words = cursor.flat[start:end]
    instructs = phrase(rf"(?:^|(?<=\.[ ]))(?:{cues.INSTRUCTION}|(?:give|award|set) )").search(words)
    return None if instructs or provisos.reach(words) else end


def _header_end(cursor: Cursor, at: int) -> int | None:
    end = cursor.line_end(at)
    header = phrase(_HEADER).match(cursor.flat, at, end)
    if not header:
        return None
    if second := phrase(rf"(?<=[.!][ ]) *(?={cues.INSTRUCTION})\w+").search(cursor.flat, header.end(), end):
        return second.start()
    value, following = cursor.flat[header.end() : end].strip(), cursor.past_space(end)
    # "Proposal:" introduces a title on some lists and the change itself on others.
    unfinished = following == len(cursor.flat) or cursor.flat[following].islower()
    is_change = phrase(f"{cues.INSTRUCTION}|{cues.ORDER}").match(cursor.flat, header.end())
    if header["loose"] and (
        unfinished
        or (
            is_change
            and (value.endswith((".", ":", "{")) or '"' in value or not header["loose"].lower().startswith("pro"))
        )
    ):
        return header.end()
    return end
