"""Carries out what is decided about a claim, and what happens to one when time runs out or the game ends."""

from nomicbot import nomic
from nomicbot.engine import agenda, calendar, chance, claims, roster
from nomicbot.engine.applying import answers, applications, decisions, draws, offers
from nomicbot.engine.applying.decisions import Answer, Challenge, Decision, Publish, Settle, Verdict
from nomicbot.engine.claims import Claim, Noun
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import CHALLENGES, Kernel
from nomicbot.engine.orders import Executor
from nomicbot.engine.rulekeepor import FOUNDING

CYCLES_TO_JUDGE = CYCLES_OF_DISTRUST = 3
_LATE = 24
"""A post that is late by this part of a cycle gives a whole cycle for challenges."""


def carry_out(kernel: Kernel, decided: list[Decision]) -> None:
    """One whose claim a recomputation has removed or settled does nothing."""
    state = kernel.state
    for decision in decided:
        claim, record = decision.claim, decision.claim.record(state)
        appealed = isinstance(decision, Challenge) and record.get("status") in ("open", "failed")
        if not (claim.is_open(state) or appealed):
            continue
        match decision:
            case Answer(_, person, supports):
                claim.update(state, {"answers": record.get("answers", {}) | {person: supports}})
            case Challenge(_, person):
                _open_case(kernel, claim, person)
            case Verdict(_, judge, verdict) if "case" in record:
                claim.update(state, {"judge": judge, "verdict": verdict})
                _end_judging(kernel, claim)
                judged = {"judge": roster.latest_name(state, judge), "verdict": verdict, "judged": kernel.context.now}
                if state.get("case", str(record["case"]), "verdict") is None:
                    state.update("case", str(record["case"]), judged | {"status": "judged"})
                claim.schedule(state, claim.hearing, kernel.context.now + calendar.cycle(kernel))
                kernel.notify("claim", noun=claim.noun, number=claim.number, news="judged")
            case Settle(_, upheld, why):
                settle(kernel, claim, upheld, why)
                kernel.notify("claim", noun=claim.noun, number=claim.number, news="settled")
            case Publish(_, due) if record["status"] != "challenged":
                claim.update(state, {"listed": True})
                claim.schedule(state, claim.window, due)


def _open_case(kernel: Kernel, claim: Claim, person: str) -> None:
    state, now, invoker = kernel.state, kernel.context.now, roster.latest_name(kernel.state, person)
    case = chance.number(kernel, "case", f"case/{claim}")
    claim.update(state, {"status": "challenged", "challenger": person, "case": case})
    claim.schedule(state, claim.hearing, now + CYCLES_TO_JUDGE * calendar.cycle(kernel))
    if claim.noun == "ruling":
        offers.unschedule(kernel, claim)
    state.update(CHALLENGES, str(case), {"claim": list(claim), "open": True})
    applications.owe_listing(kernel)
    statement = f"{str(claim).capitalize()} is allowed by the rules."
    state.update("case", str(case), {"statement": statement, "invoker": invoker, "invoked": now, "status": "waiting"})
    kernel.context.said.append(f"It is Case {case}.")
    kernel.notify("claim", noun=claim.noun, number=claim.number, news="challenged")
    kernel.emit(nomic.Invoked(case, invoker))


def _end_judging(kernel: Kernel, claim: Claim, for_good: bool = False) -> None:
    """Stops the rules from waiting for a Judge. What they do after a judgement stops only `for_good`."""
    state, case = kernel.state, str(claim.record(kernel.state).get("case", ""))
    if not case or not (for_good or state.get("case", case, "verdict") is None):
        return
    for kind in ("deadline", "duty"):
        for item in agenda.items(state, kind):
            if item.key == case and kernel.judges_cases(item.rule):
                agenda.remove(state, kind, item.id)
    if for_good:
        state.set(CHALLENGES, case, "open", None)
        if state.get("case", case, "verdict") is None:
            state.set("case", case, "status", "closed")


def settle(kernel: Kernel, claim: Claim, upheld: bool, why: str) -> None:
    """One that waits is made now. It is struck if it fails, and so is one that stood on what has been taken back."""
    state, record = kernel.state, dict(claim.record(kernel.state))
    claim.unschedule(state)
    _end_judging(kernel, claim, for_good=True)
    claim.update(state, {"status": "upheld" if upheld else "struck", "why": why, "settled": kernel.context.now})
    # What was withheld, or was overtaken by the end, takes effect in the recomputation that follows.
    if upheld and not (
        record.keys() & {"in effect", "withheld"} or answers.is_overtaken(claim, record) or _make(kernel, claim)
    ):
        upheld = False
        claim.update(state, {"status": "struck", "why": "failed"})
    if upheld:
        claims.set_fate(state, record["cause"], upheld=True)
    for person in answers.losers(record, upheld, why):
        state.set(claims.TRUST, person, "lost until", kernel.context.now + CYCLES_OF_DISTRUST * calendar.cycle(kernel))
    if upheld and "proposal" in record:
        for other in claims.open_ones(state, "application"):
            if other.record(state).get("proposal") == record["proposal"]:
                settle(kernel, other, False, "answered")
                kernel.notify("applications", settled=other.number)


def _make(kernel: Kernel, claim: Claim) -> bool:
    state, record, mark = kernel.state, claim.record(kernel.state), kernel.mark()
    fate = claims.fate(state, record["cause"])
    try:
        if "waits" in record and not fate.get("failed"):
            (applications.make if claim.noun == "application" else offers.make)(kernel, claim)
            return True
    except Refusal as refusal:
        kernel.undo(mark)
        state.set_note(f"failure/{record['cause']}", str(refusal))
    if not fate.get("upheld"):
        # It has never been upheld, so it stays struck even if what it needed is restored.
        claims.set_fate(state, record["cause"], failed=True)
    return False


def uphold_in_silence(noun: Noun, kernel: Kernel, key: str) -> None:
    claim = Claim(noun, int(key))
    record = claim.record(kernel.state)
    # A recomputation can bring this deadline before a challenge that was made in time.
    if claim.is_open(kernel.state) and not claims.fate(kernel.state, record["cause"]).get("challenged"):
        stood = "in effect" in record
        settle(kernel, claim, True, "silence")
        if noun == "application" and not stood:
            kernel.notify("applications", settled=claim.number)


def close_hearing(noun: Noun, kernel: Kernel, key: str) -> None:
    claim = Claim(noun, int(key))
    if claims.fate(kernel.state, cause := claim.record(kernel.state)["cause"]).get("overtaken"):
        claims.resume_play(kernel, cause)
        settle(kernel, claim, True, "count")
        return
    if kernel.state.get("case", str(claim.record(kernel.state)["case"]), "status") == "waiting":
        claim.update(kernel.state, {"unassigned": True})
    _end_judging(kernel, claim, for_good=True)
    calendar.owe(kernel, claim.duty, key, patient=True)


def count(noun: Noun, kernel: Kernel, key: str) -> None:
    carry_out(kernel, decisions.once(kernel, lambda: answers.count(kernel, Claim(noun, int(key)))))


def list_applications(kernel: Kernel, key: str) -> None:
    """Whatever a recomputation adds to the past waits for the next post, since this one has gone out."""
    state, context = kernel.state, kernel.context
    unsettled = list(claims.open_ones(state))

    def new() -> list[Decision]:
        length = calendar.cycle(kernel)
        due = state.get("game", "", "ended", 0) + length if kernel.over else calendar.next_cycle(kernel)
        due = due if (due - context.now) * _LATE > length * (_LATE - 1) else max(due, context.now + length)
        found = [(claim, claim.record(state)) for claim in unsettled if claim.noun == "application" and context.fresh]
        return [Publish(claim, due) for claim, it in found if it["status"] != "challenged" and "listed" not in it]

    decided = decisions.once(kernel, new)
    carry_out(kernel, decided)
    disputed = [list(claim) for claim in unsettled if claim.record(state)["status"] == "challenged"]
    drawn = draws.unlisted(kernel) if context.fresh else []
    if context.fresh and (decided or disputed or drawn):
        kernel.notify("applications", new=[each.claim.number for each in decided], disputed=disputed, draws=drawn)
    if disputed or any(claim.noun == "application" and "listed" not in claim.record(state) for claim in unsettled):
        applications.owe_listing(kernel)


def resume(kernel: Kernel, seconds: str) -> None:
    """Several claims may have been taken back, and the longest gap serves for all."""
    key = f"resumed at {kernel.context.now}"
    if not kernel.over and int(seconds) > (done := kernel.state.get("game", "", key, 0)):
        kernel.state.set("game", "", key, int(seconds))
        Executor(kernel, FOUNDING).extend(int(seconds) - done)


def _hear_of_dismissals(kernel: Kernel) -> None:
    """A rule can dismiss a case that has run out of Judges. The players' answers then decide."""
    state = kernel.state
    for claim in list(claims.open_ones(state)):
        record = claim.record(state)
        case = state.object("case", str(record["case"])) if "case" in record and "verdict" not in record else {}
        if case.get("verdict") == "DISMISSED" and "judge" not in case:
            claim.update(state, {"verdict": "DISMISSED"})
            claim.schedule(state, claim.hearing, kernel.context.now + calendar.cycle(kernel))
            kernel.notify("claim", noun=claim.noun, number=claim.number, news="judged")


def _meet_the_end(kernel: Kernel, claim: Claim) -> None:
    """One whose time for answers was over is decided as of then, however late the Speaker is in counting them."""
    state, record = kernel.state, claim.record(kernel.state)
    if counting := agenda.find(state, "duty", f"{claim.duty}/{claim.number}"):
        claim.update(state, {"closed": counting.at})
    elif claim.noun == "application" and "waits" in record:
        settle(kernel, claim, False, "the end")
    elif claim.noun == "application" and record["status"] != "challenged":
        claim.unschedule(state)
        claim.update(state, {"listed": None})


def after_step(kernel: Kernel) -> None:
    state, game = kernel.state, kernel.state.object("game", "")
    if not claims.allowed(state):
        return
    offers.publish_unsealed(kernel)
    _hear_of_dismissals(kernel)
    if kernel.over and "applications closed" not in game:
        state.set("game", "", "applications closed", True)
        draws_owed = agenda.find(state, "duty", f"{calendar.LISTING}/")
        for claim in claims.open_ones(state):
            _meet_the_end(kernel, claim)
        agenda.remove(state, "duty", f"{calendar.LISTING}/")
        if any(claims.open_ones(state)) or draws_owed:
            calendar.owe(kernel, calendar.LISTING, patient=True)
    if "closing" in game and "final" not in game and not claims.any_unsettled(state):
        calendar.make_final(kernel)
