"""The bot as a client of a provider's authorisation server. Authlib speaks the protocol."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from nomicbot.errors import NomicError
from nomicbot.settings import Settings

TIMEOUT = 30
_ISSUERS = {"google": "https://accounts.google.com", "microsoft": "https://login.microsoftonline.com/common/v2.0"}
_OUTLOOK = "https://outlook.office.com"


class Provider(NamedTuple):
    issuer: str
    scope: str
    by_device: bool = True
    """Whether it grants that scope in the device flow."""


class OAuthFault(OSError):
    """No token can be had. Its words hold no secret, and like any OSError it means that the server is unusable."""

    def __init__(self, words: str, code: str = "") -> None:
        super().__init__(words)
        self.code = code
        """The provider's name for a refusal (RFC 6749 section 5.2), or nothing if it could not be asked."""


def provider(settings: Settings) -> Provider:
    issuer = _ISSUERS.get(str(settings.oauth), str(settings.oauth))
    host = urlsplit(issuer).hostname
    if settings.oauth == "google" or host == "accounts.google.com":
        return Provider(issuer, "https://mail.google.com/", by_device=False)
    if settings.oauth == "microsoft" or host == "login.microsoftonline.com":
        return Provider(issuer, f"offline_access {_OUTLOOK}/IMAP.AccessAsUser.All {_OUTLOOK}/SMTP.Send")
    return Provider(issuer, "offline_access email")


@contextmanager
def session(settings: Settings, **options: Any) -> Iterator[Any]:
    """An Authlib session. Whatever goes wrong in it is an OAuthFault."""
    try:
        from authlib.common.errors import AuthlibBaseError
        from authlib.integrations.requests_client import OAuth2Session
        from requests import RequestException
    except ImportError:
        raise NomicError("The setting oauth needs an extra: install nomicbot[oauth].") from None
    secret = settings.oauth_client_secret and settings.oauth_client_secret.get_secret_value()
    method = "client_secret_post" if secret else "none"
    try:
        with OAuth2Session(settings.oauth_client_id, secret, method, default_timeout=TIMEOUT, **options) as client:
            yield client
    except AuthlibBaseError as error:
        raise refusal(error.error) from None
    except (RequestException, ValueError, KeyError, TypeError) as error:
        # The error's own words may quote a token.
        raise OAuthFault(f"the OAuth server gave no usable answer ({type(error).__name__})") from None


def refusal(code: object) -> OAuthFault:
    name = str(code)[:40]
    if name in ("server_error", "temporarily_unavailable"):
        return OAuthFault(f"the OAuth server is not working ({name})")
    return OAuthFault(f"the OAuth server refused ({name})", name)
