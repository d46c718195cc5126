"""An open game with the live bot's parts built around it, and the path of a message through them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from nomicbot.engine import calendar
from nomicbot.letter import person
from nomicbot.live.admin_mail import AdminMail, Rank
from nomicbot.live.clock import Clock
from nomicbot.live.hosted.bounces import Bounces
from nomicbot.live.hosted.forwarding import Forwarding
from nomicbot.live.hosted.subscriptions import Subscriptions
from nomicbot.live.inbound.limits import Limits
from nomicbot.live.inbound.poller import Unfetched
from nomicbot.live.ops.timekeeper import Duties
from nomicbot.live.outages import LAST_OUTAGE, Outages
from nomicbot.live.outbound.budget import Budget
from nomicbot.live.outbound.causes import Causes
from nomicbot.live.outbound.delays import Delays
from nomicbot.live.outbound.packing import Packing
from nomicbot.live.outbound.posting import Posting
from nomicbot.live.outbound.queue import Queue
from nomicbot.live.people import People
from nomicbot.live.proof.addresses import Addresses
from nomicbot.live.proof.admission import Admission, Admitted, proof_key
from nomicbot.live.proof.confirmation import Confirmation
from nomicbot.live.proof.examination import Examined, digest
from nomicbot.live.proof.held import Holding
from nomicbot.live.proof.list_copies import ListCopies
from nomicbot.live.proof.personal import PersonalAddresses, Secrets
from nomicbot.live.proof.screening import Screening
from nomicbot.live.site import Site
from nomicbot.speaker import Arrival, Speaker
from nomicbot.speaker.intake import OWN_ID
from nomicbot.store.checkpoints import Checkpoints
from nomicbot.store.counts import Counts
from nomicbot.store.held import Held, HeldMail
from nomicbot.store.marks import Marks
from nomicbot.store.send_queue import SendQueue


@dataclass
class Shared:
    """What outlasts any one opening of the game, and what other threads may read."""

    site: Site
    clock: Clock
    sends: bool
    """Otherwise mail stays in the outbox."""
    next_due: int | None = None
    on_mail: Callable[[], None] = lambda: None
    """It is called when a commit has queued something to send."""
    on_draft: Callable[[], None] = lambda: None
    on_change: Callable[[], None] = lambda: None
    deferred: bool = False
    """The listener has turned mail away, and the players have yet to be given time for that."""
    relay_is_failing: bool = False
    secrets: Secrets = field(default_factory=Secrets)


class Pipeline:
    """Only the game's thread uses it."""

    def __init__(self, speaker: Speaker, shared: Shared) -> None:
        site, clock, store = shared.site, shared.clock, speaker.store
        self.speaker = speaker
        self.store = store
        speaker.drafts.wake_model = (lambda: shared.on_draft()) if site.settings.drafter else None
        self._shared = shared
        self._site = site
        self._marks = marks = Marks(store.connection)
        self._people = people = People(store, site)
        self._mailer = mailer = AdminMail(speaker, site, clock)
        limits = Limits(site.settings)
        self._send_queue = send_queue = SendQueue(store)
        self._outages = outages = Outages(speaker, site, send_queue, clock)
        self._has_resumed = False
        self.checkpoints = Checkpoints(store, kept=bool(site.settings.imap))

        self.held = HeldMail(store.connection)
        self._personal = personal = PersonalAddresses(store.facts, site, people)
        self._list_copies = ListCopies(store, site, marks, mailer)
        self._holding = holding = Holding(self.held, site, limits, mailer, clock)
        addresses = Addresses(speaker, site, people, holding, mailer, clock)
        admission = Admission(speaker, site, people, marks, limits, holding, addresses, mailer, clock)
        confirmation = Confirmation(
            speaker, site, people, marks, limits, holding, outages, addresses, admission, personal, mailer, clock
        )
        self._screening = Screening(
            speaker, site, people, marks, limits, holding, admission, confirmation, mailer, clock
        )

        self._counts = Counts(store.connection)
        budget = Budget(store, self._counts, people, site.settings, clock)
        posting = Posting(site, people, send_queue, budget, speaker.mailer.writer, clock)
        self._causes = causes = Causes(speaker, clock)
        self._delays = delays = Delays(speaker, site, marks, send_queue, posting, mailer, clock)
        self._packing = Packing(store, site, people, send_queue, limits, causes, posting, delays, mailer, clock)

        self.subscriptions = Subscriptions(site, people, mailer)
        self._forwarding = Forwarding(site, people, marks, posting, mailer, clock)
        self._bounces = bounces = Bounces(site, people, holding, mailer, clock)

        self.queue = Queue(site, send_queue, budget, delays, outages, mailer, clock, bounces.refused, bounces.revived)
        self.duties = Duties(speaker, self.held, self.queue, delays, outages, causes, self._list_copies, clock)

    def close(self) -> None:
        self.speaker.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Whatever the block writes is queued for sending in the same commit."""
        shared, clock = self._shared, self._shared.clock
        resuming = (not self._has_resumed or clock.stood_still or shared.deferred) and not clock.in_doubt
        with self.speaker.transaction():
            if resuming:
                self._delays.made_up(self._outages.resume(deferred=shared.deferred))
            yield
            if shared.sends:
                self._packing.pack()
            for part in (self._marks, self._counts, self._delays):
                part.flush()
            queued = self._send_queue.flush()
            changed = self.checkpoints.note()
            shared.next_due = self.speaker.next_due()
            shared.site.cycle = calendar.cycle(self.store.kernel)
            shared.site.outage = self.store.facts.get(LAST_OUTAGE, (0, 0))
            shared.relay_is_failing = self._outages.relay_is_failing
        shared.secrets = self._personal.secrets
        if resuming:
            self._has_resumed, clock.stood_still, shared.deferred = True, False, False
        if changed:
            shared.on_change()
        if queued:
            shared.on_mail()

    def take(self, batch: list[Examined]) -> list[bool]:
        """For each message, False if a limit refuses it. One that has been taken before is passed over."""
        keys = [(mail.fingerprint, proof_key(mail, True), proof_key(mail, False), mail.seal) for mail in batch]
        self._marks.load([key for some in keys for key in some if key])
        self.duties.before_deadlines()
        taken = []
        for mail in batch:
            taken.append(bool(self._marks.get(mail.fingerprint)) or self._take(mail))
            # A server offers again what the listener refuses. What is refused from a mailbox must stay so.
            if taken[-1] or not mail.delivery.envelope:
                self._marks.add(mail.fingerprint, mail.verdict)
        return taken

    def retry(self, item: Held, mail: Examined) -> None:
        """A message that waited for the DNS has been examined again."""
        self.duties.before_deadlines()
        for admitted in self._screening.retry(item, mail):
            self._play(admitted)

    def report(self, unfetched: Unfetched) -> None:
        received, folder, (_, uid), _ = unfetched.message
        if self._marks.add(digest("unfetched", folder, unfetched.message.place), "reported"):
            self._mailer.alert(
                "unfetchable", f"{folder} {uid}", received=received, folder=folder, uid=uid, cause=unfetched.cause
            )

    def _take(self, mail: Examined) -> bool:
        letter = mail.letter
        if (envelope := mail.delivery.envelope) and all(map(self._site.is_postmaster, envelope)):
            return self._take_for_the_postmaster(mail)
        if not mail.fault and (letter.inert or self._site.is_ours(letter.author)):
            self._take_automatic(mail)
            return True
        screened = self._screening.screen(mail if mail.fault else self._personal.receive(mail))
        for admitted in screened or ():
            self._play(admitted)
        return screened is not None

    def _play(self, admitted: Admitted) -> None:
        mail, letter = admitted.mail, admitted.letter
        was_player = self._people.is_player(mail.letter.author)
        if letter:
            arrival = Arrival(mail.delivery.raw, letter, mail.delivery.received, mail.public, admitted.confirmed)
            if mail.public and was_player:
                self._delays.answered(letter, mail.delivery.received)
            with self._list_copies.awaiting(mail), self._causes.message_from(person(mail.letter.author)):
                self.speaker.receive(arrival, self._shared.clock())
        if self._site.settings.hosts_list:
            self.subscriptions.follow(admitted, was_player)
            if mail.route == "hosted" and (letter or not mail.author):
                self._forwarding.forward(mail)

    def _take_for_the_postmaster(self, mail: Examined) -> bool:
        operator = self._site.settings.operator
        if not operator or self._site.is_ours(mail.letter.author):
            self._mailer.alert("postmaster", subject=mail.letter.subject)
        elif self._holding.has_room(mail.delivery.received):
            self._mailer.write("postmaster", operator, Rank.UNPROVED, letter=mail.letter)
        else:
            return False
        return True

    def _take_automatic(self, mail: Examined) -> None:
        """Mail that no person wrote never acts, but it may tell what became of the Speaker's."""
        letter = mail.letter
        if self._site.is_ours(letter.author):
            self._marks.add(digest(letter.message_id), mail.verdict)
            self._delays.came_back(mail)
        elif letter.inert == "hold notice":
            self._delays.held(mail)
        elif letter.inert == "bounce":
            self._bounces.bounced(mail)
        elif letter.message_id.startswith(OWN_ID):
            # The list has rewritten its From past recovery.
            self._delays.came_back(mail)
        elif letter.inert in ("digest", "list notice") or (letter.inert == "doubtful author" and letter.listed):
            self._mailer.alert(letter.inert, subject=letter.subject)
