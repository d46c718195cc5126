"""A stored game, opened. Opening replays nothing, and objects are read as they are needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from nomicbot.engine.bounds import host_for
from nomicbot.engine.interpreter import Language
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.lexicon import Lexicon
from nomicbot.engine.records import Position
from nomicbot.engine.state import State
from nomicbot.errors import NomicError
from nomicbot.readers.on_demand import EnglishReaders
from nomicbot.shipped import DEFAULT_SET
from nomicbot.store import database
from nomicbot.store.events import Events
from nomicbot.store.facts import Facts
from nomicbot.store.journal import Journal
from nomicbot.store.objects import Objects
from nomicbot.store.outbox import Outbox


class Store:
    """Its parts are replaced when a transaction is rolled back, so keep the store and not its parts."""

    def __init__(self, folder: Path, connection: Connection) -> None:
        self.folder = folder
        self.connection = connection
        self._lexicon = Lexicon(lambda: Facts(connection).get("words", ""))
        self.readers = EnglishReaders()
        self.forget()

    @classmethod
    def open(cls, folder: Path, url: str | None) -> Self:
        store = cls(folder, database.connect(folder, url))
        if store.facts.get("seed") is None:
            store.close()
            raise NomicError(f"There is no game in {folder}; found one with `nomicbot init`.")
        if store.facts.get("untranslated"):
            store._translate()
        return store

    def _translate(self) -> None:
        from nomicbot.store.translating import translate

        with self.transaction():
            kernel = self.new_kernel(Objects(self.connection, notes_only=True))
            latest = self.facts.get("latest", [0, 0])
            translate(kernel, self.objects, self.journal, self.events, latest[0])
            self.facts.set("untranslated", False)
            # What follows is this version's doing, and what came before is checked before it is recomputed.
            self.facts.set("upgraded", [latest[0], latest[1] + 1])
        self.forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def forget(self) -> None:
        """Drop all that is held in memory, saved or not."""
        self.facts = Facts(self.connection)
        self.journal = Journal(self.connection)
        self.events = Events(self.connection)
        self.outbox = Outbox(self.connection)
        self.objects = Objects(self.connection)
        self._kernel: Kernel | None = None

    def refresh(self) -> None:
        """See what another process has committed since."""
        self.connection.rollback()
        self.forget()

    @property
    def kernel(self) -> Kernel:
        if self._kernel is None:
            self._kernel = self.new_kernel(self.objects)
        return self._kernel

    def new_kernel(self, objects: Objects) -> Kernel:
        seed, initial_set = self.facts.get("seed"), self.facts.get("initial set", DEFAULT_SET)
        return Kernel(
            State(objects), seed, self.journal, self._lexicon, initial_set, self.readers, host_for, Language()
        )

    @property
    def now(self) -> int:
        """The game's own clock."""
        return max(self.facts.get("clock", 0), int(self.kernel.state.get("game", "", "start")))

    def flush(self) -> None:
        self.facts.flush()
        for rows in (self.journal, self.events, self.outbox):
            rows.flush()
        if self._kernel:
            self.objects.save(self._kernel.state)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            yield
            self.flush()
            self.connection.commit()
        except BaseException:
            self.refresh()
            raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """If the block fails, the game is as it was, and the transaction goes on."""
        self.flush()
        try:
            with self.connection.begin_nested():
                yield
        except BaseException:
            self.forget()
            raise

    def before(self, position: Position) -> Kernel:
        """The game as it stood, in a kernel of its own that is never saved."""
        kernel = self.new_kernel(self.objects)
        earliest = {event[:3]: event.old for *_, event in self.events.back_to(position)}
        for (kind, key, name), value in earliest.items():
            kernel.state.put(kind, key, name, value)
        return kernel
