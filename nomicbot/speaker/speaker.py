"""The one writer of a game. Live mail and saved mail both come through here."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from nomicbot import prereading
from nomicbot.engine import agenda, ballots, budget, roster
from nomicbot.engine.programs import shipped_sources
from nomicbot.engine.records import Act, Address, AnyBody, Aside, Delay, Entry, Message, Outcome, Upgrade
from nomicbot.engine.ruleset import HOOKED
from nomicbot.errors import NomicError
from nomicbot.letter import Letter, person
from nomicbot.meaning.messages.stored import Reading
from nomicbot.settings import Settings
from nomicbot.speaker import intake
from nomicbot.speaker.drafts import Drafts
from nomicbot.speaker.dry_run import attempts_anything, ballots_in
from nomicbot.speaker.intake import Arrival, Intake, Restamped
from nomicbot.speaker.mailer import Mailer, Notices
from nomicbot.speaker.recorder import News, Recorder, WouldUndoSuccess
from nomicbot.speaker.replies import reply
from nomicbot.store.database import TEMPORARY
from nomicbot.store.game import Store
from nomicbot.store.outbox import Kind, Post
from nomicbot.version import VERSION

log = logging.getLogger(__name__)

_LOCK = "speaker.lock"


class Speaker:
    """Nothing is committed until a `transaction` ends."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.tolerance = settings.date_tolerance
        self.mailer = Mailer(store, settings.operator, lambda message_id, time: self._intake.remember(message_id, time))
        self.drafts = Drafts(self.mailer, settings.drafts_per_day)
        self._intake = Intake(store, self.tolerance)
        self._recorder = Recorder(store)
        self._lock = FileLock(store.folder / _LOCK, blocking=False, thread_local=False)
        self._stuck: set[str] = set()
        self._shares = budget.Shares()

    @classmethod
    def open(cls, folder: Path, settings: Settings) -> Self:
        speaker = cls(Store.open(folder, settings.database), settings)
        try:
            speaker._lock.acquire()
        except Timeout:
            speaker.close()
            raise NomicError(f"The game in {folder} is already being run or replayed.") from None
        speaker.store.refresh()
        return speaker

    @staticmethod
    def is_at_work(folder: Path) -> bool:
        with suppress(Timeout), FileLock(folder / _LOCK, blocking=False):
            return False
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()
        self._lock.release()

    @property
    def list_address(self) -> str:
        return str(self.store.kernel.state.get("game", "", "list"))

    @property
    def address(self) -> str:
        return str(self.store.kernel.state.get("game", "", "speaker"))

    @property
    def seeded(self) -> bool:
        return bool(self.store.facts.get("seeded"))

    def mark_live(self) -> None:
        self.store.facts.set("live", True)

    def recall(self) -> int:
        """Read now what the first message would otherwise wait for. Returns how many messages are known."""
        return len(self._intake.copies)

    def is_player(self, address: str) -> bool:
        state = self.store.kernel.state
        return roster.player(state, roster.at(state, address)) is not None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with self.store.transaction():
                yield
        except BaseException:
            self._intake = Intake(self.store, self.tolerance)
            raise

    # Mail

    def acts(self, letter: Letter, public: bool) -> bool:
        """Whether it holds an action, or an attempt at one."""
        return attempts_anything(self.store, intake.read(self.store, letter, public))

    def receive(self, arrival: Arrival, now: int) -> None:
        """Journal a message, apply it, and queue the answers. Duties that it calls for are left to `attend`."""
        author = arrival.letter.author
        sender = roster.at(self.store.kernel.state, author) if self.is_player(author) else ""
        with self._shares.granting(sender, now, self.store.journal.next_id()):
            self._receive(arrival, now)

    def _receive(self, arrival: Arrival, now: int) -> None:
        letter, identity = arrival.letter, arrival.identity
        copy = self._intake.copies.get(identity, 0)
        if person(letter.author) == person(self.address) or copy > 0 or (copy and not arrival.public):
            return
        now = self._tick(now)
        try:
            preread = arrival.preread or prereading.Prereading(identity, *prereading.read(letter), {})
            message = intake.read(self.store, letter, arrival.public, preread)
            message.twin = -copy or None
            entry, news, restamped = self._enter_message(arrival, message, identity)
        except TEMPORARY:
            raise
        except Exception as error:
            log.exception("The message %r is set aside", letter.message_id)
            reason = str(error) if isinstance(error, NomicError) else f"It tripped a bug ({type(error).__name__})."
            self.set_aside(arrival.raw, arrival.received, reason, arrival)
            return
        self._intake.remember(letter.message_id, entry.stamp)
        if not letter.inert:
            with self.mailer.excused(now, answering=entry.id):
                if [query.topic for query in message.reading.queries[:1]] == ["draft"]:
                    self.drafts.ask(letter, message.reading.queries[0].argument, now)
                else:
                    talk = [each for each in preread.talk if not each.declared or each.declared in news.idle]
                    reply(self.mailer, arrival, entry, news.outcome.results, talk, restamped, now)
        self._tell(news, now)

    def _enter_message(self, arrival: Arrival, message: Message, identity: int) -> tuple[Entry, News, Restamped | None]:
        enter = partial(self._enter_copy, arrival, identity=identity)
        stamp, restamped = self._intake.stamp(arrival.letter, arrival.received)
        earliest = twin.entry.stamp if message.twin and (twin := self.store.journal.get(message.twin)) else 0
        latest = max(arrival.confirmed or arrival.received, earliest)
        try:
            if arrival.confirmed is None:
                return *enter(message, max(stamp, earliest), cautious=stamp < arrival.received), restamped
            held = Message(message.author, message.reading, message.name, message.public, message.twin, True)
            held.still_open = list(ballots.closing_times(self.store.kernel.state, after=latest))
            entry, news = enter(held, max(stamp, earliest), cautious=True)
            self._tell(news, latest)
            message.twin = entry.id
        except WouldUndoSuccess:
            restamped = "too late"
        return *enter(message, latest, cautious=False), "confirmed" if arrival.confirmed else restamped

    def _enter_copy(
        self, arrival: Arrival, message: Message, stamp: int, cautious: bool, identity: int
    ) -> tuple[Entry, News]:
        entry, letter = Entry(self.store.journal.next_id(), stamp, message, arrival.letter.message_id), arrival.letter

        def journal(outcome: Outcome) -> None:
            self.store.journal.add(entry, outcome, arrival.received, arrival.raw, letter.subject, identity)

        news = self._recorder.enter(entry, journal, cautious)
        self._intake.copies[identity] = entry.id if message.public else -entry.id
        return entry, news

    def set_aside(
        self, raw: bytes, received: int, reason: str, arrival: Arrival | None = None, claimed: Letter | None = None
    ) -> None:
        """Keep mail that cannot be applied, and tell whoever can help. `claimed` is what its headers say."""
        now = self._tick(received)
        arrival = arrival or Arrival(raw, Letter(message_id="", author=""), received, public=False)
        letter = arrival.letter
        identity = (
            arrival.identity if letter.message_id else prereading.identity(Letter(message_id=raw.hex(), author=""))
        )
        if identity in self._intake.copies and not letter.message_id:
            return
        message = Message(letter.author, Reading(), letter.name, arrival.public)
        entry, _ = self._enter_copy(arrival, message, received, cautious=False, identity=identity)
        self._tell(self._enter(Aside(entry.id, letter.message_id, letter.author, arrival.public), now), now)
        self.mailer.alert(now, entry=entry.id, letter=claimed or letter, received=received, reason=reason)
        if letter.author and not letter.inert:
            text = self.mailer.render(
                "mail/aside", now, subject=letter.subject, message_id=letter.message_id, reason=reason
            )
            self.mailer.answer("receipt", letter, text, now, failure=True)

    def write(
        self, template: str, to: str, now: int, in_reply_to: str | None = None, kind: Kind = "answer", **data: Any
    ) -> Post:
        """Queue mail from a template, named without its ".txt"."""
        return self.mailer.queue(kind, to, self.mailer.render(template, now, **data), now, in_reply_to)

    # Duties

    def next_due(self) -> int | None:
        """When a deadline next passes, or a duty falls due."""
        deadlines = agenda.queue(self.store.kernel.state, "deadline").prompt
        return min(map(self._due, [*deadlines[:1], *self._next_duties()]), default=None)

    def _due(self, item: agenda.Item) -> int:
        return item.at + self.tolerance if item.patient else item.at

    def _next_duties(self) -> Iterator[agenda.Item]:
        queue = agenda.queue(self.store.kernel.state, "duty")
        for duties in (queue.patient, queue.prompt):
            for duty in duties:
                if not (self._stuck and duty.id in self._stuck) and not (duty.name == "report" and self._lags(duty.at)):
                    yield duty
                    break

    def _lags(self, time: int) -> bool:
        """Whether a duty of that time still waits for late mail. What reports on that moment waits for it in turn."""
        patient = agenda.queue(self.store.kernel.state, "duty").patient
        return any(duty.id not in self._stuck for duty in takewhile(lambda duty: duty.at <= time, patient))

    def attend(self, now: int, read_through: int | None = None) -> None:
        """Pass the deadlines and do the duties. A patient one waits until mail has been read through its time."""
        now = self._tick(now)
        read_through = now if read_through is None else min(now, read_through)
        notices = self._recorder.advance(now).notices
        while ripe := [it for it in self._next_duties() if self._due(it) <= (read_through if it.patient else now)]:
            notices += self._discharge(min(ripe, key=lambda duty: (self._due(duty), duty.rank)), now)
        cycle = self.store.kernel.state.get("game", "", "cycle number")
        if cycle != self.store.facts.get("cycle opened") and not self._lags(now):
            self.store.facts.set("cycle opened", cycle)
            notices += self.mailer.untold_scores(notices, now)
        self.mailer.post(notices, now)

    def _discharge(self, duty: agenda.Item, now: int) -> Notices:
        with self.mailer.excused(now, duty=duty.id):
            return self.mailer.tell(self._enter(Act(duty.id), now), now)
        self._stuck.add(duty.id)
        return []

    def play_until(self, time: int) -> None:
        """As if the Speaker had been on duty all along."""
        while (due := self.next_due()) is not None and due <= time:
            self.attend(due)
        self._tick(time)

    def delay(self, post: Post, seconds: int, now: int) -> None:
        """A notice went out late. Its periods move from the moment that they began, even if they have since ended."""
        if post.concerns.periods and not self.store.kernel.state.get("game", "", "final"):
            self._tell(self._enter(Delay(post.concerns.periods, seconds), self._tick(now), post.time), now)

    def extend(self, seconds: Mapping[str, int], now: int, *, outage: bool = False) -> None:
        """Move deadlines that the game has yet to pass, even if the clock has. One notice tells of them all."""
        notices: Notices = []
        for length in sorted(set(seconds.values())):
            delay = Delay([name for name in seconds if seconds[name] == length], length, outage)
            notices += self.mailer.tell(self._enter(delay, now, self.store.facts.get("latest")[0]), now)
        self.mailer.post(notices, now)

    def closing_times(self, letter: Letter, public: bool, after: int) -> dict[int, int]:
        """When voting closes on each proposal for which the message holds a ballot."""
        closing = ballots.closing_times(self.store.kernel.state, after)
        named = ballots_in(self.store, intake.read(self.store, letter, public)) if closing else set()
        return {number: time for number, time in closing.items() if number in named}

    def add_address(self, player_address: str, new_address: str, now: int, primary: bool) -> bool:
        """False if the first is nobody's, or the second is someone else's."""
        news = self._enter(Address(player_address, new_address, primary), self._tick(now))
        self._tell(news, now)
        return not news.outcome.void

    def upgrade(self, now: int) -> None:
        """Replace unedited mechanics with those that this version ships, from now on."""
        state, sources = self.store.kernel.state, shipped_sources()
        rules = [rule for status in HOOKED for _, rule in state.objects("rule", status) if "source" in rule]
        newer = {
            rule["shipped"]: sources[rule["shipped"]]
            for rule in rules
            if sources.get(rule.get("shipped", ""), rule["source"]) != rule["source"]
        }
        if newer or state.get("game", "", "version") != VERSION:
            self._tell(self._enter(Upgrade(VERSION, newer), self._tick(now)), now)
            self.store.facts.set("upgraded", self.store.facts.get("latest"))

    def found(self, founding: AnyBody, now: int) -> None:
        self._tell(self._enter(founding, now, 0), now)

    def _tick(self, now: int) -> int:
        """The game's clock never goes back."""
        now = max(now, self.store.facts.get("clock", 0))
        self.store.facts.set("clock", now)
        return now

    def _enter(self, body: AnyBody, now: int, stamp: int | None = None) -> News:
        entry = Entry(self.store.journal.next_id(), now if stamp is None else stamp, body)
        return self._recorder.enter(entry, lambda outcome: self.store.journal.add(entry, outcome, now))

    def _tell(self, news: News, now: int) -> None:
        if news.notices or news.revised or news.corrected:
            self.mailer.post(self.mailer.tell(news, now), now)
