"""Calls for judgement, and their statements."""

from nomicbot.meaning.messages.stored import Announcement, Deed
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import doubt_after
from nomicbot.readers.messages.documents import delimited, is_sign_off
from nomicbot.readers.messages.mood import Clause
from nomicbot.readers.messages.patterns import Phrase, either, single_spaced
from nomicbot.readers.messages.references import BOUNDARY
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.sentences import sentence_at
from nomicbot.readers.messages.vocabulary import DASH, JUDGEMENT

VERBS = "call invoke cfj request submit initiate file raise make issue ask seek open put lodge bring demand refer"
KEYWORDS = "cfj cfjs judgement judgment"

_A_CALL = rf"(?:cfjs?\b|(?:calls?|requests?) for {JUDGEMENT})"
_ON_STATEMENT = r'(?= on (?:the (?:following|statement)|this statement|"))'
_CALL = Phrase(
    rf"(?:(?:(?:call(?:ing)?|ask) for|invok(?:e|ing)|request(?:ing)?|seek|call|demand) (?:an? )?(?:formal )?"
    rf"(?:{JUDGEMENT}(?! (?:to )?be\b| and (?!i\b))|cfj\b|(?:ruling|rule \d+){_ON_STATEMENT})|cfj\b"
    rf"|(?:{VERBS.replace(' ', '|')}|calling) (?:(?:an?|the|following|this|these|two|three|linked"
    rf"|another|new|inquiry|quick|second|formal|pair of) )*(?:{_A_CALL}|case{_ON_STATEMENT})"
    rf"|(?:submit|put|refer) (?:(?:the|following|this|these|two|an?) )*(?:statements? )?"
    rf"(?:(?:to the speaker )?(?:up )?(?:for|to) {JUDGEMENT}|(?=\"[^\"]{{1,500}}\" (?:for|to) {JUDGEMENT}))"
    r"|please judge(?= (?:the following|this statement|the statement)))"
)
_CALL_HEADING = Phrase(
    rf"(?:(?:new|another|second|an?|my|quick|time for|here's|here is) )*"
    rf"(?:{_A_CALL}(?: [1-3ab](?=:))?|statement for {JUDGEMENT}|(?:invoking|calling for|requesting) {JUDGEMENT}"
    r"|calling a cfj"
    rf"|i(?:'d| would) like (?:an? )?{JUDGEMENT})"
    r"(?: on(?: the (?:following )?statement| the following| this(?: statement)?)?)?"
    rf"(?= ?:| [\"{{]| {DASH}+ (?!call for)|[^\S\n]*[-=]*(?:\n[^\n]{{0,60}}){{0,4}}\n ?statement:"
    r"|\n\n[^\n]+(?:\n[^\n]+){0,3}\n\narguments?:)"
)
_BEFORE_STATEMENT = Phrase(
    r"(?:[\s,]|\([^()]{0,60}\)|"
    + either("""
        on, upon, of, regarding, about, as to, with, concerning, the truth, to wit, namely,
        (?:the|this|these|each)(?: (?:following|two|three))*(?: statements?| claim| assertion| sentence)?,
        statements?, (?:(?:set out|given|quoted|shown) )?below, as follows, that follows,
        (?:under|per|pursuant to) rule \\d+, as (?:\\w+ ){1,4}\\w+(?=,\\son\\b), barring \\w+, to the speaker
    """)
    + rf")*(?P<mark>[:.]|{DASH}{{1,2}}\s|that\b)? ?(?P<field>statement: ?)?"
)
_TO_COLON = Phrase(r"(?<!\n\n)(?-i:[a-z])[^.:\"{\0]{1,120}:")
_POINTING_ON = Phrase(r"(?<!\n\n)[^.:\"{\0]{0,40}\b(?:arguments?|reason\w+|evidence)\b[^.\0]{0,40}\.(?=\n\n)")
_STATEMENT_FIELD = Phrase(r"\bstatement(?:(?: is| reads)?(?: this| as follows)? ?: ?| is (?=\"))")
_EARLIER_STATEMENT = Phrase(r'(?m)^statement: ?(?![\s\S]*\bstatement:)|^[^\S\n]*(?="[^"]+"\n\n[^\n"]*\Z)')
_NUMBERED_PAIR = Phrase(r"cfj 1: (?!true|false)[\s\S]*?\ncfj 2: (?!true|false)")
_JUDGE_FIELD = Phrase(rf"\n[^\S\n]*(?:judge|{JUDGEMENT}) ?:")
_STATEMENT_END = Phrase(
    r"\s(?:(?:caller's |my )?(?:arguments?|evidence|reasons?|reasoning|rationale|context) ?:|\d[.)]\s(?<=\n\d..))|\n-"
)
_NEXT_STATEMENT = Phrase(
    r"[\s,.]*+(?:and (?:also )?(?:on )?(?:the statement )?)?(?P<item>(?:\d[.)]|[-*]|\(?[a-c]\))\s)?"
)


def read_call(clause: Clause, scene: Progress) -> list[Announcement] | None:
    call = _CALL.match(scene.page.text, clause.start)
    return _statements(clause, scene, call.end()) if call else None


def read_heading(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """A call with no verb, such as "CFJ: ...", unless it is the record of an old one."""
    text = scene.page.text
    if not (call := _CALL_HEADING.match(text, clause.start)):
        return None
    if call[0][-1].isdigit() and not _NUMBERED_PAIR.search(text, max(clause.start - 600, 0), clause.start + 600):
        return None
    return [] if _JUDGE_FIELD.search(text, call.end(), call.end() + 600) else _statements(clause, scene, call.end())


def _statements(clause: Clause, scene: Progress, start: int) -> list[Announcement]:
    page = scene.page
    text = page.text
    before = _BEFORE_STATEMENT.match(text, start)
    assert before
    at, mark = before.end(), before["mark"] or ""
    pointed = (
        mark not in ("", ".")
        or before["field"]
        or any(word in before[0] for word in ("following", "below"))
        or (not mark and "\n\n" in before[0])
    )
    if pointed and mark in ("", ".") and (aside := (_POINTING_ON if mark else _TO_COLON).match(text, at)):
        at = page.next_word(aside.end()) if not doubt_after(f" {single_spaced(aside[0])}") else len(text)
    elif (
        not mark
        and (field := _STATEMENT_FIELD.search(text, at, at + 300))
        and not page.margin(field.start()).strip()
        and text[at] not in '"{'
    ):
        at = field.end()
    elif not pointed and text[at : at + 1] not in ('"', "{", "'"):
        if field := _STATEMENT_FIELD.search(text, at, at + 100):
            at = field.end()
        elif earlier := _EARLIER_STATEMENT.search(text, max(clause.start - 600, 0), clause.start):
            end, (statement, doubt) = scene.end, _statement(scene, earlier.end())
            scene.end = end
            return [Deed("invoke", {"statement": statement}, text=clause.text, doubt=doubt)]
        elif (colon := text.find(":", at, scene.end)) >= 0 and not doubt_after(f" {single_spaced(text[at:colon])}"):
            at = page.next_word(colon + 1)
        else:
            return [Deed("invoke", text=clause.text, doubt=doubts.NO_STATEMENT)] if clause.verb else []
    plural = any(word in text[clause.start : at].lower() for word in ("statements", "cfjs", "calls"))
    heading = mark == ":" and not page.margin(clause.start).strip() and text[at : at + 1].isupper()
    found: list[Announcement] = []
    while len(found) < 20:
        statement, doubt = _statement(scene, _NEXT_STATEMENT.skip(text, at) if plural else at)
        if not clause.verb and (doubt == doubts.NO_STATEMENT or (statement.endswith("?") and not heading)):
            break
        if not (clause.verb or mark) and statement.startswith('"'):
            break  # As in: A CFJ on "..." would be a waste of time.
        doubt = doubt or (doubts.NO_STATEMENT if statement.endswith("?") and text[at] not in '"{' else None)
        found.append(Deed("invoke", {"statement": statement}, text=clause.text, doubt=doubt))
        following = _NEXT_STATEMENT.match(text, at := scene.end)
        plural = plural or bool(following and "and" in following[0] and text.startswith(('"', "{"), following.end()))
        if not (plural and following and (following["item"] or text.startswith(('"', "{"), following.end()))):
            break
    return found


def _statement(scene: Progress, at: int) -> tuple[str, str | None]:
    page = scene.page
    if at >= len(page.text) or page.text[at] == "\0":
        return "", doubts.NO_STATEMENT
    span = delimited(page, at)
    tail = page.text[span.after : sentence_at(page, span.after - 1).end] if span and span.after - span.end > 1 else ""
    if span and not tail:
        tail = page.text[span.after : page.line_end(span.after)].partition(". ")[0]
    if span and (BOUNDARY.match(tail.rstrip()) or page.text[span.end - 1] in ".\n" or page.text[at] == "{"):
        scene.end = span.after
        statement = single_spaced(page.verbatim(span.start, span.end))
        ended = statement.endswith(".") and tail.lstrip()[:1].isupper()
        return statement, (
            None if ended else doubt_after(single_spaced(tail[:300]))
        ) if statement else doubts.NO_STATEMENT
    end = sentence_at(page, at).end
    if page.text.endswith(":", 0, end) and page.is_wrapped(end):
        end = sentence_at(page, page.next_word(end)).end
    if not page.margin(at).strip() and page.indent(at):
        end = min(page.indented_end(at, 0), page.paragraph_end(at))
    if stop := _STATEMENT_END.search(page.text, at, end):
        end = stop.start()
    statement = single_spaced(page.verbatim(at, end))
    if " " not in statement or is_sign_off(statement, scene):
        return "", doubts.NO_STATEMENT
    scene.end = end
    return statement, None
