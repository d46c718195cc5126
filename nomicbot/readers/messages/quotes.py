"""The context that quoted lines and the subject give. Neither ever acts."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nomicbot.letter import Line
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.references import NUMBERS, expand
from nomicbot.readers.messages.vocabulary import CASE, DASH, NUMBER_SIGN, PROPOSAL

# A distribution indents each proposal's text by four spaces, so nothing indented that far is a heading or a row.
_HEADING = Phrase(
    rf"\s{{0,2}}[*_]*(?:proposal \#?(?P<heading>\d{{1,9}})(?: ?:| \(| by\b| {DASH}| \"|[*_]*$)"
    r"|(?P<row>\d{1,9})(?:(?:\s\s|\t) ?[^\W\d]|\s(?-i:[A-Z])\S*(?:\s\s|\t)|(?P<narrow>\s(?-i:[A-Z]\S*\s[A-Z])))"
    r"|case (?P<case>\d{1,9}), invoked by)"
)
_HEADING_STARTS = frozenset("0123456789PpC*_")
_PREFIXES = Phrase(r"(?: ?(?:\[[^\]]{0,40}\]|(?P<reply>re|aw|sv|fwd?)(?:\[\d+\])? ?:|(?:bus|dis|off):))* ?")
_DISTRIBUTION = Phrase(rf"\b(?:distribution of|(?:vot(?:es?|ing)|ballot)(?: on| for|:)?) (?:{PROPOSAL} ?)?({NUMBERS})")
_ONE_PROPOSAL = Phrase(rf"\b(?:{PROPOSAL} ?(?:{NUMBER_SIGN} ?)?|p(?=\d))({NUMBERS})")
_CASE = Phrase(rf"\b{CASE} ?(?:{NUMBER_SIGN} ?)?(\d{{1,9}})\b")
_VOTING = Phrase(r"\b" + either("distribution, votes?, voting, ballots?"))
_REPORT = Phrase(
    r"\b"
    + either("""
        results?, report, tally, count, summary, resolution, resolved, ruleset, digest, minutes, predictions?,
        forecast, poll, survey, faq, archives?, history, gazette, standings, record, totals, so far, glossary
    """)
)
_MUSING = Phrase(r"^(?!proposal:).*\b" + either("ideas, half-baked, straw ?man, brainstorm\\w*, sketch, musings?"))
_VERSE = Phrase(r"\b" + either("poem, limerick, haiku, sonnet, ballad, song, lyrics, filk, parody"))
_TITLED = Phrase(rf"(?:^|[\[\]:] ?)(?:new )?(?:{PROPOSAL}|cfj) ?(?:[:\]]|{DASH})")
_LABEL = Phrase(rf"(?:an? |new |my )*(?:{PROPOSAL}|(?P<call>cfj))(?: ?(?::|{DASH})|$)")
_DRAFT = Phrase(r"\b" + either("proto\\w*(?<!col)(?<!type), (?<!:\\sthe\\s)draft, rfc"))


@dataclass(slots=True)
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
    case: int | None = None

    def survey(self) -> None:
        parted = False
        for kind, text, _ in self.lines:
            if kind == "own":
                parted = True
            elif text.lstrip()[:1] in _HEADING_STARTS and (found := _HEADING.match(text)):
                if found["case"]:
                    self.case = int(found["case"])
                elif not (found["narrow"] and self.in_section):
                    if parted:
                        self.group, parted = [], False
                    self.in_section = bool(found["heading"])
                    self.proposals.append(int(found["heading"] or found["row"]))
                    self.group.append(self.proposals[-1])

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
    topic, reply = subject[prefixes.end() :], bool(prefixes["reply"])
    report = bool(_REPORT.search(topic)) and not _TITLED.search(subject)
    voting = not report and bool(_VOTING.search(topic))
    distribution = _DISTRIBUTION.search(topic) if voting else None
    named = distribution or (None if report else _ONE_PROPOSAL.search(topic))
    proposals = expand(named[1]) if named else []
    case = None if distribution else _CASE.search(topic)
    label = None if reply else _LABEL.match(topic)
    return Subject(
        topic,
        reply,
        proposals if distribution or len(proposals) > 1 else [],
        proposals,
        int(case[1]) if case else None,
        voting,
        report,
        not reply and bool(_DRAFT.search(subject)),
        not reply and bool(_MUSING.search(topic)),
        not reply and not voting and bool(_VERSE.search(topic)) and not _TITLED.search(subject),
        ("invoke" if label["call"] else "propose") if label else None,
    )
