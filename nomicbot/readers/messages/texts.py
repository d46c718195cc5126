"""A proposal's title and text, once something has introduced it."""

import textwrap

from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.documents import INSTRUCTION, Span, delimited, is_opening, undelimited
from nomicbot.readers.messages.patterns import Phrase, either, single_spaced
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import CONNECTIVES

NAMING = Phrase(
    r"[,\s]*+\(?(?:which (?:is|i(?:'m| am)?) )?"
    + either("""
        (?:the|its|whose) (?:name|title) is, (?:en)?titled?, call(?:ed|ing)?(?: it)?, named,
        (?:to be )?known as(?: the(?= "))?, (?:with|under) (?:the )?(?:title|name)(?: of)?
    """)
    + ":? ?"
)
_FILLER = Phrase(
    r"(?:[,)]|[^\S\n]|\n(?![A-Z\n\0])|\((?:ai|adoption|co-?author)[^()]{0,60}\)|ai ?= ?[\d.]+|"
    + either("""
        (?:and|with) (?:the )?(?:following |this )?text, (?:which|that) reads, reading, whose text is, as follows,
        below,
        to the speaker, for (?:distribution|(?:\\w+ )?consideration|a vote),
        (?:with|in|for) the next (?:batch|distribution|round|cycle|ballot|vote)
    """)
    + ")*"
)
_BARE_TITLE = Phrase(
    r"[^\n:{(]{1,80}?(?=[.,]?\n|:|\s?[{(]|\)"
    r"|,? (?:(?:with|and) (?:the |this )?(?:following )?text|as follows|which reads))"
)
FIELD = Phrase(
    r" ?(?:[*_\#]*(?:proposal )?(?:title|name)[*_]* ?:[*_]*[^\S\n]*"
    r"(?P<title>(?:(?!\.\stext:)[^\n{])*)\.?|__(?P<underlined>[^\n_]+)__"
    r"|(?:(?:co-?)?authors?(?:\(s\))?|ai|adoption index|proposer) ?:[^\n]*|(?:(?:its|the|proposal) )?(?:text|body)"
    r"(?: is| follows| reads)?(?: as follows)? ?:|(?:it reads|here it is) ?:)"
)
_APPOSED = Phrase(r"\(?(?-i:([A-Z][\w']*+(?:\x20(?:(?:the|of|a|to|in|and|for)\x20)*[A-Z][\w']*+){0,6}))\)?(?=:)")
_TITLE_ABOVE = Phrase(
    r" ?([^\n.:,{]{2,60})\n(?:[^\S\n]*+[-=~]{3,}(?=\n)|(?=\n ?(?:amend|repeal|enact|transmute|create)\b))"
)
_INDEX = r"(?:[^\S\n]*\((?:ai|adoption|by|co-?author)\b[^()]{0,60}\))"
_TITLE_ALONE = Phrase(
    rf" ?([\w\"'*_][^\n.:,{{}}]{{1,60}}?){_INDEX}?"
    r"(?=\n ?(?:\{|```)|(?<=[^\"]\")\n ?(?:amend|repeal|enact|transmute|create) )"
)
_AFTER_TITLE = Phrase(rf"{_INDEX}$")
_TITLE_SENTENCE = Phrase(
    r" ?(?:(?:(?:its|the|it's) )?(?:title|name) (?:is|will be|shall be)|(?:i(?:'ll)? |let's |please )?call it"
    r"""|it(?: is|'s) (?:called|(?:en)?titled|named)):? (?:"(?P<quoted>[^"]{1,80})\""""
    r"""|(?P<bare>(?-i:[A-Z])[^\n.:"]{1,60}))[.:]?"""
)
_RULE_NUMBER = Phrase(r"\brules? \d")


def title_in_opener(scene: Progress, at: int) -> tuple[str | None, int]:
    text = scene.page.text
    at = _FILLER.skip(text, at)
    naming = None if FIELD.match(text, at) and "\n" in text[at - 1 : at + 1] else NAMING.match(text, at)
    start = naming.end() if naming else at + text.startswith('("', at)
    if (naming or text.startswith(('"', "'"), start)) and (span := delimited(scene.page, start)):
        title = single_spaced(text[span.start : span.end])
        if naming or not (
            (title.endswith(".") and (INSTRUCTION.match(title) or _RULE_NUMBER.search(title))) or len(title) > 80
        ):
            return title.rstrip(",."), _FILLER.skip(text, span.after)
    if naming and (bare := _BARE_TITLE.match(text, start)):
        return bare[0].strip("*_ "), _FILLER.skip(text, bare.end())
    if text[at - 2 : at] in (", ", "l ") and (apposed := _APPOSED.match(text, at)):
        return apposed[1], apposed.end()
    return None, at


def title_line(scene: Progress, at: int) -> tuple[str | None, int]:
    """The rest of the line, if it is a title and not the start of the text."""
    page = scene.page
    end = page.line_end(at)
    if (brace := page.text.find("{", at, end)) >= 0:
        end = brace
    line, following = page.text[at:end].strip(), page.next_word(end)
    title = _AFTER_TITLE.compiled.sub("", line[:200].rstrip(":=-#~")).strip("\"'*_ ")
    if (
        not title
        or len(title) > 80
        or line.count('"') % 2
        or following == len(page.text)
        or FIELD.match(page.text, at)
        or is_opening(page, page.next_word(at))
    ):
        return None, at
    instruction = INSTRUCTION.match(title) and (_RULE_NUMBER.search(title) or line.endswith(":") or ":" in title)
    if is_opening(page, following) or FIELD.match(page.text, following):
        return (
            (None, at)
            if instruction and (line.endswith(":") or title.split()[-1] in ("read", "reading", "replacing"))
            else (title, end)
        )
    wraps = title.split()[-1] in CONNECTIVES or page.text[following].islower()
    if INSTRUCTION.match(page.text, following) and not (instruction and title.endswith(".")) and not wraps:
        return title, end
    return (
        (None, at)
        if instruction or wraps or page.is_wrapped(end) or title[-1] in ".,;" or line[-1] == ":"
        else (title, end)
    )


def title_in_sentence(scene: Progress, at: int) -> tuple[str | None, int]:
    if found := _TITLE_SENTENCE.match(scene.page.text, at):
        return (found["quoted"] or found["bare"]).rstrip(".,"), found.end()
    return None, at


def _is_instruction(line: str) -> bool:
    return bool(INSTRUCTION.match(line) or _RULE_NUMBER.search(line) or line.split()[-1] in CONNECTIVES)


def _fields(scene: Progress, at: int, end: int, title: str | None) -> tuple[str | None, int]:
    while found := FIELD.match(scene.page.text, at, end):
        title, at = (found["title"] or found["underlined"] or "").strip("\"'*_ ") or title, found.end()
    return title, at


def read_body(
    scene: Progress, at: int, title: str | None, limit: int | None = None
) -> tuple[str | None, str, str | None]:
    """The title, the text and any fault. Reading goes on after the text."""
    page = scene.page
    title, at = _fields(scene, at, len(page.text), title)
    if not title and (above := _TITLE_ALONE.match(page.text, at)) and not _is_instruction(above[1]):
        title, at = above[1].strip("\"'*_ "), above.end()
    start = page.next_word(at)
    span = delimited(page, start)
    if span and page.text[start] in "\"'" and page.text[span.after : span.after + 2].strip(". \n").islower():
        span = None
    if span and page.text[start] not in "{`\"'" and not title:
        # A title between two ruled lines.
        boxed = page.text[span.start : span.end].strip()
        if 0 < len(boxed) < 60 and "\n" not in boxed and boxed[-1] != "." and not _RULE_NUMBER.search(boxed):
            title, start = boxed.removeprefix("Title:").strip(), page.next_word(span.end)
            span = delimited(page, start)
    if not span:
        if page.text.startswith(("{", "```"), start):
            scene.end = len(page.text)
            return title, "", doubts.UNCLOSED
        span = undelimited(scene, page.next_word(page.line_end(start)) if is_opening(page, start) else start, limit)
        if span.start == span.end:
            return title, "", doubts.NO_TEXT
    scene.end = span.after
    doubt = doubt_after(page.text[span.after : page.line_end(span.after)][:200].partition(". ")[0])
    title = title or title_in_sentence(scene, span.after)[0]
    return *titled(scene, span, title), doubt


def titled(scene: Progress, span: Span, title: str | None) -> tuple[str | None, str]:
    page = scene.page
    title, start = _fields(scene, span.start, span.end, title)
    if (
        not title
        and (heading := _TITLE_ABOVE.match(page.text, start, span.end))
        and not _RULE_NUMBER.search(heading[1])
    ):
        title, start = heading[1].strip('"*_ '), heading.end()
    margin = page.margin(start)
    first, _, rest = page.verbatim(start, span.end).partition("\n")
    if margin.strip():
        return title, f"{first.strip()}\n{rest if first.strip() else textwrap.dedent(rest)}".strip("\n").rstrip()
    return title, textwrap.dedent(f"{margin}{first}\n{rest}").strip("\n").rstrip()
