"""Items that are named by their labels: `item (2)`, `item 2(b)` or `items (2) and (3)`."""

from msgspec.structs import replace

from nomicbot.meaning.changes.model import Place, Quote
from nomicbot.readers.proposals.grammar.cursor import Cursor, Unclear

_NOUN = (
    r"(?:the )?(?:(?:list |sub-?)?(?:item|point|clause|section|part|bullet)|(?:(?:sub-?)?paragraph|condition)(?= \())"
)
_NAME = r"\d{1,2}|[a-z]|[ivx]{2,4}"
_NESTED = rf"{_NOUN} \(?(\d{{1,2}})\)?(?:\(({_NAME})\)|\.?((?-i:[a-z]))\b)"
_SEVERAL = rf"{_NOUN}s \(({_NAME})\) (and|to|through) \(({_NAME})\)"
_ONE = (
    rf"{_NOUN}(?: (?:labell?ed|numbered|lettered))? [\"\u201c]?\(?({_NAME})\b(?:\.?\)|\.(?=[\"\u201d]))?[\"\u201d]?"
    r"(?<![\"\u201c]\w)"
)


def by_label(cursor: Cursor) -> Place | None:
    if found := cursor.take(_NESTED):
        return replace(_item(found[2] or found[3]), within=_item(found[1]))
    if found := cursor.take(_SEVERAL):
        if found[2].lower() == "and":
            return replace(_item(found[1]), count=2, run=[_item(found[3])])
        if found[1] == found[3]:
            raise Unclear
        return replace(_item(found[1]), through=_item(found[3]))
    found = cursor.take(_ONE)
    return found and _item(found[1])


def _item(name: str) -> Place:
    return Place("item", Quote(name), "label")
