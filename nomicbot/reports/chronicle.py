"""The public past: what has happened, to whom, and how the scores and the rules came to be as they are."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, and_, or_

from nomicbot.engine import claims, language_kinds, renumbering, roster
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.readers.proposals.standalone import amend
from nomicbot.reports import paging
from nomicbot.reports.paging import Page
from nomicbot.reports.records import Case, Proposal, Revision, Rule
from nomicbot.reports.view import View
from nomicbot.store import tables
from nomicbot.store.events import Logged

_c = tables.events.c
# As an expression it has no index, so the log is read from its end and no further than the page.
_KIND = _c.kind.concat("")
_NEWS = or_(
    and_(_KIND == "proposal", _c.name == "public", _c.new == "true"),
    and_(_KIND == "proposal", _c.name == "status", _c.new.in_(['"open"', '"adopted"', '"rejected"'])),
    and_(_KIND == "case", _c.name.in_(["statement", "verdict"]), _c.new != "null"),
    and_(_KIND == "player", _c.name == "status"),
    and_(_KIND == "racks", _c.old != "null", _c.new != "null"),
    and_(_KIND == "revision", _c.stamp > 0),
)
_SAMPLES = 80
_SHORT = 300
_RULES_TO_A_CHANGE = 50
_KINDS = {"application": claims.KINDS["application"], "motion": language_kinds.MOTION}


class Happening(NamedTuple):
    """A public change to one property. An asset is named by its plural."""

    stamp: int
    kind: str
    key: str
    name: str
    old: Any
    new: Any
    rule: int
    cause: str
    entry: int
    """Only for `Archive.cite`, since it counts private mail."""


class Amendment(NamedTuple):
    rule: int
    old: Revision | None
    new: Revision


class Edition(NamedTuple):
    """The changes made to the rules at one moment."""

    time: int
    amendments: list[Amendment]


class Chronicle:
    """Lists are newest first."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._store = view.store
        self._state = view.store.kernel.state
        self.numbers = cache(self._numbers)
        # The proposals that were resolved together ask for the same.
        self._made_at = lru_cache(8)(self._revisions_at)
        self._stood_at = lru_cache(8)(self.rules_at)

    # People

    def people(self) -> dict[str, str]:
        """The latest nickname of everyone who has played, by eir first."""
        return {person: found["nickname"] for person, found in self._state.objects("person")}

    def person(self, name: str) -> str | None:
        return roster.person(self._state, name) if self._state.object("player", name) else None

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name, found in self._state.objects("player"):
            names.setdefault(found["person"], []).append(name)
        return names

    def names_of(self, person: str) -> list[str]:
        return self._names.get(person, [])

    def of_person(self, person: str, page: int) -> Page[Happening]:
        names = self.names_of(person)
        wanted = and_(_c.kind.in_(["holdings", "racks", "hand", "player"]), _c.key.in_(names))
        return self._happenings(wanted & ((_c.kind != "player") | (_c.name == "status")), page, paging.SIZE)

    def scores(self, names: list[str]) -> dict[str, list[tuple[int, int]]]:
        """Each player's points over time, oldest first, thinned to what a chart can show."""
        start = self._view.start
        series = {name: [(max(start, self._state.get("player", name, "since")), 0)] for name in names}
        step = max(1, (self._view.now - start) // _SAMPLES)
        for stamp, _, _, event in self._store.events.samples("holdings", names, "points", step):
            if max(stamp, start) >= series[event.key][0][0]:
                series[event.key].append((max(stamp, start), event.new or 0))
        return series

    # Events

    def news(self, count: int) -> list[Happening]:
        return self._happenings(_NEWS, 1, count).items

    def of_case(self, case: Case) -> list[Happening]:
        told = _c.name.in_(["statement", "judge", "verdict"])
        return self._happenings(and_(_c.kind == "case", _c.key == str(case.number), told), 1, paging.SIZE).items

    def _happenings(self, condition: ColumnElement[bool], page: int, size: int) -> Page[Happening]:
        def fetch(skip: int, count: int) -> list[Logged]:
            return self._store.events.newest(condition, skip, count)

        return paging.fetched(page, fetch, lambda found: map(self._happening, found), size)

    def _happening(self, logged: Logged) -> Happening:
        stamp, entry, cause, event = logged
        if event.kind == "holdings":
            event = event._replace(name=self._state.get("asset", event.name, "names", [event.name])[-1])
        return Happening(stamp or self._view.start, *event, cause, entry)

    # Proposals and cases

    def _numbers(self, noun: str) -> list[int]:
        """Of the proposals, cases, applications or motions that are public."""
        numbers = self._store.objects.numbers(_KINDS.get(noun, noun))
        # One that came to nothing may never have been distributed.
        unsure = ("pending", "lapsed", "withdrawn") if noun == "proposal" else ()
        keys = (int(key) for status in unsure for key in self._state.keys(noun, status))
        private = {number for number in keys if not self._view.has_published(number)}
        return [number for number in numbers if number not in private]

    @cached_property
    def _published(self) -> set[int]:
        return set(self.numbers("proposal"))

    def has_published(self, number: int) -> bool:
        """As the view's, for a page that may ask of thousands."""
        return number in self._published

    def decided(self, count: int) -> list[Proposal]:
        resolutions = self._store.events.newest(and_(_KIND == "proposal", _c.name == "resolved"), 0, count)
        return [found for *_, event in resolutions if (found := self._view.proposal(int(event.key)))]

    # Rules

    def _amendment(self, key: str) -> Amendment:
        number, count = map(int, key.split("/"))
        # Only its present number leads to all of its former ones.
        old = self._view.revision(renumbering.present(self._state, number), count - 1) if count > 1 else None
        return Amendment(number, old, self._view.revision(number, count))

    def of_rule(self, rule: Rule, page: int) -> Page[Amendment]:
        counts = range(rule.revisions, 0, -1)
        return paging.sliced(page, counts, lambda count: self._amendment(f"{rule.number}/{count}"), size=20)

    def enacted(self, proposal: Proposal) -> int:
        """When its changes were made, or 0."""
        return int(self._state.get("proposal", str(proposal.number), "enacted", [0])[0])

    def of_proposal(self, proposal: Proposal) -> list[Amendment]:
        """In the order in which they were made."""
        if not (enacted := self._state.get("proposal", str(proposal.number), "enacted")):
            return []
        made = self._made_at(enacted[0])
        return [self._amendment(key) for entry, number, key in made if (entry, number) == (enacted[1], proposal.number)]

    def _revisions_at(self, stamp: int) -> list[tuple[int, int, str]]:
        made = self._store.events.where(_c.stamp == stamp, _KIND == "revision")
        return [(entry, event.new["proposal"], event.key) for _, entry, _, event in made]

    def forgone(self, proposal: Proposal) -> list[tuple[int, RuleText | None, RuleText | None]]:
        """Each rule that a rejected proposal would have changed, before and after."""
        before = self._stood_at((proposal.resolved or 0) - 1)
        after = amend(before, proposal.text).rules
        touched = [n for n, rule in after.items() if rule is not before.get(n)] + list(before.keys() - after.keys())
        return [(n, before.get(n), after.get(n)) for n in sorted(touched) if before.get(n) != after.get(n)]

    @cached_property
    def revisions(self) -> list[tuple[int, int, str]]:
        """The event, time and key of each, oldest first."""
        start = self._view.start
        return [(event, stamp or start, key) for event, stamp, key in self._store.events.index("revision")]

    def editions(self, page: int) -> Page[Edition]:
        def load(moment: tuple[int, Sequence[str]]) -> Edition:
            return Edition(moment[0], [self._amendment(key) for key in moment[1]])

        moments = [(time, [row[2] for row in rows]) for time, rows in groupby(self.revisions, lambda row: row[1])]
        return paging.sliced(page, moments[::-1], load, size=25)

    @cached_property
    def _texts(self) -> list[tuple[int, int, RuleText | None]]:
        """Each time that a number's rule changed, oldest first. None if the number then had no rule."""
        texts: list[tuple[int, int, RuleText | None]] = []
        for stamp, _, _, event in self._store.events.of("revision"):
            time, made = stamp or self._view.start, event.new
            text = None if made["change"] == "repealed" else RuleText(made["text"], made["title"], made["mutable"])
            texts += [(time, made["former"], None)] if made.get("former") else []
            texts.append((time, int(event.key.partition("/")[0]), text))
        return texts

    def changes(self, after: int, until: int) -> dict[int, RuleText | None]:
        """The last text of each rule that changed, by number. None if it went."""
        first, stop = (bisect_right(self._texts, time, key=itemgetter(0)) for time in (after, until))
        latest = dict(map(itemgetter(1, 2), self._texts[first:stop]))
        return {number: latest[number] for number in sorted(latest)}

    def rules_at(self, time: int) -> dict[int, RuleText]:
        """From each rule's revisions, so that no event need be undone."""
        return {number: text for number, text in self.changes(-1, time).items() if text is not None}

    @cached_property
    def _whole(self) -> list[int]:
        times, changes, in_force = [], 0, set[int]()
        for time, texts in groupby(self._texts, itemgetter(0)):
            for _, number, text in texts:
                changes += 1
                (in_force.discard if text is None else in_force.add)(number)
            if len(in_force) <= max(_SHORT, changes * _RULES_TO_A_CHANGE):
                times.append(time)
                changes = 0
        return times

    def last_whole(self, time: int) -> int:
        """Of the editions until then, the last that an export gives in full.

        If it gave every edition of a long ruleset so, it would grow as the square of the game.
        """
        place = bisect_right(self._whole, time)
        return self._whole[place - 1] if place else time
