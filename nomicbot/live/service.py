"""The live bot, assembled: it opens a game and starts the threads that play it."""

import logging
import stat
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self

from nomicbot.drafting.model import Model
from nomicbot.engine import roster
from nomicbot.errors import NomicError
from nomicbot.letter import Letter, Line
from nomicbot.live.clock import Clock, ClockFault
from nomicbot.live.drafter import Drafter
from nomicbot.live.game_thread import Access, GameThread
from nomicbot.live.health import Health, StorageFault, explain
from nomicbot.live.inbound.certificate import Certificate
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.listener import Listener
from nomicbot.live.inbound.mailbox import FAULTS, Mailbox
from nomicbot.live.inbound.poller import Poller, Unfetched
from nomicbot.live.oauth.renewal import Renewal
from nomicbot.live.oauth.tokens import Tokens, account
from nomicbot.live.ops.checkpoints import Folder, Saver, catch_up
from nomicbot.live.ops.monitor import Monitor
from nomicbot.live.ops.readiness import obstacles
from nomicbot.live.ops.timekeeper import Timekeeper
from nomicbot.live.outages import AT_WORK
from nomicbot.live.outbound.personalising import PersonalRelay
from nomicbot.live.outbound.relay import Relay, SmtpRelay
from nomicbot.live.outbound.sender import Sender
from nomicbot.live.pipeline import Pipeline, Shared
from nomicbot.live.proof.keys import Dns, system_dns
from nomicbot.live.receiver import Receiver
from nomicbot.live.site import Site, site_of
from nomicbot.live.worker import Worker
from nomicbot.reports.writer import Writer
from nomicbot.settings import Settings, server
from nomicbot.speaker import Speaker
from nomicbot.store.checkpoints import BACKUP_OF, serial
from nomicbot.store.running import lock_database
from nomicbot.times import MINUTE

log = logging.getLogger(__name__)

_STOP_WITHIN = 5.0
_HUNG_AFTER = 10 * MINUTE
_SAMPLE = ("I register.", "I submit the following proposal:", "{", 'Amend Rule 1 by replacing "a" with "b".', "}")


def wall_clock() -> int:
    return int(time.time())


class Service:
    """A context manager that plays a game on threads of its own.

    Without `smtp` or a `relay`, mail stays in the outbox. Whoever moves an injected `clock` then calls `settle`.
    `game.do(job)` runs a job on the game, as one transaction.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        *,
        clock: Callable[[], int] = wall_clock,
        dns: Dns = system_dns,
        relay: Relay | None = None,
        as_it_stands: bool = False,
        trust_clock: bool = False,
    ) -> None:
        self._folder = folder
        self._settings = settings
        self._clock = Clock(clock)
        self._as_it_stands = as_it_stands
        self._trust_clock = trust_clock
        self._tokens = Tokens(folder, settings) if settings.oauth else None
        self._saver: Saver | None = None
        self._has_stopped = False
        self._dns = dns
        self._relay = relay
        self._health = Health(self._clock)
        self._workers: list[Worker] = []
        self._poller: Poller | None = None
        self._listener: Listener | None = None
        self.game = GameThread(self._open, self._health)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def site(self) -> Site:
        return self._shared.site

    @property
    def next_due(self) -> int | None:
        """When a deadline next passes, or a duty falls due."""
        return self._shared.next_due

    @property
    def port(self) -> int:
        """The listener's, which the system chooses if the setting says 0."""
        return self._listener.port if self._listener else 0

    def is_healthy(self) -> bool:
        """Nothing is failing, and nothing has hung."""
        heard = [self._timekeeper.tidied, *([self._poller.read_through] if self._poller else [])]
        return self._health.is_well and not self._shared.relay_is_failing and self._clock() - min(heard) < _HUNG_AFTER

    def start(self) -> None:
        try:
            self._catch_up()
            self.game.open()
            self.game.do(self._begin)
            self._assemble()
        except StorageFault as fault:
            self.stop()
            raise NomicError(f"The game in {self._folder} cannot be written: {explain(fault)}.") from None
        except BaseException:
            self.stop()
            raise
        for worker in self._workers:
            worker.start()

    def stop(self) -> None:
        if self._has_stopped:
            return
        self._has_stopped = True
        if self._listener:
            self._listener.stop()
            self._listener = None
        for worker in self._workers:
            worker.stop()
        deadline = time.monotonic() + _STOP_WITHIN
        for worker in self._workers:
            worker.join(max(0.1, deadline - time.monotonic()))
        self._save_last()
        self.game.close()

    def settle(self, timeout: float = 60) -> None:
        """Wait until the mail that has arrived is read, the duties that are due are done, and the answers sent."""
        for worker in self._workers:
            if not worker.settle(timeout):
                raise TimeoutError(f"The part {worker.part} is still busy.")

    def deliver(self, delivery: Delivery) -> bool:
        """It returns once the message is committed, or False if a limit refuses it."""
        try:
            self._clock.require()
            if self._shared.deferred:
                # The outage is made up for first, since it bears on whether this message is recent.
                self.game.do(lambda pipeline: None)
            return self._receiver.take([delivery], then=lambda pipeline: self._timekeeper.attend(pipeline.duties))[0]
        except (StorageFault, ClockFault):
            self._shared.deferred = True
            raise

    def unsubscribe(self, token: str) -> bool | None:
        """For the link in a hosted list's posts. False if it is nobody's, and None if the game cannot be written."""
        with suppress(StorageFault):
            return self.game.do(lambda pipeline: pipeline.subscriptions.leave(token, self._shared.secrets))
        return None

    def _catch_up(self) -> None:
        """Before anything is written, since this may be a restored backup."""
        with self._open_speaker() as speaker, ExitStack() as stack:
            store = speaker.store
            for obstacle in obstacles(site_of(store, self._settings), self._folder, seeded=speaker.seeded):
                raise NomicError(obstacle)
            try:
                mailbox = Mailbox(account("imap", self._settings, self._tokens)) if self._settings.imap else None
                if mailbox:
                    stack.callback(mailbox.close)
                with speaker.transaction():
                    catch_up(store, mailbox, as_it_stands=self._as_it_stands)
            except FAULTS as error:
                if self._as_it_stands or store.facts.get(BACKUP_OF):
                    raise NomicError(
                        f"A restored game needs its mailbox, which cannot be read: {explain(error)}."
                    ) from None
            self._opened_at = serial(store)
            if not self._trust_clock:
                self._clock.resume_from(store.facts.get(AT_WORK, self._clock()))

    def _save_last(self) -> None:
        if (saver := self._saver) and saver.is_behind and self._health.is_well:
            with (
                suppress(*FAULTS, StorageFault),
                closing(Mailbox(account("imap", self._settings, self._tokens))) as mailbox,
            ):
                saver.save(mailbox)

    def _open_speaker(self) -> Speaker:
        with ExitStack() as stack:
            speaker = stack.enter_context(Speaker.open(self._folder, self._settings))
            if not lock_database(speaker.store.connection):
                raise NomicError(f"The game in the database of {self._folder} is already being run.")
            stack.pop_all()
        return speaker

    def _open(self) -> Pipeline:
        speaker = self._open_speaker()
        try:
            if not hasattr(self, "_shared"):
                sends = bool(self._relay or self._settings.smtp)
                self._shared = Shared(site_of(speaker.store, self._settings), self._clock, sends)
            return Pipeline(speaker, self._shared)
        except BaseException:
            speaker.close()
            raise

    def _begin(self, pipeline: Pipeline) -> None:
        speaker, facts = pipeline.speaker, pipeline.store.facts
        if stat.S_IMODE(self._folder.stat().st_mode) & 0o077:
            _make_private(self._folder)
        if facts.get("mail since") is None:
            # What lay in the mailbox before the game, or has been replayed, neither acts nor is answered.
            start = pipeline.store.kernel.state.get("game", "", "start")
            facts.set("mail since", facts.get("clock") or min(start, facts.get("founded")))
        speaker.mark_live()
        pipeline.duties.before_deadlines()
        speaker.upgrade(self._clock())
        if self._settings.hosts_list:
            pipeline.subscriptions.invite()
        _warm_up(speaker, self._clock())

    def _assemble(self) -> None:
        """In the order in which a message passes through them."""
        settings, site, game, health, clock = self._settings, self.site, self.game, self._health, self._clock
        self._receiver = Receiver(game, site, self._dns, health, clock)
        if tokens := self._tokens:
            self._workers.append(Renewal(tokens, health))
        if settings.imap:
            imap, facts = account("imap", settings, tokens), Access(game, lambda it: it.store.facts)
            self._poller = Poller(imap, site, facts, self._take_from_mailbox, health, clock)
            self._workers.append(self._poller)
            self._keep_checkpoints(self._poller)
        duties = Access(game, lambda it: it.duties)
        self._timekeeper = Timekeeper(duties, lambda: self.next_due, self._poller, health, clock)
        self._workers += [self._receiver, self._timekeeper]
        if self._poller:
            self._poller.on_read = self._timekeeper.wake
        if settings.drafter:
            drafter = Drafter(Model(settings), Access(game, lambda it: it.speaker), Writer(self._folder), health, clock)
            self._shared.on_draft = drafter.wake
            self._workers.append(drafter)
        if settings.smtp and not self._relay:
            self._relay = SmtpRelay(account("smtp", settings, tokens), site.speaker)
        if self._relay:
            relay = PersonalRelay(self._relay, site, lambda: self._shared.secrets)
            sender = Sender(relay, Access(game, lambda it: it.queue), site, Writer(self._folder), health, clock)
            self._shared.on_mail = health.on_trouble = sender.wake
            self._workers.append(sender)
        if settings.monitor:
            self._workers.append(Monitor(settings.monitor, health, self.is_healthy))
        if settings.listen:
            certificate = Certificate(self._folder, settings) if settings.listen_certificate else None
            listener = Listener(server(settings.listen), site, clock, self.deliver, certificate)
            listener.start()
            self._listener = listener

    def _keep_checkpoints(self, poller: Poller) -> None:
        folder = self.game.do(lambda it: Folder(it.store))
        checkpoints = Access(self.game, lambda it: it.checkpoints)
        self._saver = saver = Saver(folder, checkpoints, self._opened_at, self._health, self._clock)
        poller.before_reading, poller.after_reading = saver.check, saver.save_when_due

        def on_change() -> None:
            was_behind, saver.is_behind = saver.is_behind, True
            if not was_behind:
                poller.wake()

        self._shared.on_change = on_change

    def _take_from_mailbox(self, deliveries: list[Delivery], facts: dict[str, object], failed: list[Unfetched]) -> None:
        def remember(pipeline: Pipeline) -> None:
            for name, value in facts.items():
                pipeline.store.facts.set(name, value)
            for unfetched in failed:
                pipeline.report(unfetched)

        self._receiver.take(deliveries, then=remember)


def _warm_up(speaker: Speaker, now: int) -> None:
    """Compile the grammars and templates now, so that the first receipt is as quick as any other."""
    speaker.recall()
    state = speaker.store.kernel.state
    author = roster.address(state, next(iter(roster.players(state)), "")) or "somebody@example.org"
    speaker.acts(Letter(message_id="", author=author, lines=[Line("own", line) for line in _SAMPLE]), True)
    speaker.mailer.receipt(now, 0, [], preview=True, subject="")


def _make_private(folder: Path) -> None:
    try:
        folder.chmod(0o700)
    except PermissionError:
        log.warning("Others can read %s, which holds private votes, and only its owner can mend that.", folder)
