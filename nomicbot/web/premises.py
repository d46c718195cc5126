"""What pages were written from, asked again without writing them. A page stands while all of its premises do.

A premise is the name of a method of `Premises`, and its arguments. A long game has many, so what they ask about
is read in bulk.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import accumulate
from typing import Any
from zlib import crc32

from msgspec.msgpack import encode
from sqlalchemy import Select, select, true

from nomicbot import shipped
from nomicbot.engine import claims, roster
from nomicbot.reports import paging
from nomicbot.reports.archive import Citation
from nomicbot.reports.threads import Place
from nomicbot.store import tables
from nomicbot.times import DAY
from nomicbot.version import VERSION
from nomicbot.web.links import Premise
from nomicbot.web.sources import Sources

_events, _journal, _objects = tables.events.c, tables.journal.c, tables.objects.c


def _digest(value: object) -> int:
    return crc32(encode(value))


class _Series:
    """Digests in order of time, for a digest of any span."""

    def __init__(self, timed: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(timed)
        self._times = [time for time, _ in ordered]
        self._sums = [0, *accumulate(digest for _, digest in ordered)]

    def between(self, first: int, last: int) -> int:
        return self._sums[bisect_right(self._times, last)] - self._sums[bisect_left(self._times, first)]


class Premises:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._game = sources.game
        self._store = sources.game.store
        self._state = self._store.kernel.state
        self._stored = cache(self._read_stored)
        self._logged = cache(self._read_logged)

    def digest(self, premise: Premise) -> int:
        return _digest(getattr(self, str(premise[0]))(*premise[1:]))

    def _rows(self, query: Select[Any]) -> Iterable[Any]:
        return self._store.connection.execute(query, execution_options={"yield_per": 1000})

    def _read_stored(self, kind: str) -> dict[str, int]:
        rows = self._rows(select(_objects.key, _objects.properties).where(_objects.kind == kind))
        return {key: _digest(properties) for key, properties in rows}

    def _read_logged(self, kind: str) -> dict[str, int]:
        """Without the events' ids, which a recomputation changes."""
        query = select(*(column for column in _events if column is not _events.id)).where(_events.kind == kind)
        found: dict[str, int] = defaultdict(int)
        for row in self._rows(query.order_by(_events.key, _events.id)):
            found[row.key] = crc32(encode(tuple(row)), found[row.key])
        return found

    # Of every page

    def of_every_page(self) -> list[Premise]:
        """When one of these falls, which is rare, the whole site is written again."""
        return [
            ("basis",),
            ("mail_until", self._store.journal.last_id()),
            *(("post", post.id) for post in self._store.outbox.latest(1)),
            *(("nickname", address) for address in self._state.keys("address")),
            *(("person", name) for name in self._state.keys("player")),
        ]

    def nickname(self, address: str) -> object:
        return roster.at(self._state, address)

    def person(self, name: str) -> object:
        return self._sources.chronicle.person(name)

    def mail_until(self, entry: int) -> object:
        """A ruling can move a message to another time."""
        return [citation for citation, place in self._places.items() if not place.by_speaker and place.number <= entry]

    def basis(self) -> object:
        game, mask = self._game, self._sources.mask
        folders = [shipped.folder("templates"), self._store.folder / "templates"]
        templates = [file.read_bytes() for folder in folders for file in sorted(folder.rglob("*")) if file.is_file()]
        addresses = game.list_address, game.speaker, mask.apart, mask.domains, mask.aliases
        return VERSION, templates, game.seed_hash, game.start, game.ended, addresses

    def post(self, number: int) -> object:
        """It differs once an earlier backup has been restored."""
        posts = self._store.outbox.where(tables.outbox.c.id == number)
        return [(post.time, post.message_id, post.body) for post in posts]

    # Objects

    def stored(self, kind: str, number: int) -> object:
        return self._stored(kind).get(str(number))

    def exists(self, kind: str, number: int) -> object:
        return str(number) in self._stored(kind)

    def listed(self, kind: str, page: int) -> object:
        return paging.anchored(page, self._sources.chronicle.numbers(kind), int)

    def corrected(self, kind: str, key: str | int) -> object:
        return self._sources.corrections.of(kind, key)

    # People

    def addresses(self) -> object:
        return self._sources.mask.known

    def roster(self) -> object:
        return self._stored("address"), sorted(self._stored("player")), roster.referee(self._state)

    def player(self, person: str) -> object:
        names, name = self._sources.chronicle.names_of(person), roster.latest_name(self._state, person)
        logged = [self._logged(kind)[each] for kind in ("holdings", "racks", "hand", "player") for each in names]
        player = self._game.player(name)
        return name, logged, player, player and self._game.declared.player(name, True), self._stored("asset")

    # Rules

    def ruleset(self) -> object:
        return self._game.rules(), self._game.troubled_rules(), self._game.procedure()

    @cached_property
    def _revisions(self) -> dict[int, int]:
        found: dict[int, int] = defaultdict(int)
        for key, digest in self._stored("revision").items():
            found[int(key.partition("/")[0])] += digest
        return found

    def rule(self, number: int) -> object:
        game = self._game
        if not (rule := game.rule(number)):
            return None
        revisions = [self._revisions[each] for each in (rule.number, *rule.formerly)]
        worked_out = game.claims.citable(rule.number), game.declared.values_of(rule.number)
        return rule, self.stored("rule", rule.number), revisions, worked_out, rule.void and game.cite("precedence")

    @cached_property
    def _editions(self) -> _Series:
        stored = self._stored("revision")
        revisions = self._sources.chronicle.revisions
        return _Series((time, _digest((time, key, stored.get(key)))) for _, time, key in revisions)

    def rules_until(self, time: int) -> object:
        return self._editions.between(0, time)

    # Proposals, cases, claims and motions

    def published(self, number: int) -> object:
        return self._sources.chronicle.has_published(number)

    @cached_property
    def _closing(self) -> dict[int, int | None]:
        return {proposal.number: proposal.closes for proposal in self._game.proposals("open")}

    def proposal(self, number: int) -> object:
        return self.stored("proposal", number), self._closing.get(number)

    def case(self, number: int) -> object:
        return self._game.case(number), self._logged("case")[str(number)], self._game.claims.about(number)

    def claim(self, noun: claims.Noun, number: int) -> object:
        return self._game.claims.find(noun, number)

    def applied_under(self, cited: str) -> object:
        return self._game.claims.under(cited)

    def motion(self, number: int) -> object:
        return self._game.declared.motion(number)

    # Mail

    @cached_property
    def _places(self) -> dict[Citation, Place]:
        return self._sources.archive.every_citation()

    def thread(self, time: int, name: str) -> object:
        place = self._places.get(citation := Citation(time, name))
        outdated = place and place.by_speaker and [it.notice for it in self._sources.corrections.after(citation)]
        return place and (place, self._sources.archive.near(place), outdated)

    @cached_property
    def _posts(self) -> _Series:
        ruled = set(
            self._store.connection.scalars(select(tables.notes.c.key).where(tables.notes.c.key.like("means/%")))
        )
        rows = self._rows(select(_journal.stamp, _journal.id, _journal.outcome).where(_journal.public == true()))
        return _Series((row[0], _digest((*row, f"means/{row[1]}" in ruled))) for row in rows)

    def posts(self, first: int, last: int) -> object:
        """The players' mail to the list, and what came of it."""
        return self._posts.between(first, last)

    @cached_property
    def _notices(self) -> _Series:
        return _Series((it.time, _digest(it)) for it, place in self._places.items() if place.by_speaker)

    def notices(self, first: int, last: int) -> object:
        return self._notices.between(first, last)

    @cached_property
    def _days(self) -> list[int]:
        return sorted({citation.time // DAY * DAY for citation in self._places})

    def days_around(self, day: int) -> object:
        place = bisect_left(self._days, day)
        return self._days[max(0, place - 1) : place + 2]
