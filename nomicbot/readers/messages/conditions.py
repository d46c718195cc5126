"""Words around an announcement that make it conditional, put it off or take it back."""

from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.vocabulary import AFTERTHOUGHT, CONDITION, DASH, LATER, LEAD_IN, PROXY

JOINT = Phrase(rf"[,;:]|\s{DASH}+\s|--|[\u2013\u2014]|\.\.\.|\b(?:and|but|so|then|therefore)\b")
OPENING = Phrase(
    rf"(?:[\s*_)\]]|[(\[]\x01*[)\]]|\d+[.)]|{LEAD_IN}\.?)*+(?:(?P<phrase>"
    + either("""
        for, in, on, with, without, as, after, having, being, given, since, because, b/?c, cos, coz, cuz, under, per,
        pursuant, by, at, upon, from, despite, to, regarding, re, of course, that, this time, all, either way,
        whatever, though, although, while, before, against, following, using, out, like, just, thanks, once again,
        once more
    """)
    + rf"|{CONDITION}|{LATER}|(?:paying|spending|playing)\b).*)?"
)
_FRESH_START = Phrase(r";|\b(?:but|so(?! long)|therefore|anyway|however)\b")
_PRECONDITION = Phrase(rf"(?:^|[,:(]|\s{DASH}+|\b(?:and|but|only)\b) ?{CONDITION}")
_IDLE_CONDITION = Phrase(
    either("""
        if only(?: because| to| for), (?:if|assuming) nothing, if you (?:ask me|must know|please|insist|were wondering),
        if (?:anyone|anybody) (?:cares|asks|is (?:counting|wondering)|was wondering), if anything,
        if \\w+ly(?= ?(?:\\W|$)), when all is said,
        in case (?:i forget|(?:it|that) (?:was|is)n't (?:clear|obvious)|
        (?:anyone|anybody|you) (?:\\w+ )?(?:wonder|miss|care)\\w*),
        if (?:that's|it's|that is|it is) (?:ok|okay|all ?right|not too late), if i may, if you'll have me,
        (?<=obliged\\s)if you, (?<=grateful\\s)if you,
        if you(?: don't mind|'d be so kind| would| could)(?= ?(?:\\W|$)),
        (?:if|when|once) (?:this|it) (?:passes|fails|is adopted|goes through),? (?!and|or)\\w+ \\w+
    """)
)
_ELSEWHEN = Phrase(rf"\b(?:(?P<later>{LATER})|{PROXY})")
_PROVISIONAL = Phrase(r"\b(?:provisionally|tentatively|unofficially|informally|off the record)\W*$")
_FOR_ANOTHER = Phrase(r" ?for (?:him|her|em)\b")
_LATE_CONDITION = Phrase(
    rf"(?P<mark>^|[,;:(\[.]|{DASH}) ?(?:(?:but|and|though|only|just|strictly|that is|at least),? )*{CONDITION}"
)
ANY_CONDITION = Phrase(rf"(?<!even\s)(?<!\bas\s)(?<!\bfor\s)(?<!\bat\s)(?<!thing\s)\b{CONDITION}")
_REASON = Phrase(
    rf"[,;:(\[]|\s{DASH}|\b(?:because|since|as(?! (?:long|soon|of|an?)\b)|which|though|although|so that"
    rf"|before|while|whether|no matter|regardless|hoping|(?:and|but) {AFTERTHOUGHT})\b"
)
_OWN_CONSEQUENCE = Phrase(
    r"[^,]+, (?:then )?(?:i|we|you|it|they|he|she|there|nobody|everyone|the)\b(?!.*(?-i:FOR|AGAINST))"
)
_IN_JEST = Phrase(
    r"\b"
    + either("""
        (?:just|only) (?:kidding|joking), j/?k, not really, scratch that, strike that, i take (?:that|it) back,
        or (?:maybe|perhaps|rather|do i), (?:no|oh),? wait, wait,? no, in my dreams, hypothetically,
        (?:(?<=,\\s)|(?<=and\\s))you vote,
        is (?:what|how|all) (?:you|i|he|she|e|they|one)
    """)
    + r"|(?:\.\.\.|[,(-]) ?not[\s!.)]*$"
)


def doubt_before(lead: str) -> str | None:
    """Why the words before an announcement keep it from acting."""
    if not lead:
        return None
    lead = _FRESH_START.compiled.split(lead)[-1]
    if any(
        not _IDLE_CONDITION.match(found.string[found.start() :].lstrip(",:(- "))
        for found in _PRECONDITION.finditer(lead)
    ):
        return doubts.CONDITIONAL
    if lead.lstrip().lower().startswith(("if ", "when ", "once ")) and " pass" in lead:
        return doubts.CONDITIONAL
    if _PROVISIONAL.search(lead):
        return doubts.PROVISIONAL
    parts = [part for part in JOINT.compiled.split(lead) if part.strip() and not _IDLE_CONDITION.match(part.strip())]
    return _elsewhen(parts[-1]) if parts and OPENING.fullmatch(parts[-1]) else None


def doubt_after(tail: str) -> str | None:
    """Why the words after an announcement keep it from acting. A mere comment does not."""
    if not tail.strip(" ."):
        return None
    if _IN_JEST.search(tail):
        return doubts.TAKEN_BACK
    reason = _REASON.search(tail)
    attached = tail[: reason.start()] if reason else tail
    if (found := ANY_CONDITION.search(attached)) and not _IDLE_CONDITION.match(tail, found.start()):
        return doubts.CONDITIONAL
    for found in _LATE_CONDITION.finditer(tail):
        condition = ANY_CONDITION.search(tail, found.start())
        if condition and not _IDLE_CONDITION.match(tail, condition.start()):
            remark = found["mark"] not in ("", ",") and _OWN_CONSEQUENCE.match(tail, found.end())
            if not remark:
                return doubts.CONDITIONAL
    if found := _ELSEWHEN.match(tail.lstrip(", (")):
        return _elsewhen(found[0])
    return _elsewhen(attached) or (doubts.PROXY if _FOR_ANOTHER.match(tail) else None)


def _elsewhen(words: str) -> str | None:
    found = _ELSEWHEN.search(words)
    return found and (doubts.POSTPONED if found["later"] else doubts.PROXY)
