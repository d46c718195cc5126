"""Texts between braces, fences, ruled lines or marks such as BEGIN and END, and boxed signatures."""

from typing import NamedTuple

from nomicbot.meaning.messages.mentions import words_of
from nomicbot.readers.messages.layout.brackets import quotation_end
from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.shapes import Shape

_RULE = r"(?P<rule>(?P<mark>[-=_*~#/+%>])(?:[-= \t]??(?P=mark)){2,}+(?:[-=](?=\n))?)"
_FRAME = r"[-=_*~#/+%\[< ]*+"
RULED_LINE = Shape(rf"{_RULE}(?:[^\n]{{0,20}}(?:8<|>8|cut here)[^\n]{{0,80}})?(?=\n)", "-=-=-=-\n")
_BEGIN = Shape(
    rf"(?:{_FRAME}(?:begin|start)(?: of)?(?: (?:proposal|text))*|[-=_*~#]{{2}}{_FRAME}proposal|<proposal|<text)"
    r"[-=_*~#/+%\]>: ]*+(?=\n)",
    "**START PROPOSAL\n",
)
END = Shape(
    rf"\n[^\S\n]*+(?:\(?{_FRAME}end(?: of)?(?: (?:proposal|text))*|[\[<]/(?:proposal|text))[-=_*~#/+%\]>). ]*+(?=\n)",
    "\n--- end proposal ---\n",
)
_LATER_RULE = Shape(rf"\n[^\S\n]*+{_RULE}(?:[^\n]{{0,20}}(?:8<|>8|cut here)[^\n]{{0,80}})?(?=\n)", "\n####\n")
_BRACKET_LINE = Shape(r"""(?:\[{1,3}|<{2,3}|\({2,3}|"{3}|'{3})(?=\n)""", "[[[\n")
_MIRRORED = str.maketrans("[<(", "]>)")
_BOX = Shape(r"\W?[-=_*~#+<>]{3}[^\n]*+(?:\n[^\n\0]*+){1,10}\s*+(?:\Z|(?=\0\n\Z))", "+---+\n| Bob |\n+---+\n")
_CONTACT = Shape(r"\w@\w|://|\n\|[^\n]*\|\n(?![\s\S]*(?:\bfor\b|against)\W*\n)", "bob@example.org")
_LONG_RULE = 20


class Span(NamedTuple):
    start: int
    end: int
    after: int
    """Past any closing mark."""


def is_opening(page: Page, at: int) -> bool:
    text = page.text
    return text.startswith(("{", "```"), at) or any(
        each.match(text, at) for each in (RULED_LINE, _BEGIN, _BRACKET_LINE)
    )


def is_worded_opening(page: Page, at: int) -> bool:
    """Whether the line is one such as "BEGIN PROPOSAL"."""
    return bool((found := _BEGIN.match(page.text, at)) and "proposal" in found[0].lower())


def delimited(page: Page, at: int) -> Span | None:
    """The text whose opening mark is at `at`, if it is closed."""
    text = page.text
    if text.startswith(("{", "```"), at):
        return _block(page, at)
    if (bracket := _BRACKET_LINE.match(text, at)) and (mark := bracket[0]) not in page.unclosed:
        last = mark.translate(_MIRRORED)
        if (end := text.find(f"\n{last}\n", at)) >= 0:
            return Span(bracket.end(), end, end + len(last) + 1)
        page.unclosed.add(mark)
    if text.startswith(('"', "'"), at):
        after = quotation_end(text, at)
        return Span(at + 1, after - 1, after) if after else None
    if (begin := _BEGIN.match(text, at)) and "begin" not in page.unclosed:
        if closing := END.search(text, at):
            return Span(begin.end(), closing.start(), closing.end())
        page.unclosed.add("begin")
    return _ruled(page, at)


def _block(page: Page, at: int) -> Span | None:
    if not (after := page.blocks.get(at)):
        return None
    if page.text[at] == "`":
        start = page.line_end(at) if page.line_end(at) < after else at + 3
        return Span(start, start + len(page.text[start:after].rstrip("`")), after)
    depth = 1
    while depth < 4 and page.blocks.get(at + depth) == after - depth:
        depth += 1
    return Span(at + depth, after - depth, after)


def _ruled(page: Page, at: int) -> Span | None:
    """A like line closes it, other than one of a pair that a colon introduces."""
    if not (opening := RULED_LINE.match(page.text, at)) or (kind := opening["rule"][:_LONG_RULE]) in page.unclosed:
        return None
    inside = False
    for closing in _LATER_RULE.finditer(page.text, opening.end()):
        if closing["rule"][:_LONG_RULE] == kind:
            if not inside and not page.text[max(closing.start() - 3, 0) : closing.start()].rstrip().endswith(":"):
                return Span(opening.end(), closing.start(), closing.end())
            inside = not inside
    page.unclosed.add(kind)
    return None


def is_boxed_signature(page: Page, at: int, names: frozenset[str]) -> bool:
    """Whether the message ends here with a few ruled-off lines that begin with the sender's name."""
    if not (box := _BOX.match(page.text, at, at + 1000)) or box.end() - at > 900 or not _CONTACT.search(box[0]):
        return False
    first, second = box[0].split("\n")[:2]
    named = not names.isdisjoint(words_of(f"{first} {second}")) and not second.endswith((".", ":"))
    return named or (second.startswith("|") and not any(map(str.isdigit, box[0])))
