"""Checks a game's mail set-up. The template live/doctor puts each finding into words."""

import math
import secrets
import socket
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, Literal, NamedTuple

from nomicbot.drafting.model import Model
from nomicbot.engine import roster
from nomicbot.errors import NomicError
from nomicbot.live.admin_mail import Rank
from nomicbot.live.health import explain
from nomicbot.live.inbound.certificate import Certificate
from nomicbot.live.inbound.mailbox import FAULTS, Mailbox
from nomicbot.live.oauth.tokens import Tokens, account
from nomicbot.live.ops.checkpoints import Folder
from nomicbot.live.ops.probe import Echo, probe
from nomicbot.live.ops.readiness import obstacles
from nomicbot.live.outbound.budget import CEILINGS
from nomicbot.live.outbound.relay import SmtpRelay
from nomicbot.live.proof import route
from nomicbot.live.proof.keys import Dns
from nomicbot.live.site import Site, site_of
from nomicbot.reports.writer import Writer
from nomicbot.settings import Settings, server
from nomicbot.speaker import Speaker
from nomicbot.store.database import encoding_fault
from nomicbot.store.game import Store
from nomicbot.times import DAY, MINUTE

_NOTICES_PER_CYCLE = 3
_MESSAGES_PER_PLAYER = 3
_FEWEST_PLAYERS = 5

Level = Literal["ok", "note", "fault"]


class Finding(NamedTuple):
    level: Level
    text: str


class Doctor:
    def __init__(self, store: Store, settings: Settings, dns: Dns) -> None:
        self._store = store
        self._settings = settings
        self._dns = dns
        self._site: Site = site_of(store, settings)
        self._writer = Writer(store.folder)
        self._mailbox: Mailbox | None = None
        self._relay: SmtpRelay | None = None

    def examine(self, wait: int) -> Iterator[Finding]:
        """The probe is given `wait` seconds to come back, and with none it is not sent."""
        settings = self._settings
        for obstacle in obstacles(self._site, self._store.folder, seeded=bool(self._store.facts.get("seeded"))):
            yield self._finding("fault", "obstacle", obstacle=obstacle)
        if stat.S_IMODE(self._store.folder.stat().st_mode) & 0o077:
            yield self._finding("note", "folder", folder=self._store.folder)
        if not settings.operator:
            yield self._finding("note", "operator")
        yield from self._check_the_machine()
        if settings.drafter:
            yield self._try_the_model()
        with ExitStack() as stack:
            yield from self._log_in(stack)
            echo = None
            if wait and self._relay and (self._mailbox or (settings.listen and not settings.imap)):
                finding, echo = self._probe(self._relay, wait)
                yield finding
        is_spared = settings.personal_addresses if settings.hosts_list else bool(echo and echo.vouched)
        yield self._finding(
            "ok" if is_spared and echo and settings.senders == "verified" else "note", "confirming", echo=echo
        )
        yield self._budget()

    def _finding(self, level: Level, topic: str, **data: Any) -> Finding:
        return Finding(level, self._writer.render("live/doctor", topic=topic, level=level, site=self._site, **data))

    def _try_the_model(self) -> Finding:
        try:
            Model(self._settings).ask([{"role": "user", "content": "Answer with the one word: ready"}])
        except NomicError as fault:
            return self._finding("fault", "drafter", cause=str(fault))
        return self._finding("ok", "drafter")

    def _check_the_machine(self) -> Iterator[Finding]:
        settings, store = self._settings, self._store
        if fault := encoding_fault(store.connection):
            yield self._finding("fault", "obstacle", obstacle=fault)
        if settings.listen and settings.listen_certificate:
            try:
                Certificate(store.folder, settings)
            except NomicError as error:
                yield self._finding("fault", "obstacle", obstacle=str(error))
        if not Speaker.is_at_work(store.folder):
            yield from self._try_the_ports()

    def _try_the_ports(self) -> Iterator[Finding]:
        """Each is kept while the next is tried, since the two may be the same."""
        settings = self._settings
        with ExitStack() as stack:
            for setting, url in (("listen", settings.listen), ("web", settings.web and f"http://{settings.web}")):
                if not url:
                    continue
                place = server(url)
                family = socket.AF_INET6 if ":" in place.host else socket.AF_INET
                try:
                    stack.enter_context(socket.create_server((place.host, place.port), family=family))
                except OSError as error:
                    cause = explain(error).partition(" (while")[0]
                    yield self._finding("fault", "port", setting=setting, server=place, cause=cause)

    def _log_in(self, stack: ExitStack) -> Iterator[Finding]:
        settings = self._settings
        tokens = Tokens(self._store.folder, settings) if settings.oauth else None
        if settings.imap:
            imap = account("imap", settings, tokens)
            try:
                mailbox = Mailbox(imap)
                stack.callback(mailbox.close)
                folders = mailbox.folders()
                mailbox.waiting({}, self._store.now + 400 * DAY)
            except FAULTS as error:
                yield self._finding("fault", "login", setting="imap", server=imap, cause=explain(error))
            else:
                self._mailbox = mailbox
                yield self._finding("ok", "imap", server=imap, folders=folders)
                yield from self._try_the_folder(mailbox)
        if settings.smtp:
            smtp = account("smtp", settings, tokens)
            relay = SmtpRelay(smtp, self._site.speaker)
            stack.callback(relay.close)
            try:
                relay.connect()
            except OSError as error:
                yield self._finding("fault", "login", setting="smtp", server=smtp, cause=explain(error))
            else:
                self._relay = relay
                yield self._finding("ok", "smtp", server=smtp)

    def _try_the_folder(self, mailbox: Mailbox) -> Iterator[Finding]:
        folder, now = Folder(self._store), int(time.time())
        try:
            stamps = folder.servers_time(mailbox, now)
        except FAULTS as error:
            yield self._finding("note", "checkpoints", folder=folder.name, cause=explain(error))
            return
        for stamp in stamps:
            if abs(stamp - now) > max(self._settings.date_tolerance, MINUTE):
                yield self._finding("note", "clock", here=now, there=stamp)

    def _probe(self, relay: SmtpRelay, wait: int) -> tuple[Finding, Echo | None]:
        text = self._writer.render("live/probe", tag=secrets.token_hex(3), site=self._site)
        try:
            echo = probe(self._site, self._store, text, relay, self._mailbox, self._dns, wait)
        except FAULTS as error:
            return self._finding("fault", "probe failed", cause=explain(error)), None
        if not echo:
            # Gmail hides a sender's own posts from em.
            hidden = "gmail.com" in server(self._settings.imap or "imap://none").host
            return self._finding("note" if hidden else "fault", "probe lost", wait=wait, hidden=hidden), None
        if echo.held:
            return self._finding("fault", "probe held"), None
        return self._finding(
            "ok" if echo.public else "fault", "route", echo=echo, signer=route.signer(self._site)
        ), echo

    def _budget(self) -> Finding:
        settings, state = self._settings, self._store.kernel.state
        people = max(len(roster.players(state)), len(settings.members), _FEWEST_PLAYERS)
        posts = _NOTICES_PER_CYCLE + (people * _MESSAGES_PER_PLAYER if settings.hosts_list else 0)
        per_cycle = posts * (people if settings.hosts_list else 1) + people * (_MESSAGES_PER_PLAYER + 1)
        needed = math.ceil(per_cycle * DAY / self._site.cycle)
        fits = needed <= settings.sending_budget * CEILINGS[Rank.POST].alone
        data = {"people": people, "each": _MESSAGES_PER_PLAYER, "needed": needed}
        return self._finding("ok" if fits else "note", "budget", **data)
