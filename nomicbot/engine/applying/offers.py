"""A referee's rulings, which stand unless they are struck, and players' offers, which need support and no objection."""

from nomicbot.engine import agenda, calendar, chance, claims, proposals, roster
from nomicbot.engine.applying import decisions
from nomicbot.engine.ballots import VOTING
from nomicbot.engine.claims import Claim
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Message
from nomicbot.engine.rulings import Ruling, cause_of

DEADLINE, DUTY = "offer", "settle an offer"


def require_player(kernel: Kernel, message: Message, actor: str) -> None:
    if not roster.player(kernel.state, actor):
        raise Refusal("only a player can do that")
    decisions.require_public(kernel, message)


def rule(kernel: Kernel, message: Message, actor: str, text: str) -> None:
    """One that has only ever been refused stays refused. No reading of it is kept, and a later reader may differ."""
    state, made = kernel.state, f"made/{kernel.context.cause}"
    if not state.note(made):
        decisions.refuse_again(kernel)
    if state.get("game", "", "closing"):
        raise Refusal("the result of the game is final, but for what can still be challenged")
    if roster.is_referee(state, message.author) or claims.fate(state, cause_of(kernel, text)).get("referee"):
        _rule(kernel, message, actor, text)
    elif roster.referee(state):
        raise Refusal("only the referee can make a ruling")
    else:
        _offer(kernel, message, actor, text)
    state.set_note(made, True)


def _parties(kernel: Kernel, actor: str, cause: str) -> dict[str, object]:
    person = roster.person(kernel.state, actor) or None
    return {"person": person, "electorate": claims.electorate(kernel.state), "cause": cause}


def _rule(kernel: Kernel, message: Message, actor: str, text: str) -> None:
    state, context, ruling = kernel.state, kernel.context, Ruling(kernel, message.public)
    if not claims.allowed(state):
        _publish(kernel, ruling, text)
        return
    cause, mark = cause_of(kernel, text), kernel.mark()
    fate, record = claims.fate(state, cause), _parties(kernel, actor, cause)
    try:
        if fate.get("withheld") or fate.get("failed"):
            raise Refusal("it has been struck")
        if not roster.is_referee(state, message.author):
            raise Refusal("only the referee can make a ruling")
        context.said += ruling.make(text)
        record["in effect"] = True
    except Refusal as refusal:
        # A ruling that has once been made keeps its number and its case, whatever becomes of it.
        if not fate:
            raise
        kernel.undo(mark)
        claims.resume_play(kernel, cause)
        context.said.append(f"It has no effect, since {refusal}.")
    if not fate:
        claims.set_fate(state, cause, referee=True)
        secret = ruling.discreet or not message.public
        state.set_note(f"secrets/{cause}", [secret and not ruling.only_ballots, ruling.ballots])
        claims.note_maker(kernel, cause)
    discreet, sealed = state.note(f"secrets/{cause}")
    record |= {"by": actor, "referee": True, "position": [context.now, context.entry], "message": context.entry}
    record |= {"text": "" if discreet else text}
    if sealed:
        state.update(claims.UNPUBLISHED, cause, {"record": record, "proposals": sealed})
        kernel.notify("ruling", text=None, offer=None)
    else:
        context.said.append(f"It is ruling {_number(kernel, record)}.")


def _number(kernel: Kernel, record: dict[str, object], late: bool = False) -> int:
    claim = Claim("ruling", chance.number(kernel, "offer", f"ruling/{record['cause']}"))
    claim.update(kernel.state, {"status": "standing", "posted": kernel.context.now} | record)
    claim.schedule(kernel.state, claim.window, kernel.context.now + calendar.cycle(kernel))
    kernel.notify("ruling", text=record["text"] or None, offer=None, number=claim.number, late=late)
    return claim.number


def publish_unsealed(kernel: Kernel) -> None:
    """A ruling about a sealed ballot is numbered once the ballots that it concerns are all open."""
    state = kernel.state
    for cause, held in sorted(state.objects(claims.UNPUBLISHED), key=lambda each: each[1]["record"]["position"]):
        if kernel.over or not any(state.object("deadline", f"{VOTING}/{key}") for key in held["proposals"]):
            _number(kernel, held["record"] | ({"text": ""} if kernel.over else {}), late=True)
            state.destroy(claims.UNPUBLISHED, cause)


def _publish(kernel: Kernel, ruling: Ruling, text: str, offer: int | None = None) -> None:
    kernel.context.said += ruling.make(text)
    kernel.notify("ruling", text=None if ruling.discreet or not ruling.public else text, offer=offer)


def _offer(kernel: Kernel, message: Message, actor: str, text: str) -> None:
    state, context = kernel.state, kernel.context
    require_player(kernel, message, actor)
    if kernel.over:
        raise Refusal("an offer takes a cycle, and by then the result of the game will be final")
    if not state.note(key := f"offered/{context.cause}"):
        proposals.read(kernel, text)
        mark = kernel.mark()
        Ruling(kernel, public=True, offered=True).make(text)
        kernel.undo(mark)
        state.set_note(key, True)
    claim = Claim("ruling", chance.number(kernel, "offer"))
    claim.update(state, {"status": "open", "text": text, "by": actor})
    if claims.allowed(state):
        posted = {"waits": True, "message": context.entry, "posted": context.now}
        claim.update(state, _parties(kernel, actor, context.cause) | posted)
        claims.note_maker(kernel, context.cause)
    calendar.schedule(kernel, DEADLINE, context.now + calendar.cycle(kernel), str(claim.number))
    context.said.append(f"It is offered as ruling {claim.number}.")
    kernel.notify("offer", offer=claim.number)


def is_offer(kernel: Kernel, claim: Claim) -> bool:
    """Until it is appealed, an offer is settled by support and objection."""
    record = claim.record(kernel.state)
    return claim.noun == "ruling" and bool(record) and not record.keys() & {"referee", "case"}


def answer(kernel: Kernel, message: Message, actor: str, claim: Claim, supports: bool) -> None:
    state, record, person = kernel.state, claim.record(kernel.state), roster.person(kernel.state, actor)
    require_player(kernel, message, actor)
    if not state.object("deadline", f"{DEADLINE}/{claim.number}"):
        raise Refusal(f"{claim} was withdrawn" if "withdrawn" in record else f"the time to answer {claim} is over")
    own = roster.player(state, record["by"]) == actor
    if supports and own:
        raise Refusal("an offer needs the support of another player")
    claim.update(state, {"supported" if supports else "objected": True})
    if person in record.get("electorate", ()):
        claim.update(state, {"answers": record.get("answers", {}) | {person: supports}})
    if "electorate" in record and not (supports or own or "objection" in record):
        claim.update(state, {"objection": [person, kernel.context.now]})
        kernel.notify("objection", record["by"], offer=claim.number, by=actor)


def withdraw(kernel: Kernel, message: Message, actor: str, claim: Claim) -> None:
    state, record = kernel.state, claim.record(kernel.state)
    decisions.refuse_again(kernel)
    require_player(kernel, message, actor)
    if roster.player(state, record["by"]) != actor:
        raise Refusal(f"only {roster.latest_name(state, record['by'])} can withdraw {claim}")
    if not state.object("deadline", f"{DEADLINE}/{claim.number}"):
        raise Refusal(f"{claim} was withdrawn" if "withdrawn" in record else f"the time to withdraw {claim} is over")
    unschedule(kernel, claim)
    claim.update(state, {"status": "failed", "withdrawn": True})
    kernel.notify("offer", offer=claim.number, failed="it was withdrawn")


def unschedule(kernel: Kernel, claim: Claim) -> None:
    agenda.remove(kernel.state, "deadline", f"{DEADLINE}/{claim.number}")
    agenda.remove(kernel.state, "duty", f"{DUTY}/{claim.number}")


def make(kernel: Kernel, claim: Claim) -> None:
    state, settled = kernel.state, f"settled/{claim.number}"
    _publish(kernel, Ruling(kernel, True, offered=not state.note(settled)), claim.record(state)["text"], claim.number)
    state.set_note(settled, True)


def settle(kernel: Kernel, key: str) -> str:
    state, mark, claim = kernel.state, kernel.mark(), Claim("ruling", int(key))
    offer = claim.record(state)
    try:
        if offer.get("objected") or not offer.get("supported"):
            raise Refusal("a player objected" if offer.get("objected") else "no other player supported it in time")
        if state.get("game", "", "final"):
            raise Refusal("the result of the game is final")
        make(kernel, claim)
        claim.update(state, {"status": "made"})
    except Refusal as refusal:
        kernel.undo(mark)
        claim.update(state, {"status": "failed"})
        kernel.notify("offer", offer=claim.number, failed=str(refusal))
    return str(claim.record(state)["status"])
