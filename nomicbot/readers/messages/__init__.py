"""From the lines of a letter to what its sender does. docs/reading.md is a map of the grammar."""

from nomicbot.letter import Letter, Line
from nomicbot.meaning.messages.stored import Ballot, Blanket, Declaration, Reading
from nomicbot.readers.messages.page import Page
from nomicbot.readers.messages.patterns import Phrase, words_of
from nomicbot.readers.messages.queries import read_queries
from nomicbot.readers.messages.quotes import read_subject
from nomicbot.readers.messages.reader import Reader
from nomicbot.readers.messages.sieve import is_talk

__all__ = ["read_message", "read_text"]

_PREVIEW = Phrase(r"[\s\0]*+[*\[]?preview\b(?: (?:please|this|only)\b)*[\]*:.,!-]*")
_MOST_ASIDES = 40


def read_message(letter: Letter) -> Reading:
    """Depends on nothing but the letter: not on the gamestate, nor on whether the mail is public."""
    page, subject = Page(letter.lines), read_subject(letter.subject)
    names = frozenset(words_of(f"{letter.name[:100]} {letter.author.partition('@')[0]}"))
    preview = _PREVIEW.match(page.text)
    reader = Reader(page, subject, names)
    found = [] if is_talk(page, subject) else reader.read(preview.end() if preview else 0)
    acted = any(not isinstance(each, Declaration) for each in found)
    asked = page.text if page.text.strip("\0\n ") or subject.reply else subject.topic
    quoted = sorted({number for quote in page.quotes.values() for number in quote.proposals})
    has_rest = any(
        isinstance(each, Blanket) and each.rest for one in found if isinstance(one, Ballot) for each in one.references
    )
    asides = [said for said in reader.scene.asides[:_MOST_ASIDES] if len(said) < 400] if has_rest else []
    return Reading(found, bool(preview), read_queries(asked, names, acted), [*subject.distribution] or quoted, asides)


def read_text(text: str) -> Reading:
    """Reads bare words, with no quotes, subject or sender."""
    return read_message(
        Letter(message_id="", author="", lines=[Line("own", row.rstrip()) for row in text.splitlines()])
    )
