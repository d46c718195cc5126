"""The playground's pages, beside the game's site. Every action is a form.

A page's path says whom the visitor plays, as in /as/bob/playground. Links are relative, so each tab keeps its player.
"""

import secrets
import smtplib
import threading
from collections.abc import Awaitable, Callable, Mapping
from urllib.parse import parse_qsl, urlencode

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from nomicbot.engine import roster
from nomicbot.playground import guide, turns, workbench
from nomicbot.playground.clock import next_stop
from nomicbot.playground.game import CAST, GUEST, HOST, LIST, SPEAKER, Playground
from nomicbot.playground.inboxes import Received
from nomicbot.playground.opening import proposal
from nomicbot.playground.origin import OwnOriginOnly
from nomicbot.reports import paging
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from nomicbot.web import app as web
from nomicbot.web.links import slug
from nomicbot.web.pages import Data
from nomicbot.web.site import Site

PATH = "/playground"
_POLICY = f"{web.POLICY}; script-src 'self'; connect-src 'self'"
_LONGEST_FORM = 1 << 20
_FOLDER_PAGE = 30

Form = Mapping[str, str]


def _key(address: str) -> str:
    """What stands for an address in a path."""
    return slug(address.removesuffix("@example.org"))


def _go(**query: object) -> Response:
    """The fragment brings the answer onto the screen, and gives it the focus."""
    return RedirectResponse(f"playground?{urlencode(query)}#pane", 303)


class Visit:
    def __init__(self, game: Playground) -> None:
        self._game = game
        self._unread_after = len(game.inboxes.received)
        self._read: set[tuple[str, int]] = set()
        self._acting = threading.Lock()
        self._answers: dict[tuple[str, ...], int] = {}
        """The mail that answered each form, so that the browser's Back button cannot repeat a move."""
        self.reader = web.Reader(
            lambda: Store.open(game.folder, None), lambda store: Site(store, live=True, playground=True)
        )

    def _addresses(self) -> list[str]:
        return list(dict.fromkeys([*CAST, *self._game.inboxes.addresses()]))

    def _player(self, request: Request) -> str:
        wanted = request.path_params.get("player", _key(GUEST))
        if (address := next((known for known in self._addresses() if _key(known) == wanted), None)) is None:
            raise HTTPException(404, "Nobody of that name has written to this game.")
        return address

    def page(self, request: Request) -> Response:
        query = request.query_params
        if {"to", "reply"} & query.keys() and "draft" not in query:
            # The draft's name is part of its address, so going back to it finds the same draft.
            return _go(**query, draft=secrets.token_hex(4))
        return self._mailbox(self._player(request), query)

    def asset(self, request: Request) -> Response:
        with self.reader.site() as site:
            return web.respond(site.unmasked(f"playground/{request.url.path.rpartition('/')[2]}", "", lambda view: {}))

    def count(self, request: Request) -> Response:
        return PlainTextResponse(str(len(self._game.inboxes.received)), headers={"Cache-Control": "no-store"})

    def posted(self, act: Callable[[str, Form], Response]) -> Callable[[Request], Awaitable[Response]]:
        def in_turn(address: str, form: Form) -> Response:
            with self._acting:
                return act(address, form)

        async def endpoint(request: Request) -> Response:
            if not (length := request.headers.get("content-length", "")).isdecimal() or int(length) > _LONGEST_FORM:
                return PlainTextResponse("That is too long. Go back, and shorten it.\n", 413)
            form = dict(parse_qsl((await request.body()).decode(errors="replace")))
            return await run_in_threadpool(in_turn, self._player(request), form)

        return endpoint

    def act(self, address: str, form: Form) -> Response:
        return self._wait(address, form["until"]) if "until" in form else self._send(address, form)

    def workbench(self, request: Request) -> Response:
        return self.work(self._player(request), request.query_params)

    def work(self, address: str, form: Form) -> Response:
        def at(view: View) -> workbench.Workbench:
            return workbench.work(view.store, form, roster.at(view.store.kernel.state, address), address, view.now)

        return self._show("workbench.html", address, {"bench": self._game.look(at)})

    def _wait(self, address: str, until: str) -> Response:
        """The clock goes to the deadline that its button named, or nowhere."""
        game, before = self._game, len(self._game.inboxes.received)
        if (stop := game.look(next_stop)) and str(stop.time) == until:
            game.pass_deadline(stop.time)
        fresh = [it for it in game.inboxes.of(address) if it.number > before]
        wanted = [it for it in fresh if it.public] or fresh
        return _go(mail=wanted[-1].number) if wanted else _go(quiet=1)

    def _send(self, address: str, form: Form) -> Response:
        game, before = self._game, len(self._game.inboxes.received)
        to, subject, body = (form.get(name, "") for name in ("to", "subject", "body"))
        if to not in (LIST, SPEAKER) or not body.strip():
            return self._mailbox(address, {"to": LIST, **form}, 400)
        sending = address, form.get("draft") or secrets.token_hex(), to, subject, body
        if sending in self._answers:
            return _go(mail=self._answers[sending], again=1)
        answered = found.letter if (found := self._find(address, form.get("reply"))) else None
        try:
            sent = game.send(address, to, subject, body, answered)
        except smtplib.SMTPException as error:
            return self._mailbox(address, form, 502, refusal=str(error))
        answers = [it for it in game.inboxes.of(address) if it.number > before and not it.public]
        shown = next((it for it in reversed(answers) if it.letter.in_reply_to == sent.letter.message_id), sent)
        self._answers[sending] = shown.number
        return _go(mail=shown.number)

    def _find(self, address: str, number: str | None) -> Received | None:
        own = [*self._game.inboxes.of(address), *self._game.inboxes.sent_by(address)]
        return next((found for found in own if str(found.number) == number), None)

    def _mailbox(self, address: str, query: Form, status: int = 200, refusal: str = "") -> Response:
        inboxes, writing = self._game.inboxes, bool({"to", "reply"} & query.keys())
        shown = self._find(address, query.get("reply") or query.get("mail"))
        if not (shown or writing or {"quiet", "folder"} & query.keys()):
            shown = next((found for found in inboxes.of(address) if found.mail.sender is None), None)
        if shown:
            self._read.add((address, shown.number))
        sent = query.get("folder") == "sent" or bool(shown and shown.sent_by)
        folder = inboxes.sent_by(address) if sent else inboxes.of(address)
        number = folder.index(shown) // _FOLDER_PAGE + 1 if shown in folder else 1
        number = int(asked) if (asked := query.get("page", "")[:6]).isdecimal() and int(asked) else number
        unread = {it.number for it in folder if it.number > self._unread_after and not sent}
        data = {
            "folder": "sent" if sent else "inbox",
            "page": paging.sliced(number, folder, lambda found: found, _FOLDER_PAGE),
            "unread": {it for it in unread if (address, it) not in self._read},
            "shown": shown,
            "draft": dict(query) if writing else None,
            "refusal": refusal,
            "again": "again" in query,
            "quiet": "quiet" in query,
        }
        return self._show("page.html", address, data, status)

    def _show(self, template: str, address: str, more: Data, status: int = 200) -> Response:
        game = self._game

        def data(view: View) -> Data:
            names = {known: roster.at(view.store.kernel.state, known) for known in self._addresses()}
            return more | {
                "people": {_key(known): name or CAST.get(known, known) for known, name in names.items()},
                "you": _key(address),
                "address": address,
                "player": view.player(names[address]),
                "guide": turns if game.has_turns else guide,
                "has_turns": game.has_turns,
                "progress": (turns.progress if game.has_turns else guide.progress)(view, names[address]),
                "submission": proposal,
                "now": game.now(),
                "stop": stop,
                "smtp": f"{HOST}:{game.service.port}",
                "count": count,
            }

        count, stop = len(game.inboxes.received), game.look(next_stop)
        with self.reader.site() as site:
            response = web.respond(site.unmasked(f"playground/{template}", "playground", data), _POLICY)
        response.status_code = status
        return response


def application(visit: Visit, game: Playground) -> Starlette:
    routes: list[BaseRoute] = [
        Route(PATH, visit.page),
        Route(PATH, visit.posted(visit.act), methods=["POST"]),
        Route("/workbench", visit.workbench),
        Route("/workbench", visit.posted(visit.work), methods=["POST"]),
        Route(f"{PATH}/count", visit.count),
        *(Route(f"{PATH}/{name}", visit.asset) for name in ("script.js", "style.css")),
        Mount("", web.application(visit.reader, game.service.is_healthy)),
    ]
    return Starlette(routes=[Mount("/as/{player}", routes=routes), *routes], middleware=[Middleware(OwnOriginOnly)])
