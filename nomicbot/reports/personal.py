"""What one player alone may be shown: eir own ballots, proposals and preferences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nomicbot.engine import ballots, language_kinds, roster
from nomicbot.engine.host import SEALED
from nomicbot.engine.language.attempts import SEALED_ACTS
from nomicbot.engine.language.elections import votes_key
from nomicbot.engine.records import Result
from nomicbot.engine.references import PublicFacts
from nomicbot.reports.records import Case, Owed, Proposal
from nomicbot.reports.view import View
from nomicbot.store.game import Store


def prefer(store: Store, player: str, topic: str, wanted: bool) -> None:
    """A preference is no part of the gamestate, so no ruling undoes it."""
    key = f"{topic} off"
    store.facts.set(key, store.facts.get(key, {}) | {roster.person(store.kernel.state, player): not wanted})


def _wants(store: Store, player: str, topic: str) -> bool:
    return not store.facts.get(f"{topic} off", {}).get(roster.person(store.kernel.state, player))


def wants_receipt(store: Store, sender: str, results: Sequence[Result]) -> bool:
    """A failure is always told, and so is a proposal's forecast."""
    if not store.facts.get("receipts off") or any(not result.ok or result.action == "propose" for result in results):
        return True
    return _wants(store, roster.at(store.kernel.state, sender), "receipts")


def unvoted(store: Store, sender: str) -> list[int]:
    """The open proposals on which a player has no vote. A receipt names them, in case a vote was not read."""
    return PublicFacts(store.kernel, sender).unvoted(ballots.closing_times(store.kernel.state, store.now))


def filed(view: View, entry: int) -> list[Proposal]:
    """The proposals that a message has just made."""
    pending = view.store.kernel.state.objects("proposal", "pending")
    made = [view.proposal(int(key), found["author"]) for key, found in pending if found["message"] == entry]
    return [proposal for proposal in made if proposal]


@dataclass
class Waiting:
    proposals: list[Proposal]
    cases: list[Case]
    turn_ends: int | None = None
    replied: bool = False
    """The player answered the distribution, and has no vote on any of it."""
    duties: list[Owed] = field(default_factory=list)


class Personal:
    def __init__(self, view: View, name: str) -> None:
        self._view = view
        self._state = view.store.kernel.state
        self.name = name
        self._person = roster.person(self._state, name)
        self.playing = roster.player(self._state, name) is not None

    def has_lost(self) -> bool:
        return bool(self._state.get("loser", self._person, "lost"))

    def vote(self, proposal: int) -> str | None:
        found: str | None = self._state.get(SEALED, f"voting period/{proposal}", f"@{self._person}")
        kept = [] if found else ballots.kept(self._state, proposal, self.name)
        return kept[0][1].get("choice") if kept else found

    def sealed(self) -> list[str]:
        """The words of eir acts that wait for the end of the cycle."""
        acts = sorted(self._state.object(language_kinds.SECRET, SEALED_ACTS).items())
        return [act["action"]["text"] for name, (_, act) in acts if name.startswith(f"{self._person}/")]

    def electoral_vote(self, office: str) -> str | None:
        chosen = self._state.get(language_kinds.SECRET, votes_key(office), self._person)
        return roster.latest_name(self._state, chosen) if chosen else None

    def turn_ends(self) -> int | None:
        """If it is eir turn, and e has yet to propose."""
        turn = self._view.turn
        return turn["ends"] if turn and turn["player"] == self.name else None

    def pending(self) -> list[Proposal]:
        found = [self._view.proposal(int(key), self.name) for key in self._state.keys("proposal", "pending")]
        return [
            proposal for proposal in found if proposal and roster.latest_name(self._state, proposal.author) == self.name
        ]

    def cases(self, among: list[Case] | None = None) -> list[Case]:
        cases = self._view.cases("open") if among is None else among
        return [case for case in cases if case.due and roster.player(self._state, case.judge or "") == self.name]


def reminders(view: View) -> Iterator[tuple[str, Waiting]]:
    """Only of what has been waiting a while, and closes before the next reminder could come."""
    soon, settled = view.now + view.cycle, view.now - view.cycle // 4
    proposals = [found for found in view.proposals("open") if view.now < (found.closes or 0) <= soon]
    proposals = [found for found in proposals if (found.distributed or 0) <= settled]
    cases = [case for case in view.cases("open") if case.due and case.due <= soon and case.invoked <= settled]
    answered = _answered(view, proposals)
    owed = view.store.kernel.state.keys(language_kinds.DUTY, "owed")
    turn = view.turn
    mover = turn["player"] if turn and view.now < (turn["ends"] or 0) <= soon - view.cycle // 4 else None
    for name in roster.players(view.store.kernel.state) if proposals or cases or owed or mover else []:
        own = Personal(view, name)
        waiting = Waiting([found for found in proposals if not own.vote(found.number)], own.cases(cases))
        waiting.duties = [
            it for it in view.declared.duties(name) if it.due <= soon and (waiting.proposals or not it.voting)
        ]
        waiting.turn_ends = own.turn_ends() if name == mover else None
        waits = waiting.proposals or waiting.cases or waiting.duties or waiting.turn_ends
        if waits and _wants(view.store, name, "reminders"):
            unvoted = {found.number for found in waiting.proposals}
            waiting.replied = any(unvoted.issuperset(each) for each in answered.get(name, ()))
            yield name, waiting


def _answered(view: View, proposals: list[Proposal]) -> dict[str, list[list[int]]]:
    """The distributions to which each player has replied."""
    answered: dict[str, list[list[int]]] = {}
    since = min((found.distributed or 0 for found in proposals), default=None)
    for _, message in view.store.journal.mail_from(since, "Distribution") if since is not None else ():
        if message.reading.distribution:
            name = roster.at(view.store.kernel.state, message.author)
            answered.setdefault(name, []).append(message.reading.distribution)
    return answered
