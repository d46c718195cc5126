"""Replaces or deletes one span of a rule's text."""

import re
from textwrap import indent

from nomicbot.meaning.changes.editing import lists
from nomicbot.meaning.changes.editing.failure import Doubt
from nomicbot.meaning.changes.editing.seams import STOPS, closed_up, joined, without_spare_stop
from nomicbot.meaning.changes.model import Place, Quote
from nomicbot.meaning.prose import LABEL, Span

_LAST_WORD = re.compile(r"[^\W\d]{4}\.\Z")
"""A shorter one may be an abbreviation."""
_MID_SENTENCE = re.compile(rf",|(?: ++\n?+|\n) *+(?!{LABEL})[a-z]")
_NEXT_SENTENCE = re.compile(r"(?: ++\n?+|\n) *+[A-Z]")
_BARE_LABEL = re.compile(rf"^ *+({LABEL}) ++\Z", re.MULTILINE)
_SAME_ITEM = re.compile(rf" *+(?:\n *+)?+(?!{LABEL})\S")


def replaced(text: str, span: Span, place: Place, new: Quote) -> str:
    start, end = span
    words, old = new.text, text[start:end]
    bounded = place.through or place.match == "follows" or (place.quote and place.match == "is")
    if not bounded and (place.unit in ("paragraph", "sentence") or (place.unit == "item" and words.endswith(":"))):
        old = _short_of_its_list(old, words, place)
    left, right = text[:start], text[start + len(old) :]
    if _only_begins_it(old, words, right, place):
        raise Doubt(f'That is only the start of a {place.unit}. Say "the {place.unit} beginning" or "the text".')
    keeps_label = place.unit in ("item", "sentence") and place.match != "follows"
    if keeps_label and not lists.LABELLED.match(words) and (label := lists.LABELLED.match(old)):
        if words:
            words = label[0] + words
        elif place.unit == "sentence" and _SAME_ITEM.match(right):
            left += label[0]
    elif own := _BARE_LABEL.search(left, left.rfind("\n") + 1):
        left = left[: own.start(1)] if _displaces(own[1], words, right) else left
    if place.unit == "item" and left.rpartition("\n")[2].strip():
        words = _run_on_item(left, old, words)
    if not old.endswith("."):
        words = without_spare_stop(words, new, right)
        loose = new.loose_stop and words.endswith(".") and old[-1:].isalnum() and _SAME_ITEM.match(right)
        if loose or (_LAST_WORD.search(words[-40:]) and _MID_SENTENCE.match(right)):
            raise Doubt("The new text ends with a full stop, but the rule's sentence goes on after it.")
    elif not words.endswith(STOPS) and _keeps_its_stop(left, place, words):
        right = "." + right
    elif place.unit == "sentence" and words[-1:].isalnum() and _NEXT_SENTENCE.match(right):
        raise Doubt("The new sentence has no full stop, so it would run into the next one.")
    if not words:
        return closed_up(left, _without_stranded_stop(left, right))
    margin = left.rpartition("\n")[2]
    return joined(joined(left, words if margin.strip() else indent(words, margin).lstrip()), right)


def _only_begins_it(old: str, words: str, right: str, place: Place) -> bool:
    """A few words that are called a paragraph or a sentence may stand for the whole of it."""
    called = place.quote and place.match == "is" and place.unit in ("sentence", "paragraph") and not place.through
    opening = old[:1].isupper() and old[-1].isalnum() and _MID_SENTENCE.match(right)
    return bool(called and opening and (not words or words.endswith(STOPS)))


def _displaces(label: str, words: str, right: str) -> bool:
    """An item quoted without its label loses that too, if nothing is left of it or the new text brings a label."""
    if words:
        return bool((new := lists.LABELLED.match(words)) and new[1] == label)
    return not _SAME_ITEM.match(right.removeprefix("."))


def _without_stranded_stop(left: str, right: str) -> str:
    """A sentence that was quoted without its full stop takes it along."""
    kept = left.rstrip()
    begins_sentence = not kept or kept.endswith(STOPS) or left.count("\n", len(kept)) > 1
    return right[1:] if begins_sentence and right[:2].rstrip() == "." else right


def _short_of_its_list(old: str, words: str, place: Place) -> str:
    """A new introduction leaves its list standing."""
    inner = lists.lists(old)[1:] if place.unit == "item" else None
    listed = lists.list_start(old) if inner is None else min((items[0].start for items in inner), default=None)
    if not listed or (place.with_list and not words.endswith(":")):
        return old
    if words.endswith(":"):
        return old[:listed].rstrip()
    if place.unit == "sentence":
        raise Doubt("That sentence runs into a list, so it is not clear where it ends. Quote the words to change.")
    if words and lists.list_start(words) is None:
        raise Doubt('That paragraph has a list. Quote the words to change, or add "and its list".')
    return old


def _keeps_its_stop(left: str, place: Place, words: str) -> bool:
    """The rule's full stop stays if the quotation left it out, or had it only to end the instruction."""
    if place.match == "follows":
        return not words and not left.rstrip().endswith(STOPS)
    if place.quote is None or place.match != "is":
        return False
    if words:
        return not place.quote.text.endswith(".")
    return place.quote.loose_stop and left.rstrip(" ")[-1:].isalnum()


def _run_on_item(left: str, old: str, words: str) -> str:
    """With no colon before it, a list within a sentence has no plain end. Deleting from one leaves a stray "and"."""
    last = old.endswith(".")
    if not words or (last and ":" not in left.rpartition(". ")[2]):
        raise Doubt("That list runs on within a sentence. Quote the exact words to change.")
    if last:
        return words if words.endswith(STOPS) else f"{words}."
    return lists.without_joint(words.removesuffix("."))
