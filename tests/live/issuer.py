"""An OAuth 2 authorisation server on loopback. Whoever is asked to sign in agrees at once."""

import base64
import hashlib
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from aiosmtpd.smtp import AuthResult

from tests.live.servers import Exchange


class Json(ThreadingHTTPServer):
    """A server whose `answer(request, body)` gives a status and a JSON value."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A client may hang up."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, value = self.server.answer(self, self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        content = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        if status == 302:
            self.send_header("Location", value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Issuer(Json):
    def __init__(self, user, by_device=True):
        super().__init__()
        self.user, self.by_device = user, by_device
        self.life, self.is_down = 3600, False
        self.access, self.refresh = set(), set()
        """The tokens that are good. A refresh token works once."""
        self.issued = []
        self._polls, self._challenge = 0, None

    @property
    def settings(self):
        return {"oauth": self.url, "oauth_client_id": "nomic"}

    def answer(self, request, body):
        place = urlsplit(request.path)
        form = dict(parse_qsl(body or place.query))
        if self.is_down:
            return 503, "down"
        if place.path == "/.well-known/openid-configuration":
            names = ["token", "authorization", *["device_authorization"] * self.by_device]
            return 200, {f"{name}_endpoint": f"{self.url}/{name}" for name in names}
        if place.path == "/introspect":
            return 200, {"active": str(form["token"] in self.access).lower(), "email": self.user}
        if form.get("client_id") != "nomic":
            return 400, {"error": "invalid_client"}
        if place.path == "/device_authorization":
            return 200, {"device_code": "d", "user_code": "WDJB-MJHT", "verification_uri": self.url, "interval": 0}
        if place.path == "/authorization":
            self._challenge = form["code_challenge"]
            return 302, f"{form['redirect_uri']}?{urlencode({'code': 'c', 'state': form['state']})}"
        return self._token(form)

    def _token(self, form):
        if form["grant_type"] == "refresh_token":
            granted = form["refresh_token"] in self.refresh
            self.refresh.discard(form["refresh_token"])
        elif form["grant_type"] == "authorization_code":
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            granted = base64.urlsafe_b64encode(digest).decode().rstrip("=") == self._challenge
        else:
            self._polls += 1
            if not (granted := self._polls > 1):
                return 400, {"error": "authorization_pending"}
        if not granted:
            return 400, {"error": "invalid_grant"}
        access, refresh = secrets.token_hex(200), secrets.token_hex(20)
        self.access.add(access)
        self.refresh.add(refresh)
        self.issued += [access, refresh]
        return 200, {"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": self.life}


class Submission(Exchange):
    """A relay that takes mail only after a login by XOAUTH2."""

    def __init__(self, issuer):
        super().__init__(auth_required=True, auth_require_tls=False, authenticator=lambda *_: AuthResult(success=False))
        self._issuer = issuer

    async def auth_XOAUTH2(self, server, arguments):
        offered = await server.challenge_auth("")
        good = {f"user={self._issuer.user}\1auth=Bearer {token}\1\1".encode() for token in self._issuer.access}
        if offered not in good:
            await server.challenge_auth('{"status": "401"}')
        return AuthResult(success=offered in good, handled=False)
