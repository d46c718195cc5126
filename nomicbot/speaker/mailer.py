"""Decides who is told what, and queues it in the outbox."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from jinja2 import TemplateError

from nomicbot.engine import roster
from nomicbot.engine.claims import Claim
from nomicbot.engine.records import REFEREE, Notice, Result
from nomicbot.engine.state import State
from nomicbot.letter import Letter
from nomicbot.reports import differences, personal
from nomicbot.reports.view import View
from nomicbot.reports.writer import Writer
from nomicbot.speaker.intake import OWN_ID
from nomicbot.speaker.recorder import News
from nomicbot.store.database import TEMPORARY
from nomicbot.store.game import Store
from nomicbot.store.outbox import Concerns, Corrected, Kind, Post
from nomicbot.times import DAY

log = logging.getLogger(__name__)
Notices = list[tuple[Notice, list[str]]]
_NUMBERED = ("proposal", "case")
_CARRIERS = {
    "applications": ("winner", "distribution"),
    "announcement": ("resolution", "distribution", "applications", "scores"),
    "turn": ("resolution",),
}
_WITH_SCORES = ("distribution", "applications", "resolution", "reports", "scores")


def _corrected(news: News, changes: list[differences.Difference]) -> Corrected | None:
    """Only public changes date it, since the recomputation may have begun at a private message."""
    past = [change for change in changes if change[:2] in news.since]
    if not past:
        return None
    return Corrected(min(news.since[change[:2]] for change in past), [it for it in past if it.kind != "rule"])


def _cause(state: State, news: News) -> str:
    """Of a change to the past. Nothing, for late mail."""
    causes = ["a ruling" for notice, _ in news.notices if notice.template == "ruling"]
    for data in (notice.data for notice, _ in news.notices if notice.template == "claim"):
        claim = Claim(data["noun"], data["number"])
        withdrawn = claim.record(state).get("why") == "withdrawn"
        causes.append(f"the {'withdrawal of' if withdrawn else 'challenge to'} {claim}")
    return " or ".join(dict.fromkeys(causes)).capitalize()


class Mailer:
    def __init__(self, store: Store, operator: str | None, written: Callable[[str, int], None]) -> None:
        self.store = store
        self._operator = operator
        self._written = written
        self.writer = Writer(store.folder)
        self.sent: int | None = None
        """What to put down as the time of sending, for mail that is never to be sent."""

    def view(self, now: int) -> View:
        return View(self.store, now=now)

    def queue(self, kind: Kind, to: str, text: str, now: int, answering: str | None = None, **concerns: Any) -> Post:
        """The first line of `text` is its subject."""
        store = self.store
        number = store.outbox.next_id()
        # A counter would show the list how much private mail has gone out.
        token = hashlib.blake2b(f"{store.facts.get('seed')}/{number}/{now}".encode(), digest_size=12).hexdigest()
        message_id = f"{OWN_ID}{token}@{store.kernel.state.get('game', '', 'speaker').rpartition('@')[2]}>"
        subject, _, body = text.replace("\0", "").partition("\n")
        body = body.strip("\n") + "\n"
        post = Post(
            number, now, kind, to, subject.strip(), body, message_id, answering, Concerns(**concerns), self.sent
        )
        store.outbox.add(post)
        self._written(message_id, now)
        return post

    def render(self, template: str, now: int, /, **data: Any) -> str:
        """A template that a game has overridden can be wrong, and then the shipped one serves."""
        try:
            return self.writer.render(template, game=self.view(now), **data)
        except Exception as error:
            self._excuse(error, now, template=template)
        return self.writer.render_shipped(template, game=self.view(now), **data)

    @contextmanager
    def excused(self, now: int, **details: Any) -> Iterator[None]:
        """A bug in the block is the operator's to hear of, and the game goes on."""
        try:
            yield
        except Exception as error:
            self._excuse(error, now, **details)

    def _excuse(self, error: Exception, now: int, **details: Any) -> None:
        if isinstance(error, TEMPORARY) and not isinstance(error, TemplateError):
            raise error
        log.error("Something tripped a bug", exc_info=error)
        if details.get("template") != "mail/alert":
            self.alert(now, fault=f"{type(error).__name__}: {error}", **details)

    def alert(self, now: int, **details: Any) -> None:
        text = self.render("mail/alert", now, details=details)
        log.error("%s", " ".join(text.replace("\n", ":", 1).split()))
        if self._operator:
            self.queue("alert", self._operator, text, now)

    def address(self, sender: str) -> str:
        """Answers go to the address on record, whatever a message asks."""
        state = self.store.kernel.state
        return roster.address(state, roster.at(state, sender)) or sender

    def answer(self, kind: Kind, letter: Letter, text: str, now: int, **concerns: Any) -> None:
        if text:
            references = [*letter.references[:1], *letter.references[1:][-3:]]
            self.queue(
                kind, self.address(letter.author), text, now, letter.message_id, references=references, **concerns
            )

    def receipt(self, now: int, entry: int, results: Sequence[Result], /, **data: Any) -> str:
        filed = any(result.action == "propose" for result in results)
        proposals = personal.filed(self.view(now), entry) if filed else []
        return self.render("mail/receipt", now, results=results, proposals=proposals, **data)

    def tell(self, news: News, now: int) -> Notices:
        """Write of what has changed in the past, and return the notices that are left to post."""
        state = self.store.kernel.state
        cause = _cause(state, news) if news.revised else ""
        for entry, results in news.revised.values():
            author = getattr(entry.body, "author", "")
            about = {"cause": cause, "message_id": entry.message_id, "stamp": entry.stamp}
            text = self.receipt(now, entry.id, results, revised=True, **about)
            self.queue("receipt", self.address(author), text, now, entry.message_id, failure=True)
        rulings = [notice.data for notice, _ in news.notices if notice.template == "ruling"]
        claims = [found for found in news.notices if found[0].template == "claim"]
        # The notice that an appealed ruling is upheld has its text and its changes already.
        appealed = {notice.data["number"] for notice, _ in claims if notice.data["noun"] == "ruling"}
        upheld = bool(rulings) and all(ruling.get("offer") in appealed for ruling in rulings)
        if claims:
            # A challenge has not caused what the other actions of its message did.
            apart = {} if upheld else {key: old for key, old in news.before_own.items() if key[0] != "game"}
            changes = differences.describe(state, news.before, apart) if upheld or news.since else []
            posted = [found for found in news.notices if found in claims or (upheld and found[0].template == "ruling")]
            periods, data = sorted({it for _, begun in posted for it in begun}), [notice.data for notice, _ in claims]
            told = [change for change in changes if upheld or change.kind != "case"]
            resumed = bool(news.before.get(("game", "", "ended"))) and not self.store.kernel.over
            details = {"notices": data, "changes": told, "resumed": resumed}
            self._post("notices/claim", None, now, periods, _corrected(news, changes), **details)
        if (rulings and not upheld) or (news.corrected and not claims):
            changes = differences.describe(state, news.before)
            periods = sorted({it for notice, begun in news.notices if notice.template == "ruling" for it in begun})
            if changes or any(ruling["text"] or ruling.get("number") for ruling in rulings):
                corrected = _corrected(news, changes)
                self._post("notices/ruling", None, now, periods, corrected, notices=rulings, changes=changes)
        return [found for found in news.notices if found[0].template not in ("ruling", "claim")]

    def untold_scores(self, notices: Notices, now: int) -> Notices:
        """A post for the start of a cycle that has no other with the scores, if they have changed."""
        game = self.view(now)
        if game.at_once or game.ended or game.cycle < DAY or any(it.template in _WITH_SCORES for it, _ in notices):
            return []
        return [] if self._scores(now) == self.store.facts.get("scores told", {}) else [(Notice("scores"), [])]

    def _scores(self, now: int) -> dict[str, int]:
        return {name: points for name, points in self.view(now).scores() if points}

    def post(self, notices: Notices, now: int) -> None:
        """Those of one kind to one recipient share a message. Announcements, applications and turns ride along."""
        groups: dict[tuple[str, str | None], Notices] = {}
        for found in notices:
            groups.setdefault((found[0].template, found[0].to), []).append(found)
        if any((template, None) in groups for template in _WITH_SCORES):
            self.store.facts.set("scores told", self._scores(now))
        riders: dict[str, dict[str, Notices]] = defaultdict(dict)
        for rider, carriers in _CARRIERS.items():
            if carrier := next((template for template in carriers if (template, None) in groups), None):
                riders[carrier][rider] = groups.pop((rider, None), [])
        for (template, to), group in groups.items():
            data = [notice.data for notice, _ in group]
            carried = riders[template] if to is None else {}
            periods = sorted({period for _, periods in chain(group, *carried.values()) for period in periods})
            if template == "reports":
                for name in self.view(now).reports():
                    self._post(f"reports/{name}", None, now)
            elif template == "reminders":
                for player, waiting in personal.reminders(self.view(now)):
                    self._post("mail/reminder", player, now, waiting=waiting)
            else:
                extra = {rider: [notice.data for notice, _ in carried.get(rider, [])] for rider in _CARRIERS}
                more = {
                    "announcements": extra["announcement"],
                    "applications": extra["applications"],
                    "turns": extra["turn"],
                }
                self._post(f"notices/{template}", to, now, periods, notices=data, **more)

    def _post(
        self,
        template: str,
        to: str | None,
        now: int,
        periods: Sequence[str] = (),
        corrected: Corrected | None = None,
        /,
        **data: Any,
    ) -> None:
        state = self.store.kernel.state
        if to is None:
            address = state.get("game", "", "list")
        else:
            address = roster.referee(state) if to == REFEREE else roster.address(state, to)
        text = self.render(template, now, player=to, **data)
        if address and text:
            distributed = template == "notices/distribution"
            proposals = [notice["proposal"] for notice in data["notices"]] if distributed else []
            if template == "mail/reminder":
                unvoted = [proposal.number for proposal in data["waiting"].proposals]
                self.queue("answer", address, text, now, expires=self.view(now).next_cycle, unvoted=unvoted)
            else:
                about = [f"{kind}/{it[kind]}" for it in data.get("notices", ()) for kind in _NUMBERED if kind in it]
                concerns = {"periods": list(periods), "proposals": proposals, "about": about, "corrected": corrected}
                self.queue("notice", address, text, now, None, topic=template, **concerns)
