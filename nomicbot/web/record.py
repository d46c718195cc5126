"""What an export remembers for the next: each page's links and premises, and what the premises then came to."""

from array import array
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from nomicbot.web import static_search
from nomicbot.web.links import Premise
from nomicbot.web.premises import Premises
from nomicbot.web.site import Document

T = TypeVar("T", bound=Hashable)

FILE = "site.json"
"""In the game's folder, since it would tell of private mail."""


class _Page(msgspec.Struct, array_like=True, gc=False):
    """A long game has millions of links and premises, so they are packed, as places in the record's lists."""

    links: bytes
    premises: bytes | None
    """None if it is written at every export."""
    searched: int


class _Stored(msgspec.Struct):
    folder: str
    files: list[str] = []
    basis: list[tuple[Premise, int]] = []
    paths: list[str] = []
    premises: list[Premise] = []
    digests: list[int] = []
    pages: dict[str, _Page] = {}
    parts: dict[str, int] = {}


class _Places(dict[T, int], Generic[T]):
    """Each item's place in a list, to which one that is new is added."""

    def __init__(self, items: list[T]) -> None:
        super().__init__(zip(items, range(len(items)), strict=True))
        self._items = items

    def __missing__(self, item: T) -> int:
        self[item] = len(self._items)
        self._items.append(item)
        return self[item]

    def packed(self, items: Iterable[T]) -> bytes:
        return array("I", map(self.__getitem__, items)).tobytes()


class Record:
    def __init__(self, game: Path, folder: Path, files: set[str], premises: Premises) -> None:
        """The last one is removed, so that an export which stops short is done again in full."""
        self._file, self._premises = game / FILE, premises
        self._stored = stored = _Stored(str(folder.resolve()))
        with suppress(OSError, msgspec.DecodeError):
            last = msgspec.json.decode(self._file.read_bytes(), type=_Stored)
            self._file.unlink()
            same = (last.folder, set(last.files)) == (stored.folder, files)
            if same and all(premises.digest(premise) == digest for premise, digest in last.basis):
                self._stored = stored = last
        before, stored.digests = stored.digests, list(map(premises.digest, stored.premises))
        self._fallen = {place for place, digest in enumerate(before) if digest != stored.digests[place]}
        self._earlier, stored.pages = stored.pages, {}
        self._paths, self._asked = _Places(stored.paths), _Places(stored.premises)
        self._reached: set[int] = set()
        self.is_new = not self._earlier
        self.parts = stored.parts
        """A digest of each part of the search index."""

    def stands(self, path: str) -> bool:
        page = self._earlier.get(path)
        return bool(page and page.premises is not None and self._fallen.isdisjoint(array("I", page.premises)))

    def enter(self, path: str, document: Document | None) -> list[str]:
        """A page, as it was unless it has been written again. Returns its links that no other page has had."""
        if document is None:
            page = self._earlier[path]
        else:
            premises = None if document.premises is None else self._asked.packed(document.premises)
            page = _Page(self._paths.packed(document.links), premises, static_search.digest(path, document.content))
        self._stored.pages[path] = page
        new = set(array("I", page.links)) - self._reached
        self._reached |= new
        return [self._stored.paths[place] for place in new]

    def searched(self) -> dict[str, int]:
        """A digest of what search finds on each page."""
        return {path: page.searched for path, page in self._stored.pages.items()}

    def save(self, files: Iterable[str]) -> None:
        stored, premises = self._stored, self._premises
        stored.files = list(files)
        stored.basis = [(premise, premises.digest(premise)) for premise in premises.of_every_page()]
        stored.digests += map(premises.digest, stored.premises[len(stored.digests) :])
        # Whoever exports may be allowed only to read the game.
        with suppress(OSError):
            self._file.write_bytes(msgspec.json.encode(stored))
