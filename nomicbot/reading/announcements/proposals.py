"""Proposals: what introduces one, its title, and its text."""

import re
import textwrap

from nomicbot.reading.announcements import doubts
from nomicbot.reading.announcements.conditions import doubt_after
from nomicbot.reading.announcements.documents import CHANGE, INSTRUCTION, Span, delimited, is_opening, undelimited
from nomicbot.reading.announcements.mood import Clause
from nomicbot.reading.announcements.patterns import Phrase, either, single_spaced
from nomicbot.reading.announcements.scene import Scene
from nomicbot.reading.announcements.unbound import Announcement, Deed
from nomicbot.reading.announcements.vocabulary import CONNECTIVES, DASH, PROPOSAL

VERBS = "submit make create offer present introduce put table file publish propose resubmit re-submit enter move"
_OPENER = Phrase(
    rf"(?:(?:(?:{VERBS.replace(' ', '|')}|submitting(?= this| the following))(?: forward| forth)?"
    rf"|please (?:distribute|accept|submit|add|consider)|here(?:'s| is| are))"
    r"(?:,? (?:to the speaker|for \w+ consideration),?)? "
    r"(?:(?:this|the (?:following|above|below)|it|that)(?: text)? as (?:an?|my) (?:\w+ )?"
    r"|(?:(?:the|this|these|an?|my|another|one|two|three|"
    r"following|new|more|small|little|quick|short|simple|modest|second|revised|formal|next|first|real|actual|final) )*)"
    rf"(?P<noun>{PROPOSAL})(?![\w-]| \d| that (?!reads))"
    r"|(?:propose|submit)(?= ?[:{\"]|,? (?:en)?titled)|(?:propose|submit) (?:the following|this|as follows)"
    r"(?: (?:(?:new )?rule(?:[-\s]change)?|change|amendment)s?)?(?= ?[:.,{(]|\n))"
)
_HEADING = Phrase(
    rf"(?:(?:new|my|a|another|formal|first|second|third|submitting|the following) )*"
    rf"(?:{PROPOSAL}(?: submission| is(?: this| as follows)?(?=:)| [a-c]\b)?[*_]*"
    rf"(?: ?\((?:ai|by)[^()]{{0,30}}\))?(?: ?:[*_]*|\s{DASH}+\s|(?=,? (?:\(?\"|(?:en)?titled))"
    rf"|(?=\n ?(?:\{{|title:|(?:amend|repeal|enact|transmute) ))))"
)
_PROTO = Phrase(
    rf"(?:(?:rough|first|a|my) )*(?:(?:proto|draft)(?:[-\s]?{PROPOSAL})?"
    rf"|{PROPOSAL} \(?(?:draft|idea|proto)\)?)(?: \w+)? ?(?::|\s{DASH})"
)
_SUGGESTION = Phrase(
    r"(?:propose|move(?=,? (?:that|to)\b)),? (?!an? (?!new|rule|amend|change)"
    r"|that .{0,30} (?:is|are|was|means) (?!hereby|amended|repealed))(?:that |to )?"
)
_NAMING = Phrase(
    r"[,\s]*+\(?(?:which (?:is|i) )?"
    + either("(?:en)?titled?, call(?:ed)?(?: it)?, named, (?:with|under) (?:the )?(?:title|name)(?: of)?")
    + ":? ?"
)
_FILLER = Phrase(
    r"(?:[,)]|[^\S\n]|\n(?![A-Z\n\0])|\((?:ai|adoption|co-?author)[^()]{0,60}\)|ai ?= ?[\d.]+|"
    + either("""
        (?:and|with) (?:the )?(?:following |this )?text, (?:which|that) reads, reading, as follows, below,
        to the speaker, for (?:distribution|(?:\\w+ )?consideration|a vote),
        (?:with|in|for) the next (?:batch|distribution)
    """)
    + ")*"
)
_BARE_TITLE = Phrase(
    r"[^\n:{(]{1,80}?(?=[.,]?\n|:|\s?[{(]|,? (?:with (?:the )?(?:following )?text|as follows|which reads))"
)
_TO_COLON = Phrase(r"(?:[^\n:.{\0]|\n(?!\n)){0,300}+")
_FIELD = Phrase(
    r" ?(?:[*_\#]*(?:title|name)[*_]* ?:[*_]*[^\S\n]*(?P<title>[^\n{]*)|__(?P<underlined>[^\n_]+)__"
    r"|(?:(?:co-?)?authors?(?:\(s\))?|ai|adoption index|proposer) ?:[^\n]*|(?:(?:its|the) )?(?:text|body)"
    r"(?: is| follows| reads)?(?: as follows)? ?:|(?:it reads|here it is) ?:)"
)
_TITLE_ABOVE = Phrase(
    r" ?([^\n.:,{]{2,60})\n(?:[^\S\n]*+[-=~]{3,}(?=\n)|(?=\n ?(?:amend|repeal|enact|transmute|create)\b))"
)
_TITLE_AFTER = Phrase(r' ?(?:(?:its|the) (?:title|name) is|(?:i )?call it|it is (?:called|titled)):? "([^"]{1,80})"')
_ITEM = Phrase(rf" ?(?:(?:{PROPOSAL} )?(?:\d|[a-c])[.):]\s|{PROPOSAL}: ?)?")
_RULE_NUMBER = Phrase(r"\brules? \d")
_GAME_WORD = Phrase(r"\b" + either("rules?, players?, points?, cycles?, quorum, speaker, judge, yaks?, tiles?"))


def read_proposal(clause: Clause, scene: Scene) -> list[Announcement] | None:
    text = scene.page.text
    if opener := _OPENER.match(text, clause.start) or _progressive(clause, text):
        plural = (opener["noun"] or "").lower().endswith("s")
        labelled = bool(opener["noun"] and clause.verb) or clause.words.lower().startswith(("please", "submitting"))
        return _introduced(clause, scene, opener.end(), plural, labelled)
    if suggestion := _SUGGESTION.match(text, clause.start):
        asked = "propos" in scene.subject.topic.lower() and not scene.subject.reply and _GAME_WORD.search(clause.words)
        if not (asked or CHANGE.search(clause.words[:200])) or "record" in scene.muted:
            return []
        span = undelimited(scene, suggestion.end())
        scene.end = span.after
        return [_deed(clause, None, scene.page.verbatim(span.start, span.end))]
    if not clause.verb and (heading := _HEADING.match(text, clause.start)):
        return _headed(clause, scene, heading.end())
    return None


def _progressive(clause: Clause, text: str) -> re.Match[str] | None:
    return _SUBMITTING.match(text, clause.start) if clause.verb else None


_SUBMITTING = Phrase(
    rf"(?:submitting|proposing) (?:the following|this|an?)(?: new)?(?: (?P<noun>{PROPOSAL}))?(?= ?[:.,]"
    rf"| (?:en)?titled| called)"
)


def skip_proto(start: int, scene: Scene) -> bool:
    """Passes over a draft that a heading such as "Proto:" introduces."""
    if heading := _PROTO.match(scene.page.text, start):
        _, at = _title_line(scene, heading.end())
        _body(scene, at, None)
    return bool(heading)


def _introduced(clause: Clause, scene: Scene, at: int, plural: bool, labelled: bool) -> list[Announcement]:
    page, sentence_end = scene.page, scene.end
    title, at = _title_in_opener(scene, at)
    begun = is_opening(page, page.next_word(at)) or _FIELD.match(page.text, at) or page.text.startswith('"', at)
    stop = at if begun else _TO_COLON.skip(page.text, at)
    doubt = None
    if not title and (naming := _NAMING.search(page.text, at, stop)):
        title = _title_in_opener(scene, naming.start())[0]
    if page.text[stop : stop + 1] in (":", ".", "{") or stop == sentence_end:
        doubt, at = doubt_after(single_spaced(page.text[at:stop])), stop
    if page.text.startswith(":", at):
        at += 1
        if not title and not plural and page.text[at : page.line_end(at)].strip():
            title, at = _title_line(scene, at)
    elif not page.text.startswith(("{", '"'), at):
        at += page.text.startswith(".", at)
        pointing = any(word in clause.words.lower() for word in ("following", "this", "below", "these"))
        if (document := _document_ahead(scene, at, pointing or bool(title))) is not None:
            at = document
        elif scene.block and labelled:
            return [_deed(clause, *_titled(scene, Span(*scene.block, 0), title))]
        elif not (pointing and labelled) or page.text.startswith("\0", page.next_word(at)) or "above" in clause.words:
            bare = clause.verb and (
                pointing or title or clause.words.lower().endswith("proposal") or clause.verb == "submit"
            )
            return [_deed(clause, title, "", doubts.NO_TEXT)] if labelled and bare else []
    found: list[Announcement] = []
    while True:
        if plural:
            title, at = _title_line(scene, _ITEM.skip(page.text, at))
        marked = is_opening(page, page.next_word(at))
        title, body, fault = _body(scene, at, title)
        if not (
            labelled
            or CHANGE.search(body, 0, 2000)
            or (marked and clause.verb)
            or (clause.verb == "propose" and _GAME_WORD.search(body, 0, 2000))
        ):
            scene.end = sentence_end
            return found
        # On any list, people "make the following proposal" that everyone calm down.
        formal = marked or title or clause.verb in ("submit", "create") or "prop" in scene.subject.topic.lower()
        if not (formal or CHANGE.search(body, 0, 2000) or _GAME_WORD.search(body, 0, 2000)):
            doubt = doubt or doubts.UNLABELLED
        found.append(_deed(clause, title, body, doubt or fault))
        at = scene.end
        if not plural or fault or len(found) > 50 or not _another(scene, at):
            return found


def _another(scene: Scene, at: int) -> bool:
    page = scene.page
    item = _ITEM.skip(page.text, at)
    after_title = page.next_word(_title_line(scene, item)[1])
    numbered = item > page.next_word(at)
    return is_opening(page, after_title) or numbered or bool(_FIELD.match(page.text, at))


def _headed(clause: Clause, scene: Scene, at: int) -> list[Announcement]:
    """With no verb, the text must bear the heading out: other lists have their "Proposal:" too."""
    sentence_end = scene.end
    title, start = (None, at) if scene.page.text[at - 1] in ":*_ " else _title_in_opener(scene, at)
    title, start = (title, start + scene.page.text.startswith(":", start)) if title else _title_line(scene, at)
    marked = scene.page.text.startswith("{", scene.page.next_word(start))
    ruled = is_opening(scene.page, scene.page.next_word(start))
    title, body, fault = _body(scene, start, title)
    named = "prop" in scene.subject.topic.lower() and not scene.subject.reply
    borne_out = (
        CHANGE.search(body, 0, 2000) or marked or ((ruled or (title and named)) and _GAME_WORD.search(body, 0, 2000))
    )
    if borne_out and not body.endswith("?"):
        return [_deed(clause, title, body, fault)]
    if title and body and (named or _GAME_WORD.search(body, 0, 2000)):
        return [_deed(clause, title, body, doubts.UNLABELLED)]
    scene.end = sentence_end
    return []


def _title_in_opener(scene: Scene, at: int) -> tuple[str | None, int]:
    text = scene.page.text
    at = _FILLER.skip(text, at)
    naming = None if _FIELD.match(text, at) and "\n" in text[at - 1 : at + 1] else _NAMING.match(text, at)
    start = naming.end() if naming else at + text.startswith('("', at)
    if (naming or text.startswith(('"', "'"), start)) and (span := delimited(scene.page, start)):
        title = single_spaced(text[span.start : span.end])
        if naming or not (
            (title.endswith(".") and (INSTRUCTION.match(title) or _RULE_NUMBER.search(title))) or len(title) > 80
        ):
            return title.rstrip(",."), _FILLER.skip(text, span.after)
    if naming and (bare := _BARE_TITLE.match(text, start)):
        return bare[0].strip("*_ "), _FILLER.skip(text, bare.end())
    return None, at


def _document_ahead(scene: Scene, at: int, pointing: bool) -> int | None:
    """Where the text begins, if it follows the opening sentence or the rest of its paragraph."""
    page = scene.page
    for place in (at, page.line_end(at), page.paragraph_end(at)):
        word = page.next_word(place)
        if is_opening(page, word) or _FIELD.match(page.text, word) or (pointing and INSTRUCTION.match(page.text, word)):
            return word
    return None


def _title_line(scene: Scene, at: int) -> tuple[str | None, int]:
    """The rest of the line, if it is a title and not the start of the text."""
    page = scene.page
    end = page.line_end(at)
    if (brace := page.text.find("{", at, end)) >= 0:
        end = brace
    line, following = page.text[at:end].strip(), page.next_word(end)
    title = line.rstrip(":").strip("\"'*_ ")
    if (
        not title
        or len(title) > 80
        or following == len(page.text)
        or _FIELD.match(page.text, at)
        or is_opening(page, page.next_word(at))
    ):
        return None, at
    instruction = INSTRUCTION.match(title) and (_RULE_NUMBER.search(title) or line.endswith(":") or ":" in title)
    if is_opening(page, following) or _FIELD.match(page.text, following):
        return (
            (None, at)
            if instruction and (line.endswith(":") or title.split()[-1] in ("read", "reading", "replacing"))
            else (title, end)
        )
    wraps = title.split()[-1] in CONNECTIVES or page.text[following].islower()
    if INSTRUCTION.match(page.text, following) and not (instruction and title.endswith(".")) and not wraps:
        return title, end
    return (None, at) if instruction or wraps or title[-1] in ".,;" or line[-1] == ":" else (title, end)


def _fields(scene: Scene, at: int, end: int, title: str | None) -> tuple[str | None, int]:
    while found := _FIELD.match(scene.page.text, at, end):
        title, at = (found["title"] or found["underlined"] or "").strip("\"'*_ ") or title, found.end()
    return title, at


def _body(scene: Scene, at: int, title: str | None) -> tuple[str | None, str, str | None]:
    """The title, the text and any fault. Reading goes on after the text."""
    page = scene.page
    title, at = _fields(scene, at, len(page.text), title)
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
        span = undelimited(scene, page.next_word(page.line_end(start)) if is_opening(page, start) else start)
        if span.start == span.end:
            return title, "", doubts.NO_TEXT
    scene.end = span.after
    doubt = doubt_after(page.text[span.after : page.line_end(span.after)][:200].partition(". ")[0])
    if not title and (naming := _TITLE_AFTER.match(page.text, span.after)):
        title = naming[1].rstrip(".,")
    return *_titled(scene, span, title), doubt


def _titled(scene: Scene, span: Span, title: str | None) -> tuple[str | None, str]:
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


def _deed(clause: Clause, title: str | None, text: str, doubt: str | None = None) -> Deed:
    words = f'I submit the proposal "{title}"' if title else clause.text
    return Deed("propose", {"title": title, "text": text}, text=words, doubt=doubt)
