"""Passing a message on with only some of its headers."""

import re
from email import encoders, message_from_bytes, policy

from nomicbot.mail.compose import LONGEST_LINE
from nomicbot.mail.mime import head

CONTENT = (b"subject", b"in-reply-to", b"references", b"mime-version", b"content-")
_FIELD = re.compile(rb"^[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+", re.MULTILINE)


def _with_crlf(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\n", b"\r\n")


def stripped(raw: bytes, kept: tuple[bytes, ...]) -> bytes:
    """`kept` are the beginnings of headers, in lower case. The body is untouched, but for CRLF line ends."""
    section = head(raw)
    fields = [field for field in _FIELD.findall(_with_crlf(section + b"\n")) if field.lower().startswith(kept)]
    return b"".join([*fields, b"\r\n", _with_crlf(raw[len(section) :])])


def with_short_lines(raw: bytes) -> bytes:
    """Some servers take longer lines than a relay will. Parts that have them are encoded, and read the same."""
    if not _has_long_line(raw):
        return raw
    message = message_from_bytes(raw, policy=policy.SMTP)
    for part in message.walk():
        if not part.is_multipart() and _has_long_line(part.as_bytes()):
            content = part.get_payload(decode=True)
            del part["Content-Transfer-Encoding"]
            part.set_payload(content)
            encoders.encode_base64(part)
    if "MIME-Version" not in message:
        message["MIME-Version"] = "1.0"
    return message.as_bytes()


def _has_long_line(raw: bytes) -> bool:
    return max(map(len, raw.splitlines()), default=0) > LONGEST_LINE
