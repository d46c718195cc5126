"""A rule's own claims to take precedence or to defer (Rule 106)."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

ALL = 0
"""Stands for every other rule, among rule numbers."""

_ONE = r"(?:rules? ?|r)?\d{1,9}(?: \([^()]{1,60}\))?"
_RULES = (
    rf"(?P<rules>{_ONE}(?:(?:,|,? and|,? or) (?:over |to )?{_ONE})*"
    r"|(?:(?:all|any|every)(?: the)? )?(?:other )?(?:mutable |conflicting |contrary )?rules?"
    r"|another rule|all others|anything)"
    r"(?: to the contrary| that conflicts? with it| with which it conflicts| in (?:the|any) other rules?)?"
)
_THIS = r"this(?: rule| provision| one)?"
_WHERE = r"(?:where(?:ver)?|if|when(?:ever)?|should|to the extent that|insofar as|in the event that)"
_CONFLICT = r"(?:(?:ever )?(?:conflicts?|clash(?:es)?|differs?|disagrees?)|(?:is|are|be) (?:in conflict|inconsistent))"
_A_CONFLICT = (
    rf"(?:in (?:the )?(?:case|event) of|in|on|{_WHERE} there (?:is|be)) (?:an? |any )?(?:conflict|inconsistency)s?"
)
_IN_CONFLICT = rf"(?:{_A_CONFLICT}|{_WHERE} (?:they|the two) {_CONFLICT})"
_CONFLICTS_WITH = (
    rf"{_A_CONFLICT} (?:with|between {_THIS} and) {_RULES}",
    rf"{_A_CONFLICT} between {_RULES} and {_THIS}",
    rf"{_WHERE} {_THIS} (?:{_CONFLICT} with|contradicts?) {_RULES}",
    rf"{_WHERE} {_RULES} (?:(?:{_CONFLICT} with|contradicts?) {_THIS}|and {_THIS} {_CONFLICT})",
    rf"{_WHERE} {_THIS} and {_RULES} {_CONFLICT}",
)
_SHALL = r"(?:explicitly |shall |will |always )?"
_COMES_FIRST = r"(?:(?:takes?|ha(?:s|ve)|claims?) (?:precedence|priority)|prevails?|wins?)"
_PREVAILS = rf"(?:{_COMES_FIRST} over|overrides?|overrules?|supersedes?|outranks?|trumps?|beats?)"
_WINS = rf"{_SHALL}(?:{_COMES_FIRST}|governs?|controls?)"
_GIVES_WAY = r"(?:defers?|yields?|gives? way|is subordinate|is subject)"
_CLAIM = rf"{_THIS} {_SHALL}(?:{_PREVAILS}|(?P<defers>{_GIVES_WAY} to)) {_RULES}"
_THAT = r"(?:that(?: other)? rule|the other(?: rule)?|those rules|(?P=rules))"
_OUTCOME = (
    rf"(?:{_THIS} (?:{_WINS}|{_SHALL}{_PREVAILS} (?:it|them|{_THAT}))|"
    rf"(?P<defers>{_THIS} {_SHALL}{_GIVES_WAY}(?: to (?:it|them|{_THAT}))?|{_THAT} {_WINS}))"
)
_DESPITE = r"(?:notwithstanding|despite|regardless of|in spite of|no matter|whatever)"
_SAYING = rf"(?:what |anything (?:to the contrary )?in |the provisions of )?{_RULES}(?: (?:may )?says?)?"
_SAVING = (
    rf"(?:subject to|except as (?:otherwise )?(?:provided|stated) (?:in|by)|(?P<unless>unless)) {_RULES}"
    r"(?(unless) (?:says?|states?|provides?) otherwise)"
)
_RANKING = (
    r"(?:preced|priority|prevail|win|govern|control|overr|supersed|outrank|trump|beat|defer|yield|gives? way|sub[oj])"
)
_FORMS = {
    rf"\bthis\b.*{_RANKING}": (
        rf"(?:{_IN_CONFLICT},? )?{_CLAIM}(?:,? {_IN_CONFLICT})?\.?",
        rf"(?P<rest>.+?)[,;] (?:and )?{_CLAIM}\.?",
    ),
    rf"^(?=.*(?:\bthis\b|\d))(?=.*{_RANKING}).*(?:conflict|clash|differ|disagree|contradict|inconsisten)": (
        *(rf"{conflict},? (?:then )?{_OUTCOME}\.?" for conflict in _CONFLICTS_WITH),
        *(rf"{_THIS} {_WINS},? {conflict}\.?" for conflict in _CONFLICTS_WITH),
        rf"{_A_CONFLICT},? {_THIS} {_WINS}\.?",
    ),
    r"withst|spite|regardl|no matter|whatever (?:\w+ ){0,2}r(?:ule)? ?(?:\d|say)": (
        rf"{_DESPITE} {_SAYING}, (?P<rest>.+)",
        rf"{_SAYING} notwithstanding, (?P<rest>.+)",
        rf"(?P<rest>.+?),? {_DESPITE} {_SAYING}\.?",
        rf"(?P<rest>.+?), {_SAYING} notwithstanding\.?",
    ),
    r"subject to|except as|otherwise": (
        rf"(?P<defers>{_SAVING}), (?P<rest>.+)",
        rf"(?P<rest>.+?), (?P<defers>{_SAVING})\.?",
    ),
}
"""Each under a quick test, which spares most sentences the forms, and most commands their compiling."""
_LONGEST = 1000


class Claims(NamedTuple):
    precedes: list[int]
    defers: list[int]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(4096)
def _claim(sentence: str) -> re.Match[str] | None:
    forms = (form for hint, forms in _FORMS.items() if _compiled(hint).search(sentence) for form in forms)
    return next(filter(None, (_compiled(form).fullmatch(sentence) for form in forms)), None)


def split_claims(sentences: list[str]) -> tuple[Claims, list[str]]:
    """The claims in a rule's sentences, and what is left of each sentence without them (perhaps nothing)."""
    claims, rest = Claims([], []), []
    for sentence in sentences:
        found = _claim(sentence) if len(sentence) < _LONGEST else None
        if not found:
            rest.append(sentence)
            continue
        parts = found.groupdict()
        named = re.sub(r"\(.*?\)", "", parts.get("rules") or "")
        numbers = [int(digits) for digits in re.findall(r"\d+", named)]
        (claims.defers if parts.get("defers") else claims.precedes).extend(numbers or [ALL])
        left = parts.get("rest") or ""
        rest.append(left and f"{left[0].upper()}{left[1:].removesuffix('.')}.")
    return claims, rest
