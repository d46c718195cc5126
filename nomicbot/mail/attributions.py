"""The line with which a client introduces a quote, such as "On Tuesday, Bob wrote:"."""

import re
from typing import NamedTuple

ENDINGS = (":", "\uff1a", ">", "wrote", "writes", "wrote...", "writes...", "said...")
_LONGEST = 300

_VERBS = (
    "wrote|writes|write|said|says|sez|typed|posted|scribbled|scrawled|stated|opined|remarked|commented|has written"
    "|schrieb|schreibt|a écrit|écrivait|escribió"
    "|escrigué|va escriure|escreveu|ha scritto|scrisse|schreef|geschreven|skrev|skreiv|skriver|kirjoitti|kirjutas"
    r"|napisał(?:\(a\)|a)?|pisze|napsal(?:\(a\)|a)?|napísal(?:\(a\)|a)?|írta|a scris|yazd\u0131"
    r"|έγραψε|написал(?:\(\w\)|\w)?"
    "|пишет|пише|menulis|đã viết|כתב|كتب"
)
_VERB = re.compile(rf"(?<!\w)(?:{_VERBS})(?!\w)|写道|寫道|書きました|のメール|작성")
_ADDRESS = re.compile(r"<[^<>@]{0,80}+@[^<>]{1,80}+>|(?<![^\s(\[])[^\s@(\[]++@[^\s@]++")
_CLOCK = re.compile(r"\d[:h]\d\d")
_DATE = (
    r"\d[:h]\d\d|(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d\d|\d (?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
)
_DATED = re.compile(_DATE)
_OPENING = re.compile(
    r"(?:-{2,3} ?)?(?:In (?:article|message|a message|your message|<)|Excerpts from"
    r"|(?:(?:On|At|Am|Le|El|Il|Op|Em|Den|Dne|Dnia|W dniu|På|Pe|În|Pada|Vào|Στις|В|在) (?:[^\s\d]{1,12}+ ){0,3}"  # noqa: RUF001
    r"|[^\W\d]{2,4}+[.,]{0,2} )?(?=\d))"
)
_WORD = r"(?:[^\W\da-z_](?:\.|[\w'-]*+)|van|von|de|der|la|the|via \S++|@|\([^()]{1,60}+\)|\"[^\"]{1,60}+\")"
_NAME = rf"(?:{_WORD},? ){{0,5}}{_WORD}|[\w.'-]*\w(?: via \S++)?(?: @)?"
_BY_NAME = re.compile(
    rf"(?:-{{2,3}} ?|\* )?(?:{_NAME}),? (?:{_VERBS})(?: (?:on|am|op|den|at|in)\b.*| \(.*\))? ?(?::|\.\.\.)?"
    rf"|(?:Quoting|Quoth|Thus spake|Thus spoke|According to|Zitat von|Citando|Selon) (?:{_NAME}) ?:"
)
_NAME_AND_ADDRESS = re.compile(rf"(?:\* )?(?:(?:{_WORD},? ){{1,5}}|\S++ )@")
# A line that might be an announcement is never taken for an attribution.
_ANNOUNCING = re.compile(r"\b(?:I (?!\w\.)|[Vv]ot(?:e|ing)\b|[Pp]roposals?\b|FOR\b|AGAINST\b|TRUE\b|FALSE\b)")
_ANSWER = re.compile(r"(?:for|against|yes|no|aye|nay|yea|true|false)\b(?! dia)", re.IGNORECASE)
_RUN_ON = re.compile(r"On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec|\d)")
# Yahoo and AOL do not mark the quote that follows.
_NEVER_MARKED = re.compile(r"--- On |In a message dated|On [A-Z][a-z]++day, .{6,30} \d\d?:\d\d(?::\d\d)? ?[AP]M.*<")


class Attribution(NamedTuple):
    rows: int
    """How many rows it was wrapped onto."""
    by_client: bool
    """It gives a time of day or an address, as a person telling of a message would not."""
    never_marked: bool
    column: int = 0
    """Where it starts, if the client ran it on from the sender's last line."""


def attribution(rows: list[str]) -> Attribution | None:
    """The attribution, if any, that ends with the last of up to three unbroken rows."""
    last = rows[-1].lstrip()
    if len(last) <= _LONGEST:
        for count in range(len(rows), 0, -1):
            text = " ".join([row.strip() for row in rows[-count:]])
            if (count == 1 or _is_wrapped(rows[-count:])) and _is_attribution(text):
                return _described(text, count)
    tail = max(len(rows[-1]) - _LONGEST, 0)
    start = last.endswith("wrote:") and _RUN_ON.search(rows[-1], tail)
    if start and _CLOCK.search(text := rows[-1][start.start() :]) and _is_attribution(text):
        return _described(text, 1)._replace(column=start.start())
    return None


def ends_wrapped_attribution(word: str) -> bool:
    """A quick first test of a row that has only one word."""
    return "@" in word or _VERB.search(word[-20:]) is not None


def _described(text: str, rows: int) -> Attribution:
    return Attribution(rows, "@" in text or bool(_CLOCK.search(text)), bool(_NEVER_MARKED.match(text)))


def _is_wrapped(rows: list[str]) -> bool:
    opening = rows[0].lstrip()
    if len(opening) > _LONGEST or any(row.endswith((":", "!", "?")) for row in rows[:-1]):
        return False
    if opening.endswith("<") or (len(rows) == 2 and opening.endswith(">") and _VERB.match(rows[1].lstrip())):
        return True
    return bool(_OPENING.match(opening) and (_DATED.search(opening) or "<" in opening) and len(opening) > 25)


def _is_attribution(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    verb, addressed = text.endswith(" wrote:") or _VERB.search(text), "@" in text
    if addressed:
        text = _ADDRESS.sub("@", text)
    if not (verb or addressed or text.startswith(("Quot", "Thus", "Accord", "Zitat", "Citando", "Selon", "Excerpts"))):
        return False
    if _ANNOUNCING.search(text) or _ANSWER.match(text):
        return False
    dated = _DATED.search(text)
    if _OPENING.match(text) and (dated or text.startswith(("In ", "--- In ", "Excerpts"))):
        return True
    return bool(_BY_NAME.fullmatch(text) or (addressed and dated and _NAME_AND_ADDRESS.match(text)))
