"""The properties and adjectives of the game's own things, read from what the rules with code keep."""

from collections.abc import Callable
from typing import Any

from nomicbot.engine import agenda, calendar, proposals, renumbering
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import history, things
from nomicbot.engine.language.scope import STEPS, Scope
from nomicbot.engine.language.things import DRAFT, nickname, playing
from nomicbot.engine.language.values import Span, Thing, Time
from nomicbot.engine.orders import Executor
from nomicbot.engine.rulekeepor import digest
from nomicbot.engine.state import Properties
from nomicbot.meaning.changes import Change, apply_changes

_CHANGES = {"enacted": "enact", "re-enacted": "enact", "amended": "amend", "retitled": "amend"}
CHANGES = _CHANGES | {"repealed": "repeal", "transmuted": "transmute", "suspended": "suspend", "restored": "restore"}
"""The verb of each sort of revision."""


def ask(s: Scope, name: str, about_proposal: str = DRAFT, /, **about: Any) -> Any:
    s.charge(STEPS, 10)
    with s.kernel.concerning(int(about_proposal)):
        return s.kernel.value(name, about)


def record(s: Scope, thing: Thing) -> Properties:
    if thing.name == DRAFT and (action := s.context.action):
        sender = nickname(s.state, s.privy) if s.privy else ""
        return action.arguments | {"author": sender, "invoker": sender, "status": "pending"}
    return s.state.object(thing.kind, thing.name)


def stage(found: Properties) -> str:
    status: str = found.get("status", "")
    return "closed" if status == "open" and "closed" in found else status


def weight(s: Scope, voter: Thing, proposal: str = DRAFT) -> Any:
    found = ask(s, "weight", proposal, voter=nickname(s.state, voter))
    return 1 if found is None else found


def votes(s: Scope, proposal: Thing, choice: str) -> int:
    found = record(s, proposal)
    if "votes" in found:
        return sum(found.get("weights", {}).get(voter, 1) for voter, cast in found["votes"].items() if cast == choice)
    posted = history.posted_ballots(s, proposal.name)
    return sum(
        weight(s, Thing("player", voter), proposal.name) for voter in sorted(posted) if posted[voter][0] == choice
    )


def electorate(s: Scope, proposal: Thing) -> tuple[Thing, ...]:
    found = ask(s, "electorate", proposal.name, proposal=int(proposal.name))
    return things.every(s, "player") if found is None else playing(s.state, found)


def _quorum(s: Scope, proposal: Thing) -> Any:
    found = record(s, proposal)
    if "quorum" in found or proposal.name == DRAFT:
        return found.get("quorum", 0)
    # Until it is distributed, the quorum is what it would be if that were now.
    mark = s.kernel.mark()
    if "players" not in found:
        s.state.set("proposal", proposal.name, "players", len(electorate(s, proposal)))
    quorum = ask(s, "quorum", proposal.name, proposal=int(proposal.name)) or 0
    s.state.undo(mark[0])
    return quorum


def _quorate(s: Scope, proposal: Thing) -> bool:
    found = record(s, proposal)
    return bool(len(found.get("votes", history.posted_ballots(s, proposal.name))) >= _quorum(s, proposal))


def _passes(s: Scope, proposal: Thing) -> bool:
    tally = {f"votes_{choice}": votes(s, proposal, choice) for choice in ("for", "against")}
    return bool(ask(s, "majority", proposal.name, **tally))


def _closing_time(s: Scope, proposal: Thing) -> Time:
    return Time(record(s, proposal).get("closed") or agenda.coming(s.kernel, "voting period", proposal.name) or 0)


def _candidates(s: Scope, case: Thing) -> tuple[Thing, ...]:
    if case.name == DRAFT:
        return ()
    return playing(
        s.state, ask(s, "later judges" if record(s, case).get("judges") else "first judges", case=int(case.name))
    )


def usual_judging_period(kernel: Kernel) -> int:
    """The period in the text of the rule that times a judgement."""
    for hook in kernel.ruleset.hooks("deadline", "judgement"):
        if figure := kernel.state.get("rule", str(hook.rule), "figures", {}).get("period 0"):
            return int(figure[0] * (calendar.cycle(kernel) if figure[2] else 1) // figure[1])
    return calendar.cycle(kernel)


def _rule_author(s: Scope, rule: Thing) -> tuple[Thing, ...]:
    enacted_by = renumbering.revision(s.state, int(rule.name), 1).get("proposal")
    return playing(s.state, [s.state.get("proposal", str(enacted_by), "author")])


def _field(name: str) -> Callable[[Scope, Thing], str]:
    return lambda s, thing: record(s, thing).get(name) or ""


def _person(name: str) -> Callable[[Scope, Thing], tuple[Thing, ...]]:
    return lambda s, thing: playing(s.state, [record(s, thing).get(name)])


def _of_player(name: str, otherwise: Any) -> Callable[[Scope, Thing], Any]:
    return lambda s, player: ask(s, name, player=nickname(s.state, player)) or otherwise


def _at_close(s: Scope, proposal: Thing) -> int:
    counted: int | None = s.state.get(kinds.WAITING, "players at the close", proposal.name)
    return len(things.every(s, "player")) if counted is None else counted


PROPERTIES: dict[tuple[str, str], Callable[[Scope, Thing], Any]] = {
    **{(kind, "number"): lambda s, thing: int(thing.name) for kind in ("proposal", "case", "rule", "Rack")},
    ("player", "nickname"): lambda s, player: nickname(s.state, player),
    ("player", "weight"): lambda s, player: weight(s, player, str(s.context.firing.proposal)),
    ("player", "VLOP"): _of_player("VLOP", 0),
    ("player", "number of Tiles"): lambda s, player: len(_of_player("hand", "")(s, player)),
    ("player", "starting points"): _of_player("starting points", 0),
    ("player", "undetermined points"): lambda s, player: s.state.get("undetermined", player.name, "points", 0),
    ("proposal", "title"): _field("title"),
    ("proposal", "text"): _field("text"),
    ("proposal", "author"): _person("author"),
    ("proposal", "votes FOR"): lambda s, proposal: votes(s, proposal, "for"),
    ("proposal", "votes AGAINST"): lambda s, proposal: votes(s, proposal, "against"),
    ("proposal", "quorum"): _quorum,
    ("proposal", "voting period"): lambda s, proposal: Span(ask(s, "voting period", proposal.name) or 0),
    ("proposal", "closing time"): _closing_time,
    ("proposal", "electorate"): electorate,
    ("proposal", "players at the opening"): lambda s, it: record(s, it).get("players", len(electorate(s, it))),
    ("proposal", "players at the close"): _at_close,
    ("proposal", "rule changes"): lambda s, proposal: len({rule for _, rule in rule_changes(s, proposal)}),
    ("case", "statement"): _field("statement"),
    ("case", "invoker"): _person("invoker"),
    ("case", "Judge"): _person("judge"),
    ("case", "past Judges"): lambda s, case: playing(s.state, record(s, case).get("judges")),
    ("case", "candidates"): _candidates,
    ("case", "judging period"): lambda s, case: Span(
        ask(s, "judging period", case=int(case.name)) or usual_judging_period(s.kernel)
    ),
    ("case", "verdict"): _field("verdict"),
    ("rule", "title"): _field("title"),
    ("rule", "text"): _field("text"),
    ("rule", "author"): _rule_author,
    ("Rack", "owner"): lambda s, rack: things.racks(s).get(rack.name, ())[:1],
    ("Rack", "Keyword"): lambda s, rack: things.racks(s).get(rack.name, (None, ""))[1],
    **{(kind, "name"): lambda s, thing: thing.name for kind in ("office", "currency")},
    ("office", "holder"): lambda s, office: playing(s.state, things.holders(s.state, "player", office.name)),
    ("", "winners"): lambda s, _: playing(s.state, s.state.get("game", "", "winners", None) or ask(s, "winners")),
    ("", "cycle length"): lambda s, _: Span(calendar.cycle(s.kernel)),
}


def _at_stage(*stages: str) -> Callable[[Scope, Thing], bool]:
    return lambda s, proposal: stage(record(s, proposal)) in stages


ADJECTIVES: dict[tuple[str, str], Callable[[Scope, Thing], bool]] = {
    **{
        ("proposal", each): _at_stage(each)
        for each in ("pending", "open", "closed", "adopted", "rejected", "withdrawn")
    },
    ("proposal", "unresolved"): _at_stage("pending", "open", "closed"),
    ("proposal", "passes"): _passes,
    ("proposal", "quorate"): _quorate,
    ("proposal", "being rewarded"): lambda s, proposal: proposal.name == str(s.context.firing.rewarded),
    ("case", "open"): lambda s, case: "verdict" not in record(s, case),
    ("case", "judged"): lambda s, case: "verdict" in record(s, case),
    ("rule", "mutable"): lambda s, rule: bool(record(s, rule).get("mutable")),
    ("rule", "immutable"): lambda s, rule: not record(s, rule).get("mutable"),
    ("rule", "suspended"): lambda s, rule: bool(record(s, rule).keys() & {"paused", "suspended"}),
    ("office", "vacant"): lambda s, office: not PROPERTIES["office", "holder"](s, office),
}


def rule_changes(s: Scope, proposal: Thing, new: Callable[[str], bool] = bool) -> list[tuple[str, str]]:
    """The verb and the rule's number of each change that a proposal made, or would make if it were adopted now.

    An enactment counts if its rule is `new`, which is asked while that rule exists.
    """

    def listed(revisions: list[tuple[str, Properties]]) -> list[tuple[str, str]]:
        made = [
            (CHANGES.get(it["change"]), renumbering.present(state, int(key.split("/")[0]))) for key, it in revisions
        ]
        return [(verb, str(rule)) for verb, rule in made if verb and (verb != "enact" or new(str(rule)))]

    kernel, state, found = s.kernel, s.state, record(s, proposal)
    if "changes" in found:
        s.charge(STEPS, 500)
        revisions = [(key, each["record"]) for key, each in state.objects("revision")]
        return listed([(key, each) for key, each in revisions if each["proposal"] == int(proposal.name)])
    if s.context.firing.supposing:
        return []
    text = found.get("text", "")
    s.charge(STEPS, 1000 + len(text))
    if proposal.name == DRAFT:
        changes = kernel.read_once(f"changes/{digest(text)}", list[Change], lambda: kernel.readers.changes(text))
    else:
        changes = proposals.changes(kernel, int(proposal.name))
    with kernel.dry_run(s.context.now) as context:
        context.firing.supposing = True
        mark = len(state.trail)
        apply_changes(changes, Executor(kernel, int(proposal.name)))
        return listed([(event.key, event.new) for event in state.trail[mark:] if event.kind == "revision"])
