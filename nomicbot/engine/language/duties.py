"""What players must do within a time. All who come to owe a duty together share one record and one timer."""

import msgspec

from nomicbot.engine import agenda, private_proposals
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.ballots import VOTING as VOTING_PERIOD
from nomicbot.engine.hooks import Hook
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import history, things, timers
from nomicbot.engine.language.history import Deed
from nomicbot.engine.language.scope import STORED, Scope, attempt
from nomicbot.engine.language.values import Thing, members, pack, unpack
from nomicbot.engine.state import Properties
from nomicbot.meaning.language.hooks import BALLOTS, VOTING, action_name
from nomicbot.meaning.language.sentences import Duty


def owe(s: Scope, hook: Hook, duty: Duty, deed: Deed) -> None:
    if not (owing := members(s.value(duty.who))):
        return
    due, sentence = timers.after(s, duty.length), timers.stored(duty)
    s.charge(STORED, len(repr(sentence)) + 30 * len(owing))
    record = {"status": "owed", "rule": s.rule, "duty": sentence, "says": hook.says, "since": s.context.now}
    about = [member for each in ((deed.subject,), *deed.arguments) for member in members(each) if type(member) is Thing]
    record |= {"variables": s.saved(), "owing": pack(owing), "about": pack(tuple(about))}
    s.state.update(kinds.DUTY, timers.start(s, "duty", due), record)


def _does(kernel: Kernel, record: Properties, deed: Deed) -> bool:
    duty, s = msgspec.convert(record["duty"], Duty), Scope(kernel, record["rule"])
    s.restore(record["variables"])
    s.vars[duty.who.variable] = (deed.subject,)
    return bool(attempt(s, lambda s: any(history.matcher(act)(s, deed) for act in duty.acts)))


def discharge(kernel: Kernel, deed: Deed, sent: int) -> None:
    state, subject = kernel.state, pack(deed.subject)
    for key, record in list(state.objects(kinds.DUTY, "owed")):
        in_time = record["since"] <= sent < record.get("ended", sent + 1)
        if in_time and subject in record["owing"] and _does(kernel, record, deed):
            state.set(kinds.DUTY, key, "owing", [other for other in record["owing"] if other != subject])
            if not record["owing"]:
                state.destroy(kinds.DUTY, key)
                timers.stop(state, key)


def _revealed_at(s: Scope, record: Properties, duty: Duty) -> int | None:
    """When all that may have been sent in secret will be known. It must not depend on whether anything was."""
    kernel, verbs, waits = s.kernel, {act.verb for act in duty.acts}, []
    for key, proposal in s.state.objects("proposal", "open") if verbs.intersection(VOTING) else ():
        on = ((Thing("proposal", key),),)
        ballots = [Deed(verb, voter, on) for voter in unpack(record["owing"]) for verb in BALLOTS.values()]
        if proposal["distributed"] < record["ended"] and any(_does(kernel, record, ballot) for ballot in ballots):
            waits.append(timers.due(s.state, VOTING_PERIOD, key))
    hooks = [hook for verb in verbs for hook in kernel.ruleset.hooks("action", action_name(verb))]
    sealed = any(hook.sentence and hook.declared.sealed for hook in hooks)
    withheld = "submit" in verbs and s.state.get("game", "", "distribute") != "at once"
    if (sealed or withheld) and s.context.now == record["ended"]:
        waits.append(timers.due(s.state, "cycle end", ""))
    return max(filter(None, waits), default=None)


def defaulters(s: Scope, key: str) -> list[Thing]:
    """At the end of its time. There are none as long as secrets have to be waited for."""
    state = s.state
    state.set(kinds.DUTY, key, "ended", state.get(kinds.DUTY, key, "ended", s.context.now))
    record = state.object(kinds.DUTY, key)
    duty = msgspec.convert(record["duty"], Duty)
    if at := _revealed_at(s, record, duty):
        timers.start(s, "duty", at, key)
        timers.schedule(s.kernel, kinds.TIMER_DUE, key, s.rule, at, agenda.LAST)
        return []
    for number, proposal in state.objects("proposal", "pending") if "submit" in (act.verb for act in duty.acts) else ():
        if private_proposals.hidden(s.kernel, number):
            submitted = Deed("submit", things.player(state, proposal["author"]), ((Thing("proposal", number),),))
            discharge(s.kernel, submitted, proposal["submitted"])
    return [thing for thing in unpack(record.get("owing", [])) if things.exists(s, thing)]


def penalise(s: Scope, record: Properties, defaulter: Thing) -> None:
    duty = msgspec.convert(record["duty"], Duty)
    s.restore(record["variables"])
    s.vars[duty.who.variable], s.member = (defaulter,), defaulter.name
    s.run(duty.otherwise)
