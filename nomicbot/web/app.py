"""The site over HTTP."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from nomicbot.store.game import Store
from nomicbot.web.site import Document, Site

POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


class Reader:
    """Lends out the game as last committed, to one page at a time."""

    def __init__(self, open_store: Callable[[], Store], dress: Callable[[Store], Site]) -> None:
        self._open = open_store
        self._dress = dress
        self._lock = threading.Lock()
        self._opened: tuple[Store, Site] | None = None

    @contextmanager
    def site(self) -> Iterator[Site]:
        with self._lock:
            if self._opened is None:
                store = self._open()
                self._opened = store, self._dress(store)
            store, site = self._opened
            try:
                yield site
            finally:
                # A reader that stayed in its transaction would keep the database's log growing.
                store.refresh()

    def close(self) -> None:
        with self._lock:
            if self._opened:
                self._opened[0].close()


def respond(document: Document, policy: str = POLICY) -> Response:
    caching = "max-age=600" if document.media_type in ("text/css", "image/svg+xml") else "no-cache"
    headers = _HEADERS | {"Content-Security-Policy": policy, "Cache-Control": caching}
    return Response(document.content, 200 if document.found else 404, headers, document.media_type)


Unsubscribe = Callable[[str], bool | None]
"""Takes the member with that token off the hosted list. False if there is none, and None if it cannot be done now."""


def application(reader: Reader, healthy: Callable[[], bool], unsubscribe: Unsubscribe | None = None) -> Starlette:
    def health(request: Request) -> Response:
        text, status = ("ok\n", 200) if healthy() else ("unwell: see the log\n", 503)
        return PlainTextResponse(text, status, {"Cache-Control": "no-store"})

    def page(request: Request) -> Response:
        with reader.site() as site:
            return respond(site.page(request.path_params["path"] or "index.html", request.query_params))

    def leave(request: Request) -> Response:
        """RFC 8058. A GET only shows the button, since virus scanners follow every link."""
        left = None
        if (
            request.method == "POST"
            and (left := unsubscribe and unsubscribe(request.path_params["token"][:99])) is None
        ):
            return Response(status_code=503)
        with reader.site() as site:
            document = site.answer("unsubscribe.html", "unsubscribe/index.html", left=left)
            return respond(document._replace(found=left is not False))

    routes = [Route("/healthz", health), Route("/{path:path}", page)]
    if unsubscribe:
        routes.insert(0, Route("/unsubscribe/{token}", leave, methods=["GET", "POST"]))
    return Starlette(routes=routes, middleware=[Middleware(GZipMiddleware, compresslevel=5)])


def server_for(app: ASGIApp) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
    )
