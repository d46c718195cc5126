"""The context that quoted lines and the subject give. Neither ever acts."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from nomicbot.letter import Line
from nomicbot.meaning.messages.mentions import expand
from nomicbot.readers.messages.layout.shapes import DASH, Shape

_PROPOSAL = r"(?:prop(?:osal)?s?\.?:? *(?:#|nos?\.? ?|numbers? )?|(?-i:[A-Z]{0,2}P)s? ?)"
_CASE = r"(?:case|cfj|call for judge?ment)s? ?(?:#|no\.? ?|number )?(?P<case>\d{1,9})\b"
_NUMBERS = rf"(\d{{1,9}}(?:(?: ?{DASH} ?| to |,? and |, ?| ?& ?)\d{{1,9}})*)"
_FLAGS = r"(?:(?:(?-i:[A-Z]{1,3})|[-*+!?]{1,3}|[(\[].{1,3}[)\]])\s+|[*+#])?"

ROW = Shape(
    rf"(?P<indent>\s*+)(?:(?:[*_]*|\d+\.[\d.]* ){_PROPOSAL}(?P<heading>\d{{1,9}})(?: ?:|\s+(?:\(|by\b|{DASH}"
    r"|\")|[*_]*$)"
    rf"|{_FLAGS}(?P<row>\d{{1,9}})(?:\*?(?:\s\s|\t)\s*+[^\W\d]|\*?\s[^\W\d]\S*(?:\s\s\s|\t)|\*?\s"
    r"(?-i:[A-Z])\S*\s\s|:\s*+_"
    rf"|(?P<narrow>\s(?-i:[A-Z]\S*\s[A-Z\d])))|{_CASE}(?:, invoked by|$))",
    " D  5  Bob  Tax the Rich",
)
"""A proposal's row in a table, or the heading of its text or of a case."""
_ODD_ROW = Shape(r"\W{0,8}(?:\w{1,3}\W{1,4})?\d{1,9}\W{1,9}(?-i:[A-Z])", "5 | Bob | Tax the Rich")
_DIGIT = Shape(r"[^\d\n]{0,40}+\d", "Case 1")
_NOTICE = Shape(r"(?:\"I support|offers this as) (\w+ \d{1,9})\b", 'Post "I support motion 3." to the list.')
_NOTICE_SUBJECT = Shape(r"(ruling|motion|application|offer) (\d{1,9})\b", "Motion 3: a pardon")
_PREFIXES = Shape(
    r"(?:\s*(?:\[[^\]]{0,40}\]|(?P<reply>re|aw|sv|fwd?)(?:\[\d+\])? ?:|(?-i:[A-Z]{3}):(?<!CFJ:)))*\s*", "Re:"
)
_DISTRIBUTION = Shape(
    rf"(?:\b(?:distribution of|(?:vot(?:e[sd]?|ing)|ballot)(?: on| for| in|[:,])?) {_PROPOSAL}?"
    rf"|^new {_PROPOSAL}|^proposals ){_NUMBERS}",
    "Distribution of Proposals 4-9",
)
_ONE_PROPOSAL = Shape(rf"\b{_PROPOSAL}{_NUMBERS}", "Proposal 4")
_ONE_CASE = Shape(rf"\b{_CASE}", "Case 1")
_VOTING = Shape(
    r"\b(?:distribution|votes?|voting|ballots?|you have not voted)\b"
    r"|^new proposals\b|^(?:new )?proposals?:? \d+(?: ?- ?\d+)?$",
    "Votes",
)
_REPORT = Shape(
    r"\b(?:results?|report|tally|count|summary|resolution|resolved|ruleset|digest|minutes|predictions?|forecast|poll"
    r"|survey|faq|repost|archives?|history|gazette|journal|standings|record|totals|so far|glossary|reminder"
    r"(?!: you))\b",
    "Results of Proposals 1-3",
)
_MUSING = Shape(r"\b(?:ideas|idea$|half-baked|straw ?man|brainstorm\w*|sketch|musings?)\b", "Some ideas")
_VERSE = Shape(r"\b(?:poem|limerick|haiku|sonnet|ballad|song|lyrics|filk|parody)\b", "A limerick")
_TITLED = Shape(rf"(?:^|[\[\]:] ?)(?:new )?(?:prop(?:osal)?|cfj) ?(?:[:\]]|{DASH})", "Proposal: Weekly Report")
_LABEL = Shape(rf"(?:an? |new |my )*(?:prop(?:osal)?s?|(?P<call>cfjs?|call for judge?ment))(?: ?(?::|{DASH})|$)", "CFJ")
_DRAFT = Shape(r"\b(?:proto(?!col|type)\w*|draft|rfc|intended)\b", "Proto: Hats")


@dataclass
class Quote:
    """Quoted lines with none of the sender's words among them."""

    attribution: str
    lines: list[Line] = field(default_factory=list)
    proposals: list[int] = field(default_factory=list)
    """Those whose row or heading it holds, in order."""
    group: list[int] = field(default_factory=list)
    """The last of them that were quoted together."""
    in_section: bool = False
    """It ends within a proposal's text, and not at a summary row."""
    odd_row: bool = False
    """After the last of them comes a line that may be another's row."""
    case: int | None = None

    def survey(self) -> None:
        parted = False
        for kind, text, _ in self.lines:
            if kind == "own":
                parted = True
            elif not (text and _DIGIT.match(text)):
                continue
            elif not (found := ROW.match(text)):
                self.odd_row = self.odd_row or (not self.in_section and bool(_ODD_ROW.match(text)))
            elif found["case"]:
                self.case = int(found["case"])
            # A distribution indents each proposal's text by four spaces, so that none of it passes for a row.
            elif not (self.in_section and (found["narrow"] or len(found["indent"]) > 2)):
                if parted:
                    self.group, parted = [], False
                self.in_section, self.odd_row = bool(found["heading"]), False
                self.proposals.append(int(found["heading"] or found["row"]))
                self.group.append(self.proposals[-1])

    def ending(self, lines: int) -> str:
        return "\n".join([line.text[-200:] for line in self.lines if line.text][-lines:])

    @cached_property
    def notices(self) -> set[str]:
        """The numbered things that it asks players to support, such as "motion 3"."""
        text = self.ending(60)
        cued = "support" in text or "offers" in text
        return {found[1].lower() for found in _NOTICE.finditer(" ".join(text.split()))} if cued else set()

    def between_angles(self) -> str | None:
        """The text of a passage between `>>` and `<<`, which some use for their own documents too."""
        rows = "\n".join(line.text for line in self.lines).rstrip()
        return rows[:-2].strip("\n") if rows.startswith("\n") and rows.endswith("\n<<") else None

    def last_enclosed(self) -> list[Line]:
        """The lines under the last block of headers, as their writer sent them."""
        last = max((at for at, line in enumerate(self.lines) if line.kind == "attribution" and line.text), default=-1)
        least = min((line.depth for line in self.lines[last + 1 :] if line.text), default=0)
        return [
            Line("quoted", text, depth - least) if depth > least else Line("own", text)
            for _, text, depth in self.lines[last + 1 :]
        ]

    def unquoted(self) -> list[Line]:
        """The lines as their writer sent them."""
        return [
            Line("quoted", text, depth - 1) if depth > 1 else Line("own", text)
            for kind, text, depth in self.lines
            if kind != "attribution"
        ]


class Subject(NamedTuple):
    topic: str
    """Without "Re:" and list tags."""
    reply: bool
    distribution: list[int]
    proposals: list[int]
    case: int | None
    notice: str | None
    """The numbered thing, such as "motion 3", whose notice it answers."""
    voting: bool
    report: bool
    draft: bool
    musing: bool
    verse: bool
    labels: str | None
    """The action "propose" or "invoke", if it begins a thread with "Proposal: ..." or "CFJ"."""


@lru_cache(maxsize=256)
def read_subject(subject: str) -> Subject:
    subject = subject[:300]
    prefixes = _PREFIXES.match(subject)
    assert prefixes
    topic, reply = subject[prefixes.end() :], bool(prefixes["reply"]) or subject.endswith("(fwd)")
    titled = bool(_TITLED.search(subject))
    report = bool(_REPORT.search(topic)) and not titled
    voting = not report and bool(_VOTING.search(topic)) and not (titled and not reply and _LABEL.match(topic))
    distribution = _DISTRIBUTION.search(topic) if voting else None
    named = distribution or (None if report else _ONE_PROPOSAL.search(topic))
    proposals = expand(named[1]) if named else []
    case = None if distribution else _ONE_CASE.search(topic)
    notice = _NOTICE_SUBJECT.match(topic) if reply else None
    label = None if reply else _LABEL.match(topic)
    new = not (reply or titled or " Re: " in topic)
    return Subject(
        topic,
        reply,
        proposals if distribution or len(proposals) > 1 else [],
        proposals,
        int(case[1]) if case else None,
        notice[0].lower() if notice else None,
        voting,
        report,
        new and bool(_DRAFT.search(subject)),
        new and bool(_MUSING.search(topic)),
        new and not voting and bool(_VERSE.search(topic)),
        ("invoke" if label["call"] else "propose") if label else None,
    )
