"""The site as static files, found by following its links, with an index by which a browser can search them."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from nomicbot.errors import NomicError
from nomicbot.web.site import Site

LEDGER = ".nomicbot-site"
"""Lists the files that the export may replace and delete. Each is entered before it is written, in case of a crash."""
_INDEX = "pagefind"


class _Folder:
    def __init__(self, folder: Path, ours: set[str], ledger: TextIO) -> None:
        self._folder = folder
        self._ours = ours
        self._ledger = ledger
        self.current: set[str] = set()
        self.changed = False

    def write(self, path: str, content: bytes) -> None:
        file = self._folder / path
        if path not in self._ours:
            if file.exists() or file.is_symlink():
                raise NomicError(f"{file} was not written by `nomicbot site`, so move it or choose another folder.")
            self._ledger.write(f"{path}\n")
        # A file that has not changed keeps its time, which spares rsync and browsers.
        if not file.exists() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            self.changed = True
        self.current.add(path)

    def remove(self, paths: set[str]) -> None:
        for file in (self._folder / path for path in paths - self.current):
            if file.is_file() and file.resolve().is_relative_to(self._folder.resolve()):
                file.unlink()
                self.changed = True
                with suppress(OSError):
                    if file.parent != self._folder:
                        file.parent.rmdir()


def export(site: Site, folder: Path) -> Iterator[str]:
    """Yields each page's path as it is brought up to date."""
    ledger = folder / LEDGER
    ours = set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()
    index = {path for path in ours if path.startswith(f"{_INDEX}/")}
    folder.mkdir(parents=True, exist_ok=True)
    waiting, seen = ["index.html"], {"index.html"}
    with ledger.open("a", encoding="utf-8", buffering=1) as claims:
        files = _Folder(folder, ours, claims)
        while waiting:
            if (document := site.page(path := waiting.pop())).found:
                waiting += sorted(document.links - seen)
                seen |= document.links
                files.write(path, document.content)
                yield path
        files.remove(ours - index)
        if files.changed or not index:
            for path, content in _index(folder):
                files.write(path, content)
            files.remove(index)
        else:
            files.current |= index
    ledger.write_text("".join(f"{path}\n" for path in sorted(files.current)), "utf-8")


def _index(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Pagefind reads the finished pages, so it can hold nothing that they do not show."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "pagefind", "--site", str(folder.resolve()), "--output-path", scratch]
        command += ["--glob", "{rules,proposals,cases,archive}/**/*.html", "--silent"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            raise NomicError(f"The pages are written, but Pagefind could not index them: {done.stderr.strip()}")
        for file in sorted(Path(scratch).rglob("*")):
            if file.is_file():
                yield f"{_INDEX}/{file.relative_to(scratch).as_posix()}", file.read_bytes()
