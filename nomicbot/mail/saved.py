"""Mail in files: an mbox, a Maildir, a folder of .eml files, or one .eml."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import BinaryIO, NamedTuple

from nomicbot.errors import NomicError
from nomicbot.mail import mbox
from nomicbot.mail.fields import first, timestamp
from nomicbot.mail.mbox import write_mbox
from nomicbot.mail.mime import MAX_BYTES, MAX_HEADER_BYTES
from nomicbot.mail.parse import headers
from nomicbot.mail.unreadable import Unreadable

__all__ = ["Saved", "SavedMail", "write_mbox"]

_LEAD = re.compile(rb"(?:\xef\xbb\xbf)?\s*")
_HEADER = re.compile(rb"[A-Za-z][!-9;-~]*[ \t]*:")
_MAIL_HEADER = re.compile(rb"(?:\A|[\r\n])(?:from|to|date|subject|received|message-id)[ \t]*:", re.IGNORECASE)
_OTHER_FORMATS = {
    (b"\xff\xfe", b"\xfe\xff"): "is saved as UTF-16; save it as UTF-8, or export it again from the mail program",
    (b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zXZ"): "is compressed; unpack it first",
    (b"\xd0\xcf\x11\xe0", b"!BDN"): "is in Outlook's own format; export it as .eml or mbox",
}
_MAIL_SUFFIXES = (".eml", ".mbox")
_UNDATED = 2**63 - 1


class Saved(NamedTuple):
    raw: bytes
    """Cut short just past the size limit, so that parsing refuses it without it all being read."""
    received: int | None
    origin: str


class _Place(NamedTuple):
    file: int
    number: int
    """Its position in an mbox, from 1, or 0 for a file that holds one message."""
    start: int
    end: int
    received: int


class SavedMail:
    """Only the place of each message is kept in memory. Iteration is in order of receipt, undated mail last."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._files = [file for path in paths for file in _files(path)]
        # A column of machine integers takes a quarter of the memory that objects would.
        self._columns = [array("q") for _ in _Place._fields]
        for which, file in enumerate(self._files):
            for found in _index(file):
                for column, value in zip(self._columns, (which, *found), strict=True):
                    column.append(_UNDATED if value is None else value)

    def __len__(self) -> int:
        return len(self._columns[0])

    def __iter__(self) -> Iterator[Saved]:
        return self._load(array("q", sorted(range(len(self)), key=self._columns[-1].__getitem__)))

    def in_file_order(self) -> Iterator[Saved]:
        return self._load(range(len(self)))

    def _load(self, order: Iterable[int]) -> Iterator[Saved]:
        places = (_Place(*[column[at] for column in self._columns]) for at in order)
        for which, run in groupby(places, key=lambda place: place.file):
            path = self._files[which]
            with _reporting(path), path.open("rb") as file:
                for _, number, start, end, received in run:
                    raw = _read(file, start, end, MAX_BYTES + 1)
                    if number and len(raw) <= MAX_BYTES:
                        raw = mbox.unescape(raw)
                    origin = f"{path.name}, message {number}" if number else path.name
                    yield Saved(raw, None if received == _UNDATED else received, origin)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NomicError(f"Cannot read {path}: {error.strerror or error}.") from error


def _files(path: Path) -> list[Path]:
    with _reporting(path):
        if not path.is_dir():
            if path.exists() and not path.is_file():
                raise NomicError(f"{path} is not an ordinary file; save the mail to a file first.")
            return [path]
        maildir = [path / name for name in ("cur", "new") if (path / name).is_dir()]
        entries = [entry for folder in maildir or [path] for entry in folder.iterdir() if entry.name[0] != "."]
        files = [entry for entry in entries if entry.is_file() and (maildir or entry.suffix.lower() in _MAIL_SUFFIXES)]
    if entries and not files:
        raise NomicError(f"{path} is not a Maildir, and holds no .eml or .mbox files.")
    return sorted(files, key=_natural_order)


def _natural_order(path: Path) -> list[str]:
    """2.eml comes before 10.eml."""
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", path.name)]


def _index(path: Path) -> list[tuple[int, int, int, int | None]]:
    """The fields of each message's place, but for the file."""
    with _reporting(path), path.open("rb") as file:
        opening = file.read(MAX_HEADER_BYTES)
        lead = _LEAD.match(opening)
        start = lead.end() if lead else 0
        size = path.stat().st_size
        if start == size:
            return []
        if opening.startswith(b"From ", start) and not _HEADER.match(opening, start):
            return [
                (number, begin, end, _header_time(file, begin, end) if received is None else received)
                for number, (begin, end, received) in enumerate(mbox.index(file, start), 1)
            ]
        if _HEADER.match(opening, start) and _MAIL_HEADER.search(opening[start:]):
            return [(0, start, size, _header_time(file, start, size))]
    fault = next((fault for marks, fault in _OTHER_FORMATS.items() if opening.startswith(marks)), None)
    raise NomicError(f"{path} {fault or 'is not mail: it begins with neither a header nor an mbox From line'}.")


def _read(file: BinaryIO, start: int, end: int, limit: int) -> bytes:
    file.seek(start)
    raw = file.read(min(end - start, limit))
    return raw if b"\n" in raw else raw.replace(b"\r", b"\n")


def _header_time(file: BinaryIO, start: int, end: int) -> int | None:
    try:
        head = headers(_read(file, start, end, MAX_HEADER_BYTES))
    except Unreadable:
        return None
    received = timestamp(first(head, "received").rpartition(";")[2])
    return timestamp(first(head, "date")) if received is None else received
