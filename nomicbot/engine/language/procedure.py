"""The game's own verbs on players, cases and rules, as effects."""

from dataclasses import replace

from nomicbot import nomic
from nomicbot.engine import agenda, roster
from nomicbot.engine.host import dismiss
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import calls, events, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import NOTICES, STEPS, STORED, Futile, Scope
from nomicbot.engine.language.values import Thing
from nomicbot.engine.rulekeepor import FOUNDING, Rulekeepor
from nomicbot.meaning.changes.editing.failure import Void
from nomicbot.meaning.changes.rulebook import RuleText

_MOST_TILES = 100
_RULE_CHANGE = 10_000
"""The steps that it counts for, since the new text has to be read."""


def _playing(s: Scope, player: Thing | None) -> str:
    if not (player and things.exists(s, player)):
        raise Futile(f"{things.shown(s.state, player or ())} is not a player")
    return things.nickname(s.state, player)


def join(s: Scope, deed: Deed) -> None:
    """Only someone who has played before can be named."""
    state, name = s.state, things.nickname(s.state, deed.subject) if deed.subject else ""
    address = roster.address(state, name)
    if not address or roster.player(state, name) or s.kernel.values("bar", {"person": roster.person(state, name)}):
        raise Futile(f"{name} cannot join")
    s.kernel.emit(nomic.Joined(roster.admit(state, address, name, s.context.now)))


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


# Rules


def _change(s: Scope, rule: Thing, text: str | None) -> None:
    """With no text, it is repealed."""
    keepor = s.executor or Rulekeepor(s.kernel, FOUNDING, by=f"Rule {s.rule}" if s.rule else "an earlier proposal")
    old: RuleText | None = keepor.rules.get(int(rule.name))
    if old is None or not old.mutable:
        raise Futile(f"Rule {rule.name} is {'immutable' if old else 'not in force'}")
    if text is not None and not text.strip():
        raise Futile(f"that would leave Rule {rule.name} with no text")
    s.charge(STEPS, _RULE_CHANGE + 20 * len(text or ""))
    s.charge(STORED, 2 * len(text or old.text))
    try:
        if text is None:
            keepor.repeal(int(rule.name))
        else:
            keepor.amend(int(rule.name), replace(old, text=text))
    except Void as void:
        raise Futile(str(void)) from None
    if s.executor:
        keepor.reconcile()
        s.context.said.append(f"Rule {rule.name} is {'repealed' if text is None else 'amended'}.")
    else:
        keepor.finish()
        s.announce(f"Rule {rule.name} " + ("is repealed." if text is None else f'now reads: "{text}"'))


def repeal(s: Scope, deed: Deed) -> None:
    _change(s, deed.arguments[0][0], None)


def amend(s: Scope, deed: Deed) -> None:
    _change(s, deed.arguments[0][0], deed.arguments[1])


def replace_words(s: Scope, deed: Deed) -> None:
    old, new, (rule,) = deed.arguments
    text = s.state.get("rule", rule.name, "text", "")
    if not old or text.count(old) != 1:
        raise Futile(f'Rule {rule.name} does not have the words "{old}" just once')
    _change(s, rule, text.replace(old, new))
