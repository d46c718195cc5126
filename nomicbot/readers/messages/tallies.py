"""Rows that look like votes, but count votes or answer questions."""

from nomicbot.meaning.messages.stored import Numbered
from nomicbot.readers.messages.choices import Entry
from nomicbot.readers.messages.focus import is_under_one_row
from nomicbot.readers.messages.patterns import Phrase, either
from nomicbot.readers.messages.scene import Progress

_VOTERS = Phrase(
    r"(?-i:[\s:(]+[A-Z][a-z]+(?:(?:,| and) [A-Z][a-z]+)+\)?(?:$|[,;])|, [A-Z][a-z]+ (?:FOR|AGAINST)\b)|, against,"
    r"|: [\w\s,|]+ (?:for|against):"
)
_NUMBER_LABEL = Phrase(r"\d+[:.)\]=]")
TALLYING = Phrase(
    r"\b"
    + either("""
        passe[sd], fail(?:s|ed), adopted, rejected, tally, (?<!please\\s)count, so far, results?, stands, totals?, score
    """)
)
_TWO_COUNTS = Phrase(r"for:? \d+,? against:? \d+\W*\n|\d+ for,? (?:and )?\d+ against\b")
_HOW_MANY = Phrase(r"\b(?:count|tally|how many|score|stand)\b[^.]*\?")
_QUESTIONS = Phrase(r"\bquestions\b|^which\b.*\?")


def is_tally(entries: list[Entry], words: str, scene: Progress, firm: bool) -> bool:
    """ "FOR: 3" and "3 FOR, 2 AGAINST" may count votes, and not cast them."""
    if _VOTERS.match(entries[-1].tail):
        return True
    counts = [
        each.first for entry in entries for each in entry.references if isinstance(each, Numbered) and not each.last
    ]
    if len(counts) != len(entries) or any(len(entry.references) != 1 for entry in entries) or scene.balloting:
        return False
    if "p" in words.lower().replace("present", "")[:12] or _NUMBER_LABEL.match(words):
        return False
    if scene.heading or 0 in counts or any(map(TALLYING.search, [*scene.talk[-3:], entries[-1].tail[:10]])):
        return True
    if (
        scene.above
        and not scene.focus
        and _HOW_MANY.search(" ".join(line.text[:200] for line in scene.above.lines[-3:]))
    ):
        return True
    return not firm and (
        ":" in words or (len(entries) == 2 and words[0].isdigit() and not scene.found and bool(scene.talk))
    )


def may_be_count(start: int, scene: Progress) -> bool:
    """Under one quoted row, "FOR: 5, AGAINST: 4" may be its count, or votes on two others."""
    return is_under_one_row(scene) and bool(_TWO_COUNTS.match(scene.page.text, start))


def is_answering(scene: Progress) -> bool:
    """Whether "yes" and "no" may answer questions, the sender's or those quoted."""
    if scene.balloting or (scene.focus and not scene.heading):
        return False
    quoted = [line.text[-200:] for line in scene.above.lines[-20:]] if scene.above else []
    own = [] if scene.found else scene.asides[:1]
    return any("?" in said for said in quoted) or any(map(_QUESTIONS.search, quoted + own))
