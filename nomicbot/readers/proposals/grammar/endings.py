"""Where a clause or a sentence may end. Words left over mean that it was not understood."""

import re

from nomicbot.english.expressions import phrase
from nomicbot.meaning.prose import LABEL
from nomicbot.readers.proposals.grammar import cues, provisos
from nomicbot.readers.proposals.grammar.comments import comment_end
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear

WITH_MECHANICS = r"with (?:these|the following) mechanics|(?:which|that) (?:also )?works"

_JOINS = rf"[,;]|and|then|if|unless|provided|only if|as (?:a single|one)|by \w+ing|{WITH_MECHANICS}"
_STOP = re.compile(r"[.!]++(?=[\s\[]|\Z|(?:Amend|Repeal|Enact|Create|Retitle) )")
_QUOTED_STOP = re.compile(r"[.!?] ?\W\Z")
_CONNECTIVE = (
    r"[,;:\"\u201c{]|with|to|and|(?-i:or|but|by|after|before|at|in|into|from|as|so|for|the|this|that|which|where\w*"
    rf"|when|each|every|immediately|[a-z]\w*ing|{provisos.CONDITIONAL})"
)
_QUALIFIES = (
    rf"{provisos.CONDITIONAL}|[\"\u201c]|\d+|\b(?:first|second|last|both|each|every|all|not|when|after|before)\b"
    r"|\((?:and|also)\b|\b(?:case|capitali[sz]\w+|plurals?|top|start|beginning|elsewhere|throughout|everywhere)\b"
)


def at_clause_end(cursor: Cursor) -> bool:
    start = cursor.at
    ended = bool(cursor.peek(_JOINS) or cursor.peek(r"and(?: by)? \w+ing", far=True) or cursor.attempt(end_sentence))
    cursor.at = start
    return ended


def end_sentence(cursor: Cursor) -> bool:
    """A line break serves for a full stop, as does one inside a quotation, unless the words after it carry on."""
    _skip_aside(cursor)
    end, following = cursor.at, cursor.ahead()
    if stop := _STOP.match(cursor.flat, following):
        cursor.at = stop.end()
        return True
    stopped = end in cursor.passages and _QUOTED_STOP.search(cursor.source, max(end - 3, 0), end)
    if following == len(cursor.source) or (stopped and cursor.flat[following] == "("):
        return True
    if not stopped and "\n" not in cursor.source[end:following]:
        raise Unclear
    carries_on = _CONNECTIVE if "\n" in cursor.flat[end:following] else rf"(?-i:[a-z])\w*|\(|{_CONNECTIVE}"
    if not phrase(carries_on).match(cursor.flat, following):
        return True
    if any(phrase(cue).match(cursor.flat, following) for cue in (LABEL, cues.INSTRUCTION, cues.ORDER)):
        return True
    raise Unclear


def _skip_aside(cursor: Cursor) -> None:
    at = cursor.past_space(cursor.at, paragraphs=False)
    end = comment_end(cursor, at) if cursor.flat.startswith(("(", "//"), at) else None
    if end and not (cursor.flat[at] == "(" and phrase(_QUALIFIES).search(cursor.flat, at, end)):
        cursor.at = end
