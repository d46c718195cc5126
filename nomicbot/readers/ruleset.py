"""A whole ruleset, from the text in which people publish one."""

import re
from collections.abc import Mapping
from textwrap import dedent, indent
from typing import NamedTuple

from nomicbot.errors import NomicError
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.meaning.prose import squeeze

_HEADING = r"\bRule\s++(\d{1,9})\s*+,\s*+(Mutable|Immutable)\b(?![-,;])"
_BLITZ = re.compile(rf"{_HEADING}(?::(?:((?:(?!, *(?:Mu|Immu)table\b)[^\n]){{1,100}}+)$)?)?", re.MULTILINE)
_AGORA = re.compile(r"^[^\S\n]*+Rule +(\d{1,9})(?:/\d+)? +\(Power *= *[\d.]+\)[^\S\n]*+\n([^\n]*+)", re.MULTILINE)
_MARGIN = re.compile(r"(?<=\n\n)\S")
_INDENTED = re.compile(r"\n++ {4}")
_RULED = re.compile(r"^ {0,3}[-=]{20,}+$", re.MULTILINE)
_FLUSH = re.compile(r"^ {0,3}\Z", re.MULTILINE)
_NOTES = re.compile(r"^(?:History|Mechanics|Annotations):", re.MULTILINE)


class Headed(NamedTuple):
    start: int
    end: int
    number: int
    rule: RuleText
    power: bool


def headed_rules(text: str) -> list[Headed]:
    """Those headed `Rule 118, Mutable: Title` or, as in Agora, `Rule 2141/12 (Power=3)`."""
    blitz, agora = _blitz_headings(text), list(_AGORA.finditer(text))
    agoran = bool(agora) and (not blitz or agora[0].start() < blitz[0].start())
    headings = agora if agoran else blitz
    rules = []
    for heading, end in zip(headings, [*(later.start() for later in headings[1:]), len(text)], strict=False):
        written = _body(text[heading.end() : end])
        title, body = squeeze(heading[2] if agoran else heading[3] or ""), dedent(written).strip()
        if not body:
            title, body = "", title
        rule = RuleText(body, title or None, mutable=heading[2] != "Immutable")
        rules.append(Headed(heading.start(), heading.end() + len(written), int(heading[1]), rule, agoran))
    return rules


def read_ruleset(text: str) -> dict[int, RuleText]:
    rules: dict[int, RuleText] = {}
    for found in headed_rules("\n".join(line.rstrip() for line in text.removeprefix("\ufeff").splitlines())):
        if found.number in rules:
            raise NomicError(f"The ruleset has two rules numbered {found.number}.")
        rules[found.number] = found.rule
    if not rules:
        raise NomicError('The ruleset has no rules: each needs a heading such as "Rule 101, Immutable".')
    return rules


def write_ruleset(rules: Mapping[int, RuleText]) -> str:
    """In a form that `read_ruleset` reads back unaltered."""
    return "\n".join(
        f"Rule {number}, {'Mutable' if rule.mutable else 'Immutable'}{f': {rule.title}' if rule.title else ''}\n\n"
        f"{indent(rule.text, '    ')}\n"
        for number, rule in rules.items()
    )


def _blitz_headings(text: str) -> list[re.Match[str]]:
    """Where the text is indented under its headings, a heading quoted in that text is not one."""
    found = list(_BLITZ.finditer(text))
    flush = [heading for heading in found if _FLUSH.search(text, max(heading.start() - 3, 0), heading.start())]
    return flush if flush and all(_INDENTED.match(text, heading.end()) for heading in flush) else found


def _body(text: str) -> str:
    ends = [_RULED.search(text), _NOTES.search(text), _INDENTED.match(text) and _MARGIN.search(text)]
    return text[: min((end.start() for end in ends if end), default=len(text))]
