"""Refuses an edit that may be meant for less of a rule than it would change."""

import re

from nomicbot.meaning.changes.editing.failure import Doubt
from nomicbot.meaning.changes.editing.matching import find
from nomicbot.meaning.changes.model import Edit, Place
from nomicbot.meaning.prose import sentence_spans

_WORD = re.compile(r"\w+")


def check_whole(old: str, new: str) -> None:
    """A full revision has as many sentences as the old text, and most of its words."""
    words = set(_WORD.findall(old.casefold()))
    kept = words.intersection(_WORD.findall(new.casefold()))
    if len(sentence_spans(new)) < len(sentence_spans(old)) or 2 * len(kept) <= len(words):
        raise Doubt('The new text may replace all of the old, or some, or be added to it. Say "to read in full".')


def check_pronoun(text: str, edit: Edit, earlier: Edit) -> None:
    if edit.pronoun and leaves_a_part(earlier) and _depends_on_extent(text, edit):
        raise Doubt('"It" may be the rule or the part of it just named. Say which.')


def leaves_a_part(edit: Edit) -> bool:
    """Whether it names a part that is still there afterwards."""
    places = _outwards(edit.place)[edit.how == "delete" :]
    return any(unit not in ("text", "word") for unit in (edit.unit, *(place.unit for place in places)))


def _depends_on_extent(text: str, edit: Edit) -> bool:
    """Text that occurs once is the same text either way, and only a rule has paragraphs."""
    outermost = next((place for place in reversed(_outwards(edit.place)) if place != Place()), None)
    if outermost is None:
        return edit.how == "replace" or (edit.how != "renumber" and edit.unit != "paragraph")
    if outermost.unit in ("paragraph", "list", "item"):
        return False
    return not outermost.quote or len(find(text, outermost.quote.text)) > 1


def _outwards(place: Place | None) -> list[Place]:
    return [place, *_outwards(place.within)] if place else []
