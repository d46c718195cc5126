"""The mbox format (RFC 4155), with `From ` lines escaped reversibly, as in mboxrd."""

import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from nomicbot.errors import NomicError
from nomicbot.mail.fields import timestamp

_CHUNK = 1 << 20
_OVERLAP = 4096
# Old archives leave "From " unescaped in bodies, so a separator is one that a header follows.
_SEPARATOR = re.compile(rb"From ([^\r\n]{0,998}+)(?:\r*+\n|\r)(>?[A-Za-z][!-9;-~]{0,76}+[ :])?")
_CTIME = re.compile(
    rb"([A-Z][a-z]{2}) {1,3}(\d\d?) {1,3}(\d\d?:\d\d(?::\d\d)?) {1,3}(?:(\S{1,6}) )?(\d{4})( [+-]\d{4})?"
)
_BARE_ENVELOPE = re.compile(rb"(?:\S+@\S+|-|MAILER-DAEMON)?\s*(?:\w{3}, .*\d:\d\d.*|\d{4}-\d\d-\d\d.*)?")
_NEEDS_ESCAPE = re.compile(rb"^(?=>*From )", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(?=>*From )", re.MULTILINE)
_TIGHT_QUOTE = re.compile(rb">(?!>*From )[^\s>]")
_BOM = b"\xef\xbb\xbf"


def index(file: BinaryIO, start: int) -> Iterator[tuple[int, int, int | None]]:
    """Where each message starts and ends, and the time on its `From ` line. The first of those is at `start`."""
    previous: tuple[int, int | None] | None = None
    for line_start, line_end, received in _separators(file, start):
        if previous:
            yield previous[0], line_start, previous[1]
        previous = line_end, received
    yield (previous[0] if previous else start), file.seek(0, 2), previous[1] if previous else None


def _separators(file: BinaryIO, start: int) -> Iterator[tuple[int, int, int | None]]:
    offset, before = start, b"\n" * len(_BOM)
    while True:
        file.seek(offset)
        chunk = before + file.read(_CHUNK + _OVERLAP)
        if len(chunk) == len(before):
            return
        base, limit = offset - len(before), len(before) + _CHUNK
        for found in _SEPARATOR.finditer(chunk, len(before)):
            at = found.start()
            if at >= limit:
                break
            # Files that were joined end to end keep their byte-order marks.
            mark = len(_BOM) if chunk.endswith(_BOM, 0, at) else 0
            if not mark and chunk[at - 1] not in b"\r\n":
                continue
            received = _envelope_time(found[1])
            is_envelope = received is not None or _BARE_ENVELOPE.fullmatch(found[1])
            if base + at == start or (found[2] and is_envelope):
                yield base + at - mark, base + (found.start(2) if found[2] else found.end()), received
        offset, before = offset + _CHUNK, chunk[limit - len(_BOM) : limit]


def _envelope_time(envelope: bytes) -> int | None:
    found = _CTIME.search(envelope)
    if not found:
        return None
    month, day, clock, zone, year, offset = (piece.decode("latin-1") for piece in found.groups(b""))
    return timestamp(f"{day} {month} {year} {clock} {zone or offset or '+0000'}")


def unescape(stored: bytes) -> bytes:
    """A message as it was before it was put in an mbox."""
    if stored.endswith(b"\n\n"):
        stored = stored[:-1]
    elif stored.endswith(b"\n\r\n"):
        stored = stored[:-2]
    return _ESCAPED.sub(_unless_quoted, stored) if b">From " in stored else stored


def _unless_quoted(mark: re.Match[bytes]) -> bytes:
    """Most programs do not escape `>From `, so among lines quoted as `>text` it is one of them, and stays so."""
    text, at = mark.string, mark.start()
    neighbours = text.rfind(b"\n", 0, max(at - 1, 0)) + 1, text.find(b"\n", at) + 1
    quoted = text.startswith(b">From ", at) and any(_TIGHT_QUOTE.match(text, line) for line in neighbours)
    return b">" if quoted else b""


def write_mbox(path: Path, messages: Iterable[tuple[str, int, bytes]]) -> None:
    """Write each envelope sender, time and message. Line ends become LF, as the format requires."""
    try:
        with path.open("wb") as file:
            for sender, received, raw in messages:
                envelope = (
                    f"From {''.join(sender[:320].split()) or 'MAILER-DAEMON'} {time.asctime(time.gmtime(received))}\n"
                )
                text = raw.replace(b"\r\n", b"\n").removesuffix(b"\n")
                if b"From " in text:
                    text = _NEEDS_ESCAPE.sub(b">", text)
                file.write(envelope.encode(errors="replace") + text + b"\n\n")
    except OSError as error:
        raise NomicError(f"Cannot write {path}: {error.strerror or error}.") from error
