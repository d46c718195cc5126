"""The events that rules with code raise, as deeds."""

from collections.abc import Callable
from functools import partial

from nomicbot import nomic
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import belongings, deciding, events, leavers, procedure, starting, things, voting
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Scope, attempt
from nomicbot.engine.language.values import Thing
from nomicbot.engine.state import State
from nomicbot.meaning.language.hooks import BALLOTS

_AT_ONCE = (nomic.Adopted, nomic.CycleEnded, nomic.WeekEnded)
"""Their triggers cannot wait: for the proposal's changes, or for the next period."""
_ON_A_PROPOSAL = {
    nomic.Distributed: "distribute", nomic.Closed: "close", nomic.Resolving: "resolve",
    nomic.Adopted: "adopt", nomic.Rejected: "reject",
}  # fmt: skip
_PERIODS = {
    nomic.CycleStarted: "cycle starts", nomic.CycleEnded: "cycle ends",
    nomic.WeekStarted: "week starts", nomic.WeekEnded: "week ends",
}  # fmt: skip
_MEMBERSHIP = {nomic.Joined: "join", nomic.Left: "leave", nomic.Lost: "lose the game"}


def _one(kind: str, number: object) -> tuple[Thing]:
    return (Thing(kind, str(number)),)


def _deed(state: State, event: object) -> tuple[Deed | None, int | None]:
    """With the time at which it was sent, if that was earlier."""
    player, sort = partial(things.player, state), type(event)
    match event:
        case nomic.Voted(proposal=proposal, voter=name, choice=choice) if choice in BALLOTS:
            voter = player(name)
            sent = state.get(kinds.BALLOTS, str(proposal), voter.name, (None, 0, 0))[2]
            return voting.ballot(voter, proposal, choice), sent or None
        case nomic.Proposed(proposal, author):
            sent = state.get("proposal", str(proposal), "submitted")
            return Deed("submit", player(author), (_one("proposal", proposal),)), sent
        case nomic.Invoked(case, invoker):
            return Deed("invoke", player(invoker), (_one("case", case),)), None
        case nomic.Selected(case, judge):
            return Deed("select", None, ((player(judge),), _one("case", case))), None
        case nomic.Judged(case, judge, verdict):
            return Deed("judge", player(judge), (_one("case", case), verdict)), None
        case nomic.Overdue(case, judge):
            return Deed("fail to judge", player(judge), (_one("case", case),)), None
    if sort in _ON_A_PROPOSAL:
        return Deed(_ON_A_PROPOSAL[sort], None, (_one("proposal", vars(event)["proposal"]),)), None
    if sort in _MEMBERSHIP:
        return Deed(_MEMBERSHIP[sort], player(vars(event)["player"])), None
    return Deed(_PERIODS[sort]) if sort in _PERIODS else None, None


def _before_code(kernel: Kernel, event: object, deed: Deed) -> None:
    state = kernel.state
    match event:
        case nomic.Joined() | nomic.Proposed() | nomic.Invoked():
            thing: Thing = deed.arguments[0][0] if deed.arguments else things.player(state, vars(event)["player"])
            for stored, rule in things.declared_for(state, thing):
                attempt(Scope(kernel, rule), partial(things.begin, thing=thing, declared=stored))
        case nomic.Distributed(proposal):
            if (electorate := kernel.value("electorate", {"proposal": proposal})) is not None:
                state.set("proposal", str(proposal), "players", len(things.playing(state, electorate)))
        case nomic.Closed(proposal):
            state.set(kinds.WAITING, "players at the close", str(proposal), len(things.players(state)))
            voting.before_the_count(kernel, str(proposal))
        case nomic.CycleStarted() | nomic.CycleEnded():
            starting.turn_day(kernel, "start" if isinstance(event, nomic.CycleStarted) else "end")


def hear(kernel: Kernel, event: object, tell_code: Callable[[], None]) -> None:
    firing = kernel.context.firing
    outer = firing.rewarded
    firing.rewarded = event.proposal if isinstance(event, nomic.Adopted) else outer
    try:
        _hear(kernel, event, tell_code)
    finally:
        firing.rewarded = outer


def _hear(kernel: Kernel, event: object, tell_code: Callable[[], None]) -> None:
    """Code hears first, so a trigger on the close of a proposal finds its votes counted."""
    deed, sent = _deed(kernel.state, event)
    if deed is None or kernel.context.secret:
        tell_code()
        return
    if isinstance(event, nomic.CycleEnded):
        deciding.reveal(kernel)
    mark, proposal = kernel.mark(), getattr(event, "proposal", 0)
    with kernel.concerning(proposal if type(proposal) is int else 0):
        events.note(kernel, deed, sent)
        if not isinstance(event, nomic.Voted):
            _before_code(kernel, event, deed)
        tell_code()
    if isinstance(event, nomic.Selected):
        procedure.time_the_judge(kernel, event.case)
    if isinstance(event, _AT_ONCE):
        kernel.interpreter.settle(kernel, mark)
    if isinstance(event, nomic.Left) and deed.subject:
        with leavers.departing(kernel, deed.subject):
            kernel.interpreter.settle(kernel, mark)
        attempt(Scope(kernel, kernel.state.rule), partial(belongings.strip, thing=deed.subject))
