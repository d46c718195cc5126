"""From the lines of a letter to what its sender does. docs/reading.md is a map.

`layout` finds the message's parts, `reader` reads each by the grammar in `wording`, and `checks` then decides whether
each thing found is done, is unclear, or is only talk.
"""

from functools import lru_cache

from nomicbot.letter import Letter, Line
from nomicbot.meaning.messages.bound import Talk
from nomicbot.meaning.messages.mentions import words_of
from nomicbot.meaning.messages.stored import Announcement, Ballot, Blanket, Declaration, Deed, Numbered, Query, Reading
from nomicbot.readers.messages import doubts
from nomicbot.readers.messages.answers import assent
from nomicbot.readers.messages.attempts import read_remarks
from nomicbot.readers.messages.layout.page import Page
from nomicbot.readers.messages.layout.quotes import read_subject
from nomicbot.readers.messages.layout.shapes import Shape
from nomicbot.readers.messages.reader import read_scene
from nomicbot.readers.messages.scene import Scene
from nomicbot.readers.messages.talk import read_talk
from nomicbot.readers.messages.wording.queries import read_queries

__all__ = ["read_message", "read_text", "read_with_talk", "scene_of"]

_PREVIEW = Shape(r"[\s\0]*+[*\[]?preview\b(?: (?:please|this|only)\b)*[\]*:.,!-]*", "Preview:")
_DRAFT = Shape(r"[\s\0]*+[*\[]?draft\b(?: (?:please|this|the following)\b)*[\]*:.,!-]*", "Draft:")
_LONGEST_DRAFT = 20_000
_MOST_ASIDES = 40


@lru_cache(1024)
def _names(sender: str) -> frozenset[str]:
    return frozenset(words_of(sender))


def scene_of(letter: Letter, lines: list[Line] | None = None) -> Scene:
    """All that was found in a letter, with what the checks made of it."""
    names = _names(f"{letter.name[:100]} {letter.author.partition('@')[0]}")
    scene = Scene(Page(letter.lines if lines is None else lines), read_subject(letter.subject), names)
    scene.end = _PREVIEW.skip(scene.page.text)
    return read_scene(scene)


def read_message(letter: Letter) -> Reading:
    """Depends on nothing but the letter: not on the gamestate, nor on whether the mail is public."""
    return _reading(letter, scene_of(letter))


def read_with_talk(letter: Letter) -> tuple[Reading, list[Talk]]:
    reading = _reading(letter, scene := scene_of(letter))
    asks = any(each.topic != "other" for each in reading.queries)
    return reading, read_talk(scene, asks) if reading.announcements else []


def _reading(letter: Letter, scene: Scene) -> Reading:
    page, subject, found = scene.page, scene.subject, scene.announcements()
    if letter.other_lines is not None:
        found = _agreed(found, scene_of(letter, letter.other_lines).announcements())
    acted = any(not isinstance(each, Declaration) for each in found)
    asked = page.text if page.text.strip("\0\n ") or subject.reply else subject.topic
    quoted = sorted({number for quote in page.quotes.values() for number in quote.proposals})
    has_rest = acted and any(
        isinstance(each, Blanket) and each.rest for one in found if isinstance(one, Ballot) for each in one.references
    )
    asides = [said for said in scene.asides()[:_MOST_ASIDES] if len(said) < 400] if has_rest else []
    queries = [] if letter.listed else read_queries(asked, scene.names, acted)
    if found and not letter.listed:
        queries += [each for each in read_queries(_idle_lines(scene), scene.names, False) if each not in queries]
    if not letter.listed and (draft := _DRAFT.match(page.text)):
        queries.insert(0, Query("draft", page.verbatim(draft.end(), len(page.text))[:_LONGEST_DRAFT].strip()))
    return Reading(
        found,
        bool(_PREVIEW.match(page.text)),
        queries,
        [*subject.distribution] or quoted,
        asides,
        assent(scene),
        _numbered(found) if has_rest else [],
        read_remarks(scene) if all(each.topic == "other" for each in queries) else [],
        any(map(_may_be_saying, found)),
    )


def _idle_lines(scene: Scene) -> str:
    """The few words on a line of their own that announce nothing, and so may be a request such as "moves"."""
    page = scene.page
    return "\n".join(
        each.text
        for each in scene.sentences
        if len(each.vocabulary) < 4 and each.text[0].isalpha() and not (each.findings or each.text.endswith(":"))
        if page.starts_line(each.start) and page.text[each.end] == "\n"
    )


def _may_be_saying(said: Announcement) -> bool:
    return isinstance(said, Declaration) or (isinstance(said, Deed) and (said.name == "apply" or bool(said.said)))


def _numbered(found: list[Announcement]) -> list[int]:
    ballots = [each for each in found if isinstance(each, Ballot)]
    return [each.first for ballot in ballots for each in ballot.references if isinstance(each, Numbered)]


def read_text(text: str) -> Reading:
    """Reads bare words, with no quotes, subject or sender."""
    return read_message(
        Letter(message_id="", author="", lines=[Line("own", row.rstrip()) for row in text.splitlines()])
    )


def _agreed(shown: list[Announcement], other: list[Announcement]) -> list[Announcement]:
    """What only one of a message's plain and HTML versions says is unclear."""
    gists, other_gists = [*map(_gist, shown)], [*map(_gist, other)]
    differing = [each for each, gist in zip(shown, gists, strict=True) if gist not in other_gists]
    added = [each for each, gist in zip(other, other_gists, strict=True) if gist not in gists and not each.doubt]
    for each in differing + added:
        each.doubt, each.likely = doubts.TWO_VERSIONS, False
    return shown + added


def _gist(said: Announcement) -> object:
    """Its meaning, without the marks and wrapping that differ between plain text and HTML."""
    meaning = (
        said.text if isinstance(said, Declaration)
        else (said.name, *said.arguments.values()) if isinstance(said, Deed)
        else (said.choice, said.references) if isinstance(said, Ballot)
        else (said.verdict, said.case)
    )  # fmt: skip
    return "".join(filter(str.isalnum, _LINK.compiled.sub("", str(meaning)).replace("\\n", ""))), bool(said.doubt)


_LINK = Shape(r"<(?:https?|mailto):[^>]*>", "<https://example.org>")
