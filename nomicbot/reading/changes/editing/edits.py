"""Makes one edit to a rule's text."""

from nomicbot.reading.changes.editing import lists
from nomicbot.reading.changes.editing.failure import Doubt, Void
from nomicbot.reading.changes.editing.inserting import inserted
from nomicbot.reading.changes.editing.locating import locate
from nomicbot.reading.changes.editing.replacing import replaced
from nomicbot.reading.changes.model import Edit, Place, Quote

LONGEST_RULE = 100_000
MOST_WORK = 5_000_000
"""Characters of rule text that one proposal's edits may go through."""


class Editor:
    """Counts its work, since each edit goes through a whole rule and "every" can double one's length."""

    def __init__(self) -> None:
        self._work = 0

    def charge(self, characters: int) -> None:
        self._work += characters
        if self._work > MOST_WORK:
            raise Doubt("The proposal makes too many edits to long rules. Split it.")

    def edited(self, text: str, edit: Edit) -> str:
        """Raises `Void` or `Doubt` if the edit cannot be made."""
        self.charge(len(text))
        if edit.how == "renumber":
            return _renumbered(text)
        place = edit.place or Place()
        if edit.unit == "item" and edit.how in ("start", "end") and place.unit not in ("list", "item"):
            place = Place("list", within=edit.place)
        spans = locate(text, place)
        self.charge(len(text) * (len(spans) - 1))
        for span in reversed(spans):
            if edit.how in ("replace", "delete"):
                text = replaced(text, span, place, edit.new or Quote(""))
            else:
                text = inserted(text, span, place, edit)
            if len(text) > LONGEST_RULE:
                raise Doubt(f"An amended rule is at most {LONGEST_RULE:,} characters long.")
        return text.strip()


def _renumbered(text: str) -> str:
    numbered = [items for items in lists.outer_lists(text) if items[0].name.isalnum()]
    if not numbered:
        raise Void("The rule has no numbered list")
    if len(numbered) > 1:
        raise Doubt("It does not say which list to renumber.")
    (items,) = numbered
    name = items[0].name
    first = label = items[0].label.lower().replace(name, "1" if name.isdigit() else "i" if name in ("i", "ii") else "a")
    parts, done = [], 0
    for item in items:
        parts += [text[done : item.start], label.upper() if item.label.isupper() else label]
        done, label = item.start + len(item.label), lists.next_label(label, first)
    return "".join(parts) + text[done:]
