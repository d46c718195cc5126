"""The one thread that touches the game. Each job that it is given is a transaction."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import func, select
from sqlalchemy.exc import InterfaceError, OperationalError, SQLAlchemyError

from nomicbot.engine import calendar
from nomicbot.errors import NomicError
from nomicbot.live.inbound.delivery import Site
from nomicbot.live.office import Office
from nomicbot.live.ops.health import Health, StorageFault
from nomicbot.live.outbound.packing import pack_outbox
from nomicbot.settings import Settings
from nomicbot.speaker import Speaker

T = TypeVar("T")

_STORAGE_FAULTS = (OperationalError, InterfaceError, OSError, MemoryError)
_ADVISORY_LOCK = int.from_bytes(b"nomic")


class Clerk:
    site: Site
    next_due: int | None = None

    def __init__(self, folder: Path, settings: Settings, clock: Callable[[], int], health: Health, *, sends: bool):
        self._folder = folder
        self._settings = settings
        self._clock = clock
        self._health = health
        self._sends = sends
        self._office: Office | None = None
        self._thread = ThreadPoolExecutor(1, "clerk")
        self.on_mail: Callable[[], None] = lambda: None

    def open(self) -> None:
        self.site = self._thread.submit(self._open).result().site

    def close(self) -> None:
        self._thread.submit(self._close)
        self._thread.shutdown()

    def do(self, job: Callable[[Office], T], *, writes: bool = True) -> T:
        """It returns once the job is committed. Only one that `writes` shows that a full disk has room again."""
        return self._thread.submit(self._do, job, writes).result()

    def _do(self, job: Callable[[Office], T], writes: bool) -> T:
        try:
            office = self._office or self._open()
        except Exception as error:
            raise self._fault(error) from error
        try:
            result = self._commit(office, job)
        except Exception as error:
            self._close()
            if isinstance(error, _STORAGE_FAULTS):
                raise self._fault(error) from error
            raise
        if writes:
            self._health.mend("database")
        return result

    def _commit(self, office: Office, job: Callable[[Office], T]) -> T:
        with office.speaker.transaction():
            result = job(office)
            office.marks.flush()
            if self._sends:
                pack_outbox(office)
            self.next_due = office.speaker.next_due()
            self.site.cycle = office.site.cycle = calendar.cycle(office.store.kernel)
        if office.has_mail:
            office.has_mail = False
            self.on_mail()
        return result

    def _fault(self, error: Exception) -> StorageFault:
        fault = StorageFault()
        fault.__cause__ = error
        self._health.fail("database", fault)
        return fault

    def _open(self) -> Office:
        speaker = Speaker.open(self._folder, self._settings)
        try:
            connection = speaker.store.connection
            # The lock in the folder cannot see another folder that names the same database.
            lock = select(func.pg_try_advisory_lock(_ADVISORY_LOCK))
            if connection.dialect.name == "postgresql" and not connection.scalar(lock):
                raise NomicError(f"The game in the database of {self._folder} is already being run.")
            self._office = Office(speaker, self._settings, self._clock)
        except BaseException:
            speaker.close()
            raise
        return self._office

    def _close(self) -> None:
        if office := self._office:
            self._office = None
            with suppress(SQLAlchemyError):
                office.speaker.close()
