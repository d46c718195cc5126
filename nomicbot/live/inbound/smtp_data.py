"""aiosmtpd's servers, with a DATA command that reads in blocks.

Its own keeps an object for each line, so 8 MB of blank lines cost 15 seconds and 700 MB. It also refuses
for good a long line, or a body with bare LF line ends.
"""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import AnyStr

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope

_END = b"\r\n.\r\n"
_BLOCK = 1 << 16
_PLAIN_STATUS = re.compile(r"^([245])\d\d[ -](?![245]\.\d+\.\d+ )")


class SmtpServer(SMTP):
    _message_data: asyncio.StreamReader | None = None
    _is_greeting = False

    def data_received(self, data: bytes) -> None:
        if self._message_data:
            self._message_data.feed_data(data)
        else:
            super().data_received(data)

    async def smtp_DATA(self, arg: str) -> None:
        envelope = self.envelope
        if arg or not envelope or not envelope.rcpt_tos:
            await super().smtp_DATA(arg)
            return
        # A client waits for 354 before it sends the message (RFC 2920 section 3.1), so aiosmtpd has none of it yet.
        self._message_data = reader = asyncio.StreamReader()
        try:
            await self.push("354 End data with <CR><LF>.<CR><LF>")
            envelope.original_content, next_commands = await read_data(reader, self.data_size_limit or 0)
        finally:
            self._message_data = None
        reader.feed_eof()
        if next_commands := next_commands + await reader.read():
            super().data_received(next_commands)
        self.envelope = Envelope()
        if envelope.original_content is None:
            status = "552 5.3.4 The message is larger than this server's limit"
        else:
            status = await self.event_handler.handle_DATA(self, self.session, envelope)
        # LMTP answers for each recipient (RFC 2033 section 4.2).
        for _ in range(len(envelope.rcpt_tos) if isinstance(self, LMTP) else 1):
            await self.push(status)

    async def smtp_EHLO(self, hostname: str) -> None:
        with self._greeting():
            await super().smtp_EHLO(hostname)

    async def smtp_HELO(self, hostname: str) -> None:
        with self._greeting():
            await super().smtp_HELO(hostname)

    async def push(self, status: AnyStr) -> None:
        """aiosmtpd gives no enhanced status codes. Every reply needs one, but for greetings (RFC 2034 section 3)."""
        if isinstance(status, str) and self.session and self.session.host_name and not self._is_greeting:
            await super().push(_PLAIN_STATUS.sub(r"\g<0>\1.0.0 ", status))
        else:
            await super().push(status)

    @contextmanager
    def _greeting(self) -> Iterator[None]:
        self._is_greeting = True
        try:
            yield
        finally:
            self._is_greeting = False


class LmtpServer(LMTP, SmtpServer):
    pass


async def read_data(reader: asyncio.StreamReader, limit: int) -> tuple[bytes | None, bytes]:
    """The message, or None if it is past the limit, and whatever was read beyond its final dot."""
    data, searched, oversize = bytearray(b"\r\n"), 0, False
    while (end := data.find(_END, searched)) < 0:
        if len(data) > limit + len(_END):
            del data[: -len(_END)]
            oversize = True
        searched = max(0, len(data) - len(_END))
        if not (block := await reader.read(_BLOCK)):
            raise ConnectionResetError
        data += block
    # RFC 5321 section 4.5.2: a line's leading dot has been doubled.
    message = None if oversize or end > limit else bytes(data[: end + 2]).replace(b"\r\n.", b"\r\n")[2:]
    return message, bytes(data[end + len(_END) :])
