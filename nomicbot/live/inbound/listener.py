"""Mail in by SMTP or LMTP. A sender hears 250 only once the message is committed."""

import asyncio
import logging
import threading
from collections.abc import Callable
from typing import Any

from aiosmtpd.smtp import SMTP, Envelope, Session

from nomicbot.errors import NomicError
from nomicbot.live.inbound.certificate import Certificate
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.smtp_data import LmtpServer, SmtpServer
from nomicbot.live.site import Site, domain_of
from nomicbot.settings import Server

log = logging.getLogger(__name__)

_TRY_LATER = "451 4.3.0 The message could not be stored; try again later"
_MOST_CONNECTIONS = 40
_MOST_RECIPIENTS = 100
"""RFC 5321 section 4.5.3.1.8."""


class Listener:
    """`take` stores a delivery, and returns False if a limit puts it off."""

    def __init__(
        self,
        server: Server,
        site: Site,
        clock: Callable[[], int],
        take: Callable[[Delivery], bool],
        certificate: Certificate | None = None,
    ):
        self._server = server
        self._site = site
        self._clock = clock
        self._take = take
        self._certificate = certificate
        self._open: set[SMTP] = set()
        self.port = server.port

    def start(self) -> None:
        self._loop = asyncio.new_event_loop()
        try:
            self._socket = self._loop.run_until_complete(
                self._loop.create_server(self._protocol, self._server.host, self._server.port)
            )
        except OSError as error:
            self._loop.close()
            raise NomicError(f"Cannot listen on {self._server} (the setting listen): {error.strerror}.") from None
        self.port = self._socket.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, name="listener", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self) -> None:
        self._socket.close()
        # Messages that are being stored get their answers first.
        await self._loop.shutdown_default_executor()
        for connection in self._open:
            if connection.transport:
                connection.transport.close()
        await asyncio.sleep(0.01)

    def _protocol(self) -> asyncio.BaseProtocol:
        self._open = {connection for connection in self._open if connection.transport}
        if len(self._open) >= _MOST_CONNECTIONS:
            return _Busy()
        connection = (LmtpServer if self._server.scheme == "lmtp" else SmtpServer)(
            self,
            data_size_limit=self._site.settings.max_message_kb * 1024,
            enable_SMTPUTF8=True,
            hostname=domain_of(self._site.speaker),
            ident="nomicbot",
            loop=self._loop,
            # It is offered and not required, as a public server must (RFC 3207 section 4).
            tls_context=self._certificate.context() if self._certificate else None,
        )
        self._open.add(connection)
        return connection

    async def handle_EHLO(
        self, server: SMTP, session: Session, envelope: Envelope, hostname: str, replies: list[str]
    ) -> list[str]:
        """LMTP must have both of these (RFC 2033 section 5)."""
        session.host_name = hostname
        return [*replies[:-1], "250-PIPELINING", "250-ENHANCEDSTATUSCODES", replies[-1]]

    async def handle_RCPT(self, server: SMTP, session: Session, envelope: Envelope, address: str, options: Any) -> str:
        site, secret = self._site, self._site.settings.subscribed_as or ""
        if not (site.is_ours(address) or site.is_postmaster(address) or address.lower() == secret.lower()):
            return "550 5.1.1 No such address here, and this server does not relay"
        if len(envelope.rcpt_tos) >= _MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        recipients = tuple(address.lower() for address in envelope.rcpt_tos)
        delivery = Delivery(envelope.original_content or b"", self._clock(), recipients, envelope.mail_from == "<>")
        try:
            taken = await asyncio.to_thread(self._take, delivery)
        except Exception as error:
            return await self.handle_exception(error)
        return "250 OK" if taken else "451 4.7.1 Too many messages this hour; try again later"

    async def handle_exception(self, error: Exception) -> str:
        """aiosmtpd's own answer is a permanent failure that quotes the error."""
        log.warning("A sender was asked to try again later (%s).", type(error).__name__)
        return _TRY_LATER


class _Busy(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        transport.write(b"421 4.3.2 Too many connections; try again later\r\n")
        transport.close()
