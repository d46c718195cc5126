"""The Speaker's own mail as bytes: plain text and perhaps HTML, threaded, and marked as automatic (RFC 3834)."""

import binascii
import hashlib
import re
from collections.abc import Mapping, Sequence
from email.header import Header
from email.utils import formatdate
from types import MappingProxyType

LONGEST_LINE = 998
"""RFC 5321."""
_FOLD_AT = 78
_MOST_REFERENCES = 20
_LONGEST_SUBJECT = 500
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_FIELD_NAME = re.compile(r"[!-9;-~]{1,70}")
_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_PLAIN_NAME = re.compile(r"[A-Za-z0-9' -]*")
_NOT_IN_ADDRESS = re.compile(r'[\s\x00-\x1f\x7f-\x9f\ud800-\udfff<>(),;:"\\]')


def compose(
    *,
    sender: str,
    to: str,
    subject: str,
    body: str,
    html: str | None = None,
    date: int,
    message_id: str,
    in_reply_to: str | None = None,
    references: Sequence[str] = (),
    sender_name: str = "Speaker",
    headers: Mapping[str, str] = MappingProxyType({}),
) -> bytes:
    """A message with CRLF line ends. Each of `headers` replaces any header of that name."""
    content, described = _alternatives(body, html) if html else _part("plain", body)
    # An id that came from a player is left out unless it is well formed.
    thread = [cited for cited in dict.fromkeys([*references, in_reply_to or ""]) if _ID.fullmatch(cited)]
    del thread[1 : 1 - _MOST_REFERENCES]
    fields = {
        "From": f"{_display_name(sender_name)} <{_address(sender)}>".lstrip(),
        "To": _address(to),
        "Subject": _text("Subject", subject[:_LONGEST_SUBJECT]),
        "Date": formatdate(date, usegmt=True).replace("GMT", "+0000"),
        "Message-ID": _CONTROLS.sub("", message_id)[:900],
        "In-Reply-To": in_reply_to if in_reply_to and _ID.fullmatch(in_reply_to) else "",
        "References": "\r\n ".join(thread),
        "Auto-Submitted": "auto-replied" if in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "MIME-Version": "1.0",
        **described,
    }
    for name, value in headers.items():
        if not _FIELD_NAME.fullmatch(name):
            raise ValueError(f"{name!r} cannot be the name of a header")
        fields[next((known for known in fields if known.lower() == name.lower()), name)] = _text(name, value)
    return _entity(content, fields)


def _entity(content: bytes, fields: Mapping[str, str]) -> bytes:
    head = "".join([f"{name}: {value}\r\n" for name, value in fields.items() if value])
    return f"{head}\r\n".encode() + content


def _part(subtype: str, text: str) -> tuple[bytes, dict[str, str]]:
    """The content, and the headers that describe it."""
    lines = text.encode(errors="replace").replace(b"\0", b"").splitlines()
    content, encoding = b"\r\n".join([*lines, b""]), "7bit"
    if not content.isascii() or max(map(len, lines), default=0) > LONGEST_LINE:
        content, encoding = binascii.b2a_qp(content), "quoted-printable"
    return content, {"Content-Type": f'text/{subtype}; charset="utf-8"', "Content-Transfer-Encoding": encoding}


def _alternatives(text: str, html: str) -> tuple[bytes, dict[str, str]]:
    parts = [_entity(*_part("plain", text)), _entity(*_part("html", html))]
    # No text can hold its own digest, and a retry has the same bytes.
    boundary = hashlib.blake2b(b"".join(parts), digest_size=12).hexdigest()
    content = b"".join(f"--{boundary}\r\n".encode() + part + b"\r\n" for part in parts)
    return content + f"--{boundary}--\r\n".encode(), {"Content-Type": f'multipart/alternative; boundary="{boundary}"'}


def _address(address: str) -> str:
    return _NOT_IN_ADDRESS.sub("", address)[:320]


def _display_name(name: str) -> str:
    name = _CONTROLS.sub(" ", name[:100]).strip()
    return name if _PLAIN_NAME.fullmatch(name) else _encoded_words("From", name)


def _text(name: str, value: str) -> str:
    value = _CONTROLS.sub(" ", value).strip()
    # Text that looks like an encoded word is encoded, or a reader would decode it into something else.
    if not value.isascii() or "=?" in value or max(map(len, value.split(" "))) > LONGEST_LINE - _FOLD_AT:
        return _encoded_words(name, value)
    if len(name) + len(value) + 2 <= _FOLD_AT:
        return value
    return Header(value, header_name=name).encode(linesep="\r\n").lstrip()


def _encoded_words(name: str, value: str) -> str:
    return Header(value, "utf-8", header_name=name).encode(linesep="\r\n").lstrip()
