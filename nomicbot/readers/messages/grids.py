"""Ballots laid out over several lines: crosses in columns, and lists under a FOR or AGAINST heading."""

from nomicbot.meaning.messages.stored import Announcement, Ballot, Numbered
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.mood import Clause, shortened
from nomicbot.readers.messages.patterns import Phrase, single_spaced
from nomicbot.readers.messages.scene import Progress
from nomicbot.readers.messages.vocabulary import PROPOSAL

_NUMBER = rf"(?:{PROPOSAL} |p|\#)?(?P<number>\d{{1,9}})"
_HEADER = Phrase(r"(?:[\w\#.]+[\s|]+){0,3}?(?:for[\s|]+against|against[\s|]+for)\b")
_COLUMN = Phrase(r"\b(?:for|against|present|abstain)\b")
_GRID_ROW = Phrase(rf"(?:\n[-=+|\t\x20]{{3,200}})?\n(?P<row>[|\t\x20]*+{_NUMBER}\b[^\n]{{0,200}})")
_CROSS = Phrase(r"(?<![^\s|\[(])[x*\u2713\u2714](?![^\s|\])])")
_HEADING = Phrase(r"(?:i vote )?(for|against)(?: (?:the following|these)(?: proposals)?)?:?(?=\n)")
_ITEM = Phrase(
    rf"\n[\t\x20]*+(?P<bullet>[-*+\u2022][\t\x20]*+)?{_NUMBER}"
    r"(?:[.:)]?[\t\x20]++\(?(?P<title>(?-i:[A-Z])[^\n()]{0,80})\)?|(?(bullet)|(?!)))(?=\n)"
)


def read_grid(clause: Clause, scene: Progress) -> list[Announcement] | None:
    page = scene.page
    if not _HEADER.match(clause.words):
        return None
    at = page.line_end(clause.start)
    header = (page.margin(clause.start) + page.text[clause.start : at]).expandtabs()
    ballots: list[Announcement] = []
    while len(ballots) < 200 and (found := _GRID_ROW.match(page.text, at)):
        row, at = found["row"].expandtabs(), found.end()
        marked = [_column(header, row, cross.start()) for cross in _CROSS.finditer(row)]
        if marked:
            choice = marked[0] if len(marked) == 1 else ""
            text, doubt = shortened(single_spaced(row)), None if choice else doubts.NO_CHOICE
            ballots.append(Ballot(choice, [Numbered(int(found["number"]))], text=text, doubt=doubt))
    scene.end = at if ballots else scene.end
    return ballots or None


def _column(header: str, row: str, at: int) -> str:
    """The choice that a cross stands squarely under."""
    for name in _COLUMN.finditer(header):
        in_cell = header.count("|", 0, name.start()) == row.count("|", 0, at)
        if in_cell if "|" in header else name.start() <= at < name.end():
            return name[0].lower().replace("present", "abstain")
    return ""


def read_headed_list(clause: Clause, scene: Progress) -> list[Announcement] | None:
    """Rows that give a number with a title or a bullet. Bare numbers under a heading are read as one sentence."""
    text = scene.page.text
    if (scene.focus and not scene.spoke) or not (heading := _HEADING.match(text, clause.start)):
        return None
    ballots: list[Announcement] = []
    at = heading.end()
    while len(ballots) < 200 and (item := _ITEM.match(text, at)):
        named = Numbered(int(item["number"]), label=item["title"] or "", strict=bool(item["title"]))
        words = single_spaced(heading[0] + item[0])
        ballots.append(Ballot(heading[1].lower(), [named], text=words, tentative=not scene.subject.voting))
        scene.end = at = item.end()
    return ballots or None
