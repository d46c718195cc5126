"""The server runs in a process of its own, at a low priority, so that no page holds up the Speaker."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from nomicbot.errors import NomicError
from nomicbot.settings import Settings, server

log = logging.getLogger(__name__)

_TICK = 0.1
_ANSWER_WITHIN = 5
_RESTART_AFTER = 2


def listen(host: str, port: int, purpose: str) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host is known"
        raise NomicError(f"Cannot listen on {host}:{port} ({purpose}): {cause}.") from None


@contextmanager
def serving(
    folder: Path,
    settings: Settings,
    healthy: Callable[[], bool],
    unsubscribe: Callable[[str], bool | None] = lambda token: False,
) -> Iterator[int]:
    """Serve the site and /healthz at the setting `web`. Gives the port, which the system chooses if that says 0."""

    def answer(token: str | None) -> bool | None:
        return healthy() if token is None else unsubscribe(token)

    place, stopping = server(f"http://{settings.web}"), threading.Event()
    with listen(place.host, place.port, "the setting web") as listener:

        def keep() -> None:
            while True:
                _supervise(folder, settings.database, listener, answer, stopping)
                if stopping.wait(_RESTART_AFTER):
                    return
                log.error("The web server stopped, and is being started again.")

        keeper = threading.Thread(target=keep, name="web", daemon=True)
        keeper.start()
        try:
            yield listener.getsockname()[1]
        finally:
            stopping.set()
            keeper.join()


def _supervise(
    folder: Path,
    database: str | None,
    listener: socket.socket,
    answer: Callable[[str | None], bool | None],
    stopping: threading.Event,
) -> None:
    """Answer the server's questions, for as long as it lives. One with no token is about health."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(folder, database, listener, theirs), name="web", daemon=True)
    with ours, suppress(EOFError, OSError):
        with theirs:
            process.start()
        try:
            while not stopping.is_set():
                if ours.poll(_TICK):
                    question, token = ours.recv()
                    ours.send((question, answer(token)))
        finally:
            # It only reads, so it has nothing to finish.
            process.kill()
            process.join()


def _serve(folder: Path, database: str | None, listener: socket.socket, speaker: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()

    from nomicbot.store.game import Store
    from nomicbot.web.app import Reader, application, server_for
    from nomicbot.web.site import Site

    if hasattr(os, "nice"):
        os.nice(10)
    asking = threading.Lock()

    def ask(token: str | None) -> bool | None:
        with asking:
            speaker.send((question := os.urandom(8), token))
            while speaker.poll(_ANSWER_WITHIN):
                answered, answer = speaker.recv()
                if answered == question:
                    return None if answer is None else bool(answer)
            return None

    reader = Reader(lambda: Store.open(folder, database), lambda store: Site(store, live=True))
    server_for(application(reader, lambda: bool(ask(None)), ask)).run([listener])


def _follow_parent() -> None:
    """If the Speaker is killed, the port must be free for eir next run."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
