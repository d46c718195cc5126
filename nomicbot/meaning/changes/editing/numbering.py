"""Renumbers the items of a list."""

from nomicbot.meaning.changes.editing import lists
from nomicbot.meaning.changes.editing.failure import Doubt, Void
from nomicbot.meaning.changes.editing.lists import Item
from nomicbot.meaning.prose import Span


def renumbered(text: str) -> str:
    """The list meant is the one that earlier edits have left out of order."""
    numbered = _numbered(text)
    if not numbered:
        raise Void("The rule has no numbered list")
    disordered = [items for items in numbered if not _in_order(items)]
    if len(disordered) > 1:
        raise Doubt("It does not say which list to renumber.")
    if not disordered:
        return text
    first = _first_label(disordered[0][0])
    return lists.relabelled(text, disordered[0], first, first)


def renumbered_from(text: str, span: Span, name: str) -> str:
    """The items in the span are numbered from `name`."""
    for items in lists.lists(text):
        if any(item.start == span[0] for item in items):
            chosen = [item for item in items if span[0] <= item.start < span[1]]
            label = chosen[0].label.replace(chosen[0].label.strip("()."), name)
            return lists.relabelled(text, chosen, label, items[0].label)
    raise Doubt("It is not clear which items to renumber.")


def _numbered(text: str) -> list[list[Item]]:
    """A list that a remark interrupts carries on after it."""
    found: list[list[Item]] = []
    for items in lists.lists(text):
        if not items[0].name.isalnum():
            continue
        earlier = next((each for each in reversed(found) if each[0].depth == items[0].depth), None)
        if earlier and _carries_on(text, earlier[-1], items[0]):
            earlier += items
        else:
            found.append(items)
    return found


def _carries_on(text: str, last: Item, item: Item) -> bool:
    """An insertion just before the remark leaves two items with one label. A colon would begin another list."""
    if item.label == last.label:
        return item.label != _first_label(item) and not text[last.end : item.start].rstrip().endswith(":")
    return _first_label(last) == _first_label(item) and (len(item.name), item.name) > (len(last.name), last.name)


def _first_label(item: Item) -> str:
    name = item.name
    label = item.label.lower().replace(name, "1" if name.isdigit() else "i" if name in ("i", "ii") else "a")
    return label.upper() if item.label.isupper() else label


def _in_order(items: list[Item]) -> bool:
    first = _first_label(items[0])
    return [item.label for item in items] == [first, *(lists.next_label(item.label, first) for item in items[:-1])]
