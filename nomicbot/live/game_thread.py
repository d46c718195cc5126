"""The one thread that touches the game. Each job that it is given is a transaction."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Generic, Protocol, TypeVar

from nomicbot.live.health import Health, StorageFault
from nomicbot.store.database import TEMPORARY
from nomicbot.store.running import ignoring_database_faults


class OpenGame(Protocol):
    def transaction(self) -> AbstractContextManager[None]: ...

    def close(self) -> None: ...


T = TypeVar("T")
Game = TypeVar("Game", bound=OpenGame)
Part = TypeVar("Part")


class Access(Generic[Part]):
    """How another thread uses one part of the open game."""

    def __init__(self, thread: "GameThread[Game]", part: Callable[[Game], Part]) -> None:
        self._thread = thread
        self._part = part

    def do(self, job: Callable[[Part], T], *, writes: bool = True) -> T:
        return self._thread.do(lambda game: job(self._part(game)), writes=writes)


class GameThread(Generic[Game]):
    """When a job fails the game is closed and opened again, so nothing in memory needs undoing."""

    def __init__(self, open_game: Callable[[], Game], health: Health) -> None:
        self._open_game = open_game
        self._health = health
        self._game: Game | None = None
        self._thread = ThreadPoolExecutor(1, "game")

    def open(self) -> None:
        self._thread.submit(self._open).result()

    def close(self) -> None:
        self._thread.submit(self._close)
        self._thread.shutdown()

    def do(self, job: Callable[[Game], T], *, writes: bool = True) -> T:
        """It returns once the job is committed. Only one that `writes` shows that a full disk has room again."""
        return self._thread.submit(self._do, job, writes).result()

    def _do(self, job: Callable[[Game], T], writes: bool) -> T:
        try:
            game = self._game or self._open()
        except Exception as error:
            raise self._fault(error) from error
        try:
            with game.transaction():
                result = job(game)
        except Exception as error:
            self._close()
            if isinstance(error, TEMPORARY):
                raise self._fault(error) from error
            raise
        if writes:
            self._health.mend("database")
        return result

    def _fault(self, error: Exception) -> StorageFault:
        fault = StorageFault()
        fault.__cause__ = error
        self._health.fail("database", fault)
        return fault

    def _open(self) -> Game:
        self._game = self._open_game()
        return self._game

    def _close(self) -> None:
        if game := self._game:
            self._game = None
            with ignoring_database_faults():
                game.close()
