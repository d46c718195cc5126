"""What each path shows: a template, and what it needs from the public view.

A page that gives its premises is exported again only when one of them falls, so they must cover all that its template
reads. Those of names and citations are gathered as it is written. A page that gives none is always written.
"""

import calendar
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any, TypeVar

from nomicbot import times
from nomicbot.engine.claims import Noun
from nomicbot.meaning.changes.rulebook import RuleText
from nomicbot.reports import paging, snapshot
from nomicbot.reports.archive import Citation
from nomicbot.reports.chronicle import Amendment
from nomicbot.reports.paging import Page
from nomicbot.reports.records import Rule
from nomicbot.reports.threads import Place
from nomicbot.web import chart, links
from nomicbot.web.links import Premise
from nomicbot.web.search import Hit
from nomicbot.web.sources import Sources

T = TypeVar("T")
Data = dict[str, Any]

_NUMBER = "(-?[0-9]{1,15})"
_DAY = "([0-9]{4}-[0-9]{2}-[0-9]{2})"
_FEED_LENGTH = 20


class Missing(Exception):
    """There is no such page, or it is not public. A visitor cannot tell which."""


def _found(thing: T | None) -> T:
    if thing is None:
        raise Missing
    return thing


def _instant(text: str) -> int:
    with suppress(ValueError):
        if 0 <= (time := times.instant(text)) <= times.NEVER:
            return time
    raise Missing


def _matches(number: int, rule: Rule | RuleText, search: str, clean: Callable[[str], str]) -> bool:
    """Only what a page shows is searched, or a search could spell out an address."""
    text = clean(f"rule {number} {rule.title or ''} {rule.text}").casefold()
    return all(word.strip("\"'\u201c\u201d") in text for word in search.casefold().split())


class Pages:
    def __init__(
        self, sources: Sources, page: int, query: Mapping[str, str], clean: Callable[[str], str], live: bool
    ) -> None:
        self._live = live
        self._indexes = sources.indexes
        self._game = sources.game
        self._page = page
        self._query = query
        self._clean = clean
        self.archive = sources.archive
        self.corrections = sources.corrections
        self.chronicle = sources.chronicle
        self.premises: list[Premise] = []

    def find(self, path: str) -> tuple[str, Data]:
        for pattern, template, build in _ROUTES:
            if found := re.fullmatch(pattern, path):
                data = build(self, *found.groups())
                page: Page[Any] | None = data.get("page")
                if page.exists if page else self._page == 1:
                    return template, data
        raise Missing

    def _listed(self, noun: str, load: Callable[[int], T | None], *premise: str) -> Page[T]:
        numbers = self.chronicle.numbers(noun)
        shown = paging.anchored(self._page, numbers, int).items
        self.premises.append(("listed", noun, self._page))
        self.premises.extend((*premise, noun, number) for number in shown)
        return paging.anchored(self._page, numbers, load)

    def _credit(self, amendments: list[Amendment]) -> None:
        self.premises += [("proposal", it.new.proposal) for it in amendments]

    def plain(self) -> Data:
        return {}

    def front(self) -> Data:
        game = self._game
        leaders = [name for name, _ in game.scores()[: chart.MOST_LINES]]
        return {"chart": chart.chart(self.chronicle.scores(leaders), game.start, game.now)}

    def rules(self, at: str = "") -> Data:
        search, typed = self._query.get("q", "")[:200], self._query.get("at", "").strip()
        data: Data = {"search": search, "time": _instant(at) if at else None}
        try:
            data["time"] = _instant(typed) if typed else data["time"]
        except Missing:
            data["unread"] = typed
        self.premises += [("ruleset",) if data["time"] is None else ("rules_until", data["time"])]
        time = data["time"]
        rules: Mapping[int, Rule | RuleText]
        if time is None:
            rules = {rule.number: rule for rule in self._game.rules()}
        elif self._live or (whole := self.chronicle.last_whole(time)) == time:
            rules = self.chronicle.rules_at(time)
        else:
            changes = self.chronicle.changes(whole, time)
            rules = {number: text for number, text in changes.items() if text is not None}
            data |= {"whole": whole, "gone": [number for number in changes if number not in rules]}
        rules = {n: rule for n, rule in rules.items() if not search or _matches(n, rule, search, self._clean)}
        return data | {"rules": rules, "listed": [(n, it.title, it.text, it.mutable) for n, it in rules.items()]}

    def editions(self) -> Data:
        page = self.chronicle.editions(self._page)
        self.premises += [("rules_until", times.NEVER)]
        self._credit([amendment for edition in page.items for amendment in edition.amendments])
        return {"page": page}

    def rule(self, number: str) -> Data:
        rule = _found(self._game.rule(int(number)))
        page = self.chronicle.of_rule(rule, self._page)
        self.premises += [("rule", int(number)), ("applied_under", f"Rule {rule.number}")]
        self._credit(page.items)
        return {"rule": rule, "page": page}

    def proposals(self) -> Data:
        return {"page": self._listed("proposal", self._game.proposal)}

    def proposal(self, number: str) -> Data:
        proposal = _found(self._game.proposal(int(number)))
        ballots = self._game.ballots(proposal)
        ruled = any(ballot.ruled for ballot in ballots)
        # Those have a forecast, which anything can change.
        if proposal.status not in ("pending", "open"):
            opened, resolved = proposal.distributed or times.NEVER, proposal.resolved or times.NEVER
            self.premises += [
                ("proposal", proposal.number),
                ("corrected", "proposal", proposal.number),
                ("applied_under", f"Proposal {proposal.number}"),
                ("rules_until", self.chronicle.enacted(proposal) or proposal.resolved or 0),
                ("posts", opened, proposal.closed or times.NEVER),
                ("notices", min(opened, resolved), times.NEVER if ruled else resolved),
            ]
        return {"proposal": proposal, "ballots": ballots, "ruled": ruled}

    def cases(self) -> Data:
        return {"page": self._listed("case", self._game.case)}

    def case(self, number: str) -> Data:
        case = _found(self._game.case(int(number)))
        self.premises += [("case", case.number), ("corrected", "case", case.number)]
        self.premises += [("notices", case.invoked, case.judged or times.NEVER)]
        return {"case": case}

    def applications(self) -> Data:
        return {"page": self._listed("application", self._game.claims.application, "claim")}

    def claim(self, noun: Noun, number: str) -> Data:
        self.premises += [("claim", noun, int(number))]
        return {"claim": _found(self._game.claims.find(noun, int(number)))}

    def motions(self) -> Data:
        return {"page": self._listed("motion", self._game.declared.motion)}

    def motion(self, number: str) -> Data:
        self.premises += [("motion", int(number))]
        return {"motion": _found(self._game.declared.motion(int(number)))}

    def player(self, slug: str) -> Data:
        people = self.chronicle.people()
        person = _found(next((person for person in people if links.slug(self._clean(person)) == slug), None))
        name, page = people[person], self.chronicle.of_person(person, self._page)
        corrections = [*self.corrections.of("holdings", name), *self.corrections.of("racks", name)]
        # Each is shown once, on the page that has the last change before it.
        newer = (
            self.chronicle.of_person(person, self._page - 1).items[-1].stamp if self._page > 1 and page.items else None
        )
        shown = [
            it
            for it in corrections
            if (not page.more or it.notice.time >= page.items[-1].stamp) and (newer is None or it.notice.time < newer)
        ]
        lines = [(it.notice.time, None, it) for it in shown] + [(it.stamp, it, None) for it in page.items]
        self.premises += [("player", person), ("corrected", "holdings", name), ("corrected", "racks", name)]
        self.premises += [("notices", page.items[-1].stamp, page.items[0].stamp)] if page.items else []
        return {"name": name, "page": page, "corrected": corrections, "lines": sorted(lines, key=lambda it: -it[0])}

    def months(self) -> Data:
        """Newest first, each with its weeks. A day is its number, and its start if it has mail."""
        dated = [(links.formatted(day, "%Y %m"), day) for day in self.archive.days()]
        months = []
        for month, group in groupby(dated, lambda pair: pair[0]):
            days = {int(links.formatted(day, "%d")): day for _, day in group}
            weeks = calendar.Calendar().monthdayscalendar(*map(int, month.split()))
            months.append((min(days.values()), [[(date, days.get(date)) for date in week] for week in weeks]))
        return {"months": months[::-1]}

    def day(self, date: str) -> Data:
        start = _instant(date)
        page = self.archive.day(start, self._page)
        end = start + times.DAY - 1
        self.premises += [("posts", start, end), ("notices", start, end), ("days_around", start)]
        return {"day": start, "page": _found(page if page.items else None)}

    def mail(self, date: str, clock: str, name: str) -> Data:
        mail = _found(self.archive.find(Citation(_instant(f"{date}T{clock}"), name)))
        thread, length = self.archive.thread(mail.citation)
        self.premises += [("thread", *mail.citation)]
        return {"mail": mail, "thread": thread, "length": length}

    def search(self) -> Data:
        if not (typed := self._query.get("q", "").strip()[:200]):
            return {"search": "", "complete": True}
        complete = self._indexes.search.update(self._game, self.archive, self._clean)
        hits = [(hit, self._record(hit)) for hit in self._indexes.search.find(typed)]
        return {"search": typed, "complete": complete, "hits": hits}

    def _record(self, hit: Hit) -> object:
        if hit.kind in ("notice", "post"):
            return self.archive.at([Place(hit.kind == "notice", hit.number)])[0]
        return getattr(self._game, hit.kind)(hit.number)

    def feed(self) -> Data:
        return {"notices": self.archive.notices(_FEED_LENGTH)}

    def state(self) -> Data:
        proposals, cases = self._listed("proposal", self._game.proposal), self._listed("case", self._game.case)
        if self._page == 1:
            self.premises = []
        lists = proposals.items[::-1], cases.items[::-1]
        state = snapshot.public(self._game, *lists) if self._page == 1 else snapshot.docket(*lists)
        page = Page[object]([*proposals.items, *cases.items], self._page, proposals.more or cases.more)
        return {"state": state, "page": page}


_ROUTES: list[tuple[str, str, Callable[..., Data]]] = [
    (r"index\.html", "front.html", Pages.front),
    (r"play\.html", "play.html", Pages.plain),
    (r"rules\.html", "rules.html", Pages.rules),
    (r"rules/at/([0-9TZ-]+)\.html", "rules.html", Pages.rules),
    (r"rules/history\.html", "editions.html", Pages.editions),
    (rf"rules/{_NUMBER}\.html", "rule.html", Pages.rule),
    (r"proposals\.html", "proposals.html", Pages.proposals),
    (rf"proposals/{_NUMBER}\.html", "proposal.html", Pages.proposal),
    (r"cases\.html", "cases.html", Pages.cases),
    (rf"cases/{_NUMBER}\.html", "case.html", Pages.case),
    (r"applications\.html", "applications.html", Pages.applications),
    (rf"(application|ruling)s/{_NUMBER}\.html", "claim.html", Pages.claim),
    (r"things\.html", "things.html", Pages.plain),
    (r"motions\.html", "motions.html", Pages.motions),
    (rf"motions/{_NUMBER}\.html", "motion.html", Pages.motion),
    (r"players\.html", "players.html", Pages.plain),
    (r"players/([\w-]+)\.html", "player.html", Pages.player),
    (r"archive\.html", "archive.html", Pages.months),
    (rf"archive/{_DAY}\.html", "day.html", Pages.day),
    (rf"archive/{_DAY}/([0-9]{{6}})-(\w+)\.html", "mail.html", Pages.mail),
    (r"search\.html", "search.html", Pages.search),
    (r"search\.js", "search.js", Pages.plain),
    (r"feed\.atom", "feed.atom", Pages.feed),
    (r"state\.json", "state.json", Pages.state),
    (r"style\.css", "style.css", Pages.plain),
    (r"icon\.svg", "icon.svg", Pages.plain),
]
