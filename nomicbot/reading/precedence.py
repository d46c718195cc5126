"""A rule's own claims to take precedence or to defer (Rule 106)."""

import re
from functools import cache
from typing import NamedTuple

ALL = 0
"""Stands for every other rule, among rule numbers."""

_ONE = r"(?:rules? ?|r)?\d{1,9}(?: \([^()]{1,60}\))?"
_RULES = (
    rf"(?P<rules>{_ONE}(?:(?:,|,? and|,? or) (?:over |to )?{_ONE})*"
    r"|(?:(?:all|any|every)(?: the)? )?(?:other )?(?:mutable |conflicting |contrary )?rules?|all others|anything)"
    r"(?: to the contrary| that conflicts? with it| with which it conflicts| in (?:the|any) other rules?)?"
)
_IN_CONFLICT = (
    r"(?:in (?:the )?(?:case|event) of (?:a |any )?conflict|"
    r"(?:where|if|when|to the extent that|insofar as) (?:they|the two) (?:conflict|differ|disagree))"
)
_PREVAILS = (
    r"(?:(?:takes?|ha(?:s|ve)|claims?) (?:precedence|priority) over|prevails? over|overrides?|supersedes?|outranks?)"
)
_YIELDS = r"(?:(?:defers?|yields?|gives? way|is subordinate) to)"
_CLAIM = (
    rf"this(?: rule| provision)? (?:explicitly |shall |will |always )?(?:{_PREVAILS}|(?P<defers>{_YIELDS})) {_RULES}"
)
_DESPITE = r"(?:notwithstanding|despite|regardless of|in spite of)"
_FORMS = (
    rf"(?:{_IN_CONFLICT},? )?{_CLAIM}(?:,? {_IN_CONFLICT})?\.?",
    rf"(?P<rest>.+?)[,;] (?:and )?{_CLAIM}\.?",
    rf"{_DESPITE} {_RULES}, (?P<rest>.+)",
    rf"{_RULES} notwithstanding, (?P<rest>.+)",
    rf"(?P<rest>.+?),? {_DESPITE} {_RULES}\.?",
    rf"(?P<rest>.+?), {_RULES} notwithstanding\.?",
)
_HINT = re.compile(
    "preced|priority|prevail|overrid|supersed|outrank|defer|yield|way to|subordinate|withst|spite|regardl"
)


class Claims(NamedTuple):
    precedes: list[int]
    defers: list[int]


@cache
def _forms() -> list[re.Pattern[str]]:
    return [re.compile(form, re.IGNORECASE) for form in _FORMS]


def split_claims(sentences: list[str]) -> tuple[Claims, list[str]]:
    """The claims in a rule's sentences, and what is left of each sentence without them (perhaps nothing)."""
    claims, rest = Claims([], []), []
    for sentence in sentences:
        hinted = len(sentence) < 1000 and _HINT.search(sentence.lower())
        found = next(filter(None, (form.fullmatch(sentence) for form in _forms())), None) if hinted else None
        if not found:
            rest.append(sentence)
            continue
        parts = found.groupdict()
        numbers = [int(digits) for digits in re.findall(r"\d+", re.sub(r"\(.*?\)", "", parts["rules"]))]
        (claims.defers if parts.get("defers") else claims.precedes).extend(numbers or [ALL])
        left = parts.get("rest") or ""
        rest.append(left and f"{left[0].upper()}{left[1:].removesuffix('.')}.")
    return claims, rest
