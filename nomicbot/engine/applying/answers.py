"""What players say about a claim. Each function checks an announcement, and returns what it decides."""

from nomicbot.engine import calendar, claims, corrections, roster
from nomicbot.engine.applying import applications, draws
from nomicbot.engine.applying.decisions import Answer, Challenge, Decision, Settle, Verdict
from nomicbot.engine.claims import Claim
from nomicbot.engine.faults import Refusal
from nomicbot.engine.kernel import Kernel
from nomicbot.engine.records import Recomputation
from nomicbot.engine.state import Properties

FINDS_FOR = ("TRUE", "DISMISSED")


def sides(record: Properties) -> tuple[list[str], list[str]]:
    """The supporters and the challengers. A referee who has never played is the person ""."""
    judges = [record["judge"]] if "judge" in record and record.get("verdict") in FINDS_FOR else []
    presumed = [record.get("person", ""), *judges]
    answers = dict.fromkeys(presumed, True) | record.get("answers", {})
    return [who for who in answers if answers[who]], [who for who in answers if not answers[who]]


def losers(record: Properties, upheld: bool, why: str) -> list[str]:
    """Those who lose trust when it is settled."""
    if "challenger" not in record or why in ("no Judge", "the end", "answered"):
        return []
    return sorted(filter(None, {record["challenger"], *sides(record)[1]} if upheld else {record.get("person")}))


def is_overtaken(claim: Claim, record: Properties) -> bool:
    """Whether it was due to be made before the end, which came before the Speaker had counted its answers."""
    return claim.noun == "application" and {"waits", "closed"} <= record.keys()


def _note_gap(kernel: Kernel, cause: str) -> None:
    kernel.state.set_note(f"gap/{cause}", [kernel.state.get("game", "", "ended"), kernel.context.now])


def withhold(kernel: Kernel, claim: Claim, withheld: bool) -> None:
    """Takes back what a claim did, with all that followed, or restores it."""
    record = claim.record(kernel.state)
    if "position" in record and claims.fate(kernel.state, record["cause"]).get("withheld", False) != withheld:
        claims.set_fate(kernel.state, record["cause"], withheld=withheld)
        if withheld and kernel.over:
            _note_gap(kernel, record["cause"])
        corrections.take_back(kernel, record["cause"])
        kernel.context.recomputations.append(Recomputation(tuple(record["position"]), {}))


def _settle(kernel: Kernel, claim: Claim, upheld: bool, why: str) -> list[Decision]:
    claims.set_fate(kernel.state, claim.record(kernel.state)["cause"], decided=True)
    withhold(kernel, claim, not upheld)
    return [Settle(claim, upheld, why)]


def _open(kernel: Kernel, claim: Claim) -> Properties:
    state = kernel.state
    record = claim.record(state)
    if not record:
        raise Refusal(f"there is no {claim}")
    if not claim.is_open(state) or claims.fate(state, record["cause"]).get("decided"):
        raise Refusal(f"{claim} has been settled")
    if record["status"] == "challenged" and claim.due(state) is None:
        raise Refusal(f"the time to answer {claim} is over")
    return record


def _entitled(kernel: Kernel, claim: Claim, actor: str) -> tuple[Properties, str]:
    record, person = _open(kernel, claim), roster.person(kernel.state, actor)
    if person not in record["electorate"]:
        raise Refusal(f"only those who were players when {claim} was posted can challenge or support it")
    return record, person


def support(kernel: Kernel, claim: Claim, actor: str) -> list[Decision]:
    return [Answer(claim, _entitled(kernel, claim, actor)[1], True)]


def challenge(kernel: Kernel, claim: Claim, actor: str) -> list[Decision]:
    record, person = _entitled(kernel, claim, actor)
    first = record["status"] != "challenged"
    if first and person == record.get("person"):
        raise Refusal(f"{claim} is your own")
    if claim.noun == "application" and not claims.distrusted_until(kernel.state, person, kernel.context.now):
        withhold(kernel, claim, True)
    decisions: list[Decision] = [Answer(claim, person, False)]
    if first:
        decisions += _invoke(kernel, claim, person)
    if not isinstance(decisions[-1], Settle):
        decisions += _outnumbered(kernel, claim, person)
    return decisions


def _invoke(kernel: Kernel, claim: Claim, person: str) -> list[Decision]:
    state, record = kernel.state, claim.record(kernel.state)
    claims.set_fate(state, record["cause"], challenged=True)
    judges = set(record["electorate"]).intersection(claims.electorate(state)) - {person, record.get("person")}
    return [Challenge(claim, person), *([] if judges else _settle(kernel, claim, False, "no Judge"))]


def _outnumbered(kernel: Kernel, claim: Claim, challenger: str) -> list[Decision]:
    """Once the game is over, most of the players strike a claim at once."""
    record = claim.record(kernel.state)
    most = 2 * len({*sides(record)[1], challenger}) > len(record["electorate"])
    return _settle(kernel, claim, False, "majority") if kernel.over and most else []


def withdraw(kernel: Kernel, claim: Claim, actor: str) -> list[Decision]:
    record = _open(kernel, claim)
    if claim.noun == "ruling":
        raise Refusal("only an application can be withdrawn, or an offered ruling that has not gone to a Judge")
    if roster.person(kernel.state, actor) != record["person"]:
        raise Refusal(f"only {roster.latest_name(kernel.state, record['by'])} can withdraw {claim}")
    if draws.made_by(kernel, record["cause"]):
        raise Refusal(f"{claim} made a draw, so it cannot be withdrawn")
    return _settle(kernel, claim, False, "withdrawn")


def appeal(kernel: Kernel, claim: Claim, actor: str) -> list[Decision]:
    state, record = kernel.state, claim.record(kernel.state)
    if not record:
        raise Refusal(f"there is no {claim}")
    if claim.noun == "application" or "referee" in record:
        raise Refusal("only an offered ruling that a player has objected to can be appealed")
    if roster.person(state, actor) != record.get("person"):
        raise Refusal(f"only whoever offered {claim} can appeal it")
    if "case" in record:
        raise Refusal(f"{claim} has already gone to a Judge")
    if "withdrawn" in record:
        raise Refusal(f"{claim} was withdrawn")
    if "objection" not in record:
        raise Refusal(f"nobody has objected to {claim}")
    objector, objected = record["objection"]
    if kernel.context.now >= objected + calendar.cycle(kernel):
        raise Refusal("an appeal must come within a cycle of the objection")
    applications.require_allowance(kernel, record["person"])
    applications.use_allowance(kernel, record["person"], kernel.context.cause)
    return _invoke(kernel, claim, objector)


def require_judge(kernel: Kernel, claim: Claim, actor: str) -> None:
    _open(kernel, claim)
    if not claims.can_judge(kernel.state, claim, actor):
        raise Refusal(f"only someone who was a player when {claim} was posted, and is no party to it, can judge it")


def judge(kernel: Kernel, claim: Claim, actor: str, verdict: str) -> list[Decision]:
    person = roster.person(kernel.state, actor)
    heard = Verdict(claim, person, verdict)
    if verdict in FINDS_FOR:
        return [heard]
    if kernel.over:
        return [heard, Answer(claim, person, False), *_outnumbered(kernel, claim, person)]
    return [heard, *_settle(kernel, claim, False, "verdict")]


def count(kernel: Kernel, claim: Claim) -> list[Decision]:
    """When the time for a judgement, or for answers, has run out."""
    state, record = kernel.state, claim.record(kernel.state)
    if record.get("status") != "challenged" or claims.fate(state, record["cause"]).get("decided"):
        return []
    if "verdict" in record or (kernel.over and "closed" not in record):
        supporters, challengers = sides(record)
        if (upheld := len(supporters) > len(challengers)) and is_overtaken(claim, record):
            claims.set_fate(state, record["cause"], overtaken=True)
            _note_gap(kernel, record["cause"])
            kernel.context.recomputations.append(Recomputation((record["closed"], 0), {}))
        return _settle(kernel, claim, upheld, "count")
    return _settle(kernel, claim, False, "no Judge" if record.get("unassigned") else "no judgement")
