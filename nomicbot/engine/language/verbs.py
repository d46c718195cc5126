"""Doing any verb: the game's own, a declared one, or the action of a rule with code."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from nomicbot.engine.faults import Refusal
from nomicbot.engine.hooks import Hook
from nomicbot.engine.language import (
    bars,
    belongings,
    calls,
    ending,
    events,
    history,
    procedure,
    rule_changes,
    things,
    voting,
)
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import DEED, STEPS, Futile, Gone, Scope, Stopped, nested
from nomicbot.engine.language.values import Money, alone
from nomicbot.meaning.language.hooks import BALLOTS, action_name, code_verb
from nomicbot.meaning.language.phrases import Select
from nomicbot.meaning.language.sentences import Action, Routine

OWN: dict[str, Callable[[Scope, Deed], None]] = {
    "gain": belongings.move, "lose": belongings.move, "pay": belongings.pay, "share": belongings.share,
    "become": belongings.become, "cease": belongings.cease,
    "join": procedure.join, "leave": procedure.leave, "post": procedure.note, "lose the game": procedure.lose,
    "become eligible": procedure.make_eligible, "win": ending.win, "end": ending.end,
    "submit": voting.submit, "withdraw": voting.withdraw, "cancel votes": voting.cancel_votes,
    "retract vote": voting.cancel_vote,
    **dict.fromkeys(BALLOTS.values(), voting.vote), **dict.fromkeys(("adopt", "reject"), voting.decide),
    **dict.fromkeys(("distribute", "close", "resolve"), voting.hasten),
    "invoke": procedure.invoke, "judge": procedure.judge, "select": procedure.select, "reopen": procedure.reopen,
    "extend": voting.extend, "revise": voting.revise, "correct": voting.correct, "admit": procedure.admit,
    "amend": rule_changes.amend, "replace": rule_changes.replace_words, "repeal": rule_changes.repeal,
    "enact": rule_changes.enact, "transmute": rule_changes.transmute,
    "suspend": rule_changes.suspend, "restore": rule_changes.restore, "undo": rule_changes.undo,
}  # fmt: skip
_CHECKED_LATER = ("end", "distribute", "resolve")
_PRIVATELY = "a rule would act on it at once, and so show who sent it; post it to the list instead"
_DISCREET = ("gain", "lose", "pay", "share", "become", "cease")
"""What can be tried in secret, and done later."""


def bind(s: Scope, sentence: Action | Routine, deed: Deed) -> None:
    s.vars[sentence.who.variable] = (deed.subject,) if deed.subject else ()
    s.vars |= {select.variable: value for select, value in zip(sentence.arguments, deed.arguments, strict=False)}
    s.member = deed.subject.name if deed.subject else ""


def misfit(s: Scope, sentence: Action | Routine, deed: Deed) -> int | None:
    """The place of the first description that does not fit: 0 for who does it, and from 1 for the arguments."""
    bind(s, sentence, deed)
    given = zip((sentence.who, *sentence.arguments), (s.vars[sentence.who.variable], *deed.arguments), strict=False)
    return next((at for at, (it, value) in enumerate(given) if not _fits(s, it, value)), None)


def _fits(s: Scope, description: Select, value: Any) -> bool:
    fits = history.fitter(description)
    found = all(fits(s, alone(each)) for each in value) if type(value) is tuple else fits(s, value)
    s.vars[description.variable] = value
    return found


def run_declared(sentence: Action | Routine, deed: Deed, s: Scope, sent: int | None = None) -> None:
    """Its triggers come before those of its effects, which do not yet find it in the history."""
    outer, s.state.rule = s.state.rule, s.rule
    try:
        if sentence.verb.key not in OWN:
            events.set_off(s.kernel, deed)
        else:
            OWN[sentence.verb.key](s, deed)
        s.privy = None
        with suppress(Stopped):
            s.run(sentence.effects)
        if sentence.verb.key not in OWN:
            events.record(s.kernel, deed, sent)
    finally:
        s.state.rule = outer


def _declared(s: Scope, hooks: list[Hook], deed: Deed) -> tuple[int, Callable[[], None]]:
    """Of several sentences with the verb, the first that fits."""
    tried = [(hook.sentence, s.inner(hook.rule, {})) for hook in hooks if isinstance(hook.sentence, Action | Routine)]
    fitting = (each for each in tried if nested(each[1], partial(misfit, sentence=each[0], deed=deed)) is None)
    sentence, inner = next(fitting, tried[0])
    inner.insists = False
    return inner.rule, partial(nested, inner, partial(run_declared, sentence, deed))


def _coded(s: Scope, deed: Deed) -> tuple[int, Callable[[], None]]:
    hooks = [hook for hook in s.kernel.ruleset.hooks("action", action_name(deed.verb)) if not hook.sentence]
    if not hooks or hooks[0].declared.fallback:
        raise Gone
    declared = hooks[0].declared
    values = [things.nickname(s.state, it[0]) if type(it) is tuple else it for it in deed.arguments]
    values = [value if isinstance(value, str) else int(value) for value in values]
    slots = dict.fromkeys(slot_names(declared.phrases[0])) | dict(zip(code_verb(declared)[1], values, strict=False))

    def call() -> None:
        calls.call_code(s, deed.subject, declared.name, slots)
        events.note(s.kernel, deed)

    return hooks[0].rule, call


def slot_names(pattern: str) -> list[str]:
    return [piece.partition(":")[0] for piece in pattern.split("{")[1:]]


def _perform(s: Scope, deed: Deed) -> None:
    work: Callable[[], None]
    if own := OWN.get(deed.verb):
        if s.context.secret and deed.verb not in _DISCREET:
            raise Refusal(_PRIVATELY)
        grant, work = s.rule, partial(own, s, deed)
    elif hooks := s.kernel.ruleset.hooks("on", f"do {deed.verb}"):
        grant, work = _declared(s, hooks, deed)
    else:
        grant, work = _coded(s, deed)
    if deed.verb not in _CHECKED_LATER:
        # What a new proposal or case will be is not yet there to be asked about.
        asked = replace(deed, arguments=()) if deed.verb in ("submit", "invoke") else deed
        if barred := bars.refusal(s.kernel, asked, grant):
            raise Futile(str(barred), barred.rule)
        if deed.verb not in BALLOTS.values() and bars.replaced(s, asked, grant):
            return
    work()


def tolerate(s: Scope, work: Callable[[], None]) -> None:
    """What can do nothing is skipped, and the other effects go on."""
    mark = s.kernel.mark()
    try:
        work()
    except Futile as futile:
        if s.insists:
            raise
        s.kernel.undo(mark)
        line = f"Part of it did nothing: {str(futile).removesuffix('.')}."
        if s.strict and line not in s.context.said[-20:]:
            s.context.said.append(line)


def perform(s: Scope, deed: Deed) -> None:
    """As an effect: free of its terms, but not of bars."""
    s.charge(STEPS, DEED)
    if deed.verb in s.forbidden:
        raise Refusal(f'"{action_name(deed.verb)}" is not something that can be done in that way')
    if deed.verb in ("gain", "lose", "pay", "share"):
        at = deed.verb == "pay"
        given = deed.arguments[at] or 0
        if isinstance(given, Money):
            deed, given = Deed(deed.verb, deed.subject, deed.arguments, given.asset), given.amount
        amount = things.kept_amount(s.declared, deed.about, given)
        if not amount:
            return
        arguments = tuple(amount if place == at else each for place, each in enumerate(deed.arguments))
        deed = replace(deed, arguments=arguments)
        if deed.verb in ("gain", "lose") and deed.subject:
            deed = belongings.change_of(deed.subject, deed.about, amount if deed.verb == "gain" else -amount)
    tolerate(s, partial(_perform, s, deed))
