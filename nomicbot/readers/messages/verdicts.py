"""Judgements."""

from typing import NamedTuple

from nomicbot.meaning.messages.stored import Announcement, Verdict
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.conditions import ANY_CONDITION, doubt_after
from nomicbot.readers.messages.mood import Clause
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.quotes import Quote
from nomicbot.readers.messages.references import BOUNDARY
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import ADVERB, CASE, DASH, HEDGE, JUDGEMENT, LEAD_IN, NUMBER_SIGN

_FINDING = "judge find rule declare hold deem pronounce adjudge conclude decide determine"
_GIVING = "return enter deliver render assign give issue submit pass hand reach record"
VERBS = f"{_FINDING} {_GIVING} dismiss recuse decline"
KEYWORDS = """
    true false undecided dismiss dismissed judgement judgment judged verdict ruling decision undecidable irrelevant
    undetermined paradoxical insufficient
"""

_FOREIGN = "undecidable|undetermined|irrelevant|paradoxical|insufficient|unknown"
_VERDICT = rf"[*_\"']*(?P<verdict>true|false|undecided|dismiss(?:ed|al)?|(?P<foreign>{_FOREIGN}))\b[*_\"']*"
_CASE_NUMBER = rf"{CASE} ?(?:{NUMBER_SIGN} ?)?(\d{{1,9}})\b"
_THE_CASE = (
    rf"(?:(?:(?:the|this|that|my|\w+'s) (?:\w+'s |above |present |quoted )?"
    rf"(?:statement|{CASE}|call|claim|matter|question|one)\b(?: \d{{1,9}}\b)?"
    rf"|{_CASE_NUMBER}|\d{{1,9}}\b|this\b|it\b|that\b)"
    rf"(?: (?:in|of) (?:{_CASE_NUMBER}|this case|question)| above| before me)?"
    rf"(?:,? (?:\"[^\"]*\"|\([^()]*\)|that [^,;]{{1,150}}?(?= to be| (?-i:[A-Z]{{4}}))),?)?|\"[^\"]*\")"
)
_LINK = rf"(?:[\s:,=]|{DASH}|\.\.\.|(?:to be|as follows|as|is|entered|must be|with (?:some )?\w+(?=,))\b|{ADVERB})*"
_JUDGING = Phrase(
    rf"(?:(?:{_FINDING.replace(' ', '|')}|judging)(?: that(?= \w+ \w+ | \"))?(?: (?:on |in )?(?P<object>{_THE_CASE}))?"
    rf"|(?:(?:{_GIVING.replace(' ', '|')})(?: down)?(?: {_THE_CASE})?(?: an?| the| my)?(?: following)? "
    rf"|(?:(?:here is|it is|my|the|final|official|formal|judge's) )*)"
    rf"(?P<noun>{JUDGEMENT}|verdict|ruling|decision|(?:answer|finding)(?=(?: is|:) (?-i:[A-Z]{{4}})))"
    rf"(?:,? (?:(?:on|in|of|for) )?{_THE_CASE}| \({_CASE_NUMBER}\))?(?: of)?(?:(?: is)? that {_THE_CASE})?"
    rf"|(?:return|enter|assign)(?= (?-i:[A-Z]{{4}}))"
    rf"|(?P<row>{_CASE_NUMBER}|case(?= dismissed)|judged|(?:the|this) (?:court|judge) (?:finds|rules|judges)"
    rf"(?: {_THE_CASE})?|{_THE_CASE} is(?: \w+)? (?:judged|(?=dismissed)))(?: is(?: \w+)? judged)?){_LINK}{_VERDICT}"
)
_IMPERATIVE = Phrase(rf"(?:{_FINDING.replace(' ', '|')}|{_GIVING.replace(' ', '|')})\b")
_DISMISSING = Phrase(rf"dismiss(?: (?P<object>{_THE_CASE}))?")
_LONE = Phrase(_VERDICT)
_AFTER_LONE = Phrase(rf"$|[,;] \w| (?:\(|{DASH}|(?:because|since|as|for|on|in|it is)\b)")
_CONCLUSION = Phrase(
    rf"(?:^|(?:[,;:]|\s{DASH}+) )(?:{LEAD_IN},? )*"
    rf"(?:(?:(?:it follows that|which makes|that makes) )?{_THE_CASE}(?:'s)?{_LINK}|(?:so|hence|therefore|thus)\W+)"
    rf"(?=[*_]*(?-i:[A-Z]{{4}})){_VERDICT}(?:,? and (?:i so (?:judge|rule|find)|so i judge|i judge "
    r"(?:it so|accordingly)))?$"
)
_REPORTED = Phrase(r"\b" + either("argues?, says?, claims?, thinks?, view, reading, according, sight, glance, then"))
_SHOUTED = Phrase(r"\b(?-i:TRUE|FALSE|UNDECIDED|DISMISSED)\b")
_NAMED_CASE = Phrase(rf"\b{_CASE_NUMBER}|^judge (\d{{1,9}})\b")
_ON_CASE = Phrase(rf" (?:on|in|for|to) {_THE_CASE}")
_OTHER_VERDICT = Phrase(r"(?:,? (?:or|and) |/)(?:true|false|undecided|dismissed)\b")
_OTHER_SENSE = Phrase(r" (?:that\b|of\b|(?:and|or) (?!i\b|so\b|true|false)\w+(?:$|[,;]))")
_OF_A_CASE = Phrase(rf"\b(?:speaker|statement|{CASE}|verdict|{JUDGEMENT}|invok\w+|true or false)\b")
_AS_JUDGE = Phrase(rf"\bas (?:the |your )?judge\b|\b{_CASE_NUMBER},")
_AS_SAID = Phrase(r"judge(?: (?:it )?(?:so|accordingly|thus|as such))?$")
_NO_VERDICT = Phrase(r"(?:judge|rule|find) (?:in favou?r of|for the (?:caller|invoker))|recuse\b|decline to judge")


class _Finding(NamedTuple):
    verdict: str
    end: int
    sure: bool
    """It could be nothing but a judgement, whoever wrote it."""


def read_judgement(clause: Clause, scene: Progress) -> list[Announcement] | None:
    words = clause.words
    if _AS_SAID.match(words):
        said = clause.lead.removesuffix("and").strip(", ") or "".join(scene.talk[-1:]).rstrip(".")
        if len(shouted := _SHOUTED.compiled.findall(said)) == 1 and said.endswith(f" is {shouted[0]}"):
            words = f"judge {shouted[0]}"
    finding = _stated(words, clause) or (None if clause.verb else _implied(words, clause, scene))
    if not finding:
        return _unread(clause)
    tail = words[_ON_CASE.skip(words, finding.end) :]
    if words.endswith("?") or not (finding.sure or BOUNDARY.match(tail)):
        return None
    if not _is_judging(finding, clause, tail, scene):
        return None
    verdict = finding.verdict.upper()
    verdict = "DISMISSED" if verdict.startswith("DISMISS") else verdict
    doubt = doubts.NO_VERDICT if not _SHOUTED.match(verdict) or _OTHER_VERDICT.match(tail) else doubt_after(tail)
    named = _NAMED_CASE.search(words[: len(words) - len(tail)]) or _NAMED_CASE.search(clause.lead)
    around = (not finding.sure and scene.case) or (scene.above and scene.above.case) or scene.subject.case
    case = int(named[1] or named[2]) if named else around
    return [Verdict(verdict, case, text=clause.text, doubt=doubt, tentative=not finding.sure)]


def _is_judging(finding: _Finding, clause: Clause, tail: str, scene: Progress) -> bool:
    """Programs return TRUE too, and people find claims false."""
    offhand = clause.lead and not (clause.verb or scene.subject.case)
    if not finding.verdict.isupper() and (offhand or _OTHER_SENSE.match(tail)):
        return False
    formal = clause.verb == "judge" or _NAMED_CASE.search(clause.words) or (clause.verb and _names_case(clause.words))
    closing = finding.verdict.isupper() and (clause.verb == "rule" or not scene.subject.reply) and scene.is_last()
    return bool(formal or closing or scene.subject.case or scene.is_about_game())


def _stated(words: str, clause: Clause) -> _Finding | None:
    if clause.verb == "dismiss" and (found := _DISMISSING.match(words)):
        sure = _names_case(found["object"])
        bare = not words[found.end() :].strip() or words[found.end()] == ","
        return _Finding("DISMISSED", found.end(), sure) if sure or (bare and "claim" not in words) else None
    if not (found := _JUDGING.match(words)) or (not clause.verb and _IMPERATIVE.match(words)):
        return None
    # "I find that true" is everyday English, and a heading may be anyone's opinion or record.
    formal = bool(found["noun"]) or found["verdict"].isupper()
    sure = clause.verb == "judge" or (formal and clause.verb not in ("", "find", "conclude", "decide", "determine"))
    if clause.verb == "conclude" and not found["verdict"].isupper():
        return None
    if (
        formal
        or sure
        or found["row"]
        or _names_case(found["object"])
        or clause.verb == "rule"
        or _AS_JUDGE.search(clause.lead)
    ):
        return _Finding(found["verdict"], found.end(), sure)
    return None


def _implied(words: str, clause: Clause, scene: Progress) -> _Finding | None:
    """A lone "TRUE", or an argument that ends "so the statement is TRUE"."""
    if found := _LONE.match(words):
        answers_notice = scene.above and scene.above.case and not scene.spoke and found.end() == len(words)
        if not (found["verdict"].isupper() or answers_notice) or not _AFTER_LONE.match(words, found.end()):
            return None
        if scene.page.text.startswith(";\n", clause.start + found.end()):
            return None  # A line of C.
        answers_talk = scene.above and not (scene.spoke or scene.above.case or _asks_for_verdict(scene.above, scene))
        if answers_talk and not _ON_CASE.match(words, found.end()):
            return None
    else:
        about_case = scene.subject.case or (scene.above and scene.above.case) or "judg" in scene.subject.topic.lower()
        if not (about_case and len(words) < 400 and (found := _CONCLUSION.search(words)) and scene.is_last()):
            return None
        before = f"{scene.page.margin(clause.start)} {words[: found.start()]}"
        if HEDGE.search(before) or _REPORTED.search(before) or ANY_CONDITION.search(before):
            return None
    return _Finding(found["verdict"], found.end(), sure=False)


def _asks_for_verdict(quote: Quote, scene: Progress) -> bool:
    said = " ".join([quote.attribution, *(line.text for line in quote.lines[-20:])])
    return bool(scene.subject.case and (_OF_A_CASE.search(said) or said.rstrip().endswith('"')))


def _unread(clause: Clause) -> list[Announcement] | None:
    words = clause.words
    named = _NAMED_CASE.search(words) or words[6:].isupper() or _SHOUTED.search(words) or _AS_SAID.match(words)
    if clause.verb == "judge" and named and not words.endswith(":"):
        return [Verdict("", text=clause.text, doubt=doubts.NO_VERDICT)]
    if clause.verb and _NO_VERDICT.match(words):
        return [Verdict("", text=clause.text, doubt=doubts.NO_VERDICT, tentative=True)]
    return None


def _names_case(words: str | None) -> bool:
    return any(word in (words or "").lower() for word in ("statement", "case", "cfj"))
