"""The public archive. Journal and outbox numbers count private mail, so a message goes by its time and a name."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from msgspec import Struct

from nomicbot.letter import Line
from nomicbot.mail.parse import Unreadable, parse
from nomicbot.reports import paging
from nomicbot.reports.threads import Place, Threads
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from nomicbot.store.list_mail import ListMail, Posted, Published
from nomicbot.times import DAY, NEVER

_THREAD_REACH = 5
_RECENT = 4096


class Citation(NamedTuple):
    time: int
    name: str


class Mail(Struct):
    citation: Citation
    sender: str | None
    """None is the Speaker."""
    subject: str = ""
    lines: list[Line] = []
    withheld: bool = False
    """It is unreadable, or a program wrote it: a list's notices to the Speaker hold passwords and tokens."""

    @property
    def own_text(self) -> str:
        return "\n".join(line.text for line in self.lines if line.kind == "own").strip("\n")

    @property
    def passages(self) -> list[tuple[str, str]]:
        """Each run of lines of one kind."""
        runs = groupby(self.lines, lambda line: line.kind)
        texts = ((kind, "\n".join("> " * (line.depth - 1) + line.text for line in run)) for kind, run in runs)
        return [(kind, text.strip("\n")) for kind, text in texts if text.strip()]


_Row = TypeVar("_Row", Posted, Published)
_Shelved = tuple[Citation, Posted | Published]


def public_view(store: Store) -> View:
    """The game's own clock moves when private mail arrives, so this view stands at the latest public mail."""
    view = View(store)
    return View(store, now=max(view.start, Archive(view).updated()))


class _InBulk(ListMail):
    """Two queries, in place of two for each message."""

    @cached_property
    def _all_posted(self) -> list[Posted]:
        return super().posted(0, NEVER)

    @cached_property
    def _all_published(self) -> list[Published]:
        return super().published(0, NEVER)

    @cached_property
    def _entries(self) -> dict[int, Posted]:
        return {posted.entry: posted for posted in self._all_posted}

    def entry(self, entry: int) -> Posted | None:
        return self._entries.get(entry)

    def posted(self, start: int, stop: int) -> list[Posted]:
        return _span(self._all_posted, start, stop)

    def published(self, start: int, stop: int, latest: int | None = None) -> list[Published]:
        return _span(self._all_published, start, stop)[-(latest or 0) :]


def _span(rows: list[_Row], start: int, stop: int) -> list[_Row]:
    return rows[bisect_left(rows, start, key=itemgetter(0)) : bisect_left(rows, stop, key=itemgetter(0))]


class Archive:
    def __init__(self, view: View, threads: Threads | None = None, in_bulk: bool = False) -> None:
        """`in_bulk` is for whoever will ask about most of the mail."""
        self._view = view
        self._threads = threads or Threads()
        self._mail = (_InBulk if in_bulk else ListMail)(view.store.connection, view.list_address)
        # Neighbouring pages ask for the same few things.
        self._entry = lru_cache(_RECENT)(self._mail.entry)
        self._about = lru_cache(_RECENT)(self._mail.about)
        self._between = lru_cache(_RECENT)(self._shelved)
        self._loaded: dict[int, Mail] = {}
        self._threaded = False

    def updated(self) -> int:
        return self._mail.latest()

    def days(self) -> list[int]:
        return self._mail.days()

    def around(self, day: int) -> tuple[int | None, int | None]:
        """The start of the last day that had mail, and of the next."""
        earlier, later = self._mail.next_time(day, later=False), self._mail.next_time(day + DAY, later=True)
        return earlier and earlier - earlier % DAY, later and later - later % DAY

    def day(self, start: int, page: int) -> paging.Page[Mail]:
        rows = self._of_day(start)
        return paging.fetched(page, lambda skip, count: rows[skip : skip + count], self._load)

    def last_of_day(self, time: int, count: int) -> list[Mail]:
        return list(self._load(self._of_day(time - time % DAY)[-count:]))

    def _of_day(self, start: int) -> list[_Shelved]:
        # Mail that waited for its author's confirmation is journalled twice.
        rows = self._between(start, start + DAY)
        once = {row.identity if isinstance(row, Posted) else citation: (citation, row) for citation, row in rows}
        return sorted(once.values(), key=lambda found: found[0].time)

    def find(self, citation: Citation) -> Mail | None:
        found = [row for row in self._between(citation.time, citation.time + 1) if row[0] == citation]
        return next(self._load(found, whole=True), None)

    def notices(self, latest: int) -> list[Mail]:
        """Newest first."""
        since = self._mail.published(0, NEVER, latest)[0].time
        return list(self._load(list(_named(self._mail.published(since, NEVER)))[: -latest - 1 : -1], whole=True))

    def cite(self, entry: int) -> Citation | None:
        """Nothing, if the entry is not public mail."""
        posted = self._entry(entry)
        return _citation(posted) if posted else None

    def cite_notice(self, time: int, word: str, about: str = "") -> Citation | None:
        """What the Speaker published at that moment with this word in its subject, about "case/3" if it says."""
        for notice, concerns in self._about(time):
            if word.lower() in notice.subject.lower() and (not about or about in (concerns.about or [about])):
                return self.cite_post(notice)
        return None

    def cite_post(self, notice: Published) -> Citation:
        together = self._between(notice.time, notice.time + 1)
        return next(citation for citation, found in together if found == notice)

    def cite_ruling(self, message_id: str, stamp: int) -> Citation | None:
        """The Speaker's latest notice that names this message."""
        found = self._mail.mentioning(message_id.strip("<>"), stamp)
        return self.cite_post(found[-1]) if found else None

    def thread(self, citation: Citation) -> tuple[list[Mail], int]:
        """The message with its neighbours in its thread, and the length of the whole."""
        row = next(row for found, row in self._between(citation.time, citation.time + 1) if found == citation)
        places, length = self.near(_place(row))
        return (self.at(places) if length > 1 else []), length

    def _read_threads(self) -> Threads:
        if not self._threaded:
            self._threads.update(self._mail)
            self._threaded = True
        return self._threads

    def near(self, place: Place) -> tuple[list[Place], int]:
        return self._read_threads().around(place, _THREAD_REACH)

    def every_citation(self) -> dict[Citation, Place]:
        return {citation: _place(row) for citation, row in self._shelved(0, NEVER)}

    def places(self) -> list[Place]:
        return self._read_threads().places()

    def at(self, places: Sequence[Place], whole: bool = False) -> list[Mail]:
        return list(self._load(self._rows(places), whole))

    def _rows(self, places: Iterable[Place]) -> list[_Shelved]:
        rows: list[_Shelved] = []
        for by_speaker, number in places:
            if by_speaker:
                rows.append((self.cite_post(notice := self._mail.post(number)), notice))
            elif posted := self._entry(number):
                rows.append((_citation(posted), posted))
        return rows

    def _shelved(self, start: int, stop: int) -> list[_Shelved]:
        posted = [(_citation(row), row) for row in self._mail.posted(start, stop)]
        return [*posted, *_named(self._mail.published(start, stop))]

    def _load(self, rows: Sequence[_Shelved], whole: bool = False) -> Iterator[Mail]:
        """A notice comes without its text, unless it is wanted `whole`."""
        if len(self._loaded) > _RECENT // 2:
            self._loaded = {}
        loaded = self._loaded
        unread = [row.entry for _, row in rows if isinstance(row, Posted) and row.entry not in loaded]
        sources = self._mail.sources(unread) if unread else {}
        for citation, row in rows:
            if isinstance(row, Posted):
                if row.entry not in loaded:
                    loaded[row.entry] = self._read(citation, *sources[row.entry])
                yield loaded[row.entry]
            else:
                yield Mail(citation, None, row.subject, [Line("own", self._mail.body(row.post))] if whole else [])

    def _read(self, citation: Citation, author: str, raw: bytes) -> Mail:
        try:
            letter = parse(raw, self._view.list_address)
        except Unreadable:
            letter = None
        if letter is None or letter.inert:
            return Mail(citation, "", withheld=True)
        # A list's footer is written for each subscriber, and this copy's could unsubscribe the Speaker.
        lines = [line for line in letter.lines if line.kind != "footer"]
        return Mail(citation, self._view.sender(author, letter.name), letter.subject, lines)


def _place(row: Posted | Published) -> Place:
    return Place(False, row.entry) if isinstance(row, Posted) else Place(True, row.post)


def _citation(posted: Posted) -> Citation:
    return Citation(posted.stamp, hashlib.blake2b(str(posted.identity).encode(), digest_size=5).hexdigest())


def _named(notices: list[Published]) -> Iterator[tuple[Citation, Published]]:
    for time, together in groupby(notices, lambda notice: notice.time):
        for place, notice in enumerate(together, 1):
            yield Citation(time, f"speaker{place}"), notice
