"""The playground's page, beside the game's site. Every action is a form, and a script only watches for mail."""

import smtplib
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from nomicbot.engine import roster
from nomicbot.playground import guide
from nomicbot.playground.game import CAST, GUEST, HOST, LIST, SPEAKER, Playground
from nomicbot.playground.inboxes import Received
from nomicbot.playground.opening import proposal
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from nomicbot.web import app as web
from nomicbot.web.pages import Data
from nomicbot.web.site import Site

PATH = "/playground"
_POLICY = f"{web.POLICY}; script-src 'self'; connect-src 'self'"
_LONGEST_FORM = 1 << 20
_INBOX_LENGTH = 100


class OwnOriginOnly:
    """Anyone here can write as any player, so no other site may reach it through the visitor's browser."""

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


def _compose(to: str, subject: str, body: str) -> str:
    return f"{PATH}?{urlencode({'to': to, 'subject': subject, 'body': body})}#pane"


class Visit:
    """There is one visitor, so whom e plays is kept here, and the site's links need not carry it."""

    def __init__(self, game: Playground) -> None:
        self._game = game
        self._address = GUEST
        self._unread_after = len(game.inboxes.received)
        self._read: set[tuple[str, int]] = set()
        self.reader = web.Reader(
            lambda: Store.open(game.folder, None),
            lambda store: Site(store, live=True, compose=_compose, playground=PATH),
        )

    def page(self, request: Request) -> Response:
        return self._show(request.query_params)

    def asset(self, request: Request) -> Response:
        with self.reader.site() as site:
            return web.respond(site.unmasked(request.url.path.lstrip("/"), "", lambda view: {}))

    def count(self, request: Request) -> Response:
        return PlainTextResponse(str(len(self._game.inboxes.received)), headers={"Cache-Control": "no-store"})

    async def act(self, request: Request) -> Response:
        if not (length := request.headers.get("content-length", "")).isdecimal() or int(length) > _LONGEST_FORM:
            return PlainTextResponse("That is too long. Go back, and shorten it.\n", 413)
        form = dict(parse_qsl((await request.body()).decode(errors="replace")))
        return await run_in_threadpool(self._act, form)

    def _act(self, form: dict[str, str]) -> Response:
        game, before = self._game, len(self._game.inboxes.received)
        if form.get("player") in game.inboxes.addresses():
            self._address = form["player"]
        if "wait" in form:
            game.move_on()
        elif "to" in form:
            if form["to"] not in (LIST, SPEAKER) or not form.get("body", "").strip():
                return self._show(form, 400)
            answered = found.letter if (found := self._find(form.get("reply"))) else None
            try:
                game.send(self._address, form["to"], form.get("subject", ""), form["body"], answered)
            except smtplib.SMTPException as error:
                return self._show(form, 502, refusal=str(error))
        fresh = [it for it in game.inboxes.of(self._address) if it.number > before]
        # After writing, the visitor wants eir receipt, and after waiting, the Speaker's notice.
        wanted = [it for it in fresh if (it.public if "wait" in form else it.letter.in_reply_to and not it.public)]
        shown = (wanted or fresh)[-1] if fresh else None
        return RedirectResponse(f"{PATH}?mail={shown.number}" if shown else PATH, 303)

    def _find(self, number: str | None) -> Received | None:
        return next((found for found in self._game.inboxes.of(self._address) if str(found.number) == number), None)

    def _show(self, query: Mapping[str, str], status: int = 200, refusal: str = "") -> Response:
        game, address = self._game, self._address
        count, inbox = len(game.inboxes.received), game.inboxes.of(address)[:_INBOX_LENGTH]
        writing = bool({"to", "reply"} & query.keys())
        latest = next((found for found in inbox if found.mail.sender is None), None)
        shown = self._find(query.get("reply") or query.get("mail")) or (None if writing else latest)
        if shown:
            self._read.add((address, shown.number))
        unread = {
            it.number for it in inbox if it.number > self._unread_after and (address, it.number) not in self._read
        }

        def data(view: View) -> Data:
            names = {known: roster.at(view.store.kernel.state, known) for known in [*CAST, *game.inboxes.addresses()]}
            return {
                "people": {known: name or CAST.get(known, known) for known, name in names.items()},
                "address": address,
                "player": view.player(names[address]),
                "guide": guide,
                "progress": guide.progress(view, names[address]),
                "submission": proposal,
                "now": game.now(),
                "stopped": game.service.next_due is None,
                "smtp": f"{HOST}:{game.service.port}",
                "inbox": inbox,
                "unread": unread,
                "count": count,
                "shown": shown,
                "draft": dict(query) if writing else None,
                "refusal": refusal,
            }

        with self.reader.site() as site:
            response = web.respond(site.unmasked("playground/page.html", "playground", data), _POLICY)
        response.status_code = status
        return response


def application(visit: Visit, game: Playground) -> Starlette:
    routes = [
        Route(PATH, visit.page),
        Route(PATH, visit.act, methods=["POST"]),
        Route(f"{PATH}/count", visit.count),
        *(Route(f"{PATH}/{name}", visit.asset) for name in ("script.js", "style.css")),
        Mount("", web.application(visit.reader, game.service.is_healthy)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(OwnOriginOnly)])
