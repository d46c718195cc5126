"""Calls for judgement, and judgements."""

from nomicbot.reading.announcements import doubts
from nomicbot.reading.announcements.conditions import doubt_after
from nomicbot.reading.announcements.documents import delimited, is_sign_off
from nomicbot.reading.announcements.mood import Clause
from nomicbot.reading.announcements.patterns import Phrase, either, single_spaced
from nomicbot.reading.announcements.references import BOUNDARY
from nomicbot.reading.announcements.scene import Scene
from nomicbot.reading.announcements.sentences import sentence_at
from nomicbot.reading.announcements.unbound import Announcement, Deed, Verdict
from nomicbot.reading.announcements.vocabulary import CASE, DASH, JUDGEMENT, NUMBER_SIGN

CALLING_VERBS = "call invoke cfj request submit initiate file raise make issue ask seek"
JUDGING_VERBS = (
    "judge find rule dismiss return enter deliver render assign give issue declare hold deem pronounce adjudge submit"
)

_A_CALL = rf"(?:cfjs?\b|calls? for {JUDGEMENT})"
_CALL = Phrase(
    rf"(?:(?:call(?:ing)?|ask) for (?:an? )?(?:{JUDGEMENT}|cfj\b)|(?:invok(?:e|ing)|request|seek|call) "
    rf"(?:an? )?{JUDGEMENT}|cfj\b"
    rf"|(?:{CALLING_VERBS.replace(' ', '|')}|calling) (?:(?:an?|the|following|this|these|two|three|linked"
    rf"|another|new) )*{_A_CALL}"
    rf"|submit (?:(?:the|following|this|these|two|an?) )*(?:statements? )?(?:to the speaker )?for {JUDGEMENT}"
    r"|please judge(?= (?:the following|this statement|the statement)))"
)
_CALL_HEADING = Phrase(
    rf"(?:{_A_CALL}|statement for {JUDGEMENT}|invoking {JUDGEMENT})(?: on(?: the statement)?)?"
    rf"(?= ?:| \"|(?:\n[^\n]{{0,60}}){{0,4}}\n ?statement:)"
)
_BEFORE_STATEMENT = Phrase(
    r"(?:[\s,]|\([^()]{0,60}\)|"
    + either("""
        on, upon, of, regarding, about, as to, with,
        (?:the|this|these|each)(?: (?:following|two|three))*(?: statements?)?, statements?, below, as follows,
        (?:under|per|pursuant to) rule \\d+, barring \\w+, to the speaker
    """)
    + rf")*(?P<mark>[:.]|{DASH}{{1,2}}\s|that\b)? ?(?P<field>statement: ?)?"
)
_STATEMENT_FIELD = Phrase(r"\bstatement(?: is)? ?: ?")
_EARLIER_STATEMENT = Phrase(r"(?m)^statement: ?(?![\s\S]*\bstatement:)")
_JUDGE_FIELD = Phrase(rf"\n[^\S\n]*(?:judge|{JUDGEMENT}) ?:")
_STATEMENT_END = Phrase(
    r"\s(?:(?:caller's |my )?(?:arguments?|evidence|reasons?|reasoning|rationale|context) ?:|\d[.)]\s(?<=\n\d..))|\n-"
)
_NEXT_STATEMENT = Phrase(r"[\s,.]*+(?:and (?:on )?)?(?P<item>(?:\d[.)]|[-*]|\(?[a-c]\))\s)?")

_FOREIGN = "undecidable|undetermined|irrelevant|paradoxical|insufficient|unknown"
_VERDICT = rf"[*_\"']*(?P<verdict>true|false|undecided|dismiss(?:ed)?|(?P<foreign>{_FOREIGN}))\b[*_\"']*"
_CASE_NUMBER = rf"{CASE} ?(?:{NUMBER_SIGN} ?)?(\d{{1,9}})\b"
_THE_CASE = (
    rf"(?:(?:(?:the|this|that|\w+'s) (?:\w+'s |above )?(?:statement|case|cfj|claim|matter|one)\b"
    rf"|{_CASE_NUMBER}|\d{{1,9}}\b|this\b|it\b|that\b)"
    rf"(?: (?:in|of) (?:{_CASE_NUMBER}|this case|question))?(?:,? (?:\"[^\"]*\"|\([^()]*\)),?)?|\"[^\"]*\")"
)
_JUDGING = Phrase(
    rf"(?:(?:judge|find|rule|declare|hold|deem|pronounce|adjudge)(?: that(?= \w+ \w+ ))?"
    rf"(?: (?:on |in )?(?P<object>{_THE_CASE}))?"
    rf"|(?:(?:return|enter|deliver|render|assign|give|issue|submit) (?:an?|the|my)(?: following)? "
    rf"|(?:(?:my|the|final) )*)"
    rf"(?P<noun>{JUDGEMENT}|verdict|ruling|decision)(?: (?:on|in|of|for) {_THE_CASE})?(?: of)?(?: is that {_THE_CASE})?"
    rf"|(?P<row>{_CASE_NUMBER}|case(?= dismissed)|judged|(?:the|this) (?:court|judge) (?:finds|rules|judges)"
    rf"(?: {_THE_CASE})?"
    rf"|{_THE_CASE} is(?: \w+)? (?:judged|(?=dismissed)))(?: is judged)?)"
    rf"(?:[\s:,]|{DASH}|(?:to be|as follows|as|is|therefore|thus|hereby|trivially|clearly|simply)\b)*{_VERDICT}"
)
_DISMISSING = Phrase(rf"dismiss(?: (?P<object>{_THE_CASE}))?")
_LONE = Phrase(_VERDICT)
_AFTER_LONE = Phrase(rf"$|[,;]| (?:\(|{DASH}|(?:because|since|as|for|on|in|it is)\b)")
_SHOUTED = Phrase(r"\b(?-i:TRUE|FALSE|UNDECIDED|DISMISSED)\b")
_NAMED_CASE = Phrase(rf"\b{_CASE_NUMBER}|^judge (\d{{1,9}})\b")
_ON_CASE = Phrase(rf" (?:on|in|for|to) {_THE_CASE}")
_OTHER_VERDICT = Phrase(r",? (?:or|and) (?:true|false|undecided|dismissed)\b")


def read_call(clause: Clause, scene: Scene) -> list[Announcement] | None:
    page = scene.page
    text = page.text
    call = _CALL.match(text, clause.start) if clause.verb or clause.words[:1] in "Pp" else None
    if not (call := call or (None if clause.verb else _CALL_HEADING.match(text, clause.start))):
        return None
    if not clause.verb and _JUDGE_FIELD.search(text, call.end(), call.end() + 600):
        return []
    before = _BEFORE_STATEMENT.match(text, call.end())
    assert before
    at, mark = before.end(), before["mark"] or ""
    pointed = (
        mark not in ("", ".")
        or before["field"]
        or any(word in before[0] for word in ("following", "below"))
        or (not mark and "\n\n" in before[0])
    )
    if (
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
    found: list[Announcement] = []
    while len(found) < 20:
        statement, doubt = _statement(scene, _NEXT_STATEMENT.skip(text, at) if plural else at)
        if not clause.verb and (doubt == doubts.NO_STATEMENT or statement.endswith("?")):
            break
        doubt = doubt or (doubts.NO_STATEMENT if statement.endswith("?") and text[at] not in '"{' else None)
        found.append(Deed("invoke", {"statement": statement}, text=clause.text, doubt=doubt))
        following = _NEXT_STATEMENT.match(text, at := scene.end)
        if not (plural and following and (following["item"] or text.startswith(('"', "{"), following.end()))):
            break
    return found


def _statement(scene: Scene, at: int) -> tuple[str, str | None]:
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
    if not page.margin(at).strip() and page.indent(at):
        end = min(page.indented_end(at, 0), page.paragraph_end(at))
    if stop := _STATEMENT_END.search(page.text, at, end):
        end = stop.start()
    statement = single_spaced(page.verbatim(at, end))
    if " " not in statement or is_sign_off(statement, scene):
        return "", doubts.NO_STATEMENT
    scene.end = end
    return statement, None


def read_judgement(clause: Clause, scene: Scene) -> list[Announcement] | None:
    words = clause.words
    if words == "judge" and scene.talk and len(shouted := _SHOUTED.compiled.findall(scene.talk[-1])) == 1:
        words = f"judge {shouted[0]}" if scene.talk[-1].endswith(f" is {shouted[0]}.") else words  # "I so judge."
    if found := _JUDGING.match(words):
        verdict, foreign = found["verdict"], found["foreign"]
        # "I find that true" is everyday English, and a heading may be anyone's opinion or record.
        sure = clause.verb == "judge" or (
            bool(clause.verb) and bool(found["noun"] or verdict.isupper()) and clause.verb != "find"
        )
        if not (
            verdict.isupper()
            or sure
            or found["noun"]
            or found["row"]
            or _names_case(found["object"])
            or clause.verb == "rule"
        ):
            return None
    elif clause.verb == "dismiss" and (found := _DISMISSING.match(words)):
        verdict, foreign, sure = "DISMISSED", None, _names_case(found["object"])
        if not sure and words[found.end() :].strip() and not words[found.end() :].startswith(","):
            return None
    elif not clause.verb and (found := _LONE.match(words)):
        verdict, foreign, sure = found["verdict"], found["foreign"], False
        answers_notice = scene.above and scene.above.case and not scene.spoke and found.end() == len(words)
        if not (verdict.isupper() or answers_notice) or not _AFTER_LONE.match(words, found.end()):
            return None
        answers_talk = scene.above and not (scene.spoke or scene.above.case or scene.subject.case)
        if answers_talk and not _ON_CASE.match(words, found.end()):
            return None
    elif (
        clause.verb == "judge"
        and (_NAMED_CASE.search(words) or words[6:].isupper() or _SHOUTED.search(words) or words == "judge")
        and not words.endswith(":")
    ):
        return [Verdict("", text=clause.text, doubt=doubts.NO_VERDICT)]
    else:
        return None
    tail = words[_ON_CASE.skip(words, found.end()) :]
    if words.endswith("?") or (not sure and not BOUNDARY.match(tail)):
        return None
    doubt = doubts.NO_VERDICT if foreign or _OTHER_VERDICT.match(tail) else doubt_after(tail)
    named = _NAMED_CASE.search(words[: len(words) - len(tail)]) or _NAMED_CASE.search(clause.lead)
    case = (
        int(named[1] or named[2])
        if named
        else (not sure and scene.case) or (scene.above and scene.above.case) or scene.subject.case
    )
    verdict = "DISMISSED" if verdict.upper() == "DISMISS" else verdict.upper()
    return [Verdict(verdict, case, text=clause.text, doubt=doubt, tentative=not sure)]


def _names_case(words: str | None) -> bool:
    return any(word in (words or "").lower() for word in ("statement", "case", "cfj"))
