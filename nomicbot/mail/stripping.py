"""Passing a message on with only some of its headers."""

import re

from nomicbot.mail.mime import head

CONTENT = (b"subject", b"in-reply-to", b"references", b"mime-version", b"content-")
_FIELD = re.compile(rb"^[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+", re.MULTILINE)
_LINE_END = re.compile(rb"\r\n|\r|\n")


def stripped(raw: bytes, kept: tuple[bytes, ...]) -> bytes:
    """`kept` are the beginnings of headers, in lower case. The body is untouched, but for CRLF line ends."""
    section = head(raw)
    fields = [
        field for field in _FIELD.findall(_LINE_END.sub(b"\r\n", section + b"\n")) if field.lower().startswith(kept)
    ]
    return b"".join([*fields, b"\r\n", _LINE_END.sub(b"\r\n", raw[len(section) :])])
