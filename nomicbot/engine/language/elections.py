"""Elections to an office. Votes stay sealed, and only the totals are published."""

from collections import Counter
from functools import partial

from nomicbot.engine import calendar, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, events, things, timers, verbs
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import NOTICES, Futile, Scope, attempt
from nomicbot.engine.language.values import Thing
from nomicbot.engine.state import State
from nomicbot.meaning.language.hooks import ELECT, STAND
from nomicbot.meaning.messages.bound import Action


def votes_key(office: str) -> str:
    return f"election/{office}"


def candidates(state: State, office: str) -> list[str]:
    """By nickname, in the order in which they stood."""
    people = state.get(kinds.ELECTION, office, "candidates", [])
    return [name for person in people if (name := roster.player(state, person))]


def call(s: Scope, office: str) -> None:
    if s.state.object(kinds.ELECTION, office):
        raise Futile(f"the election for {office} is already open")
    s.charge(NOTICES, 1)
    rule = s.rule or s.declared.rules[s.declared.statuses["player", office]]
    s.state.update(kinds.ELECTION, office, {"rule": rule, "candidates": []})
    timers.schedule(
        s.kernel,
        kinds.ELECTION_DUE,
        office,
        rule,
        max(s.context.now, s.state.get("game", "", "start")) + calendar.cycle(s.kernel),
    )
    s.kernel.notify("election", office=office)


def take_part(kernel: Kernel, hook: Hook, office: str, action: Action, actor: str) -> None:
    state, person = kernel.state, roster.person(kernel.state, actor)
    if not (election := state.object(kinds.ELECTION, office)):
        raise Refusal(f"no election for {office} is open")
    standing, subject = candidates(state, office), Thing("player", person)
    if barred := bars.refusal(kernel, Deed("act", subject, about=action.name), hook.rule):
        raise barred
    if action.name.startswith(ELECT):
        if (candidate := action.arguments["candidate"]) not in standing:
            those = f"{', '.join(standing) or 'nobody'} {'are' if standing[1:] else 'is'}"
            raise Refusal(f"{candidate} is not standing for {office}; {those}")
        state.set(kinds.SECRET, votes_key(office), person, roster.person(state, candidate))
    elif action.name.startswith(STAND):
        for verb in ("stand", "become"):
            if barred := bars.refusal(kernel, Deed(verb, subject, about=office), election["rule"]):
                raise barred
        if actor not in standing:
            events.note(kernel, Deed("stand", subject, about=office))
        state.set(kinds.ELECTION, office, "candidates", list(dict.fromkeys([*election["candidates"], person])))
    elif actor in standing:
        state.set(kinds.ELECTION, office, "candidates", [it for it in election["candidates"] if it != person])
    else:
        raise Refusal(f"you are not standing for {office}")


def _seat(office: str, leaders: list[str], s: Scope) -> str:
    winner = s.draw(f"the {office}", leaders)
    verbs.perform(s, Deed("become", things.player(s.state, winner), about=office))
    return winner


def count(kernel: Kernel, office: str) -> None:
    state, rule = kernel.state, kernel.state.get(kinds.ELECTION, office, "rule")
    cast = state.object(kinds.SECRET, votes_key(office))
    tally = Counter(roster.player(state, choice) for voter, choice in cast.items() if roster.player(state, voter))
    totals = [[name, tally[name]] for name in sorted(candidates(state, office), key=lambda name: -tally[name])]
    leaders = [str(name) for name, votes in totals if votes and votes == totals[0][1]]
    state.destroy(kinds.SECRET, votes_key(office))
    state.destroy(kinds.ELECTION, office)
    if ("player", office) in (s := Scope(kernel, rule)).declared.statuses:
        winner = attempt(s, partial(_seat, office, leaders)) if leaders else None
        kernel.notify("election", office=office, totals=totals, winner=winner, by_lot=len(leaders) > 1)
