"""The lists in a rule's text, and its paragraphs as a reader counts them."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nomicbot.meaning.prose import LABEL, Span, paragraph_spans, sentence_spans

LABELLED = re.compile(rf"({LABEL})\s*")

_LINE = re.compile(rf"^(?P<indent>[ \t]*+)(?P<label>{LABEL})?[^\n]*", re.MULTILINE)
_INLINE = re.compile(r"(?<!\S)\(?(?:[a-z]|\d)\)(?=\s)")
_JOINT = re.compile(r"[,;]?(?:\s(?:and|or))?\Z")
_DEEPEST = 20
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class Item(NamedTuple):
    start: int
    end: int
    label: str
    depth: int
    inline: bool = False

    @property
    def name(self) -> str:
        return self.label.strip("().").lower()


def lists(text: str) -> list[list[Item]]:
    """In order of their first items, with nested lists after those that hold them."""
    return sorted(_laid_out(text) or _run_on(text))


def outer_lists(text: str) -> list[list[Item]]:
    outer: list[list[Item]] = []
    for items in lists(text):
        if not outer or items[0].start >= outer[-1][-1].end:
            outer.append(items)
    return outer


def list_start(text: str) -> int | None:
    """Where the first list on lines of its own begins."""
    return min((items[0].start for items in _laid_out(text)), default=None)


def _laid_out(text: str) -> list[list[Item]]:
    found: list[list[Item]] = []
    open_lists: list[list[Item]] = []
    previous, end = "", 0

    def close() -> None:
        items = open_lists.pop()
        items[-1] = items[-1]._replace(end=end)

    for line in _LINE.finditer(text):
        words, indent = line[0].strip(), len(line["indent"])
        label = line["label"] if _begins_item(line["label"], previous, open_lists) else None
        if label or (words and not previous):
            while open_lists and not _holds(open_lists[-1][-1], indent, label):
                close()
        if label:
            item = Item(line.start("label"), line.end(), label, indent)
            if (
                open_lists
                and _kind(open_lists[-1][-1].label) == _kind(label)
                and indent <= open_lists[-1][-1].depth + 1
            ):
                open_lists[-1][-1:] = open_lists[-1][-1]._replace(end=end), item
            else:
                open_lists.append([item])
                found.append(open_lists[-1])
        if words:
            end = line.start() + len(line[0].rstrip())
        previous = words
    while open_lists:
        close()
    return found


def _begins_item(label: str | None, previous: str, open_lists: list[list[Item]]) -> bool:
    """Wrapping can bring "2." or a dash to the start of a line in the middle of a sentence."""
    if not label or not previous or previous.endswith((":", ";", ".", ",", " and", " or")):
        return bool(label)
    return any(_kind(items[-1].label) == _kind(label) for items in open_lists[-_DEEPEST:])


def _holds(item: Item, indent: int, label: str | None) -> bool:
    if label and _kind(label) == _kind(item.label):
        return indent >= item.depth - 1
    return indent > item.depth


@lru_cache(1024)
def _kind(label: str) -> str:
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]", "A", re.sub(r"\d+", "1", label)))


def _run_on(text: str) -> list[list[Item]]:
    """`shall: a) do this, and b) do that.` An item stops short of the words that join it to the next."""
    found = []
    for start, end in sentence_spans(text) if _INLINE.search(text) else []:
        marks = list(_INLINE.finditer(text, start, end))
        if len(marks) > 1 and all(next_label(mark[0]) == after[0] for mark, after in pairwise(marks)):
            wordings = [without_joint(text[mark.start() : after.start()]) for mark, after in pairwise(marks)]
            items = zip(marks, [*wordings, text[marks[-1].start() : end]], strict=True)
            found.append([Item(mark.start(), mark.start() + len(words), mark[0], 0, True) for mark, words in items])
    return found


def without_joint(item: str) -> str:
    return _JOINT.sub("", item.rstrip())


def next_label(label: str, first: str = "") -> str:
    """`first` is the list's first label, which tells Roman numerals from letters."""
    name = label.strip("().")
    if name.isdigit():
        return label.replace(name, str(int(name) + 1))
    if name in _ROMAN[:-1] and (len(name) > 1 or first.strip("().") == "i"):
        return label.replace(name, _ROMAN[_ROMAN.index(name) + 1])
    return label.replace(name, chr(ord(name) + 1)) if len(name) == 1 and name.isalpha() else label


def relabelled(text: str, items: list[Item], label: str, first: str) -> str:
    """The items are labelled in turn from `label`. `first` is as for `next_label`."""
    parts, done = [], 0
    for item in items:
        parts += [text[done : item.start], label]
        done, label = item.start + len(item.label), next_label(label, first)
    return "".join(parts) + text[done:]


def paragraphs(text: str) -> list[Span]:
    """A list belongs to the paragraph before it, unless that has come to a full stop."""
    found: list[Span] = []
    waiting = outer_lists(text)[::-1]
    for start, end in paragraph_spans(text):
        while waiting and waiting[-1][-1].end <= start:
            waiting.pop()
        listed = bool(found and waiting) and waiting[-1][0].start <= start
        if listed and (waiting[-1][0].start < start or text[found[-1][1] - 1] != "."):
            found[-1] = (found[-1][0], end)
        else:
            found.append((start, end))
    return found
