"""Where a document, such as a proposal's text, begins and ends."""

from typing import NamedTuple

from nomicbot.readers.messages.blocks import quotation_end
from nomicbot.readers.messages.page import QUOTE, Page
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import DASH, JUDGEMENT, LEAD_IN, SIGN_OFF

CHANGE = Phrase(
    r"\b(?:(?:amend|repeal|transmut)\w*\b[^.]{0,40}\b(?:rules?|r?\d{3})|enact\w*|rule \d+ (?:im)?mutable|"
    r"(?:new|following|create a|add a) (?:\w+ )?rule(?! of)|"
    r"(?:in|to|from|of|change|delete|replace|strike|remove) rule \d+|rule \d+ (?:shall |should )?(?:be|is|reads?)\b"
    r"|(?:gives?|given|grant\w*|award\w*|gains?|loses?|receives?|gets?|set)\b[^.]{0,40}\b(?:points?|yaks|tiles))\b"
)
INSTRUCTION = Phrase(
    either("amend, repeal, transmute, enact, create, add, append, replace, delete, give, set, in rule")
)
_RULE = r"(?P<mark>[-=_*~\#/+%])(?:[-=\x20\t]??(?P=mark)){2,}+(?:[-=](?=\n))?"
_BEGIN = r"(?:begin|start)(?: of)?(?: (?:proposal|text))*"
_END = r"end(?: of)?(?: (?:proposal|text))*"
_OPENING_LINE = Phrase(
    rf"(?:{_RULE}(?:[^\n]{{0,20}}(?:8<|>8|cut here|proposal|{_BEGIN})[^\n]{{0,60}})?|[\[<]?{_BEGIN}[\]>:]?)(?=\n)"
)
_CLOSING_LINE = Phrase(
    rf"\n[^\S\n]*+(?:{_RULE}(?:[^\n]{{0,20}}(?:8<|>8|cut here|\bend\b)[^\n]{{0,60}})?"
    rf"|[\[<]?(?:{_END}|/proposal)[\]>.]?)(?=\n)"
)
_BRACKET_LINE = Phrase(r"""(?:\[{1,3}|<{2,3}|\({2,3}|"{3}|'{3}|<(?:proposal|text)>|\[proposal\])(?=\n)""")
_MIRRORED = str.maketrans("[<(", "]>)")
_FIRST_PERSON_ACT = (
    rf"(?:{LEAD_IN},? )*i (?:\w+ )?(?:vote|cast|submit|propose|register|forfeit|judge|call|invoke|cfj)\b"
)
_NEW_BUSINESS = Phrase(
    rf"{_FIRST_PERSON_ACT}|(?:proposal(?: \w{{1,2}})?|proto|cfj|title):|(?:and |now )?(?:for )?my votes|votes:"
    rf"|call for {JUDGEMENT}:|(?:and )?(?:an? |my )?(?:second|third|another|next) proposal\b[^\n.]{{0,40}}:"
    r"|\(?end (?:of )?proposal\b"
    r"|\d+:? (?-i:FOR|AGAINST)\W*\n"
)
_REMARK = Phrase(
    either("""
        i, my, we, thoughts, comments?, rationale, reason(?:s|ing)?, why, discussion, justification, explanation,
        p\\.?s, btw, happy to, let me, please, feel free, hope(?:fully)?, any (?:takers|thoughts|comments|objections),
        vote (?:for|early), sorry, that's, that should, it's, not (?:submitting|proposing),
        \\(?this (?:should|would|ought|fixes|closes|plugs|solves|is (?:just|only|meant|to|because)),
        if [^.]{1,80}\\s(?-i:I)(?:'ll| will),
        the (?:idea|point), yes, no(?=,), don't, you
    """)
    + rf"|{LEAD_IN},? (?-i:I)\b|{SIGN_OFF}(?! (?:to|of) )|[^\n.]*\?\n"
)
_SIGNED = Phrase(
    rf"(?:{DASH}+|~) ?\w[\w.\s]{{0,24}}|{SIGN_OFF}[,.!]?(?:\s[\w.\s-]{{0,24}})?|(?-i:[A-Z])\w*\.?(?:\s(?-i:[A-Z])\w*)?"
)
_FULL_NAME = Phrase(r"\w+(?:(?: the| of)? (?-i:[A-Z])[\w'-]*\.?(?<!\w\w\.)){0,3}(?: [<(]?\S+@\S+)?")
_GOING_ON = (":", "announcing", "saying", "posting", "writing", "stating", "words")
_NEXT_PROPOSAL = Phrase(r"(?<=[.\"])\n(?-i:Proposal)(?: [a-e])?: ")
_PARAGRAPH = Phrase(r"\S(?:[^\n]|\n(?!\n))*+")


class Span(NamedTuple):
    start: int
    end: int
    after: int
    """Past any closing mark."""


def is_opening(page: Page, at: int) -> bool:
    return page.text.startswith(("{", "```"), at) or bool(
        _OPENING_LINE.match(page.text, at) or _BRACKET_LINE.match(page.text, at)
    )


def delimited(page: Page, at: int) -> Span | None:
    """The document whose opening mark is at `at`, if it is closed."""
    text = page.text
    if text.startswith(("{", "```"), at):
        if not (after := page.blocks.get(at)):
            return None
        if text[at] == "`":
            start = page.line_end(at) if page.line_end(at) < after else at + 3
            return Span(start, start + len(text[start:after].rstrip("`")), after)
        depth = 1
        while depth < 4 and page.blocks.get(at + depth) == after - depth:
            depth += 1
        return Span(at + depth, after - depth, after)
    if (bracket := _BRACKET_LINE.match(text, at)) and (mark := bracket[0]) not in page.unclosed:
        last = f"{mark[0]}/{mark[1:]}" if mark[-2:-1].isalpha() else mark.translate(_MIRRORED)
        if (end := text.find(f"\n{last}\n", at)) >= 0:
            return Span(bracket.end(), end, end + len(last) + 1)
        page.unclosed.add(mark)
    if text.startswith(('"', "'"), at):
        after = quotation_end(text, at)
        return Span(at + 1, after - 1, after) if after else None
    if opening := _OPENING_LINE.match(text, at):
        worded = "begin" in opening[0].lower() or "start" in opening[0].lower()
        kind = "begin" if worded else opening["mark"]
        if kind in page.unclosed:
            return None
        for closing in _CLOSING_LINE.finditer(text, opening.end()):
            if "end" in closing[0].lower() or (not worded and closing["mark"] == opening["mark"]):
                return Span(opening.end(), closing.start(), closing.end())
        page.unclosed.add(kind)
    return None


def is_sign_off(words: str, scene: Progress) -> bool:
    if len(words) > 50 or not _SIGNED.fullmatch(words):
        return False
    return not words.endswith(".") or len(words) < 4 or words[:-1].lower() in scene.names or bool(_REMARK.match(words))


def _is_signature(paragraph: str, scene: Progress) -> bool:
    """The sender's name, perhaps with more of it and an address."""
    first = paragraph[:60].partition("\n")[0].strip("-~ ")
    return first.partition(" ")[0].lower() in scene.names and bool(_FULL_NAME.fullmatch(first))


def undelimited(scene: Progress, start: int, limit: int | None = None) -> Span:
    """A document with no closing mark runs to a quote, other business, closing remarks or the sender's name."""
    page = scene.page
    text = page.text
    if text.startswith(QUOTE, start):
        return Span(start, start, start)
    indent = page.indent(start) if not page.margin(start).strip() else 0
    end = sure = start
    chatting = False
    for found in _PARAGRAPH.finditer(text, start, min(page.passage_end(start), limit or len(text))):
        at, words = found.start(), found[0].rstrip()
        scene.steps += 1 + len(words) // 500
        going_on = at == start or text.endswith(_GOING_ON, 0, end)
        if not going_on and _is_signature(words, scene):
            chatting = True
        elif not going_on and page.indent(at) <= indent:
            if _NEW_BUSINESS.match(text, at):
                break
            if INSTRUCTION.match(words):
                chatting = False
            elif _REMARK.match(text, at) or is_sign_off(words, scene) or page.indent(at) < indent:
                chatting = True
        if not chatting and (rival := _NEXT_PROPOSAL.search(text, at, at + len(words))):
            sure = rival.start()
            break
        end = at + len(words)
        sure = sure if chatting else end
    if (closing := _CLOSING_LINE.search(text, start, sure + 1)) and "end" in closing[0].lower():
        return Span(start, closing.start(), closing.end())
    last_line = text.rfind("\n", start, sure)
    if (
        last_line > 0
        and text[last_line + 1 : sure].strip("-~ .").lower() in scene.names
        and text[last_line - 1] in '.,"'
    ):
        sure = last_line
    return Span(start, sure, sure)
