"""The tokens of the Speaker's account: kept in a private file, and refreshed when they are needed."""

import os
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
from filelock import FileLock

from nomicbot.live.health import SignInNeeded
from nomicbot.live.oauth.client import OAuthFault, session
from nomicbot.settings import Server, Settings, server
from nomicbot.times import HOUR

FILE = "oauth.json"


class _Saved(msgspec.Struct):
    client: str
    """The issuer and the client that they were granted to. They are sent to nobody else."""
    endpoint: str
    access: str
    refresh: str
    granted: int
    expires: int


class Tokens:
    """The file is read for each use, so that `login` mends a game while it runs."""

    def __init__(self, folder: Path, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self._file = folder / FILE
        self._settings = settings
        self._clock = clock
        self._client = f"{settings.oauth} {settings.oauth_client_id}"
        # A refresh token may be good for one use, and `doctor` runs beside `run`.
        self._other_processes = FileLock(folder / "oauth.lock", mode=0o600)
        self._other_threads = threading.Lock()

    def save(self, endpoint: str, granted: Mapping[str, Any]) -> None:
        """What a sign-in gave."""
        if not granted.get("refresh_token"):
            raise OAuthFault("the provider gave no refresh token, so the bot could not stay signed in")
        with self._other_threads, self._other_processes:
            self._write(endpoint, granted)

    def is_signed_in(self) -> bool:
        """Though the provider may have revoked it since."""
        try:
            return bool(self._read())
        except SignInNeeded:
            return False

    def bearer(self, refused: str | None = None) -> str:
        """An access token that has not expired, other than one that a server has just refused."""
        return self._unless(lambda saved: saved.access == refused or self._clock() >= saved.expires)

    def renew(self) -> None:
        """Halfway through a token's life, so that if the sign-in has ended it can still carry the operator's alert."""
        self._unless(lambda saved: self._clock() >= (saved.granted + saved.expires) / 2)

    def _unless(self, is_stale: Callable[[_Saved], bool]) -> str:
        with self._other_threads, self._other_processes:
            saved = self._read()
            return (self._refresh(saved) if is_stale(saved) else saved).access

    def _refresh(self, saved: _Saved) -> _Saved:
        try:
            with session(self._settings) as client:
                return self._write(saved.endpoint, client.refresh_token(saved.endpoint, saved.refresh))
        except OAuthFault as fault:
            if fault.code:
                raise SignInNeeded(f"the sign-in was revoked or has expired ({fault.code})") from None
            raise

    def _read(self) -> _Saved:
        try:
            saved = msgspec.json.decode(self._file.read_bytes(), type=_Saved)
        except (FileNotFoundError, msgspec.DecodeError):
            raise SignInNeeded("nobody has signed in") from None
        if saved.client != self._client:
            raise SignInNeeded("oauth or oauth_client_id has changed since the sign-in")
        return saved

    def _write(self, endpoint: str, granted: Mapping[str, Any]) -> _Saved:
        now, life = int(self._clock()), int(granted.get("expires_in") or HOUR)
        saved = _Saved(self._client, endpoint, granted["access_token"], granted["refresh_token"], now, now + life)
        draft = self._file.with_suffix(".new")
        with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(msgspec.json.encode(saved))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._file)
        return saved


def account(name: Literal["imap", "smtp"], settings: Settings, tokens: Tokens | None) -> Server:
    """The server in that setting. One with a user and no password is logged in to by OAuth, if that is set."""
    found = server(getattr(settings, name), getattr(settings, f"{name}_password"))
    by_oauth = found.user and not found.password.get_secret_value()
    return found._replace(bearer=tokens.bearer) if tokens and by_oauth else found


def log_in(bearer: Callable[[str | None], str], attempt: Callable[[str], object], refusal: type[Exception]) -> None:
    """A server may end a token before its time, so one that is refused is refreshed and tried once more."""
    token = bearer(None)
    try:
        attempt(token)
    except refusal:
        attempt(bearer(token))
