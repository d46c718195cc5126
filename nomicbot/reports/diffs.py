"""What changed between two texts, word by word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

_MOST_COMPARED = 600
_CONTEXT = 4
"""Words that are shown on each side of a change."""
_BREAK = "[paragraph]"


def differences(old: list[str], new: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Runs of words, each marked "del", "ins", or "" if it stays."""
    before, after = [word.strip() for word in old], [word.strip() for word in new]
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if before[n] != after[n]), shorter)
    tail = next((n for n in range(shorter - head) if before[-1 - n] != after[-1 - n]), shorter - head)
    was, now = slice(head, len(old) - tail), slice(head, len(new) - tail)
    steps = [("replace", 0, len(old[was]), 0, len(new[now]))]
    # Alignment is quadratic at worst, and a rewriting that leaves little in place reads better whole.
    if len(old[was]) + len(new[now]) <= _MOST_COMPARED:
        matcher = SequenceMatcher(None, before[was], after[now])
        steps = list(matcher.get_opcodes()) if matcher.ratio() > 0.4 else steps
    yield "", new[:head]
    for change, a, b, c, d in steps:
        yield ("del", old[head + a : head + b] if change != "equal" else [])
        yield ("ins" if change != "equal" else "", new[head + c : head + d])
    yield "", new[len(new) - tail :]


@dataclass
class _Passage:
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)

    def add(self, mark: str, words: list[str]) -> None:
        self.old += words if mark != "ins" else []
        self.new += words if mark != "del" else []


def _words(text: str) -> list[str]:
    return re.sub(r"\n\s*\n", f" {_BREAK} ", text.strip()).split()


def passages(old: str, new: str, context: int = _CONTEXT) -> list[tuple[str, str]]:
    """Each place that changed, before and after, with a few words of its sentence around it."""
    found: list[_Passage] = []
    kept: list[str] = []
    for mark, words in differences(_words(old), _words(new)):
        if not mark:
            kept += words
        elif words:
            if found and len(kept) <= len(_first(kept, context)) + len(_last(kept, context)):
                found[-1].add("", kept)
            else:
                if found:
                    found[-1].add("", _first(kept, context))
                found.append(_Passage())
                found[-1].add("", _last(kept, context))
            found[-1].add(mark, words)
            kept = []
    if found:
        found[-1].add("", _first(kept, context))
    return [(" ".join(passage.old), " ".join(passage.new)) for passage in found]


def _first(words: list[str], most: int) -> list[str]:
    words = words[: words.index(_BREAK)] if _BREAK in words else words
    end = next((place for place, word in enumerate(words, 1) if word.endswith(".")), len(words))
    return [*words[: most - 1], f"{words[most - 1]}..."] if end > most + 1 else words[:end]


def _last(words: list[str], most: int) -> list[str]:
    start = next((place for place in range(len(words), 0, -1) if words[place - 1].endswith((".", _BREAK))), 0)
    return [f"...{words[-most]}", *words[1 - most :]] if len(words) - start > most + 1 else words[start:]
