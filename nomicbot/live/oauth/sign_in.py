"""The one sign-in that needs a person: by a code typed on any device (RFC 8628), or by a browser (RFC 8252)."""

import queue
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from nomicbot.live.oauth.client import OAuthFault, Provider, provider, refusal, session
from nomicbot.live.oauth.tokens import Tokens
from nomicbot.settings import Settings, server
from nomicbot.times import MINUTE

_DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
_POLL_EVERY = 5
_PATIENCE = 15 * MINUTE

Show = Callable[[str, str | None], None]
"""Tells the operator which URL to open, and any code to type there."""


def sign_in(settings: Settings, tokens: Tokens, show: Show, pasted: Callable[[], str]) -> None:
    """`pasted` waits for a line: the address at which a browser on another machine ended. At the end it gives none."""
    who = provider(settings)
    with session(settings) as client:
        found = client.get(f"{who.issuer}/.well-known/openid-configuration", withhold_token=True).json()
        endpoint = _private(found["token_endpoint"])
        by_device = who.by_device and found.get("device_authorization_endpoint")
        start = _private(by_device or found["authorization_endpoint"])
    if by_device:
        tokens.save(endpoint, _by_device(settings, who, start, endpoint, show))
    else:
        tokens.save(endpoint, _by_browser(settings, who, start, endpoint, show, pasted))


def _private(url: str) -> str:
    if (place := server(url)).scheme != "https" and not place.on_loopback:
        raise OAuthFault("the OAuth server named an endpoint without TLS")
    return url


def _by_device(settings: Settings, who: Provider, start: str, endpoint: str, show: Show) -> Mapping[str, Any]:
    with session(settings) as client:
        auth = client.client_auth(client.token_endpoint_auth_method)
        offer = client.post(start, data={"scope": who.scope}, auth=auth).json()
        if "error" in offer:
            raise refusal(offer["error"])
        code, pause = offer["device_code"], float(offer.get("interval", _POLL_EVERY))
        deadline = time.monotonic() + float(offer.get("expires_in", _PATIENCE))
        show(offer["verification_uri"], offer["user_code"])
    while time.monotonic() < deadline:
        time.sleep(pause)
        try:
            with session(settings) as client:
                return dict(client.fetch_token(endpoint, grant_type=_DEVICE_GRANT, device_code=code))
        except OAuthFault as fault:
            if fault.code not in ("authorization_pending", "slow_down"):
                raise
            pause += _POLL_EVERY * (fault.code == "slow_down")
    raise OAuthFault("nobody signed in before the code expired")


def _by_browser(
    settings: Settings, who: Provider, start: str, endpoint: str, show: Show, pasted: Callable[[], str]
) -> Mapping[str, Any]:
    verifier, state = secrets.token_urlsafe(48), secrets.token_urlsafe(16)
    answers: queue.SimpleQueue[dict[str, list[str]]] = queue.SimpleQueue()

    def hear(url: str) -> bool:
        if is_ours := (query := parse_qs(urlsplit(url.strip()).query)).get("state") == [state]:
            answers.put(query)
        return is_ours

    def read_the_terminal() -> None:
        while (line := pasted()) and not hear(line):
            continue

    with (
        _redirects(hear) as here,
        session(settings, scope=who.scope, redirect_uri=here, code_challenge_method="S256") as client,
    ):
        # Google gives a refresh token only for offline access, and only when it has just asked for consent.
        url, _ = client.create_authorization_url(start, state, verifier, access_type="offline", prompt="consent")
        show(url, None)
        threading.Thread(target=read_the_terminal, daemon=True).start()
        try:
            answer = answers.get(timeout=_PATIENCE)
        except queue.Empty:
            raise OAuthFault("nobody signed in") from None
        if "code" not in answer:
            raise refusal(answer.get("error", ["no code"])[0])
        return dict(client.fetch_token(endpoint, code=answer["code"][0], code_verifier=verifier))


@contextmanager
def _redirects(hear: Callable[[str], bool]) -> Iterator[str]:
    """A page on loopback, to which the provider sends the browser back."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if hear(self.path) else 404)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"Go back to the terminal.\n")

        def log_message(self, *_: object) -> None:
            """The request holds the code."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as page:
        threading.Thread(target=page.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{page.server_port}/"
        finally:
            page.shutdown()
