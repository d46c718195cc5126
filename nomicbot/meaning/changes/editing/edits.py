"""Makes one edit to a rule's text."""

from msgspec.structs import replace

from nomicbot.meaning.changes.editing import lists
from nomicbot.meaning.changes.editing.extent import check_whole
from nomicbot.meaning.changes.editing.failure import Doubt, Void
from nomicbot.meaning.changes.editing.inserting import inserted
from nomicbot.meaning.changes.editing.locating import locate
from nomicbot.meaning.changes.editing.numbering import renumbered, renumbered_from
from nomicbot.meaning.changes.editing.replacing import replaced
from nomicbot.meaning.changes.model import Edit, Place, Quote

LONGEST_RULE = 100_000
MOST_WORK = 1_000_000
"""Characters of rule text that one proposal's changes may go through, which takes about a second."""
_PER_LINE = 20
"""Finding a rule's lists costs as much for each line as this many characters do."""


class Editor:
    """Counts its work, since each edit goes through a whole rule and "every" can double one's length."""

    def __init__(self) -> None:
        self._work = 0

    def charge(self, text: str, times: int = 1) -> None:
        self._work += times * (len(text) + _PER_LINE * text.count("\n"))
        if self._work > MOST_WORK:
            raise Doubt("The proposal makes too many edits to long rules. Split it.")

    def edited(self, text: str, edit: Edit) -> str:
        """Raises `Void` or `Doubt` if the edit cannot be made."""
        self.charge(text)
        place = edit.place or Place()
        if edit.how == "renumber":
            return renumbered_from(text, locate(text, place)[0], edit.new.text) if edit.new else renumbered(text)
        if edit.unit == "item" and edit.how in ("start", "end") and place.unit not in ("list", "item"):
            place = Place("list", within=edit.place)
        if edit.moved:
            return _moved(text, edit.moved, place, edit).strip()
        spans = locate(text, _settled(place, edit))
        self.charge(text, len(spans) - 1)
        if edit.if_missing and edit.new:
            spans = [(start, end) for start, end in spans if not text.endswith(edit.new.text, start, end)]
        for span in reversed(spans):
            if edit.maybe_excerpt and edit.new:
                check_whole(text[span[0] : span[1]], edit.new.text)
            if edit.how in ("replace", "delete"):
                text = replaced(text, span, place, edit.new or Quote(""))
            else:
                text = inserted(text, span, place, edit)
            if len(text) > LONGEST_RULE:
                raise Doubt(f"An amended rule is at most {LONGEST_RULE:,} characters long.")
        return text.strip()


def _settled(place: Place, edit: Edit) -> Place:
    """The edit itself can show that the last paragraph is meant with its list."""
    if (place.unit, place.nth) != ("paragraph", -1) or edit.new is None:
        return place
    brings_its_own = edit.how == "replace" and lists.list_start(edit.new.text)
    beside = edit.how in ("after", "end") or (edit.how == "before" and not lists.LABELLED.match(edit.new.text))
    return replace(place, with_list=True) if brings_its_own or beside else place


def _moved(text: str, source: Place, place: Place, edit: Edit) -> str:
    """Both places are found before anything moves, and the later one is edited first."""
    spans = locate(text, source) + locate(text, place)
    if len(spans) > 2:
        raise Doubt("Only one passage can be moved at a time, and only to one place.")
    (start, end), target = spans
    edit = replace(edit, new=Quote(text[start:end]))
    at = target[1] if edit.how in ("after", "end") else target[0]
    if at > end:
        text_with_both = inserted(text, target, place, edit)
        if text_with_both[:end] != text[:end]:
            raise Doubt("It is not clear where the text is to go.")
        return replaced(text_with_both, (start, end), source, Quote(""))
    if at >= start:
        raise Void("The text is already there")
    rest = replaced(text, (start, end), source, Quote(""))
    return inserted(rest, (target[0], min(target[1], start)), place, edit)
