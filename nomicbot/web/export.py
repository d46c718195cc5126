"""The site as static files, found by following its links. A later export writes only what may have changed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import msgspec

from nomicbot.errors import NomicError
from nomicbot.web import static_search
from nomicbot.web.site import Site
from nomicbot.web.staleness import Changes, Stamp, stamp_of

LEDGER = ".nomicbot-site"
"""Lists the files that the export may replace and delete. Each is entered before it is written, in case of a crash."""
_FINISHED = "site.json"
"""In the game's folder, since it would tell of private mail."""


class _Finished(msgspec.Struct):
    """The latest export that was finished."""

    folder: str
    files: list[str]
    stamp: Stamp
    unsettled: list[str]


class _Folder:
    def __init__(self, folder: Path, ours: set[str], ledger: TextIO) -> None:
        self._folder = folder
        self._ours = ours
        self._ledger = ledger
        self.current: set[str] = set()
        self.changed: set[str] = set()

    def write(self, path: str, content: bytes) -> None:
        file = self._folder / path
        if path not in self._ours:
            if file.exists() or file.is_symlink():
                raise NomicError(f"{file} was not written by `nomicbot site`, so move it or choose another folder.")
            self._ledger.write(f"{path}\n")
        # A file that has not changed keeps its time, which spares rsync and browsers.
        if not (path in self._ours and file.exists() and file.read_bytes() == content):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            self.changed.add(path)
        self.current.add(path)

    def remove(self, paths: set[str]) -> None:
        for path in paths - self.current:
            if (file := self._folder / path).is_file() and file.resolve().is_relative_to(self._folder.resolve()):
                file.unlink()
                self.changed.add(path)
                with suppress(OSError):
                    if file.parent != self._folder:
                        file.parent.rmdir()


def _last_export(record: Path, folder: Path, ours: set[str], stamp: Stamp) -> _Finished | None:
    """Its record is removed, so that an export which stops short is done again in full."""
    with suppress(OSError, msgspec.DecodeError):
        last = msgspec.json.decode(record.read_bytes(), type=_Finished)
        record.unlink()
        same = (last.folder, set(last.files), last.stamp.basis) == (str(folder.resolve()), ours, stamp.basis)
        return last if same and last.stamp.time <= stamp.time else None
    return None


def export(site: Site, folder: Path) -> Iterator[str]:
    """Yields each page's path as it is brought up to date."""
    ledger = folder / LEDGER
    ours = set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()
    index = {path for path in ours if path.startswith(static_search.FOLDER)}
    folder.mkdir(parents=True, exist_ok=True)
    with site.holding() as sources, ledger.open("a", encoding="utf-8", buffering=1) as claims:
        files, stamp, unsettled = _Folder(folder, ours, claims), stamp_of(sources), []
        waiting, record = ["index.html"], sources.game.store.folder / _FINISHED
        if last := _last_export(record, folder, ours, stamp):
            changes, pages = Changes(sources, last.stamp), ours - index
            kept = {path for path in pages.difference(last.unsettled) if not changes.may_touch(path)}
            files.current = {path for path in kept if (folder / path).exists()}
            waiting = sorted({*waiting, *pages - files.current})
            yield from files.current
        seen = {*waiting, *files.current}
        while waiting:
            if (document := site.page(path := waiting.pop())).found:
                waiting += sorted(document.links - seen)
                seen |= document.links
                files.write(path, document.content)
                unsettled += [] if document.settled else [path]
                yield path
        files.remove(ours - index)
        for path, content in static_search.index(folder, set(files.current), files.changed, index if last else set()):
            if content is None:
                files.current.add(path)
            else:
                files.write(path, content)
        files.remove(index)
    ledger.write_text("".join(f"{path}\n" for path in sorted(files.current)), "utf-8")
    # Whoever exports may be allowed only to read the game.
    with suppress(OSError):
        record.write_bytes(msgspec.json.encode(_Finished(str(folder.resolve()), list(files.current), stamp, unsettled)))
