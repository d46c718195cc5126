"""The gamestate: objects with properties, and a trail of the events that changed them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec

Properties = dict[str, Any]
Keys = set[tuple[str, str]]
Packed = str
"""An object as JSON, which takes a third of the memory."""
T = TypeVar("T")

NOTE = "note"
"""Notes belong to the journal, not the gamestate: published numbers, draws, readings and rulings on the past.

They are undone with an action that fails, but they are not logged as events, so recomputation leaves them standing.
"""

_FEW = 300
"""A kind with fewer objects than this is loaded whole, which spares a query for each key that is new.

One with more is worth packing.
"""
_MANY = 2000
"""After so many queries for one kind, the rest of it is loaded."""


_UNLOADED: dict[str, Any] = {}
_unpacked = msgspec.json.Decoder(Properties).decode
_new = tuple.__new__
"""Three times as fast as calling a named tuple's class."""


class Event(NamedTuple):
    kind: str
    key: str
    name: str
    old: Any
    new: Any
    rule: int


class Storage(Protocol):
    """Where objects rest between runs."""

    def one(self, kind: str, key: str) -> Properties: ...

    def many(self, kind: str, status: str | None = None) -> dict[str, Properties]: ...

    def has_fewer(self, kind: str, count: int) -> bool: ...

    def packed(self, kind: str) -> dict[str, Packed]: ...


class Index(Protocol):
    def replace(self, old: Any, new: Any) -> None: ...


Indexed = TypeVar("Indexed", bound=Index)


def _packed(properties: Properties) -> Packed:
    """The encoder's own bytes keep the spare room that they grew into."""
    return msgspec.json.encode(properties).decode()


@lru_cache(8192)
def natural(key: str) -> tuple[int, str]:
    """Sorts keys that are numbers in ascending order, before any others."""
    return (len(key) if key.isdigit() else 1000, key)


class State:
    """Objects are loaded as they are needed. Values are shared, so nobody may alter one in place."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.trail: list[Event] = []
        self.rule = 0
        """The rule to which changes are being credited."""
        self._kinds: dict[str, dict[str, Properties]] = {}
        self._packed: dict[str, dict[str, Packed]] = {}
        self._whole: set[str] = set()
        """The kinds that are all in memory, packed or not."""
        self._queries: dict[str, int] = defaultdict(int)
        self._statuses: dict[str, dict[str, set[str]]] = defaultdict(dict)
        self._derived: dict[str, dict[object, Any]] = defaultdict(dict)
        self._kept_among: dict[str, dict[tuple[str, ...], dict[object, Any]]] = {}
        self._indexes: dict[str, Any] = {}
        self._unsaved: Keys = set()

    def object(self, kind: str, key: str) -> Properties:
        """Empty if there is no such object."""
        try:
            found = self._kinds[kind].get(key)
        except KeyError:
            found = self._loaded(kind).get(key)
        if found is not None:
            return found
        if kind in self._packed and (packed := self._packed[kind].pop(key, None)):
            return self._kinds[kind].setdefault(key, _unpacked(packed))
        return {} if kind in self._whole else self._fetch(kind, key)

    def _fetch(self, kind: str, key: str) -> Properties:
        objects = self._kinds[kind]
        self._queries[kind] += 1
        if self._queries[kind] < _MANY:
            return objects.setdefault(key, self._storage.one(kind, key))
        stored = {name: it for name, it in self._storage.packed(kind).items() if name not in objects}
        self._packed[kind] = stored | self._packed.get(kind, {})
        self._whole.add(kind)
        return self.object(kind, key)

    def peek(self, kind: str, key: str) -> Properties:
        """Like `object`, but one that is packed stays so."""
        packed = self._packed.get(kind, _UNLOADED).get(key)
        return _unpacked(packed) if packed else self.object(kind, key)

    def pack(self, kinds: Iterable[str]) -> None:
        """Save memory on kinds that grow with the game. Nobody may still hold one of their objects."""
        for kind in kinds:
            if len(objects := self._kinds.get(kind, _UNLOADED)) > _FEW:
                whole, packed = kind in self._whole, self._packed.setdefault(kind, {})
                packed.update({key: _packed(it) for key, it in objects.items() if it or not whole})
                objects.clear()

    def get(self, kind: str, key: str, name: str, default: Any = None) -> Any:
        found = self._kinds.get(kind, _UNLOADED).get(key)
        if found is not None:
            return found.get(name, default)
        if kind in self._whole and kind not in self._packed:
            return default
        return self.object(kind, key).get(name, default)

    def set(self, kind: str, key: str, name: str, value: Any) -> None:
        properties = self.object(kind, key)
        old = properties.get(name)
        if old != value or type(old) is not type(value):
            self.trail.append(_new(Event, (kind, key, name, old, value, self.rule)))
            self._put(kind, key, properties, name, value)

    def update(self, kind: str, key: str, properties: Mapping[str, Any]) -> None:
        for name, value in properties.items():
            self.set(kind, key, name, value)

    def destroy(self, kind: str, key: str) -> None:
        self.update(kind, key, dict.fromkeys(sorted(self.object(kind, key))))

    def put(self, kind: str, key: str, name: str, value: Any) -> None:
        """Change a property and leave no trail, as undoing does."""
        self._put(kind, key, self.object(kind, key), name, value)

    def _put(self, kind: str, key: str, properties: Properties, name: str, value: Any) -> None:
        if not properties:
            self._kinds[kind][key] = properties
        if name == "status":
            for status, keys in self._statuses[kind].items():
                if status == value:
                    keys.add(key)
                else:
                    keys.discard(key)
        if kind in self._kept_among:
            for statuses, found in self._kept_among[kind].items():
                if properties.get("status") in statuses or (name == "status" and value in statuses):
                    found.clear()
        if kind in self._indexes:
            self._indexes[kind].replace(properties.get(name), value)
        if value is None:
            properties.pop(name, None)
        else:
            properties[name] = value
        self._unsaved.add((kind, key))
        if kind in self._derived:
            del self._derived[kind]

    def undo(self, mark: int) -> None:
        """Go back to when the trail was this long."""
        while len(self.trail) > mark:
            kind, key, name, old, _, _ = self.trail.pop()
            self.put(kind, key, name, old)

    def keys(self, kind: str, status: str | None = None) -> list[str]:
        if status is not None and (known := self._statuses[kind].get(status)) is not None:
            return sorted(known, key=natural) if known else []
        objects = self._loaded(kind)
        if kind in self._packed:
            objects.update({key: _unpacked(it) for key, it in self._packed.pop(kind).items()})
        if kind not in self._whole:
            for key, properties in self._storage.many(kind, status).items():
                objects.setdefault(key, properties)
        if status is None:
            self._whole.add(kind)
            return sorted([key for key, properties in objects.items() if properties], key=natural) if objects else []
        self._statuses[kind][status] = {key for key, found in objects.items() if found.get("status") == status}
        return self.keys(kind, status)

    def objects(self, kind: str, status: str | None = None) -> list[tuple[str, Properties]]:
        return [(key, self.object(kind, key)) for key in self.keys(kind, status)]

    def derived(self, kind: str, compute: Callable[["State"], T]) -> T:
        """Something computed from the objects of one kind, kept until any of them changes."""
        try:
            found: T = self._derived[kind][compute]
        except KeyError:
            found = compute(self)
            self._derived[kind][compute] = found
        return found

    def kept_among(self, kind: str, statuses: tuple[str, ...]) -> dict[Any, Any]:
        """Always the same dictionary, which is emptied whenever an object with one of these statuses changes."""
        return self._kept_among.setdefault(kind, {}).setdefault(statuses, {})

    @contextmanager
    def keeping_what_is_derived(self) -> Iterator[None]:
        """For a block that undoes all that it does, so that nothing need be derived again after it."""
        derived = self._derived.copy()
        kept = [(found, found.copy()) for each in self._kept_among.values() for found in each.values()]
        yield
        self._derived.update(derived)
        for found, before in kept:
            found.update(before)

    def index(self, kind: str, make: Callable[[], Indexed]) -> Indexed:
        """Something kept in step with all the values of one kind, where deriving it afresh would be too slow."""
        if (found := self._indexes.get(kind)) is None:
            found = make()
            for _, properties in self.objects(kind):
                for value in properties.values():
                    found.replace(None, value)
            self._indexes[kind] = found
        return found

    def note(self, key: str) -> Any:
        return self.get(NOTE, key, "value")

    def set_note(self, key: str, value: Any) -> None:
        self.set(NOTE, key, "value", value)

    def once(self, key: str, shape: type[T], compute: Callable[[], T]) -> T:
        """Read something the first time and note it, so that a later version of the reader cannot alter the past."""
        noted = self.note(key)
        if noted is not None:
            return msgspec.convert(noted, shape)
        found = compute()
        self.set_note(key, msgspec.to_builtins(found))
        return found

    def take_unsaved(self) -> Keys:
        """The kind and key of every object that has changed, or been destroyed, since the last call."""
        unsaved, self._unsaved = self._unsaved, set()
        for kind, key in unsaved:
            if kind in self._whole and self._kinds[kind].get(key) == {}:
                del self._kinds[kind][key]
        return unsaved

    def _loaded(self, kind: str) -> dict[str, Properties]:
        if kind not in self._kinds:
            few = self._storage.has_fewer(kind, _FEW)
            self._kinds[kind] = self._storage.many(kind) if few else {}
            if few:
                self._whole.add(kind)
        return self._kinds[kind]
