"""Where a passage ends when only its indentation, or nothing at all, sets it off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomicbot.english.expressions import phrase
from nomicbot.meaning.prose import LABEL
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.comments import comment_end
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear

NO_END = "It is not clear where the new text ends. Put it in braces."

_OWN_CHANGE = (
    'It is not clear where the new text ends. If the sentence that begins "{}" is to happen once, put a blank line'
    " before it. If it is part of the text, put the whole text in braces."
)
_RECURRING = (
    r"(?![^.\n]{0,200}\bthis proposal\b)every(?:one|body) \w+ \w+ \w+ (?:per|each|every|a) (?:cycle|day|week)\."
)
"""No proposal can do that once, so it is a rule's."""
_BRACKETS = "The words in brackets or after // may be a comment or part of the text. Put the text in braces."
_INTERRUPTED = "A comment stands in the middle of the new text. Put the text in braces."
_GOES_ON = rf"{cues.ORDER}|{cues.SEQUEL}|(?-i:with)"
_STOPPED = re.compile(r"""[.!?]["'\u201d\u2019)\]]* *$""")
_CLOSING_REMARK = re.compile(r"(?<=[.!?]) ++(?:\[[^\[\]]*+\]|// [^\n/]*+)\Z")
_LOWER_CASE = re.compile(rf"(?!{LABEL})[a-z]\S*+")
_FINISHED = re.compile(r"""(?<!\betc)(?<!\bsyn)(?<!\.\w)[.!?]["\u201d)]?\Z""")
_UNFINISHED = re.compile(r"[\w,:]")
_FEW_WORDS = re.compile(r"[a-z]++(?: [a-z]++){0,2}")
_CARRIES_ON = "and|then|by|if|unless|wherever|everywhere|throughout|between"
_NARROWEST_WRAP = 40
_SPEAKER = r"\b(?-i:I|[Mm]y|me|[Ww]e)\b"
_LEAD = r"(?: (?:the|this|following|new|text|paragraphs?|sentences?|words?|read|item|list))*+"
_ASIDE = (
    r"(?:each|every|all) players? (?:gains?|gets?|receives?|loses?|(?:is|are) (?:awarded|given)) \w+ \w+\.(?!\S)"
    r"|this (?!rule|includes|does not apply)|that\b|thanks|cheers|regards|-+ *\w+ *$"
    r"|(?-i:(?!It |E )[A-Z]\w+) (?:becomes|is now|assumes) "
    rf"|comment|[^\n]{{0,400}}(?:{_SPEAKER}|\bhereby)"
)
_STRAY = rf"\([^()\n]{{0,400}}{_SPEAKER}|(?:am+end|repeal) (?:rule |R)\d+"
"""A paragraph that may have been indented by mistake."""


class Line(NamedTuple):
    start: int
    end: int
    indent: int
    after_blank: bool


def block_end(cursor: Cursor, start: int, margin: int, until: str | None) -> int:
    """The end of the passage that begins at `start`, under words that were indented by `margin`.

    `until` is the word that the instruction is waiting for, such as "with".
    """
    lines = _lines(cursor, start)
    last = next(lines)
    depth = last.indent if not cursor.source[cursor.line_start(start) : start].strip() else margin
    indented, introduced = depth > margin, False
    spaced = "\n" in cursor.flat[max(cursor.line_start(start) - 2, 0) : start]
    for line in lines:
        introduced |= cursor.source[last.end - 1] == ":"
        if _is_closing_comment(cursor, line, depth, indented):
            break
        if indented and line.indent <= margin and _breaks_off(cursor, last, line):
            # An author who left a blank line above the passage would leave one before "with" too.
            if _is_overflow(cursor, line, depth, None if spaced else until):
                last = line
                continue
            if _may_be_overflow(cursor, line, last, until):
                raise Unclear(NO_END)
        if not indented or line.indent < depth:
            if _resumes(cursor, line, until):
                if not indented and cursor.source[last.start : last.end].endswith(":"):
                    raise Unclear(NO_END)
                break
            if _leaves(cursor, line, last, margin) if indented else _leaves_flush(cursor, line, last, depth):
                break
        elif line.after_blank and not introduced and phrase(_STRAY).match(cursor.flat, line.start):
            raise Unclear(NO_END)
        last = line
    if indented and _CLOSING_REMARK.search(cursor.flat, start, last.end):
        raise Unclear(_BRACKETS)
    return last.end if indented else _flush_end(cursor, start, last.end)


def _flush_end(cursor: Cursor, start: int, end: int) -> int:
    """With nothing to set the text off, a sentence in it that instructs or chats may not be part of it."""
    if remark := _CLOSING_REMARK.search(cursor.flat, start, end):
        end = remark.start()
    chatter = r"(?-i:I)\b|thanks|this (?:should|would|way)"
    strays = phrase(rf"(?<=[.;!][ ]) *(?:{cues.INSTRUCTION}|(?!{_RECURRING})(?P<order>{cues.ORDER})|{chatter})")
    if stray := strays.search(cursor.flat, start, end):
        raise Unclear(_OWN_CHANGE.format(stray["order"].strip()[:40]) if stray["order"] else NO_END)
    return end


def _lines(cursor: Cursor, at: int) -> Iterator[Line]:
    after_blank = False
    while at < len(cursor.source):
        end = at + len(cursor.source[at : cursor.line_end(at)].rstrip())
        cursor.visit_line()
        yield Line(at, end, cursor.indent(at), after_blank)
        at = cursor.past_space(end)
        after_blank = "\n" in cursor.flat[end:at]


def _is_closing_comment(cursor: Cursor, line: Line, depth: int, indented: bool) -> bool:
    """Within an indented passage, only brackets round its whole last paragraph are a comment."""
    end = comment_end(cursor, line.start)
    if end is None or cursor.source[end : cursor.line_end(end)].strip():
        return False
    following = cursor.past_space(end)
    leaving = following == len(cursor.source) or cursor.indent(following) < depth
    if indented and line.indent < depth and not leaving and _is_text(cursor, following):
        # A parenthesis that closes on an indented line began at the margin only because the line was wrapped.
        if cursor.source[line.start] == "(" and (line.indent or cursor.indent(end - 1) >= depth):
            return False
        raise Unclear(_INTERRUPTED)
    aside = not indented and line.after_blank and cursor.source[line.start] == "("
    if aside and not leaving and _is_text(cursor, following) and not phrase(_GOES_ON).match(cursor.flat, following):
        raise Unclear(_INTERRUPTED)
    if not indented or line.indent < depth:
        return line.after_blank or cursor.source[line.start] in "[/#"
    apart = line.after_blank and cursor.source[line.start] == "["
    if apart and not leaving:
        raise Unclear(_BRACKETS)
    return apart


def _is_text(cursor: Cursor, at: int) -> bool:
    return comment_end(cursor, at) is None and not phrase(cues.INSTRUCTION).match(cursor.flat, at)


def _resumes(cursor: Cursor, line: Line, until: str | None) -> bool:
    if until and phrase(rf"(?:{until}){_LEAD}(?: *:| *$| {cues.OPENER})").match(cursor.flat, line.start, line.end):
        return True
    if phrase(rf"(?:(?:with|and|the|this){_LEAD}) *:$").match(cursor.flat, line.start, line.end):
        return cursor.source[line.start].islower() and (line.after_blank or not until)
    return any(phrase(cue).match(cursor.flat, line.start) for cue in (cues.SEQUEL, cues.INSTRUCTION))


def _breaks_off(cursor: Cursor, last: Line, line: Line) -> bool:
    """Whether a full line stops in mid-sentence, so that a mail client may have put the rest of it on the next."""
    full = last.indent + last.end - last.start >= _NARROWEST_WRAP
    return full and not line.after_blank and bool(_UNFINISHED.match(cursor.source, last.end - 1))


def _is_overflow(cursor: Cursor, line: Line, depth: int, joint: str | None) -> bool:
    """A word or two between indented lines. `joint` is what may stand there as part of the instruction."""
    following = cursor.past_space(line.end)
    between = "\n" not in cursor.flat[line.end : following] and following < len(cursor.source)
    words = cursor.source[line.start : line.end]
    meant = rf"{cues.INSTRUCTION}|{cues.POSITION}|(?:and |then |by )*{cues.EDITING}|(?:after|before)$"
    return (
        between
        and cursor.indent(following) >= depth
        and bool(_FEW_WORDS.fullmatch(words))
        and not phrase(f"{meant}|{joint}" if joint else meant).match(words)
    )


def _may_be_overflow(cursor: Cursor, line: Line, last: Line, until: str | None) -> bool:
    """Words that would begin an instruction may instead finish the line before."""
    introduced = cursor.source[last.end - 1] in ",:"
    if not (introduced or cursor.source[line.start].islower()):
        return False
    plainly_not = rf"{cues.SEQUEL}|{LABEL}|(?:{until or 'and'})\b|[^\n]*(?::|{cues.OPENER})"
    if phrase(plainly_not).match(cursor.flat, line.start, line.end):
        return False
    cue = cues.POSITION if cursor.source[line.start].islower() else cues.ORDER
    return bool(phrase(f"{cues.INSTRUCTION}|{cue}").match(cursor.flat, line.start))


def _leaves(cursor: Cursor, line: Line, last: Line, margin: int) -> bool:
    """Mail clients wrap the end of a long indented line back to the margin, where it is still part of the passage."""
    if line.indent > margin:
        return line.after_blank and bool(phrase(cues.ORDER).match(cursor.flat, line.start))
    unindented_list = cursor.source[last.end - 1] == ":" and phrase(LABEL).match(cursor.flat, line.start)
    if line.after_blank and (unindented_list or _interrupts(cursor, line, last)):
        raise Unclear(NO_END)
    if line.after_blank or phrase(cues.POSITION).match(cursor.flat, line.start):
        return True
    following = cursor.past_space(line.end)
    if cursor.source[line.end - 1] == ":" and cursor.source[line.start].islower():
        return True
    if cursor.source[line.start].islower():
        return _follows_a_stop(cursor, line, last) or _had_room(cursor, line, last)
    if phrase(cues.ORDER).match(cursor.flat, line.start, line.end):
        return True
    goes_on = following < len(cursor.source) and cursor.indent(following) > margin
    if goes_on or not _STOPPED.search(cursor.source, max(last.start, last.end - 8), last.end):
        return False
    if cursor.source[line.end - 1] == ":" or comment_end(cursor, line.start) or not cursor.source[line.start].isalpha():
        return True
    raise Unclear(NO_END)


def _follows_a_stop(cursor: Cursor, line: Line, last: Line) -> bool:
    """No sentence of a rule begins in lower case, so such words carry on the instruction."""
    return bool(_LOWER_CASE.match(cursor.source, line.start) and _FINISHED.search(cursor.source, last.start, last.end))


def _had_room(cursor: Cursor, line: Line, last: Line) -> bool:
    """Whether a word that may carry on the instruction would have fitted on the line before, and so was not wrapped."""
    word = phrase(_CARRIES_ON).match(cursor.flat, line.start)
    return bool(word and last.indent and last.indent + last.end - last.start + len(word[0]) < _NARROWEST_WRAP)


def _interrupts(cursor: Cursor, line: Line, last: Line) -> bool:
    """A finished paragraph at the margin, with more indented text after it, may have lost its indentation."""
    end = cursor.paragraph_end(line.start)
    following = cursor.past_space(end)
    resumed = following < len(cursor.source) and cursor.indent(following) >= last.indent > line.indent
    plain = not phrase(f"{cues.ORDER}|[\\[(]").match(cursor.flat, line.start)
    return resumed and plain and cursor.source[end - 1] == "." and cursor.source[following] not in "[("


def _leaves_flush(cursor: Cursor, line: Line, last: Line, depth: int) -> bool:
    if not line.after_blank:
        return False
    if (
        line.indent < depth
        or _follows_a_stop(cursor, line, last)
        or phrase(cues.POSITION).match(cursor.flat, line.start)
    ):
        return True
    if phrase(cues.ORDER).match(cursor.flat, line.start) and cursor.source[last.end - 1] != ":":
        return True
    if phrase(_ASIDE).match(cursor.flat, line.start, cursor.paragraph_end(line.start)):
        raise Unclear(NO_END)
    return False
