"""The public view of a game. Every post, answer and page is written from it, so it alone decides what is public."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import msgspec

from nomicbot.engine import (
    agenda,
    ballots,
    budget,
    calendar,
    claims,
    holdings,
    language_kinds,
    procedure,
    renumbering,
    roster,
    shipped_sets,
)
from nomicbot.engine.compiled import compiled, running
from nomicbot.engine.declared import currencies
from nomicbot.engine.hooks import example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes
from nomicbot.engine.questions import is_public
from nomicbot.engine.records import Message, Result, Turn
from nomicbot.engine.rulekeepor import numbers_in_force
from nomicbot.engine.ruleset import PROCEDURE, RUNNING
from nomicbot.letter import betrays
from nomicbot.mail.parse import Unreadable, parse
from nomicbot.meaning import figures
from nomicbot.meaning.wording import plain
from nomicbot.reports.awards import (
    Closing,
    Ending,
    at_close,
    at_resolution,
    ending_of,
    forestalled,
    timed_before,
    untold,
)
from nomicbot.reports.claims import Claims
from nomicbot.reports.declared import Declared
from nomicbot.reports.forecasts import Forecast, forecast_of
from nomicbot.reports.records import (
    Award,
    Ballot,
    Case,
    Movement,
    Offer,
    Part,
    Player,
    Proposal,
    Question,
    Revision,
    Rule,
    Section,
)
from nomicbot.store.game import Store
from nomicbot.times import NEVER

T = TypeVar("T")


class View:
    def __init__(self, store: Store, kernel: Kernel | None = None, now: int | None = None) -> None:
        """With a `kernel` from `Store.before`, it shows the past."""
        self.store = store
        self._kernel = kernel or store.kernel
        self._state = self._kernel.state
        self.now = store.now if now is None else now
        self.claims = Claims(self._kernel, self.now)
        self._budgets: dict[str, budget.Budget] = {}

    def _fact(self, name: str, default: Any = None) -> Any:
        return self._state.get("game", "", name, default)

    def _deadline(self, name: str, key: object = "") -> int | None:
        return agenda.coming(self._kernel, name, key)

    def _record(self, shape: type[T], kind: str, number: int, **more: Any) -> T | None:
        found = self._state.object(kind, str(number))
        return msgspec.convert(found | more | {"number": number}, shape) if found else None

    # The game

    list_address = property(lambda self: self._fact("list"))
    speaker = property(lambda self: self._fact("speaker"))
    start = property(lambda self: self._fact("start"))
    cycle = property(lambda self: calendar.cycle(self._kernel))
    next_cycle = property(lambda self: self._deadline("cycle end"))
    at_once = property(
        lambda self: self._fact("distribute") == "at once" or self._kernel.ruleset.raisers.get("Distributed", 0) < 0
    )
    ends = property(lambda self: self._deadline("end of the game"))
    over = property(lambda self: self._kernel.over)
    ended = property(lambda self: self._fact("named") and self._fact("ended"))
    """None until the winner has been named, since late mail may yet change who that is."""
    final_at = property(lambda self: self._deadline("final"))
    winners = property(lambda self: self._fact("winners") if self.ended else [])
    has_referee = property(lambda self: roster.referee(self._state) is not None)
    seed_hash = property(lambda self: self._fact("seed hash"))
    seed = property(lambda self: self._kernel.seed if self._fact("revealed") else None)
    word_list = property(lambda self: self._fact("word list") if "lexicographor" in self.reports() else None)
    word_list_notice = property(lambda self: self.word_list and self.store.facts.get("word list notice", ""))
    initial_set = property(lambda self: self._kernel.initial_set)

    some_rule = property(lambda self: next(reversed(numbers_in_force(self._state)), 1))
    """A number for an example."""

    def cite(self, topic: str) -> str:
        """The rule on a topic such as "precedence", in brackets after a space, or nothing if the game has none."""
        return shipped_sets.cite(self._state, topic)

    @property
    def cycle_number(self) -> int:
        """In cycles of the present length. It is 0 before the start."""
        if not self._fact("cycle number"):
            return 0
        # The web's `now` is that of the latest public mail, so the running cycle is known by its end.
        moment = self._fact("ended") or self.next_cycle or self.now + 1
        return max(moment - 1 - int(self.start), 0) // int(self.cycle) + 1

    @property
    def turn(self) -> Turn | None:
        """None if the game has no turns, or is over."""
        with self._kernel.dry_run(self.now):
            found: Turn | None = None if self.over else self._kernel.value("turn")
        return found

    def turn_order(self) -> list[str]:
        with self._kernel.dry_run(self.now):
            return self._kernel.value("turn order") or []

    def procedure(self) -> list[Part]:
        ruleset, parts = self._kernel.ruleset, sorted(self._state.objects("rule", PROCEDURE), key=lambda it: int(it[0]))
        return [
            Part(part["title"], part["text"], procedure.displacing(self._kernel, int(key)), int(key) in ruleset.yielded)
            for key, part in parts
        ]

    def draws(self) -> list[dict[str, Any]]:
        self.store.flush()
        return self.store.objects.draws() if self.seed else []

    def reports(self) -> list[str]:
        offices = {hook.declared.office for hook in self._kernel.ruleset.of_kind("report")}
        return ["speaker", "ruleset", *({"lexicographor"} & offices)]

    def sections(self, office: str = "speaker") -> list[Section]:
        """What the rules add to a report. Any office that has none of its own uses the Speaker's."""
        hooks = self._kernel.ruleset.of_kind("report")
        own = [hook for hook in hooks if (hook.declared.office == "lexicographor") == (office == "lexicographor")]
        with self._kernel.dry_run(self.now):
            texts = [(hook.declared.name, self._kernel.attempt(hook)) for hook in own]
        return [Section(title, str(text)) for title, text in texts if text]

    def phrases(self, kind: str = "action") -> list[tuple[int, str]]:
        """An example of each action or query that a rule has added, with the rule's number."""
        hooks = [hook for hook in self._kernel.ruleset.of_kind(kind) if not hook.declared.fallback]
        examples = [(hook.rule, example_of(hook)) for hook in hooks if hook.declared.phrases]
        return list(dict.fromkeys(examples))

    @cached_property
    def declared(self) -> Declared:
        return Declared(self._kernel, self.now)

    # Players

    def scores(self) -> list[tuple[str, int]]:
        """Highest first."""
        scores = [(name, holdings.balance(self._state, name, "points")) for name in roster.players(self._state)]
        return sorted(scores, key=lambda score: -score[1])

    def undetermined(self) -> dict[str, int]:
        """The points of each player's that do not count towards a win."""
        names = roster.players(self._state)
        held = {name: self._state.get("undetermined", roster.person(self._state, name), "points") for name in names}
        return {name: points for name, points in held.items() if points}

    def currencies(self) -> dict[str, str]:
        """The singular name of each, other than points, by its plural."""
        return {plural: one for plural, one in currencies(self._state).items() if plural.casefold() != "points"}

    def players(self) -> list[Player]:
        return [player for name, _ in self.scores() if (player := self.player(name))]

    def player(self, name: str) -> Player | None:
        if roster.player(self._state, name) != name:
            return None
        with self._kernel.dry_run(self.now):
            added = [part for part in self._kernel.values("player state", {"player": name}) if type(part) is dict]
        extras = {key: value for part in reversed(added) for key, value in part.items()}
        held = {asset: holdings.balance(self._state, name, asset) for asset in self.currencies()}
        points = holdings.balance(self._state, name, "points")
        return Player(name, points, held, self._state.get("player", name, "since"), extras)

    def gains(self, since: int) -> dict[str, int]:
        """Each player's net change of points."""
        gains = dict.fromkeys(roster.players(self._state), 0)
        for stamp, _, _, event in self.store.events.since(since, "holdings", list(gains)):
            if event.name == "points" and stamp <= self.now:
                gains[event.key] += (event.new or 0) - (event.old or 0)
        return gains

    def movements(self, name: str, latest: int) -> list[Movement]:
        """Newest first."""
        plurals = {key: asset["names"][1] for key, asset in self._state.objects("asset")}
        return [
            Movement(
                stamp, plurals.get(event.name, event.name), event.old or 0, event.new or 0, event.rule, cause, entry
            )
            for stamp, entry, cause, event in self.store.events.of("holdings", name, latest)
        ]

    def history(self, name: str, latest: int) -> list[Movement]:
        """Of a player's holdings, statuses and properties. Newest first."""
        person, events = roster.person(self._state, name), self.store.events
        logged = [*events.of(language_kinds.PROPERTY, f"player/{person}", latest)]
        for each in events.of(language_kinds.STATUS, latest=latest * 20):
            old, new = ([person] * (type(it) is list and person in it) for it in each.event[3:5])
            logged.append(each._replace(event=each.event._replace(old=old, new=new)))
        declared = [
            Movement(stamp, "", 0, 0, event.rule, cause, entry, line)
            for stamp, entry, cause, event in logged
            for line in changes.describe(self._state, *event[:5])
        ]
        return sorted([*self.movements(name, latest), *declared], key=lambda it: (-it.stamp, -it.entry))[:latest]

    def sender(self, address: str, name: str) -> str:
        """What to call the author of public mail. Anyone can sign with a player's name."""
        if nickname := roster.at(self._state, address):
            return nickname
        if roster.is_referee(self._state, address):
            return "The referee"
        shown = "" if betrays(name, address) else roster.tidy(name)
        return f"{shown or 'A stranger'} (not a player)"

    def message_ids(self, entries: Iterable[int]) -> dict[int, str]:
        """Of those journal entries that are public mail."""
        return self.store.journal.public_ids(list(entries))

    def words_of(self, entry: int, private_too: bool = False) -> str | None:
        """What the sender of a message wrote. Private mail is for the referee's eyes alone."""
        raw = self.store.journal.raw(entry) if private_too or self.message_ids([entry]) else None
        try:
            return parse(raw, self.list_address).own_text if raw else None
        except Unreadable:
            return None

    def results_of(self, entry: int, private_too: bool = False) -> list[Result]:
        """What the bot made of a message. Until voting closes, whether a ballot counted is for the referee alone."""
        record = self.store.journal.get(entry) if private_too or self.message_ids([entry]) else None
        results = record.outcome.results if record else []
        return [result for result in results if private_too or not result.sealed or self._is_unsealed(result)]

    def _is_unsealed(self, result: Result) -> bool:
        number = str(result.arguments.get("proposal")) if result.action in ballots.ACTIONS else ""
        return "closed" in self._state.object("proposal", number) and not self._deadline(ballots.VOTING, number)

    # Rules

    def rule(self, number: int) -> Rule | None:
        """A former number leads to the rule that had it."""
        number = renumbering.present(self._state, number)
        rule = self._record(Rule, "rule", number) if number > 0 else None
        contends = rule and (rule.compiled or not rule.shipped or self._state.get("rule", str(number), "claims"))
        if rule and contends and number in (ruleset := self._kernel.ruleset):
            rule.void, rule.outranked_by = number in ruleset.void, ruleset.rivals(number)
        return rule

    def has_rule(self, number: int) -> bool:
        return bool(self._state.object("rule", str(number)))

    def rules(self) -> list[Rule]:
        return [rule for number in numbers_in_force(self._state) if (rule := self.rule(number))]

    def troubled_rules(self) -> list[Rule]:
        """Those whose text and behaviour may differ."""
        found = [(key, rule) for status in RUNNING for key, rule in self._state.objects("rule", status)]
        keys = [key for key, rule in found if rule["status"] == "stale" or {"suspended", "failed"} & rule.keys()]
        return [rule for key in sorted(map(int, keys)) if (rule := self.rule(key)) and not rule.void]

    def enforced_from(self, proposals: list[Proposal]) -> dict[int, list[int]]:
        """The rules that each enacted, and that the bot enforces. A forecast may have said otherwise."""
        found: dict[int, list[int]] = {proposal.number: [] for proposal in proposals}
        for key, rule in self._state.objects("rule", "live"):
            runs = "compiled" in rule and "void" not in rule and int(key) not in self.store.kernel.ruleset.void
            if runs and (first := renumbering.revision(self._state, int(key), 1))["proposal"] in found:
                found[first["proposal"]].append(int(key))
        return found

    def unenforced_rules(self) -> list[int]:
        """Those that players wrote, and that have no mechanics."""
        return [int(key) for key, rule in self._state.objects("rule", "none") if not {"shipped", "void"} & rule.keys()]

    def revisions(self, rule: Rule, latest: int | None = None) -> list[Revision]:
        """Oldest first."""
        counts = range(1, rule.revisions + 1)[-latest if latest else 0 :]
        return [self.revision(rule.number, count) for count in counts]

    def revision(self, number: int, count: int) -> Revision:
        """A rule's first is 1."""
        made = renumbering.revision(self._state, number, count)
        author = self._state.get("proposal", str(made["proposal"]), "author") if made["proposal"] else None
        return msgspec.convert(made | {"author": author, "time": made["position"][0] or self.start}, Revision)

    def enforced(self, rule: Rule) -> list[str]:
        """The rule's sentences, as the bot understood them."""
        stored = self._state.object("rule", str(rule.number))
        return [says for _, says in running(stored) if says]

    def figures(self, rule: Rule) -> list[str]:
        """The words of its text that its code reads."""
        read = (
            self._state.get("rule", str(rule.number), "basis", {}).get("figures", []) if rule.status == "live" else []
        )
        found = [figures.find(unit, plain(rule.text))[place:][:1] for unit, place in read]
        return [match[0] for matches in found for match in matches]

    def unenforced(self, rule: Rule) -> list[str]:
        """The prose that it has in square brackets."""
        return list(compiled(self._state.object("rule", str(rule.number))).prose)

    # Proposals

    def proposal(self, number: int, asker: str | None = None) -> Proposal | None:
        """Until it is distributed, one that was sent privately is seen only by its author."""
        found = self._record(Proposal, "proposal", number, closes=self._deadline("voting period", number))
        if found is None or found.published:
            return found
        return (
            found if asker and roster.person(self._state, asker) == roster.person(self._state, found.author) else None
        )

    def has_published(self, number: int) -> bool:
        found = self._state.object("proposal", str(number))
        return bool(found) and (found["public"] or "distributed" in found or "published" in found)

    def proposals(self, status: str | None = None) -> list[Proposal]:
        return [found for key in self._state.keys("proposal", status) if (found := self.proposal(int(key)))]

    def is_resolving(self) -> bool:
        """Voting has closed on something that the Speaker is about to resolve."""
        return any(it.name == "resolve" and it.at <= self.now for it in agenda.queue(self._state, "duty").patient)

    def each_proposal(self, notices: list[dict[str, Any]]) -> list[Proposal]:
        return [found for notice in notices if (found := self.proposal(notice["proposal"]))]

    def forecast(self, number: int) -> Forecast:
        """In answer to a message it comes out of that message's budget. Otherwise each author has one."""
        author = self._state.get("proposal", str(number), "author")
        allowed = budget.granted() or self._budgets.setdefault(author, budget.Budget())
        return forecast_of(self._kernel, number, self.now, allowed)

    def forecasts(self, proposals: list[Proposal]) -> dict[int, Forecast]:
        return {proposal.number: self.forecast(proposal.number) for proposal in proposals}

    def awards(self, proposals: list[Proposal]) -> dict[int, list[Award]]:
        return at_resolution(self.store, self._kernel, proposals, self.now)

    def closings(self, proposals: list[Proposal]) -> dict[int, Closing]:
        return at_close(self.store, self._kernel, proposals)

    def forestalled(self, number: int) -> list[int]:
        return forestalled(self.store, self._state, number)

    def untold(self, announcements: list[dict[str, Any]], told: list[Award]) -> list[dict[str, Any]]:
        return untold(self._state, announcements, told)

    def last_awards(self) -> list[Award]:
        return timed_before(self.store, self._state, self.ended)

    def ending(self) -> Ending:
        return ending_of(self.store, self._state, self.ended)

    def ballots(self, proposal: Proposal) -> tuple[Ballot, ...]:
        stop = min(proposal.closed or NEVER, self.now + 1)
        return tuple(self._posted_ballots(proposal.distributed or stop, stop).get(proposal.number, ()))

    @cached_property
    def _posted_ballots(self) -> Callable[[int, int], dict[int, list[Ballot]]]:
        return lru_cache(4)(self._ballots_between)

    def _ballots_between(self, start: int, stop: int) -> dict[int, list[Ballot]]:
        found: dict[int, list[Ballot]] = defaultdict(list)
        for entry, outcome, *_ in self.store.journal.public(start, stop):
            choices: dict[int, set[str]] = defaultdict(set)
            for vote in (result.arguments for result in outcome.results if result.action == "vote"):
                choices[vote.get("proposal", 0)].add(vote.get("choice", ""))
            if choices and isinstance(entry.body, Message):
                voter = self.sender(entry.body.author, entry.body.name)
                ruled = self._state.note(f"means/{entry.id}") is not None
                # How a message that votes both ways is read depends on its sender's private vote.
                for number, choice in ((number, min(cast)) for number, cast in choices.items() if len(cast) == 1):
                    found[number].append(Ballot(voter, choice, entry.stamp, entry.message_id, entry.id, ruled))
        return found

    # Cases and rulings

    def case(self, number: int) -> Case | None:
        about = str(claims.about(self._state, number) or "") or None
        return self._record(Case, "case", number, due=self._deadline("judgement", number), about=about)

    def cases(self, *statuses: str) -> list[Case]:
        keys = [key for status in statuses or [None] for key in self._state.keys("case", status)]
        return [case for key in sorted(map(int, keys)) if (case := self.case(key))]

    def question(self, number: int) -> Question | None:
        return self._record(Question, "question", number)

    def questions(self, private_too: bool = False) -> list[Question]:
        keys = [key for key in self._state.keys("question", "open") if private_too or is_public(self._kernel, key)]
        return [found for key in keys if (found := self.question(int(key)))]

    def offer(self, number: int) -> Offer | None:
        return self._record(Offer, "offer", number, due=self._deadline("offer", number))

    def offers(self) -> list[Offer]:
        return [found for key in self._state.keys("offer", "open") if (found := self.offer(int(key)))]
