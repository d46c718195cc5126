"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
K = TypeVar("K")

SIZE = 50


@dataclass
class Page(Generic[T]):
    items: list[T]
    number: int
    """From 1."""
    more: bool

    @property
    def exists(self) -> bool:
        """An empty list still has a first page."""
        return self.number == 1 or bool(self.items)


def fetched(
    number: int,
    fetch: Callable[[int, int], Sequence[K]],
    load: Callable[[Sequence[K]], Iterable[T | None]],
    size: int = SIZE,
) -> Page[T]:
    """`fetch(skip, count)` gives keys, and only those on the page are loaded."""
    keys = fetch((number - 1) * size, size + 1)
    return Page([item for item in load(keys[:size]) if item], number, len(keys) > size)


def sliced(number: int, keys: Sequence[K], load: Callable[[K], T | None], size: int = SIZE) -> Page[T]:
    return fetched(number, lambda skip, count: keys[skip : skip + count], lambda found: map(load, found), size)


def anchored(number: int, keys: Sequence[K], load: Callable[[K], T | None]) -> Page[T]:
    """For a list that grows at its front. The second page takes the odd keys, so that the rest seldom change."""
    odd = len(keys) % SIZE
    start, stop = (number - 1) * SIZE + odd * (number > 2), number * SIZE + odd * (number > 1)
    return Page([item for item in map(load, keys[start:stop]) if item], number, len(keys) > stop)
