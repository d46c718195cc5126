"""What is wrong just now. It is kept in memory, since the database may be what is wrong."""

import imaplib
import logging
import smtplib
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from imapclient.exceptions import LoginError

from nomicbot.errors import NomicError
from nomicbot.store.running import database_fault
from nomicbot.times import DAY, MINUTE

log = logging.getLogger(__name__)

Part = Literal["imap", "smtp", "database", "speaker", "dns", "monitor", "oauth", "clock", "checkpoints", "drafter"]
_PATIENCE = 5 * MINUTE


class StorageFault(Exception):
    """The game cannot be read or written, which is no fault of the message in hand."""


class SignInNeeded(OSError):
    """OAuth gives no token, and only `nomicbot login` mends that."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; run `nomicbot login`")


@dataclass
class Trouble:
    part: Part
    cause: str
    since: int
    until: int | None = None


class Health:
    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._troubles: dict[Part, Trouble] = {}
        self._untold: dict[Part, Trouble] = {}
        self._told: dict[Part, int] = {}
        self.on_trouble: Callable[[], None] = lambda: None

    @property
    def is_well(self) -> bool:
        return self._troubles.keys() <= {"monitor"}

    def fail(self, part: Part, error: Exception) -> None:
        now, cause = self._clock(), explain(error)
        trouble = self._troubles.setdefault(part, Trouble(part, "", now))
        if trouble.cause != cause:
            trouble.cause = cause
            log.error("Trouble with %s, which will be tried again: %s", part, cause, exc_info=_is_bug(error))
        # Connections drop now and then, and that needs nobody.
        lasting = part in ("database", "speaker", "clock") or (part == "oauth" and isinstance(error, SignInNeeded))
        lasting |= now - trouble.since >= _PATIENCE
        if lasting and now - self._told.get(part, -DAY) >= DAY:
            self._told[part] = now
            self._untold[part] = trouble
            self.on_trouble()

    def mend(self, part: Part) -> None:
        if trouble := self._troubles.pop(part, None):
            trouble.until = self._clock()
            log.info("The trouble with %s is over.", part)

    def untold(self) -> list[Trouble]:
        return list(self._untold.values())

    def told(self, trouble: Trouble) -> None:
        self._untold.pop(trouble.part, None)


def explain(error: BaseException) -> str:
    """One line that holds no password and no mail."""
    if fault := database_fault(error):
        return fault
    match error:
        case StorageFault() if error.__cause__:
            return explain(error.__cause__)
        case LoginError() | smtplib.SMTPAuthenticationError():
            return "the server refused the login"
        case ssl.SSLCertVerificationError():
            return f"the server's certificate is not trusted ({error.verify_message})"
        case smtplib.SMTPResponseException():
            return reply(error.smtp_code, error.smtp_error)
    if _is_bug(error):
        return f"a bug ({type(error).__name__}); the log has the details"
    return " ".join((getattr(error, "strerror", None) or str(error) or type(error).__name__).split())[:200].rstrip(".")


def reply(code: int, text: bytes | str) -> str:
    """An SMTP server's reply, on one line."""
    words = (text.decode(errors="replace") if isinstance(text, bytes) else text).split()
    return f"{code} {' '.join(words)}"[:200]


def _is_bug(error: BaseException) -> bool:
    return not isinstance(error, OSError | imaplib.IMAP4.error | NomicError | StorageFault)
