"""The SMTP server through which the Speaker sends."""

import re
import smtplib
import ssl
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple, Protocol

from nomicbot.live.health import reply
from nomicbot.live.oauth import tokens
from nomicbot.live.site import domain_of
from nomicbot.settings import Server

_TIMEOUT = 60
_NO_MAILBOX = re.compile(rb"5\.1\.(?:[1236]|10)\b|(?!\d\.).*(?:user unknown|unknown user|no such)", re.IGNORECASE)
_GENERAL = re.compile(rb"[45]\.(?:1\.[78]|4\.5|5\.3)\b|.*(?:sender address|sender verif)", re.IGNORECASE)
"""RFC 3463: the sender's address, a quota, or too many recipients. Postfix tells of a bad sender only at RCPT."""


class Refusal(NamedTuple):
    reply: str
    final: bool
    """There is no such mailbox. Providers also give 5xx replies for quotas and for faults that get mended."""
    general: bool = False
    """It says nothing of this recipient: the fault is the sender's, the message's or the relay's."""


class Relay(Protocol):
    def send(self, sender: str, recipients: Sequence[str], raw: bytes) -> dict[str, Refusal]:
        """Hand over a message, and say who was refused. OSError means that the relay itself is not working."""

    def close(self) -> None:
        """There is nothing more to send for now."""


class SmtpRelay:
    def __init__(self, server: Server, speaker: str) -> None:
        self._server = server
        self._hostname = domain_of(speaker)
        self._client: smtplib.SMTP | None = None

    def send(self, sender: str, recipients: Sequence[str], raw: bytes) -> dict[str, Refusal]:
        client = self.connect()
        options = ["BODY=8BITMIME"] if not raw.isascii() and client.has_extn("8bitmime") else []
        refusals: dict[str, Refusal] = {}
        if unusual := [address for address in recipients if not address.isascii()]:
            if client.has_extn("smtputf8"):
                options.append("SMTPUTF8")
            else:
                refusals = dict.fromkeys(unusual, Refusal("the server takes only ASCII addresses", final=True))
        if not (recipients := [address for address in recipients if address not in refusals]):
            return refusals
        try:
            refused = client.sendmail(sender, recipients, raw, options)
        except smtplib.SMTPRecipientsRefused as error:
            # After a 421 the rest were never tried, and nothing was sent.
            refused = dict.fromkeys(recipients, (421, b"not tried")) | error.recipients
            if not client.sock:
                self.close()
        except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as error:
            if not client.sock:
                self.close()
            if isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code != 552:
                raise
            return refusals | dict.fromkeys(
                recipients, Refusal(reply(error.smtp_code, error.smtp_error), False, general=True)
            )
        except OSError:
            # This message may be the cause, and must not block the rest. If not, the next connection fails.
            self.close()
            refused = dict.fromkeys(recipients, (421, b"the connection was lost"))
        return refusals | {address: _refusal(*answer) for address, answer in refused.items()}

    def connect(self) -> smtplib.SMTP:
        if self._client:
            return self._client
        server = self._server
        client = (
            smtplib.SMTP_SSL(server.host, server.port, self._hostname, timeout=_TIMEOUT, context=self._tls)
            if server.scheme == "smtps"
            else smtplib.SMTP(server.host, server.port, self._hostname, timeout=_TIMEOUT)
        )
        try:
            if server.scheme == "smtp" and not server.on_loopback:
                client.starttls(context=self._tls)
            client.ehlo_or_helo_if_needed()
            if server.user:
                self._log_in(client)
        except BaseException:
            client.close()
            raise
        self._client = client
        return client

    def close(self) -> None:
        if client := self._client:
            self._client = None
            with suppress(OSError):
                client.quit()
            client.close()

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        # smtplib checks no certificate unless it is given a context.
        return ssl.create_default_context()

    def _log_in(self, client: smtplib.SMTP) -> None:
        if self._server.scheme == "smtp" and not client.has_extn("auth") and client.has_extn("starttls"):
            client.starttls(context=self._tls)
        try:
            if self._server.bearer:
                tokens.log_in(self._server.bearer, partial(self._offer, client), smtplib.SMTPAuthenticationError)
            else:
                client.login(self._server.user, self._server.password.get_secret_value())
        except UnicodeEncodeError:
            raise smtplib.SMTPAuthenticationError(535, "the login must be ASCII") from None

    def _offer(self, client: smtplib.SMTP, token: str) -> None:
        """XOAUTH2. A refusal comes as a challenge, which is answered with nothing."""
        client.ehlo_or_helo_if_needed()
        first = f"user={self._server.user}\1auth=Bearer {token}\1\1"
        # Microsoft's tokens are too long for the line of a command (RFC 4954 section 4).
        answers = iter([first])
        client.auth("XOAUTH2", lambda challenge=None: next(answers, ""), initial_response_ok=False)


def _refusal(code: int, text: bytes) -> Refusal:
    general = code in (421, 530) or bool(_GENERAL.match(text))
    return Refusal(reply(code, text), code >= 500 and not general and bool(_NO_MAILBOX.match(text)), general)
