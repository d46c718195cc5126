"""Anyone in the playground can write as any player, so no other site may reach it through the visitor's browser."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from nomicbot.playground.game import HOST


class OwnOriginOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # A stranger's name can be pointed at loopback. Any port will do, since it may have been forwarded.
        local = host.rsplit(":", 1)[0] in (HOST, "localhost")
        own = headers.get("origin", f"http://{host}") == f"http://{host}"
        followed = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        near = followed or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        refusal = PlainTextResponse("The playground takes requests only from its own pages.\n", 403)
        await (self._app if local and own and near else refusal)(scope, receive, send)
