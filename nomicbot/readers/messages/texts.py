"""A proposal's title and text: where they begin and end."""

import textwrap
from typing import NamedTuple

from nomicbot.meaning.messages.mentions import words_of
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.layout.delimiters import (
    END,
    RULED_LINE,
    Span,
    delimited,
    is_boxed_signature,
    is_opening,
    is_worded_opening,
)
from nomicbot.readers.messages.layout.page import QUOTE, Page
from nomicbot.readers.messages.layout.sentences import CONNECTIVES
from nomicbot.readers.messages.layout.shapes import DASH, Shape
from nomicbot.readers.messages.scene import Scene
from nomicbot.readers.messages.wording.words import Phrase, Words

_FURTHEST = 25
"""How many lines after its announcement a text may begin."""

HEADING = Shape(
    r"\s*+[*_#]*(?:(?:new|(?-i:[A-Z][a-z]+(?<!Proto)(?<!Draft)(?<!The)(?<!This))) )?proposal"
    rf"(?:(?: [a-e]| #?\d| (?-i:[A-Z][a-z]*\d[\d.]*))?[*_]*(?: ?:(?! *\d+\W*\n)[*_]*| {DASH} |[^\S\n]*(?=\n))"
    r"|(?<=(?-i:PROPOSAL)) (?=(?-i:[A-Z][a-z])))",
    "Silly Proposal\n",
)
PROTO = Shape(r"\s*+proto(?:[- ]?proposal)?(?: ?:|(?=\n))", "Proto-Proposal:")
FIELD = Shape(
    r"\s*+(?:[*_#]*(?:proposal )?(?:title|name)[*_]* ?:[*_]*[^\S\n]*(?P<title>(?:(?!\.\stext:)[^\n{])*)\.?"
    r"|__(?P<underlined>[^\n_]+)__|(?:(?:co-?)?authors?(?:\(s\))?|ai|adoption index|proposer) ?[:=][^\n]*"
    r"|(?:(?:its|the|proposal) )?(?:text|body)(?: is| follows| reads)?(?: as follows| \([^()\n]*\))? ?:"
    r"|(?:it reads|here it is) ?:)",
    "Title: Hats",
)
_INDEX = Shape(r"[^\S\n]*\((?:ai|adoption|by|co-?author)\b[^()]{0,60}\)$", " (AI=1)")
_PARAGRAPH = Shape(r"\S(?:[^\n]|\n(?!\n|[^\S\n]*+(?:(?:[-=_*~#+]){3}|(?-i:Proposal|PROPOSAL)(?: [a-e])?: )))*+", "One.")
_LINKING = Shape(r"(?:(?-i:with|and|by|to|into)\b[^\n]{0,60}:|with|and|by|to|into)", "and the text:")
"""Words between two passages of one amendment."""
_SIGNED = Shape(
    rf"(?:{DASH}+|~) ?\w[\w.'\s,-]{{0,40}}|(?-i:[A-Z])\w*\.?(?:\s(?-i:[A-Z])\w*)?(?:\s(?-i:[A-Z])\.)?", "-- Bob"
)
_FULL_NAME = Shape(r"\w+(?:(?: the| of)? (?-i:[A-Z])[\w'-]*\.?(?<!\w\w\.)){0,3}(?: [<(]?\S+@\S+)?", "Bob Smith")

INSTRUCTION = Phrase(
    "instruction",
    """[<figure> (.|')')] (amend|repeal|transmute|enact|create|add|append|replace|delete|give|set|change|make|remove
    | in rule | be it | let the|a|there|rule | rule|rules <figure> <few> (is|are|shall|be))""",
    "Be it",
)
CHANGE = Shape(
    r"\b(?:(?:amend|repeal|transmut)\w*\b[^.]{0,40}\b(?:rules?|r?\d{3,4})|enact\w*|rule \d+ (?:im)?mutable"
    r"|be it \w* ?resolved"
    r"|(?:new|following|create a|add a)\s(?:\w+\s)?rule(?! of)|(?:in|to|from|of|change|delete|replace|strike"
    r"|remove)\srule \d+"
    r"|(?:rules? |r)\d+[^.]{0,60}\b(?:amended|repealed|reads?)|rule \d+ (?:shall |should )?(?:be|is)"
    r"|(?:gives?|given|grant\w*|award\w*|gains?|loses?|receives?|gets?|set|raise|lower)\b[^.]{0,60}\b"
    r"(?:points?|yaks|tiles))\b",
    "Repeal Rule 124.",
)
"""What the text of a proposal is likely to hold. It is sought in whole documents, which are not parsed here."""
_NEW_BUSINESS = Phrase(
    "new_business",
    """<lead_ins>* (i <adverb>* vote|cast|submit|propose|register|forfeit|judge|call|invoke|cfj | [for] my votes | votes
    :) | (proposal [<word>|<figure>] | proto [- proposal] | cfj | title | call for judgement) : | <figure> [:]
    <capitals> [.] $ | [and] [a|an|my] second|third|another|next proposal <few> : | ['('] end [of] proposal""",
    "Also, I vote",
)
SIGN_OFF = Phrase(
    "sign_off",
    """[with] ([many] thanks | thank you | cheers|greetings|sincerely|ta|thx|bye|ciao|love|yours
    | [best|kind|warm] regards | [all the] best [wishes] | respectfully [submitted]) !(to|of)""",
    "Kind regards",
)
REMARK = Phrase(
    "closing_remark",
    """the following (proposal | is a proposal) | i !(')'|.) | my|we|thoughts|btw|ps|please|hope|hopefully|sorry|yes|you
    | p . s | no , | happy to | let me | feel free
    | comment|comments|rationale|reason|reasons|reasoning|why|discussion|justification|explanation|remarks
    (:|?|welcome|$) | any takers|thoughts|comments|objections | vote for|early | that|it 's | that should | do not | the
    idea|point | not submitting|proposing | ['('] this (should|would|ought|fixes|closes|plugs|solves | is
    just|only|meant|to|because) | if <few> [,] i will | <lead_ins> i | <sign_off> | h . <word>""",
    "Any takers?",
)


class Document(NamedTuple):
    title: str | None
    text: str
    end: int
    doubt: str | None = None
    marked: bool = False
    """Its writer delimited it."""


def line_words(page: Page, at: int) -> Words:
    return Words(page.line(at)[:70])


def is_sign_off(words: str, scene: Scene) -> bool:
    if len(words) > 50 or (not _SIGNED.fullmatch(words) and not (len(words) < 30 and SIGN_OFF.opens(Words(words)))):
        return False
    return (
        not words.endswith(".")
        or words[-3:-2] in " -"
        or words[:-1].lower() in scene.names
        or REMARK.opens(Words(words))
    )


def _is_closing(paragraph: str, scene: Scene) -> bool:
    """Whether a paragraph is a remark or a signature."""
    first = paragraph[:80].partition("\n")[0].strip()
    named = first.strip("-~ ").partition(" ")[0].lower() in scene.names and _FULL_NAME.fullmatch(first.strip("-~ "))
    asks = paragraph.endswith("?") and "\n" not in paragraph
    return bool(named or asks or REMARK.opens(Words(first)) or is_sign_off(paragraph, scene))


def text_ahead(scene: Scene, at: int, promised: bool) -> int | None:
    """Where the text begins, perhaps after some remarks. If it is `promised`, plain prose will do."""
    page, plain, title = scene.page, None, None
    start = at = page.next_word(at)
    for _ in range(_FURTHEST):
        if at == len(page.text) or is_boxed_signature(page, at, scene.names):
            break
        if page.text[at] == QUOTE:
            return at if page.quotes[at].between_angles() and plain is None else plain
        line, fresh = page.line(at), at == start or page.text[at - len(page.margin(at)) - 2] in "\n:"
        if is_opening(page, at) or HEADING.match(page.text, at) or FIELD.match(page.text, at):
            return at if plain is None or _is_preface(page, plain, at, titled=title is not None) else plain
        if fresh and INSTRUCTION.opens(line_words(page, at)):
            return title or plain or at
        if (
            fresh
            and plain is None
            and promised
            and page.starts_line(at)
            and not _is_closing(page.text[at : page.paragraph_end(at)], scene)
        ):
            plain, title = at, at if _title_in(page, at, line) else None
        at = page.next_word(at + len(line))
    return plain


def _is_preface(page: Page, start: int, at: int, titled: bool) -> bool:
    """Whether the prose above a mark or heading is a remark or a name, and no part of the text."""
    prose = page.text[start:at].rstrip()
    if is_worded_opening(page, at):
        return True
    if CHANGE.search(prose) or prose.endswith(":"):
        return False
    if HEADING.match(page.text, RULED_LINE.skip(page.text, at)):
        return True
    closed = RULED_LINE.match(page.text, at) and not delimited(page, at)
    return not (titled or closed or "\n\n" in prose)


def _title_in(page: Page, at: int, line: str, announced: bool = False) -> str | None:
    """The line, if it is a title and not the start of the text."""
    line, brace, _ = line.partition("{")
    if brace and not (announced or line.istitle() or line.startswith('"')):
        return None
    following = page.next_word(at + len(line))
    title = _INDEX.compiled.sub("", line[:200].rstrip(":=-#~ ")).strip("*_ \t")
    title = title[1:-1] if title[:1] in "\"'" and title[-1:] == title[:1] else title
    if (
        not any(map(str.isalnum, title))
        or len(title) > 80
        or line.count('"') % 2
        or following == len(page.text)
        or line.startswith(("[", "(", "This Proposal ", "This proposal "))
    ):
        return None
    if is_opening(page, at) or FIELD.match(page.text, at) or page.text[following] == QUOTE:
        return None
    set_off = (
        page.text.startswith("\n\n", at + len(line)) or is_opening(page, following) or FIELD.match(page.text, following)
    )
    unfinished = words_of(title)[-1] in CONNECTIVES | {"read", "reading", "replacing"} and title.split()[-1].islower()
    if (unfinished and not (announced and set_off and not INSTRUCTION.opens(Words(title)))) or (
        not set_off and page.text[following].islower()
    ):
        return None
    commands = INSTRUCTION.opens(Words(title)) and (CHANGE.search(title) or ":" in line)
    if announced and not commands and (is_opening(page, following) or INSTRUCTION.opens(line_words(page, following))):
        return title
    if (
        (title[-1] in ".,;" and not title.endswith("..."))
        or line.rstrip().endswith(":")
        or (page.is_wrapped(at + len(line)) and not (announced and page.indent(following) > page.indent(at) + 3))
    ):
        return None
    if commands:
        return title if announced and CHANGE.search(page.text, following, following + 400) else None
    headline = title.count(" ") > 1 and all(word[0].isupper() or len(word) < 4 for word in title.split())
    return (
        title
        if announced or set_off or headline or line[0] == '"' or INSTRUCTION.opens(line_words(page, following))
        else None
    )


def _header(page: Page, at: int, limit: int, title: str | None, announced: bool = False) -> tuple[str | None, int]:
    """Passes over a heading, a title and fields."""
    if heading := HEADING.match(page.text, at, limit) or PROTO.match(page.text, at, limit):
        at, announced = heading.end(), True
    start = page.next_word(at)
    if (
        start < limit
        and (announced or not title)
        and (named := _title_in(page, start, page.line(start)[: limit - start], announced))
    ):
        after = start + len(page.line(start).partition("{")[0])
        if page.next_word(after) < limit:
            title, at = title or named, after
    while found := FIELD.match(page.text, at, limit):
        title, at = (found["title"] or found["underlined"] or "").strip("\"'*_ ") or title, found.end()
    return title, at


def read_document(
    scene: Scene, at: int, title: str | None, announced: bool = False, limit: int | None = None
) -> Document:
    """With `announced`, a heading has just said that a title may come."""
    page, limit = scene.page, limit or len(scene.page.text)
    title, at = _header(page, at, limit, title, announced)
    start = page.next_word(at)
    if (quote := page.quotes.get(start)) and (angled := quote.between_angles()):
        first, _, rest = angled.partition("\n\n")
        titled = rest and not title and len(first) < 70 and first[-1] not in ".:"
        return Document(
            first.removeprefix("Proposal:").strip() if titled else title,
            rest if titled else angled,
            start + 1,
            marked=True,
        )
    span = delimited(page, start)
    if span and page.text[start] in "\"'" and page.text[span.after : span.after + 2].strip(". \n").islower():
        span = None
    if span and RULED_LINE.match(page.text, start):
        boxed = page.text[span.start : span.end].strip()
        if 0 < len(boxed) < 60 and "\n" not in boxed and boxed[-1] != "." and not CHANGE.search(boxed):
            named = boxed[HEADING.skip(boxed + "\n") :].removeprefix("Title:").strip()
            return read_document(scene, page.next_word(span.end), title or named or None)
    if not span and page.text.startswith(("{", "```"), start):
        return Document(title, "", len(page.text), doubts.UNCLOSED)
    marked = is_opening(page, start)
    if span:
        title, begin = _header(page, span.start, span.end, title, announced and not title and marked)
        return Document(title, _verbatim(page, begin, span.end), span.after, marked=marked)
    if marked:
        title, at = _header(page, page.line_end(start), limit, title)
        start = page.next_word(at)
        if is_opening(page, start) and title:
            return read_document(scene, start, title)
    span = undelimited(scene, start, limit)
    text, following = _verbatim(page, start, span.end), page.next_word(span.end)
    if text.endswith(":") and (quote := page.quotes.get(following)) and (angled := quote.between_angles()):
        return Document(title, f"{text}\n\n{angled}", following + 1)
    return Document(title, text, span.after, None if text else doubts.NO_TEXT)


def _verbatim(page: Page, start: int, end: int) -> str:
    margin = page.margin(start)
    first, _, rest = page.verbatim(start, end).partition("\n")
    if margin.strip():
        return f"{first.strip()}\n{rest if first.strip() else textwrap.dedent(rest)}".strip("\n").rstrip()
    return textwrap.dedent(f"{margin}{first}\n{rest}").strip("\n").rstrip()


def undelimited(scene: Scene, start: int, limit: int) -> Span:
    """A text with no closing mark runs to a quote, a ruled line, other business, closing remarks or a signature."""
    page, text = scene.page, scene.page.text
    indent = page.indent(start) if page.starts_line(start) else 0
    limit = min(page.passage_end(start), limit)
    end = sure = start
    chatting = False
    while found := _PARAGRAPH.search(text, end, limit):
        at, words = found.start(), found[0].rstrip()
        scene.steps += 1 + len(words) // 500
        going_on = at == start or text.endswith(
            (":", "announcing", "saying", "posting", "writing", "stating", "with"), 0, end
        )
        if closing := END.search(text, end, found.end() + 1):
            return Span(start, closing.start() if not chatting else sure, closing.end())
        in_table = page.indent(at) > indent + 3 and not chatting
        if (RULED_LINE.match(text, at) and not in_table) or is_boxed_signature(page, at, scene.names):
            underlines = text[end - 1].isalnum() and at == end + 1 and not chatting
            if going_on and (inner := delimited(page, at)):
                end = sure = inner.after
                continue
            if not (going_on or underlines or INSTRUCTION.opens(line_words(page, page.next_word(page.line_end(at))))):
                break
        elif not going_on and (page.indent(at) <= indent or (words.startswith("--") and _is_closing(words, scene))):
            first = line_words(page, at)
            if _NEW_BUSINESS.opens(first) or HEADING.match(text, at):
                break
            if (INSTRUCTION.opens(first) and not is_sign_off(words, scene)) or _LINKING.fullmatch(words):
                chatting, indent = False, page.indent(at)
            elif _is_closing(words, scene) or (page.indent(at) < indent and words[0] not in "[{"):
                chatting = True
        end = at + len(words)
        sure = sure if chatting else end
    last_line = text.rfind("\n", start, sure)
    if (
        last_line > 0
        and text[last_line + 1 : sure].strip("-~ .").lower() in scene.names
        and text[last_line - 1] in '.,"'
    ):
        sure = last_line
    return Span(start, sure, sure)
