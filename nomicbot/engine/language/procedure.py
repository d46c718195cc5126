"""The game's own verbs on players and cases, as effects."""

from nomicbot import nomic
from nomicbot.engine import agenda, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.host import dismiss
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, calls, events, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import NOTICES, STORED, Futile, Scope
from nomicbot.engine.language.values import Thing

_MOST_TILES = 100


def _playing(s: Scope, player: Thing | None) -> str:
    if not (player and things.exists(s, player)):
        raise Futile(f"{things.shown(s.state, player or ())} is not a player")
    return things.nickname(s.state, player)


def join(s: Scope, deed: Deed) -> None:
    """Only someone who has played before, or who has asked to, can be made a player."""
    state, person = s.state, deed.subject or Thing("person", "Nobody")
    name = things.nickname(state, person)
    address = things.applicant(state, person) or (person.kind == "player" and roster.address(state, name))
    known = roster.at(state, address) if address else ""
    barred = known and (roster.player(state, known) or s.kernel.values("bar", {"person": roster.person(state, known)}))
    if not address or barred:
        raise Futile(f"{name} cannot join")
    state.set(kinds.WAITING, things.APPLICANTS, person.key, None)
    s.kernel.emit(nomic.Joined(name := roster.admit(state, address, name, s.context.now)))
    s.announce(f"{name} is now a player.")


def admit(s: Scope, deed: Deed) -> None:
    """A bar on joining stops it. An `instead` does not, since that is what kept em waiting."""
    joining = Deed("join", deed.arguments[0][0])
    if barred := bars.refusal(s.kernel, joining, s.rule):
        raise Futile(str(barred), barred.rule)
    join(s, joining)


def leave(s: Scope, deed: Deed) -> None:
    dismiss(s.kernel, name := _playing(s, deed.subject))
    s.announce(f"{name} is no longer a player.")


def lose(s: Scope, deed: Deed) -> None:
    s.kernel.emit(nomic.Lost(_playing(s, deed.subject)))


def note(s: Scope, deed: Deed) -> None:
    events.note(s.kernel, deed)


def make_eligible(s: Scope, deed: Deed) -> None:
    if (count := min(int(deed.arguments[0]), _MOST_TILES)) > 0:
        s.charge(NOTICES, 1)
        data = {"player": _playing(s, deed.subject), "count": count, "why": "rule"}
        s.kernel.emit(nomic.Signal("eligible for Tiles", data, s.rule))


# Cases


def invoke(s: Scope, deed: Deed) -> None:
    s.charge(STORED, 5000 + len(deed.arguments[0]))
    calls.call_code(s, deed.subject, "invoke", {"statement": deed.arguments[0]})


def judge(s: Scope, deed: Deed) -> None:
    (case,), verdict = deed.arguments
    calls.call_code(s, deed.subject, "judge", {"case": int(case.name), "verdict": verdict})


def _case(s: Scope, case: Thing, judged: bool) -> str:
    found = s.state.object("case", case.name)
    if not found or ("verdict" in found) != judged:
        raise Futile(f"Case {case.name} has {'no verdict' if judged else 'been judged'}")
    agenda.remove(s.state, "deadline", f"judgement/{case.name}")
    for duty in ("select a Judge", "replace a Judge"):
        agenda.remove(s.state, "duty", f"{duty}/{case.name}")
    return case.name


def time_the_judge(kernel: Kernel, case: int) -> None:
    """The rule that times a judgement does not ask whether another has redefined the period."""
    item = agenda.find(kernel.state, "deadline", f"judgement/{case}")
    if item and type(period := kernel.value("judging period", {"case": case})) is int:
        agenda.add(kernel.state, "deadline", item._replace(at=kernel.context.now + period))


def select(s: Scope, deed: Deed) -> None:
    (player,), (case,) = deed.arguments
    name, key = _playing(s, player), _case(s, case, judged=False)
    s.charge(NOTICES, 1)
    s.state.update("case", key, {"judge": name, "judges": [*s.state.get("case", key, "judges", []), name]})
    s.state.set("case", key, "status", "open")
    s.kernel.notify("judge", case=int(key), judge=name)
    s.kernel.emit(nomic.Selected(int(key), name))


def set_verdict(s: Scope, case: Thing, verdict: str) -> None:
    key = _case(s, case, judged="verdict" in s.state.object("case", case.name))
    s.state.update("case", key, {"verdict": verdict.upper(), "judged": s.context.now, "status": "judged"})
    s.announce(f"The verdict of Case {key} is now {verdict.upper()}.")


def reopen(s: Scope, deed: Deed) -> None:
    """Its Judge has eir time again, unless another is selected."""
    key = _case(s, deed.arguments[0][0], judged=True)
    judge = s.state.get("case", key, "judge")
    s.state.update("case", key, {"verdict": None, "judged": None, "status": "open" if judge else "waiting"})
    s.announce(f"Case {key} is reopened.")
    event = nomic.Selected(int(key), judge) if judge else nomic.Invoked(int(key), s.state.get("case", key, "invoker"))
    starters = {hook.rule for hook in s.kernel.ruleset.hooks("deadline", "judgement")}
    starters |= {hook.rule for hook in s.kernel.ruleset.hooks("duty", "select a Judge")}
    for hook in s.kernel.ruleset.hooks("on", type(event).__name__):
        if hook.rule in starters:
            s.kernel.attempt(hook, (event,))
    time_the_judge(s.kernel, int(key))
    events.note(s.kernel, deed)
