"""The ways in which a rule begins."""

import re
from typing import Literal, NamedTuple

from nomicbot.meaning.prose import squeeze
from nomicbot.readers.takeover.lines import Line

Form = Literal["heading", "bold", "named", "numbered"]

_NUMBER = r"(?P<word>(?i:rule) *+)?#?(?P<number>\d{1,9}+)(?:/\d++)?(?![\w'\u2019%]|[-.,\u2013]\d)"
_HEADING = re.compile(rf"[*_\[]*+{_NUMBER}(?P<rest>.*)")
_BOLD = re.compile(rf" {{0,3}}(?:[-*] )?(?P<mark>\*\*|__){_NUMBER}(?P<rest>[^*_]*+)(?P=mark)[.:]?(?P<text>.*)")
_NAMED = re.compile(rf" {{0,3}}(?=R(?i:ule)){_NUMBER}(?P<rest>(?: *+[.:(\[\u2013\u2014-].*)?)")
_NUMBERED = re.compile(r" *+(?P<number>\d{3,9}+)\\?\.(?!\S)(?P<text>.*)")
_ITALIC = re.compile(
    r"[ :\u2013\u2014-]*+([*_])(?P<title>[^*_]++)\1[.:]?(?: [\u2013\u2014-])?(?P<text>(?: ++[^a-z].*)?)"
)
_ALL_BOLD = re.compile(r" *+(\*\*|__)(?P<title>[^*_]++)\1(?P<text>)")
_MARK = re.compile(
    r"[(\[][*_]*+((?:im)?mutable)[*_]*+[)\]]"
    r"|(?:^|[,:|\u2013\u2014]| -)[ .*_]*+((?:im)?mutable)[*_]*+(?=$|[,:|]| [\u2013\u2014-])",
    re.IGNORECASE,
)
_MARK_FIRST = re.compile(r" *+[*_]*+[(\[]((?:im)?mutable)[)\]][*_]*+[.:]?", re.IGNORECASE)
_POWER = re.compile(r"\(Power *= *[\d.]+\)")
_AROUND_TITLE = " .,:|*_\u2013\u2014-"
_LONGEST_TITLE = 100


class Opening(NamedTuple):
    form: Form
    number: int
    title: str
    text: str
    """What follows on the same line."""
    immutable: bool
    certain: bool
    """It says "Rule", or has a number too long to be that of a section."""


def opening(line: Line) -> Opening | None:
    if line.fenced:
        return None
    if line.level and (found := _HEADING.fullmatch(line.heading)):
        return _opening("heading", found, found["rest"].removeprefix("]"))
    if found := _BOLD.fullmatch(line.text):
        return _opening("bold", found, found["rest"], found["text"])
    if found := _NAMED.fullmatch(line.text):
        rest = found["rest"].strip()
        is_text = len(rest) > _LONGEST_TITLE or rest.endswith((".", ",", ";")) or (rest[:1] == "." and len(rest) > 50)
        return _opening("named", found, "", rest.lstrip(_AROUND_TITLE)) if is_text else _opening("named", found, rest)
    if found := _NUMBERED.fullmatch(line.text):
        return _opening("numbered", found, "", found["text"])
    return None


def _opening(form: Form, found: re.Match[str], title: str, text: str = "") -> Opening:
    marks = [one or other for one, other in _MARK.findall(title)]
    title = _POWER.sub("", _MARK.sub("", title)).strip(_AROUND_TITLE)
    if form == "bold" and not title and (marked := _ITALIC.fullmatch(text) or _ALL_BOLD.fullmatch(text)):
        marks += [one or other for one, other in _MARK.findall(marked["title"])]
        title, text = _MARK.sub("", marked["title"]).strip(_AROUND_TITLE), marked["text"]
    if mark := _MARK_FIRST.match(text):
        marks, text = [*marks, mark[1]], text[mark.end() :]
    certain = bool(found.groupdict().get("word")) or len(found["number"]) > 2
    immutable = "immutable" in map(str.lower, marks)
    return Opening(form, int(found["number"]), squeeze(title), text.strip(), immutable, certain)
