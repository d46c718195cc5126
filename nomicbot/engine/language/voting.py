"""Ballots as the rule language sees them, and its verbs on proposals.

Whatever would unseal ballots waits until its cause is complete, and never happens in a preview. Otherwise an action
that then failed would have learnt the votes at no cost.
"""

from functools import partial
from typing import Any

from msgspec.structs import replace

from nomicbot import nomic, times
from nomicbot.engine import agenda, proposals, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.ballots import KEPT_BALLOTS, VOTING
from nomicbot.engine.host import SEALED
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, built_in, calls, events, terms, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import STEPS, STORED, Futile, Scope
from nomicbot.engine.language.values import Thing
from nomicbot.engine.private_proposals import DISTRIBUTE, hidden
from nomicbot.meaning.language.hooks import BALLOTS

_CHOICES = {verb: choice for choice, verb in BALLOTS.items()}
_COSTLY = 5000
"""The steps that it counts for to close, adopt or distribute a proposal."""


def ballot(voter: Thing, proposal: object, choice: str) -> Deed:
    return Deed(BALLOTS[choice], voter, ((Thing("proposal", str(proposal)),),))


def sent(kernel: Kernel, actor: str, proposal: int, choice: str | None, posted: bool, counted: bool) -> bool:
    """Note a ballot, or with no choice a retraction. Returns whether the rules now see anything new.

    They see one that was posted whether or not it counted, since that can depend on a private one.
    """
    state, context, key = kernel.state, kernel.context, str(proposal)
    if not (roster.player(state, actor) and agenda.find(state, "deadline", f"{VOTING}/{key}")):
        return False
    voter = roster.person(state, actor)
    shown, shown_at, true_at = state.get(kinds.BALLOTS, key, voter, [None, 0, 0])
    public = posted and choice != shown
    public = public and (not shown or bool(kernel.value("may change vote" if choice else "may retract vote")))
    if public or counted:
        seen = [choice, context.now] if public else [shown, shown_at]
        state.set(kinds.BALLOTS, key, voter, [*seen, context.now if counted else true_at])
    return public


def before_the_count(kernel: Kernel, key: str) -> None:
    """What a ballot costs, or is replaced by, has had to wait until now."""
    state, envelope = kernel.state, f"{VOTING}/{key}"
    terms.take_prices(kernel, key)
    grant = next((hook.rule for hook in kernel.ruleset.hooks("action", "vote")), 0)
    if not any(kernel.ruleset.hooks("on", f"instead {verb}") for verb in ("vote on", *_CHOICES)):
        return
    for name, choice in sorted(state.object(SEALED, envelope).items()) if state.get(SEALED, envelope, "opened") else ():
        cast = type(choice) is str and choice in BALLOTS
        if cast and (found := bars.replacement(kernel, ballot(Thing("player", name[1:]), key, choice), grant)):
            state.set(SEALED, envelope, name, None)
            bars.run_instead(*found)


def _at(s: Scope, proposal: Thing, *stages: str) -> str:
    stage = built_in.stage(s.state.object("proposal", proposal.name)) if things.exists(s, proposal) else ""
    if stage not in stages:
        raise Futile(f"Proposal {proposal.name} is {stage}" if stage else f"there is no Proposal {proposal.name}")
    return proposal.name


def _count_late(s: Scope, key: str, voter: Thing, deed: Deed) -> None:
    """Between the close and the resolution, as in `When a proposal closes: each player who has not voted votes`."""
    found, name = s.state.object("proposal", key), things.nickname(s.state, voter)
    weights = found.get("weights", {}) | {name: max(0, int(built_in.weight(s, voter, key)))}
    s.state.update("proposal", key, {"votes": found["votes"] | {name: _CHOICES[deed.verb]}, "weights": weights})
    events.note(s.kernel, deed)


def vote(s: Scope, deed: Deed) -> None:
    """It replaces any earlier ballot, since to spare one would show that there was one."""
    key, voter, choice = _at(s, deed.arguments[0][0], "open", "closed"), deed.subject, _CHOICES[deed.verb]
    if not (voter and things.exists(s, voter)):
        return
    s.charge(STORED, 100)
    if "votes" in s.state.object("proposal", key):
        _count_late(s, key, voter, deed)
    else:
        s.state.set(SEALED, f"{VOTING}/{key}", f"@{voter.name}", choice)
        s.state.set(KEPT_BALLOTS, key, f"@{voter.name}", None)
        s.state.set(kinds.BALLOTS, key, voter.name, [choice, s.context.now, s.context.now])
        s.context.said.append(f"{things.nickname(s.state, voter)} votes {choice.upper()} on Proposal {key}.")


def cancel_vote(s: Scope, deed: Deed) -> None:
    """It does the same whether or not there was a ballot, since to differ would show that there was one."""
    key, voter = _at(s, deed.arguments[0][0], "open"), deed.subject
    if voter and things.exists(s, voter):
        s.state.set(SEALED, f"{VOTING}/{key}", f"@{voter.name}", None)
        s.state.set(KEPT_BALLOTS, key, f"@{voter.name}", None)
        s.state.set(kinds.BALLOTS, key, voter.name, None)
        s.announce(f"Any vote so far by {things.nickname(s.state, voter)} on Proposal {key} is cancelled.")


def cancel_votes(s: Scope, deed: Deed) -> None:
    key, state = _at(s, deed.arguments[0][0], "open", "closed"), s.state
    for kind, name in ((SEALED, f"{VOTING}/{key}"), (KEPT_BALLOTS, key), (kinds.SECRET, terms.prices_key(key))):
        state.destroy(kind, name)
    state.destroy(kinds.BALLOTS, key)
    if "votes" in state.object("proposal", key):
        state.update("proposal", key, {"votes": {}, "weights": {}})
    s.announce(f"All votes so far on Proposal {key} are cancelled.")


def submit(s: Scope, deed: Deed) -> None:
    s.charge(STORED, 1000 + len(deed.arguments[0]))
    s.charge(STEPS, _COSTLY * 4)
    calls.call_code(s, deed.subject, "propose", {"title": None, "text": deed.arguments[0]})


def withdraw(s: Scope, deed: Deed) -> None:
    key = _at(s, deed.arguments[0][0], "pending", "open", "closed")
    s.state.set("proposal", key, "status", "withdrawn")
    if hidden(s.kernel, key):
        return
    agenda.remove(s.state, "deadline", f"{VOTING}/{key}")
    if not (s.strict and s.context.message and s.context.message.public):
        s.announce(f"Proposal {key} is withdrawn.")
    events.note(
        s.kernel, replace(deed, subject=deed.subject or things.player(s.state, s.state.get("proposal", key, "author")))
    )


def reword(s: Scope, proposal: Thing, name: str, value: str, *later: str) -> None:
    """Its title or its text, while it is pending or at one of the `later` stages."""
    key = _at(s, proposal, "pending", *later)
    s.charge(STORED, 50 + len(value))
    s.state.set("proposal", key, name, value if name == "text" else " ".join(value.split())[:200] or None)
    if name == "text":
        s.charge(STEPS, _COSTLY + len(value))
        proposals.changes(s.kernel, int(key))


def extend(s: Scope, deed: Deed) -> None:
    key, length = _at(s, deed.arguments[0][0], "open"), int(deed.arguments[1] or 0)
    if length > 0 and (item := agenda.find(s.state, "deadline", f"{VOTING}/{key}")):
        agenda.postpone(s.state, item, length)
        s.announce(f"Voting on Proposal {key} now closes at {times.written(min(item.at + length, times.NEVER))}.")
        events.note(s.kernel, deed)


def revise(s: Scope, deed: Deed) -> None:
    """Nobody has voted on the new text, so an open proposal loses its votes and is distributed again."""
    key, hooks = _at(s, deed.arguments[0][0], "pending", "open"), s.kernel.ruleset.hooks("duty", DISTRIBUTE)
    if s.state.get("proposal", key, "status") == "open":
        if not hooks:
            raise Futile("no rule would distribute it again")
        cancel_votes(s, deed)
        agenda.remove(s.state, "deadline", f"{VOTING}/{key}")
        s.state.set("proposal", key, "status", "pending")
        agenda.add(s.state, "duty", agenda.Item(s.context.now, agenda.USUAL, hooks[0].rule, DISTRIBUTE, key))
    reword(s, deed.arguments[0][0], "text", deed.arguments[1])
    events.note(s.kernel, deed)


def correct(s: Scope, deed: Deed) -> None:
    """The votes stand, so the voters are told what they are now voting on."""
    (proposal,), text = deed.arguments
    reword(s, proposal, "text", text, "open")
    if s.state.get("proposal", proposal.name, "status") == "open":
        s.announce(f'Proposal {proposal.name} is corrected, and the votes on it stand. It now reads: "{text}"')
    events.note(s.kernel, deed)


def _early(kernel: Kernel, kind: Any, item: str) -> None:
    if not (kernel.context.dry or kernel.over):
        kernel.interpreter.discharge(kernel, kind, item)


def hasten(s: Scope, deed: Deed) -> None:
    """Distribute, close or resolve it, as the rules would have done later."""
    stage, kind, name = {
        "distribute": ("pending", "duty", DISTRIBUTE),
        "close": ("open", "deadline", VOTING),
        "resolve": ("closed", "duty", "resolve"),
    }[deed.verb]
    key = _at(s, deed.arguments[0][0], stage)
    s.charge(STEPS, _COSTLY)
    events.later(s.kernel, partial(_early, s.kernel, kind, f"{name}/{key}"))


def _decide(kernel: Kernel, key: str, rule: int, adopted: bool) -> None:
    state = kernel.state
    _early(kernel, "deadline", f"{VOTING}/{key}")
    found, envelope = state.object("proposal", key), f"{VOTING}/{key}"
    if state.get(SEALED, envelope, "held") and not state.get(SEALED, envelope, "opened"):
        state.set(SEALED, envelope, "decided", [rule, adopted])
        return
    if found["status"] not in ("pending", "open") or kernel.over or (adopted and proposals.unlocks(kernel, int(key))):
        return
    totals = dict.fromkeys(BALLOTS, 0)
    for voter, choice in found.get("votes", {}).items():
        totals[choice] += found.get("weights", {}).get(voter, 1)
    outcome = {"status": "adopted" if adopted else "rejected", "resolved": kernel.context.now}
    reasons = [f"{f'Rule {rule}' if rule else 'a proposal'} {outcome['status']} it"]
    outer, state.rule = state.rule, rule
    try:
        state.update(
            "proposal", key, outcome | {"for": totals["for"], "against": totals["against"], "reasons": reasons}
        )
        agenda.remove(state, "duty", f"resolve/{key}")
        kernel.notify("resolution", proposal=int(key), totals=totals)
        author = roster.latest_name(state, found["author"])
        kernel.emit(nomic.Adopted(int(key), author) if adopted else nomic.Rejected(int(key), author))
        if adopted:
            proposals.enact(kernel, int(key))
    finally:
        state.rule = outer


def after_the_count(kernel: Kernel, key: str) -> None:
    """A rule adopted or rejected it while its ballots had to stay sealed."""
    if decided := kernel.state.get(SEALED, f"{VOTING}/{key}", "decided"):
        _decide(kernel, key, *decided)


def decide(s: Scope, deed: Deed) -> None:
    """Adopt or reject it, with no need of votes or quorum."""
    key = _at(s, deed.arguments[0][0], "pending", "open", "closed")
    s.charge(STEPS, _COSTLY)
    if agenda.find(s.state, "deadline", f"{VOTING}/{key}"):
        grant = s.kernel.ruleset.raisers.get("Closed", 0)
        if barred := bars.refusal(s.kernel, Deed("close", None, deed.arguments), grant):
            raise Futile(str(barred), barred.rule)
    if deed.verb == "adopt" and proposals.unlocks(s.kernel, int(key)):
        raise Futile(f"Proposal {key} would make an immutable rule mutable, so only a vote can adopt it")
    events.later(s.kernel, partial(_decide, s.kernel, key, s.rule, deed.verb == "adopt"))
