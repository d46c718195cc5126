"""What sentences do when they come into force, and the timers that go on from then."""

from collections.abc import Iterable
from functools import partial

from nomicbot import times
from nomicbot.engine import agenda, renumbering
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.compiled import digest_of, running
from nomicbot.engine.declared import declared
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import events, history, things, timers, watching
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import Scope, attempt
from nomicbot.engine.language.values import GAME, Thing
from nomicbot.engine.ruleset import mechanics
from nomicbot.meaning.language.sentences import Duty, Repeating, Stored, Trigger, Weekly, Whenever

_WEEK = 7 * times.DAY
_FIRST_MONDAY = 4 * times.DAY
"""After the epoch."""


def _just_enacted(kernel: Kernel, rule: int) -> bool:
    """Its mechanics can come in a later change of the same proposal."""
    for count in range(kernel.state.get("rule", str(rule), "revisions"), 0, -1):
        revision = renumbering.revision(kernel.state, rule, count)
        if revision["position"] != [kernel.context.now, kernel.context.entry]:
            break
        if revision["change"] in ("enacted", "re-enacted"):
            return True
    return False


def _give_first_values(stored: Stored, s: Scope) -> None:
    for thing in things.every(s, stored.kind) if stored.kind else (GAME,):
        things.begin(s, thing, s.declared.stored[stored.kind, stored.name])


def _hear_the_present(kernel: Kernel, hook: Hook, sentence: Trigger | Duty) -> None:
    """A new sentence hears its rule's enactment, and of each thing that is already what an adjective says."""
    event, deeds = sentence.event, []
    if event.verb == "enact" and _just_enacted(kernel, hook.rule):
        deeds.append(Deed("enact", None, ((Thing("rule", str(hook.rule)),),)))
    for kind, quality in (
        watching.adjectives_named(declared(kernel.state), event.about) if event.verb == "become" else ()
    ):
        found = attempt(Scope(kernel, hook.rule), partial(Scope.value, node=watching.those_who_are(kind, quality)))
        deeds += [Deed("become", thing, about=quality) for thing in found or ()]
    for deed in deeds:
        events.fire(kernel, [hook], deed)


def wind(sentence: Repeating | Weekly, s: Scope) -> None:
    """Set its timer, unless that is running."""
    key = f"{s.rule}-{digest_of(sentence)}"
    if timers.due(s.state, kinds.TIMER_DUE, key) is not None:
        return
    now = max(s.context.now, s.state.get("game", "", "start"))
    if isinstance(sentence, Repeating):
        at = max(timers.after(s, sentence.length), now + times.MINUTE)
    else:
        period = times.DAY if sentence.weekday is None else _WEEK
        offset = _FIRST_MONDAY + (sentence.weekday or 0) * times.DAY + sentence.minute * times.MINUTE
        at = now + period - (now - offset) % period
    timers.start(s, "repeat", at, key, sentence=digest_of(sentence))


def ring(kernel: Kernel, rule: int, digest: str) -> None:
    for hook in kernel.ruleset.hooks("on", "repeat"):
        sentence = hook.sentence
        if hook.rule == rule and isinstance(sentence, Repeating | Weekly) and digest_of(sentence) == digest:
            attempt(Scope(kernel, rule), partial(wind, sentence))
            events.happen(kernel, rule, sentence, partial(Scope.run, effects=sentence.effects))


def _begin(kernel: Kernel, number: int) -> None:
    state, key = kernel.state, str(number)
    rule = state.object("rule", key)
    sentences = [sentence for sentence, _ in running(rule)] if rule.get("status") != "repealed" else []
    for gone in sorted(state.object(kinds.WATCH, key).keys() - set(map(digest_of, sentences))):
        state.set(kinds.WATCH, key, gone, None)
        timers.stop(state, f"{number}-{gone}")
    if not sentences or number not in kernel.ruleset or number in kernel.ruleset.void:
        return
    for sentence in sentences:
        if isinstance(sentence, Stored) and sentence.first is not None:
            attempt(Scope(kernel, number), partial(_give_first_values, sentence))
    for hook in mechanics(number, rule).hooks:
        name = hook.declared.name
        if not hook.sentence or isinstance(hook.sentence, Whenever) or not name.startswith(("when ", "repeat")):
            continue
        if name == "repeat" and isinstance(hook.sentence, Repeating | Weekly):
            attempt(Scope(kernel, number), partial(wind, hook.sentence))
        if state.get(kinds.WATCH, key, digest_of(hook.sentence)) is None:
            state.set(kinds.WATCH, key, digest_of(hook.sentence), 0)
            if isinstance(hook.sentence, Trigger | Duty):
                events.later(kernel, partial(_hear_the_present, kernel, hook, hook.sentence))


def begin(kernel: Kernel, rules: Iterable[int]) -> None:
    """After any change to these rules."""
    for number in rules:
        _begin(kernel, number)
    watching.forget_unwatched(kernel.state)
    keep_days(kernel)
    if kernel.ruleset.hooks("on", "posts") and not kernel.context.dry and not kernel.state.note(history.POSTS):
        kernel.state.set_note(history.POSTS, timers.stored(kernel.journal.posts()))


def begin_alone(kernel: Kernel, number: int) -> None:
    """For a forecast: what one new rule would do at once, at no cost for the rules that it does not disturb."""
    pending, mark = kernel.context.pending, len(kernel.context.pending)
    _begin(kernel, number)
    for hook in kernel.ruleset.hooks("on", "watch"):
        if hook.rule == number:
            events.later(kernel, partial(watching.look_at, kernel, hook))
    while pending[mark:]:
        pending.pop(mark)()


def keep_days(kernel: Kernel) -> None:
    """Only while a rule speaks of them, and only for a day that does not turn with a cycle."""
    state = kernel.state
    if kernel.ruleset.hooks("on", "days") and not any(timers.due(state, kinds.DAY_DUE, it) for it in ("end", "start")):
        start = state.get("game", "", "start")
        at = start + (max(0, kernel.context.now - start) // times.DAY + 1) * times.DAY
        timers.schedule(kernel, kinds.DAY_DUE, "end", agenda.KERNEL, at, agenda.FIRST)


def turn_day(kernel: Kernel, edge: str) -> None:
    """A day that turns with a cycle keeps the cycle's place among the events of that moment."""
    now, state = kernel.context.now, kernel.state
    on_time = not (now - state.get("game", "", "start")) % times.DAY
    if on_time and kernel.ruleset.hooks("on", "days") and state.get(kinds.WAITING, "day", edge) != now:
        state.set(kinds.WAITING, "day", edge, now)
        events.note(kernel, Deed(f"day {edge}s"))
        if edge == "start" and now - times.month_start(now) < times.DAY:
            events.note(kernel, Deed("month starts"))


def pass_day(kernel: Kernel, edge: str) -> None:
    turn_day(kernel, edge)
    if edge == "end":
        timers.schedule(kernel, kinds.DAY_DUE, "start", agenda.KERNEL, kernel.context.now, agenda.LAST)
    else:
        keep_days(kernel)
