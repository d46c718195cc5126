"""An IMAP mailbox. Its mail is read and never changed, and the bot adds only to a folder of its own."""

import heapq
import itertools
import select
import socket
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any, NamedTuple

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from nomicbot.live.inbound.delivery import Delivery
from nomicbot.live.oauth import tokens
from nomicbot.settings import Server
from nomicbot.times import DAY, NEVER

FAULTS = (OSError, IMAPClientError)

_TIMEOUT = 60
_SPAM_NAMES = ("junk", "spam", "junk e-mail", "junk email", "junk mail", "bulk mail")
_SURVEYED_AT_ONCE = 500
_HEADERS_AT_ONCE = 50
_BATCH_MESSAGES = 250
_BATCH_BYTES = 8 << 20
_HEADER_BYTES = 65_536
_POLL_SECONDS = 5


class Place(NamedTuple):
    """How far a folder has been read."""

    validity: int
    uid: int


class Waiting(NamedTuple):
    received: int
    folder: str
    place: Place
    size: int


class Mailbox:
    def __init__(self, server: Server) -> None:
        self._client = IMAPClient(server.host, server.port, ssl=server.scheme == "imaps", timeout=_TIMEOUT)
        # Otherwise INTERNALDATE is given as local time at today's offset.
        self._client.normalise_times = False
        self._inbox = server.path or "INBOX"
        try:
            plain = server.scheme == "imap"
            wants_tls = not server.bearer and self._client.has_capability("LOGINDISABLED")
            if plain and (wants_tls or not server.on_loopback):
                self._client.starttls()
            self._log_in(server)
        except BaseException:
            self.close()
            raise

    def _log_in(self, server: Server) -> None:
        client, password = self._client, server.password.get_secret_value()
        if server.bearer:
            tokens.log_in(server.bearer, partial(client.oauth2_login, server.user), LoginError)
        else:
            (client.login if f"{server.user}{password}".isascii() else client.plain_login)(server.user, password)

    def close(self) -> None:
        with suppress(*FAULTS):
            self._client.shutdown()

    def folders(self) -> list[str]:
        """The spam folders, and last the inbox, which is thus left selected."""
        spam = []
        for flags, separator, name in self._client.list_folders():
            leaf = name.rpartition(separator.decode())[2] if separator else name
            marks = {flag.lower() for flag in flags}
            if (b"\\junk" in marks or leaf.lower() in _SPAM_NAMES) and b"\\noselect" not in marks:
                spam.append(name)
        return [*(name for name in spam if name != self._inbox), self._inbox]

    def waiting(self, places: Mapping[str, Place], since: int) -> list[Waiting]:
        """All that lies beyond those places, oldest first. Some may have arrived before `since`."""
        by_folder = [list(self._waiting_in(folder, places.get(folder), since)) for folder in self.folders()]
        return list(heapq.merge(*by_folder, key=lambda message: message.received))

    def _waiting_in(self, folder: str, place: Place | None, since: int) -> Iterator[Waiting]:
        status = self._client.select_folder(folder, readonly=True)
        validity = status[b"UIDVALIDITY"]
        # When UIDVALIDITY changes, all is read again, and what has been seen is dropped later.
        last = place.uid if place and place.validity == validity else 0
        if not status[b"EXISTS"] or status.get(b"UIDNEXT") == last + 1:
            return
        # The range n:* includes the newest message even if its UID is below n.
        criteria = ["UID", f"{last + 1}:*", "SINCE", datetime.fromtimestamp(since - DAY, UTC).date()]
        uids = sorted(uid for uid in self._client.search(criteria) if uid > last)
        for start in range(0, len(uids), _SURVEYED_AT_ONCE):
            some = uids[start : start + _SURVEYED_AT_ONCE]
            found = self._survey(some)
            for uid in filter(found.__contains__, some):
                date = found[uid].get(b"INTERNALDATE")
                received = int(date.timestamp()) if date else NEVER
                yield Waiting(received, folder, Place(validity, uid), found[uid].get(b"RFC822.SIZE") or 0)

    def _survey(self, uids: list[int]) -> dict[int, dict[bytes, Any]]:
        """One damaged message fails the whole request. Nothing is known of that one."""
        try:
            return dict(self._client.fetch(uids, ["INTERNALDATE", "RFC822.SIZE"]))
        except IMAPClientError:
            if not self.is_connected():
                raise
        half = len(uids) // 2
        return self._survey(uids[:half]) | self._survey(uids[half:]) if half else {uids[0]: {}}

    def fetch(self, batch: list[Waiting], size_limit: int) -> list[Delivery]:
        """Messages of one folder. One that has vanished is left out."""
        if not batch:
            return []
        if self._client.select_folder(batch[0].folder, readonly=True)[b"UIDVALIDITY"] != batch[0].place.validity:
            # It will be read again from its start.
            return []
        small = [message.place.uid for message in batch if message.size <= size_limit]
        large = [message.place.uid for message in batch if message.size > size_limit]
        found = self._client.fetch(small, ["BODY.PEEK[]"])
        found |= self._client.fetch(large, [f"BODY.PEEK[HEADER]<0.{_HEADER_BYTES}>"])
        deliveries = []
        for message in batch:
            oversize = message.size > size_limit
            raw = found.get(message.place.uid, {}).get(b"BODY[HEADER]<0>" if oversize else b"BODY[]")
            if raw:
                deliveries.append(Delivery(raw, message.received, oversize=oversize))
            elif message.size and self._client.search(["UID", str(message.place.uid)]):
                raise IMAPClientError("the server gave no text")
        return deliveries

    def is_connected(self) -> bool:
        with suppress(*FAULTS):
            self._client.noop()
            return True
        return False

    def file(self, name: str, raw: bytes) -> None:
        """Add a message to a folder of the bot's own. It is marked as seen, so that no mail program announces it."""
        if not (folder := self._own(name)):
            self._client.create_folder(folder := self._prefix + name)
        self._client.append(folder, raw, [SEEN])

    def headers(self, name: str, field: str) -> Iterator[tuple[int, str]]:
        """Each UID in a folder of the bot's own, newest first, with the value of that header."""
        count = self._select_own(name).get(b"EXISTS", 0)
        for last in range(count, 0, -_HEADERS_AT_ONCE):
            uids = self._client.search(f"{max(1, last - _HEADERS_AT_ONCE + 1)}:{last}")
            for uid, found in sorted(
                self._client.fetch(uids, [f"BODY.PEEK[HEADER.FIELDS ({field})]"]).items(), reverse=True
            ):
                text = next((value for key, value in found.items() if key.startswith(b"BODY")), None) or b""
                yield uid, text.decode(errors="replace").partition(":")[2]

    def body(self, name: str, uid: int) -> bytes:
        self._select_own(name)
        return self._client.fetch([uid], ["BODY.PEEK[TEXT]"]).get(uid, {}).get(b"BODY[TEXT]") or b""

    def last_stamp(self, name: str) -> list[int]:
        self._select_own(name)
        found = self._client.fetch(self._client.search("*"), ["INTERNALDATE"])
        return [int(each[b"INTERNALDATE"].timestamp()) for each in found.values()]

    def has_lost_its_latest(self, name: str) -> bool:
        status = self._select_own(name)
        return b"UIDNEXT" in status and self._client.search("*") != [status[b"UIDNEXT"] - 1]

    def _select_own(self, name: str) -> dict[bytes, Any]:
        folder = self._own(name)
        return self._client.select_folder(folder, readonly=True) if folder else {}

    def _own(self, name: str) -> str | None:
        return self._prefix + name if self._client.folder_exists(self._prefix + name) else None

    @cached_property
    def _prefix(self) -> str:
        """Some servers keep every folder under INBOX (RFC 2342)."""
        personal = self._client.namespace().personal if self._client.has_capability("NAMESPACE") else None
        return personal[0][0] if personal else ""

    def idle(self, seconds: float, bell: socket.socket) -> None:
        """Wait until the server says anything or hangs up, the bell rings, or the time is up."""
        if not self._client.has_capability("IDLE"):
            select.select([bell], [], [], min(seconds, _POLL_SECONDS))
            return
        try:
            self._client.idle()
        except IMAPClientError as error:
            if "Unexpected IDLE response: b'* " not in str(error):
                raise
            # Outlook may send news before it agrees to idle, as RFC 2177 allows. imapclient cannot read on to the "+".
            while self._client._imap._get_response() is not None:
                continue
        else:
            select.select([self._client.socket(), bell], [], [], seconds)
        self._client.idle_done()


def batches(waiting: list[Waiting]) -> Iterator[list[Waiting]]:
    """Runs from one folder that fit in memory."""
    for _, run in itertools.groupby(waiting, key=lambda message: message.folder):
        batch: list[Waiting] = []
        size = 0
        for message in run:
            batch.append(message)
            size += message.size
            if len(batch) == _BATCH_MESSAGES or size >= _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch
