"""The gamestate as JSON."""

from itertools import takewhile
from typing import Any

import msgspec

from nomicbot import times
from nomicbot.engine import roster
from nomicbot.engine.host import sealed_values
from nomicbot.engine.kernel import Kernel
from nomicbot.reports.records import Case, Item, Player, Proposal
from nomicbot.reports.view import View
from nomicbot.store.game import Store
from nomicbot.store.objects import Objects

Json = dict[str, Any]


def kernel_at(store: Store, time: int) -> Kernel:
    """The game as it stood then, reached from the nearer end of its log."""
    if time - store.kernel.state.get("game", "", "start") > store.now - time:
        return store.before((time + 1, 0))
    kernel = store.new_kernel(Objects(store.connection, notes_only=True))
    for *_, event in takewhile(lambda logged: logged.stamp <= time, store.events.onward((0, 0))):
        kernel.state.put(event.kind, event.key, event.name, event.new)
    return kernel


def public(view: View, proposals: list[Proposal] | None = None, cases: list[Case] | None = None) -> Json:
    """With all the proposals and cases, unless some are given."""
    proposals = view.proposals() if proposals is None else proposals
    currencies, declared, turn = view.currencies(), view.declared, view.turn
    return {
        "time": times.iso(view.now),
        "over": view.over,
        "winners": view.winners,
        "turn": {"player": turn["player"], "circuits": turn["circuits"]} if turn and turn["player"] else None,
        "players": {it.name: _player(it, currencies) | _declared(declared.player(it.name)) for it in view.players()},
        "things": {item.name: _thing(item, currencies) for group in declared.kinds for item in group.items},
        "values": {fact.name: fact.value for fact in declared.values(formulas=False)},
        "motions": {str(it.number): {"mover": it.mover, "status": it.status} for it in declared.motions(None)},
        "rules": {
            str(rule.number): {"title": rule.title, "mutable": rule.mutable, "text": rule.text}
            | {"mechanics": rule.status, "void": rule.void, "suspended": rule.suspended or bool(rule.paused)}
            | ({"formerly": rule.formerly} if rule.formerly else {})
            for rule in view.rules()
        },
        **docket(proposals, view.cases() if cases is None else cases),
        "applications": {
            str(it.number): {"player": it.by, "under": it.under, "status": it.status}
            for it in view.claims.applications()
        },
    }


def docket(proposals: list[Proposal], cases: list[Case]) -> Json:
    return {
        "proposals": {str(proposal.number): _proposal(proposal) for proposal in proposals},
        "cases": {
            str(case.number): {name: getattr(case, name) for name in ("statement", "invoker", "judge", "verdict")}
            | ({"about": case.about} if case.about else {})
            for case in cases
        },
    }


def operators(view: View, kernel: Kernel) -> Json:
    """The public state, with addresses, private proposals, ballots that are still sealed, and open questions."""
    snapshot, state = public(view), kernel.state
    for name, player in snapshot["players"].items():
        player["address"] = roster.address(state, name)
    for status in ("pending", "open", "lapsed", "withdrawn"):
        for key, found in state.objects("proposal", status):
            proposal = view.proposal(int(key), found["author"])
            assert proposal
            if proposal.closed is None:
                proposal.votes = sealed_values(kernel, f"voting period/{key}")
                with kernel.dry_run(view.now), kernel.concerning(int(key)):
                    proposal.weights = {voter: kernel.value("weight", {"voter": voter}) for voter in proposal.votes}
            for choice in ("for", "against"):
                weights = [proposal.weights.get(voter) for voter, vote in proposal.votes.items() if vote == choice]
                setattr(proposal, f"votes_{choice}", sum(weight if type(weight) is int else 1 for weight in weights))
            snapshot["proposals"][key] = _proposal(proposal)
    snapshot["proposals"] = dict(sorted(snapshot["proposals"].items(), key=lambda item: int(item[0])))
    snapshot["questions"] = {
        str(found.number): {"about": found.about, "topic": found.topic} for found in view.questions(private_too=True)
    }
    return snapshot


def _player(player: Player, currencies: dict[str, str]) -> Json:
    assets = {currencies[name]: amount for name, amount in player.holdings.items()}
    yaks = {"yaks": assets.pop("Yak")} if "Yak" in assets else {}
    return player.extras | {"points": player.points, **yaks, "assets": assets}


def _declared(item: Item) -> Json:
    return {"statuses": item.statuses, "properties": {fact.name: fact.value for fact in item.facts}}


def _thing(item: Item, currencies: dict[str, str]) -> Json:
    assets = {singular: item.holdings.get(plural, 0) for plural, singular in currencies.items()}
    return {"kind": item.kind, "points": item.holdings.get("points", 0), "assets": assets} | _declared(item)


def _proposal(proposal: Proposal) -> Json:
    return {name: getattr(proposal, name) for name in ("title", "author", "text", "status", "votes")} | {
        "for": proposal.votes_for,
        "against": proposal.votes_against,
        "changes": msgspec.to_builtins(proposal.changes),
    }
