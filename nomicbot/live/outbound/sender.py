"""The thread that sends mail. A message is sent after its commit, and a retry bears the same Message-ID."""

from collections.abc import Callable
from email.utils import make_msgid

from nomicbot.live.game_thread import Access
from nomicbot.live.health import Health
from nomicbot.live.outbound.queue import Outgoing, Queue, Report
from nomicbot.live.outbound.relay import Refusal, Relay
from nomicbot.live.site import Site, domain_of
from nomicbot.live.worker import Worker
from nomicbot.mail.compose import compose
from nomicbot.reports.writer import Writer
from nomicbot.speaker.archive import as_bytes

_LONGEST_REST = 30


def unrecorded_mail(
    site: Site, to: str, text: str, now: int, headers: dict[str, str] | None = None
) -> tuple[str, bytes]:
    """The Message-ID and bytes of mail that does not pass through the outbox. Its first line is its subject."""
    subject, _, body = text.partition("\n")
    message_id = make_msgid(domain=domain_of(site.speaker))
    return message_id, compose(
        sender=site.speaker,
        to=to,
        subject=subject,
        body=body.strip("\n"),
        date=now,
        message_id=message_id,
        headers=headers or {},
    )


class Sender(Worker):
    part = "smtp"

    def __init__(
        self, relay: Relay, queue: Access[Queue], site: Site, writer: Writer, health: Health, clock: Callable[[], int]
    ) -> None:
        super().__init__(health)
        self._relay = relay
        self._queue = queue
        self._site = site
        self._clock = clock
        self._writer = writer
        self._unrecorded: list[Report] = []

    def work(self) -> float:
        self._tell_troubles()
        while batch := self._exchange():
            try:
                for outgoing in batch:
                    if not self.stopping:
                        self._unrecorded.append((outgoing, self._send(outgoing)))
            except OSError:
                self._exchange()
                self._queue.do(lambda queue: queue.outages.relay_failed())
                raise
        self._relay.close()
        retry = self._queue.do(Queue.next_retry, writes=False)
        return _LONGEST_REST if retry is None else max(0, min(retry - self._clock(), _LONGEST_REST))

    def hang_up(self) -> None:
        self._relay.close()

    def _exchange(self) -> list[Outgoing]:
        """Nothing more is sent until what has been sent is recorded."""

        def job(queue: Queue) -> list[Outgoing]:
            if self._unrecorded:
                queue.record(self._unrecorded)
            return [] if self.stopping else queue.next_batch()

        batch = self._queue.do(job, writes=bool(self._unrecorded))
        self._unrecorded = []
        return batch

    def _send(self, outgoing: Outgoing) -> dict[str, Refusal]:
        speaker = self._site.speaker
        raw = outgoing.raw or as_bytes(outgoing.posts[0], speaker, writer=self._writer)
        return self._relay.send(speaker, outgoing.recipients, raw)

    def _tell_troubles(self) -> None:
        """These go straight to the relay, since the database may be the trouble."""
        site = self._site
        for trouble in self.health.untold():
            if operator := site.settings.operator:
                text = self._writer.render("live/trouble", trouble=trouble, site=site)
                self._relay.send(site.speaker, [operator], unrecorded_mail(site, operator, text, self._clock())[1])
            self.health.told(trouble)
