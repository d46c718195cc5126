"""A deed enters the history at once. Its triggers fire when whatever caused it is complete."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from nomicbot.engine import language_kinds as kinds
from nomicbot.engine import renumbering
from nomicbot.engine.compiled import digest_of
from nomicbot.engine.faults import RuleFault
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes, duties, history, leavers, limits, timers
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import MOST_NESTING, Scope, attempt
from nomicbot.engine.ruleset import Ruleset
from nomicbot.engine.state import NOTE
from nomicbot.meaning.language.effects import If
from nomicbot.meaning.language.phrases import Act
from nomicbot.meaning.language.sentences import Duty, Repeating, Trigger


def listeners(kernel: Kernel, prefix: str, deed: Deed) -> list[Hook]:
    """In order of precedence, and then as written."""
    return _listeners(kernel.ruleset, prefix, deed.verb)


@lru_cache(1024)
def _listeners(ruleset: Ruleset, prefix: str, verb: str) -> list[Hook]:
    found = [hooks for each in history.verbs_of(verb) if (hooks := ruleset.hooks("on", f"{prefix} {each}"))]
    return ruleset.merged(found) if found[1:] else found[0] if found else []


def _is_heard(kernel: Kernel) -> bool:
    return not (kernel.context.secret or kernel.context.firing.supposing)


def set_off(kernel: Kernel, deed: Deed, deaf: int = 0) -> None:
    """`deaf` is a rule that hears of it otherwise."""
    if (hooks := listeners(kernel, "when", deed)) and _is_heard(kernel):
        later(kernel, partial(fire, kernel, [hook for hook in hooks if hook.rule != deaf], deed))


def record(kernel: Kernel, deed: Deed, sent: int | None = None) -> None:
    """`sent` is when a deed that has only now been revealed was sent."""
    if _is_heard(kernel):
        time = kernel.context.now if sent is None else sent
        history.record(kernel.state, deed, time)
        if listeners(kernel, "owe", deed):
            duties.discharge(kernel, deed, time)


def note(kernel: Kernel, deed: Deed, sent: int | None = None) -> None:
    record(kernel, deed, sent)
    set_off(kernel, deed)


def later(kernel: Kernel, work: Callable[[], None]) -> None:
    """Once the action or effect in hand is complete, and can no longer fail."""
    firing, chain = kernel.context.firing, kernel.context.firing.chain

    def resume() -> None:
        outer, firing.chain = firing.chain, chain
        try:
            work()
        finally:
            firing.chain = outer

    kernel.context.pending.append(resume)


def fire(kernel: Kernel, hooks: list[Hook], deed: Deed) -> None:
    about = deed.about.casefold()
    for heard in hooks:
        now = renumbering.present(kernel.state, heard.rule)
        hook = heard if now == heard.rule else replace(heard, rule=now)
        event = getattr(hook.sentence, "event", None)
        if event is None or event.about.casefold() in ("", about):
            happen(kernel, hook.rule, hook.sentence, partial(_respond, hook, deed))


def _respond(hook: Hook, deed: Deed, s: Scope) -> None:
    def heard(event: Act) -> bool:
        matches = history.matcher(event)
        return leavers.as_before(s, lambda s: matches(s, deed)) if deed.verb == "leave" else matches(s, deed)

    s.occasion = deed
    match sentence := hook.sentence:
        case Repeating(length, effects):
            passed = s.state.get(kinds.WATCH, str(s.rule), digest_of(sentence), 0) + 1
            due = passed * s.state.get("game", "", "cycle") >= s.value(length)
            s.state.set(kinds.WATCH, str(s.rule), digest_of(sentence), 0 if due else passed)
            s.run(effects if due else ())
        case Trigger(event, effects, condition, delay) if heard(event):
            s.member = deed.subject.name if deed.subject else ""
            if delay is None and condition is not None and not s.value(condition):
                return
            limits.count(s, sentence.limits, digest_of(sentence), deed.subject)
            if delay is None:
                s.run(effects)
            else:
                timers.delay(s, delay, effects if condition is None else (If(condition, effects),))
        case Duty(event, condition=condition) if heard(event):
            if condition is None or s.value(condition):
                duties.owe(s, hook, sentence, deed)


def happen(kernel: Kernel, rule: int, sentence: object, work: Callable[[Scope], object]) -> None:
    """Do what a sentence does by itself, all or nothing, and then whatever that sets off."""
    firing, link = kernel.context.firing, (rule, sentence)
    if kernel.over or firing.quiet or link in firing.chain or (rule and rule not in kernel.ruleset):
        return
    if len(firing.chain) >= MOST_NESTING:
        kernel.blame(rule, RuleFault(f"it was set off by a chain of more than {MOST_NESTING} triggers"))
        return
    mark, outer = kernel.mark(), (firing.chain, firing.replacing)
    firing.chain, firing.replacing = (*firing.chain, link), ()
    try:
        attempt(Scope(kernel, rule), work)
        if kernel.mark() != mark:
            announce_statuses(kernel, rule, mark[0])
            kernel.interpreter.settle(kernel, mark)
    finally:
        firing.chain, firing.replacing = outer


def announce_statuses(kernel: Kernel, rule: int, since: int) -> None:
    """Nobody has a receipt for what happens by itself, and a status or a draw is worth a word to the list."""
    trail = kernel.state.trail[since:]
    drew = any(event.kind == NOTE and event.key.startswith("draw/") for event in trail)
    of_players = [
        it for it in trail if (it.kind == kinds.STATUS and "/" not in it.key) or (drew and it.kind == "holdings")
    ]
    if rule and (lines := changes.described(kernel.state, of_players)):
        kernel.notify("announcement", text=" ".join(lines), rule=rule)
