"""Keeps checkpoints in a folder of the Speaker's mailbox, from which a restored backup catches up with the game."""

import base64
import hashlib
import hmac
import logging
import math
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from email.utils import formatdate
from pathlib import Path
from typing import NamedTuple

import msgspec

from nomicbot import times
from nomicbot.errors import NomicError
from nomicbot.live.clock import Clock
from nomicbot.live.game_thread import Access
from nomicbot.live.health import Health
from nomicbot.live.inbound.mailbox import FAULTS, Mailbox
from nomicbot.store import checkpoints
from nomicbot.store.checkpoints import BACKUP_OF, Checkpoint, Checkpoints
from nomicbot.store.game import Store
from nomicbot.version import VERSION

log = logging.getLogger(__name__)

_HEADER = "X-Nomicbot-Checkpoint"
_PART_BYTES = 4 << 20
_REST = 5
_LONGEST_REST = 5.0
_PAUSE = 5 * times.MINUTE


class Label(NamedTuple):
    after: int
    through: int
    parts: int
    digest: str


class Folder:
    """Anyone may be able to deliver mail into it, so each checkpoint is signed with a secret of the game's."""

    def __init__(self, store: Store) -> None:
        game = store.kernel.state.object("game", "")
        self.name = f"nomicbot-{game['seed hash'][:8]}"
        self._speaker = game["speaker"]
        self._key = store.facts.get("mail key", "").encode()

    def put(self, mailbox: Mailbox, checkpoint: Checkpoint, now: int) -> None:
        data = zlib.compress(msgspec.msgpack.encode(checkpoint))
        parts = [data[start : start + _PART_BYTES] for start in range(0, len(data), _PART_BYTES)]
        for number, part in enumerate(parts):
            label = f"{checkpoint.after} {checkpoint.through} {len(parts)} {hashlib.sha256(data).hexdigest()} {number}"
            head = (
                self._head(f"Checkpoint {checkpoint.through}", now) + f"{_HEADER}: {label}\n {self._signature(label)}\n"
            )
            head += "MIME-Version: 1.0\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n\n"
            mailbox.file(self.name, (head.encode() + base64.encodebytes(part)).replace(b"\n", b"\r\n"))

    def servers_time(self, mailbox: Mailbox, now: int) -> list[int]:
        mailbox.file(self.name, self._head("What time is it?", now).replace("\n", "\r\n").encode() + b"\r\n")
        return mailbox.last_stamp(self.name)

    def newest_first(self, mailbox: Mailbox) -> Iterator[tuple[Label, list[int]]]:
        """Each whole checkpoint, with the UIDs of its parts."""
        found: dict[Label, dict[int, int]] = {}
        for uid, value in mailbox.headers(self.name, _HEADER):
            label, _, signature = " ".join(value.split()).rpartition(" ")
            if hmac.compare_digest(signature.encode(), self._signature(label).encode()):
                after, through, count, digest, number = label.split()
                parts = found.setdefault(whole := Label(int(after), int(through), int(count), digest), {})
                parts[int(number)] = uid
                if len(parts) == whole.parts:
                    yield whole, [parts[number] for number in sorted(parts)]

    def get(self, mailbox: Mailbox, label: Label, uids: list[int]) -> Checkpoint:
        try:
            data = b"".join(base64.b64decode(mailbox.body(self.name, uid)) for uid in uids)
        except ValueError:
            data = b""
        if hashlib.sha256(data).hexdigest() != label.digest:
            raise Unknown(f"checkpoint {label.through} in the mailbox's folder {self.name} is damaged")
        return msgspec.msgpack.decode(zlib.decompress(data), type=Checkpoint)

    def _head(self, subject: str, now: int) -> str:
        return f"From: {self._speaker}\nSubject: {subject}\nDate: {formatdate(now)}\n"

    def _signature(self, label: str) -> str:
        return hmac.digest(self._key, f"checkpoint {label}".encode(), "sha256").hex()


class Unknown(NomicError):
    """What the game went on to do cannot be known."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"This copy may be behind the game that was played, and {reason}; use the game's latest folder, or play on "
            "from here with `nomicbot run --as-it-stands`, which can repeat numbers and distributions."
        )


def catch_up(store: Store, mailbox: Mailbox | None, *, as_it_stands: bool) -> None:
    """Apply what was saved after the game as it stands. Without a mailbox, a backup must equal its original."""
    folder, original = Folder(store), store.facts.get(BACKUP_OF)
    if as_it_stands:
        newest = next(folder.newest_first(mailbox), None) if mailbox else None
        checkpoints.begin_again(store, newest[0].through if newest else 0)
    elif mailbox and _apply_later(store, folder, mailbox):
        if original and mailbox.has_lost_its_latest(folder.name):
            raise Unknown(f"the latest checkpoints have been deleted from the mailbox's folder {folder.name}")
    elif original and not _is_as_it_was(Path(original), store):
        raise Unknown(
            f"the mailbox's folder {folder.name} lacks its checkpoints" if mailbox else "no mailbox tells how far"
        )
    store.facts.set(BACKUP_OF, None)


def _apply_later(store: Store, folder: Folder, mailbox: Mailbox) -> bool:
    """False if the mailbox lacks even what this copy knows to have been saved."""
    own, later, newest = checkpoints.serial(store), [], -1
    for label, uids in folder.newest_first(mailbox):
        newest = max(newest, label.through)
        if label.through > own:
            later.append((label, uids))
        if label.after <= own:
            break
    for label, uids in reversed(later):
        if label.through > checkpoints.serial(store):
            checkpoint = folder.get(mailbox, label, uids)
            if checkpoint.version != VERSION:
                raise Unknown(f"only nomicbot {checkpoint.version} can read the checkpoints that followed it")
            if not checkpoints.follows(store, checkpoint):
                raise Unknown(f"the checkpoints in the mailbox's folder {folder.name} do not follow from it")
            checkpoints.apply(store, checkpoint)
    if later:
        log.info("This copy has caught up with the game, as it stood at %s.", times.written(store.now))
    return newest >= int(store.facts.get("saved", [own])[0])


def _is_as_it_was(original: Path, backup: Store) -> bool:
    if original != backup.folder.resolve():
        with suppress(NomicError), Store.open(original, None) as store:
            same = all(store.facts.get(name) == backup.facts.get(name) for name in ("seed", "serial", "runs"))
            return same and len(store.journal) == len(backup.journal) and not store.facts.get(BACKUP_OF)
    return False


class Saver:
    """It works on the poller's connection. A mailbox that will not take checkpoints does not stop the game."""

    def __init__(self, folder: Folder, game: Access[Checkpoints], serial: int, health: Health, clock: Clock) -> None:
        self._folder = folder
        self._game = game
        self._health = health
        self._clock = clock
        self._unchecked: int | None = serial
        self._paused_until = 0
        self._resting_until = 0.0
        self._has_asked = False
        self.is_behind = True

    def check(self, mailbox: Mailbox) -> None:
        """The mailbox may have been down when the game was opened, or the clock may have leapt."""
        if self._unchecked is not None:
            if (newest := next(self._folder.newest_first(mailbox), None)) and newest[0].through > self._unchecked:
                raise NomicError(
                    "the mailbox has later checkpoints than this copy of the game; restart `run` to catch up"
                )
            self._unchecked = None
        if self._clock.in_doubt and not self._has_asked:
            with suppress(*FAULTS):
                self._clock.compare_exactly(self._folder.servers_time(mailbox, self._clock()))
        self._has_asked = self._clock.in_doubt

    def save_when_due(self, mailbox: Mailbox) -> float:
        """It returns the seconds after which to call it again. In a flood, saving takes a small part of the time."""
        if (began := time.monotonic()) < self._resting_until:
            return self._resting_until - began if self.is_behind else math.inf
        self.save(mailbox)
        self._resting_until = time.monotonic() + min(_REST * (time.monotonic() - began), _LONGEST_REST)
        return math.inf

    def save(self, mailbox: Mailbox) -> None:
        if not self.is_behind or self._unchecked is not None or self._clock() < self._paused_until:
            return
        self.is_behind = False
        try:
            if taken := self._game.do(Checkpoints.take, writes=False):
                self._folder.put(mailbox, taken.checkpoint, self._clock())
                self._game.do(lambda checkpoints: checkpoints.saved(taken))
            self._health.mend("checkpoints")
        except BaseException as error:
            self.is_behind = True
            if not isinstance(error, FAULTS) or not mailbox.is_connected():
                raise
            self._paused_until = self._clock() + _PAUSE
            self._health.fail("checkpoints", error)
