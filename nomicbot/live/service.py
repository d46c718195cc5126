"""The live bot, assembled."""

import logging
import stat
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from nomicbot.errors import NomicError
from nomicbot.live.clerk import Clerk
from nomicbot.live.hosted import members
from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.inbound.listener import Listener
from nomicbot.live.inbound.poller import Poller
from nomicbot.live.inbound.reception import Reception
from nomicbot.live.office import Office
from nomicbot.live.ops.health import Health, StorageFault, explain
from nomicbot.live.ops.monitor import Monitor
from nomicbot.live.ops.readiness import obstacles
from nomicbot.live.ops.timekeeper import Timekeeper
from nomicbot.live.outbound.courier import Courier
from nomicbot.live.outbound.relay import Relay, SmtpRelay
from nomicbot.live.proof.keys import Dns, system_dns
from nomicbot.live.worker import Worker
from nomicbot.reports.writer import Writer
from nomicbot.settings import Settings, server
from nomicbot.times import MINUTE

log = logging.getLogger(__name__)

_STOP_WITHIN = 5.0
_HUNG_AFTER = 10 * MINUTE


def wall_clock() -> int:
    return int(time.time())


class Service:
    """A context manager that plays a game on threads of its own.

    Without `smtp` or a `relay`, mail stays in the outbox. Whoever moves an injected `clock` then calls `settle`.
    `clerk.do(job)` runs a job on the game, as one transaction.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        *,
        clock: Callable[[], int] = wall_clock,
        dns: Dns = system_dns,
        relay: Relay | None = None,
    ) -> None:
        self._folder = folder
        self._settings = settings
        self._clock = clock
        self._dns = dns
        self._relay = relay
        self._health = Health(clock)
        self._workers: list[Worker] = []
        self._poller: Poller | None = None
        self._listener: Listener | None = None
        self.clerk = Clerk(folder, settings, clock, self._health, sends=bool(relay or settings.smtp))

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def port(self) -> int:
        """The listener's, which the system chooses if the setting says 0."""
        return self._listener.port if self._listener else 0

    def is_healthy(self) -> bool:
        """Nothing is failing, and nothing has hung."""
        heard = [self._timekeeper.tidied, *([self._poller.read_through] if self._poller else [])]
        return self._health.is_well and self._clock() - min(heard) < _HUNG_AFTER

    def start(self) -> None:
        try:
            self.clerk.open()
            self.clerk.do(self._begin)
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
        if self._listener:
            self._listener.stop()
            self._listener = None
        for worker in self._workers:
            worker.stop()
        deadline = time.monotonic() + _STOP_WITHIN
        for worker in self._workers:
            worker.join(max(0.1, deadline - time.monotonic()))
        self.clerk.close()

    def settle(self, timeout: float = 60) -> None:
        """Wait until the mail that has arrived is read, the duties that are due are done, and the answers sent."""
        for worker in self._workers:
            if not worker.settle(timeout):
                raise TimeoutError(f"The part {worker.part} is still busy.")

    def deliver(self, delivery: Delivery) -> bool:
        """It returns once the message is committed, or False if a limit refuses it."""
        return self._reception.take([delivery], then=self._timekeeper.attend)[0]

    def _begin(self, office: Office) -> None:
        settings, facts = self._settings, office.facts
        for obstacle in obstacles(office.site, seeded=office.speaker.seeded):
            raise NomicError(obstacle)
        if stat.S_IMODE(self._folder.stat().st_mode) & 0o077:
            _make_private(self._folder)
        if facts.get("mail since") is None:
            # What lay in the mailbox before the game, or has been replayed, neither acts nor is answered.
            start = office.store.kernel.state.get("game", "", "start")
            facts.set("mail since", facts.get("clock") or min(start, facts.get("founded")))
        office.speaker.mark_live()
        office.speaker.upgrade(office.clock())
        if settings.hosts_list:
            members.invite(office)
        office.warm_up()

    def _assemble(self) -> None:
        """In the order in which a message passes through them."""
        settings, clerk, health, clock = self._settings, self.clerk, self._health, self._clock
        self._reception = Reception(clerk, health, self._dns)
        if settings.imap:
            self._poller = Poller(server(settings.imap, settings.imap_password), clerk, self._reception, health, clock)
            self._workers.append(self._poller)
        self._timekeeper = Timekeeper(clerk, self._poller, health, clock)
        self._workers += [self._reception, self._timekeeper]
        if self._poller:
            self._poller.on_read = self._timekeeper.wake
        if settings.smtp and not self._relay:
            self._relay = SmtpRelay(server(settings.smtp, settings.smtp_password), clerk.site.speaker)
        if self._relay:
            courier = Courier(self._relay, clerk, health, clock, Writer(self._folder))
            clerk.on_mail = health.on_trouble = courier.wake
            self._workers.append(courier)
        if settings.monitor:
            self._workers.append(Monitor(settings.monitor, health, self.is_healthy))
        if settings.listen:
            listener = Listener(server(settings.listen), clerk.site, clock, self.deliver)
            listener.start()
            self._listener = listener


def _make_private(folder: Path) -> None:
    try:
        folder.chmod(0o700)
    except PermissionError:
        log.warning("Others can read %s, which holds private votes, and only its owner can mend that.", folder)
