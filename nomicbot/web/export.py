"""The site as static files, found by following its links."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nomicbot.errors import NomicError
from nomicbot.web.site import Site

LEDGER = ".nomicbot-site"
"""Lists the files that the export may replace and delete. Each is entered before it is written, in case of a crash."""


def export(site: Site, folder: Path) -> Iterator[str]:
    """Yields each path as it is brought up to date."""
    ledger = folder / LEDGER
    ours = set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()
    folder.mkdir(parents=True, exist_ok=True)
    waiting, seen, written = ["index.html"], {"index.html"}, set()
    with ledger.open("a", encoding="utf-8", buffering=1) as claims:
        while waiting:
            document = site.page(path := waiting.pop())
            if not document.found:
                continue
            waiting += sorted(document.links - seen)
            seen |= document.links
            file = folder / path
            if path not in ours:
                if file.exists() or file.is_symlink():
                    raise NomicError(f"{file} was not written by `nomicbot site`, so move it or choose another folder.")
                claims.write(f"{path}\n")
            # A file that has not changed keeps its time, which spares rsync and browsers.
            if not file.exists() or file.read_bytes() != document.content:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(document.content)
            written.add(path)
            yield path
    for path in ours - written:
        _remove(folder, folder / path)
    ledger.write_text("".join(f"{path}\n" for path in sorted(written)), "utf-8")


def _remove(folder: Path, file: Path) -> None:
    if file.is_file() and file.resolve().is_relative_to(folder.resolve()):
        file.unlink()
        with suppress(OSError):
            if file.parent != folder:
                file.parent.rmdir()
