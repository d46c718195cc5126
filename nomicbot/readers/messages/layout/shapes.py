"""Patterns of characters, for what is told by its look and not by its wording."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

SHAPES: "list[Shape]" = []
DASH = r"[-\u2013\u2014]"


class Shape:
    """A regular expression that ignores case and is compiled when first used, with an example in which it is found."""

    match: Callable[..., re.Match[str] | None]
    fullmatch: Callable[..., re.Match[str] | None]
    search: Callable[..., re.Match[str] | None]
    finditer: Callable[..., Iterator[re.Match[str]]]

    def __init__(self, source: str, example: str) -> None:
        self._source = source
        self.example = example
        SHAPES.append(self)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, re.IGNORECASE)

    def __getattr__(self, name: str) -> object:
        # From now on the expression's own method is found first, which saves a call each time.
        method = vars(self)[name] = getattr(self.compiled, name)
        return method

    def skip(self, text: str, start: int = 0) -> int:
        """The offset after the shape if it stands at `start`, else `start`."""
        found = self.match(text, start)
        return found.end() if found else start


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def shortened(text: str) -> str:
    """On one line, and short enough to quote in a receipt."""
    text = single_spaced(text)
    return text if len(text) <= 160 else f"{text[:157]}..."
