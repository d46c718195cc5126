"""The notation in which the grammar is written."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property

_PUNCTUATION = bytes.maketrans(b'.,;:!?()[]{}"*_-/', b" " * 17)


class Phrase:
    """A regular expression that ignores case and wrapping, and is compiled when first used.

    A space stands for any white space, and " ?" for any or none. In a character class, write `\\s`.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        pattern = re.compile(self._source.replace(" ?", r"\s*+").replace(" ", r"\s++"), re.IGNORECASE)
        # From now on the pattern's own methods stand in for those below, which saves a call each time.
        vars(self).update({name: getattr(pattern, name) for name in ("match", "fullmatch", "search", "finditer")})
        return pattern

    def match(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.compiled.match(text, start, end)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.compiled.fullmatch(text)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self.compiled.search(text, start, end)

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text, start, end)

    def skip(self, text: str, start: int = 0) -> int:
        """The offset after the phrase if it stands at `start`, else `start`."""
        found = self.compiled.match(text, start)
        return found.end() if found else start


def either(table: str) -> str:
    """A pattern for any entry of a comma-separated table, up to the end of a word. The first that fits wins.

    A line of the table can end after a comma or a bar.
    """
    entries = single_spaced("|".join(part.lstrip() for part in table.split("|\n"))).split(", ")
    return rf"(?:{'|'.join(entries)})\b"


def word_set(table: str) -> frozenset[str]:
    return frozenset(table.split())


def words_of(text: str) -> list[str]:
    """In lower case and without punctuation. Testing these against a set is far quicker than a search."""
    return text.lower().encode(errors="replace").translate(_PUNCTUATION).decode().split()


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def is_slip(word: str, meant: str) -> bool:
    """Whether two letters are swapped or, in a long word, one is wrong, missing or extra. Both are in lower case."""
    if word == meant or abs(len(word) - len(meant)) > 1 or word[:1] != meant[0] or word.startswith(meant):
        return False
    at = next((at for at, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b), len(word))
    word, rest = word[at:], meant[at:]
    if word == rest[1::-1] + rest[2:]:
        return True
    return len(meant) > 6 and (word[1:] == rest[1:] or word == rest[1:] or word[1:] == rest)
