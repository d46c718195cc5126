"""Posting an application: what it can cite, how many a player can make, and whether it stands or waits."""

from nomicbot import times
from nomicbot.engine import calendar, chance, claims, questions, roster
from nomicbot.engine.applying import citing, decisions, draws, effects, hints
from nomicbot.engine.applying.effects import Forbidden, Plan
from nomicbot.engine.claims import Claim
from nomicbot.engine.faults import Declined, Refusal
from nomicbot.engine.installing import digest
from nomicbot.engine.kernel import Kernel

A_CYCLE = 5
A_CYCLE_WITHOUT_TRUST = 1


def _made(kernel: Kernel, person: str) -> tuple[str, list[str]]:
    key = f"applied/{person}/{kernel.state.get('game', '', 'cycle number')}"
    return key, kernel.kept(key) or []


def require_allowance(kernel: Kernel, person: str) -> None:
    until = claims.distrusted_until(kernel.state, person, kernel.context.now)
    made = len(_made(kernel, person)[1])
    if until and made >= A_CYCLE_WITHOUT_TRUST:
        raise Refusal(f"you lost a challenge, so until {times.written(until)} you can make one application a cycle")
    if made >= A_CYCLE:
        raise Refusal(f"each player can make {A_CYCLE} applications a cycle")


def use_allowance(kernel: Kernel, person: str, cause: str) -> None:
    key, made = _made(kernel, person)
    if cause not in made:
        kernel.keep(key, [*made, cause])


def post(kernel: Kernel, actor: str, under: str, text: str) -> None:
    """One that has ever had a number keeps it, and stays open, even if it fails once the past has changed."""
    state, context = kernel.state, kernel.context
    cause, person = f"{context.cause}/{digest(under + text)}", roster.person(state, actor)
    fate, mark = claims.fate(state, cause), kernel.mark()
    if not fate:
        decisions.refuse_again(kernel)
    record: dict[str, object] = {"by": actor, "person": person, "under": under, "text": text, "cause": cause}
    record |= {"electorate": claims.electorate(state), "message": context.entry, "posted": context.now}
    if (proposal := citing.proposal_in(under)) is not None:
        record["proposal"] = proposal
    try:
        record |= _begin(kernel, Plan(actor, under, text, cause), fate)
    except Refusal as refusal:
        if not fate:
            raise
        kernel.undo(mark)
        record["waits"] = True
        context.said.append(f"It stood on what has been taken back, and now fails: {refusal}.")
    claim = Claim("application", chance.number(kernel, "application", f"application/{cause}"))
    claim.update(state, record | {"status": "waiting" if "waits" in record else "standing"})
    if not fate:
        claims.set_fate(
            state, cause, waits="waits" in record, **(_outlook(kernel, person) if "waits" in record else {})
        )
        claims.note_maker(kernel, cause)
        use_allowance(kernel, person, cause)
    context.said.insert(mark[2], f"It is Application {claim.number}. {_standing(record, claims.fate(state, cause))}")
    context.said += hints.on_repeating(kernel, Plan(actor, under, text, cause))


def _outlook(kernel: Kernel, person: str) -> dict[str, bool]:
    """Noted, so that the receipt of one that waits stays as it was sent."""
    distrusted = claims.distrusted_until(kernel.state, person, kernel.context.now)
    due = calendar.next_cycle(kernel) + calendar.cycle(kernel)
    late = calendar.ends_before(kernel, due)
    facts = {"distrusted": distrusted, "too late": late, "at risk": is_at_risk(kernel, due)}
    return {name: True for name, holds in facts.items() if holds}


def is_at_risk(kernel: Kernel, due: int) -> bool:
    """Whether a challenge at the last moment would outlast the game: a cycle for the Judge, and one for answers."""
    return calendar.ends_before(kernel, due + 2 * calendar.cycle(kernel))


def _standing(record: dict[str, object], fate: dict[str, bool]) -> str:
    if "withheld" in record:
        return "It has been taken back."
    if "waits" not in record and fate.get("withheld") is False:
        return "It was upheld, and is in effect again."
    if "waits" not in record:
        return "It takes effect now, and can be challenged until the end of the next cycle."
    why, more = "", ""
    if "proposal" in record:
        why = ", since it is under a proposal"
        more = " Only the first to be upheld under that proposal is made, so it must say all that is left to be done."
    elif fate.get("distrusted"):
        why = ", since you lost a challenge, or withdrew a challenged application, in the last three cycles"
    elif fate.get("waits"):
        why = ", since it would change more than holdings and what players have made"
    if fate.get("too late"):
        return f"It waits{why}. The game is set to end before it can be made, and it will then be struck."
    if fate.get("at risk"):
        more += " The game is set to end soon, so a challenge could leave no time to make it, whatever the Judge finds."
    return f"It waits{why}. It is made if nobody challenges it by the end of the next cycle.{more}"


def _begin(kernel: Kernel, plan: Plan, fate: dict[str, bool]) -> dict[str, object]:
    """Does it, if it stands. Returns what its record must add."""
    state, context = kernel.state, kernel.context
    person, position = roster.person(state, plan.actor), {"position": [context.now, context.entry]}
    if fate.get("waits"):
        context.said += effects.told(kernel, plan.cause)
        return {"waits": True}
    if fate.get("withheld"):
        claims.resume_play(kernel, plan.cause)
        return position | {"withheld": True}
    if fate.get("failed"):
        raise Refusal("it was struck")
    _require_entitled(kernel, plan, first=not fate)
    must_wait = citing.proposal_in(plan.under) is not None or claims.distrusted_until(state, person, context.now)
    trial = effects.try_out(kernel, plan)
    if trial.refusal and (isinstance(trial.refusal, Forbidden) or not (must_wait or trial.drew)):
        raise trial.refusal
    if not must_wait and (trial.harmless or trial.refusal) and _do(kernel, plan, only_if_harmless=True):
        return position | {"in effect": True}
    context.said += effects.tell(kernel, plan.cause, trial.forecast)
    return {"waits": True}


def _require_entitled(kernel: Kernel, plan: Plan, first: bool) -> None:
    try:
        citing.require_citable(kernel, plan.under)
    except Refusal:
        # People cite rules in talk, too.
        if first and not (plan.text[:2].lower() == "i " and effects.is_understood(kernel, plan)):
            raise Declined from None
        raise
    if kernel.over:
        raise Refusal("the game is over")
    if not roster.player(kernel.state, plan.actor):
        raise Refusal("only a player can do that")
    if first and kernel.context.message:
        decisions.require_public(kernel, kernel.context.message)
        if plan.cause not in _made(kernel, person := roster.person(kernel.state, plan.actor))[1]:
            require_allowance(kernel, person)


def _do(kernel: Kernel, plan: Plan, only_if_harmless: bool = False, number: int = 0) -> bool:
    """Its draws are published, and count against its maker, whatever comes of it."""
    mark = kernel.mark()
    try:
        with chance.caused_by(kernel, plan.cause) as drawn:
            lines = effects.carry_out(kernel, plan, number, settle=only_if_harmless)
    finally:
        draws.publish(kernel, plan.cause, plan.actor, drawn, under=plan.under)
        if drawn and only_if_harmless:
            use_allowance(kernel, roster.person(kernel.state, plan.actor), plan.cause)
    if only_if_harmless and not effects.are_harmless(kernel, mark):
        kernel.undo(mark)
        return False
    kernel.context.said += effects.tell(kernel, plan.cause, lines or ["It changes nothing."]) + draws.told(
        kernel, plan.cause
    )
    return True


def make(kernel: Kernel, claim: Claim) -> None:
    """One that has waited, and is upheld."""
    state, record = kernel.state, claim.record(kernel.state)
    citing.require_citable(kernel, record["under"])
    if (actor := roster.player(state, record["by"])) is None:
        raise Refusal(f"{record['by']} is no longer a player")
    _do(
        kernel,
        Plan(actor, citing.present(kernel.state, record["under"]), record["text"], record["cause"]),
        number=claim.number,
    )
    if "proposal" in record:
        questions.close(state, questions.open_about(state, f"proposal {record['proposal']}"))


def owe_listing(kernel: Kernel) -> None:
    if not kernel.over:
        calendar.owe(kernel, calendar.LISTING, at=calendar.next_cycle(kernel))
