"""What comes of actions that have waited: answers to motions, and sealed acts at the end of a cycle."""

import msgspec

from nomicbot.engine import agenda, private_proposals, roster
from nomicbot.engine import language_kinds as kinds
from nomicbot.engine.faults import Refusal, Stop
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.language import changes, motions
from nomicbot.engine.language.attempts import SEALED_ACTS, Attempt, Stage
from nomicbot.engine.language.calls import Intent, on_behalf
from nomicbot.engine.language.motions import Motion
from nomicbot.meaning.language.hooks import SUPPORT, WITHDRAW


def carry_out(kernel: Kernel, attempt: Attempt, actor: str, proposing: bool) -> None:
    if proposing:
        private_proposals.submit(kernel, actor, attempt.admit, attempt.do)
    else:
        attempt.admit()
        attempt.do()
    if attempt.motion:
        kernel.context.said.append(f"It is motion {attempt.motion}.")
        if not review(kernel, attempt.motion):
            kernel.notify("motion", motion=attempt.motion, status="open")


def _do(kernel: Kernel, intent: Intent, stage: Stage) -> str:
    """Returns why it failed, if it did."""
    mark, actor = kernel.mark(), roster.at(kernel.state, intent.author)
    try:
        with on_behalf(kernel, intent.author, intent.name, intent.action):
            hook = intent.hook(kernel)
            if not (hook.declared.anyone or roster.player(kernel.state, actor)):
                raise Refusal(f"{actor} is no longer a player")
            attempt = Attempt(kernel, hook, intent.action, actor, stage, intent.sent if stage == "revealed" else None)
            # Nobody else could see a ballot that was cast by a motion, if it were sealed like the others.
            outer, kernel.context.sealed = kernel.context.sealed, hook.declared.sealed and not hook.sentence
            try:
                carry_out(kernel, attempt, actor, intent.action.name == "propose")
            finally:
                kernel.context.sealed = outer
    except Stop as stop:
        kernel.undo(mark)
        return str(stop) or "no rule allows that"
    return ""


def _close(kernel: Kernel, number: int, status: str, reason: str = "", done: list[str] | None = None) -> None:
    kernel.state.update(kinds.MOTION, str(number), {"status": status, "reason": reason or None})
    agenda.remove(kernel.state, "deadline", f"{kinds.MOTION_DUE}/{number}")
    kernel.notify("motion", motion=number, status=status, done=done or [])
    kernel.context.said.append(f"Motion {number} {'has' if status in ('failed', 'lapsed') else 'is'} {status}.")


def review(kernel: Kernel, number: int, ended: bool = False) -> bool:
    """Returns whether it is settled."""
    state, motion = kernel.state, motions.motion(kernel.state, number)
    if motion is None or motion.status != "open":
        return True
    answers = {person: agrees for person, agrees in motion.answers.items() if roster.player(state, person)}
    verdicts = [need.verdict(answers, motion.mover, ended) for need in motion.needs]
    if "lost" in verdicts:
        how = motion.needs[verdicts.index("lost")].how
        reasons = {"vote": "its vote was lost", "objection": "it was objected to"}
        _close(kernel, number, "failed", reasons.get(how, f"its {how} was refused"))
    elif "unmet" not in verdicts:
        mark = len(state.trail)
        reason = _do(kernel, motion.intent, "agreed")
        _close(kernel, number, "failed" if reason else "done", reason, changes.described(state, state.trail[mark:]))
    elif ended:
        _close(kernel, number, "lapsed")
    return ended or "lost" in verdicts or "unmet" not in verdicts


def _open(kernel: Kernel, number: int) -> Motion:
    motion = motions.motion(kernel.state, number)
    if motion is None or motion.status != "open":
        raise Refusal(f"motion {number} is no longer open" if motion else f"there is no motion {number}")
    return motion


def answer(kernel: Kernel, name: str, actor: str, number: int) -> None:
    motion, person = _open(kernel, number), roster.person(kernel.state, actor)
    if name == WITHDRAW:
        if motion.stranger or person != motion.mover:
            raise Refusal(f"only its mover can withdraw motion {number}", motion.rule)
        _close(kernel, number, "withdrawn")
        return
    if not any(need.hears(person, motion.mover) for need in motion.needs):
        own = f'that is your own motion; to take it back, say "I withdraw motion {number}."'
        raise Refusal(own if person == motion.mover else f"motion {number} is not put to you", motion.rule)
    kernel.state.set(kinds.MOTION, str(number), "answers", motion.answers | {person: name == SUPPORT})
    review(kernel, number)


def drop_orphans(kernel: Kernel) -> None:
    """A motion goes with the rule that asked for it."""
    for key, motion in list(kernel.state.objects(kinds.MOTION, "open")):
        if kernel.state.get("rule", str(motion["rule"]), "status") == "repealed":
            _close(kernel, int(key), "lapsed", f"Rule {motion['rule']} was repealed")


def reveal(kernel: Kernel) -> None:
    """Each sealed act is done in the order sent, and what it sets off happens before the next."""
    state, context = kernel.state, kernel.context
    acts, cause, revealed = (
        sorted(state.object(kinds.SECRET, SEALED_ACTS).items(), key=lambda it: it[1][0]),
        context.cause,
        [],
    )
    state.destroy(kinds.SECRET, SEALED_ACTS)
    for name, (_, stored) in acts:
        intent, mark, context.cause = msgspec.convert(stored, Intent), kernel.mark(), f"{cause}/{name}"
        context.spent.clear()
        reason, actor = _do(kernel, intent, "revealed"), roster.at(state, intent.author)
        revealed.append(
            (intent.rule, f'{actor}: "{intent.action.text}"' + (f" failed, since {reason}." if reason else ""))
        )
        kernel.interpreter.settle(kernel, mark)
    context.cause = cause
    for rule, line in revealed:
        kernel.notify("announcement", text=f"Sealed until now, from {line}", rule=rule)
