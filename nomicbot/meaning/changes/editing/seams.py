"""Joins pieces of text, leaving one space between words and none before punctuation."""

import re

from nomicbot.meaning.changes.model import Quote

CLINGS = re.compile(r"[,;:!?)\]]|\.(?!\w)|['\u2019]s\b")
STOPS = (".", "!", "?")

_GOES_ON = re.compile(r"[,;:)]|[ \n] *+(?:CAN|CANNOT|SHALL|MAY|MUST|SHOULD)\b")
_OPENERS = ("(", "[", "\u201c")


def joined(left: str, right: str, gap: str = "") -> str:
    """`gap` goes between them if neither brings its own space. Two words get one in any case."""
    if not left or not right:
        return left + right
    if CLINGS.match(right):
        return left.rstrip() + right
    if left[-1].isspace() or right[0].isspace() or left.endswith(_OPENERS):
        return left + right
    fused = right[0].isalnum() and (left[-1].isalnum() or left[-1] in ",;:.")
    return left + (" " if fused else gap) + right


def closed_up(left: str, right: str) -> str:
    """Once what lay between them is deleted, the stronger break survives."""
    before, after = left[len(left.rstrip()) :], right[: len(right) - len(right.lstrip())]
    left, right = left.rstrip(), right.lstrip()
    if CLINGS.match(right) or left.endswith(_OPENERS):
        return left + right
    if breaks := max(before.count("\n"), after.count("\n")):
        return left + "\n" * min(breaks, 2) + (after if "\n" in after else before).rpartition("\n")[2] + right
    return joined(left, right, " " if before or after else "")


def without_spare_stop(words: str, new: Quote, right: str) -> str:
    """In `replace "a" with "b."`, the stop ends the instruction if the rule's sentence goes on or has its own."""
    following = right[:80].lstrip()[:1]
    goes_on = following.islower() or following.isdigit() or _GOES_ON.match(right)
    spare = words.endswith(".") and not words.endswith("..") and (right.startswith(".") or (new.loose_stop and goes_on))
    return words[:-1] if spare else words
