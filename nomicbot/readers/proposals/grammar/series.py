"""Edits in one sentence, which may speak of the rule as it stands though they are made one after another."""

from itertools import pairwise

from nomicbot.meaning.changes.editing.matching import find
from nomicbot.meaning.changes.model import Edit, Place
from nomicbot.readers.proposals.grammar.cursor import Unclear

_ENTANGLED = "One of these edits may alter what another refers to. Make each a sentence of its own."
MOST_COMPARED = 20
"""Each edit is compared with only so many before it, which keeps the work linear."""


def at_once(edits: list[Edit]) -> list[Edit]:
    """Edits that share a verb, in an order in which none of them disturbs what a later one counts or quotes."""
    if any(_shares_container(earlier.place, edits[-1].place) for earlier in edits[:-1]):
        raise Unclear("It is not clear whether the last part named holds the others too. Name it for each.")
    if len(edits) > 1 and all(_position(each.place) for each in edits):
        return _from_the_end(edits)
    for at, later in enumerate(edits):
        if any(_disturbs(earlier, later) for earlier in edits[max(at - MOST_COMPARED, 0) : at]):
            raise Unclear(_ENTANGLED)
    return edits


def miscounts(earlier: Edit, later: Edit) -> bool:
    """Whether the later edit counts parts that the earlier one has moved up or down."""
    counted = later.place
    while counted and counted.within:
        counted = counted.within
    if not counted or not counted.nth or counted.nth < 2 or earlier.how in ("replace", "end", "renumber"):
        return False
    place = earlier.place or Place()
    own = (place.nth or 0) + (earlier.how == "after")
    ahead = 0 <= own <= counted.nth and (place.nth or 0) >= 0
    return ahead and counted.unit != "text" and counted.unit in (place.unit, earlier.unit)


def _shares_container(first: Place | None, last: Place | None) -> bool:
    """`the first sentence and the last sentence of the second paragraph`"""
    return bool(first and last and first.nth and first.unit == last.unit and last.within and not first.within)


def _position(place: Place | None) -> tuple[int, ...]:
    """The numbers that pick it out, outermost first."""
    if place is None:
        return ()
    labelled = place.match == "label" and place.quote and place.quote.text.isdigit()
    own = int(place.quote.text) if labelled and place.quote else place.nth
    return _position(place.within) + ((own,) if own else ())


def _from_the_end(edits: list[Edit]) -> list[Edit]:
    """Whichever end a part is counted from, the parts further from that end go first."""
    if not any(_recounts(earlier) for earlier, _ in pairwise(edits)):
        return edits
    return sorted(edits, key=lambda each: [(nth > 0, abs(nth)) for nth in _position(each.place)], reverse=True)


def _recounts(made: Edit) -> bool:
    """Whether it may alter how many parts or instances there are."""
    return bool(made.place and (made.place.unit != "text" or made.place.nth))


def _disturbs(earlier: Edit, later: Edit) -> bool:
    if later.place is None:
        return False
    if _recounts(earlier) and any(abs(nth) > 1 for nth in _position(later.place)):
        return True
    quote = later.place.quote
    return bool(quote and not later.place.within and earlier.new and find(earlier.new.text, quote.text))
