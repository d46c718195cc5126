"""Binds a place to the spans of a rule's text that it picks out."""

import re
from bisect import bisect_right

from nomicbot.meaning.changes.editing import lists
from nomicbot.meaning.changes.editing.failure import Doubt, Void, shown
from nomicbot.meaning.changes.editing.matching import find
from nomicbot.meaning.changes.model import Place, Quote, Unit
from nomicbot.meaning.prose import Span, paragraph_spans, sentence_spans, trimmed

_WORD = re.compile(r"\w+(?:['\u2019-]\w+)*")
_CLOSING = re.compile(r"""[.!?;,:]?["'\u201d\u2019)]?""")
_OPENING = re.compile(rf"""(?:{lists.LABELLED.pattern})?["'\u201c\u2018(]?""")
_DEFINING = re.compile(rf"{_OPENING.pattern}(?:The\s+(?:phrase|term|word)\s+[\"\u201c])?")
_TERM = re.compile(r"[A-Z][\w -]{0,40}(?:\([^()\n]{1,30}\))?: (?=\S)")
"""Paragraphs that each begin `Red (R): ` are a list, though they have no bullets."""
_BULLETS = "-*+\u2022\u2013"
_SPACE = re.compile(r"\s*")


def locate(text: str, place: Place | None) -> list[Span]:
    """At least one span, and more only where the place says "every"."""
    if place is None:
        return [trimmed(text, 0, len(text))]
    spans = []
    for start, end in locate(text, place.within):
        # Indentation tells a list's depth, so the first line keeps its own.
        margin = text.rfind("\n", 0, start) + 1
        if place.unit in ("item", "list") and place.within and place.within.unit == "item":
            start = _past_label(text, start)
        elif not text[margin:start].strip():
            start = margin
        spans += [(start + first, start + last) for first, last in _within(text[start:end], place)]
    return spans


def _past_label(text: str, start: int) -> int:
    label = lists.LABELLED.match(text, start)
    return label.end() if label else start


def units(text: str, unit: Unit) -> list[Span]:
    if unit == "sentence":
        return sentence_spans(text)
    if unit == "paragraph":
        return lists.paragraphs(text)
    if unit == "item":
        return sorted((item.start, item.end) for items in lists.lists(text) for item in items)
    if unit == "list":
        return [(items[0].start, items[-1].end) for items in lists.outer_lists(text)]
    return [word.span() for word in _WORD.finditer(text)]


def _within(text: str, place: Place) -> list[Span]:
    spans = _candidates(text, place)
    if place.with_list:
        spans = _with_their_lists(text, spans)
    if place.before:
        starts = {start for start, _ in _candidates(text, place.before)}
        spans = [(start, end) for start, end in spans if _past_space(text, end) in starts]
        if not spans:
            raise Void("Those two passages are not next to each other")
    if len(spans) > 1 and not place.every:
        if place.quote is None:
            raise Void(f"The rule has {len(spans)} {place.unit}s", "Say which is meant.")
        advice = 'Quote more of the text, or say "the first instance of" or "each instance of".'
        raise Void(f"{shown(place.quote.text)} occurs {len(spans)} times in the rule", advice)
    if place.match == "follows":
        return [trimmed(text, spans[0][1], _end(text, spans[0], place.through or Place()))]
    if place.through:
        return [(spans[0][0], _end(text, spans[0], place.through))]
    if place.count > 1 and place.nth is None:
        return [_run(text, spans[0], place)]
    return spans


def _end(text: str, span: Span, through: Place) -> int:
    end = span[1]
    if through.unit == "text" or through.quote:
        return end + locate(text[end:], through)[0][1] if text[end:].strip() else end
    if not (holder := _holder(units(text, through.unit), span)):
        raise Doubt(f"That text is not within one {through.unit}.")
    return holder[1]


def _run(text: str, first: Span, place: Place) -> Span:
    spans = [span for span in units(text, place.unit) if span[0] >= first[0]][: place.count]
    named = [span for other in place.run for span in _within(text, other)]
    if len(spans) < place.count or spans[0] != first or named not in ([], spans[1:]):
        raise Doubt(f"The rule does not have those {place.count} {place.unit}s next to each other.")
    return first[0], spans[-1][1]


def _with_their_lists(text: str, spans: list[Span]) -> list[Span]:
    list_ends = dict(units(text, "list"))
    return [(start, list_ends.get(_past_space(text, end), end)) for start, end in spans]


def _past_space(text: str, at: int) -> int:
    return gap.end() if (gap := _SPACE.match(text, at)) else at


def _candidates(text: str, place: Place) -> list[Span]:
    quote = place.quote
    if quote and place.unit == "text" and place.match in ("begins", "ends"):
        return _at_edge(text, quote, place.match)
    if place.unit == "text":
        return _counted(_quoted(text, quote), place, "instance") if quote else locate(text, None)
    if quote is None or (place.nth and place.match == "is"):
        spans = _by_count(text, place)
        if quote and not any(_fits(text, spans[0], found, "is") for found in _quoted(text, quote)):
            raise Void(f"That {place.unit} does not read {shown(quote.text)}")
        return spans
    if place.match == "label":
        return _by_label(text, place, quote.text.lower())
    if place.match == "is":
        return _whole_units(text, _quoted(text, quote), place.unit)
    matching = {span for each in (quote, *place.alternatives) for span in _by_content(text, place, each)}
    return _counted(sorted(matching), place, f"such {place.unit}")


def _quoted(text: str, quote: Quote) -> list[Span]:
    if spans := find(text, quote.text) or (find(text, quote.text[:-1]) if quote.loose_stop else []):
        return spans
    raise Void(f"The rule does not contain {shown(quote.text)}", "Quote its present text exactly.")


def _at_edge(text: str, quote: Quote, how: str) -> list[Span]:
    if spans := [match for match in _quoted(text, quote) if _fits(text, trimmed(text, 0, len(text)), match, how)]:
        return spans
    raise Void(f"{shown(quote.text)} is not at the {'end' if how == 'ends' else 'start'}")


def _whole_units(text: str, found: list[Span], unit: Unit) -> list[Span]:
    """Text that is called a sentence or an item takes in the full stop or the label that the quotation left out."""
    spans = units(text, unit)
    whole = [
        (span[0] if unit == "item" else match[0], span[1] if text[match[1] : span[1]] == "." else match[1])
        for match in found
        if (span := _holder(spans, match)) and _fits(text, span, match, "is")
    ]
    return whole or found


def _holder(spans: list[Span], match: Span) -> Span | None:
    at = bisect_right(spans, match[0], key=lambda span: span[0]) - 1
    return spans[at] if at >= 0 and match[1] <= spans[at][1] else None


def _fits(text: str, span: Span, match: Span, how: str) -> bool:
    begins = span[0] <= match[0] and (_DEFINING if how == "defines" else _OPENING).fullmatch(text, span[0], match[0])
    ends = match[1] <= span[1] and _CLOSING.fullmatch(text, match[1], span[1])
    return bool({"is": begins and ends, "begins": begins, "defines": begins, "ends": ends}.get(how, True))


def _by_content(text: str, place: Place, quote: Quote) -> list[Span]:
    words = re.sub(r"^(?:\.\.\.|…) *| *(?:\.\.\.|…)\.?$", "", quote.text)
    found = find(text, words) or _quoted(text, Quote(words, loose_stop=quote.loose_stop or words.endswith(",")))

    def fitting(spans: list[Span]) -> list[Span]:
        held = {span for match in found if (span := _holder(spans, match)) and _fits(text, span, match, place.match)}
        return sorted(held)

    spans = fitting(units(text, place.unit))
    if place.unit == "item" and not spans:
        spans = fitting([span for span in paragraph_spans(text) if _TERM.match(text, span[0])])
    if place.unit == "paragraph" and any(
        lists.LABELLED.match(text, start) for start, _ in fitting(paragraph_spans(text))
    ):
        raise Doubt(f"{shown(words)} is in an item of a list, which is not a paragraph.")
    if not spans and place.unit == "item" and not units(text, "item"):
        raise Doubt("The rule has no list. Quote the words to change.")
    if not spans:
        raise Void(
            f"No {place.unit} of the rule {place.match}{' with' * (place.match in ('begins', 'ends'))} {shown(words)}"
        )
    return spans


def _by_label(text: str, place: Place, name: str) -> list[Span]:
    items = [item for items in lists.lists(text) for item in items if item.name == name]
    if not items and name.isdigit():
        return _by_count(text, Place("item", nth=max(int(name), 1)))
    outermost = min((item.depth for item in items), default=0)
    return _counted([(item.start, item.end) for item in items if item.depth == outermost], place, f"item {name}")


def _by_count(text: str, place: Place) -> list[Span]:
    if place.unit == "item":
        outer = lists.outer_lists(text)
        if len(outer) > 1:
            raise Doubt("The rule has more than one list. Say which is meant.")
        return _counted([(item.start, item.end) for items in outer for item in items], place, "item")
    found = units(text, place.unit)
    if place.numbered is not None:
        found = [span for span in found if (text[span[0]] not in _BULLETS) == place.numbered] or found
    if place.with_list and len(found) > 1 and lists.LABELLED.match(text, found[-1][0]):
        found.pop()
    spans = _counted(found, place, place.unit)
    if place.unit == "paragraph" and place.nth and not (place.nth == -1 and place.with_list):
        _check_count(text, place.nth, place.count, spans[0])
    return spans


def _check_count(text: str, nth: int, count: int, span: Span) -> None:
    """Some people count each item of a list as a paragraph. If that gives another answer that makes sense, ask."""
    start = paragraph_spans(text)[nth - 1 if nth > 0 else nth - count + 1][0]
    elsewhere = not span[0] <= start < span[1] and not lists.LABELLED.match(text, start)
    if elsewhere or (nth == -1 and start > span[0]) or lists.LABELLED.match(text, span[0]):
        raise Doubt("The rule has a list, so its paragraphs can be counted in two ways. Quote how that one begins.")


def _counted(spans: list[Span], place: Place, name: str) -> list[Span]:
    if place.nth is None and spans:
        return spans
    nth = place.nth or 1
    first = nth - 1 if nth > 0 else len(spans) + nth - place.count + 1
    if first < 0 or first + place.count > len(spans):
        raise Void(
            f"The rule has only {len(spans)} {name}{'s' * (len(spans) > 1)}" if spans else f"The rule has no {name}"
        )
    return [(spans[first][0], spans[first + place.count - 1][1])]
