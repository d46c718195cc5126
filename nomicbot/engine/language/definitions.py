"""What sentences answer when rules with code ask for a weight, a quorum, the winners and the like."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from nomicbot import times
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import bars, built_in, things
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Scope, guarded
from nomicbot.engine.language.values import Span, Thing, members
from nomicbot.engine.language.watching import those_who_are
from nomicbot.engine.ruleset import CONTESTED
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.phrases import Act

_PEOPLE = ("electorate", "first judges", "later judges", "winners")
_LENGTHS = ("voting period", "judging period", "cycle")


def _usual(s: Scope, hook: Hook, about: Mapping[str, Any]) -> Any:
    """What the next rule in precedence answers."""
    name = hook.declared.name
    hooks = s.kernel.ruleset.hooks("define", name)
    answers = (
        s.kernel.attempt(other, (), about) for other in (hooks[hooks.index(hook) + 1 :] if hook in hooks else ())
    )
    found = next((answer for answer in answers if answer is not None), None)
    if name in _PEOPLE:
        return things.every(s, "player") if found is None and name == "electorate" else things.playing(s.state, found)
    if found is None:
        found = built_in.usual_judging_period(s.kernel) if name == "judging period" else int(name == "weight")
    return Span(found) if name in _LENGTHS else found


def _nicknames(s: Scope, found: Any) -> list[str]:
    return [things.nickname(s.state, each) for each in members(found) if things.exists(s, each)]


def _overruled(kernel: Kernel, hook: Hook) -> bool:
    contested = CONTESTED.get((hook.declared.kind, hook.declared.name))
    rivals = kernel.ruleset.hooks(*contested)[:1] if contested else []
    return any(not kernel.ruleset.binds(hook.rule, rival.rule) for rival in rivals)


def _answer(hook: Hook, about: Mapping[str, Any], s: Scope) -> Any:
    name, state = hook.declared.name, s.state
    number = about.get("proposal", s.context.firing.proposal)
    player = about.get("voter") or about.get("player")
    subjects: dict[str, tuple[Thing, ...]] = {
        "proposal": (Thing("proposal", str(number)),) if number else (),
        "case": (Thing("case", str(about.get("case"))),),
        "player": (things.player(state, player),) if player else (),
    }
    s.usual = partial(_usual, s, hook, about)
    match sentence := hook.sentence:
        case core.Provision(value=value):
            return not value if name == "quorum waived" else value
        case core.DefaultVote(variable, who, choice):
            s.vars[variable] = subjects["proposal"]
            return dict.fromkeys(_nicknames(s, s.value(who)), choice)
        case core.Bar(Act("adopt")):
            barred = bars.applies(sentence, Deed("adopt", None, (subjects["proposal"],)), s)
            return f'Rule {hook.rule} says "{hook.says}"' if barred else None
        case core.Bar():
            return bars.applies(sentence, Deed("select", None, (subjects["player"], subjects["case"])), s) or None
        case core.Adjective(kind, quality, variable, condition) if kind == "player":
            return _nicknames(s, s.value(those_who_are(kind, quality)))
        case core.Adjective(kind, _, variable, condition):
            s.vars[variable] = subjects[kind]
            return bool(s.value(condition))
        case core.Formula(kind, _, _, value, variable, on):
            s.vars |= {on: subjects["proposal"], variable: subjects.get(kind, ())}
            found = s.value(value)
            if name in _PEOPLE:
                return _nicknames(s, found)
            if name in _LENGTHS:
                return min(max(int(found or 0), times.MINUTE), times.NEVER // 100)
            return things.kept_amount(s.declared, name, math.ceil(found or 0) if name == "quorum" else found or 0) // 1
    return None


def answer(kernel: Kernel, hook: Hook, about: Mapping[str, Any]) -> Any:
    return None if _overruled(kernel, hook) else guarded(Scope(kernel, hook.rule), partial(_answer, hook, about))
