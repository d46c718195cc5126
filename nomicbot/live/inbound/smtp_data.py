"""aiosmtpd's servers, with a DATA command that reads in blocks.

Its own keeps an object for each line, so 8 MB of blank lines cost 15 seconds and 700 MB. It also refuses
for good a long line, or a body with bare LF line ends.
"""

import asyncio

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope

_END = b"\r\n.\r\n"
_BLOCK = 1 << 16


class SmtpServer(SMTP):
    _message_data: asyncio.StreamReader | None = None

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
        # A client waits for 354 before it sends the message (RFC 5321 section 3.3), so aiosmtpd has none of it yet.
        self._message_data = asyncio.StreamReader()
        try:
            await self.push("354 End data with <CR><LF>.<CR><LF>")
            envelope.original_content = await read_data(self._message_data, self.data_size_limit or 0)
        finally:
            self._message_data = None
        self.envelope = Envelope()
        if envelope.original_content is None:
            await self.push("552 5.3.4 The message is larger than this server's limit")
        else:
            await self.push(await self.event_handler.handle_DATA(self, self.session, envelope))


class LmtpServer(SmtpServer, LMTP):
    pass


async def read_data(reader: asyncio.StreamReader, limit: int) -> bytes | None:
    """None if it is past the limit. PIPELINING is not offered, so nothing follows the final dot."""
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
    return None if oversize or end > limit else bytes(data[: end + 2]).replace(b"\r\n.", b"\r\n")[2:]
