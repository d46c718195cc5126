"""Quoted text, however it is set off: by quotes, braces, fences, `>`, indentation or nothing."""

import re
from inspect import cleandoc
from textwrap import dedent

from nomicbot.english.expressions import phrase
from nomicbot.meaning.changes.model import Quote
from nomicbot.readers.proposals.grammar import cues
from nomicbot.readers.proposals.grammar.blocks import block_end
from nomicbot.readers.proposals.grammar.cursor import MOST_CHANGES, Cursor, Unclear
from nomicbot.readers.proposals.grammar.pairs import DOUBLE_QUOTES

UNCLOSED = "A quote mark or brace is never closed."

_COLON = re.compile(
    r",? *:|(?<=:)|(?<=follows)\.|(?:(?<=in full)|(?<=in whole)|(?<=following text)|(?<=text below))\.(?=\n)"
    r"|(?:(?<=ing)|(?<=text)|(?<=with));(?=\n)|(?:(?<=phrase)|(?<=text)|(?<=words)),(?= [\"\u201c])"
    r"|(?<=with)\.(?= [\"\u201c])"
    r"|(?<=text)'(?=\n)| *[-\u2013\u2014](?= *\n)"
)
_FENCE = re.compile(r"(?P<mark>`{3,}+|~{3,}+|-{3,}+|={3,}+|\"{3})(?:[a-z0-9]*+ *+\n)?")
_MARKED = [
    (re.compile(opener, re.IGNORECASE), re.compile(closer, re.IGNORECASE))
    for opener, closer in (
        (r"<{2,}+", r"(?<!>)>{2,}+(?= *+(?:\n|\Z|[.,;]| [a-z]| [A-Z]))"),
        (r"< *+(?=\n)", r"(?<=\n) *+>(?=[ .]*+(?:\n|\Z))"),
        (r"<(?:quote|text|rule|blockquote)>|\[quote\]", r"</(?:quote|text|rule|blockquote)>|\[/quote\]"),
        ("'{3}", "'{3}"),
        (r"\*{3,}+ *+(?=\n)", r"(?<=\n) *+\*{3,}+(?=[ .]*+(?:\n|\Z))"),
    )
]
_ONLY_MARKS = re.compile(
    r"(?!> *+\n *+>)[<>*#+|/\\_^%$@!~=(:-]++ *+\n|-* ?(?i:begin|start)(?: \w+){0,2} ?-* *+\n|-++ ?8< ?-"
)
_CODE_END = re.compile(r"^[ \t]*+\}\}\}", re.MULTILINE)
_MAIL_QUOTED = re.compile(r"(?:[ \t]*+>[^\n]*+\n?)++")
_AFTER_QUOTE = (
    r"[.,;:)]* *(?:\n|$|\[)|[.,;)]* (?:with|to|by|for|and|then|after|before|at|in|from|as|wherever|immediately)\b|[.;] "
)
_SINGLE_END = re.compile(rf"['\u2019](?=[.,;:)]|[ ]*\n|{_AFTER_QUOTE})")
_OTHER_CLOSERS = {"`": re.compile("`"), "«": re.compile("»"), "'": _SINGLE_END, "\u2018": _SINGLE_END}
_BEFORE_BRACKET = r"\s*with(?: \w+){0,3}:?\s*(?=\[)"
_ASIDE = re.compile(r" \((?P<defines>where [A-Z] is )?[^()\n]{1,300}\)(?P<goes_on> (?:is|are|means)\b)?")
"""After a quoted term that begins an indented block."""
_LONGEST_SINGLE = 5000


class Unclosed(Unclear):
    """Anything after this point may be part of the passage."""


def passage(cursor: Cursor, until: str | None = None) -> Quote:
    if found := maybe_passage(cursor, until):
        return found
    raise Unclear


def maybe_passage(cursor: Cursor, until: str | None = None, *, bare: bool = True) -> Quote | None:
    """`until` is the word that may follow. Unless `bare`, the passage must be delimited or indented."""
    colon = _COLON.match(cursor.source, cursor.at)
    lead = colon.end() if colon else cursor.at
    start = cursor.past_space(lead)
    if start == len(cursor.source):
        return None
    own_line = "\n" in cursor.source[lead:start]
    margin = cursor.indent(max(lead - 1, 0))
    indented = own_line and cursor.indent(start) > margin
    apart = "\n" in cursor.flat[lead:start]
    if indented and not (colon or apart or until) and _hangs(cursor, lead, start):
        return None
    may_be_block = indented or (bare and (bool(colon) or apart))
    found = _delimited(cursor, start, own_line, may_be_block, indented) or _bracketed(cursor, start, until)
    if found is None and may_be_block and (colon or cursor.at not in cursor.passages):
        if not indented and (cursor.source[start] == "[" or phrase(cues.INSTRUCTION).match(cursor.flat, start)):
            return None
        end = block_end(cursor, start, margin, until)
        text = cursor.source[cursor.line_start(start) if own_line else start : end]
        found = Quote(_unindented(text, margin) if indented else _tidy(text), block=own_line), end
    if found is None:
        return None
    cursor.at = found[1]
    cursor.passages.add(cursor.at)
    return found[0]


def quotations(cursor: Cursor, first: Quote) -> list[Quote]:
    """`"a", "b" and "c"`, of which the first has been read."""
    found = [first]
    while len(found) <= MOST_CHANGES and cursor.take(r"(?:,? *and|,)(?= [\"\u201c])"):
        found.append(passage(cursor))
    return found


def code(cursor: Cursor) -> str:
    """Source in braces or a fence, dedented and otherwise exact."""
    cursor.take(":")
    start = cursor.past_space(cursor.at)
    inner = _fenced(cursor, start) or _braced(cursor, start)
    if inner is None:
        raise Unclear("Put the code between {{{ and }}}, each on a line of its own.")
    cursor.at = inner[1]
    cursor.passages.add(cursor.at)
    source = dedent(inner[0]).strip("\n")
    fenced_too = re.fullmatch(r"```\w*\n(.*)\n```", source, re.DOTALL)
    return (fenced_too[1] if fenced_too else source).rstrip() + "\n"


def _hangs(cursor: Cursor, lead: int, start: int) -> bool:
    """Whether an indented line is only the instruction itself, wrapped."""
    line = cursor.source[cursor.line_start(lead) : lead]
    return cursor.source[start].islower() and not phrase(r" *(?:with|to)|.*(?:ing|text)$").match(line[-200:])


def _delimited(
    cursor: Cursor, start: int, own_line: bool, may_be_block: bool, indented: bool
) -> tuple[Quote, int] | None:
    if inner := _fenced(cursor, start) or _braced(cursor, start) or _marked(cursor, start):
        return Quote(_tidy(inner[0]), block=own_line or inner[0].startswith("\n")), inner[1]
    if own_line and (quoted := _MAIL_QUOTED.match(cursor.source, start)):
        lines = quoted[0].rstrip()
        return Quote(_tidy("\n" + re.sub(r"(?m)^[ \t]*>", "", lines)), block=True), start + len(lines)
    mark = cursor.source[start]
    if mark in DOUBLE_QUOTES:
        close = cursor.quotes.get(start)
    elif mark in _OTHER_CLOSERS:
        closer = _OTHER_CLOSERS[mark].search(cursor.source, start + 1, start + _LONGEST_SINGLE)
        close = closer.start() if closer else None
    else:
        return None
    if close is None:
        if indented and mark not in DOUBLE_QUOTES:
            return None
        raise Unclosed(UNCLOSED)
    following = cursor.source[close + 1 : close + 40]
    if indented and cursor.source[close - 1] not in ".!?" and (aside := _ASIDE.match(cursor.flat, close + 1)):
        if aside["defines"] or aside["goes_on"]:
            return None
        raise Unclear("The words in parentheses may be a comment or part of the text. Put the text in braces.")
    if may_be_block and not _ends_passage(cursor.source[close - 1], following, indented):
        return None
    text = _tidy(cursor.source[start + 1 : close])
    ends_sentence = not re.match(r"[.,;]|\s*[a-z]", following)
    return Quote(text, block=own_line and may_be_block, loose_stop=text.endswith(".") and ends_sentence), close + 1


def _bracketed(cursor: Cursor, start: int, until: str | None) -> tuple[Quote, int] | None:
    """Brackets hold a comment, unless they have lines to themselves and set off both sides of a replacement."""
    source = cursor.source
    if not source.startswith("[\n", start) or source[(close := cursor.brackets.get(start, start)) - 1] != "\n":
        return None
    if until and (joint := phrase(_BEFORE_BRACKET).match(cursor.flat, close + 1)):
        cursor.bracketed = joint.end()
    elif start != cursor.bracketed:
        return None
    return Quote(_tidy(source[start + 1 : close]), block=True), close + 1


def _ends_passage(last: str, following: str, indented: bool) -> bool:
    """A block may only begin with a quoted term, as definitions do."""
    if phrase(rf"{_AFTER_QUOTE}| *\(").match(following) or (last in ".!?" and following.lstrip()[:1].isupper()):
        return True
    return not indented and not phrase(" (?:means|is|are|refers|denotes)").match(following)


def _fenced(cursor: Cursor, start: int) -> tuple[str, int] | None:
    fence = _FENCE.match(cursor.source, start)
    if not fence:
        return None
    mark = fence["mark"]
    inline = mark[0] in '`"' and not fence[0].endswith("\n")
    pattern = re.escape(mark) if inline else rf"^[ \t]*+{re.escape(mark[0])}{{3,}}+(?=\W{{0,3}}$| with| to)"
    close = re.compile(pattern, re.MULTILINE).search(cursor.source, fence.end())
    if not close:
        raise Unclosed(UNCLOSED)
    return "\n" + cursor.source[fence.end() : close.start()], close.end()


def _marked(cursor: Cursor, start: int) -> tuple[str, int] | None:
    """Other marks that set off a passage. Those whose end cannot be found must not be taken for part of its text."""
    source = cursor.source
    for opener, closer in _MARKED:
        if opened := opener.match(source, start):
            if close := closer.search(source, opened.end()):
                return source[opened.end() : close.start()], close.end()
            raise Unclosed(UNCLOSED)
    if _ONLY_MARKS.match(source, start):
        raise Unclosed("The marks before the new text may set it off or be part of it. Put the text in braces.")
    return None


def _braced(cursor: Cursor, start: int) -> tuple[str, int] | None:
    source = cursor.source
    if not source.startswith("{", start):
        return None
    close = cursor.braces.get(start)
    # Code may hold a lone brace in a string, so three on a line of their own close three whatever lies between.
    unbalanced = source.startswith("{{{", start) and not (close and source.startswith("}}}", close - 2))
    if unbalanced and (end := _CODE_END.search(source, start)):
        return source[start + 3 : end.start()], end.end()
    if close is None:
        raise Unclosed(UNCLOSED)
    depth = 1
    while cursor.braces.get(start + depth) == close - depth:
        depth += 1
    return source[start + depth : close - depth + 1], close + 1


def _tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in cleandoc(text).strip().splitlines())


def _unindented(text: str, margin: int) -> str:
    lines = text.expandtabs().splitlines()
    indents = [len(line) - len(line.lstrip()) for line in lines]
    depth = min(indent for indent, line in zip(indents, lines, strict=True) if indent > margin and line.strip())
    return "\n".join(line[min(indent, depth) :].rstrip() for indent, line in zip(indents, lines, strict=True)).strip()
