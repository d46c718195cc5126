"""The game's own verbs on rules, as effects. None touches an immutable rule."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from nomicbot import times
from nomicbot.engine import installing, renumbering
from nomicbot.engine.language import events, timers
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import STEPS, STORED, Futile, Scope
from nomicbot.engine.language.values import Thing
from nomicbot.engine.rulekeepor import FOUNDING, Rulekeepor
from nomicbot.engine.state import Properties
from nomicbot.meaning.changes.editing.failure import Void
from nomicbot.meaning.changes.rulebook import RuleText

_RULE_CHANGE = 10_000
"""The steps that it counts for, since the new text has to be read."""


@contextmanager
def _changing(s: Scope, said: str, announced: str = "") -> Iterator[Rulekeepor]:
    """A proposal's forecast and resolution tell of its own changes. Any other is announced."""
    keepor = s.executor or Rulekeepor(s.kernel, FOUNDING, by=f"Rule {s.rule}" if s.rule else "an earlier proposal")
    s.charge(STEPS, _RULE_CHANGE)
    try:
        yield keepor
    except Void as void:
        raise Futile(str(void)) from None
    if s.executor:
        keepor.reconcile()
        s.context.said.append(said)
    else:
        keepor.finish()
        s.announce(announced or said)


def _mutable(s: Scope, keepor: Rulekeepor, number: int) -> RuleText:
    old = keepor.rules.get(number)
    if old is None or not old.mutable:
        raise Futile(f"Rule {number} is {'immutable' if old else 'not in force'}")
    s.charge(STORED, 2 * len(old.text))
    return old


def repeal(s: Scope, deed: Deed) -> None:
    number = int(deed.arguments[0][0].name)
    with _changing(s, f"Rule {number} is repealed.") as keepor:
        _mutable(s, keepor, number)
        keepor.repeal(number)


def _reword(s: Scope, rule: Thing, text: str) -> None:
    with _changing(s, f"Rule {rule.name} is amended.", f'Rule {rule.name} now reads: "{text}"') as keepor:
        old = _mutable(s, keepor, int(rule.name))
        if not text.strip():
            raise Futile(f"that would leave Rule {rule.name} with no text")
        s.charge(STEPS, 20 * len(text))
        s.charge(STORED, 2 * len(text))
        keepor.amend(int(rule.name), replace(old, text=text))


def amend(s: Scope, deed: Deed) -> None:
    _reword(s, deed.arguments[0][0], deed.arguments[1])


def enact(s: Scope, deed: Deed) -> None:
    text = deed.arguments[0].strip()
    if not text:
        raise Futile("that would make a rule with no text")
    s.charge(STEPS, 20 * len(text))
    s.charge(STORED, 2 * len(text))
    with _changing(s, "A rule is enacted.", f'A rule is enacted, reading: "{text}"') as keepor:
        keepor.enact(RuleText(text, None, True))


def transmute(s: Scope, deed: Deed) -> None:
    number = int(deed.arguments[0][0].name)
    with _changing(s, f"Rule {number} is now immutable.") as keepor:
        keepor.amend(number, replace(_mutable(s, keepor, number), mutable=False))


def replace_words(s: Scope, deed: Deed) -> None:
    old, new, (rule,) = deed.arguments
    text = s.state.get("rule", rule.name, "text", "")
    if not old or text.count(old) != 1:
        raise Futile(f'Rule {rule.name} does not have the words "{old}" just once')
    _reword(s, rule, text.replace(old, new))


def suspend(s: Scope, deed: Deed) -> None:
    """Its text and its names stay, and its mechanics stop. To suspend it again never shortens the time."""
    (rule,), *length = deed.arguments
    until = min(s.context.now + max(0, int(length[0] or 0)), times.NEVER) if length else times.NEVER
    until = max(until, s.state.get("rule", rule.name, "paused", 0))
    end = f" until {times.written(until)}" if until < times.NEVER else ""
    with _changing(s, f"Rule {rule.name} is suspended{end}.") as keepor:
        keepor.record(int(rule.name), "suspended", _mutable(s, keepor, int(rule.name)))
        s.state.set("rule", rule.name, "paused", until)
        if end:
            timers.start(s, "suspension", until, of=int(rule.name))


def restore(s: Scope, deed: Deed) -> None:
    key = deed.arguments[0][0].name
    with _changing(s, f"Rule {key} is no longer suspended.") as keepor:
        if not (s.state.get("rule", key, "paused") and int(key) in keepor.rules):
            raise Futile(f"no rule or proposal has suspended Rule {key}")
        keepor.record(int(key), "restored", keepor.rules[int(key)])
        s.state.set("rule", key, "paused", None)


def end_suspension(timer: Properties, s: Scope) -> None:
    key = str(renumbering.present(s.state, timer["of"]))
    if s.state.get("rule", key, "paused", times.NEVER) <= s.context.now:
        restore(s, Deed("restore", None, ((Thing("rule", key),),)))


def _revisions_by(s: Scope, proposal: int) -> dict[int, list[int]]:
    """The counts of its revisions of each rule, by that rule's present number."""
    found: dict[int, list[int]] = defaultdict(list)
    for key, each in s.state.objects("revision"):
        s.charge(STEPS, 1)
        if each["record"]["proposal"] == proposal:
            number, count = map(int, key.split("/"))
            found[renumbering.present(s.state, number)].append(count)
    return found


def _put_back(s: Scope, keepor: Rulekeepor, number: int, proposal: int, count: int) -> None:
    """As it stood before the revision with this count."""
    before = renumbering.revision(s.state, number, count - 1)
    s.charge(STEPS, _RULE_CHANGE)
    if number in keepor.rules:
        _mutable(s, keepor, number)
    if not before or before["change"] == "repealed":
        if number in keepor.rules:
            keepor.repeal(number)
        return
    wording = RuleText(before["text"], before["title"], before["mutable"])
    if number in keepor.rules:
        keepor.amend(number, wording)
    else:
        keepor.enact(wording, number)
    installing.put_back(s.kernel, number, proposal, keepor.cause)
    if before["change"] != "suspended":
        s.state.set("rule", str(number), "paused", None)


def undo(s: Scope, deed: Deed) -> None:
    """Its rule changes are reversed from now on, all or none. Whatever else it did, or they led to, stands."""
    proposal = int(deed.arguments[0][0].name)
    if not (revisions := _revisions_by(s, proposal)):
        raise Futile(f"Proposal {proposal} has changed no rule")
    rules = f"Rule{'s' * (len(revisions) > 1)} {', '.join(map(str, sorted(revisions)))}"
    with _changing(s, f"The changes of Proposal {proposal} to {rules} are undone.") as keepor:
        for number, counts in sorted(revisions.items(), reverse=True):
            if max(counts) != s.state.get("rule", str(number), "revisions"):
                raise Futile(f"Rule {number} has been changed since Proposal {proposal}")
            _put_back(s, keepor, number, proposal, min(counts))
    events.note(s.kernel, deed)
