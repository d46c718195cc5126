"""Who could use each verb that a rule declares, what e must name, and what does not stand in eir way."""

from types import UnionType
from typing import NamedTuple

from nomicbot.engine.hooks import Hook, example_of
from nomicbot.engine.kernel import Kernel
from nomicbot.english.inflection import article
from nomicbot.meaning.language import sentences as core
from nomicbot.meaning.language.hooks import OWN_VERBS, action_name

_NO_THINGS = ("number", "text", "option", "player", "currency")
_TERMS: dict[str, type | UnionType] = {
    "condition": core.Requirement,
    "limit": core.Limit,
    "price": core.Price,
    "check by another player": core.Agreement,
}


class Use(NamedTuple):
    words: str
    posted: bool = False
    """Otherwise it is a verb for rules only."""
    anyone: bool = False
    names: tuple[str, ...] = ()
    """The things that its arguments take, as in `a Ticket`."""
    lacks: tuple[str, ...] = ()


def uses(kernel: Kernel, rule: int, sentences: list[core.Sentence]) -> list[Use]:
    """Of those that are in the long form, since a short form says as much itself."""
    actions = [it for it in sentences if isinstance(it, core.Action) and not (it.phrases or it.verb.key in OWN_VERBS)]
    routines = [Use(it.verb.words) for it in sentences if isinstance(it, core.Routine) and not it.effects]
    hooks = (hook for it in actions for hook in kernel.ruleset.hooks("action", action_name(it.verb.key)))
    granted = {hook.sentence: hook for hook in hooks if hook.rule == rule}
    return [_use(kernel, granted[it], it) for it in actions if it in granted] + routines


def _use(kernel: Kernel, hook: Hook, action: core.Action) -> Use:
    others = [it.sentence for it in kernel.ruleset.hooks("veto", hook.declared.name)]
    terms = [term for it in (action, *others) for term in getattr(it, "terms", ())]
    lacks = [name for name, sort in _TERMS.items() if not any(isinstance(term, sort) for term in terms)]
    barred = any(not isinstance(it, core.Only) for it in others)
    anyone = not (action.who.where or action.who.among or action.who.rank)
    limited = barred or not anyone or "check by another player" not in lacks
    if "condition" in lacks and (limited or any(it.where or it.among for it in action.arguments)):
        lacks.remove("condition")
    if "limit" in lacks and (barred or any(isinstance(term, core.Requirement) for term in terms)):
        lacks[lacks.index("limit")] = "limit besides its conditions"
    kinds = [it.type.name for it in action.verb.parameters if it.type.name not in _NO_THINGS]
    return Use(example_of(hook), True, anyone, tuple(f"{article(it)} {it}" for it in kinds), tuple(lacks))
