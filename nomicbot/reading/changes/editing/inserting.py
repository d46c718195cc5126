"""Puts new text before or after one span of a rule's text, or at its start or end."""

from textwrap import indent

from nomicbot.reading.changes.editing import lists
from nomicbot.reading.changes.editing.failure import Doubt
from nomicbot.reading.changes.editing.locating import units
from nomicbot.reading.changes.editing.seams import CLINGS, STOPS, joined, without_spare_stop
from nomicbot.reading.changes.model import Edit, Place, Quote, Unit
from nomicbot.reading.prose import Span


def inserted(text: str, span: Span, place: Place, edit: Edit) -> str:
    new, after, beside = edit.new or Quote(""), edit.how in ("after", "end"), edit.how in ("after", "before")
    if beside and place.quote and place.match == "is" and place.unit != "text":
        span = _widened(text, span, place.unit)
    at = span[1] if after else span[0]
    left, right = text[:at], text[at:]
    unit = _unit(edit.unit, new, place, beside)
    if unit == "item":
        return _with_item(text, at, new.text, after)
    if unit == "paragraph":
        left, right = _past_stop(left, right) if after else (left, right)
        return "\n\n".join(part for part in (left.rstrip(), new.text, right.lstrip()) if part)
    if edit.how == "end" and place.unit == "paragraph" and _ends_with_list(text[span[0] : at]):
        raise Doubt("That paragraph ends with a list, so it is not clear where the text goes.")
    if edit.how == "start" and (label := lists.LABELLED.match(right)):
        left, right = left + label[0], right[label.end() :]
    words = new.text
    if after and words[:1].isupper() and words.endswith(STOPS) and (unit == "sentence" or " " in words):
        left, right = _past_stop(left, right)
    elif after and left.endswith(".") and (not beside or place.unit == "sentence") and _continues(words, unit, place):
        left, right = left[:-1], "." + right
    if not (words[:1].isupper() and (left.rstrip().endswith(STOPS) or not left.strip())):
        words = without_spare_stop(words, new, right)
    return joined(joined(left, words, " "), right, " ")


def _unit(said: Unit, new: Quote, place: Place, beside: bool) -> Unit:
    """What the new text is, where the instruction does not say, follows from where it is put."""
    if (place.unit == "list" and not beside) or (place.unit == "item" and beside and said != "sentence"):
        return "item"
    if said != "text":
        return said
    if beside and place.unit in ("paragraph", "list"):
        return "paragraph"
    between_blocks = beside and place.unit == "text" and place.quote and place.quote.block
    whole_lines = new.block and not new.text[:1].islower() and not CLINGS.match(new.text)
    return "paragraph" if whole_lines and (place == Place() or between_blocks) else "text"


def _past_stop(left: str, right: str) -> tuple[str, str]:
    return (left + ".", right[1:]) if right.startswith(".") else (left, right)


def _continues(words: str, unit: Unit, place: Place) -> bool:
    """Whether words added to a finished sentence belong before its full stop."""
    if CLINGS.match(words):
        return True
    if unit == "sentence" or not words[:1].islower() or lists.LABELLED.match(words):
        return False
    if place.unit in ("sentence", "item"):
        return True
    if words.endswith(STOPS) and not words.startswith(("and ", "or ", "but ", "unless ", "except ")):
        return False
    raise Doubt("It is not clear whether those words go before the full stop or after it.")


def _ends_with_list(text: str) -> bool:
    return any(items[-1].end == len(text) and not items[-1].inline for items in lists.lists(text))


def _widened(text: str, span: Span, unit: Unit) -> Span:
    touched = [(start, end) for start, end in units(text, unit) if start < span[1] and span[0] < end]
    return (min(touched[0][0], span[0]), max(touched[-1][1], span[1])) if touched else span


def _with_item(text: str, at: int, words: str, after: bool) -> str:
    edges = (
        (items, item) for items in lists.lists(text) for item in items if at == (item.end if after else item.start)
    )
    items, item = next(edges, ([], None))
    if item is None or (item.inline and not (after and item == items[-1])):
        raise Doubt("It is not clear where in a list the item goes. Quote the exact words to change.")
    if not lists.LABELLED.match(words):
        if item.name.isalnum() and not (after and item == items[-1]):
            raise Doubt("The new item has no number. Give it one, and say whether the rest are renumbered.")
        words = f"{lists.next_label(item.label, items[0].label)} {words}"
    if item.inline:
        return joined(text[:at], words, " ") + text[at:]
    tight = len(items) > 1 and text.count("\n", items[0].end, items[1].start) == 1
    gap = ("\n" if tight else "\n\n") + " " * item.depth
    words = indent(words, " " * item.depth).lstrip()
    return text[:at] + (gap + words if after else words + gap) + text[at:]
