"""The certificate that the listener offers for STARTTLS."""

import logging
import ssl
from pathlib import Path

from nomicbot.errors import NomicError
from nomicbot.settings import Settings

log = logging.getLogger(__name__)

_NOT_A_PAIR = "they must be PEM files that match, with no password"


class Certificate:
    """Its files are looked at for each connection, so a renewal needs no restart."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        assert settings.listen_certificate
        self._chain = folder / settings.listen_certificate
        self._key = folder / (settings.listen_key or settings.listen_certificate)
        self._loaded = self._versions()
        self._context = self._load()

    def context(self) -> ssl.SSLContext:
        if (versions := self._versions()) != self._loaded:
            self._loaded = versions
            try:
                self._context = self._load()
                log.info("The listener has a new certificate.")
            except NomicError as error:
                # A renewal writes its two files one after the other.
                log.warning("%s The old one stays in use.", error)
        return self._context

    def _versions(self) -> list[tuple[int, int, int]]:
        try:
            return [(each.st_ino, each.st_ctime_ns, each.st_size) for each in (self._chain.stat(), self._key.stat())]
        except OSError:
            return []

    def _load(self) -> ssl.SSLContext:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            # Without a password, OpenSSL would ask at the terminal for that of a locked key.
            context.load_cert_chain(self._chain, self._key, password="")
        except OSError as error:
            cause = _NOT_A_PAIR if isinstance(error, ssl.SSLError) else error.strerror
            files = f"The listen_certificate {self._chain} and listen_key {self._key}"
            raise NomicError(f"{files} cannot be used: {cause}.") from None
        return context
