"""Puts new text before or after one span of a rule's text, or at its start or end."""

import re
from textwrap import indent

from nomicbot.meaning.changes.editing import lists
from nomicbot.meaning.changes.editing.failure import Doubt
from nomicbot.meaning.changes.editing.locating import units
from nomicbot.meaning.changes.editing.seams import CLINGS, STOPS, joined, without_spare_stop
from nomicbot.meaning.changes.model import Edit, Place, Quote, Unit
from nomicbot.meaning.prose import Span

_SUFFIXES = ("s", "es", "d", "ed", "ing", "ly")
_ITEM_END = re.compile(r"[;,](?: (?:and|or))?\Z")


def inserted(text: str, span: Span, place: Place, edit: Edit) -> str:
    new, after, beside = edit.new or Quote(""), edit.how in ("after", "end"), edit.how in ("after", "before")
    if beside and place.quote and place.match == "is" and place.unit != "text":
        span = _widened(text, span, place.unit)
    unit = _unit(edit.unit, new, place, beside)
    listed = unit == "item" or (new.block and lists.LABELLED.match(new.text))
    if beside and place.unit == "text" and listed and (item := _item_holding(text, span)):
        span, unit = item, "item"
    at = span[1] if after else span[0]
    if unit != "item" and edit.how == "end" and place == Place() and _belongs_to_an_earlier_list(text, new.text):
        raise Doubt('The rule does not end with its list. If this is an item of it, say "to the list".')
    left, right = text[:at], text[at:]
    if beside and unit in ("sentence", "paragraph") and new.text and _is_mid_sentence(left, right):
        raise Doubt(f"That would put the new {unit} in the middle of a sentence.")
    if edit.how == "end" and place.unit == "paragraph" and unit != "item" and _ends_with_list(text[span[0] : at]):
        unit = _after_a_list(new, left)
    if unit == "item" and place.unit == "item" and beside and not lists.LABELLED.match(text, span[0]):
        unit = "paragraph"
    if unit == "item":
        return _with_item(text, at, new.text, after)
    if unit == "paragraph":
        left, right = _past_stop(left, right) if after else (left, right)
        return "\n\n".join(part for part in (left.rstrip(), new.text, right.lstrip()) if part)
    if edit.how == "start" and (label := lists.LABELLED.match(right)):
        left, right = left + label[0], right[label.end() :]
    words = new.text
    if after and words in _SUFFIXES:
        raise Doubt("That may be a word or the ending of one. Replace the whole word.")
    if place.unit == "item" and edit.how == "end" and _ITEM_END.search(left[-6:]) and _is_phrase(words):
        raise Doubt("It is not clear whether those words go before the item's closing punctuation or after it.")
    if after and words[:1].isupper() and words.endswith(STOPS) and (unit == "sentence" or " " in words):
        left, right = _past_stop(left, right)
    elif after and left.endswith(".") and (not beside or place.unit == "sentence") and _continues(words, unit, place):
        left, right = left[:-1], "." + right
    if not (words[:1].isupper() and (left.rstrip().endswith(STOPS) or not left.strip())):
        words = without_spare_stop(words, new, right)
    prefix = not after and words.endswith("-") and words[-2:-1].isalpha()
    return joined(joined(left, words, " "), right, "" if prefix else " ")


def _is_phrase(words: str) -> bool:
    return " " in words and words[-1].isalnum() and not _ITEM_END.search(words)


def _belongs_to_an_earlier_list(text: str, words: str) -> bool:
    label = lists.LABELLED.match(words)
    if not label or text.endswith(":") or _ends_with_list(text):
        return False
    return any(lists.next_label(items[-1].label, items[0].label) == label[1] for items in lists.outer_lists(text))


def _unit(said: Unit, new: Quote, place: Place, beside: bool) -> Unit:
    """What the new text is, where the instruction does not say, follows from where it is put."""
    prose = said == "paragraph" or (said == "text" and new.text.endswith(":"))
    if place.unit == "item" and beside and prose and not lists.LABELLED.match(new.text):
        return "paragraph"
    if (place.unit == "list" and not beside) or (place.unit == "item" and beside and said != "sentence"):
        return "item"
    if said != "text":
        return said
    if beside and place.unit in ("paragraph", "list"):
        return "paragraph"
    between_blocks = beside and place.unit == "text" and place.quote and place.quote.block
    whole_lines = new.block and not new.text[:1].islower() and not CLINGS.match(new.text)
    return "paragraph" if whole_lines and (place == Place() or between_blocks) else "text"


def _item_holding(text: str, span: Span) -> Span | None:
    """The innermost."""
    items = [(item.start, item.end) for items in lists.lists(text) for item in items if not item.inline]
    return max((item for item in items if item[0] <= span[0] and span[1] <= item[1]), default=None)


def _is_mid_sentence(left: str, right: str) -> bool:
    following = right[:80].lstrip(" \n,")[:1]
    return left.rstrip(" ,")[-1:].isalnum() and following.islower() and "\n\n" not in right[:2]


def _after_a_list(new: Quote, left: str) -> Unit:
    """What is appended to a paragraph that ends with a list, and is neither an item nor a sentence, has no place."""
    if lists.LABELLED.match(new.text):
        return "item"
    if new.text[:1].isupper() and new.text.endswith(STOPS) and left.endswith(STOPS):
        return "paragraph"
    raise Doubt("That paragraph ends with a list, so it is not clear where the text goes.")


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
        label = lists.next_label(item.label, items[0].label) if after else item.label
        later = [each for each in items if each.start >= at]
        text = lists.relabelled(text, later, lists.next_label(label, items[0].label), items[0].label)
        words = f"{label} {words}"
    if item.inline:
        return joined(text[:at], words, " ") + text[at:]
    tight = len(items) > 1 and text.count("\n", items[0].end, items[1].start) == 1
    gap = ("\n" if tight else "\n\n") + " " * item.depth
    words = indent(words, " " * item.depth).lstrip()
    return text[:at] + (gap + words if after else words + gap) + text[at:]
