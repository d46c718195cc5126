"""The site as static files, found by following its links. A later export writes only what may have changed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from pathlib import Path
from typing import TextIO

from nomicbot.errors import NomicError
from nomicbot.web import static_search
from nomicbot.web.premises import Premises
from nomicbot.web.record import Record
from nomicbot.web.site import Site

LEDGER = ".nomicbot-site"
"""Lists the files that the export may replace and delete. Each is entered before it is written, in case of a crash."""
_FRONT = "index.html"


class _Folder:
    def __init__(self, folder: Path, ours: set[str], ledger: TextIO) -> None:
        self._folder = folder
        self._ours = ours
        self._ledger = ledger
        self.current: set[str] = set()
        self._made: set[str] = set()

    def keep(self, path: str) -> bool:
        """Whether it is still there to be kept."""
        if there := os.path.exists(f"{self._folder}/{path}"):
            self.current.add(path)
        return there

    def write(self, path: str, content: bytes) -> None:
        file = f"{self._folder}/{path}"
        self.current.add(path)
        if path in self._ours:
            # A file that has not changed keeps its time, which spares rsync and browsers.
            with suppress(FileNotFoundError), open(file, "rb") as written:
                if written.read() == content:
                    return
        elif os.path.lexists(file):
            raise NomicError(f"{file} was not written by `nomicbot site`, so move it or choose another folder.")
        else:
            self._ledger.write(f"{path}\n")
        if (parent := os.path.dirname(file)) not in self._made:
            os.makedirs(parent, exist_ok=True)
            self._made.add(parent)
        with open(file, "wb") as new:
            new.write(content)

    def remove(self, paths: set[str]) -> None:
        for path in paths - self.current:
            if (file := self._folder / path).is_file() and file.resolve().is_relative_to(self._folder.resolve()):
                file.unlink()
                with suppress(OSError):
                    if file.parent != self._folder:
                        file.parent.rmdir()


def export(site: Site, folder: Path) -> Iterator[str]:
    """Yields each page's path as it is brought up to date."""
    ledger = folder / LEDGER
    ours = set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()
    index = {path for path in ours if path.startswith(static_search.FOLDER)}
    folder.mkdir(parents=True, exist_ok=True)
    with site.holding() as sources, ledger.open("a", encoding="utf-8", buffering=1) as claims:
        files = _Folder(folder, ours, claims)
        record = Record(sources.game.store.folder, folder, ours, Premises(sources))
        if record.is_new:
            # Reading them one by one is for an export that needs few.
            for kind in ("proposal", "revision", "rule"):
                sources.game.store.kernel.state.keys(kind)
        # In order of path, pages that show the same things come together. A day's lists load its mail in one go.
        waiting = [("", _FRONT)]
        while waiting:
            path, document = heappop(waiting)[1], None
            if not (record.stands(path) and files.keep(path)):
                if not (document := site.page(path)).found:
                    continue
                files.write(path, document.content)
            for link in record.enter(path, document):
                if link != _FRONT:
                    heappush(waiting, (link.replace("/page-", "/-"), link))
            yield path
        for path, content in static_search.index(folder, record.searched(), record.parts, index, files.keep):
            files.write(path, content)
        files.remove(ours)
        record.save(files.current)
    ledger.write_text("".join(f"{path}\n" for path in sorted(files.current)), "utf-8")
